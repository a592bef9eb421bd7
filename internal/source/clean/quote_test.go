package clean_test

var quoteFixtures = []fixture{
	{"answers between quotes", `
q> Is the ferry late?
 It is.
q  >> And the bus?
q>
 That too, as a > b.`},
	{"other marks", `
q| Is the ferry late?
 yes
q: And the bus?
 no
q|> The tram?
 perhaps
q    AV> The train?
qAnn> The barge?
 rarely
q  AV\> The sledge?
 never`},
	{"colons with no space", `
q:Is the ferry
q:late?
 It is.`},
	{"a mark learnt from the attribution", `
qann@example.org (Ann Vole) writes:
q# Is the ferry
q# late?
 It is.
q# And the bus?
 That too.`},
	{"not quotes", `
 # a comment
 | port | depth |
 |------|-------|
 |      |       |
 |-- docs
 :-) is all I can say.
 SQL> select 1;
 R> tide(3)
 p->next is null.
 From here on it is easy.`},
	{"wrapped tails", `
q> The tide tables for the harbour are printed once a year and they are
qwrong
q> by the second week, since nobody allows for the wind or the rain in
qthe hills.

 So they are.`},
	{"short answers are no tails", `
q> The tide tables for the harbour are printed once a year, are they not?
 They are.
q> Short line
 yes
q> print(tide_table(harbour = "north", year = 2004, allow_for_wind = TRUE))
 [1] 4
q> quit()`},
	{"snips", `
qAnn Vole wrote:
q[snip]
q> Is the ferry late?
q<stuff deleted>
 It is.
 [code snippet]`},
	{"attributions", `
 Good morning.
qOn Mon, 3 May 2004 at 10:15, Ann Vole
q<ann at example.org> wrote:

q> one
 first
qIn article <1@example.org>,
qann@example.org (Ann Vole) writes:
q> two
 second
q"Ann Vole" <ann@example.org> wrote in message
qnews:2@example.org...
q> three
 third
qOn 3 May 2004 10:15, Ann Vole
qmuttered darkly:
q> four
 fourth
q2004/5/3 Ann Vole <ann@example.org>:
q> five
 fifth`},
	{"attributions in other languages", `
qAm 03.05.2004 um 10:15 schrieb Ann Vole:
q> eins
 ja
qLe 3 mai 2004, Ann Vole a écrit :
q> deux
 oui
qAnn Vole ha scritto:
q> tre
 sì`},
	{"an attribution with no quote", `
qAnn Vole wrote in message <1@example.org>...
 The ferry is late.`},
	{"introductions are the author's", `
 The manual says:
q> Ferries run hourly.
 This is not at all what the harbour master once wrote:
q> Ferries run.
 On 12/03/1999 I tried this:
q> ferry()
 I wrote:
 nothing`},
}

var originalFixtures = []fixture{
	{"top-post", `
 It is late.

q-----Original Message-----
qFrom: Ann Vole
qSubject: ferry

qIs the ferry late?`},
	{"top-post in German", `
 Ja.
q-----Ursprüngliche Nachricht-----
qVon: Ann Vole

qKommt sie?`},
	{"headers with no title", `
 It is late.

qFrom: Ann Vole [mailto:ann@example.org]
qSent: Monday
qTo: the harbour list; the ferry list;
qthe bus list
qSubject: ferry

qIs the ferry late?`},
	{"answers under a quoted original", `
 See below.
q----- Original Message -----
qFrom: Ann Vole
qSubject: ferry

q> Is the ferry late?
 It is.`},
	{"nothing above the original", `
q-----Original Message-----
qFrom: Ann Vole

 The answer must be down here.`},
	{"forwarded", `
 Look at this.
q------- Forwarded Message
qFrom: Ann Vole

qThe ferry sank.
q------- End of Forwarded Message
 Sad news.`},
	{"headers in any language", `
 It is late.
q-----Alkuperäinen viesti-----
qLähettäjä: Ann Vole
qLähetetty: 2. tammikuuta 2022 8:15
qVastaanottaja: bo@example.org
qAihe: ferry

qIs the ferry late?`},
	{"wide colons", "\n It is late.\nq发件人：ann@example.org\nq发送时间：2022年1月2日 8:15\nq收件人：Bo\nq主题：ferry\n\nqIs it?"},
	{"an announcement", `
 Come along.

 Event: The harbour fair
 Speaker: Ann Vole
 Time: 2 January 2022, 8:15
 Contact: ann@example.org

 All are welcome.`},
	{"a wrapped attribution in any language", "\n Yes.\n\nq2022-01-02 8:15 GMT+01:00 Ann Vole <\nqann@example.org>:\n\nq> Is it late?"},
	{"an unmarked original", `
 The ferry is late again today.

qOn Jan 2, 2022, at 8:15 AM, Ann Vole <ann@example.org> wrote:

qIs the ferry late?`},
	{"a greeting above an unmarked original", `
 Hello Ann,
q---- On Sun, 02 Jan 2022 08:15:00 +0100 Ann Vole <ann@example.org> wrote ----
 Is the ferry late?
 It is.`},
	{"not headers", `
 The crossing is short.
 From: the north pier
 To: the island

 Original message
 texts are lost.`},
}
