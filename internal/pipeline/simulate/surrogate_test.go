package simulate

import (
	"strings"
	"testing"
)

// FuzzReadSurrogate checks that any table that makes a valid model can be generated.
func FuzzReadSurrogate(f *testing.F) {
	f.Add("word\tcount\tmean_tau\tbeta\ntide\t10\t20\t0.5\nrare\t2\t100\t\n")
	f.Add("\ufeffbeta,word,mean_tau\n10,'=sum,1.0001\n")
	f.Add(`{"word":"tide","count":1e300,"mean_tau":1e11,"beta":0.05}` + "\n\n" + `{"word":"xx","mean_tau":2,"beta":null}`)
	f.Fuzz(func(t *testing.T, table string) {
		const length = 200
		s, err := ReadSurrogate(strings.NewReader(table))
		s.Length = length
		if err != nil || s.Validate() != nil {
			return
		}
		var text strings.Builder
		if err := s.WriteText(t.Context(), &text); err != nil {
			t.Fatal(err)
		} else if got := len(strings.Fields(text.String())); got != length {
			t.Errorf("%d words, want %d", got, length)
		}
	})
}
