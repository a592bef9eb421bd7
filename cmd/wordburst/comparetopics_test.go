package main

import (
	"reflect"
	"testing"

	"github.com/tidwall/gjson"

	"wordburst/internal/broker/brokertest"
)

func TestCompareMarksItsTableWithTheOffsetsOfEveryTopic(t *testing.T) {
	b := brokertest.Start(t)
	first, second, out := b.CreateTopic(1, nil), b.CreateTopic(2, nil), b.NewAddress()
	b.Produce(first, 0, brokertest.Values("red fish", "red fish", "red boat")...)
	b.Produce(second, 0, brokertest.Values("red fish")...)
	b.Produce(second, 1, brokertest.Values("red boat", "red sail")...)
	wordburst(t, "compare", first.String(), second.String(), "--min-count", "2", "--table", "figures", "-o", out.String())
	latest, err := connect(t, out).Latest(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	marker := gjson.ParseBytes(latest["end of table"].Value)
	want := map[string]any{first.String(): []any{3.0}, second.String(): []any{1.0, 2.0}}
	if !reflect.DeepEqual(marker.Get("offsets").Value(), want) {
		t.Errorf("the marker is %s, want the offsets %v", marker, want)
	}
}
