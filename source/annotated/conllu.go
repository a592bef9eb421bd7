package annotated

import (
	"bytes"

	"wordburst/internal/source/pieces"
	"wordburst/source"
)

// CoNLLU reads the syntactic words of a treebank: "de" and "el", not the "del" that spans them.
var CoNLLU = &source.Decoder{Name: "conllu", Title: "a CoNLL-U treebank", Sniff: sniffCoNLLU, Decode: decodeCoNLLU}

// The columns that matter, and how many there are.
const id, form, lemma, pos, governor, width = 0, 1, 2, 3, 6, 10

func sniffCoNLLU(head []byte) bool {
	for line := range bytes.Lines(head) {
		if line[0] != '#' && len(bytes.TrimSpace(line)) > 0 {
			cells := bytes.Split(line, []byte("\t"))
			return len(cells) == width && isIndex(bytes.ReplaceAll(cells[id], []byte("-"), nil)) &&
				(isIndex(cells[governor]) || string(cells[governor]) == "_") && isTagName(cells[pos])
		}
	}
	return false
}

func isTagName(cell []byte) bool {
	return len(cell) > 0 && len(bytes.Trim(cell, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")) == 0
}

func isIndex(id []byte) bool { return len(id) > 0 && len(bytes.Trim(id, "0123456789")) == 0 }

func decodeCoNLLU(doc *source.Document) (source.Decoded, error) {
	w, columns := newWriter(doc.Annotations), make([][]byte, pos+1)
	return source.Decoded{Tokenised: true, Reader: pieces.Lines(doc, func(dst, line []byte) []byte {
		columns = splitTabs(columns, line)
		if len(columns) <= pos || !isIndex(columns[id]) || string(columns[pos]) == "PUNCT" {
			return dst
		}
		return w.append(dst, token{columns[form], columns[lemma], columns[pos]})
	})}, nil
}
