package clean_test

import "strings"

var (
	base64Line = strings.Repeat("dGlkZSB0YWJs", 6)
	uuLine     = "M" + strings.Repeat("=&ED92!T86)L", 5)
	binHexLine = strings.Repeat("G'PNC5\"d", 8)
)

// machineFixtures hold what software wrote.
var machineFixtures = []fixture{
	{"base64", " Here.\nx" + base64Line + "\nx" + base64Line + "\nxZXM=\n enjoy"},
	{"uuencode", " Here.\nxbegin 644 tide.gif\nx" + uuLine + "\nx#97,*\nx`\nxend\n enjoy"},
	{"a later part of uuencode", " part two\nx" + uuLine + "\nx" + uuLine},
	{"BinHex", " Here.\nx(This file must be converted with BinHex 4.0)\nx" + binHexLine + "\nx" + binHexLine + "\nxBQa:"},
	{"yEnc", " Here.\nx=ybegin line=128 size=3 name=a\nx\x9e\x93 \x8e\nx=yend size=3\n enjoy"},
	{"quoted base64", " Here.\nx> " + base64Line + "\nx> " + base64Line},
	{"not encoded", " begin 100 times\n and go on.\n " + strings.Repeat("ab12", 16) + "\n is the hash, see\n" +
		strings.Repeat(" http://example.org/"+strings.Repeat("tide/", 10)+"\n", 2) + " for more"},
	{"PGP", `
x-----BEGIN PGP SIGNED MESSAGE-----
xHash: SHA1

 It is late.
x-----BEGIN PGP SIGNATURE-----
xVersion: 1

xdGlkZQ
x=dGlk
x-----END PGP SIGNATURE-----`},
	{"list footer", `
 It is late.
x_______________________________________________
xHarbour mailing list
xhttps://example.org/listinfo/harbour`},
	{"a heading about lists", `
 ------------------------------
 The mailing list is quiet.`},
	{"news server's footer", `
 It is late.

x-----== Posted via Tide News ==-----
xThe wettest news there is`},
	{"a sentence like a footer", `
 The parcel was
 sent via the ferry.

 Posted from the pier, it came late.`},
	{"scrubbed attachments", `
xAn embedded and charset-unspecified text was scrubbed...
xName: not available
xURL: <https://example.org/a.pl>`},
	{"next part", `
 A patch.
x	[[alternative HTML version deleted]]
xThis message is confidential and...{{dropped:9}}
x-------------- next part --------------
xIndex: tide.c`},
	{"mailers' marks", " It is late.\nx- Show quoted text -\nxSent from my iPhone"},
	{"a phone's footer", " It is late.\n\nxEnvoyé de mon iPad"},
	{"a sentence about a phone", " It is late.\n\n I sent it from my iPad."},
	{"MIME residue", `
xThis is a multi-part message in MIME format.
x--part0001
xContent-Type: text/plain;
x charset=us-ascii

 It is late.
x--part0001
xContent-Type: text/html

x<p>It is late.</p>
x--part0001--`},
	{"a header as the topic", " Send this first:\n Content-Type: text/html\n and then the page."},
}
