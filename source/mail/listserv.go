package mail

import "bytes"

const listservMark = "========================================================================="

// isListservLine tells a separator from a rule in a post by the Date that LISTSERV
// puts first, padded to the column of all values.
func isListservLine(line, nextLine []byte) bool {
	return len(bytes.TrimSpace(line)) == len(listservMark) && hasPrefix(nextLine, "Date:   ")
}
