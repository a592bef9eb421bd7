package files_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"wordburst/internal/corpustest"
	"wordburst/source"
	"wordburst/source/files"
)

// textsOf returns the words of each record, and the names of the files that were skipped.
func textsOf(t *testing.T, input string, options files.Options) (words, skipped string, err error) {
	set, err := files.Open(t.Context(), []string{input}, options)
	if err != nil {
		return "", "", err
	}
	defer set.Close()
	for _, s := range set.Skipped {
		skipped += filepath.Base(s.File) + " "
	}
	src := set.Source(set.Files...)
	defer src.Close()
	var batch source.Batch
	for err = src.Next(t.Context(), &batch); err == nil; err = src.Next(t.Context(), &batch) {
		for _, record := range batch.Records {
			post := source.Post{Text: record.Data}
			if record.Format == nil || record.Format.NewParser(options.Posts).Parse(record.Data, &post) {
				words += " " + string(post.Text)
			}
		}
	}
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a truncated file
		err = nil
	}
	return strings.Join(strings.Fields(words), " "), strings.TrimSpace(skipped), err
}

func TestDecodersReadThroughEveryPacking(t *testing.T) {
	type row struct{ Text string }
	var table bytes.Buffer
	if err := parquet.Write(&table, []row{{"ripe café"}, {"pears"}}); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"CSV":            "\uFEFFid,text\n1,ripe café\n2,pears\n",
		"UTF-16":         "\xFF\xFE" + strings.Join(strings.Split("id\ttext\n1\tripe caf\xe9\n2\tpears\n", ""), "\x00") + "\x00",
		"a long wrapper": `{"pad":"` + strings.Repeat("x", 100<<10) + `","posts":[{"text":"ripe café"},{"text":"pears"}]}`,
		"a long cell":    "\uFEFFid;text\n1;ripe\n2;\"" + strings.Repeat("> a; b; c\n", 2<<10) + "café pears\"\n",
		"Latin-1 HTML":   "<html><meta charset=iso-8859-1><p>ripe caf\xe9<p>pears",
		"Parquet":        table.String(),
		"EPUB": zipped(map[string]string{
			"META-INF/container.xml": `<c><rootfiles><rootfile full-path="opf"/></rootfiles></c>`, "page": "<p>ripe café<p>pears",
			"opf": `<p><manifest><item id="a" href="page" media-type="text/html"/></manifest><spine><itemref idref="a"/></spine></p>`,
		}),
	} {
		one := map[string]string{"a": content}
		for packing, stored := range map[string]string{"plain": content, "gzip": gzipped(content), "tar": tarred(one), "zip": zipped(one)} {
			path := filepath.Join(folderOf(t, map[string]string{"f": stored}), "f")
			for _, input := range []string{path, "-"} {
				if got, _, err := textsOf(t, input, files.Options{Stdin: strings.NewReader(stored)}); got != "ripe café pears" {
					t.Errorf("%s, %s, from %s: got %.80q (%v)", name, packing, input, got, err)
				}
			}
		}
	}
}

func TestAnExportsCompanionsAreSkipped(t *testing.T) {
	words, skipped, err := textsOf(t, folderOf(t, map[string]string{
		"Posts.xml":       `<posts><row Id="1" PostTypeId="1" Body="pears"/></posts>`,
		"PostHistory.xml": `<history><row Id="1" Text="pears"/><row Id="2" Text="apples"/></history>`,
		"users.json":      `[{"id":1,"name":"kim"}]`,
		"beta.csv":        "word,count,beta\npears,3,0.5\nripe,4,0.6\n",
	}), files.Options{})
	if words != "pears" || skipped != "PostHistory.xml beta.csv users.json" {
		t.Errorf("got %q, skipping %q (%v)", words, skipped, err)
	}
}

func TestProseIsStillProse(t *testing.T) {
	opticks, err := os.ReadFile(corpustest.Opticks(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, prose := range []string{
		string(opticks[:source.HeadSize]),
		strings.Repeat("The pears are ripe, the hedge is high\n", 9),
		strings.Repeat("Well, so it goes\n", 9),
		strings.Repeat("2022-01-02 09:30:00,250 INFO the pears are ripe\n", 9),
		strings.Repeat("\"Ripe,\" she said.\n", 9),
		strings.Repeat("\tThe pears are ripe\n", 9),
		strings.Repeat("床前有梨,梨已熟了\n", 9),
		"Dear Kim, text\nme when the pears are ripe.\nPat\n",
		"<i>Chapter One</i>\n\nThe pears were ripe.\n",
		"<kim> <pat> are they ripe?\n<pat> yes\n",
		"<p> is the tag for a paragraph.\n",
		"[1] The pears were ripe.\n", `["Ripe," she said.]`,
		"1/2/22, 08:15 - Woke, and picked pears\n1/3/22, 09:00 - Rain\n",
		"1\nAt 10:30 --> the orchard\n", "pears\napples\nplums\nfigs\n", "PAR1 is a receptor.\n",
	} {
		if got, _, err := textsOf(t, "-", files.Options{Stdin: strings.NewReader(prose)}); got != strings.Join(strings.Fields(prose), " ") {
			t.Errorf("%.60q: got %.60q (%v)", prose, got, err)
		}
	}
}

func TestStructureIsRefusedByName(t *testing.T) {
	otherMethod := []byte(zipped(map[string]string{"a": sample}))
	otherMethod[bytes.Index(otherMethod, []byte("PK\x01\x02"))+10] = 9
	for content, want := range map[string]string{
		"% draft\n\\documentclass{book}": "a LaTeX document",
		"%PDF-1.4\n":                     "a PDF file",
		`{\rtf1 pears}`:                  "an RTF document",
		"1,2.5\n2,3.5\n3,4\n":            "a table with no evident column of text",
		`["ripe", "pears"]`:              "JSON with no rows of posts",
		string(otherMethod):              "method 9 (Deflate64), which is not read: unpack",
	} {
		if _, _, err := textsOf(t, "-", files.Options{Stdin: strings.NewReader(content)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v", content, err)
		}
	}
	if got, _, err := textsOf(t, "-", files.Options{Stdin: strings.NewReader("id,text\n1,a"), Force: true}); got != "id,text 1,a" {
		t.Errorf("as text: got %q (%v)", got, err)
	}
}
