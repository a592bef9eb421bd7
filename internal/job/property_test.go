package job

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAlwaysEqualsARunFromNothing(t *testing.T) {
	for name, content := range map[string]func(writer, int) []byte{"mbox": writer.mbox, "jsonl": writer.jsonLines, "text": writer.text} {
		t.Run(name, func(t *testing.T) {
			w := newWriter(1)
			h := &history{site: newSite(t), writer: w, held: map[string][]byte{}, unwritten: map[string][]byte{}}
			h.content = func() []byte { return content(w, []int{600, 9000, 9000, 600_000}[w.IntN(4)]) }
			steps := []func(string){h.add, h.grow, h.grow, h.grow, h.edit, h.shrink, h.remove, h.rename, h.duplicate}
			for range 40 {
				for len(h.held) < 3 {
					h.add("")
				}
				steps[w.IntN(len(steps))](slices.Sorted(maps.Keys(h.held))[w.IntN(len(h.held))])
				h.check()
			}
		})
	}
}

// A history changes a site's files at random.
type history struct {
	*site
	writer
	content         func() []byte
	held, unwritten map[string][]byte
}

func (h *history) newName(ending string) string { return fmt.Sprint(h.IntN(1e6), ending) }

func (h *history) put(name string, content []byte) {
	h.held[name] = content
	h.write(name, h.pack(name, content))
}

func (h *history) add(string) {
	h.put(h.newName([]string{"", "", "", ".gz", ".tar", ".zip", ".tar.gz"}[h.IntN(7)]), h.content())
}

// grow stops at any byte, as a writer that is still at work does.
func (h *history) grow(name string) {
	more := slices.Concat(h.unwritten[name], h.content())
	cut := 1 + h.IntN(len(more))
	h.unwritten[name] = more[cut:]
	h.put(name, slices.Concat(h.held[name], more[:cut]))
}

// edit keeps the file's modification time, and the size of its content.
func (h *history) edit(name string) {
	info, err := os.Stat(h.path(name))
	h.must(err)
	content := slices.Clone(h.held[name])
	tail := content[h.IntN(len(content)):]
	copy(tail, bytes.Replace(tail, []byte("lo"), []byte("zu"), 1))
	h.put(name, content)
	h.must(os.Chtimes(h.path(name), info.ModTime(), info.ModTime()))
}

func (h *history) shrink(name string) { h.put(name, h.held[name][:len(h.held[name])/4*3]) }

func (h *history) remove(name string) {
	h.must(os.Remove(h.path(name)))
	delete(h.held, name)
}

func (h *history) duplicate(name string) { h.put(h.newName(filepath.Ext(name)), h.held[name]) }

func (h *history) rename(name string) {
	to := h.newName("-" + name)
	h.must(os.Rename(h.path(name), h.path(to)))
	h.held[to] = h.held[name]
	delete(h.held, name)
}
