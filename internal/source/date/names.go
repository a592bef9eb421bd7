package date

import (
	"strings"
)

var months = [...]string{
	"january", "february", "march", "april", "may", "june",
	"july", "august", "september", "october", "november", "december",
}

// monthNumber returns 1 to 12 for a month's lower-case name or abbreviation, else 0.
func monthNumber(word []byte) int {
	if len(word) < 3 {
		return 0
	}
	if n := strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", string(word[:3])); n%3 == 0 && strings.HasPrefix(months[n/3], string(word)) {
		return n/3 + 1
	}
	return 0
}

const hour = 60

// zones gives minutes east of UTC. A name with several meanings has its North
// American one, as in RFC 5322; BST is British. IST has three, and is left out.
var zones = map[string]int{
	"ut": 0, "utc": 0, "gmt": 0, "z": 0, "wet": 0,

	"nst": -3*hour - 30, "ndt": -2*hour - 30,
	"ast": -4 * hour, "adt": -3 * hour,
	"est": -5 * hour, "edt": -4 * hour,
	"cst": -6 * hour, "cdt": -5 * hour,
	"mst": -7 * hour, "mdt": -6 * hour,
	"pst": -8 * hour, "pdt": -7 * hour,
	"akst": -9 * hour, "akdt": -8 * hour,
	"hst": -10 * hour, "brt": -3 * hour,

	"bst": hour, "west": hour,
	"cet": hour, "cest": 2 * hour, "cetdst": 2 * hour,
	"met": hour, "mest": 2 * hour, "metdst": 2 * hour,
	"mez": hour, "mesz": 2 * hour,
	"eet": 2 * hour, "eest": 3 * hour,
	"msk": 3 * hour, "msd": 4 * hour,
	"sast": 2 * hour, "idt": 3 * hour,

	"hkt": 8 * hour, "sgt": 8 * hour, "awst": 8 * hour,
	"jst": 9 * hour, "kst": 9 * hour,
	"acst": 9*hour + 30, "acdt": 10*hour + 30,
	"aest": 10 * hour, "aedt": 11 * hour,
	"nzst": 12 * hour, "nzdt": 13 * hour,
}
