package pipeline

import (
	"bytes"
	"context"
	"slices"

	"wordburst/internal/pipeline/concordance"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/pipeline/track"
	"wordburst/source"
)

// Quote reads the cited posts again, and returns the lines of those that are still there, even with an error.
// A line runs on past the ends of the post's own, and names no author.
func Quote(ctx context.Context, from source.Rereader, options Options, cited []track.Citation) (map[track.Citation]track.Line, error) {
	var places []source.Place
	byPlace := map[source.Place][]track.Citation{}
	for _, c := range cited {
		if byPlace[c.Place] == nil {
			places = append(places, c.Place)
		}
		byPlace[c.Place] = append(byPlace[c.Place], c)
	}
	dictionary, lemmas, lines := token.NewDictionary(), token.NewLemmatiser(options.Lemmas), map[track.Citation]track.Line{}
	reader := NewPostReader(dictionary, options)
	locator := concordance.Locator{Rules: options.Rules, Tokenizer: reader.tokenizer}
	return lines, from.Reread(ctx, places, func(place source.Place, record *source.Record) {
		for _, c := range byPlace[place] {
			if !reader.seek(record, c.Content) {
				continue
			}
			text := bytes.Join(bytes.Fields(reader.post.Text), []byte(" "))
			ids := reader.tokenizer.Append(nil, text)
			lemmas.Apply(dictionary, ids)
			if first := slices.Index(ids, dictionary.ID([]byte(c.Word))); first >= 0 {
				line := track.Line{File: record.File, Offset: record.Offset, Time: c.Time, Subject: string(reader.post.Subject)}
				line.Left, line.Use, line.Right = concordance.Split(text, locator.Spans(text, []int{first})[0])
				lines[c] = line
			}
		}
	})
}

// seek parses a record as far as the post with some content, if it holds that.
func (r *PostReader) seek(record *source.Record, content collate.Key) bool {
	found := r.parse(record)
	for found && (r.post.Dropped != "" || r.record(record).Content != content) {
		found = r.nextEnclosed(record)
	}
	return found
}
