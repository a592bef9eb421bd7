package api

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"wordburst/pipeline/fit"
)

// orders rank by the more cautious of the two estimates. A word with no fit goes last.
var orders = map[string]func(fit.Row) float64{
	"count":  func(r fit.Row) float64 { return float64(r.Count) },
	"bursty": func(r fit.Row) float64 { return -math.Max(r.Beta, r.BetaML) },
	"even":   func(r fit.Row) float64 { return math.Min(r.Beta, r.BetaML) },
}

// A query chooses a page of the table.
type query struct {
	prefix                  string
	rank                    func(fit.Row) float64
	minCount, offset, limit int
}

func parseQuery(values url.Values) (query, error) {
	q := query{prefix: values.Get("prefix"), rank: orders[cmp.Or(values.Get("sort"), "count")], limit: 100}
	if q.rank == nil {
		return q, errors.New("sort must be count, bursty or even")
	}
	for name, number := range map[string]*int{"min_count": &q.minCount, "offset": &q.offset, "limit": &q.limit} {
		n, err := strconv.Atoi(cmp.Or(values.Get(name), strconv.Itoa(*number)))
		*number = n
		if err != nil || n < 0 {
			return q, fmt.Errorf("%s must be a whole number, 0 or more", name)
		}
	}
	return q, nil
}

func (q query) choose(rows []fit.Row) []fit.Row {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r fit.Row) bool {
		return r.Count < uint64(q.minCount) || !strings.HasPrefix(r.Text, q.prefix)
	})
	slices.SortStableFunc(rows, func(a, b fit.Row) int { return cmp.Compare(q.rank(b), q.rank(a)) })
	return rows
}

func (q query) page(rows []fit.Row) []fit.Row {
	rows = rows[min(q.offset, len(rows)):]
	return rows[:min(q.limit, len(rows))]
}
