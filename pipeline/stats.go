package pipeline

import (
	"fmt"

	"wordburst/internal/live/lane"
	"wordburst/pipeline/collate"
	"wordburst/source"
)

// Stats account for what was read. For running text they are complete once it
// has been replayed.
type Stats struct {
	*ArchiveStats          // nil for running text
	UndecodableWords int64 `json:"undecodable_words"`
}

// ArchiveStats account for every post: PostsRead is PostsUsed plus all Dropped.
type ArchiveStats struct {
	PostsRead int64                   `json:"posts_read"`
	PostsUsed int64                   `json:"posts_used"`
	Threads   int                     `json:"threads"`
	Dropped   map[source.Reason]int64 `json:"dropped"`

	// Of the posts used, those that lost words to decoding, and those with no time.
	UndecodablePosts int64 `json:"undecodable_posts"`
	UndatedPosts     int64 `json:"undated_posts"`

	Outliers []Outlier `json:"outlier_threads,omitempty"`
}

// An Outlier is a thread dropped under [Options.DropOutliers].
type Outlier struct {
	Thread string `json:"thread"`
	Posts  int    `json:"posts"`
	Words  int64  `json:"words"`
}

// Add adds the account of another part of the corpus.
func (s *Stats) Add(other *Stats) {
	s.UndecodableWords += other.UndecodableWords
	if other.ArchiveStats == nil {
		return
	} else if s.ArchiveStats == nil {
		s.ArchiveStats = &ArchiveStats{Dropped: map[source.Reason]int64{}}
	}
	s.PostsRead += other.PostsRead
	s.PostsUsed += other.PostsUsed
	s.Threads += other.Threads
	s.UndecodablePosts += other.UndecodablePosts
	s.UndatedPosts += other.UndatedPosts
	s.Outliers = append(s.Outliers, other.Outliers...)
	for reason, n := range other.Dropped {
		s.Dropped[reason] += n
	}
}

func (s *Stats) count(threads collate.Threads) {
	var flaws lane.Flaws
	for _, thread := range threads {
		s.PostsUsed += int64(len(thread))
		for _, post := range thread {
			flaws.Count(post.Time, post.Undecodable)
		}
	}
	s.Threads, s.UndatedPosts, s.UndecodablePosts = len(threads), flaws.UndatedPosts, flaws.UndecodablePosts
	s.UndecodableWords += flaws.UndecodableWords
}

func (s *Stats) addOutlier(thread []*collate.Post) {
	outlier := Outlier{Thread: ThreadName(thread), Posts: len(thread)}
	for _, post := range thread {
		outlier.Words += int64(post.Words)
	}
	s.Outliers = append(s.Outliers, outlier)
	s.Dropped[source.Outlier] += int64(len(thread))
}

// ThreadName returns the id of a thread's first post or, if it has none, its place.
func ThreadName(thread []*collate.Post) string {
	if first := thread[0]; first.ID == "" {
		return fmt.Sprintf("%s:%d", first.Origin.File, first.Offset)
	}
	return thread[0].ID
}
