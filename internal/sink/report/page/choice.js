// The chosen words and corpus live in the URL: #word=light&word=the&corpus=1.

const COLOURS = 6;

const choice = () => new URLSearchParams(location.hash.slice(1));

/** @returns {Corpus} */
const currentCorpus = () => shown.corpora[Number(choice().get('corpus'))] ?? shown.corpora[0];

/** The words in the URL. Until there are any, the best keyword stands in, so that the view is not empty. */
function chosenWords() {
  if (choice().has('word')) return [...new Set(choice().getAll('word'))].filter(Boolean);
  const {keywords, rows} = currentCorpus();
  return (keywords ?? rows.map(row => row.word)).slice(0, 1);
}

/** Each chosen word in each corpus that has it. @returns {Series[]} */
function chosenSeries() {
  return chosenWords()
    .flatMap(word => shown.corpora.flatMap(corpus => {
      const row = corpus.byWord.get(word);
      return row ? [{row, corpus, name: shown.corpora.length > 1 ? `${word} in ${corpus.name}` : word}] : [];
    }))
    .map((series, i) => ({...series, colour: `series${i % COLOURS}`}));
}

/** @param {string} name @param {string[]} values */
function setChoice(name, values) {
  const next = choice();
  next.delete(name);
  for (const value of values.length ? values : ['']) next.append(name, value);
  location.hash = next.toString();
}

/** Adds a word, in place of the oldest once the colours run out, or takes it away. @param {string} word */
function toggleWord(word) {
  const words = choice().has('word') ? chosenWords() : [];
  if (words.includes(word)) return removeWord(word);
  setChoice('word', [...words, word].slice(-Math.max(1, Math.floor(COLOURS / shown.corpora.length))));
  const {top} = byId('words').getBoundingClientRect();
  if (top > innerHeight - 200 && !document.activeElement?.matches(':focus-visible')) byId('words').scrollIntoView();
}

/** @param {string} word */
function removeWord(word) {
  setChoice('word', chosenWords().filter(other => other !== word));
}

/** @param {string} word */
function wordButton(word) {
  return html('button', {'data-key': word, title: word, 'aria-pressed': chosenWords().includes(word), click: () => toggleWord(word)}, word);
}
