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

	// Message is one message or article, as in a Maildir or a news spool.
	Message source.Format = message{}
)
