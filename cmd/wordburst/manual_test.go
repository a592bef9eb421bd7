//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"wordburst/internal/broker/brokertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/mockforum"
	"wordburst/internal/objects"
	"wordburst/internal/runtest"
)

var (
	manualCode = regexp.MustCompile("(?m)^```(sh|console)\n([^`]*)```|^\n((    .*\n)+)")
	// A line with a variable belongs to the batch recipe, which has its own test.
	manualCommand = regexp.MustCompile(`(?m)^[ $]*((?:[a-z][^|\n]* \| )?wordburst [^$\n#]*)(?:#.*)?$`)
	manualBroker  = regexp.MustCompile(`kafka://[^/ ]+`)
	manualPort    = regexp.MustCompile(`--listen \S+`)
	manualLink    = regexp.MustCompile(`\]\(([^)#:]+)[#)]`)
)

func manualPages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		pages[path] = runtest.ReadFile(t, path)
	}
	return pages
}

// TestTheManualsCommandsRun runs each page's commands in order, on made-up files of
// the names that they use, and a broker on loopback.
func TestTheManualsCommandsRun(t *testing.T) {
	files, total := manualFiles(t), 0
	for path, page := range manualPages(t) {
		if filepath.Base(path) == "tutorial.md" { // it has its own test, on the real archive
			continue
		}
		commands := manualCommand.FindAllStringSubmatch(strings.Join(manualCode.FindAllString(page, -1), "\n"), -1)
		total += len(commands)
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			if err := os.CopyFS(folder, os.DirFS(files)); err != nil {
				t.Fatal(err)
			}
			topic := brokertest.StartFake(t).NewAddress()
			server := "kafka://" + topic.Brokers[0]
			if strings.Contains(page, "kafka://") {
				wordburst(t, "publish", filepath.Join(files, "archive"), "--to", server+"/posts", "--partitions=8")
			}
			for _, command := range commands {
				line := manualPort.ReplaceAllString(manualBroker.ReplaceAllString(command[1], server), "--listen 127.0.0.1:0")
				if slices.ContainsFunc(strings.Fields(strings.ReplaceAll(line, "'", " ")), objects.IsAddress) {
					t.Fatalf("%q would reach another host: put it in a block marked shell, which is not run", line)
				}
				if strings.Contains(line, "wordburst watch") && !strings.Contains(line, "--once") {
					line += " --once"
				}
				if !strings.Contains(line, "--group") { // a move into a group needs the state before it
					line = "rm -rf state; " + line
				}
				shell := exec.Command("sh", "-c", `alias chat-client='cat book.txt'`+"\n"+line)
				shell.Dir, shell.Env = folder, append(os.Environ(), "HOME="+folder)
				output(t, shell)
			}
		})
	}
	if total < 40 {
		t.Errorf("only %d commands were found", total)
	}
}

func TestTheManualsLinksLead(t *testing.T) {
	for path, page := range manualPages(t) {
		for _, link := range manualLink.FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func manualFiles(t *testing.T) string {
	folder := t.TempDir()
	book := runtest.ReadFile(t, corpustest.Opticks(t))
	book += strings.Repeat(" theory", 100)
	mbox, posts, export := mockArchives(book)
	for content, names := range map[string]string{
		book:                         "book.txt a.txt tolstoy.txt roman.txt novels/1.txt corpus/1.txt",
		book[len(book)/3:]:           "b.txt austen.txt novels/2.txt",
		mbox:                         "archive/all.mbox comp.lang.c/all.mbox list.mbox Maildir/cur/all",
		posts:                        "posts.jsonl RC_2015-01.zst",
		export:                       "export.jsonl",
		"prism\nalso\n":              "mine.txt",
		"prism,2\nalso,4\n":          "french.csv",
		"inputs: [archive/*.mbox]\n": "nightly.yaml",
	} {
		for name := range strings.FieldsSeq(names) {
			path := filepath.Join(folder, name)
			_ = os.MkdirAll(filepath.Dir(path), 0o755)
			runtest.WriteFile(t, path, content)
		}
	}
	for i, text := range []string{"a.txt", "nightly.yaml", "mine.txt"} {
		wordburst(t, "analyze", filepath.Join(folder, text), "-o", filepath.Join(folder, fmt.Sprint(i+1, ".wbs")))
	}
	return folder
}

// mockArchives returns one forum as a mailbox, as Reddit's comments, and in a schema of its own.
func mockArchives(book string) (mbox, reddit, export string) {
	var texts [3]strings.Builder
	start, n := time.Date(1996, 1, 1, 0, 0, 0, 0, time.UTC), 0
	for p := range mockforum.Posts(func(int) string { return "" }, func(n int) time.Time { return start.Add(time.Duration(n) * 4 * time.Hour) }) {
		p.Text = book[n*180:][:180]
		fmt.Fprintf(&texts[0], "From - %s\nFrom: %s@example.org\nMessage-ID: <%s@x>\nReferences: <%s@thread>\nNewsgroups: comp.lang.c\n\n%s\n\n",
			p.Time.Format(time.ANSIC), p.Author, p.ID, p.Thread, p.Text)
		type object = map[string]any
		_ = json.NewEncoder(&texts[1]).Encode(object{"id": p.ID, "link_id": "t3_" + p.Thread, "parent_id": "t3_" + p.Thread,
			"created_utc": p.Time.Unix(), "author": p.Author, "body": p.Text, "subreddit": []string{"linguistics", "askscience"}[n%2]})
		_ = json.NewEncoder(&texts[2]).Encode(object{"body": object{"content": p.Text}, "topic": object{"id": p.Thread}, "created": p.Time})
		n++
		if n == 3000 {
			break
		}
	}
	return texts[0].String(), texts[1].String(), texts[2].String()
}
