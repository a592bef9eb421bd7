package pipeline

import (
	"wordburst/pipeline/collate"
	"wordburst/source"
)

// An Account says what became of all that was read. For running text it is
// complete once the text has been replayed.
type Account struct {
	*PostAccount // nil for running text
	WordAccount
	// Sample is set for a summary that is stored.
	Sample collate.Sample `json:"-"`
}

// A PostAccount covers every post: PostsRead is PostsUsed plus all Dropped.
type PostAccount struct {
	PostsRead int64                   `json:"posts_read"`
	PostsUsed int64                   `json:"posts_used"`
	Threads   int                     `json:"threads"`
	Dropped   map[source.Reason]int64 `json:"dropped"`
	// Of the posts used, those that lost words to decoding, and those with no time.
	UndecodablePosts int64 `json:"undecodable_posts"`
	UndatedPosts     int64 `json:"undated_posts"`

	Outliers []Outlier `json:"outlier_threads,omitempty"`
}

// A WordAccount counts the words that were left out of the text.
type WordAccount struct {
	UndecodableWords int64 `json:"undecodable_words"`
	CodeWords        int64 `json:"code_words,omitempty"`
	RepeatedWords    int64 `json:"repeated_words,omitempty"`
	ShortThreadWords int64 `json:"short_thread_words,omitempty"`
}

// Add adds the words of another part of the corpus.
func (a *WordAccount) Add(other WordAccount) {
	a.UndecodableWords += other.UndecodableWords
	a.CodeWords += other.CodeWords
	a.RepeatedWords += other.RepeatedWords
	a.ShortThreadWords += other.ShortThreadWords
}

// An Outlier is a thread dropped under [Settings.DropOutliers].
type Outlier struct {
	Thread string `json:"thread"`
	Posts  int    `json:"posts"`
	Words  int64  `json:"words"`
}

// Add adds the account of another part of the corpus.
func (a *Account) Add(other *Account) {
	a.WordAccount.Add(other.WordAccount)
	a.Sample = a.Sample.Add(other.Sample...)
	if other.PostAccount == nil {
		return
	} else if a.PostAccount == nil {
		a.PostAccount = &PostAccount{}
	}
	a.PostAccount.Add(*other.PostAccount)
}

// Add adds the posts of another part of the corpus.
func (a *PostAccount) Add(other PostAccount) {
	a.PostsRead += other.PostsRead
	a.PostsUsed += other.PostsUsed
	a.Threads += other.Threads
	a.UndecodablePosts += other.UndecodablePosts
	a.UndatedPosts += other.UndatedPosts
	a.Outliers = append(a.Outliers, other.Outliers...)
	if a.Dropped == nil {
		a.Dropped = map[source.Reason]int64{}
	}
	for reason, n := range other.Dropped {
		a.Dropped[reason] += n
	}
}

// Read counts a batch of parsed records.
func (a *PostAccount) Read(parsed *Parsed) {
	read := PostAccount{PostsRead: int64(len(parsed.Posts)), Dropped: parsed.Dropped}
	for _, n := range parsed.Dropped {
		read.PostsRead += n
	}
	a.Add(read)
}

// Use counts a post that is part of the text, and the words that were left out of it.
func (a *PostAccount) Use(words *WordAccount, time int64, left collate.LeftOut) {
	a.PostsUsed++
	if time == source.NoTime {
		a.UndatedPosts++
	}
	if left.Undecodable > 0 {
		a.UndecodablePosts++
	}
	words.Add(WordAccount{UndecodableWords: int64(left.Undecodable), CodeWords: int64(left.Code), RepeatedWords: int64(left.Repeated)})
}
