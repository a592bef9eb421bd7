// The corpora in figures, and the keywords.

function drawOverview() {
  const {corpora} = shown, compared = corpora.length > 1;
  byId('facts').replaceChildren(
    html('thead', {}, ...compared ? [html('tr', {}, html('td'), ...corpora.map(c => html('th', {scope: 'col'}, c.name)))] : []),
    html('tbody', {}, ...[...new Set(corpora.flatMap(c => c.facts.map(fact => fact.name)))].map(factRow)));
  byId('notes').replaceChildren(...corpora.flatMap(c => (c.notes ?? []).map(note => html('p', {}, compared ? `${c.name}: ${note}` : note))));
  byId('switch').hidden = !compared;
  byId('corpus').replaceChildren(...corpora.map((c, i) => new Option(c.name, String(i), false, c === currentCorpus())));
  refill(byId('keywords'), currentCorpus().keywords?.map(wordButton) ?? [html('span', {}, 'None. Give more text, or a lower --min-count.')]);
}

/** @param {string} name */
function factRow(name) {
  const values = shown.corpora.map(c => c.facts.find(fact => fact.name === name)?.value ?? '–');
  return html('tr', {}, html('th', {scope: 'row'}, name), ...values.map(value => html('td', {}, value)));
}

byId('corpus').addEventListener('change', () => setChoice('corpus', [byId('corpus').value]));
