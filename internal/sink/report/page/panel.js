// The panel shows what is chosen. It stays beside the page or, on a narrow screen, slides over it.

const isNarrow = () => matchMedia('(max-width: 959.9px)').matches;

const isPanelOpen = () => !isNarrow() || byId('panel').classList.contains('open');

/** Where the focus goes back to. @type {any} */
let lastFocused;

function drawPanel() {
  const event = chosenEvent();
  byId('event').hidden = !event;
  byId('chosen').hidden = Boolean(event);
  put('panel-title', event ? 'Event' : 'Chosen words');
  if (event) drawEvent(event);
  else drawWords();
}

function revealPanel() {
  const panel = byId('panel'), {top} = panel.getBoundingClientRect();
  panel.classList.add('open');
  panel.scrollTop = 0;
  if (isNarrow()) focusPanel();
  else if (top < 0 || top > innerHeight / 2) panel.scrollIntoView();
}

function focusPanel() {
  if (!byId('panel').contains(document.activeElement) && document.activeElement !== document.body) lastFocused = document.activeElement;
  byId('panel').focus({preventScroll: true});
}

function leavePanel() {
  byId('panel').classList.remove('open');
  lastFocused?.focus({preventScroll: true});
}

byId('close').onclick = leavePanel;
byId('panel').addEventListener('keydown', (/** @type {KeyboardEvent} */ event) => event.key === 'Escape' && leavePanel());
