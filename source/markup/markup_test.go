package markup_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
	"wordburst/source/markup"
)

const (
	page = `<?xml version="1.0"?>
<!DOCTYPE html><html><head><title>Garden</title><style>p{}</style></head>
<body><nav><a href="/">Home</a></nav><p>The <b>p</b>ears<br/>are<pre>ripe</pre><ruby>now<rt>soon</rt></ruby></body></html>`

	edition = `<?xml version="1.0" encoding="ISO-8859-1"?>
<TEI><teiHeader><title>Garden</title></teiHeader>
<text><sp><speaker>KIM</speaker><l><hi>T</hi>he pe-
<lb break="no"/>ars<note>Or <hi>apples</hi>.</note></l><l>are</l></sp>
<p><choice>
<sic>rype</sic>
<corr>ripe</corr></choice> <w>now</w><w>&amp;</w></p></text></TEI>`

	srt = "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>The pears</i>\n1984\n\n2\n00:00:03,000 --> 00:00:04,000\nare ripe\n3\n00:00:05,000 --> 00:00:06,000\nnow"
	vtt = "WEBVTT\nKind: captions\n\nNOTE by Kim\nand Pat\n\nopening\n00:01.000 --> 00:02.000 align:start\n<v Kim>The<00:01.500><c> pears</c>\n\n" +
		"00:02.000 --> 00:03.000\nThe pears\nare ripe &amp; sweet\n"

	wet = "WARC/1.0\nWARC-Type: warcinfo\nContent-Length: 4\n\ninfo\n\nWARC/1.0\nWARC-Type: conversion\nContent-Length: 9\n\nThe pears\n\n" +
		"WARC/1.0\nWARC-Type: conversion\nContent-Length: 8\n\nare ripe\n\n"
)

func TestHTML(t *testing.T) { sourcetest.RunText(t, markup.HTML, page, "The pears are ripe now") }
func TestTEI(t *testing.T)  { sourcetest.RunText(t, markup.TEI, edition, "The pears are ripe now &") }
func TestSRT(t *testing.T) {
	sourcetest.RunText(t, markup.Subtitles, srt, "The pears 1984 are ripe now")
}
func TestVTT(t *testing.T) {
	sourcetest.RunText(t, markup.Subtitles, vtt, "The pears are ripe & sweet")
}
func TestWET(t *testing.T) { sourcetest.RunText(t, markup.WET, wet, "The pears are ripe") }

func book(more ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	members := append([]string{
		markup.EPUBMark, `<container><rootfiles><rootfile full-path="b/book.opf"/></rootfiles></container>`,
		"b/book.opf", `<package><manifest><item id="a" href="a%20b.html" media-type="application/xhtml+xml"/><item id="z" href="z.html" media-type="text/html"/>` +
			`<item id="n" href="n.html" media-type="text/html" properties="nav"/></manifest><spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>`,
		"b/a b.html", "<p>are ripe", "b/n.html", "Contents", "b/z.html", "<title>One</title>The pears",
	}, more...)
	for i := 0; i < len(members); i += 2 {
		member, _ := w.Create(members[i])
		_, _ = io.WriteString(member, members[i+1])
	}
	w.Close()
	return packed.String()
}

func TestEPUB(t *testing.T) { sourcetest.RunText(t, markup.EPUB, book(), "The pears are ripe") }

func TestFaults(t *testing.T) {
	const lock = `<encryption><EncryptedData><CipherData><CipherReference URI="b/z.html"/></CipherData></EncryptedData></encryption>`
	for _, c := range []struct {
		decoder    *source.Decoder
		data, want string
	}{
		{markup.TEI, `<!DOCTYPE TEI [<!ENTITY own "pears">]><TEI>&own;</TEI>`, "xmllint --noent"},
		{markup.TEI, edition[:200], "truncated or damaged in line"},
		{markup.TEI, strings.Repeat("<TEI>", 10_002), "nested more than"},
		{markup.WET, wet[:len(wet)-5], "truncated or damaged at byte"},
		{markup.WET, strings.Replace(wet, "conversion", "response", 1), "a WARC file"},
		{markup.EPUB, book("META-INF/encryption.xml", lock), "encrypted"},
	} {
		if _, _, err := sourcetest.Decode(c.decoder, sourcetest.Document([]byte(c.data))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.data, err, c.want)
		}
	}
}

func FuzzDecoders(f *testing.F) {
	for _, seed := range []string{page, edition, srt, vtt, wet} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, decoder := range []*source.Decoder{markup.HTML, markup.TEI, markup.Subtitles, markup.WET} {
			sourcetest.Survive(t, decoder, data)
		}
	})
}
