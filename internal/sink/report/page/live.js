// Keeps a dashboard up to date, and says when it is not.

const PULSE_MS = 1000, TABLE_MS = 3000, STALE_MS = 5000, THROUGHPUT_MS = 10000, TIMEOUT_MS = 60000;

const feed = {
  /** @type {Status | undefined} */ status: undefined,
  /** @type {{at: number, posts: number}[]} */ samples: [],
  heard: Date.now(),
  tableAt: Date.now(),
  tableFailed: false,
  tablePosts: -1,
};

/** @param {string} path */
async function ask(path) {
  const response = await fetch(path, {signal: AbortSignal.timeout(TIMEOUT_MS)});
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  return response.json();
}

/** Pauses for longer after slow work, so that a page takes little time from counting. @param {() => Promise<void>} work @param {number} pause */
async function repeat(work, pause) {
  const began = Date.now(), worked = await work().then(() => true, () => false);
  setTimeout(repeat, Math.max(pause, worked ? Math.min(4 * (Date.now() - began), 4 * pause) : 0), work, pause);
}

async function takePulse() {
  const status = await ask('api/status'), at = Date.now();
  const samples = status.started === feed.status?.started ? feed.samples.filter((s, i, all) => at - s.at < THROUGHPUT_MS || i === all.length - 1) : [];
  Object.assign(feed, {status, heard: at, samples: [...samples, {at, posts: status.posts_read}]});
  drawPulse();
}

async function refreshBursts() {
  const next = await ask('api/bursts'), alerts = next && [...next.open, ...next.closed];
  liveBursts = next && {...next, alerts, total: alerts.length};
  drawBursts();
}

async function refreshTable() {
  const posts = feed.status?.posts_read ?? -1, asked = Date.now();
  try {
    if (posts !== feed.tablePosts || asked - feed.tableAt > TIMEOUT_MS) {
      show(await ask('api/report'));
      Object.assign(feed, {tableAt: asked, tablePosts: posts});
    }
    feed.tableFailed = false;
  } catch {
    feed.tableFailed = true;
  }
}

/** Why what is shown may be out of date, if it may. */
function staleness() {
  const since = (/** @type {number} */ time) => new Date(time).toLocaleTimeString();
  if (Date.now() - feed.heard > STALE_MS) return `Stale: wordburst has not answered since ${since(feed.heard)}. This page keeps trying.`;
  if (feed.tableFailed) return `Stale: the table could not be refreshed since ${since(feed.tableAt)}.`;
  return feed.status?.trouble ? `May be stale: ${feed.status.trouble}.` : '';
}

function drawPulse() {
  const {status, samples} = feed, stale = staleness();
  if (byId('stale').textContent !== stale) byId('stale').textContent = stale; // or a screen reader would repeat it
  byId('pulse').classList.toggle('stale', Boolean(stale));
  if (!status) return;
  const first = samples[0], last = samples[samples.length - 1], rate = 1000 * (last.posts - first.posts) / (last.at - first.at);
  byId('throughput').textContent = rate >= 10 ? whole(rate) : rate >= 0 ? fixed(rate, 1) : '–';
  byId('lag').textContent = whole(status.lag);
  byId('posts').textContent = whole(status.posts_read);
  byId('clock').textContent = status.event_time?.slice(0, 16).replace('T', ' ') ?? '–';
}

setInterval(drawPulse, PULSE_MS);
repeat(takePulse, PULSE_MS);
repeat(refreshBursts, PULSE_MS);
repeat(refreshTable, TABLE_MS);
