// A table to search, sort and download. Only one page of it is ever in the document.

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} name
 * @property {string} title
 * @property {string} hint
 * @property {(item: Item) => Child} cell
 * @property {(item: Item) => any} value to sort by; null goes last
 * @property {boolean} [descending] at first
 * @property {boolean} [optional] on a narrow screen
 */

/**
 * @template Item
 * @typedef {object} ListingKind
 * @property {string} id of the element that holds the template "listing"
 * @property {number} pageRows
 * @property {Column<Item>[]} columns
 * @property {() => Item[]} items in their order until the reader sorts them
 * @property {(item: Item) => string} key
 * @property {(item: Item) => string[]} words that a search looks in
 * @property {(item: Item) => string} [style]
 * @property {(query: string, matches: Item[]) => Child[]} remark on a search
 * @property {(query: string, best?: Item) => void} enter
 * @property {(items: Item[]) => (Cell | undefined)[][]} records
 * @property {() => void} [changed]
 */

/** @template Item */
class Listing {
  page = 0;
  descending = false;
  /** @type {Column<Item> | undefined} */ sortBy;

  /** @param {ListingKind<Item>} kind */
  constructor(kind) {
    this.kind = kind;
    this.part('search').addEventListener('input', () => this.turnTo(0));
    this.part('search').addEventListener('keydown', (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      kind.enter(this.query, this.matches()[0]);
    });
    this.part('previous').onclick = () => this.turnTo(this.page - 1);
    this.part('next').onclick = () => this.turnTo(this.page + 1);
    this.part('download').onclick = () => downloadCSV(`${kind.id}.csv`, kind.records(this.matches()));
  }

  /** @param {string} name @returns {any} */
  part(name) {
    return byId(this.kind.id).querySelector(`.${name}`);
  }

  /** @returns {string} */
  get query() {
    return this.part('search').value.trim().normalize().replaceAll('’', "'");
  }

  /** The items that match the search, in order, the closest matches first. */
  matches() {
    const {query, sortBy, kind: {items, words}} = this, loose = folded(query), sign = this.descending ? -1 : 1;
    /** @type {(word: string) => number} */
    const distance = word => [word === query, word.toLowerCase() === query.toLowerCase(), folded(word) === loose, true].indexOf(true);
    const found = items().map(item => ({item, value: sortBy?.value(item) ?? null, distance: 0})).filter(entry => {
      const hits = query ? words(entry.item).filter(word => folded(word).includes(loose)) : [''];
      entry.distance = query ? Math.min(...hits.map(distance)) : 0;
      return hits.length;
    });
    return found
      .sort((a, b) => a.distance - b.distance || (a.value === null || b.value === null ? +(a.value === null) - +(b.value === null) : sign * compare(a.value, b.value)))
      .map(entry => entry.item);
  }

  /** @param {number} page */
  turnTo(page) {
    this.page = page;
    this.draw();
    this.kind.changed?.();
  }

  draw() {
    const {pageRows, columns, key, style, remark} = this.kind, matches = this.matches();
    const lastPage = Math.max(0, Math.ceil(matches.length / pageRows) - 1);
    this.page = Math.max(0, Math.min(this.page, lastPage));
    const first = this.page * pageRows, visible = matches.slice(first, first + pageRows);
    patch(this.part('rows'), visible.length ? [
      html('thead', {}, html('tr', {}, ...columns.map(column => this.heading(column)))),
      html('tbody', {}, ...visible.map(item => html('tr', {'data-key': key(item), class: style?.(item) ?? ''},
        ...columns.map(column => html('td', {class: column.optional ? 'optional' : ''}, column.cell(item)))))),
    ] : []);
    patch(this.part('remark'), remark(this.query, matches));
    patch(this.part('range'), [`${whole(first + 1)}–${whole(first + visible.length)} of ${whole(matches.length)}`]);
    this.part('paging').hidden = !lastPage;
    this.part('previous').ariaDisabled = this.page === 0;
    this.part('next').ariaDisabled = this.page === lastPage;
  }

  /** @param {Column<Item>} column */
  heading(column) {
    const sorted = column === this.sortBy, order = this.descending ? 'descending' : 'ascending';
    const onclick = () => {
      this.descending = sorted ? !this.descending : Boolean(column.descending);
      this.sortBy = column;
      this.turnTo(0);
    };
    return html('th', {scope: 'col', class: column.optional ? 'optional' : '', 'aria-sort': sorted ? order : 'none'},
      html('button', {'data-key': column.name, title: column.hint, onclick}, column.title));
  }
}
