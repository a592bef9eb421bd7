package mail_test

import (
	"testing"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
	"wordburst/source/mail"
)

func TestPlainPostsDoNotAllocate(t *testing.T) {
	const labelled = "Content-Type: text/plain; charset=iso-8859-1\nIn-Reply-To: <1@example.org>\n"
	mbox := []byte(separator + question + separator + labelled + answer + ">From a caf\xe9.\n")
	parser, post := mail.Mbox.NewParser(source.Options{}), new(source.Post)
	allocations := testing.AllocsPerRun(10, func() {
		n := mail.Mbox.Cut(mbox, true)
		parser.Parse(mbox[:n], post)
		parser.Parse(mbox[n:], post)
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkMbox(b *testing.B) {
	for _, name := range []string{"comp.lang.cobol", "r-devel"} {
		var mbox []byte
		for _, data := range files(b, name) {
			mbox = append(mbox, data...)
		}
		b.Run(name+"/cut", func(b *testing.B) {
			b.SetBytes(int64(len(mbox)))
			for b.Loop() {
				for rest := mbox; len(rest) > 0; {
					rest = rest[mail.Mbox.Cut(rest, true):]
				}
			}
		})
		b.Run(name+"/parse", func(b *testing.B) {
			records := sourcetest.Records(mail.Mbox, mbox)
			parser, post := mail.Mbox.NewParser(source.Options{}), new(source.Post)
			b.SetBytes(int64(len(mbox)))
			b.ReportAllocs()
			for b.Loop() {
				for _, record := range records {
					parser.Parse(record, post)
				}
			}
		})
	}
}
