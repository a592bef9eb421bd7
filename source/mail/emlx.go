package mail

import "bytes"

// withoutEmlx returns the message in a file of Apple Mail's, which has a line with
// the message's length before it, and a property list after. Anything else is returned whole.
func withoutEmlx(file []byte) []byte {
	if len(file) == 0 || !allDigits(file[:1]) {
		return file
	}
	length, message := cutLine(file)
	if parseLength(length) == 0 {
		return file
	}
	// The length is wrong once line ends have been converted.
	if end := bytes.LastIndex(message, []byte("<?xml")); end >= 0 && bytes.Contains(message[end:], []byte("<plist")) {
		return message[:end]
	}
	return message
}
