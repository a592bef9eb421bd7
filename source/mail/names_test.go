package mail

import (
	"strings"
	"testing"
)

func TestNoTwoNamesShareASlot(t *testing.T) {
	for n := otherField + 1; n < nameCount; n++ {
		if nameOf([]byte(strings.ToUpper(spellings[n]))) != n || nameOf([]byte(spellings[n]+"-x")) != otherField {
			t.Errorf("%s is taken for another name: choose other factors in slotOf", spellings[n])
		}
	}
}
