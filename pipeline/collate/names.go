package collate

import (
	"fmt"

	"wordburst/internal/spill"
)

// Name returns the post's id or, if it has none, its place. A thread has the name of its first post.
func (p *Post) Name() string {
	if p.ID == "" {
		return fmt.Sprintf("%s:%d", p.Origin.File, p.Offset)
	}
	return p.ID
}

// ThreadNames hold the name of each thread. They are for one goroutine. Close them after use.
type ThreadNames struct {
	budget *Budget
	text   *spill.Buffer
	starts *spill.Array[int64]
	count  uint32
}

// NewThreadNames has room for so many threads.
func NewThreadNames(budget *Budget, threads int) *ThreadNames {
	return &ThreadNames{budget: budget, text: spill.New(budget.Memory / 8), starts: spill.NewArray[int64](budget, budget.Memory/16, threads+1)}
}

// Add takes the next post, by thread or by arrival.
func (t *ThreadNames) Add(p *Post) {
	if p.Thread < t.count {
		return
	} else if _, err := t.text.Write([]byte(p.Name())); err != nil {
		t.budget.Fail(err)
	}
	t.count++
	t.starts.Set(int32(t.count), t.text.Len())
}

// Of returns the name of the post's thread.
func (t *ThreadNames) Of(p *Post) (string, error) {
	start, end := t.starts.Get(int32(p.Thread)), t.starts.Get(int32(p.Thread)+1)
	if err := t.budget.Err(); err != nil {
		return "", err
	}
	name := make([]byte, end-start)
	_, err := t.text.ReadAt(name, start)
	return string(name), err
}

// Close releases the temporary files.
func (t *ThreadNames) Close() {
	t.text.Close()
	t.starts.Close()
}
