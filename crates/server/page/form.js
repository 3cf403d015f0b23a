// Sends the form, follows the job, and shows its results. The job's id is kept in the address, so
// the page can be reloaded. Everything from the server is put in as text.

const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const LABELS = {
  rr: "CASP RR", rmode1: "RMODE 1", csv: "CSV", json: "JSON", table: "Table", matrix: "Matrix", npy: "NumPy",
  rosetta: "Rosetta", cns: "CNS", boltz: "Boltz", pymol: "PyMOL", chimerax: "ChimeraX",
};

async function ask(address, options) {
  const response = await fetch(address, options);
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

const server = ask("api");

function showProgress(words, share) {
  byId("status").textContent = words;
  byId("progress").hidden = share === undefined;
  byId("progress").value = share ?? 0;
}

function clear() {
  byId("results").hidden = true;
  byId("error").textContent = "";
  byId("notes").replaceChildren();
  showProgress("");
}

function showError(error) {
  showProgress("");
  byId("error").textContent = error.message;
}

async function showResults(job, address) {
  const link = (textContent, path, download = "") => make("a", { textContent, href: `${address}/${path}`, download });
  byId("downloads").replaceChildren(
    make("b", { textContent: "Download" }),
    ...(await server).formats.map((format) => link(LABELS[format], `contacts?format=${format}`)),
    link("Residues", "residues", `${job.target}.residues.json`),
    link("Page", "report.html"),
    link("SVG", "report.svg"),
    link("PNG", "report.png"),
  );
  // Unlike setting `src`, a new frame adds no step to the browser's history.
  byId("report").replaceWith(Object.assign(byId("report").cloneNode(), { src: `${address}/report.html` }));
  const { residues } = await ask(`${address}/residues`);
  byId("residues").tBodies[0].replaceChildren(
    ...residues.map((residue) => {
      const row = make("tr");
      row.append(...Object.values(residue).map((textContent) => make("td", { textContent })));
      return row;
    }),
  );
  byId("results").hidden = false;
  showProgress(`Done: ${job.target}`);
}

async function follow() {
  const id = location.hash.slice(1);
  clear();
  if (!/^[0-9a-f]+$/.test(id)) return;
  const address = `api/jobs/${id}`;
  for (let wait = 0; ; wait = 1) {
    const job = await ask(`${address}?wait=${wait}`);
    if (location.hash.slice(1) !== id) return;
    byId("notes").replaceChildren(...job.notes.map((textContent) => make("li", { textContent })));
    if (job.state === "failed") throw new Error(job.error);
    if (job.state === "done") return showResults(job, address);
    if (job.state === "queued") showProgress(`Waiting behind ${job.ahead} other jobs`, 0);
    else showProgress(`${job.step}…`, (job.done + 0.5) / job.steps);
  }
}

async function submit() {
  const body = new FormData(byId("form"));
  const size = [...body.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0);
  const { max_upload: limit } = await server;
  clear();
  // A browser that is refused in mid-upload shows no reason.
  if (size > limit) throw new Error(`the upload is over the limit of ${limit / 2 ** 20} MiB; compress it, or raise --max-upload`);
  showProgress("Sending…", 0);
  location.hash = (await ask("api/jobs", { method: "POST", body })).id;
}

function drop(event) {
  const [inputs, natives] = [new DataTransfer(), new DataTransfer()];
  for (const file of event.dataTransfer.files) {
    (/\.(pdb|ent|cif|mmcif)(\.\w+)?$/i.test(file.name) ? natives : inputs).items.add(file);
  }
  if (natives.files.length) byId("native").files = natives.files;
  if (inputs.files.length) byId("files").files = inputs.files;
}

// Dragged text, and a file dropped on a file's own field, are left to the browser.
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    const isOurs = event.dataTransfer.types.includes("Files") && event.target.type !== "file";
    document.body.classList.toggle("dropping", isOurs && name === "dragover");
    if (isOurs) event.preventDefault();
    if (isOurs && name === "drop") drop(event);
  });
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  submit().catch(showError);
};
onhashchange = () => follow().catch(showError);
onhashchange();
server.then(({ models }) => byId("model").append(...models.map((name) => new Option(name))), showError);
