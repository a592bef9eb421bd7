package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"image/color"
	"io"
	"strings"

	"wordburst/internal/sink/chart"
	"wordburst/internal/sink/figure"
)

//go:embed page
var files embed.FS

// scripts share one scope, in this order.
var scripts = []string{
	"dom", "format", "corpus", "choice", "plot", "time", "overview", "scatter", "csv", "listing", "table",
	"barcode", "rates", "curves", "words", "timeline", "bursts", "event", "panel", "main",
}

// A page is what the template is filled with.
type page struct {
	*Report
	Title, Policy, SettingsText string
	Style                       template.CSS
	Script, Data                template.JS
}

// Write renders the page. The same report gives the same bytes.
func (r *Report) Write(w io.Writer) error {
	data, err := json.Marshal(NewData(r.Corpora...)) // it escapes <, so no word can end the script element
	if err != nil {
		return err
	}
	settings, err := listSettings(r.Settings)
	if err != nil {
		return err
	}
	code := r.script()
	layout := template.Must(template.New("page.html").Funcs(template.FuncMap{
		"svg": func(c chart.Chart) template.HTML { return template.HTML(c.Element()) }, // its text is escaped
	}).ParseFS(files, "page/page.html"))
	return layout.Execute(w, page{r, r.title(), r.policy(code), settings, style(), template.JS(code), template.JS(data)})
}

func (r *Report) title() string {
	var names []string
	for _, c := range r.Corpora {
		names = append(names, c.Name)
	}
	return strings.Join(names, " · ")
}

// policy forbids every script but the page's own, and the network but for a dashboard's server.
func (r *Report) policy(script string) string {
	hash, network := sha256.Sum256([]byte(script)), "default-src 'none'; "
	if r.Live {
		network += "connect-src 'self'; img-src data:; "
	}
	return network + "base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'; script-src 'sha256-" +
		base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func (r *Report) script() string {
	code := "'use strict';\n"
	for _, name := range scripts {
		code += asset(name + ".js")
	}
	if r.Live {
		code += asset("pulse.js") + asset("live.js")
	}
	return code
}

// style gives the script's pictures the colours of the embedded ones.
func style() template.CSS {
	_, classes := figure.ClassLegend()
	return template.CSS(asset("style.css") + asset("pictures.css") + asset("panel.css") + asset("bursts.css") + colourRules("series", chart.Palette) + colourRules("class", classes))
}

func colourRules(prefix string, colours []color.NRGBA) (rules string) {
	for i, c := range colours {
		rules += fmt.Sprintf(".%s%d { --mark: #%02x%02x%02x; }\n", prefix, i, c.R, c.G, c.B)
	}
	return rules
}

// asset drops the carriage returns of a Windows checkout, as a browser does before it hashes.
func asset(name string) string {
	text, err := files.ReadFile("page/" + name)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(text), "\r", "")
}
