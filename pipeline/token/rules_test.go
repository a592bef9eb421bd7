package token

import (
	"strings"
	"testing"
)

func TestRules(t *testing.T) {
	long := strings.Repeat("é", 64)
	for name, c := range map[string]struct {
		rules      Rules
		text, want string
	}{
		"the method's example": {Rules{}, "Weren't the E-mail’s *really* long--see bob@x.org, 2fer, plan B_c?", "weren't the e-mail's really long see org plan"},
		"invisible characters": {Rules{}, "co\u00ADop\u200Cer\u200Dat\uFEFFi\uFE0Fve", "cooperative"},
		"typographic marks":    {Rules{}, "it\u02BCs x\u2010ray non\u2011stop one\u2010\u00AD\u2011two", "it's x-ray non-stop one two"},
		"composition":          {Rules{}, "cafe\u0301 \u212Bngström", "café ångström"},
		"ends":                 {Rules{}, "'tis -ish* *'-bold-'* \u0301mark in*side", "tis ish bold mark"},
		"han":                  {Rules{}, "红楼梦abc，\U00020000々かな", "红 楼 梦 abc \U00020000 々 かな"},
		"full lower-casing":    {Rules{}, "ΟΔΟΣ İz ẞ", "οδος i\u0307z ß"},
		"digits":               {Rules{}, "1812—war b2b ² ٣x", "war"},
		"symbols":              {Rules{}, "c# r&d 5% @me a+b", "a"},
		"undecodable":          {Rules{}, "caf\xE9 ok gr\uFFFDn", "ok"},
		"single letters":       {Rules{}, "A I x é", "a i é"},
		"length":               {Rules{}, long + " " + long + "e", long},
		"numbers":              {Rules{Numbers: true}, "1812 B2B 3.5 7", "1812 b2b 3 5 7"},
		"all letters":          {Rules{SingleLetters: true}, "Y e o", "y e o"},
		"case":                 {Rules{KeepCase: true}, "I saw Émile X", "I saw Émile"},
		"whitespace":           {Rules{Whitespace: true}, "The/DT\u00A0x,\t2\u3000红楼 " + strings.Repeat("x", 257), "The/DT x, 2 红楼"},
	} {
		if got := strings.Join(c.rules.Words([]byte(c.text)), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
