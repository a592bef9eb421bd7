package clean

// Lines of text, or of prose, past which what follows a mark is taken for the post's own.
const (
	longestSignature      = 20 // after the standard "-- "
	longestLooseSignature = 10 // after "--", which is also a divider
	mostProseInSignature  = 2  // room for a motto
)

// dropSignature drops a signature from its mark to the end of the author's text.
func (c *Cleaner) dropSignature(mark line) bool {
	if string(mark.text) != "--" && string(mark.text) != "- --" || c.indent(mark) > 1 {
		return false
	}
	standard := hasPrefix(c.body[mark.start()+c.width(mark):], " ")
	longest, mostProse := longestLooseSignature, mostProseInSignature+1
	if standard {
		longest, mostProse = longestSignature, longestSignature
	}
	l := c.filledBelow(mark)
	for lines, prose := 0, 0; !c.endsSignature(l); l = c.filledBelow(l) {
		lines++
		if isProse(l.text) {
			prose++
		}
		if lines > longest || prose > mostProse {
			return standard && c.dropFirstParagraph(mark)
		}
	}
	// Some mailers put the signature first, and their users write below it.
	if !c.wroteAbove(mark) {
		return c.dropFirstParagraph(mark)
	}
	return c.drop(mark.start(), l.start())
}

func (c *Cleaner) dropFirstParagraph(mark line) bool {
	lines := 0
	last := c.lastOfRun(mark, func(l line) bool {
		lines++
		return lines <= longestLooseSignature && !isProse(l.text) && !c.endsSignature(l)
	})
	return c.drop(mark.start(), last.next())
}

// endsSignature reports whether l is the end, or starts what another rule must see.
func (c *Cleaner) endsSignature(l line) bool {
	if l.blank() || l.text[0] == '>' && c.indent(l) == 0 {
		return true
	}
	if !decoration[l.text[0]] && !openers.mayHave(l.text) {
		return false
	}
	title := c.title(l)
	return originalTitles.has(title) || forwardTitles.open(title) || hasPrefix(title, "from:") ||
		string(title) == nextPart || hasPrefix(title, "begin ") || c.isBoundary(l) || c.isRuledFooter(l) || hostFooters.open(title)
}
