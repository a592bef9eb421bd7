package main

// details follow each command's line of help.
var details = map[string]string{
	"analyze": `Text, mail, tables, exports of forums, markup and treebanks are recognised by content, also in gzip, zstd, bzip2, xz, tar and zip.

Examples:

	wordburst analyze book.txt
	wordburst analyze book.txt --word theory
	wordburst analyze --encoding latin1 novels/ -o beta.csv
	wordburst analyze comp.lang.c.mbox.zip --min-count 1000 -o beta.tsv
	wordburst analyze RC_2015-01.zst --where subreddit=linguistics
	cat *.txt | wordburst analyze - --format jsonl
	wordburst analyze book.txt --diagnostics -o all.tsv
	wordburst analyze book.txt --columns beta_lo,beta_hi,dp
	wordburst analyze book.txt --table distribution --words mine.txt -o curves.csv
	wordburst analyze archive/ --by year --table figures`,

	"words": `Examples:

	wordburst words book.txt | head
	wordburst words --posts list.mbox -o posts.jsonl
	wordburst words book.txt | my-lemmatiser | wordburst analyze --tokens whitespace -`,

	"clean": `Posts come as JSON Lines, without their quotes and code but with their case, punctuation and lines. Running text comes as text.

Examples:

	wordburst clean archive/ -o cleaned.jsonl
	wordburst clean book.txt | my-segmenter | wordburst analyze --tokens whitespace -`,

	"keywords": `A keyword is used much, and in bursts. One that few authors wrote counts for less. No stop list or reference corpus is needed, in any language.

Examples:

	wordburst keywords book.txt
	wordburst keywords archive/ --by year --top 100 -o keywords.csv`,

	"phrases": `A phrase does not cross punctuation. In Chinese it is a word of two or three letters. Wherever a word is named, a phrase works too.

Examples:

	wordburst phrases book.txt
	wordburst phrases archive/ --top 100 -o phrases.csv`,

	"explain": `Gives β and the barcode, then the strongest stretches, each with its place, threads, authors, companion words and a few lines as they were written. The input is read twice.

Examples:

	wordburst explain prism book.txt
	wordburst explain "white light" book.txt --table uses -o lines.csv`,

	"trends": `A change is listed if the word's rate doubled or halved, by more than its burstiness explains. One thread or one author makes no trend.

Examples:

	wordburst trends archive/
	wordburst trends archive/ --by month -o changes.csv`,

	"classes": `Gives β by the paper's four semantic classes, the share of its variance due to class and to frequency, and sign tests on matched pairs. The built-in English lexicon is model-labelled.

Examples:

	wordburst classes archive/ --min-count 2000
	wordburst classes archive/ --table words -o running-medians.csv
	wordburst classes roman.txt --lexicon french.csv --stats figures.json`,

	"compare": `Each later corpus is set against the first, and each year or month against the one before, in the words that both use often enough.

Examples:

	wordburst compare tolstoy.txt austen.txt
	wordburst compare a.txt b.txt archive/ --table figures -o side-by-side.csv
	wordburst compare archive/ --by halves
	wordburst compare archive/ --by year --table pairs`,

	"simulate": `Each word is a renewal process whose gaps follow the stretched exponential. The text has one word on each line, and xx where none is due. For a .wbs summary, pipe it into analyze.

Examples:

	wordburst simulate --beta 0.4,0.8 --mean-tau 820 | wordburst analyze -
	wordburst simulate --beta 0.5 --length 100000 --positions -o positions.csv
	wordburst analyze book.txt | wordburst simulate - --seed 2 -o surrogate.txt`,

	"report": `The page holds keywords, a table to search and sort, each word's barcode and curves, and the corpus's figures. It holds no running text unless you give --excerpts, but its words can include names: --exclude-words removes them.

Examples:

	wordburst report book.txt -o report.html
	wordburst report archive/ --exclude-words names.txt -o report.html
	wordburst report --compare tolstoy.txt austen.txt -o report.html`,

	"plot": `Of the corpus: scatter, histogram, quality, residuals, classes, lengths. Of each --word: barcode, rate, line, density, hazard. Of either: correlation, convergence, collations.

Examples:

	wordburst plot scatter book.txt -o scatter.pdf
	wordburst plot line book.txt --word theory --word also -o line.svg
	wordburst plot histogram --compare a.txt b.txt -o beta.png`,

	"run": `Over files, the result is always that of a run from nothing; over a topic, posts still count once retention has deleted them. Paths in the job are relative to it, and an output's name may hold {date} and {time}. A job looks like this:

	inputs: [archive/*.mbox]
	outputs: ["tables/beta-{date}.tsv"]
	min-count: 500

Examples:

	wordburst run nightly.yaml
	wordburst run nightly.yaml --cutoff 100 -o trial.csv`,

	"publish": `Posts are sent cleaned, so --quotes is settled here. The rules for words and threads are for whoever reads the topic.

Examples:

	wordburst publish archive/ --to kafka://localhost:9092/posts --partitions 8
	wordburst publish list.mbox --to kafka://localhost:9092/posts --rate 100`,

	"watch": `Each post counts once, across restarts and crashes. SIGTERM or Ctrl-C checkpoints and exits with status 0.

Examples:

	wordburst watch kafka://localhost:9092/posts --state state -o beta.tsv --listen 8080
	wordburst watch kafka://localhost:9092/posts --group forum -o kafka://localhost:9092/words
	wordburst watch ~/Maildir --state state --window 90d --every 10m -o recent.csv
	wordburst watch posts.jsonl --state state --once
	chat-client | wordburst watch - --state state -o beta.tsv`,

	"bursts": `The posts are replayed in order of time through the detector that watch runs. One author or one repeated text cannot raise an alert.

Examples:

	wordburst bursts list.mbox
	wordburst bursts archive/ --false-alerts 0.01 -o bursts.csv`,
}

const description = `Measure how bursty each word of a corpus is. The gaps between a word's uses follow a stretched exponential, whose exponent β is near 1 for "also" and near 0.3 for a name or topic.

Examples:

	wordburst analyze book.txt
	wordburst analyze archive/ -o beta.csv
	wordburst analyze --help`
