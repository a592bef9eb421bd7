package sourcetest

import (
	"strings"

	"wordburst/source"
)

// A Post is a [source.Post] that outlives its parser and is easy to write down.
// Text has LF line ends and no white space around it. Of a dropped post only the
// reason is kept.
type Post struct {
	ID         string
	Parents    []string
	Thread     string
	Time       int64
	Author     string
	Subject    string
	Groups     []string
	Text       string
	Unthreaded bool
	Dropped    source.Reason
}

// Records cuts a whole file into records. It panics if Cut makes no progress.
func Records(format source.Format, data []byte) [][]byte {
	var records [][]byte
	for len(data) > 0 {
		n := format.Cut(data, true)
		if n <= 0 {
			panic(format.Name() + ": Cut found no record at the end of the file")
		}
		records, data = append(records, data[:n:n]), data[n:]
	}
	return records
}

// Posts reads a whole file with one parser.
func Posts(format source.Format, data []byte, options source.Options) []Post {
	var posts []Post
	var post source.Post
	parser := format.NewParser(options)
	for _, record := range Records(format, data) {
		for more := parser.Parse(record, &post); more; more = source.NextEnclosed(parser, &post) {
			posts = append(posts, snapshot(&post))
		}
	}
	return posts
}

func snapshot(p *source.Post) Post {
	if p.Dropped != "" {
		return Post{Dropped: p.Dropped}
	}
	return Post{
		ID:         string(p.ID),
		Parents:    toStrings(p.Parents),
		Thread:     string(p.Thread),
		Time:       p.Time,
		Author:     string(p.Author),
		Subject:    string(p.Subject),
		Groups:     toStrings(p.Groups),
		Text:       strings.TrimSpace(strings.ReplaceAll(string(p.Text), "\r\n", "\n")),
		Unthreaded: p.Unthreaded,
	}
}

func toStrings(list [][]byte) []string {
	var all []string
	for _, item := range list {
		all = append(all, string(item))
	}
	return all
}
