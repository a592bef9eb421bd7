package main

import (
	"fmt"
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
