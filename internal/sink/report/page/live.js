// Keeps a dashboard up to date.

const PULSE_MS = 1000, TABLE_MS = 5000, TIMEOUT_MS = 60_000;

/** The tag of the latest answer, by path. @type {Map<string, string>} */
const held = new Map();

/** Ends once no pointer is down, as a row that moved under one would lose its click. */
let released = Promise.resolve();

/** Gives undefined if the answer is as it was last time. @param {string} path */
async function ask(path, query = '') {
  const response = await fetch(path + query, {headers: {'If-None-Match': held.get(path) ?? ''}, signal: AbortSignal.timeout(TIMEOUT_MS)});
  if (!response.ok && response.status !== 304) throw new Error(`${path}: status ${response.status}`);
  const answer = response.ok ? await response.json() : undefined, tag = response.headers.get('ETag');
  await released;
  if (tag) held.set(path, tag);
  return answer;
}

/**
 * Does some work again and again, with longer pauses after slow work, so that a page takes little time from counting.
 * It returns a function that cuts the pause short.
 * @param {() => Promise<void>} work @param {number} pause
 */
function repeat(work, pause) {
  let hurry = () => {};
  (async () => {
    for (;;) {
      const began = Date.now(), hurried = new Promise(resolve => { hurry = () => resolve(null); });
      const worked = await work().then(() => true, () => false);
      const rest = Math.max(pause, worked ? Math.min(4 * (Date.now() - began), 4 * pause) : 0);
      await Promise.race([hurried, new Promise(resolve => setTimeout(resolve, rest))]);
    }
  })();
  return () => hurry();
}

async function refreshBursts() {
  const bursts = await ask('api/events');
  if (bursts !== undefined) feed.bursts = bursts ?? undefined;
  drawBursts();
  drawPanel();
  if (chosenEvent() && !chosenEvent()?.ids.includes(feed.detail?.id ?? '')) hurryDetail();
}

/** Asks again only once the event has changed, or while the input is in trouble, since the server reads posts for it. */
async function refreshDetail() {
  const event = chosenEvent(), version = JSON.stringify(event);
  if (!event || version === feed.detail?.version) return;
  const detail = await ask(`api/events/${event.ids[0]}`);
  feed.detail = {...detail, id: event.ids[0], version: feed.status?.trouble ? '' : version};
  drawPanel();
}

async function refreshTable() {
  if (document.hidden) return;
  try {
    const words = String(chosenWords()), data = await ask('api/report', `?${new URLSearchParams(chosenWords().map(word => ['word', word]))}`);
    if (data) show(data);
    if (String(chosenWords()) !== words) hurryTable();
    pulse.tableFailed = 0;
  } catch {
    pulse.tableFailed ||= Date.now();
  }
}

addEventListener('pointerdown', () => {
  released = new Promise(resolve => {
    for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => setTimeout(resolve), {once: true});
    setTimeout(resolve, 2 * PULSE_MS);
  });
});

setInterval(drawPulse, PULSE_MS);
repeat(async () => takeStatus(await ask('api/status')), PULSE_MS);
repeat(refreshBursts, PULSE_MS);
const hurryDetail = repeat(refreshDetail, TABLE_MS), hurryTable = repeat(refreshTable, TABLE_MS);
for (const hurry of [hurryDetail, hurryTable]) addEventListener('choice', hurry);
document.addEventListener('visibilitychange', hurryTable);
