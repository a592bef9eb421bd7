// Shows the data that the page came with.

/** Shows data in place of any before it. The search, order, page and choice stay. @param {Data} data */
function show(data) {
  load(data);
  draw();
}

function draw() {
  drawOverview();
  drawTable();
  drawWords();
  drawScatter();
  drawBursts();
}

show(JSON.parse(byId('data').textContent));
addEventListener('hashchange', draw);
addEventListener('resize', () => {
  drawScatter();
  drawBursts();
  drawRates(chosenSeries());
  drawCurves(chosenSeries());
});
