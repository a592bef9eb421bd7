package objects

import (
	"regexp"
	"strings"
)

func hasScheme(name, scheme string) bool {
	found, _, isURL := strings.Cut(name, "://")
	return isURL && strings.EqualFold(found, scheme)
}

// IsS3 reports whether a name is meant as s3://BUCKET/KEY, well formed or not.
func IsS3(name string) bool { return hasScheme(name, "s3") }

func isWeb(name string) bool { return hasScheme(name, "https") || hasScheme(name, "http") }

// IsAddress reports whether a name is one that a [Store] opens.
func IsAddress(name string) bool { return IsS3(name) || isWeb(name) }

// Public returns a name without what may be secret in an address: a login, and a web address's query.
func Public(name string) string {
	if !IsAddress(name) {
		return name
	}
	scheme, rest, _ := strings.Cut(name, "://")
	if end := strings.IndexAny(rest, "?#"); end >= 0 && isWeb(name) {
		rest = rest[:end]
	}
	// A password may hold a slash, so a login ends at the last @ if there is a colon that no port follows.
	host, _, _ := strings.Cut(rest, "/")
	_, port, _ := strings.Cut(host[strings.LastIndex(host, "]")+1:], ":")
	login := strings.LastIndex(host, "@")
	if login < 0 && strings.Trim(port, "0123456789") != "" {
		login = strings.LastIndex(rest, "@")
	}
	return scheme + "://" + rest[login+1:]
}

// Redact applies [Public] to each address in a message.
func Redact(message string) string {
	if !strings.Contains(message, "://") {
		return message
	}
	return regexp.MustCompile(`(?i)\b(s3|https?)://[^\s"]*[^\s":]`).ReplaceAllStringFunc(message, Public)
}
