// The view of the chosen event: its words, their rates, and what was said.

const LISTED_WORDS = 40;

/** @param {BurstEvent} event */
function drawEvent(event) {
  const detail = event.detail ?? (event.ids.includes(feed.detail?.id ?? '') ? feed.detail : undefined);
  put('event',
    html('p', {class: 'headline'}, firstWords(event.words, 5)),
    html('p', {}, ...whenOf(event)),
    html('p', {}, describeEvent(event), ' The chance of that by habit alone is under ', odds(event.probability), '.'),
    ...detail ? [coursePlot(detail.words), saidIn(detail), wordsOf(detail.words)] : [note('Reading its posts…')]);
}

/** @param {BurstEvent} event @returns {Child[]} */
function whenOf(event) {
  const state = stateOf(event), badge = state === 'over' ? [] : [html('span', {class: `badge ${state}`}, lasted(event)), ' '];
  return [...badge, event.start ? `${minuteOf(event.start)} to ${minuteOf(event.end)} UTC` : 'Its posts have no dates.'];
}

/** Each count is that of one word, so an event of several may have more. @param {BurstEvent} event */
function describeEvent({words, posts, authors, threads, ratio}) {
  const by = authors ? ` by ${plural(authors, 'author')}` : '';
  return `${words.length > 1 ? 'At least ' : ''}${plural(posts, 'post')}${by} in ${plural(threads, 'thread')}, with “${words[0]}” at ${whole(ratio)} times its usual rate.`;
}

/** @param {BurstWord[]} words */
function coursePlot(words) {
  const drawn = words.filter(word => word.course), steps = drawn.flatMap(word => word.course ?? []);
  if (!steps.length) return html('div', {'data-key': 'course'});
  const times = steps.flatMap(step => [step.from, step.to]), from = Math.min(...times), to = Math.max(...times), lead = (to - from) / 10;
  const plot = new Plot(byId('event').clientWidth, 180, {label: '', values: [from - lead, to], ticks: timeTicks},
    {label: 'times the usual rate', values: [1, ...drawn.flatMap(word => word.course?.map(step => step.rate / word.usual_rate) ?? [])], log: true});
  plot.line('dashed', [[from - 2 * lead, 1], [to + lead, 1]]);
  drawn.forEach(({course = [], usual_rate}, i) => {
    plot.line(`line series${i}`, [[course[0].from, 1], ...course.flatMap(step => [step.from, step.to].map(time => /** @type {Point} */ ([time, step.rate / usual_rate])))]);
  });
  return html('div', {'data-key': 'course'}, html('h3', {}, 'Its rate over time'),
    legend(drawn.map(({word}, i) => ({name: word, colour: `series${i}`})), {dashed: 'usual'}), plot.node);
}

/** @param {Detail} detail */
function saidIn({subjects = [], note: why}) {
  return html('div', {'data-key': 'said', id: 'said'}, html('h3', {}, 'What was said'), ...subjects.map(({subject, share, excerpts}) => html('div', {class: 'thread'},
    ...subject ? [html('p', {class: 'subject'}, html('bdi', {}, subject), html('span', {class: 'note'}, ` ${whole(100 * share)}% of a sample`))] : [],
    ...excerpts.map(({time, left, use, right}) => html('blockquote', {},
      html('bdi', {}, '…', left, html('mark', {}, use), right, '…'), ' ', html('time', {class: 'note'}, minuteOf(time)))))),
  ...why ? [note(why)] : []);
}

/** @param {BurstWord[]} words */
function wordsOf(words) {
  /** @type {(word: BurstWord) => Child[]} */
  const cells = word => [wordButton(word.word), `${whole(word.ratio)}×`, whole(word.posts), word.authors ? whole(word.authors) : '', odds(word.probability)];
  return html('div', {'data-key': 'words'}, html('h3', {}, 'Its words'),
    html('table', {},
      html('thead', {}, html('tr', {}, ...['Word', '× usual', 'Posts', 'Authors', 'Chance'].map(title => html('th', {scope: 'col'}, title)))),
      html('tbody', {}, ...words.slice(0, LISTED_WORDS).map(word => html('tr', {'data-key': word.word}, ...cells(word).map(cell => html('td', {}, cell)))))),
    ...words.length > LISTED_WORDS ? [note(`And ${whole(words.length - LISTED_WORDS)} more, which the CSV has.`)] : []);
}
