// Draws the map and its tracks on a canvas. Only marks are drawn, so the time does not grow with the area.

const canvas = byId("map");
const MARGIN = { left: 74, top: 70, end: 40 };
const TRACK = 15;
const FEWEST_RESIDUES = Math.min(length, 12);
const SMALLEST_MARK = 2.4;

// The square of residues in sight.
const view = { row: 0, column: 0, span: length };

const side = () => canvas.clientWidth - MARGIN.left - MARGIN.end;
const cell = () => side() / view.span;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function moveView(row, column, span = view.span) {
  view.span = span;
  view.row = clamp(row, 0, length - span);
  view.column = clamp(column, 0, length - span);
  redraw();
}

// The place `about` stays where it is.
function zoom(factor, about) {
  const span = clamp(view.span / factor, FEWEST_RESIDUES, length);
  const start = (axis) => about[axis] - ((about[axis] - view[axis]) * span) / view.span;
  moveView(start("row"), start("column"), span);
}

function bringIntoView({ row, column }) {
  const start = (at, first) => (at < first || at + 1 > first + view.span ? at - view.span / 2 : first);
  moveView(start(row, view.row), start(column, view.column));
}

// In residues, with fractions.
function placeOf(event) {
  return {
    row: view.row + (event.offsetY - MARGIN.top) / cell(),
    column: view.column + (event.offsetX - MARGIN.left) / cell(),
  };
}

// The nearest mark within a few pixels, or else the cell itself; null off the map.
function cellAt({ row, column }) {
  const isInside = (at, first) => at >= first && at < first + view.span;
  if (!isInside(row, view.row) || !isInside(column, view.column)) return null;
  const [low, high] = [Math.min(row, column) - 0.5, Math.max(row, column) - 0.5];
  let [nearest, reach] = [[Math.round(low), Math.round(high)], 5 / cell()];
  const consider = (i, j) => {
    const apart = Math.max(Math.abs(i - low), Math.abs(j - high));
    if (apart < reach) [nearest, reach] = [[i, j], apart];
  };
  if (truth && row > column) truth.contacts.forEach(([i, j]) => consider(i, j));
  else state.shown.forEach(({ i, j }) => consider(i, j));
  const [i, j] = nearest.map((at) => clamp(at, 0, length - 1));
  return row > column ? { row: j, column: i } : { row: i, column: j };
}

const square = (colour, opacity = 1) => (pen, x, y, size) => {
  pen.fillStyle = colour;
  pen.globalAlpha = opacity;
  pen.fillRect(x - size / 2, y - size / 2, size, size);
  pen.globalAlpha = 1;
};

const marks = {
  shaded: (probability) => square(palette.hit, 0.2 + 0.8 * probability ** 2),
  hit: square(palette.hit),
  truth: square(palette.truth),
  miss(pen, x, y, size) {
    // Too small to show as a cross, and a square is far quicker.
    if (size < 3) return square(palette.miss)(pen, x, y, size);
    const half = size * 0.42;
    Object.assign(pen, { strokeStyle: palette.miss, lineWidth: size * 0.27 });
    line(pen, [x - half, y - half, x + half, y + half], [x - half, y + half, x + half, y - half]);
  },
  unknown(pen, x, y, size) {
    Object.assign(pen, { strokeStyle: palette.unknown, lineWidth: 1 });
    pen.strokeRect(x - size * 0.35, y - size * 0.35, size * 0.7, size * 0.7);
  },
};

function line(pen, ...segments) {
  pen.beginPath();
  for (const [x, y, toX, toY] of segments) {
    pen.moveTo(x, y);
    pen.lineTo(toX, toY);
  }
  pen.stroke();
}

function* residuesFrom(first) {
  for (let at = Math.floor(first); at < Math.min(length, first + view.span); at++) yield at;
}

// Draws along the top. For the left edge, the caller swaps the axes.
function drawTracks(pen, first, size, names) {
  const bars = [[tracks.burial, palette.burial], [tracks.coverage, palette.coverage]];
  pen.save();
  pen.beginPath();
  pen.rect(0, -MARGIN.top, size * view.span, MARGIN.top);
  pen.clip();
  for (const at of residuesFrom(first)) {
    // The overlap hides the seams between residues.
    const [x, width] = [(at - first) * size, size + 0.6];
    const [colour, thickness] = { H: [palette.helix, 13], E: [palette.strand, 7] }[tracks.structure[at]] ?? ["#555", 1];
    pen.fillStyle = colour;
    pen.fillRect(x, -12 - thickness / 2, width, thickness);
    bars.slice(0, names - 1).forEach(([values, barColour], level) => {
      pen.fillStyle = barColour;
      pen.fillRect(x, -25 - level * 20, width, -TRACK * values[at]);
    });
  }
  pen.restore();
}

