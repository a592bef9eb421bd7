// The data on show.

/** @type {Omit<Data, 'corpora'> & {corpora: Corpus[]}} */
let shown;

/** @param {Data} data */
function load(data) {
  shown = {...data, corpora: data.corpora.map(withRows)};
}

/** @type {(corpus: CorpusData) => Corpus} */
function withRows(corpus) {
  const rows = corpus.curves.map((curves, i) => {
    /** @type {Row} */
    const row = {word: '', curves};
    for (const {name, cells} of corpus.columns) row[name] = cells[i];
    return row;
  });
  return {...corpus, rows, byWord: new Map(rows.map(row => [row.word, row]))};
}
