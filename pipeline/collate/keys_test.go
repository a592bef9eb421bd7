package collate_test

import (
	"testing"

	"wordburst/pipeline/collate"
)

func TestAMailersWordsForNoSubjectJoinNothing(t *testing.T) {
	for subject, isNone := range map[string]bool{
		"(no subject)": true, "Re: [list] (No Subject)": true, "<none>": true, "(sem assunto)": true, "（无主题）": true, "Re: your mail": true,
		"(PR#849)": false, "<stdio.h>": false, "(a) or (b)": false, "No subject is taboo": false,
	} {
		if got := collate.SubjectKey([]byte(subject)) == 0; got != isNone {
			t.Errorf("%q: taken for none is %v", subject, got)
		}
	}
}