function drawFrame(pen, size, edge) {
  const names = ["Structure", "Burial", ...(tracks.coverage ? ["Coverage"] : [])];
  drawTracks(pen, view.column, size, names.length);
  pen.save();
  pen.transform(0, 1, 1, 0, 0, 0);
  drawTracks(pen, view.row, size, names.length);
  pen.restore();
  Object.assign(pen, { font: "12px system-ui, sans-serif", fillStyle: "#444", textBaseline: "middle", textAlign: "right" });
  names.forEach((name, level) => pen.fillText(name, -6, -12 - level * 20));

  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((own) => own * size > 42) ?? 1000;
  const label = (at) => (step <= 5 ? residueName(at) : at + 1);
  Object.assign(pen, { strokeStyle: "#e2e2e2", lineWidth: 1 });
  const ticks = (first) =>
    [...residuesFrom(first)]
      .map((at) => [at, (at + 0.5 - first) * size])
      .filter(([at, place]) => (at + 1) % step === 0 && place >= 0 && place <= edge);
  pen.textAlign = "center";
  for (const [at, x] of ticks(view.column)) {
    line(pen, [x, 0, x, edge + 4]);
    pen.fillText(label(at), x, edge + 14);
  }
  pen.textAlign = "left";
  for (const [at, y] of ticks(view.row)) {
    line(pen, [0, y, edge + 3, y]);
    pen.fillText(label(at), edge + 4, y);
  }
  pen.strokeStyle = "#333";
  pen.strokeRect(0, 0, edge, edge);
}

function drawMarks(pen, size, edge) {
  const x = (column) => (column + 0.5 - view.column) * size;
  const y = (row) => (row + 0.5 - view.row) * size;
  const markSize = Math.max(size, SMALLEST_MARK);
  const put = (mark, row, column) => {
    const [atX, atY] = [x(column), y(row)];
    if (Math.min(atX, atY) > -size && Math.max(atX, atY) < edge + size) mark(pen, atX, atY, markSize);
  };
  pen.beginPath();
  pen.rect(0, 0, edge, edge);
  pen.clip();
  pen.strokeStyle = "#999";
  line(pen, [x(-0.5), y(-0.5), x(length), y(length)]);
  truth?.contacts.forEach(([i, j]) => put(marks.truth, j, i));
  for (let rank = state.shown.length - 1; rank >= 0; rank--) {
    const { i, j, probability, touches } = state.shown[rank];
    if (truth) {
      put(touches === undefined ? marks.unknown : touches ? marks.hit : marks.miss, i, j);
    } else {
      const mark = marks.shaded(probability);
      put(mark, i, j);
      put(mark, j, i);
    }
  }
  if (state.cursor) {
    const [atX, atY, half] = [x(state.cursor.column), y(state.cursor.row), markSize / 2 + 3];
    Object.assign(pen, { strokeStyle: "#0005", lineWidth: 1 });
    line(pen, [0, atY, atX - half, atY], [atX, 0, atX, atY - half]);
    Object.assign(pen, { strokeStyle: "#000", lineWidth: 2 });
    pen.strokeRect(atX - half, atY - half, 2 * half, 2 * half);
  }
}

function drawUnobserved(pen, size, edge) {
  pen.fillStyle = palette.unobserved;
  for (const at of truth?.unobserved ?? []) {
    const band = (first) => [at, at + 1.1].map((own) => clamp((own - first) * size, 0, edge));
    const [[left, right], [top, bottom]] = [band(view.column), band(view.row)];
    pen.fillRect(left, 0, right - left, edge);
    pen.fillRect(0, top, edge, bottom - top);
  }
}

function draw() {
  const [pen, size, edge] = [canvas.getContext("2d"), cell(), side()];
  const pixels = Math.round(canvas.clientWidth * devicePixelRatio);
  if (canvas.width !== pixels) canvas.width = canvas.height = pixels;
  pen.clearRect(0, 0, pixels, pixels);
  pen.save();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(MARGIN.left, MARGIN.top);
  drawUnobserved(pen, size, edge);
  drawFrame(pen, size, edge);
  drawMarks(pen, size, edge);
  pen.restore();
  canvas.dataset.span = Math.round(view.span);
}

// Many events in one frame give one drawing.
let frame = 0;
function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function drawLegend() {
  const count = (verdict) => state.shown.filter((pair) => pair.touches === verdict).length;
  const entries = truth
    ? [
        [null, "Above:"],
        [marks.hit, `${count(true)} right`],
        [marks.miss, `${count(false)} wrong`],
        ...(count(undefined) ? [[marks.unknown, `${count(undefined)} unknown`]] : []),
        [null, "Below:"],
        [marks.truth, `${truth.contacts.length} true contacts`],
        ...(truth.unobserved.length ? [[square(palette.unobserved), "unobserved"]] : []),
      ]
    : [[null, "Probability:"], ...[0.1, 0.5, 0.75, 1].map((level) => [marks.shaded(level), `${level}`])];
  entries.push([null, "Predicted:"], [square(palette.helix), "helix"], [square(palette.strand), "strand"]);
  const entry = ([mark, text]) => {
    if (!mark) return element("b", text);
    const sample = Object.assign(element("canvas"), { width: 24, height: 24 });
    mark(sample.getContext("2d"), 12, 12, 22);
    return element("span", sample, text);
  };
  byId("legend").replaceChildren(...entries.map(entry));
}
