// The annotator's answers, in the browser's store and in a file.
const task = JSON.parse(document.getElementById("task").textContent);
const { candidates } = task;
const byId = new Map(candidates.map(candidate => [candidate.id, candidate]));
const COLUMNS = ["base", "collocate", "relation", "language", ...task.answers, "annotator", "id", "judged_at"];
const unkept = new Set(); // Candidates whose answers the browser would not store.
let savedUpTo = 0;

// Each candidate has an entry of its own, so two tabs cannot erase each other's work.
function stored(name) {
  try { return JSON.parse(localStorage.getItem(task.store + name)); } catch { return null; }
}

function store(name, value) {
  try { localStorage.setItem(task.store + name, JSON.stringify(value)); return true; } catch { return false; }
}

// An entry is a time and the answers. The later one wins.
function take(candidate, entry) {
  if (!entry || !(entry[0] > (candidate.time ?? 0))) return false;
  candidate.time = entry[0];
  task.answers.forEach((column, place) => candidate[column] = entry[place + 1]);
  return true;
}

function refresh(some = candidates) {
  for (const candidate of some) take(candidate, stored(candidate.id));
  savedUpTo = Math.max(savedUpTo, stored("saved"));
}

function keep(candidate, entry) {
  if (!take(candidate, entry)) return;
  if (store(candidate.id, entry)) unkept.delete(candidate); else unkept.add(candidate);
}

function change(candidate, column, value) {
  refresh([candidate]);
  if ((candidate[column] ?? "") === value) return;
  const time = Math.max(Date.now(), savedUpTo + 1, (candidate.time ?? 0) + 1); // A clock may be set back.
  keep(candidate, [time, ...task.answers.map(each => each === column ? value : candidate[each] ?? "")]);
}

const unsaved = () => candidates.filter(candidate => candidate.time > savedUpTo);

// An apostrophe keeps a spreadsheet from running a cell. The import removes it.
const guarded = text => text.replace(new RegExp(`^(?=${task.formula})`), "'");
const unguarded = text => text.replace(new RegExp(`^'(?=${task.formula})`), "");

function download() {
  refresh();
  const touched = candidates.filter(candidate => candidate.time);
  const rows = touched.map(candidate => {
    const row = { ...candidate, annotator: task.annotator, judged_at: new Date(candidate.time).toISOString() };
    return COLUMNS.map(column => `"${guarded(row[column] ?? "").replaceAll('"', '""')}"`);
  });
  const file = new Blob(["\ufeff", [COLUMNS, ...rows].join("\r\n"), "\r\n"], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: task.file }).click();
  savedUpTo = touched.reduce((latest, candidate) => Math.max(latest, candidate.time), savedUpTo);
  store("saved", savedUpTo);
}

// Takes all of a file that `download` wrote, or nothing.
function upload(text) {
  const cells = [...text.matchAll(/"((?:[^"]|"")*)"/g)].map(([, cell]) => unguarded(cell.replaceAll('""', '"')));
  const rows = [];
  for (let at = 0; at < cells.length; at += COLUMNS.length) {
    rows.push(Object.fromEntries(COLUMNS.map((column, place) => [column, cells[at + place]])));
  }
  const ours = rows.filter(row => byId.has(row.id));
  const fits = row => row.annotator === task.annotator && Date.parse(row.judged_at) && ["", ...task.labels].includes(row.label);
  if (!ours.length || !rows.every(fits)) return false;
  refresh();
  for (const row of ours) keep(byId.get(row.id), [Date.parse(row.judged_at), ...task.answers.map(column => row[column])]);
  return true;
}
