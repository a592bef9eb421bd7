// The table as a file, by the rules of -o FILE.csv.

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. @param {Cell} cell */
function csvCell(cell) {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = cell.replace(/^[=+\-@\t\r]/, "'$&");
  return /[,"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Corpus} corpus @param {Row[]} rows */
function csvOf(corpus, rows) {
  const names = corpus.columns.map(column => column.name);
  return [[...names, 'lexicon'], ...rows.map(row => [...names.map(name => row[name]), corpus.lexicon])]
    .map(cells => cells.map(csvCell).join(',') + '\n').join('');
}

/** @param {string} text */
function download(text) {
  const href = URL.createObjectURL(new Blob([text], {type: 'text/csv'}));
  html('a', {href, download: 'words.csv'}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
