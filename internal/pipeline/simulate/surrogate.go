package simulate

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Surrogate is the model of a corpus, read from its table of words.
type Surrogate struct {
	Model
	Unfitted int // the words with no β within the limits, which are given β = 1
}

// cells are a row's values of the wanted columns.
type cells [4]string

var wanted = cells{"word", "mean_tau", "beta", "count"} // the last may be absent

var errNoTable = errors.New("expected a table with the columns word, mean_tau and beta, as wordburst analyze writes it")

// ReadSurrogate reads a table as TSV, CSV or JSON Lines. The length is that of the
// corpus if the table has counts, else 0.
func ReadSurrogate(r io.Reader) (s Surrogate, err error) {
	buffered := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	start, _ := buffered.Peek(buffered.Size()) // the read that follows repeats an error
	switch header, _, _ := strings.Cut(string(start), "\n"); {
	case strings.HasPrefix(header, "{"):
		err = readJSON(buffered, s.add)
	case strings.Contains(header, "\t"):
		err = readDelimited(buffered, '\t', s.add)
	default:
		err = readDelimited(buffered, ',', s.add)
	}
	return s, err
}

func (s *Surrogate) add(line int, row cells) error {
	var numbers [len(row)]float64
	for i := 1; i < len(row); i++ {
		var err error
		numbers[i], err = strconv.ParseFloat(cmp.Or(row[i], "0"), 64)
		if err != nil {
			return fmt.Errorf("line %d: %s is %q, not a number", line, wanted[i], row[i])
		}
	}
	w := Word{Text: row[0], MeanGap: numbers[1], Beta: numbers[2]}
	if !(w.Beta >= MinBeta && w.Beta <= MaxBeta) {
		w.Beta = 1
		s.Unfitted++
	}
	if err := w.validate(); err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	s.Words = append(s.Words, w)
	if length := math.Round(w.MeanGap * numbers[3]); s.Length == 0 && length > 0 {
		s.Length = uint64(min(length, MaxLength+1))
	}
	return nil
}

func readJSON(r io.Reader, add func(int, cells) error) error {
	lines := bufio.NewScanner(r)
	for line := 1; lines.Scan(); line++ {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		var row cells
		for i, value := range gjson.GetMany(lines.Text(), wanted[:]...) {
			row[i] = value.String()
			if !value.Exists() && wanted[i] != "count" {
				return fmt.Errorf("line %d: %w", line, errNoTable)
			}
		}
		if err := add(line, row); err != nil {
			return err
		}
	}
	return lines.Err()
}

func readDelimited(r io.Reader, delimiter rune, add func(int, cells) error) error {
	reader := csv.NewReader(r)
	reader.Comma = delimiter
	header, err := reader.Read()
	if err != nil || slices.ContainsFunc(wanted[:3], func(name string) bool { return !slices.Contains(header, name) }) {
		return errNoTable
	}
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		if err := add(line, pick(header, record, delimiter == ',')); err != nil {
			return err
		}
	}
}

func pick(header, record []string, isCSV bool) (row cells) {
	for i, name := range wanted {
		if column := slices.Index(header, name); column >= 0 {
			row[i] = record[column]
		}
	}
	if word := row[0]; isCSV && len(word) > 1 && word[0] == '\'' && strings.ContainsAny(word[1:2], "=+-@") {
		row[0] = word[1:] // the apostrophe that keeps a spreadsheet from running it
	}
	return row
}
