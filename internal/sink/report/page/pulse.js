// How the stream is doing: its figures, its lanes, and whether the page is out of date.

const STALE_MS = 5000, QUIET_MS = 30_000, THROUGHPUT_MS = 10_000;

const pulse = {
  /** @type {{at: number, posts: number}[]} */ samples: [],
  heard: Date.now(),
  /** Since when the table could not be fetched. */
  tableFailed: 0,
};

/** @param {Status} status */
function takeStatus(status) {
  const at = Date.now(), earlier = status.started === feed.status?.started ? pulse.samples : [];
  pulse.samples = [...earlier.filter((s, i) => at - s.at < THROUGHPUT_MS || i === earlier.length - 1), {at, posts: status.posts_read}];
  pulse.heard = at;
  feed.status = status;
  const silence = Date.parse(status.now) - Date.parse(status.last_record ?? status.started), behind = Date.parse(status.now) - Date.parse(status.event_time ?? '');
  // A restart forgets when the last post came. Its own time is then the best guess.
  feed.quiet = status.lag || status.trouble || silence < QUIET_MS ? 0 : status.last_record ? silence : Math.max(silence, behind || 0);
  drawPulse();
}

/** Why what is shown may be out of date, if it may. */
function staleness() {
  const since = (/** @type {number} */ time) => new Date(time).toLocaleTimeString();
  if (Date.now() - pulse.heard > STALE_MS) return `Stale: wordburst has not answered since ${since(pulse.heard)}. This page keeps trying.`;
  if (feed.status?.trouble) return `May be stale: ${feed.status.trouble}.`;
  return pulse.tableFailed ? `Stale: the table could not be refreshed since ${since(pulse.tableFailed)}.` : '';
}

function drawPulse() {
  const {status, quiet} = feed, {samples} = pulse, stale = staleness();
  put('stale', ...stale ? [stale] : []);
  byId('pulse').classList.toggle('stale', Boolean(stale));
  if (!status) return;
  const first = samples[0], last = samples[samples.length - 1], rate = 1000 * (last.posts - first.posts) / (last.at - first.at);
  put('throughput', rate >= 10 ? whole(rate) : rate >= 0 ? fixed(rate, 1) : '–');
  put('lag', whole(status.lag));
  put('lag-unit', status.partitions.some(stream => stream.name === 'files') ? 'Bytes' : 'Posts');
  put('posts', whole(status.posts_read));
  put('clock', minuteOf(status.event_time) || '–');
  put('quiet', stale ? '' : !status.posts_read ? 'No post has come yet.' : quiet ? `Quiet: all is read, and no post has come for ${duration(quiet)}.` : '');
  put('window', status.window_seconds
    ? `β and the keywords are of the posts of the latest ${duration(1000 * status.window_seconds)} (--window).`
    : 'β and the keywords are of all posts so far; --window would keep them to the latest.');
  drawLanes(status.partitions.filter(stream => stream.state));
}

/** @param {Lane[]} lanes */
function drawLanes(lanes) {
  byId('group').hidden = !lanes.length;
  put('members', `${plural(new Set(lanes.map(lane => lane.member).filter(Boolean)).size, 'member')} and ${plural(lanes.length, 'lane')}, one for each partition`);
  put('lanes', ...lanes.map(({name, member, state, lag}) => html('tr', {'data-key': name},
    html('td', {}, name), html('td', {class: 'member'}, member ?? 'none'), html('td', {class: state === 'current' ? '' : 'warning'}, state ?? ''), html('td', {}, whole(lag)))));
}
