// The heading, and what the mouse and the keys do.

function showHeading() {
  const { title, summary, expected_precision: expected } = data.map;
  byId("title").textContent = `${title}, ${length} residues`;
  const lines = [...summary.filter((own) => !own.startsWith("Expected")), ...(truth ? [truth.description] : [])];
  byId("summary").append(...lines.map((own) => element("li", own)));
  byId("expected").textContent = expected?.toFixed(2) ?? "No";
  const [right, count] = truth?.best_right ?? [];
  if (count) {
    const [figure, words] = byId("measured").children;
    figure.textContent = (right / count).toFixed(2);
    words.textContent = `measured against the structure: ${right} of ${count} are right`;
    byId("measured").hidden = false;
  }
}

function readOut({ row, column }) {
  const [i, j] = [Math.min(row, column), Math.max(row, column)];
  byId("readout").textContent = `${residueName(i)} and ${residueName(j)}: ${describe(i, j)}`;
  return [i, j];
}

function choose(cursor) {
  state.cursor = cursor;
  showReasons(...readOut(cursor));
  markChosenRow();
  bringIntoView(cursor);
}

function setThreshold(threshold) {
  byId("threshold").value = threshold;
  byId("threshold-value").value = threshold.toFixed(threshold < 0.01 ? 4 : 2);
  state.shown = pairs.filter((pair) => pair.probability >= threshold);
  sortList();
  drawLegend();
  redraw();
}

function zoomOnCursor(factor) {
  const middle = { row: view.row + view.span / 2, column: view.column + view.span / 2 };
  zoom(factor, state.cursor ?? middle);
  if (state.cursor) bringIntoView(state.cursor);
}

function step(rows, columns) {
  const { row, column } = state.cursor ?? { row: 0, column: 0 };
  choose({ row: clamp(row + rows, 0, length - 1), column: clamp(column + columns, 0, length - 1) });
}

function stepByRank(by) {
  const rank = state.cursor && pairAt.get(key(state.cursor.row, state.cursor.column))?.rank;
  const pair = pairs[(rank ?? -by) + by];
  if (pair) choose({ row: pair.i, column: pair.j });
}

const keys = {
  ArrowUp: (far) => step(-far, 0),
  ArrowDown: (far) => step(far, 0),
  ArrowLeft: (far) => step(0, -far),
  ArrowRight: (far) => step(0, far),
  n: () => stepByRank(1),
  p: () => stepByRank(-1),
  "+": () => zoomOnCursor(2),
  "=": () => zoomOnCursor(2),
  "-": () => zoomOnCursor(1 / 2),
  0: () => moveView(0, 0, length),
};

canvas.onkeydown = (event) => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event.shiftKey ? 10 : 1);
};

let drag = null;
canvas.onpointerdown = (event) => {
  drag = { x: event.clientX, y: event.clientY, ...view, hasMoved: false };
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = (event) => {
  if (drag) {
    const [right, down] = [event.clientX - drag.x, event.clientY - drag.y];
    drag.hasMoved ||= Math.hypot(right, down) > 4;
    if (drag.hasMoved) moveView(drag.row - down / cell(), drag.column - right / cell());
  } else {
    const pointed = cellAt(placeOf(event)) ?? state.cursor;
    if (pointed) readOut(pointed);
  }
};
canvas.onpointerup = (event) => {
  const pointed = drag && !drag.hasMoved && cellAt(placeOf(event));
  if (pointed) choose(pointed);
  drag = null;
};
canvas.onpointercancel = () => (drag = null);
canvas.onwheel = (event) => {
  // With nothing to zoom out of, the wheel scrolls the page.
  if (event.deltaY > 0 && view.span === length) return;
  event.preventDefault();
  zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 300), placeOf(event));
};

byId("zoom-in").onclick = keys["+"];
byId("zoom-out").onclick = keys["-"];
byId("zoom-all").onclick = keys[0];
byId("threshold").oninput = (event) => setThreshold(event.target.valueAsNumber);
new ResizeObserver(redraw).observe(canvas);

showHeading();
// The threshold was single precision, so 0.3 arrives as 0.30000001.
setThreshold(Number(data.map.threshold.toFixed(4)));
if (pairs.length) stepByRank(1);
else byId("claim").textContent = "The chain is too short to have pairs";
