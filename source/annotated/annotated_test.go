package annotated_test

import (
	"strings"
	"testing"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
	"wordburst/source/annotated"
)

var (
	treebank = "# text = Pears don't fall in New York.\n" + strings.NewReplacer("|", "\t", "\n", "\t_\t_\t0\t_\t_\t_\n").Replace(
		"1|Pears|pear|NOUN\n2-3|don't|_|_\n2|do|do|AUX\n3|n't|not|PART\n3.1|fall|fall|VERB\n4|in|_|ADP\n5|New York|New York|PROPN\n6|.|.|PUNCT\n")
	vertical = strings.ReplaceAll("<doc title=\"On pears\">\n<s>\nPears|NOUN|pear-n\ndo|AUX|do-v\n<g/>\nn't|PART|not-a\nin|ADP|in-i\n"+
		"New York|PROPN|New York-n\n&lt;|SYM|&lt;-x\n</s>\n</doc>\n", "|", "\t")
	samples = map[*source.Decoder]string{annotated.CoNLLU: treebank, annotated.Vertical: vertical}
)

func TestLayers(t *testing.T) {
	for decoder, sample := range samples {
		sourcetest.RunText(t, decoder, sample, "pears do n't in new_york")
		for annotations, want := range map[source.Annotations]string{
			{KeepCase: true}:     "Pears do n't in New_York",
			{Layer: "lemma"}:     "pear do not in new_york",
			{Layer: "lemma+pos"}: "pear/NOUN do/AUX not/PART in/ADP new_york/PROPN",
		} {
			doc := sourcetest.Document([]byte(sample))
			doc.Annotations = annotations
			if _, text, err := sourcetest.Decode(decoder, doc); strings.Join(strings.Fields(string(text)), " ") != want {
				t.Errorf("%s, %+v: got %q (%v)", decoder.Name, annotations, text, err)
			}
		}
	}
}

func TestLemmasMustBeThere(t *testing.T) {
	doc := sourcetest.Document([]byte("<s>\nPears\tNNS\nfell\tVBD\n</s>\n"))
	doc.Annotations.Layer = "lemma"
	if _, _, err := sourcetest.Decode(annotated.Vertical, doc); err == nil || !strings.Contains(err.Error(), "no column of lemmas") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecoders(f *testing.F) {
	f.Add([]byte(treebank))
	f.Add([]byte(vertical))
	f.Fuzz(func(t *testing.T, data []byte) {
		for decoder := range samples {
			sourcetest.Survive(t, decoder, data)
		}
	})
}
