// The section on bursts: a list of events, and a time line.

/** @type {(event: Figures) => number?} */
const lengthOf = ({start, end}) => start && end ? Date.parse(end) - Date.parse(start) : null;

/** How long ago a dashboard's event last grew, by the posts' own clock and any silence since. @param {Figures} event */
const idleFor = ({end}) => Math.max(0, Date.parse(feed.status?.event_time ?? '') - Date.parse(end ?? '') || 0) + (feed.quiet ?? 0);

/** An alert closes only as more words come, so an open one may be long over. @param {Figures} event */
function stateOf(event) {
  if (!isLive || !event.open) return 'over';
  return idleFor(event) < Math.min(Math.max(lengthOf(event) ?? 0, HOUR), 7 * DAY) ? 'under-way' : 'idle';
}

/** Those under way, then the other open ones, each the strongest first. */
function orderedEvents() {
  const byState = Map.groupBy(currentBursts()?.events ?? [], stateOf);
  return ['under-way', 'idle', 'over'].flatMap(state => byState.get(/** @type {any} */ (state)) ?? []);
}

/** @param {Figures} event */
function lasted(event) {
  const state = stateOf(event), length = lengthOf(event);
  return state === 'under-way' ? 'under way' : state === 'idle' ? `idle ${duration(idleFor(event))}` : length === null ? '' : duration(length);
}

/** @param {Figures} event */
const began = event => minuteOf(event.start).slice(0, (lengthOf(event) ?? 0) > DAY ? 10 : 16);

/** @param {BurstEvent} event */
function eventButton(event) {
  return html('button', {title: firstWords(event.words, 20), 'aria-pressed': event === chosenEvent(), onclick: () => chooseEvent(event)}, firstWords(event.words, 3));
}

const eventTable = new Listing({
  id: 'events',
  pageRows: isLive ? 8 : 10,
  /** @type {Column<BurstEvent>[]} */
  columns: [
    {name: 'words', title: 'Words', hint: 'Choose one to see what happened', cell: eventButton, value: e => e.words[0]},
    {name: 'start', title: 'Began (UTC)', hint: 'The time of its first post', cell: began, value: e => e.start ? Date.parse(e.start) : null, descending: true},
    {name: 'length', title: 'Lasted', hint: 'From its first post to its last', cell: lasted, value: lengthOf, descending: true},
    {name: 'ratio', title: '× usual', hint: 'Its strongest word’s rate, against the usual', cell: e => `${whole(e.ratio)}×`, value: e => e.ratio, descending: true, optional: true},
    {name: 'posts', title: 'Posts', hint: 'Those that mention its commonest word', cell: e => whole(e.posts), value: e => e.posts, descending: true, optional: true},
    {name: 'probability', title: 'Chance', hint: 'That habit alone would give such a run', cell: e => odds(e.probability), value: e => e.probability, optional: true},
  ],
  items: orderedEvents,
  key: event => event.ids[0],
  words: event => event.words,
  style: stateOf,
  remark: (query, matches) => query && !matches.length ? [`No event has a word like “${query}”.`] : [],
  enter: (_, best) => best && chooseEvent(best),
  changed: drawTimeline,
  records: events => [
    ['words', 'state', 'start', 'end', 'ratio', 'probability', 'posts', 'authors', 'threads'],
    ...events.map(e => [e.words.join(' '), e.open ? 'open' : 'closed', e.start, e.end, e.ratio, e.probability, e.posts, e.authors, e.threads]),
  ],
});

function drawBursts() {
  const bursts = currentBursts();
  byId('bursts').hidden = !bursts;
  if (!bursts) return;
  put('bursts-note', describeBursts(bursts));
  byId('found').hidden = !bursts.events.length;
  put('false-alerts', String(bursts.false_alerts));
  eventTable.draw();
  drawTimeline();
}

/** @param {Bursts} bursts */
function describeBursts({events, total, alerts, words, warm_up}) {
  if (total) {
    const count = events.filter(event => stateOf(event) === 'under-way').length, underWay = isLive ? `${count ? whole(count) : 'None'} under way, of ` : '';
    return `${underWay}${plural(total, 'event')} (${plural(alerts, 'alert')}).${total > events.length ? ` The strongest ${whole(events.length)} are here; the command bursts lists all.` : ''}`;
  }
  if (words > warm_up) return isLive ? 'None so far.' : 'None.';
  const lane = feed.status?.partitions.some(lane => lane.state) ? ' in the busiest lane' : '';
  return `None${isLive ? ' yet' : ''}: habits are learnt from the first ${whole(warm_up)} words (--warm-up), and there are ${whole(words)}${lane}.`;
}
