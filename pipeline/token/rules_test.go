package token

import (
	"strings"
	"testing"
)

func TestThePapersRules(t *testing.T) {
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
		c.rules.Paper = true
		if got := strings.Join(c.rules.Words([]byte(c.text)), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheStandardRules(t *testing.T) {
	for text, want := range map[string]string{
		"Read https://www.example.org/a_b?c=d#e or <ftp://x.y/z>, \"svn+ssh://h/p\"then.": "read or then",
		"WWW.Example.org/plums, mailto:kim at home; awww. Yes: no://":                     "at home awww yes",
		"Ask kim.holm+x@mail.example.org. Or @kim, or me@home":                            "ask or or",
		"见http://example.org/页":                                                           "见 页",
		"O mar e o céu":                                                                   "o mar e o céu",
		"L’arbre d'Arles qu'aujourd'hui dell'anno l'hôtel don't o'clock c'mon":            "l arbre d arles qu aujourd'hui dell anno l hôtel don't o'clock c'mon",
		"ﬁrst ｐｅａｒ＃１ جمـــيل İki":                                                         "first pear جميل iki",
		"col·lecció Home·About דו״ח ג׳ירפה":                                               "col·lecció home about דו״ח ג׳ירפה",
		"irri\u00AD\r\n  gation end\u00AD\n\nnext":                                        "irrigation end next",
		"the \x1b[1;31mr\x1b[0med fox\x1b[":                                               "the red fox",
	} {
		for _, indent := range []int{0, 62, 63, blockBytes - 3} { // across masks and blocks
			if got := strings.Join(Rules{}.Words([]byte(strings.Repeat(" ", indent)+text)), " "); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
