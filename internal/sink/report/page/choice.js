// What is chosen lives in the URL: #word=light&word=the&corpus=1, or #event=ID.

const COLOURS = 6;

/** The word that had to make way for the latest. */
let displaced = '';

const choice = () => new URLSearchParams(location.hash.slice(1));

/** @returns {Corpus} */
const currentCorpus = () => shown.corpora[Number(choice().get('corpus'))] ?? shown.corpora[0];

const mostWords = () => Math.max(1, Math.floor(COLOURS / shown.corpora.length));

/** The words in the URL. Until there are any, the best keyword that fits well stands in, so that the view is not empty. */
function chosenWords() {
  if (choice().has('word')) return [...new Set(choice().getAll('word'))].filter(Boolean);
  const {keywords = [], rows, byWord} = currentCorpus(), candidates = [...keywords.flatMap(word => byWord.get(word) ?? []), ...rows];
  const first = candidates.find(row => row.fit === 'good') ?? candidates[0];
  return first ? [first.word] : [];
}

/** Each chosen word in each corpus that has it. @returns {Series[]} */
function chosenSeries() {
  return chosenWords()
    .flatMap(word => shown.corpora.flatMap(corpus => {
      const row = corpus.byWord.get(word);
      return row ? [{row, corpus, name: nameIn(word, corpus)}] : [];
    }))
    .map((series, i) => ({...series, colour: `series${i % COLOURS}`}));
}

/** @type {(word: string, corpus: Corpus) => string} */
const nameIn = (word, corpus) => shown.corpora.length > 1 ? `${word} in ${corpus.name}` : word;

/** @param {Record<string, string[]>} changes */
function setChoice(changes) {
  const next = choice();
  for (const [name, values] of Object.entries(changes)) {
    next.delete(name);
    for (const value of values) next.append(name, value);
  }
  history.pushState(null, '', `${location.href.split('#')[0]}#${next}`); // in a notebook's frame, a bare # would be the notebook's
  dispatchEvent(new Event('choice'));
}

/** Adds a word, in place of the oldest once the colours run out. @param {string} word */
function chooseWord(word) {
  const before = choice().has('word') ? chosenWords() : [], words = before.includes(word) ? before : [...before, word];
  displaced = words.length > mostWords() ? words[0] : '';
  setChoice({word: words.slice(-mostWords()), event: []});
  revealPanel();
}

/** @param {string} word */
function removeWord(word) {
  const words = chosenWords().filter(other => other !== word);
  displaced = '';
  setChoice({word: words.length ? words : ['']});
}

/** Takes a word away if the reader can see that it is chosen. @param {string} word */
function toggleWord(word) {
  if (choice().getAll('word').includes(word) && !chosenEvent() && isPanelOpen()) removeWord(word);
  else chooseWord(word);
}

/** @param {string} word */
function wordButton(word) {
  const pressed = !chosenEvent() && choice().getAll('word').includes(word);
  return html('button', {'data-key': word, title: word, 'aria-pressed': pressed, onclick: () => toggleWord(word)}, word);
}

/** @returns {Bursts | undefined} */
const currentBursts = () => feed.bursts ?? currentCorpus().bursts;

/** The event in the URL. A dashboard shows the strongest under way until something is chosen. */
function chosenEvent() {
  const id = choice().get('event'), events = currentBursts()?.events ?? [];
  if (id) return events.find(event => event.ids.includes(id));
  return isLive && !choice().has('word') ? events.find(event => stateOf(event) === 'under-way') : undefined;
}

/** @param {BurstEvent} event @param {Corpus} corpus */
function chooseEvent(event, corpus = currentCorpus()) {
  setChoice({event: [event.ids[0]], ...shown.corpora.length > 1 && {corpus: [String(shown.corpora.indexOf(corpus))]}});
  revealPanel();
  focusPanel();
}
