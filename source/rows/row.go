package rows

import "strings"

// A row is the named values of one record. They may share its bytes.
type row struct {
	keys   []string
	values []value
	object value  // if the record is JSON
	store  []byte // holds the values that had to be decoded
}

func (r *row) reset() { *r = row{keys: r.keys[:0], values: r.values[:0], store: r.store[:0]} }

func (r *row) add(key string, v value) { r.keys, r.values = append(r.keys, key), append(r.values, v) }

func (r *row) readObject(object value) {
	r.object = object
	for key, v := range object.members {
		r.add(key, v)
	}
}

// begin returns the store with the start of a literal, for the caller to append its text to.
func (r *row) begin() []byte { return append(r.store, literalMark) }

// end takes back what begin returned, and gives the literal.
func (r *row) end(grown []byte) value {
	v := value(view(grown[len(r.store):]))
	r.store = grown
	return v
}

func (r *row) literal(text string) value { return r.end(append(r.begin(), text...)) }

// at returns the value of a key or, in JSON, of a GJSON path.
func (r *row) at(path string) value {
	for i, key := range r.keys {
		if key == path {
			return r.values[i]
		}
	}
	if r.object == "" || isName(path) || isOutside(path) {
		return ""
	}
	return r.object.at(path)
}

func isName(path string) bool {
	for i := range len(path) {
		if c := path[i]; c != '_' && c|0x20-'a' >= 26 {
			return false
		}
	}
	return true
}

// A path may name a value outside a JSON row, which the decoder then copies into the row under that key.
const (
	wrapperPrefix = "../"
	folderPath    = "$folder"
)

func isOutside(path string) bool { return path == folderPath || strings.HasPrefix(path, wrapperPrefix) }
