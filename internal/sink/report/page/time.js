// Times, all in UTC.

const HOUR = 36e5, DAY = 24 * HOUR;

/** @param {number} time @param {number} span of the times that it must be told from */
function dateLabel(time, span) {
  const text = new Date(time).toISOString();
  return span > 3 * DAY ? text.slice(0, 10) : span > DAY / 4 ? `${text.slice(5, 10)} ${text.slice(11, 16)}` : text.slice(11, span > HOUR / 6 ? 16 : 19);
}

/** @type {(time?: string) => string} */
const minuteOf = time => time?.slice(0, 16).replace('T', ' ') ?? '';

/** Uses the largest unit of which there are two. @param {number} ms */
function duration(ms) {
  /** @type {[string, number][]} */
  const units = [['year', 365.25 * DAY], ['month', 30.4 * DAY], ['day', DAY], ['hour', HOUR], ['minute', 6e4]];
  const [unit, size] = units.find(([, size]) => ms >= 2 * size) ?? ['second', 1000];
  return plural(Math.round(ms / size), unit);
}

/** Round times that leave room for their labels. @param {number} from @param {number} to @param {number} room */
function timeTicks(from, to, room) {
  const least = (to - from) / room, year = (/** @type {number} */ time) => new Date(time).getUTCFullYear();
  const step = [1, 5, 15, 60, 120, 300, 900, 1800, 3600, 10800, 21600, 43200, 86400, 172800, 345600, 604800, 1209600].map(s => s * 1000).find(s => s >= least);
  if (step) return integers(from / step, to / step).map(i => ({at: i * step, label: dateLabel(i * step, step >= DAY ? Infinity : step < 6e4 ? 0 : Math.max(to - from, HOUR))}));
  const months = [1, 3, 6, 12, 24, 60, 120, 600].find(n => n * 31 * DAY >= least) ?? 12000;
  return integers(12 * year(from) / months, 12 * (year(to) + 1) / months)
    .map(i => new Date(0).setUTCFullYear(0, i * months))
    .map(at => ({at, label: new Date(at).toISOString().slice(0, months < 12 ? 7 : 4)}));
}
