// The embedded prediction, and the state that the parts of the page share. Residues count from 0.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { sequence, tracks, truth } = data.map;
const { palette } = data;
const length = sequence.length;

// Best first. `touches` is undefined where the structure does not say.
const pairs = data.pairs.map(([i, j, chance, tenths, touches], rank) => ({
  rank,
  i,
  j,
  probability: chance / 1e4,
  distance: tenths === undefined ? undefined : tenths / 10,
  touches: touches === undefined ? undefined : touches === 1,
}));

const key = (i, j) => Math.min(i, j) * length + Math.max(i, j);
const pairAt = new Map(pairs.map((pair) => [key(pair.i, pair.j), pair]));
const trueContacts = new Set(truth?.contacts.map(([i, j]) => key(i, j)));

// `shown` is the pairs from the threshold up, and `cursor` the chosen cell.
const state = { shown: [], cursor: null };

const residueName = (at) => `${sequence[at]}${at + 1}`;

// Strings become text nodes, so no name is ever read as markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function structureSays(i, j) {
  if (!truth) return "";
  const numbers = [i, j].map((at) => truth.numbers[at]);
  if (numbers.includes(null)) return "not both observed in the structure";
  const distance = pairAt.get(key(i, j))?.distance;
  const measure = distance === undefined ? "" : `, ${distance.toFixed(1)} Å`;
  const verdict = trueContacts.has(key(i, j)) ? "touch" : "are apart";
  return `residues ${numbers.join(" and ")} of the structure ${verdict}${measure}`;
}

// What is known of a cell, as a sentence with no subject.
function describe(i, j) {
  if (Math.abs(i - j) < 6) return "too near along the chain to be predicted";
  const pair = pairAt.get(key(i, j));
  const chance = pair
    ? `probability ${pair.probability.toFixed(3)}, rank ${pair.rank + 1}`
    : `probability under ${Math.max(0.01, pairs.at(-1)?.probability ?? 0).toFixed(2)}`;
  return [chance, structureSays(i, j)].filter(Boolean).join("; ");
}
