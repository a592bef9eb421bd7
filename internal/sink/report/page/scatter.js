// β against frequency, for the pointer and the keyboard.

/** @typedef {{row: Row, at: Point}} Spot a word's place, in pixels */

const scatter = {
  /** @type {Spot[]} */ spots: [],
  /** @type {Spot | undefined} */ pointed: undefined,
  marker: svg('g'),
};

function drawScatter() {
  const corpus = currentCorpus(), rows = corpus.rows.filter(row => row.beta !== null), width = byId('scatter').clientWidth;
  /** @type {(row: Row) => Point} */
  const pointOf = row => [1e6 * row.count / corpus.length, row.beta];
  byId('classes').replaceChildren(...shown.classes.flatMap((name, i) => rows.some(row => (row.class ?? 0) === i) ? html('span', {class: `key class${i}`}, name) : []));
  scatter.spots = [];
  if (!rows.length) return byId('scatter').replaceChildren('No word has a fit. Give more text, or a lower --min-count.');

  const frequencies = rows.map(row => pointOf(row)[0]);
  const plot = new Plot(width, Math.min(460, Math.max(320, width * 0.65)),
    {label: 'uses per million words', values: frequencies, log: true},
    {label: 'β (smaller is burstier)', values: [1, ...rows.map(row => row.beta)]});
  plot.node.style.setProperty('--dot', String(Math.max(2.5, Math.min(7, width / Math.sqrt(rows.length) / 2.2))));
  plot.line('dashed', [[frequencies[0] * 2, 1], [frequencies[rows.length - 1] / 2, 1]]);
  shown.classes.forEach((_, i) => {
    const members = rows.filter(row => (row.class ?? 0) === i);
    plot.dots(`class${i} faint`, members.filter(row => row.fit === 'poor' || row.fit === 'confined').map(pointOf));
    plot.dots(`class${i}`, members.filter(row => row.fit === 'good').map(pointOf));
  });
  scatter.spots = rows.map(row => ({row, at: plot.place(pointOf(row))}));
  const chosen = chosenWords();
  plot.node.append(...scatter.spots.filter(spot => chosen.includes(spot.row.word)).flatMap(markSpot), scatter.marker);
  byId('scatter').replaceChildren(plot.node);
  pointAt(scatter.spots.find(spot => spot.row.word === scatter.pointed?.row.word));
}

/** @param {Spot} spot */
function markSpot({row, at: [x, y]}) {
  const toLeft = x > byId('scatter').clientWidth * 0.7;
  return [
    svg('circle', {cx: x, cy: y, r: 5.5}),
    svg('text', {class: 'name', x: x + (toLeft ? -9 : 9), y: y + 4, 'text-anchor': toLeft ? 'end' : 'start'}, row.word),
  ];
}

/** @param {Spot | undefined} spot */
function pointAt(spot) {
  scatter.pointed = spot;
  scatter.marker.replaceChildren(...spot ? markSpot(spot) : []);
  byId('pointed').textContent = spot
    ? `${spot.row.word}: β ${fixed(spot.row.beta)}, ${whole(spot.row.count)} uses, ${spot.row.fit} fit.`
    : `Each dot is a word: click one, or use the arrow keys and Enter. Faint dots are poor fits, and the dashed line is chance. Classes come from the ${currentCorpus().lexicon} lexicon.`;
}

/** The spot of least finite cost. @param {Point} from @param {(dx: number, dy: number) => number} cost */
function nearestSpot([x, y], cost) {
  let best, least = Infinity;
  for (const spot of scatter.spots) {
    const own = cost(spot.at[0] - x, spot.at[1] - y);
    if (own < least) [best, least] = [spot, own];
  }
  return best;
}

/** @param {MouseEvent} event */
function followPointer(event) {
  const REACH = 24, {left, top} = byId('scatter').getBoundingClientRect();
  pointAt(nearestSpot([event.clientX - left, event.clientY - top], (dx, dy) => Math.hypot(dx, dy) < REACH ? Math.hypot(dx, dy) : Infinity));
}

/** @param {KeyboardEvent} event */
function followKeys(event) {
  const direction = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key], from = scatter.pointed;
  if (event.key === 'Enter' && from) toggleWord(from.row.word);
  if (!direction) return;
  event.preventDefault();
  const [x, y] = direction;
  pointAt(from
    ? nearestSpot(from.at, (dx, dy) => dx * x + dy * y > 0 ? Math.hypot(dx, dy) + Math.abs(dx * y + dy * x) : Infinity) ?? from
    : scatter.spots[0]);
}

fill(byId('scatter'), {
  mousemove: followPointer,
  mouseleave: () => pointAt(undefined),
  keydown: followKeys,
  click: (/** @type {MouseEvent} */ event) => {
    followPointer(event);
    if (scatter.pointed) toggleWord(scatter.pointed.row.word);
  },
}, []);
