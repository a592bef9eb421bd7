package lane

import (
	"slices"

	"wordburst/pipeline"
	"wordburst/pipeline/collate"
)

// As in an archive, a post that names no thread or parent is a line of chat, unless
// its file holds posts that do. Then it starts a thread.

// anyChat stands for a source that never has threads.
const anyChat collate.Key = 1

// chatOf returns the key of a post's file while that looks like a chat, else zero.
func (l *Lane) chatOf(p *pipeline.Arrival) collate.Key {
	if p.Plain {
		return anyChat
	}
	file := collate.KeyOf([]byte("file " + p.Origin.File))
	if !p.Unthreaded {
		l.counts.Threaded = true
		if l.threadedFiles.add(file) && l.openChats[file] > 0 {
			l.endChat(file)
		}
	}
	if l.threadedFiles.has(file) {
		return 0
	}
	return file
}

// endChat takes the open posts of a file that has turned out to have threads for the starts of some.
func (l *Lane) endChat(file collate.Key) {
	delete(l.openChats, file)
	for e := l.open.Front(); e != nil; e = e.Next() {
		t := e.Value.(*thread)
		if !slices.ContainsFunc(t.posts, func(p post) bool { return p.chat == file }) {
			continue
		}
		t.posts = slices.Clone(t.posts) // snapshots share them
		for i := range t.posts {
			if t.posts[i].chat == file {
				t.posts[i].chat = 0
			}
		}
	}
}

func (l *Lane) countChat(p *post, change int) {
	if p.chat == 0 {
		return
	}
	l.openChats[p.chat] += change
	if l.openChats[p.chat] == 0 {
		delete(l.openChats, p.chat)
	}
}
