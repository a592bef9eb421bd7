// Where each chosen word falls along the text.

const FULL_LEVEL = 8;

/** @type {(code: string) => number[]} */
const levelsOf = code => [...code].flatMap(sign => sign < 'a' ? Number(sign) : Array(parseInt(sign, 36) - 9).fill(0));

/** @param {string} code @param {string} colour @param {string} label */
function barcode(code, colour, label) {
  const levels = levelsOf(code);
  const d = levels.map((level, x) => level ? `M${x} ${(FULL_LEVEL - level) / 2}h1v${level}h-1z` : '').join('');
  return svg('svg', {class: `barcode ${colour}`, viewBox: `0 0 ${levels.length} ${FULL_LEVEL}`, preserveAspectRatio: 'none', role: 'img', 'aria-label': label},
    svg('path', {d}));
}

/** @param {Drawn} series */
function barcodePair({row: {curves: {real, shuffled}}, corpus: {ruler}, name, colour}) {
  if (!real || !shuffled || !ruler) return [];
  return [
    html('p', {class: 'note caption'}, html('b', {class: `key ${colour}`}, name), ` above its shuffled twin, by ${ruler.name}`),
    barcode(real, colour, `${name} along the text`),
    barcode(shuffled, '', `${name}, shuffled`),
    html('p', {class: 'ruler note'}, ...ruler.labels.map(label => html('span', {}, label))),
  ];
}

/** @param {Drawn[]} all */
function drawBarcodes(all) {
  const pairs = all.flatMap(barcodePair);
  put('barcodes', ...pairs.length ? [html('h3', {}, 'Where it is used'), ...pairs] : []);
}
