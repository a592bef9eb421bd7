// How often each chosen word is used over time.

/** @type {(series: Drawn) => Point[]} */
const ratePoints = ({row: {curves: {uses = []}}, corpus: {periods = []}}) =>
  periods.map(([start, words], i) => [start, 1e6 * uses[i] / words]);

/** @param {Drawn[]} all */
function drawRates(all) {
  const lines = all.map(ratePoints), points = lines.flat();
  if (!points.length) return put('rates');
  const plot = new Plot(byId('rates').clientWidth, 200,
    {label: 'start of the period (UTC)', values: points.map(p => p[0]), ticks: timeTicks}, {label: 'per million words', values: [0, ...points.map(p => p[1])]});
  all.forEach(({colour}, i) => {
    plot.line(`line ${colour}`, lines[i]);
    plot.dots(colour, lines[i]);
  });
  put('rates', html('h3', {}, 'Its rate over time'), legend(all), plot.node);
}
