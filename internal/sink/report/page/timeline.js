// Bursts along the time axis, the less likely the higher.

const DAY = 864e5;

/** @type {(alert: Alert) => number} */
const strength = alert => -Math.log10(alert.probability);

/** @param {number} time @param {number} span of the times that it must be told from */
function dateLabel(time, span) {
  const text = new Date(time).toISOString();
  return span > 3 * DAY ? text.slice(0, 10) : span > DAY / 4 ? `${text.slice(5, 10)} ${text.slice(11, 16)}` : text.slice(11, 19);
}

/** Round times that leave room for their labels. @param {number} from @param {number} to @param {number} room */
function timeTicks(from, to, room) {
  const least = (to - from) / room, year = (/** @type {number} */ time) => new Date(time).getUTCFullYear();
  const step = [1, 5, 15, 60, 120, 300, 900, 1800, 3600, 10800, 21600, 86400, 172800, 604800].map(s => s * 1000).find(s => s >= least);
  if (step) return integers(from / step, to / step).map(i => ({at: i * step, label: dateLabel(i * step, step >= DAY ? Infinity : to - from)}));
  const months = [1, 3, 6, 12, 24, 60, 120, 600].find(n => n * 31 * DAY >= least) ?? 12000;
  return integers(12 * year(from) / months, 12 * (year(to) + 1) / months)
    .map(i => new Date(0).setUTCFullYear(0, i * months))
    .map(at => ({at, label: new Date(at).toISOString().slice(0, months < 12 ? 7 : 4)}));
}

/** @param {Alert[]} alerts dated ones */
function timeline(alerts) {
  const width = byId('timeline').clientWidth, times = alerts.flatMap(a => [Date.parse(a.start), Date.parse(a.end)]);
  const plot = new Plot(width, alerts.length > 20 ? 320 : 190,
    {label: 'time (UTC)', values: [...times, Math.min(...times) - 6e4], ticks: timeTicks},
    {label: '−log₁₀ chance', values: [5, ...alerts.map(a => 1.2 * strength(a))], log: true});
  /** @type {number[][]} */
  const taken = [];
  for (const alert of alerts.toSorted((a, b) => a.probability - b.probability)) {
    const [from, y] = plot.place([Date.parse(alert.start), strength(alert)]), to = plot.x.place(Date.parse(alert.end));
    plot.area.prepend(svg('path', {class: `burst ${alert.state}`, d: `M${from} ${y}H${to}`, click: () => toggleWord(alert.word)},
      svg('title', {}, `${alert.word}: ${whole(alert.ratio)} times its usual rate, from ${alert.start} to ${alert.end}`)));
    plot.node.append(...labelIfFree(alert.word, (from + to) / 2, y - 7, width, taken));
  }
  return plot.node;
}

/** @param {string} word @param {number} x @param {number} y @param {number} width @param {number[][]} taken the labels so far: x, y and half their width */
function labelIfFree(word, x, y, width, taken) {
  const half = 4 * word.length + 4, middle = Math.max(56 + half, Math.min(x, width - half));
  if (taken.length >= width / 30 || taken.some(([u, v, reach]) => Math.abs(u - middle) < half + reach && Math.abs(v - y) < 15)) return [];
  taken.push([middle, y, half]);
  return [svg('text', {class: 'name', x: middle, y, 'text-anchor': 'middle'}, word)];
}
