// The view of the chosen words.

const LISTED_BURSTS = 12;

function drawWords() {
  const all = chosenSeries(), drawn = /** @type {Drawn[]} */ (all.filter(series => series.row.curves));
  put('verdicts',
    ...chosenWords().map(word => removable(word, shown.corpora.flatMap(corpus => describeWord(word, corpus, all)))),
    ...remarks(all.length).map(text => note(text)));
  drawBarcodes(drawn);
  drawRates(drawn);
  drawCurves(drawn);
}

/** @param {number} series */
function remarks(series) {
  if (choice().get('event') && currentBursts()) return ['This page does not have the event that the link names.'];
  if (displaced) return [`“${displaced}” made way, as there are colours for ${plural(mostWords(), 'word')}.`];
  return series ? [] : ['Choose a word in the keywords, the scatter or the table.'];
}

/** @param {string} word @param {Child[]} content */
function removable(word, content) {
  const onclick = () => {
    removeWord(word);
    focusPanel();
  };
  return html('div', {class: 'verdict', 'data-key': word}, html('div', {}, ...content), html('button', {'aria-label': `Remove ${word}`, onclick}, 'Remove'));
}

/** @param {string} word @param {Corpus} corpus @param {Series[]} all */
function describeWord(word, corpus, all) {
  const series = all.find(series => series.row.word === word && series.corpus === corpus);
  const undrawn = series && !series.row.curves && !isLive;
  return [
    html('p', {}, ...series ? verdict(series) : [html('b', {}, nameIn(word, corpus)), ` ${whyNoRow(word, corpus)}.`]),
    ...undrawn ? [note('Its pictures were left out, to keep the page small. The command plot draws them.')] : [],
    ...burstsOf(word, corpus),
  ];
}

/** @param {string} word @param {Corpus} corpus */
function burstsOf(word, corpus) {
  const events = (feed.bursts ?? corpus.bursts)?.events.filter(event => event.words.includes(word)) ?? [];
  if (!events.length) return [];
  const buttons = events.slice(0, LISTED_BURSTS).sort((a, b) => compare(a.start ?? '', b.start ?? '')).map(event =>
    html('button', {'data-key': event.ids[0], title: firstWords(event.words, 20), onclick: () => chooseEvent(event, corpus)}, began(event) || firstWords(event.words, 2)));
  return [html('p', {class: 'chips own-bursts'}, html('span', {class: 'note'}, events.length > LISTED_BURSTS ? 'Its strongest bursts:' : 'Its bursts:'), ...buttons)];
}

/** @param {Series} series */
function verdict({row, name, colour}) {
  const lead = [html('b', {class: `key ${colour}`}, name), `: ${whole(row.count)} uses. `];
  /** @type {(text: string) => HTMLElement} */
  const warning = text => html('span', {class: 'warning'}, text);
  if (row.fit === 'none') return [...lead, warning('It has too few long gaps to fit, so it has no β.')];
  lead.push(html('b', {}, `β = ${fixed(row.beta)}`), ` (95% interval ${fixed(row.beta_lo)} to ${fixed(row.beta_hi)}). `);
  if (row.fit === 'good') return [...lead, `The model fits well (R²\u00a0${fixed(row.r2, 3)}).`];
  if (row.fit === 'confined') return [...lead, warning('It is confined to part of the text, which β cannot see, so it is burstier than β says.')];
  const second = row.beta_ml === null ? '' : ` A second estimate gives ${fixed(row.beta_ml)}.`;
  return [...lead, warning(`Poor fit (R²\u00a0${fixed(row.r2, 3)}): the model does not describe this word well, so take its β as rough.${second}`)];
}
