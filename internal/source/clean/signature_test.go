package clean_test

import "strings"

var signatureFixtures = []fixture{
	{"standard", " It is late.\nq-- \nqBo Wren\n\nqTime and tide wait for no one, and nor does the ferry."},
	{"without its space", " It is late.\nq--\nqBo Wren"},
	{"above a quote", `
 It is late.
q--
qBo Wren
q> Is the bus?
 That too.`},
	{"above the text", `
q--
qBo Wren

 It is late.`},
	{"a divider before long text", " First part.\n --\n" +
		strings.Repeat(" and this is the second part of what the author has to say,\n", 5) + " in full."},
	{"after a valediction", `
 It is late.
 Regards,
qBo Wren
qHarbour Office`},
	{"thanks that go on", `
 Thanks,
 that was the cause.`},
	{"a postscript", `
 Cheers,
 Bo
 P.S. Bring a coat.`},
	{"contact details under a rule", `
 It is late.
q==========
qharbour office, pier 2
qbo@example.org
q==========`},
	{"a name and an address", `
 It is late.

qBo Wren    bo@example.org
qHarbour Office`},
	{"a bare name", " It is late.\n\nq-Bo Wren"},
	{"a last word is no name", " Is it late? I asked.\n\n Certainly."},
	{"a name as the whole answer", "q> Who steers?\n\n Bo Wren"},
	{"a name that is introduced", " The pilot was:\n\n Bo Wren"},
	{"a closing link", " It is late.\n\n See http://example.org/ferry"},
	{"closing code", " Try this.\n\n END PROGRAM"},
}
