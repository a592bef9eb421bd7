// The view of the chosen words.

function drawWords() {
  const all = chosenSeries(), absent = chosenWords().filter(word => !all.some(series => series.row.word === word));
  byId('verdicts').replaceChildren(
    ...all.map(series => removable(series.row.word, verdict(series))),
    ...absent.map(word => removable(word, [html('b', {}, word), ' has no row in this report.'])),
    html('p', {class: 'note'}, `Choose ${all.length ? 'more words to overlay them' : 'a word'}: in the table, the scatter or the keywords.`));
  drawBarcodes(all);
  drawRates(all);
  drawCurves(all);
}

/** @param {string} word @param {(Node | string)[]} content */
function removable(word, content) {
  const click = () => {
    removeWord(word);
    byId('words').focus({preventScroll: true});
  };
  return html('p', {class: 'verdict'}, html('span', {}, ...content), html('button', {'aria-label': `Remove ${word}`, click}, 'Remove'));
}

/** @param {Series} series */
function verdict({row, name, colour}) {
  const lead = [html('b', {class: `key ${colour}`}, name), `: ${whole(row.count)} uses. `];
  if (row.fit === 'none') return [...lead, html('span', {class: 'warning'}, 'It has too few long gaps to fit, so it has no β.')];
  const margin = `95% interval ${fixed(row.beta_lo)} to ${fixed(row.beta_hi)}`;
  if (row.fit === 'confined') {
    return [...lead, html('b', {}, `β = ${fixed(row.beta)}`), ` (${margin}). `,
      html('span', {class: 'warning'}, 'It is confined to part of the text, which β cannot see, so it is burstier than β says.')];
  }
  const second = row.beta_ml === null ? '' : ` A second estimate gives ${fixed(row.beta_ml)}.`;
  return [...lead, html('b', {}, `β = ${fixed(row.beta)}`), ` (${margin}). `, row.fit === 'good'
    ? `The model fits well (R² ${fixed(row.r2, 3)}).`
    : html('span', {class: 'warning'}, `Poor fit (R² ${fixed(row.r2, 3)}): the model does not describe this word well, so take its β as rough.${second}`)];
}
