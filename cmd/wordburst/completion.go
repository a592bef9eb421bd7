package main

import (
	"os"
	"strings"
	"text/template"

	"github.com/alecthomas/kong"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of: ${enum}."`
}

func (*completionCommand) Help() string {
	return `Add one of these to the shell's start-up file:

	source <(wordburst completion bash)
	source <(wordburst completion zsh)
	wordburst completion fish | source`
}

var completions = template.Must(template.New("").Funcs(template.FuncMap{
	"choices": func(v *kong.Value) string { return strings.ReplaceAll(v.Enum, ",", " ") },
}).Parse(`
{{- define "bash" -}}
_wordburst() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}
  case $COMP_CWORD:${COMP_WORDS[1]}:$previous:$current in
    1:*) words="{{range .Children}}{{.Name}} {{end}}--help --version" ;;
{{- range $command := .Children}}
    *:{{.Name}}:*:-*) words="{{range .Flags}}{{if not .Hidden}}--{{.Name}} {{end}}{{end}}--config --help --help-all" ;;
{{- range .Flags}}{{if .Enum}}
    *:{{$command.Name}}:--{{.Name}}:*) words="{{choices .Value}}" ;;
{{- end}}{{end}}
{{- range .Positional}}{{if .Enum}}
    2:{{$command.Name}}:*) words="{{choices .}}" ;;
{{- end}}{{end}}
{{- end}}
  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _wordburst wordburst
{{end}}

{{- define "zsh" -}}
autoload -U +X compinit bashcompinit
(( $+functions[compdef] )) || compinit
bashcompinit
{{template "bash" .}}
{{- end}}

{{- define "fish" -}}
{{range $command := .Children -}}
complete -c wordburst -f -n __fish_use_subcommand -a {{.Name}}
{{range .Flags}}{{if not .Hidden -}}
complete -c wordburst -n '__fish_seen_subcommand_from {{$command.Name}}' -l {{.Name}}{{if .Enum}} -xa '{{choices .Value}}'{{end}}
{{end}}{{end}}{{end}}
{{- end}}`))

func (c *completionCommand) Run() error {
	return completions.ExecuteTemplate(os.Stdout, c.Shell, allCommands())
}
