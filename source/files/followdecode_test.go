package files_test

import (
	"testing"
)

func TestATableIsFollowedRowByRow(t *testing.T) {
	for _, input := range []string{"", "posts.csv"} {
		s := newSite(t, input)
		s.write("posts.csv", "\ufeffid,Created At,text\n")
		s.expect()
		s.write("posts.csv", "1,2020-01-01,first\n2,2020-01-02,\"two\nlin")
		s.expect("1,2020-01-01,first\n")
		s.write("posts.csv", "es\"\n")
		s.expect("2,2020-01-02,\"two\nlines\"\n")
		s.write("posts.csv", "3,2020-01-03,last\n")
		s.write("posts.csv.1.gz", gzipOf("\ufeffid,Created At,text\n1,2020-01-01,first\n2,2020-01-02,\"two\nlines\"\n3,2020-01-03,last\n"))
		s.remove("posts.csv")
		s.expect("3,2020-01-03,last\n")
	}
}

func TestATableInUTF16WaitsForTheEndOfItsRow(t *testing.T) {
	wide := func(text string) (bytes string) {
		for _, r := range text {
			bytes += string(r) + "\x00"
		}
		return bytes
	}
	s := newSite(t, "posts.tsv")
	s.write("posts.tsv", "\xFF\xFE"+wide("id\ttext\n1\tfirst\n2\tsec"))
	s.expect("1\tfirst\n")
	s.write("posts.tsv", wide("ond\n"))
	s.expect("2\tsecond\n")
}

func TestADocumentIsReadOnceItIsWholeAndThenOnlyItsNewRows(t *testing.T) {
	const start, first, second = "[\n", `{"id":1,"text":"first"}`, `{"id":2,"text":"second"}`
	s := newSite(t, "")
	s.write("day.json", start+first)
	s.expect()
	s.write("day.json", "\n]")
	s.expect(first + "\n")
	s.remove("day.json")
	s.write("day.json", start+first+",\n"+second+"\n]")
	s.write("users.csv", "name,about\nkim,I grow pears in the north\npat,I am here for the figs\nlee,I only read what others write\n")
	s.expect(second + "\n")
}
