package rows

import (
	"bytes"
	"encoding/json"
	"maps"
	"testing"

	"pgregory.net/rapid"
)

var awkwardText = rapid.StringOf(rapid.RuneFrom([]rune("\\\"{}[],: a\né<")))

func anyJSON(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{awkwardText.AsAny(), rapid.Int().AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil)}
	if depth > 0 {
		kinds = append(kinds, rapid.SliceOfN(anyJSON(depth-1), 0, 3).AsAny(), rapid.MapOfN(awkwardText, anyJSON(depth-1), 0, 3).AsAny())
	}
	return rapid.OneOf(kinds...)
}

func TestMembersAgreeWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var object bytes.Buffer
		encoder := json.NewEncoder(&object)
		encoder.SetIndent("", rapid.SampledFrom([]string{"", " \t"}).Draw(t, "indent"))
		var want map[string]json.RawMessage
		if encoder.Encode(rapid.MapOf(awkwardText, anyJSON(2)).Draw(t, "object")) != nil || json.Unmarshal(object.Bytes(), &want) != nil {
			t.Fatalf("not JSON: %s", &object)
		}
		got := maps.Collect(value(object.String()).members)
		if !maps.EqualFunc(got, want, func(v value, raw json.RawMessage) bool { return string(v) == string(raw) }) {
			t.Fatalf("got %q from %s", got, &object)
		}
	})
}
