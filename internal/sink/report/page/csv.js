// A table as a file, by the rules of -o FILE.csv.

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. @param {Cell | undefined} cell */
function csvCell(cell) {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = cell.replace(/^[=+\-@\t\r]/, "'$&");
  return /[,"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Without the byte-order mark, Excel would not read it as UTF-8. @param {string} name @param {(Cell | undefined)[][]} records */
function downloadCSV(name, records) {
  const href = URL.createObjectURL(new Blob(['\ufeff', ...records.map(cells => cells.map(csvCell).join(',') + '\n')], {type: 'text/csv'}));
  html('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
