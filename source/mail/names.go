package mail

import "wordburst/internal/ascii"

// A name is that of a field which some rule reads.
type name uint8

const (
	otherField name = iota

	// These tell a header from other text.
	fromField
	toField
	ccField
	dateField
	subjectField
	senderField
	replyToField
	messageIDField
	referencesField
	inReplyToField
	receivedField
	returnPathField
	deliveredToField
	statusField
	mimeVersionField
	contentTypeField
	contentLengthField
	contentTransferEncodingField
	pathField
	newsgroupsField
	xrefField
	organizationField
	linesField
	relayVersionField

	articleIDField
	titleField
	postedField
	listIDField
	xMozillaStatusField
	contentDispositionField
	nntpPostingDateField
	injectionDateField
	dateReceivedField
	xOriginalFromField

	nameCount
)

func (n name) isTelling() bool { return otherField < n && n < articleIDField }

var spellings = [nameCount]string{
	fromField:                    "from",
	toField:                      "to",
	ccField:                      "cc",
	dateField:                    "date",
	subjectField:                 "subject",
	senderField:                  "sender",
	replyToField:                 "reply-to",
	messageIDField:               "message-id",
	referencesField:              "references",
	inReplyToField:               "in-reply-to",
	receivedField:                "received",
	returnPathField:              "return-path",
	deliveredToField:             "delivered-to",
	statusField:                  "status",
	mimeVersionField:             "mime-version",
	contentTypeField:             "content-type",
	contentLengthField:           "content-length",
	contentTransferEncodingField: "content-transfer-encoding",
	pathField:                    "path",
	newsgroupsField:              "newsgroups",
	xrefField:                    "xref",
	organizationField:            "organization",
	linesField:                   "lines",
	relayVersionField:            "relay-version",
	articleIDField:               "article-i.d.",
	titleField:                   "title",
	postedField:                  "posted",
	listIDField:                  "list-id",
	xMozillaStatusField:          "x-mozilla-status",
	contentDispositionField:      "content-disposition",
	nntpPostingDateField:         "nntp-posting-date",
	injectionDateField:           "injection-date",
	dateReceivedField:            "date-received",
	xOriginalFromField:           "x-original-from",
}

var names = func() map[string]name {
	names := map[string]name{}
	for n, spelling := range spellings {
		names[spelling] = name(n)
	}
	return names
}()

func nameOf(spelling []byte) name {
	var lower [32 + ascii.Slack]byte
	return names[string(ascii.AppendLower(lower[:0], spelling))]
}
