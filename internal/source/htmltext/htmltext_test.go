package htmltext_test

import (
	"strings"
	"testing"

	"wordburst/internal/source/htmltext"
)

func TestAppend(t *testing.T) {
	for page, want := range map[string]string{
		"<p>One\n  <b>t</b>wo</p><p>three<br><br/>four":                      "One two\nthree\n\nfour",
		"caf&eacute;&nbsp;&amp; &#x263a;":                                    "café & ☺",
		"<title>no</title><style>p{}</style><!-- no --><script>no</script>a": "a",
		"<title/>shown":                          "shown",
		"<table><tr><td>a</td><td>b</td></tr>":   "a b\n",
		"<pre>a  b\r\n c</pre>d\ne":              "a  b\n c\nd e",
		"a<blockquote>b<br>c</blockquote>d":      "a\n> b\n> c\nd",
		"</blockquote><blockquote><blockquote>a": "> > a",
		strings.Repeat("<blockquote>", 99) + "a": "> > > > > > > > a",
	} {
		if got := string(htmltext.Append(nil, []byte(page))); got != want {
			t.Errorf("%q: got %q, want %q", page, got, want)
		}
	}
}

func FuzzAppend(f *testing.F) {
	f.Add([]byte("<p>a &amp; b<blockquote>c<br><pre>d\ne</pre></blockquote><style>f</style>"))
	f.Fuzz(func(t *testing.T, page []byte) {
		if text := string(htmltext.Append([]byte("kept\n"), page)); text[:4] != "kept" || len(text) > 100*(1+len(page)) {
			t.Errorf("%q gives %q", page, text)
		}
	})
}

func TestPreformattedTextIsCode(t *testing.T) {
	var code []byte
	text := htmltext.AppendPost(nil, []byte("Call <code>ebb</code>:<pre><code>a &lt; b</code></pre>So.<blockquote><pre>old"), &code)
	if string(text) != "Call ebb:\nSo.\n> old" || string(code) != "a < b\n" {
		t.Errorf("got %q and the code %q", text, code)
	}
}
