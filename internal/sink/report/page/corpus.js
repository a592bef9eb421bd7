// The data on show.

/** @type {Omit<Data, 'corpora'> & {corpora: Corpus[]}} */
let shown;

/** What a dashboard learns apart from the table, since it changes faster. @type {Feed} */
const feed = {};

const isLive = document.body.classList.contains('live');

/** @param {Data} data */
function load(data) {
  shown = {...data, corpora: data.corpora.map(withRows)};
}

/** @type {(corpus: CorpusData) => Corpus} */
function withRows(corpus) {
  const curves = new Map(Object.entries(corpus.curves));
  const all = (corpus.columns[0].cells ?? []).map((word, i) => {
    /** @type {Row} */
    const row = {word: '', curves: curves.get(String(word))};
    for (const {name, cells} of corpus.columns) row[name] = cells[i];
    return row;
  });
  return {...corpus, rows: all.slice(0, all.length - (corpus.phrases?.length ?? 0)), byWord: new Map(all.map(row => [row.word, row]))};
}

/** FNV-1a, as report.rareOf has it. @param {string} word */
const hashOf = word => new TextEncoder().encode(word).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);

/** The uses of a word that has no row, if they are known. @type {(word: string, corpus: Corpus) => number | undefined} */
const rareUses = (word, {rare}) => rare.counts?.[rare.hashes?.indexOf(hashOf(word)) ?? -1];

/** Goes on from the word, as in "is used 91 times". @param {string} word @param {Corpus} corpus */
function whyNoRow(word, corpus) {
  const {min_count, floor, has_lists} = corpus.rare, uses = rareUses(word, corpus);
  if (uses) return `is used ${plural(uses, 'time')}, ${uses < min_count ? `and a row takes ${whole(min_count)} (--min-count)` : 'too few for a row of this page'}`;
  if (/\s/.test(word)) return 'is not among the phrases of this page';
  const seldom = floor > 1 ? `is used fewer than ${whole(floor)} times${floor === min_count ? ' (--min-count)' : ''}, if at all` : 'is never used';
  return has_lists ? `${seldom}, or a word list leaves it out` : seldom;
}

/** Why the page has no rows, or none with a fit. */
function whyEmpty() {
  const {length, rare} = currentCorpus();
  if (!isLive) return 'Give more text, or a lower --min-count.';
  return length ? `Words get a row at ${whole(rare.min_count)} uses (--min-count).` : 'They will come with the posts.';
}
