package run

import (
	"os"

	"wordburst/internal/pipeline/lexicon"
	"wordburst/pipeline"
	"wordburst/pipeline/recur"
)

// readLemmas reads the table of --lemmas, if there is one.
func (t *task) readLemmas() error {
	if t.Lemmas == "" {
		return nil
	}
	file, err := os.Open(t.Lemmas)
	if err != nil {
		return err
	}
	defer file.Close()
	table, err := lexicon.ReadLemmas(file, t.Lemmas, t.Rules())
	if err != nil {
		return err
	}
	if table.Unusable > 0 {
		t.notef("Passed over %s of --lemmas, whose form or lemma is not one word as they are counted.", plural(table.Unusable, "row"))
	}
	if table.Ambiguous > 0 {
		t.notef("Passed over %s of --lemmas, whose form already has another lemma.", plural(table.Ambiguous, "row"))
	}
	t.lemmas = table.Lemmas
	return nil
}

// checkLemmas keeps a summary of lemmas from passing for one of forms, or of other lemmas.
func (t *task) checkLemmas(made recur.Settings) error {
	switch {
	case made.Lemmas == "" && t.lemmas != nil:
		return pipeline.Usagef("the summary was made without --lemmas; for lemmas, analyse its text again")
	case made.Lemmas != "" && t.lemmas == nil:
		t.notef("The summary was made with --lemmas, so its words are lemmas.")
	case made.Lemmas != t.lemmas.Checksum():
		return pipeline.Usagef("the summary was made with other --lemmas than %s; for those, analyse its text again", t.Lemmas)
	}
	return nil
}
