// The corpora in figures, the keywords and the phrases.

function drawOverview() {
  const {corpora} = shown, compared = corpora.length > 1, {keywords = [], phrases = []} = currentCorpus();
  put('facts',
    html('thead', {}, ...compared ? [html('tr', {}, html('td'), ...corpora.map(c => html('th', {scope: 'col'}, c.name)))] : []),
    html('tbody', {}, ...[...new Set(corpora.flatMap(c => c.facts.map(fact => fact.name)))].map(factRow)));
  put('notes', ...corpora.flatMap(c => (c.notes ?? []).map(text => note(compared ? `${c.name}: ${text}` : text))));
  byId('switch').hidden = !compared;
  put('corpus', ...corpora.map((c, i) => new Option(c.name, String(i))));
  byId('corpus').value = String(corpora.indexOf(currentCorpus()));
  put('keywords', ...keywords.length ? keywords.map(wordButton) : [html('span', {class: 'note'}, `No keywords. ${whyEmpty()}`)]);
  put('phrases', ...phrases.map(wordButton));
}

/** @param {string} name */
function factRow(name) {
  const values = shown.corpora.map(c => c.facts.find(fact => fact.name === name)?.value ?? '–');
  return html('tr', {}, html('th', {scope: 'row'}, name), ...values.map(value => html('td', {}, value)));
}

byId('corpus').addEventListener('change', () => setChoice({corpus: [byId('corpus').value], event: []}));
