package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"

	"wordburst/source/files"
)

// add returns args with the arguments that a setting stands for.
func (c *config) add(args []string, value *kong.Value, node *yaml.Node) ([]string, error) {
	texts, err := scalars(node)
	if err != nil {
		return nil, err
	} else if len(texts) > 1 && !value.IsCumulative() {
		return nil, errors.New("expected one value, not a list")
	}
	if value.Name == "input" {
		texts, err = c.expand(texts)
		if err != nil {
			return nil, err
		}
	}
	if value.Flag == nil {
		for i, text := range texts {
			if len(text) > 1 && text[0] == '-' { // a file, not a flag
				texts[i] = "./" + text
			}
		}
		return slices.Concat(args, texts), nil
	}
	for _, text := range texts {
		if isPath(value.Flag, text) {
			text = c.locate(text)
		}
		args = slices.Insert(slices.Clone(args), endOfFlags(args), "--"+value.Name+"="+text)
	}
	return args, nil
}

func isPath(flag *kong.Flag, text string) bool {
	if flag.Name == "config" {
		return !isPreset(text)
	}
	return text != "" && slices.Contains([]string{"FILE", "FILE|TOPIC", "DIR"}, flag.PlaceHolder)
}

func endOfFlags(args []string) int {
	if i := slices.Index(args, "--"); i >= 0 {
		return i
	}
	return len(args)
}

// scalars flattens a value. A mapping gives KEY=VALUE, as --where and --field take it.
func scalars(node *yaml.Node) (texts []string, err error) {
	switch {
	case node.Kind == yaml.AliasNode:
		return nil, errors.New("aliases are not supported")
	case node.Kind == yaml.ScalarNode && node.Tag != "!!null":
		return []string{node.Value}, nil
	}
	for i, prefix := 0, ""; i < len(node.Content); i++ {
		if node.Kind == yaml.MappingNode {
			prefix, i = node.Content[i].Value+"=", i+1
		}
		inner, err := scalars(node.Content[i])
		if err != nil {
			return nil, err
		}
		for _, text := range inner {
			texts = append(texts, prefix+text)
		}
	}
	return texts, nil
}

// locate makes a path relative to the config file.
func (c *config) locate(path string) string {
	if path == "-" || filepath.IsAbs(path) || strings.Contains(path, "://") {
		return path
	}
	return filepath.Join(c.folder, path)
}

// expand replaces each pattern by the paths it matches, in natural order.
func (c *config) expand(patterns []string) (paths []string, err error) {
	for _, pattern := range patterns {
		if !strings.ContainsAny(pattern, "*?[") || strings.Contains(pattern, "://") {
			paths = append(paths, c.locate(pattern))
			continue
		}
		matches, err := files.Glob(c.folder, pattern)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pattern, err)
		} else if len(matches) == 0 {
			return nil, noMatchError(c.locate(pattern))
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}

// A noMatchError is a failure rather than wrong usage: the folder may be unmounted.
type noMatchError string

func (e noMatchError) Error() string { return string(e) + " matches no file: is its folder there?" }
