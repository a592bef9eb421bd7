// Package mail reads mailboxes, news batches and single messages.
// docs/mail.md states its rules.
package mail

import "wordburst/source"

var (
	// Mbox is a file of messages that each follow a "From " line.
	Mbox source.Format = &batch{
		name: "mbox", mark: fromMark, escapesFrom: true,
		isSeparator: isFromLine, declaredEnd: contentLengthEnd,
	}

	// Rnews is a file of articles that each follow a "#! rnews" line.
	Rnews source.Format = &batch{
		name: "rnews", mark: rnewsMark,
		isSeparator: isRnewsLine, declaredEnd: rnewsEnd,
	}

	// Listserv is a LISTSERV log, whose messages each follow a line of equals signs.
	Listserv source.Format = &batch{
		name: "listserv", mark: listservMark,
		isSeparator: isListservLine, declaredEnd: func([]byte) int { return 0 },
	}

	// Message is one message or article, as in a Maildir, a news spool or Apple's emlx.
	Message source.Format = message{}

	// Formats are all of these, in the order in which to try them.
	Formats = []source.Format{Mbox, Rnews, Listserv, Message}
)
