package main

import (
	"cmp"
	"reflect"
	"strings"

	"wordburst/internal/source/formats"
	"wordburst/pipeline"
)

// An option is a flag as a keyword argument.
type option struct{ Name, Type, Help, Stage string }

func optionOf(field reflect.StructField) option {
	tag := field.Tag
	choices := strings.Trim(strings.ReplaceAll(tag.Get("enum"), "${input_formats}", strings.Join(formats.Names(), ",")), ",")
	help := strings.ReplaceAll(tag.Get("help"), "${enum}", strings.ReplaceAll(choices, ",", ", "))
	if value := tag.Get("default"); value != "" && !strings.Contains(help, "default") {
		help += " Default: " + value + "."
	}
	return option{
		Name: strings.ReplaceAll(cmp.Or(tag.Get("name"), pipeline.FlagOf(tag)), "-", "_"), Stage: tag.Get("stage"),
		Type: typeOf(field.Type, tag.Get("placeholder"), choices), Help: strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(help),
	}
}

// placeholderTypes are of the flags whose values Python has a better form for than a string.
var placeholderTypes = map[string]string{
	"FILE": "FilePath", "DIR": "FilePath", "DATE": "str | int | date", "SIZE": "str | int", "KIND": "str | int",
	"NAME=PATH": "Mapping[str, str]", "FIELD=VALUE": "Mapping[str, object]",
}

func typeOf(t reflect.Type, placeholder, choices string) string {
	switch {
	case t.Kind() == reflect.Pointer:
		return typeOf(t.Elem(), placeholder, choices)
	case t.Kind() == reflect.Slice && !strings.Contains(placeholder, "="):
		item := typeOf(t.Elem(), placeholder, choices)
		return item + " | Iterable[" + item + "]"
	case choices != "":
		return `Literal["` + strings.ReplaceAll(choices, ",", `", "`) + `"]`
	case placeholderTypes[placeholder] != "":
		return placeholderTypes[placeholder]
	case t.Kind() == reflect.Bool:
		return "bool"
	case reflect.Zero(t).CanInt(), reflect.Zero(t).CanUint():
		return "int"
	case reflect.Zero(t).CanFloat():
		return "float"
	}
	return "str"
}
