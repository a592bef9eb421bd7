package parquet

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/parquet-go/parquet-go"

	"wordburst/pipeline/table"
	"wordburst/sink"
)

func TestRoundTrip(t *testing.T) {
	var file bytes.Buffer
	err := Encode(&file, sink.Result{Table: table.Table{
		{Name: "word", Kind: table.Text, Texts: []string{"=été", ""}},
		{Name: "count", Kind: table.Int, Ints: []int64{1 << 60, 0}},
		{Name: "beta", Kind: table.Float, Floats: []float64{1.0 / 3, math.NaN()}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	type row struct {
		Word  *string  `parquet:"word"`
		Count *int64   `parquet:"count"`
		Beta  *float64 `parquet:"beta"`
	}
	got, err := parquet.Read[row](bytes.NewReader(file.Bytes()), int64(file.Len()))
	want := []row{{new("=été"), new(int64(1 << 60)), new(0.3333333)}, {nil, new(int64(0)), nil}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	columns := parquet.NewReader(bytes.NewReader(file.Bytes())).Schema().Columns()
	if !reflect.DeepEqual(columns, [][]string{{"word"}, {"count"}, {"beta"}}) {
		t.Errorf("the columns are %v", columns)
	}
}
