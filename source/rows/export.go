package rows

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"wordburst/configs"
	"wordburst/source"
)

var knownExports = sync.OnceValue(func() (all []source.Mapping) {
	names, _ := fs.Glob(configs.Exports, "exports/*.yaml")
	for _, name := range names {
		data, _ := configs.Exports.ReadFile(name)
		mappings, err := source.ParseMappings(data)
		if err != nil {
			panic(fmt.Sprintf("configs/%s: %v", name, err))
		}
		all = append(all, mappings...)
	}
	return all
})

// recognise fills the record from the row. It returns a mapping if the dialect is mapped.
func (p *parser) recognise() (dialect, *source.Mapping) {
	p.record.read(&p.row)
	mapping := p.match(p.options.Exports)
	if mapping == nil {
		kind := p.record.translate()
		if kind == plain && p.record.hasOthers {
			mapping = p.match(knownExports())
		}
		if mapping == nil {
			return kind, nil
		}
	}
	p.record = record{}
	for field, paths := range mapping.Fields {
		p.record.set(field, p.first(paths))
	}
	if !p.record.title.isBlank() {
		p.record.text = cmp.Or(p.record.text, null)
	}
	return mapped, mapping
}

func (p *parser) match(mappings []source.Mapping) *source.Mapping {
	for i := range mappings {
		if m := &mappings[i]; len(m.Match) == 0 || p.meets(m.Match) {
			return m
		}
	}
	return nil
}

// reasonToDrop judges the row by a mapping, which may be nil.
func (p *parser) reasonToDrop(m *source.Mapping) source.Reason {
	switch {
	case m == nil:
	case len(m.Posts) > 0 && !p.meets(m.Posts):
		return source.NotAPost
	case p.meets(m.Deleted):
		return source.Deleted
	case p.meets(m.Bots):
		return source.Bot
	}
	return ""
}

func (p *parser) meets(conditions source.Conditions) bool {
	return slices.ContainsFunc(conditions, func(c source.Condition) bool { return !slices.ContainsFunc(c, p.fails) })
}

func (p *parser) fails(test source.Test) bool {
	v := p.row.at(test.Path)
	if v.isBlank() {
		return !slices.Contains(test.Values, "")
	}
	return !slices.Contains(test.Values, "*") && (!v.isScalar() || !isOneOf(view(p.text(v)), test.Values))
}

// first returns the first value that is not blank, or else any that is present.
func (p *parser) first(paths []string) (found value) {
	for _, path := range paths {
		v := p.expand(path)
		if !v.isBlank() {
			return v
		}
		found = cmp.Or(found, v)
	}
	return found
}

// expand reads a path, or a template such as ${topic}/${number}, which needs all its values.
func (p *parser) expand(template string) value {
	if !strings.Contains(template, "${") {
		return p.row.at(template)
	}
	text := p.row.begin()
	for template != "" {
		var before, path string
		before, path, template = cutTemplate(template)
		v := p.row.at(path)
		if path != "" && v.isBlank() {
			return ""
		}
		text = v.appendTo(append(text, before...))
	}
	return p.row.end(text)
}

func cutTemplate(template string) (before, path, rest string) {
	before, rest, _ = strings.Cut(template, "${")
	path, rest, _ = strings.Cut(rest, "}")
	return before, path, rest
}

// pathsOf lists all that is read of a row under some options and a mapping, which may be nil.
func pathsOf(options source.Options, m *source.Mapping) []string {
	paths := []string{options.Label}
	for path := range options.Where {
		paths = append(paths, path)
	}
	for _, path := range options.Fields {
		paths = append(paths, path)
	}
	mappings := slices.Clone(options.Exports)
	if m != nil {
		mappings = append(mappings, *m)
	}
	for _, m := range mappings {
		for _, test := range slices.Concat(slices.Concat(m.Match, m.Posts, m.Deleted, m.Bots)...) {
			paths = append(paths, test.Path)
		}
		for _, templates := range m.Fields {
			for _, rest := range templates {
				paths = append(paths, rest)
				for rest != "" {
					var path string
					_, path, rest = cutTemplate(rest)
					paths = append(paths, path)
				}
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
