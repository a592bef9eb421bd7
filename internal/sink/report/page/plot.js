// Axes and marks, at the size they are seen at.

/** @typedef {{label: string, values: number[], log?: boolean, ticks?: (lo: number, hi: number, room: number) => Tick[]}} Axis */
/** @typedef {{at: number, label: string}} Tick */

/** @param {Axis} axis @param {number} from @param {number} to in pixels */
function scaleOf({values, log, ticks}, from, to) {
  const warp = log ? Math.log10 : Number;
  const least = warp(values.reduce((a, b) => Math.min(a, b))), most = warp(values.reduce((a, b) => Math.max(a, b)));
  const margin = Math.max((most - least) / 25, log ? (0.7 - most + least) / 2 : 0.02);
  const lo = least - margin, hi = most + margin, room = Math.abs(to - from) / (from < to ? 62 : 36);
  return {
    place: (/** @type {number} */ value) => from + (to - from) * (warp(value) - lo) / (hi - lo),
    ticks: (ticks?.(lo, hi, room / 1.45) ?? (log ? logTicks : linearTicks)(lo, hi, room).map(at => ({at, label: tickLabel(at)})))
      .filter(({at}) => warp(at) >= lo && warp(at) <= hi),
  };
}

/** @type {(from: number, to: number) => number[]} */
const integers = (from, to) => Array.from({length: Math.ceil(to) - Math.floor(from) + 1}, (_, i) => Math.floor(from) + i);

/** @type {(lo: number, hi: number, room: number) => number[]} */
function logTicks(lo, hi, room) {
  const multiples = 3 * (hi - lo) <= room ? [1, 2, 5] : [1], stride = Math.ceil((hi - lo) / room);
  return integers(lo, hi).filter(power => power % stride === 0).flatMap(power => multiples.map(m => m * 10 ** power));
}

/** @type {(lo: number, hi: number, room: number) => number[]} */
function linearTicks(lo, hi, room) {
  const least = (hi - lo) / room, power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find(m => m * power >= least) ?? 10);
  return integers(lo / step, hi / step).map(i => i * step);
}

/** @param {number} value */
function tickLabel(value) {
  if (value >= 1e6 || value > 0 && value < 0.001) return value.toExponential(0).replace('+', '');
  return value >= 1000 ? whole(value) : String(Number(value.toPrecision(6)));
}

class Plot {
  /** @param {number} width @param {number} height @param {Axis} x @param {Axis} y none for a time line */
  constructor(width, height, x, y = {label: '', values: [0], ticks: () => []}) {
    const left = y.label ? 60 : 16, top = 6, right = width - 16, bottom = height - (x.label ? 40 : 22);
    this.x = scaleOf(x, left, right);
    this.y = scaleOf(y, bottom, top);
    // A nested svg clips what is drawn in it.
    const [w, h] = [right - left, bottom - top];
    this.area = svg('svg', {x: left, y: top, width: w, height: h, viewBox: `${left} ${top} ${w} ${h}`});
    this.node = svg('svg', {class: 'plot', width, height, role: 'img', 'aria-label': `${y.label} against ${x.label || 'time'}`},
      ...this.x.ticks.flatMap(({at, label}) => [
        svg('path', {class: 'grid', d: `M${this.x.place(at)} ${top}V${bottom}`}),
        svg('text', {class: 'tick', x: Math.max(textWidth(label) / 2, Math.min(this.x.place(at), width - textWidth(label) / 2)), y: bottom + 15, 'text-anchor': 'middle'}, label)]),
      ...this.y.ticks.flatMap(({at, label}) => [
        svg('path', {class: 'grid', d: `M${left} ${this.y.place(at)}H${right}`}),
        svg('text', {class: 'tick', x: left - 5, y: this.y.place(at) + 4, 'text-anchor': 'end'}, label)]),
      svg('text', {x: left + w / 2, y: height - 6, 'text-anchor': 'middle'}, x.label),
      svg('text', {transform: `translate(11 ${top + h / 2}) rotate(-90)`, 'text-anchor': 'middle'}, y.label),
      this.area);
  }

  /** @param {Point} point @returns {Point} */
  place([x, y]) {
    return [this.x.place(x), this.y.place(y)];
  }

  /** @param {Point[]} points */
  coordinates(points) {
    const FAR = 1e4;
    return points.map(p => this.place(p)).filter(([x, y]) => Math.abs(x + y) < FAR).map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  }

  /** One path holds them all, since there may be thousands. @param {string} style @param {Point[]} points */
  dots(style, points) {
    this.area.append(svg('path', {class: `dots ${style}`, d: this.coordinates(points).map(at => `M${at}h0`).join('')}));
  }

  /** @param {string} style @param {Point[]} points */
  line(style, points) {
    this.area.append(svg('path', {class: style, d: this.coordinates(points).map((at, i) => (i ? 'L' : 'M') + at).join('')}));
  }
}

/** @param {{name: string, colour: string}[]} series @param {Record<string, string>} styles what each style of line means */
function legend(series, styles = {}) {
  return html('p', {class: 'legend'},
    ...series.map(({name, colour}) => html('span', {class: `key ${colour}`}, name)),
    ...Object.entries(styles).map(([style, meaning]) => html('span', {class: `style ${style}`}, meaning)));
}

const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
pen.font = '12px system-ui, sans-serif';

/** In pixels, as a plot writes it. @param {string} text */
const textWidth = text => pen.measureText(text).width;
