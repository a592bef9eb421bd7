package lexicon

import (
	"maps"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestReadTakesWhatSpreadsheetsSave(t *testing.T) {
	const plain = "word,class,pos\ncafé,2,noun\ndon't,4,\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	want := Lexicon{"café": {2, "noun"}, "don't": {4, ""}}
	for name, file := range map[string]string{
		"plain":             plain,
		"UTF-16":            utf16,
		"BOM and CRLF":      "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(plain, "\n", "\r"),
		"joined files":      plain + "\ufeff" + plain,
		"no header":         "café\t2\tnoun\ndon't\t4",
		"title, no header":  "My word list,,\n,,\ncafé,2,noun\ndon't,4,\n",
		"empty column A":    ",café,2,noun\n,don't,4,\n",
		"titles":            "Lexicon\nMade in May, 2020\n\nword;class;pos\ncafé;2;noun\n;;\ndon't;4;\n",
		"decimal comma":     "sep=;\ncafé;2,0;noun\ndon't;4,0\n",
		"other order":       "Note\tPart of speech\tCLASS\tWord\na, b\tNoun\t2.0\tcafé\n\t\t4\tdon't\n",
		"spaces and quotes": " word , class , pos\n café\u00a0, \"2\", no.\n\"don't\", 4 \n",
		"typed forms":       "CAFE\u0301,2,noun\nDon’t,4\n",
	} {
		if got, err := Read(strings.NewReader(file), name); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for file, want := range map[string]string{
		"":                             "no words",
		"word,class\n":                 "no words",
		"cat,5\ndog,2\n":               `line 1: "cat" has the class "5"; write 1, 2, 3 or 4`,
		"cat,\ndog,2\n":                `line 1: "cat" has the class ""`,
		"word,class\n\ncat,2.5\n":      `line 3: "cat" has the class "2.5"`,
		"term,type\ncat,2\n":           "give them those names in a header",
		"cat,2\nword,class\ndog,2\n":   `line 2: "word" has the class "class"`,
		"cat,2\n,2\n":                  `line 2: "" is not one word`,
		"cat,2\nice cream,2\n":         `line 2: "ice cream" is not one word`,
		"cat,2,NN\n":                   `line 1: "cat" has the part of speech "NN"; leave it empty or write one of name, noun`,
		"red,2,ad\n":                   `part of speech "ad"`,
		"May,1,name\ncat,2\nmay,4\n":   `line 3: "may" is class 4 here but class 1 name on line 1; keep one`,
		"cat,2\ncaf\xe9,2\n":           "line 2: \"caf\ufffd,2\" is not UTF-8 text; save the file as",
		"c\x00a\x00t\x00,\x002\x00":    "is not UTF-8 text",
		"cat,2\n\"dog,2\nbird,2\n\n\n": "line 2",
	} {
		_, err := Read(strings.NewReader(file), "mine.csv")
		if err == nil || !strings.HasPrefix(err.Error(), "mine.csv: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title\n\nWord;Class;POS\r\n\"a b\";2.0;noun\n")
	f.Add("\xFF\xFEa\x00\t\x001\x00")
	f.Fuzz(func(t *testing.T, text string) {
		words, _ := Read(strings.NewReader(text), "fuzzed")
		for word, entry := range words {
			if word == "" || entry.Class < Entity || entry.Class > Operator {
				t.Errorf("%q gives %q: %+v", text, word, entry)
			}
		}
	})
}
