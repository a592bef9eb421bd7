package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Mapping says how the rows of some export are posts. docs/formats.md describes its YAML.
type Mapping struct {
	Name string
	// Rows is the key of the JSON list, or the XML element, that holds the posts. Empty finds it.
	Rows string
	// Match picks the rows that the mapping is for, and Posts those of them that are posts. Empty picks all.
	Match, Posts Conditions
	// Deleted and Bots pick posts to drop.
	Deleted, Bots Conditions
	Markup        Markup
	// Fields has the paths of each of [Fields], and of a "title" to count before the text. The first with a value is used.
	Fields map[string]OneOrMore[string]
}

// A Markup is the language that a post's text is written in.
type Markup string

// The markups. Empty is Plain.
const (
	Plain    Markup = "plain"
	Markdown Markup = "markdown"
	HTML     Markup = "html"
	Chat     Markup = "chat" // Slack's and Discord's
)

// Conditions hold if any of them does.
type Conditions = OneOrMore[Condition]

// A Condition holds if all its tests do.
type Condition []Test

// A Test asks that a path have one of some values. "*" is any but null or nothing.
type Test struct {
	Path   string
	Values OneOrMore[string]
}

// OneOrMore is a list whose only item YAML may give bare.
type OneOrMore[T any] []T

// UnmarshalYAML implements [yaml.Unmarshaler].
func (list *OneOrMore[T]) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.SequenceNode {
		return node.Decode((*[]T)(list))
	}
	*list = make([]T, 1)
	return node.Decode(&(*list)[0])
}

// UnmarshalYAML keeps the tests in order, since the first rules out most rows.
func (c *Condition) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: a condition is PATH: VALUE", node.Line)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		test := Test{Path: pair[0].Value}
		if err := pair[1].Decode(&test.Values); err != nil {
			return err
		}
		*c = append(*c, test)
	}
	return nil
}

// ParseMappings reads one mapping from each document of a YAML file.
func ParseMappings(data []byte) (mappings []Mapping, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	for {
		var m Mapping
		err := decoder.Decode(&m)
		if errors.Is(err, io.EOF) && len(mappings) > 0 {
			return mappings, nil
		} else if err == nil || errors.Is(err, io.EOF) {
			err = m.check()
		}
		if err != nil {
			return nil, err
		}
		mappings = append(mappings, m)
	}
}

func (m *Mapping) check() error {
	for field := range m.Fields {
		if field != "title" && !slices.Contains(Fields, field) {
			return fmt.Errorf("there is no field %q: use %s or title", field, strings.Join(Fields, ", "))
		}
	}
	if !slices.Contains([]Markup{"", Plain, Markdown, HTML, Chat}, m.Markup) {
		return fmt.Errorf("markup must be plain, markdown, html or chat, not %q", m.Markup)
	} else if len(m.Fields["text"]) == 0 {
		return errors.New("it must say where the text is, as in fields: {text: body}")
	}
	return nil
}
