// Events along the time axis. The first few have a labelled bar, and every one has a mark below.

const LANE_HEIGHT = 28, MOST_LANES = 6;

function drawTimeline() {
  const events = eventTable.matches().filter(event => event.start && event.end), width = byId('timeline').clientWidth;
  if (!events.length) return put('timeline');
  /** @type {(event: BurstEvent) => number[]} */
  const timesOf = event => [Date.parse(event.start ?? ''), Date.parse(event.end ?? '')];
  const times = events.flatMap(timesOf), axis = {label: '', values: [...times, times[0] - 6e4], ticks: timeTicks};
  const {place} = new Plot(width, 100, axis).x, spans = events.map(event => timesOf(event).map(place));
  const lanes = packLanes(events, spans, width), height = lanes.length * LANE_HEIGHT + 44, plot = new Plot(width, height, axis);
  plot.node.setAttribute('aria-label', 'The events of the table, over time');
  plot.node.append(
    ...events.map((event, i) => bar(event, spans[i], height - 34, 'mark')),
    ...lanes.flatMap((lane, row) => lane.map(({index, left, right, label}) => {
      const top = 4 + row * LANE_HEIGHT;
      return svg('g', {'data-key': events[index].ids[0], class: `event ${events[index] === chosenEvent() ? 'chosen' : ''}`, onclick: () => chooseEvent(events[index])},
        svg('rect', {x: left, y: top, width: right - left, height: LANE_HEIGHT - 3, rx: 4}),
        svg('text', {x: left + 4, y: top + 14}, label),
        bar(events[index], spans[index], top + 20, ''));
    })));
  put('timeline', plot.node);
}

/** @param {BurstEvent} event @param {number[]} span in pixels @param {number} y @param {string} style */
function bar(event, [from, to], y, style) {
  return svg('path', {class: `burst ${style} ${stateOf(event)}`, d: `M${from.toFixed(1)} ${y}H${to.toFixed(1)}`, onclick: style ? () => chooseEvent(event) : null},
    svg('title', {}, `${firstWords(event.words, 5)}: ${whole(event.ratio)} times the usual rate`));
}

/** Gives each event in turn the first lane with room for its bar and label together. @param {BurstEvent[]} events @param {number[][]} spans @param {number} width */
function packLanes(events, spans, width) {
  /** @type {{index: number, left: number, right: number, label: string}[][]} */
  const lanes = [];
  events.slice(0, 40).forEach((event, index) => {
    const [from, to] = spans[index], label = firstWords(event.words, 1), needed = textWidth(label) + 8;
    const left = Math.max(0, Math.min(from - 5, width - needed)), right = Math.max(to + 5, left + needed);
    const free = lanes.find(lane => lane.every(other => other.right + 4 < left || right + 4 < other.left));
    if (free) free.push({index, left, right, label});
    else if (lanes.length < MOST_LANES) lanes.push([{index, left, right, label}]);
  });
  return lanes;
}
