// β against frequency, for the pointer and the keyboard.

/** @typedef {{row: Row, at: Point}} Spot a word's place, in pixels */

const scatter = {
  /** @type {Spot[]} */ spots: [],
  /** @type {Spot | undefined} */ pointed: undefined,
};

function drawScatter() {
  const corpus = currentCorpus(), rows = [...corpus.byWord.values()].filter(row => row.beta !== null), width = byId('scatter').clientWidth;
  /** @type {(row: Row) => Point} */
  const pointOf = row => [1e6 * row.count / corpus.length, row.beta];
  put('class-legend', ...shown.classes.flatMap((name, i) => rows.some(row => (row.class ?? 0) === i) ? html('span', {class: `key class${i}`}, name) : []));
  scatter.spots = [];
  if (!rows.length) {
    put('pointed');
    return put('scatter', note(`No word has a fit. ${whyEmpty()}`));
  }

  const frequencies = rows.map(row => pointOf(row)[0]);
  const plot = new Plot(width, Math.min(420, Math.max(320, width * 0.55)),
    {label: 'uses per million words', values: frequencies, log: true},
    {label: 'β (smaller is burstier)', values: [1, ...rows.map(row => row.beta)]});
  plot.node.style.setProperty('--dot', String(Math.max(2.5, Math.min(7, width / Math.sqrt(rows.length) / 2.2))));
  plot.line('dashed', [[Math.max(...frequencies) * 2, 1], [Math.min(...frequencies) / 2, 1]]);
  shown.classes.forEach((_, i) => {
    const members = rows.filter(row => (row.class ?? 0) === i);
    plot.dots(`class${i} faint`, members.filter(row => row.fit === 'poor' || row.fit === 'confined').map(pointOf));
    plot.dots(`class${i}`, members.filter(row => row.fit === 'good').map(pointOf));
  });
  scatter.spots = rows.map(row => ({row, at: plot.place(pointOf(row))}));
  const spots = new Map(scatter.spots.map(spot => [spot.row.word, spot])), spotsOf = (/** @type {string[]} */ words = []) => words.flatMap(word => spots.get(word) ?? []);
  const chosen = spotsOf(chosenWords()), keywords = spotsOf(corpus.keywords), phrases = spotsOf(corpus.phrases);
  const byTurns = keywords.flatMap((spot, i) => i % 2 ? [spot, ...phrases.slice((i - 1) / 2, (i + 1) / 2)] : [spot]);
  plot.node.append(...labelSpots([...new Set([...chosen, ...byTurns])], chosen, width), svg('g', {id: 'marker'}));
  put('scatter', plot.node);
  pointAt(scatter.spots.find(spot => spot.row.word === scatter.pointed?.row.word));
}

/** Labels each spot in turn on a side that is free, and a chosen one in any case. @param {Spot[]} spots @param {Spot[]} chosen @param {number} width */
function labelSpots(spots, chosen, width) {
  /** @type {{left: number, right: number, y: number}[]} */
  const taken = [];
  return spots.flatMap(spot => {
    const [x, y] = spot.at, ringed = chosen.includes(spot), reach = textWidth(spot.row.word) + (ringed ? 16 : 4);
    const sides = [{left: x - 4, right: x + reach, y}, {left: x - reach, right: x + 4, y}].filter(side => side.left > 56 && side.right < width);
    const side = sides.find(own => taken.every(other => own.right < other.left || other.right < own.left || Math.abs(y - other.y) > 12)) ?? (ringed ? sides[0] : undefined);
    if (!side) return [];
    taken.push(side);
    return markSpot(spot, ringed, side.left < x - 4);
  });
}

/** @param {Spot} spot @param {boolean} ringed @param {boolean} toLeft */
function markSpot({row, at: [x, y]}, ringed, toLeft) {
  const gap = (ringed ? 9 : 5) * (toLeft ? -1 : 1);
  return [
    svg('circle', {class: ringed ? '' : 'anchor', cx: x, cy: y, r: ringed ? 5.5 : 2.2}),
    svg('text', {class: ringed ? 'name' : 'name label', x: x + gap, y: y + 4, 'text-anchor': toLeft ? 'end' : 'start'}, row.word),
  ];
}

/** @param {Spot | undefined} spot */
function pointAt(spot) {
  scatter.pointed = spot;
  if (!scatter.spots.length) return;
  put('marker', ...spot ? markSpot(spot, true, spot.at[0] > byId('scatter').clientWidth * 0.7) : []);
  put('pointed', spot
    ? `${spot.row.word}: β ${fixed(spot.row.beta)}, ${whole(spot.row.count)} uses, ${spot.row.fit} fit.`
    : `Each dot is a word: click one, or use the arrow keys and Enter. Faint dots are poor fits, and the dashed line is chance. Classes come from the ${currentCorpus().lexicon} lexicon.`);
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
  if (event.key === 'Enter' && from) chooseWord(from.row.word);
  if (!direction) return;
  event.preventDefault();
  const [x, y] = direction;
  pointAt(from
    ? nearestSpot(from.at, (dx, dy) => dx * x + dy * y > 0 ? Math.hypot(dx, dy) + Math.abs(dx * y + dy * x) : Infinity) ?? from
    : scatter.spots[0]);
}

Object.assign(byId('scatter'), {
  onmousemove: followPointer,
  onmouseleave: () => pointAt(undefined),
  onkeydown: followKeys,
  onclick(/** @type {MouseEvent} */ event) {
    followPointer(event);
    if (scatter.pointed) toggleWord(scatter.pointed.row.word);
  },
});
