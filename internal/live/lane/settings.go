package lane

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/recur"
)

// Settings are all that a lane's state depends on besides its posts.
type Settings struct {
	// Text's collation is "threads" or [recur.IntraThread].
	Text recur.Settings `json:"text"`
	// Idle is how long a thread stays open after its last post, in event time.
	Idle time.Duration `json:"idle"`
	// Window is how far back the result reaches. Zero is all time.
	Window time.Duration `json:"window"`

	// OpenWords bounds the open threads. Past it, the idlest close early.
	OpenWords int `json:"open_words"`
	// Remember is how many of the latest posts a repeat is sure to be found among.
	Remember int `json:"remember"`
	// Vocabulary bounds the distinct words of the closed threads, or of each slice
	// of a window. Past it, the rarest are forgotten.
	Vocabulary int `json:"vocabulary"`

	// Bursts are not looked for if this is zero. It may change: see [Lane.TuneBursts].
	Bursts burst.Settings `json:"bursts,omitzero"`
}

// Valid reports whether a lane can run with s.
func (s Settings) Valid() bool {
	return s.Idle > 0 && (s.Window == 0 || s.Window >= time.Second) && min(s.OpenWords, s.Remember, s.Vocabulary) > 0 &&
		(s.Bursts == burst.Settings{} || s.Bursts.Valid())
}

// Difference says how other would count differently from s, or returns "" if it does not.
func (s Settings) Difference(other Settings) string {
	differences := []string{
		s.Text.Difference(other.Text),
		differ("thread-idle", s.Idle, other.Idle),
		differ("window", s.Window, other.Window),
		differ("open-words", s.OpenWords, other.OpenWords),
		differ("remember", s.Remember, other.Remember),
		differ("vocabulary", s.Vocabulary, other.Vocabulary),
	}
	return strings.Join(slices.DeleteFunc(differences, func(d string) bool { return d == "" }), "; ")
}

func differ[T comparable](name string, ours, theirs T) string {
	if ours == theirs {
		return ""
	}
	return fmt.Sprintf("%s is %v, not %v", name, theirs, ours)
}
