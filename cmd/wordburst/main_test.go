package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"wordburst/internal/corpustest"
)

// TestMain puts the command itself on the PATH of the tests.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"wordburst": main}) }

// TestScripts runs testdata/*.txtar. In them, $OPTICKS is Newton's book, and
// "status N ARGS" runs wordburst and expects that exit status.
func TestScripts(t *testing.T) {
	opticks := corpustest.Opticks(t)
	testscript.Run(t, testscript.Params{
		Dir:   "testdata",
		Setup: func(env *testscript.Env) error { env.Setenv("OPTICKS", opticks); return nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := fmt.Sprint(exitStatus(ts.Exec("wordburst", args[1:]...))); got != args[0] {
					ts.Fatalf("exit status %s, want %s", got, args[0])
				}
			},
		},
	})
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// wordburst runs the command, which must succeed, and returns its standard output.
func wordburst(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, exec.Command("wordburst", args...))
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, stderr.String())
	}
	return string(stdout)
}

// parseTable returns the rows of a TSV table, each by column name.
func parseTable(text string) (rows []map[string]string) {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	names := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[names[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
