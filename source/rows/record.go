package rows

import "cmp"

// A record holds the values of one row that some known schema gives a meaning.
type record struct {
	id, thread, parent, parents, time, author, subject, group, text value
	clean, dropped, code, mail, tie, words, counted                 value

	linkID, parentID, createdUTC, subreddit, title, body, selftext value // Pushshift
	conversation, replyTo, timestamp, speaker, meta                value // ConvoKit

	hasOthers bool // the row has keys that none of these schemas knows
}

func (r *record) read(from *row) {
	*r = record{}
	for i, key := range from.keys {
		if slot := r.slot(key); slot != nil {
			*slot = from.values[i]
		} else {
			r.hasOthers = true
		}
	}
}

func (r *record) slot(key string) *value {
	switch key {
	case "id":
		return &r.id
	case "thread":
		return &r.thread
	case "parent":
		return &r.parent
	case "parents":
		return &r.parents
	case "time":
		return &r.time
	case "author":
		return &r.author
	case "subject":
		return &r.subject
	case "group":
		return &r.group
	case "text":
		return &r.text
	case "clean":
		return &r.clean
	case "dropped":
		return &r.dropped
	case "code":
		return &r.code
	case "mail":
		return &r.mail
	case "tie":
		return &r.tie
	case "counted":
		return &r.counted
	case "words":
		return &r.words
	case "link_id":
		return &r.linkID
	case "parent_id":
		return &r.parentID
	case "created_utc":
		return &r.createdUTC
	case "subreddit":
		return &r.subreddit
	case "title":
		return &r.title
	case "body":
		return &r.body
	case "selftext":
		return &r.selftext
	case "conversation_id", "root":
		return &r.conversation
	case "reply-to", "reply_to":
		return &r.replyTo
	case "timestamp":
		return &r.timestamp
	case "speaker", "user":
		return &r.speaker
	case "meta":
		return &r.meta
	}
	return nil
}

// A dialect says how the values of a record are to be understood.
type dialect int

const (
	plain dialect = iota
	verbatim
	counted // what words --posts prints
	mapped
	redditComment
	redditSubmission
	redditUtterance
)

// translate recognises the record's schema, and moves its values to our fields.
func (r *record) translate() dialect {
	switch {
	case r.clean.isTrue():
		return verbatim
	case r.text == "" && r.thread != "" && (r.words.isText() || r.words.isList()):
		r.text = r.words
		return counted
	case r.body != "" && r.createdUTC != "" && cmp.Or(r.linkID, r.subreddit) != "":
		r.thread, r.parent, r.text = r.linkID, r.parentID, r.body
		r.time, r.group = r.createdUTC, r.subreddit
		return redditComment
	case r.title != "" && r.createdUTC != "" && cmp.Or(r.selftext, r.subreddit) != "":
		r.thread, r.subject, r.text = cmp.Or(r.id, null), r.title, cmp.Or(r.selftext, r.text, null)
		r.time, r.group = r.createdUTC, r.subreddit
		return redditSubmission
	case r.conversation != "" && r.speaker != "":
		return r.translateUtterance()
	}
	return plain
}

func (r *record) translateUtterance() dialect {
	r.thread, r.parent = cmp.Or(r.thread, r.conversation), cmp.Or(r.parent, r.replyTo)
	r.time, r.author = cmp.Or(r.time, r.timestamp), cmp.Or(r.author, r.speaker)
	kind := plain
	for key, v := range r.meta.members {
		switch key {
		case "subreddit":
			r.group, kind = v, redditUtterance
		case "top_level_comment", "author_flair_text":
			kind = redditUtterance
		}
	}
	return kind
}

// remap takes fields from other paths.
func (r *record) remap(from *row, paths map[string]string) {
	for field, path := range paths {
		r.set(field, from.at(path))
	}
}

func (r *record) set(field string, v value) {
	if field != "text" {
		v = cmp.Or(v, null) // a mapped thread or parent makes even a post that lacks it threaded
	}
	if slot := r.slot(field); slot != nil {
		*slot = v
	}
}
