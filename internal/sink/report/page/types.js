// The JSON of report.Data. This file holds only types, and is no part of the page.

/**
 * @typedef {object} Data
 * @property {CorpusData[]} corpora
 * @property {number[]} edges the upper edge of each bin of gaps
 * @property {string[]} classes their names, after that of words with none
 *
 * @typedef {object} CorpusData
 * @property {string} name
 * @property {number} length
 * @property {string} lexicon
 * @property {{name: string, value: string}[]} facts
 * @property {string[]} [notes]
 * @property {string[]} [keywords]
 * @property {{name: string, cells: Cell[]}[]} columns
 * @property {Curves[]} curves by row
 * @property {{name: string, labels: string[]}} [ruler] absent without positions
 * @property {[number, number][]} [periods] the start and the words of each; absent without dates
 * @property {Bursts} [bursts] absent without posts
 *
 * @typedef {{alerts: Alert[], total: number, words: number, warm_up: number, false_alerts: number}} Bursts
 * @typedef {object} Alert
 * @property {string} word
 * @property {'open' | 'closed'} state
 * @property {string} start absent, like the end, for undated posts
 * @property {string} end
 * @property {number} ratio
 * @property {number} probability
 * @property {number} posts
 * @property {number} authors
 * @property {number} threads
 * @property {string[]?} examples
 *
 * @typedef {{started: string, posts_read: number, lag: number, event_time?: string, trouble?: string}} Status a watcher's
 *
 * @typedef {object} Curves
 * @property {number[]} [gaps] the number in each bin
 * @property {[number, number]} fitted the first bin that is a fit point, and the one after the last
 * @property {number[]} [pools] 100·log₁₀ of τ, 1/f and 1/m, by turns
 * @property {string} [real] a barcode: digits are levels, and a to z are 1 to 26 empty cells
 * @property {string} [shuffled]
 * @property {number[]} [uses] by period
 *
 * @typedef {string | number | null} Cell
 * @typedef {Record<string, any> & {word: string, curves: Curves}} Row its cells, by column
 * @typedef {CorpusData & {rows: Row[], byWord: Map<string, Row>}} Corpus
 * @typedef {{row: Row, corpus: Corpus, name: string, colour: string}} Series a chosen word in one corpus
 * @typedef {[number, number]} Point
 */
