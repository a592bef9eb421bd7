// Shows the data that the page came with.

/** Shows data in place of any before it. The search, order, page and choice stay. @param {Data} data */
function show(data) {
  load(data);
  draw();
}

function draw() {
  drawOverview();
  wordTable.draw();
  drawScatter();
  drawBursts();
  drawPanel();
}

function followLink() {
  if (choice().get('word') || choice().get('event')) revealPanel();
}

show(JSON.parse(byId('data').textContent));
followLink();
addEventListener('choice', draw);
addEventListener('resize', draw);
addEventListener('hashchange', () => {
  displaced = '';
  dispatchEvent(new Event('choice'));
  followLink();
});
