// The pairs from the threshold up, sorted by any column, a page at a time.

const PAGE_ROWS = 15;
const columns = [
  { name: "Rank", value: (pair) => pair.rank, text: (pair) => pair.rank + 1 },
  { name: "i", value: (pair) => pair.i, text: (pair) => residueName(pair.i) },
  { name: "j", value: (pair) => pair.j, text: (pair) => residueName(pair.j) },
  { name: "Separation", value: (pair) => pair.j - pair.i, text: (pair) => pair.j - pair.i },
  { name: "Probability", value: (pair) => pair.probability, text: (pair) => pair.probability.toFixed(3) },
];
if (truth) {
  columns.push({
    name: "Distance, Å",
    value: (pair) => pair.distance ?? -1,
    text: (pair) => (pair.touches === undefined ? "unknown" : `${pair.distance.toFixed(1)} ${pair.touches ? "right" : "wrong"}`),
  });
}

const list = { column: columns[0], direction: 1, sorted: [], page: 0 };

function sortList() {
  const { column, direction } = list;
  list.sorted = [...state.shown].sort((a, b) => direction * (column.value(a) - column.value(b)));
  for (const own of columns) {
    own.heading.setAttribute("aria-sort", own !== column ? "none" : direction > 0 ? "ascending" : "descending");
  }
  byId("count").textContent = `${list.sorted.length} pairs`;
  showPage(0);
}

function listRow(pair) {
  const button = element("button", pair.rank + 1);
  button.setAttribute("aria-label", `Rules for ${residueName(pair.i)} and ${residueName(pair.j)}`);
  const row = element("tr", element("td", button), ...columns.slice(1).map((own) => element("td", own.text(pair))));
  row.dataset.key = key(pair.i, pair.j);
  row.onclick = () => choose({ row: pair.i, column: pair.j });
  return row;
}

function showPage(page) {
  const pages = Math.max(1, Math.ceil(list.sorted.length / PAGE_ROWS));
  if (page < 0 || page >= pages) return;
  list.page = page;
  byId("list").tBodies[0].replaceChildren(...list.sorted.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map(listRow));
  byId("page").textContent = `Page ${page + 1} of ${pages}`;
  // A button that is truly disabled would lose the focus.
  byId("previous").ariaDisabled = page === 0;
  byId("next").ariaDisabled = page + 1 === pages;
  markChosenRow();
}

function markChosenRow() {
  const chosen = state.cursor && `${key(state.cursor.row, state.cursor.column)}`;
  for (const row of byId("list").tBodies[0].rows) row.ariaCurrent = row.dataset.key === chosen ? "true" : null;
}

for (const column of columns) {
  const button = element("button", column.name);
  button.onclick = () => {
    Object.assign(list, { column, direction: list.column === column ? -list.direction : 1 });
    sortList();
  };
  column.heading = Object.assign(element("th", button), { scope: "col" });
  byId("list").tHead.rows[0].append(column.heading);
}
byId("previous").onclick = () => showPage(list.page - 1);
byId("next").onclick = () => showPage(list.page + 1);
