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
 * @property {string[]} [phrases] they have the last rows
 * @property {{name: string, cells: Cell[]}[]} columns
 * @property {Record<string, Curves>} curves by word, of some
 * @property {{min_count: number, floor: number, has_lists: boolean, hashes?: number[], counts?: number[]}} rare the words with no row
 * @property {{name: string, labels: string[]}} [ruler] absent without positions
 * @property {[number, number][]} [periods] the start and the words of each; absent without dates
 * @property {Bursts} [bursts] absent without posts
 *
 * @typedef {{events: BurstEvent[], total: number, alerts: number, words: number, warm_up: number, false_alerts: number}} Bursts
 * @typedef {{open?: boolean, start?: string, end?: string, ratio: number, probability: number, posts: number, authors: number, threads: number}} Figures
 * @typedef {Figures & {ids: string[], words: string[], detail?: Detail}} BurstEvent
 * @typedef {Figures & {word: string, usual_rate: number, course?: {from: number, to: number, rate: number}[]}} BurstWord
 * @typedef {{subject: string, share: number, excerpts: {time?: string, left: string, use: string, right: string}[]}} Subject
 * @typedef {{words: BurstWord[], subjects?: Subject[], note?: string}} Detail
 *
 * @typedef {object} Status a watcher's
 * @property {string} started
 * @property {string} now
 * @property {string} [last_record]
 * @property {string} [event_time]
 * @property {string} [trouble]
 * @property {number} posts_read
 * @property {number} lag
 * @property {number} window_seconds
 * @property {Lane[]} partitions
 * @typedef {{name: string, lag: number, state?: string, member?: string}} Lane only a group's have a state
 *
 * @typedef {object} Feed
 * @property {Status} [status]
 * @property {number} [quiet] for how many milliseconds no post has come, if that is long
 * @property {Bursts} [bursts]
 * @property {Detail & {id: string, version: string}} [detail] of the chosen event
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
 * @typedef {Record<string, any> & {word: string, curves?: Curves}} Row its cells, by column
 * @typedef {CorpusData & {rows: Row[], byWord: Map<string, Row>}} Corpus
 * @typedef {{row: Row, corpus: Corpus, name: string, colour: string}} Series a chosen word in one corpus
 * @typedef {Series & {row: {curves: Curves}}} Drawn
 * @typedef {[number, number]} Point
 */
