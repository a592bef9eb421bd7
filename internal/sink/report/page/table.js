// The table of words.

/** @type {Omit<Column<Row>, 'value'>[]} */
const WORD_COLUMNS = [
  {name: 'word', title: 'Word', hint: 'Choose one to see it', cell: row => wordButton(row.word)},
  {name: 'count', title: 'Uses', hint: 'How often it occurs', cell: row => whole(row.count), descending: true},
  {name: 'beta', title: 'β', hint: 'Smaller is burstier', cell: row => fixed(row.beta)},
  {name: 'beta_ml', title: 'β (ML)', hint: 'A second estimate, by maximum likelihood', cell: row => fixed(row.beta_ml), optional: true},
  {name: 'r2', title: 'R²', hint: 'How well the model fits: 1 at best', cell: row => fixed(row.r2, 3)},
  {name: 'fit', title: 'Fit', hint: 'Poor where R² is under 0.9; confined where the word is absent from half the text in one stretch', cell: row => html('span', {class: row.fit === 'good' ? '' : 'warning'}, row.fit)},
];

/** The query as some corpus has it, with a row or without. @param {string} query */
const knownAs = query => [query, query.toLowerCase()].find(word => shown.corpora.some(corpus => corpus.byWord.has(word) || rareUses(word, corpus)));

/** Says why the word that was typed has no row. @param {string} query @param {Row[]} matches */
function remarkOnSearch(query, matches) {
  const corpus = currentCorpus(), known = knownAs(query), word = known ?? query;
  if (!query) return matches.length ? [] : [`No rows. ${whyEmpty()}`];
  if (corpus.byWord.has(word)) return [];
  if (!known && matches.length) return folded(matches[0].word) === folded(query) ? [`The text spells it “${matches[0].word}”.`] : [];
  const others = shown.corpora.filter(other => other.byWord.has(word)).map(other => other.name);
  return [`“${word}” ${shown.corpora.length > 1 ? `in ${corpus.name} ` : ''}${whyNoRow(word, corpus)}.`,
    others.length ? ` It has a row in ${listed(others)}: Enter shows it.` : ''];
}

/** @param {string} query @param {Row} [best] */
function enterWord(query, best) {
  const known = knownAs(query), isClose = best && folded(best.word) === folded(query);
  const word = isClose && !shown.corpora.some(corpus => corpus.byWord.has(known ?? '')) ? best.word : known ?? best?.word;
  if (word) chooseWord(word);
}

const wordTable = new Listing({
  id: 'words',
  pageRows: 15,
  columns: WORD_COLUMNS.map(column => ({...column, value: (/** @type {Row} */ row) => row[column.name]})),
  items: () => currentCorpus().rows,
  key: row => row.word,
  words: row => [row.word],
  remark: remarkOnSearch,
  enter: enterWord,
  records(rows) {
    const {columns, lexicon} = currentCorpus(), names = columns.map(column => column.name);
    return [[...names, 'lexicon'], ...rows.map(row => [...names.map(name => row[name]), lexicon])];
  },
});
