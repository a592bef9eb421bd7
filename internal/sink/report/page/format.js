// Numbers and words, as the reader sees them.

/** @type {(n: number) => string} */
const whole = new Intl.NumberFormat('en', {maximumFractionDigits: 0}).format;

/** @type {(n: number?, digits?: number) => string} */
const fixed = (n, digits = 2) => n?.toFixed(digits) ?? '';

/** @type {(n: number, noun: string) => string} */
const plural = (n, noun) => `${whole(n)} ${noun}${n === 1 ? '' : 's'}`;

/** @type {(items: string[]) => string} */
const listed = items => new Intl.ListFormat('en-GB').format(items);

/** @type {(probability: number) => HTMLElement} */
const odds = probability => html('span', {}, '1 in 10', html('sup', {}, String(Math.floor(-Math.log10(probability)))));

/** @type {(words: string[], most: number) => string} */
const firstWords = (words, most) => words.slice(0, most).join(', ') + (words.length > most ? `\u00a0+${words.length - most}` : '');

/** Takes off capitals and accents, so that "Etait" finds "était". @param {string} text */
const folded = text => text.normalize('NFD').replace(/[\u0300-\u036f]/g, '').toLowerCase();

/** Orders text by the reader's locale. @type {(a: any, b: any) => number} */
const compare = (collator => (a, b) => typeof a === 'string' ? collator.compare(a, b) : a - b)(new Intl.Collator(navigator.language));
