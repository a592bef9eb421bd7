// The gaps of the chosen words, beside their fits and chance.

/**
 * @typedef {object} CurveKind
 * @property {string} title
 * @property {string} caption
 * @property {string} label
 * @property {(curves: Curves) => [Point[], Point[]]} points the strong ones, and the faint
 * @property {(tau: number, a: number, beta: number) => number} model under F(τ) = exp(−a τ^β)
 */

/** @type {CurveKind['model']} */
const modelHazard = (tau, a, beta) => a * beta * tau ** (beta - 1);

/** @type {CurveKind[]} */
const CURVE_KINDS = [
  {
    title: 'The straight-line plot', label: '−ln F(τ)', points: linePoints, model: (tau, a, beta) => a * tau ** beta,
    caption: 'F is the share of gaps longer than τ. The fit is to the strong dots, and its slope is β.',
  },
  {
    title: 'The gaps, f(τ)', label: 'f(τ)', points: curves => [pooledPoints(curves, 1), []],
    model: (tau, a, beta) => modelHazard(tau, a, beta) * Math.exp(-a * tau ** beta),
    caption: 'A bursty word has more short gaps than chance, and more long ones.',
  },
  {
    title: 'The hazard, m(τ)', label: 'm(τ)', points: curves => [pooledPoints(curves, 2), []], model: modelHazard,
    caption: 'The chance that the word comes next, τ words after its last use.',
  },
];

/** @type {CurveKind['points']} */
function linePoints({gaps = [], fitted: [from, to]}) {
  /** @type {[Point[], Point[]]} */
  const points = [[], []];
  const total = gaps.reduce((sum, n) => sum + n, 0);
  let above = total;
  gaps.forEach((n, bin) => {
    above -= n;
    if (above > 0 && above < total) points[bin >= from && bin < to ? 0 : 1].push([shown.edges[bin], -Math.log(above / total)]);
  });
  return points;
}

/** @type {(curves: Curves, field: number) => Point[]} */
function pooledPoints({pools = []}, field) {
  return Array.from({length: pools.length / 3}, (_, i) => [10 ** (pools[3 * i] / 100), 10 ** (-pools[3 * i + field] / 100)]);
}

/** @param {CurveKind} kind @param {Drawn[]} all @param {number} width */
function curvePlot(kind, all, width) {
  const sets = all.map(({row}) => kind.points(row.curves)), points = sets.flatMap(set => [...set[0], ...set[1]]);
  if (!points.length) return html('p', {}, 'Too few gaps to draw.');
  const plot = new Plot(width, 240,
    {label: 'gap τ (words)', values: points.map(p => p[0]), log: true}, {label: kind.label, values: points.map(p => p[1]), log: true});
  all.forEach(({row, colour}, i) => {
    /** @type {(a: number, beta: number) => Point[]} */
    const trace = (a, beta) => shown.edges.slice(0, row.curves.gaps?.length ?? 0).map(tau => [tau, kind.model(tau, a, beta)]);
    plot.dots(`${colour} faint`, sets[i][1]);
    plot.dots(colour, sets[i][0]);
    plot.line(`dashed ${colour}`, trace(1 / row.mean_tau, 1));
    if (row.beta !== null) plot.line(`line ${colour}`, trace(row.a, row.beta));
  });
  return plot.node;
}

/** @param {Drawn[]} all */
function drawCurves(all) {
  const width = byId('curves').clientWidth;
  put('curves', ...CURVE_KINDS.filter(() => all.length).map(kind =>
    html('div', {}, html('h3', {}, kind.title), note(kind.caption), legend(all, {solid: 'fit', dashed: 'chance'}), curvePlot(kind, all, width))));
}
