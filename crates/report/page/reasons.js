// The rules behind the chosen pair.

const signed = (thousandths) => `${thousandths < 0 ? "−" : "+"}${(Math.abs(thousandths) / 1000).toFixed(3)}`;
const weightRow = (weight, part, ...content) =>
  element("tr", element("td", signed(weight)), element("td", part), element("td", ...content));

function ruleRow([part, weight, clauses]) {
  const lines = clauses.map((clause, place) => {
    const [words, isOpaque] = data.words[clause];
    return element("div", element("b", place ? "and " : "if "), words, isOpaque ? " [opaque]" : "");
  });
  return weightRow(weight, data.words[part][0], ...lines);
}

function showReasons(i, j) {
  const rationale = data.rationales[pairAt.get(key(i, j))?.rank];
  const [rules, sources] = [byId("rules").tBodies[0], byId("sources")];
  byId("claim").textContent = `${residueName(i)} and ${residueName(j)}`;
  byId("verdict").textContent = `${describe(i, j).replace(/^./, (first) => first.toUpperCase())}.`;
  rules.replaceChildren();
  sources.replaceChildren();
  if (!rationale) {
    const command = element("code", `contactrules explain INPUT ${i + 1} ${j + 1}`);
    if (j - i >= 6) sources.append(`This page holds the rules of the best ${data.rationales.length} pairs. For this one, run `, command);
    return;
  }
  const [letters, strongest, weaker, bias, logOdds, bySource] = rationale;
  byId("verdict").append(` In the rules, ${letters}.`);
  rules.append(
    ...strongest.map((rule) => ruleRow(data.rules[rule])),
    ...weaker.map(([count, weight]) => weightRow(weight, "", `${count} weaker rules ${weight < 0 ? "against" : "for"}`)),
    weightRow(bias, "", "before any rule"),
    weightRow(logOdds, "", element("b", "in all: the log-odds, which is calibrated to the probability")),
  );
  if (bySource.length) {
    sources.append(`By what the rules read: ${bySource.map(([name, weight]) => `${data.words[name][0]} ${signed(weight)}`).join(", ")}.`);
  }
  if (rules.textContent.includes("[opaque]")) {
    sources.append(" [opaque] marks a signal of the language model, which gives no reasons.");
  }
}
