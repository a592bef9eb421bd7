// The section on bursts: a time line and a short list.

const LISTED_BURSTS = 8;

/** On a dashboard they change faster than the rest, so they come apart from it. @type {Bursts | undefined} */
let liveBursts;

function drawBursts() {
  const bursts = liveBursts ?? currentCorpus().bursts;
  byId('bursts').hidden = !bursts;
  if (!bursts) return;
  const dated = bursts.alerts.filter(alert => alert.start && alert.end), listed = listedBursts(bursts.alerts);
  byId('bursts-note').textContent = describeBursts(bursts, listed.length);
  byId('timeline').replaceChildren(...dated.length ? [timeline(dated)] : []);
  byId('alerts').hidden = !listed.length;
  refill(byId('alerts').tBodies[0], listed.map(burstRow));
}

/** @param {Alert[]} alerts */
function listedBursts(alerts) {
  return alerts.filter((alert, i) => i < LISTED_BURSTS || liveBursts && alert.state === 'open' && i < 3 * LISTED_BURSTS);
}

/** @param {Bursts} bursts @param {number} listed */
function describeBursts({alerts, total, words, warm_up, false_alerts}, listed) {
  if (words <= warm_up) return `No alerts yet: habits are learnt from the first ${whole(warm_up)} words, and there are ${whole(words)}.`;
  const meaning = `A burst is a time when several authors used a word more than its own habit explains; chance raises at most ${false_alerts} per million words.`;
  if (!total) return `None. ${meaning}`;
  if (liveBursts) return `${whole(alerts.filter(alert => alert.state === 'open').length)} under way, listed before the latest to have closed. ${meaning}`;
  const drawn = total > alerts.length ? `${whole(alerts.length)} are drawn and ` : '';
  return `${whole(total)} found${total > listed ? `, of which the strongest ${drawn}${listed} are listed` : ''}. ${meaning}`;
}

/** @param {Alert} alert */
function burstRow(alert) {
  /** @type {(time?: string) => string} */
  const when = time => time?.slice(0, 16).replace('T', ' ') ?? '';
  const underWay = liveBursts && alert.state === 'open';
  const cells = [
    wordButton(alert.word), `${whole(alert.ratio)}×`, whole(alert.posts), alert.authors ? whole(alert.authors) : '', whole(alert.threads),
    alert.probability.toExponential(0), when(alert.start), underWay ? 'now' : when(alert.end),
  ];
  return html('tr', {class: underWay ? 'under-way' : '', title: alert.examples?.join('\n') ?? ''}, ...cells.map(cell => html('td', {}, cell)));
}
