package table

import "slices"

// Names returns the names of the columns.
func (t Table) Names() []string {
	return collect(t, func(c *Column) string { return c.Name })
}

// Select returns the named columns that t has, in the order given.
func (t Table) Select(names ...string) (selected Table) {
	for _, name := range names {
		if i := slices.Index(t.Names(), name); i >= 0 {
			selected = append(selected, t[i])
		}
	}
	return selected
}

// Pick returns the given rows, in the order given.
func (t Table) Pick(rows []int) Table {
	return collect(t, func(c *Column) Column {
		return Column{c.Name, c.Kind, pick(c.Texts, rows), pick(c.Ints, rows), pick(c.Floats, rows)}
	})
}

func pick[Cell any](cells []Cell, rows []int) []Cell {
	if len(cells) == 0 {
		return nil
	}
	return collect(rows, func(row *int) Cell { return cells[*row] })
}

// Head returns at most the first n rows.
func (t Table) Head(n int) Table {
	rows := make([]int, min(n, t.Len()))
	for i := range rows {
		rows[i] = i
	}
	return t.Pick(rows)
}

// Labelled returns t after a first column that has the same text in every row.
func (t Table) Labelled(name, text string) Table {
	return slices.Concat(Table{{Name: name, Kind: Text, Texts: slices.Repeat([]string{text}, t.Len())}}, t)
}

// Stack joins the rows of tables, in the columns that all of them have.
func Stack(tables ...Table) (stacked Table) {
	if len(tables) == 0 {
		return nil
	}
columns:
	for _, first := range tables[0] {
		joined := Column{Name: first.Name, Kind: first.Kind}
		for _, t := range tables {
			same := t.Select(first.Name)
			if same == nil {
				continue columns
			}
			joined.Texts = append(joined.Texts, same[0].Texts...)
			joined.Ints = append(joined.Ints, same[0].Ints...)
			joined.Floats = append(joined.Floats, same[0].Floats...)
		}
		stacked = append(stacked, joined)
	}
	return stacked
}

// Count makes the column of a table of one row.
func Count[N int | int64 | uint64](name string, n N) Column {
	return Column{Name: name, Kind: Int, Ints: []int64{int64(n)}}
}

// Figure makes the column of a table of one row.
func Figure(name string, value float64) Column {
	return Column{Name: name, Kind: Float, Floats: []float64{value}}
}

// YesNo returns a truth as a cell holds it.
func YesNo(truth bool) string {
	if truth {
		return "yes"
	}
	return "no"
}
