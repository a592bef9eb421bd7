package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"

	"wordburst/configs"
)

// A config is a YAML file of settings. Each becomes the arguments that it stands
// for, so a flag is defined, checked and documented in one place.
type config struct {
	name, folder string
	settings     []*yaml.Node // keys and values, by turns
}

// parse parses the command line, then fills what it leaves unsaid from its job
// file, and from its --config or the job's. typed names what the command line itself gave.
func parse(parser *kong.Kong, args []string) (command *kong.Context, typed []string, err error) {
	command, err = parser.Parse(args)
	if err != nil {
		return nil, nil, err
	}
	for _, value := range valuesOf(command) {
		if isGiven(command, value) {
			typed = append(typed, value.Name)
		}
	}
	var applied []string
	for err == nil {
		pending := slices.DeleteFunc(configNames(command), func(name string) bool { return slices.Contains(applied, name) })
		if len(pending) == 0 {
			return command, typed, nil
		}
		applied = append(applied, pending[0])
		var c *config
		c, err = loadConfig(pending[0])
		if err == nil {
			args, err = c.apply(parser, command, args)
		}
		if err == nil {
			command, err = parser.Parse(args)
		}
	}
	return nil, nil, err
}

func configNames(command *kong.Context) (names []string) {
	for _, value := range valuesOf(command) {
		if (value.Name == "job" || value.Name == "config") && value.Target.String() != "" {
			names = append(names, value.Target.String())
		}
	}
	return names
}

func configFiles(command *kong.Context) []string {
	return slices.DeleteFunc(configNames(command), isPreset)
}

func valuesOf(command *kong.Context) []*kong.Value {
	values := slices.Clone(command.Selected().Positional)
	for _, flag := range command.Flags() {
		values = append(values, flag.Value)
	}
	return values
}

func readPreset(name string) ([]byte, error) { return fs.ReadFile(configs.Presets, name+".yaml") }

func isPreset(name string) bool {
	_, err := readPreset(name)
	return err == nil
}

func loadConfig(name string) (*config, error) {
	text, err := readPreset(name)
	if err != nil {
		text, err = os.ReadFile(name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		presets, _ := fs.Glob(configs.Presets, "*")
		return nil, fmt.Errorf("%s is neither a file nor a preset (%s)", name, strings.ReplaceAll(strings.Join(presets, ", "), ".yaml", ""))
	} else if err != nil {
		return nil, err
	}
	settings, err := readSettings(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &config{name, filepath.Dir(name), settings}, nil
}

func readSettings(text []byte) (settings []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return settings, nil
		} else if err != nil {
			return nil, err
		} else if err := document.Decode(new(map[string]yaml.Node)); err != nil { // not a mapping, or a key is repeated
			return nil, fmt.Errorf("expected each setting once, as key: value: %w", err)
		}
		more := document.Content[0].Content
		if len(settings) > 0 && len(more) > 0 {
			return nil, fmt.Errorf("line %d starts a second document: remove the ---, or give each its own file", document.Line)
		}
		settings = append(settings, more...)
	}
}

// apply adds to args the settings that the command takes, and that args leave unsaid.
func (c *config) apply(parser *kong.Kong, command *kong.Context, args []string) ([]string, error) {
	for pair := range slices.Chunk(c.settings, 2) {
		key := pair[0].Value
		if key == "inputs" || key == "outputs" {
			key = strings.TrimSuffix(key, "s")
		}
		values := valuesOf(command)
		i := slices.IndexFunc(values, func(v *kong.Value) bool { return v.Name == key })
		var err error
		switch {
		case !isSetting(parser.Model.Node, key) && !isSetting(allCommands(), key): // the second is slow to build
			err = errors.New("unknown key; the keys are inputs, outputs and the flags' names")
		case i < 0: // another command's
		case key == "input" && isGiven(command, values[i]) && c.isJobOf(command):
			err = errors.New("the job names its inputs, so the command line must not; run one job at a time")
		case key == "config" && !c.isJobOf(command):
			err = errors.New("only a job can name a config")
		case !isGiven(command, values[i]):
			args, err = c.add(args, values[i], pair[1])
			if err == nil {
				_, err = parser.Parse(args)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %s: %w", c.name, pair[0].Line, pair[0].Value, err)
		}
	}
	return args, nil
}

func (c *config) isJobOf(command *kong.Context) bool {
	return slices.ContainsFunc(command.Selected().Positional, func(v *kong.Value) bool { return v.Name == "job" && v.Target.String() == c.name })
}

// isSetting reports whether any command takes key, since one preset serves them all.
func isSetting(node *kong.Node, key string) bool {
	return key == "input" || key == "config" ||
		node.Parent != nil && slices.ContainsFunc(node.Flags, func(f *kong.Flag) bool { return f.Name == key }) ||
		slices.ContainsFunc(node.Children, func(child *kong.Node) bool { return isSetting(child, key) })
}

func isGiven(command *kong.Context, value *kong.Value) bool {
	return slices.ContainsFunc(command.Path, func(p *kong.Path) bool {
		return p.Positional == value || p.Flag != nil && p.Flag.Value == value
	})
}
