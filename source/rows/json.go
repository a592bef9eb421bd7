package rows

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"wordburst/source"
)

// JSON reads lists of posts, however they are spaced or wrapped, and a post that has a file to itself.
// It leaves to [JSONLines] what that can read with no help.
var JSON = &source.Decoder{Name: "json", Title: "a JSON document", Sniff: sniffJSON, Decode: decodeJSON}

var (
	// jsonPreamble is the assignment that makes a script of Twitter's archive, or the scalars that jq prints before a list.
	jsonPreamble = regexp.MustCompile(`^(window\.[\w.]+ = |(("[^"\n]*"|\d+|null|true|false)\r?\n)*)`)
	opensObject  = regexp.MustCompile(`^\s*(\[\s*)*\{\s*"[^"\n]*"\s*:`)
	opensList    = regexp.MustCompile(`^\s*(\[\s*["[\]]|\{\s*\})`)
)

func sniffJSON(head []byte) bool {
	head = head[len(jsonPreamble.Find(head)):]
	if opensObject.Match(head) {
		return true
	} else if !opensList.Match(head) {
		return false
	}
	for decoder := json.NewDecoder(bytes.NewReader(head)); ; {
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) && len(head) > source.HeadSize/4
		}
	}
}

func decodeJSON(doc *source.Document) (source.Decoded, error) {
	if head, whole := doc.Head(source.HeadSize); hasLines(head) && rowsNamed(doc.Posts) == "" {
		rows := rowsOf(lines{}, head, whole)
		if f, found := infer(rows, doc.Posts, typed); found && f.isDefault() && f.ambiguous == "" {
			return source.Decoded{Reader: doc, Format: JSONLines, Verbatim: true, Appendable: true}, nil
		}
	}
	return fromHead(doc, func(head []byte, whole bool) (source.Decoded, bool, error) {
		start := len(jsonPreamble.Find(head))
		lists, isLines := listsIn(head[start:]), start == 0 && hasLines(head)
		if isLines {
			lists[0].rows = rowsOf(lines{}, head, whole)
		}
		list, f, err := chooseList(lists, doc.Posts)
		if err != nil {
			return source.Decoded{}, false, err
		}
		decoded, err := f.decoded(lines{}, doc)
		decoded.Appendable = isLines && list.key == ""
		if !decoded.Appendable {
			decoded.Reader, decoded.Verbatim = walkJSON(doc, list.key, pathsOf(doc.Posts, f.mapping)), false
		} else if f.isDefault() {
			decoded.Format = JSONLines
		}
		return decoded, f.known || list.key == "" && len(list.rows) > 1, err
	})
}

// hasLines reports whether the first line, or after a damaged one the second, is a whole object.
func hasLines(head []byte) bool {
	first, rest, _ := bytes.Cut(trim(head), []byte("\n"))
	second, _, _ := bytes.Cut(rest, []byte("\n"))
	_, firstFault := checkObject(first)
	_, secondFault := checkObject(second)
	return firstFault == "" || secondFault == "" && bytes.HasPrefix(first, []byte("{")) && !bytes.HasSuffix(bytes.TrimSpace(first), []byte("["))
}

// rowsNamed returns where the user says that the rows are.
func rowsNamed(options source.Options) (key string) {
	for _, m := range options.Exports {
		key = cmp.Or(key, m.Rows)
	}
	return key
}

// A list is the objects in all lists of one key. Those at the top of the file, in a list or not, have none.
type list struct {
	key  string
	rows []*row
}

// listsIn returns the lists in the start of a file, the top one and then the outer ones first.
func listsIn(head []byte) []*list {
	type place struct {
		key    string
		v      value
		listed bool
	}
	const maxDepth = 12
	lists, level := []*list{{}}, []place{}
	byKey := map[string]*list{"": lists[0]}
	for rest := skipSeparators(value(view(head))); rest != ""; {
		var v value
		v, rest = rest.cut()
		level = append(level, place{"", v, true})
	}
	for range maxDepth {
		var next []place
		for _, p := range level {
			if p.listed && p.v.isObject() {
				if byKey[p.key] == nil {
					byKey[p.key] = &list{key: p.key}
					lists = append(lists, byKey[p.key])
				}
				byKey[p.key].rows = append(byKey[p.key].rows, sampleRow(p.v))
			}
			for key, member := range p.v.members {
				if member.isList() || member.isObject() {
					next = append(next, place{cmp.Or(key, p.key), member, p.v.isList()})
				}
			}
		}
		level = next
	}
	return lists
}

// sampleRow keeps what is whole of an object that the sample's end may have cut short.
func sampleRow(object value) *row {
	r := new(row)
	whole, fault := checkObject([]byte(object))
	if fault == "" {
		r.readObject(value(whole))
		return r
	}
	r.object = "{}"
	for key, v := range object.members {
		if json.Valid([]byte(v)) {
			r.add(key, v)
		} else if v.isString() {
			r.add(key, r.literal(string(v[1:])))
		}
	}
	return r
}

// chooseList prefers a known export, then rows at the top that say where their text is, then the list with most text.
func chooseList(lists []*list, options source.Options) (*list, finding, error) {
	if key := rowsNamed(options); key != "" {
		lists = slices.DeleteFunc(lists, func(l *list) bool { return l.key != key })
		if len(lists) == 0 {
			return nil, finding{}, source.Refusal(fmt.Sprintf("JSON with no list %q in its first 8 MiB: check the rows of --export", key))
		}
	}
	type choice struct {
		*list
		finding
	}
	var choices []choice
	for _, l := range lists {
		f, found := infer(l.rows, options, typed)
		if found && (f.known || l.key == "" && len(l.rows) > 1 && !f.guessed) {
			return l, f, nil
		} else if found && (len(l.rows) > 2 || !f.guessed || f.text.isNamedText()) {
			choices = append(choices, choice{l, f})
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return b.text.weight() - a.text.weight() })
	switch {
	case len(choices) == 0:
		longest := slices.MaxFunc(lists, func(a, b *list) int { return proseIn(a.rows) - proseIn(b.rows) })
		return nil, finding{}, refuseRows("JSON", longest.rows, options, `pipe it through jq -r '.. | strings' to read all its strings as prose`)
	case len(choices) > 1 && !outweighs(choices[0].text.weight(), choices[1].text.weight()):
		return nil, finding{}, source.Refusal(fmt.Sprintf("JSON with posts both in %s and in %s: name one as the rows of --export, or pipe all through jq -c '.. | objects | select(has(\"text\"))', with the key of their text",
			choices[0].title(), choices[1].title()))
	}
	return choices[0].list, choices[0].finding, nil
}

func (l *list) title() string {
	if l.key == "" {
		return "its top level"
	}
	return shellWord(l.key)
}

func proseIn(rows []*row) (size int) {
	for _, c := range columnsOf(rows) {
		size += c.prose
	}
	return size + len(rows)
}
