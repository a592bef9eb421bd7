// The table of words. Only one page of it is ever in the document.

const PAGE_ROWS = 25;

/** @type {{name: string, title: string, hint: string, cell: (row: Row) => Node | string}[]} */
const TABLE_COLUMNS = [
  {name: 'word', title: 'Word', hint: 'Choose one to see it', cell: row => wordButton(row.word)},
  {name: 'count', title: 'Uses', hint: 'How often it occurs', cell: row => whole(row.count)},
  {name: 'beta', title: 'β', hint: 'Smaller is burstier', cell: row => fixed(row.beta)},
  {name: 'beta_ml', title: 'β (ML)', hint: 'A second estimate, by maximum likelihood', cell: row => fixed(row.beta_ml)},
  {name: 'r2', title: 'R²', hint: 'How well the model fits: 1 at best', cell: row => fixed(row.r2, 3)},
  {name: 'fit', title: 'Fit', hint: 'Poor where R² is under 0.9; confined where the word is absent from half the text in one stretch', cell: row => html('span', {class: row.fit === 'good' ? '' : 'warning'}, row.fit)},
];

const listing = {sortBy: 'count', descending: true, page: 0};

/** The rows that match the search, in order: an exact match first, and empty cells last. */
function listedRows() {
  const query = byId('search').value.trim().normalize().replaceAll('’', "'").toLowerCase();
  const {sortBy, descending} = listing, sign = descending ? -1 : 1;
  /** @type {(row: Row) => number} */
  const rank = row => row.word === query ? 0 : row[sortBy] === null ? 2 : 1;
  return currentCorpus().rows.filter(row => row.word.toLowerCase().includes(query))
    .sort((a, b) => rank(a) - rank(b) || sign * (a[sortBy] < b[sortBy] ? -1 : Number(a[sortBy] > b[sortBy])));
}

function drawTable() {
  const rows = listedRows(), lastPage = Math.max(0, Math.ceil(rows.length / PAGE_ROWS) - 1);
  listing.page = Math.max(0, Math.min(listing.page, lastPage));
  const first = listing.page * PAGE_ROWS, visible = rows.slice(first, first + PAGE_ROWS);
  refill(byId('table').tHead, [html('tr', {}, ...TABLE_COLUMNS.map(heading))]);
  refill(byId('table').tBodies[0], visible.map(row => html('tr', {}, ...TABLE_COLUMNS.map(column => html('td', {}, column.cell(row))))));
  byId('range').textContent = rows.length
    ? `${whole(first + 1)}–${whole(first + visible.length)} of ${whole(rows.length)}`
    : 'No such word. Those rarer than --min-count have no row.';
  byId('previous').ariaDisabled = listing.page === 0;
  byId('next').ariaDisabled = listing.page === lastPage;
}

/** @param {typeof TABLE_COLUMNS[0]} column */
function heading({name, title, hint}) {
  const sorted = name === listing.sortBy, order = listing.descending ? 'descending' : 'ascending';
  const click = () => relist({sortBy: name, descending: sorted ? !listing.descending : name === 'count', page: 0});
  return html('th', {scope: 'col', 'aria-sort': sorted ? order : 'none'}, html('button', {'data-key': name, title: hint, click}, title));
}

/** @param {Partial<typeof listing>} change */
function relist(change) {
  Object.assign(listing, change);
  drawTable();
}

byId('search').addEventListener('input', () => relist({page: 0}));
byId('search').addEventListener('keydown', (/** @type {KeyboardEvent} */ event) => {
  if (event.key === 'Enter') byId('table').querySelector('tbody button')?.click();
});
byId('previous').addEventListener('click', () => relist({page: listing.page - 1}));
byId('next').addEventListener('click', () => relist({page: listing.page + 1}));
byId('download').addEventListener('click', () => download(csvOf(currentCorpus(), listedRows())));
