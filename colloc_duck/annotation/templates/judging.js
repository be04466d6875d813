// The three views of the page, and its keys.
const LISTED = 100;
const $ = id => document.getElementById(id);
const main = document.querySelector("main");
const labelButtons = [...$("labels").children];
const fields = task.answers.slice(1).map($);
const steps = []; // What this tab can undo.
let place = 0, view = "help", complaint = "", clickedAt = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const number = count => count.toLocaleString("en");
const pairOf = candidate => `${candidate.base} + ${candidate.collocate}`;
const isolated = text => element("bdi", {}, text);
const bare = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function show(wanted, at = place) {
  view = wanted;
  place = at;
  complaint = "";
  for (const each of ["help", "list", "candidate"]) $(each).hidden = each !== view;
  $("answer").hidden = view !== "candidate";
  if (view === "candidate") drawCandidate(candidates[place]);
  draw();
  main.focus();
  main.scrollTop = 0;
  scrollTo(0, 0);
}

// The next candidate without a label, or the list if there is none.
function goOn(from) {
  const ahead = candidates.findIndex((candidate, at) => at >= from && !candidate.label);
  const open = ahead >= 0 ? ahead : candidates.findIndex(candidate => !candidate.label);
  if (open >= 0) show("candidate", open); else show("list");
}

function drawCandidate(candidate) {
  const lang = candidate.language ?? "";
  const about = [`${number(place + 1)} of ${number(candidates.length)}`, lang, candidate.relation, candidate.description];
  $("about").replaceChildren(...about.filter(Boolean).flatMap(text => [" · ", isolated(text)]).slice(1));
  Object.assign($("pair"), { lang, textContent: pairOf(candidate) });
  Object.assign($("wording"), { lang, textContent: candidate.wording ?? "" });
  $("votes").replaceChildren(...(candidate.votes?.split("\n") ?? []).map(vote => element("span", { dir: "auto" }, vote)));
  const lists = candidate.list_a ? Object.entries({ A: candidate.list_a, B: candidate.list_b }) : [];
  $("lists").replaceChildren(...lists.map(([title, words]) => element("div", {},
    element("h2", {}, title), element("ol", { lang }, ...words.map(word => element("li", {}, isolated(word)))))));
  $("examples").replaceChildren(...candidate.examples.map(([source, ...segments]) => element("blockquote", { dir: "auto" },
    element("p", { lang }, ...segments.map((text, at) => at % 2 ? element("mark", {}, text) : text)),
    element("cite", {}, isolated(source ?? "")))));
}

function drawList(judged) {
  const left = candidates.length - judged;
  $("state").textContent = left ? `${number(left)} left to judge` : "All are judged. Save the file and send it back.";
  const wanted = bare($("find").value.trim()), chosen = $("filter").selectedIndex, labels = [null, "", ...task.labels];
  const has = label => candidate => label === null || (candidate.label ?? "") === label;
  $("filter").replaceChildren(...labels.map((label, at) =>
    new Option(`${["any", "none yet"][at] ?? label} (${number(candidates.filter(has(label)).length)})`, at, false, at === chosen)));
  const found = candidates.filter(has(labels[$("filter").selectedIndex])).filter(each => !wanted || bare(pairOf(each)).includes(wanted));
  $("found").replaceChildren(...found.slice(0, LISTED).map(candidate => element("button",
    { onclick: () => show("candidate", candidates.indexOf(candidate)) },
    isolated(pairOf(candidate)), element("span", { className: "aside" }, isolated(candidate.label || "–")))));
  $("more").textContent = found.length > LISTED ? `And ${number(found.length - LISTED)} more. Type a word to find it.` : found.length ? "" : "Nothing fits.";
}

// Everything that an answer can change, in this tab or another.
function draw() {
  const candidate = candidates[place], judged = candidates.filter(each => each.label).length, changes = unsaved().length;
  $("count").textContent = `${number(judged)} of ${number(candidates.length)} judged`;
  $("progress").value = judged;
  $("saved").textContent = changes ? `${number(changes)} ${changes > 1 ? "changes are" : "change is"} not in a saved file yet.`
    : savedUpTo ? `Saved. Send back the latest ${task.file}.` : "Nothing to save yet.";
  for (const id of ["save", "saved"]) $(id).classList.toggle("unsaved", changes > 0);
  $("save").disabled = !changes && !savedUpTo;
  document.title = document.title.replace(/^(● )?/, changes ? "● " : "");
  $("fault").textContent = complaint || (unkept.size ? "This browser is not keeping your work. Save the file before you close it." : "");
  $("fault").hidden = !$("fault").textContent;
  $("start").textContent = judged ? "Go on judging" : "Start judging";
  labelButtons.forEach((button, at) => button.setAttribute("aria-pressed", candidate.label === task.labels[at]));
  for (const field of fields) if (field.value !== (candidate[field.id] ?? "")) field.value = candidate[field.id] ?? "";
  const last = steps.at(-1);
  $("last").replaceChildren(...last ? [isolated(last.label), ": ", isolated(pairOf(candidates[last.place]))] : []);
  $("undo").disabled = !last;
  $("previous").disabled = !place;
  $("next").disabled = place === candidates.length - 1;
  if (view === "list") drawList(judged);
}

function judge(label) {
  const candidate = candidates[place];
  refresh([candidate]);
  steps.push({ place, label, before: candidate.label ?? "" });
  change(candidate, "label", label);
  goOn(place + 1);
}

function undo() {
  const step = steps.pop(), candidate = candidates[step.place];
  refresh([candidate]);
  if (candidate.label === step.label) change(candidate, "label", step.before); // Else another tab has changed it since.
  show("candidate", step.place);
}

// A key goes by its Latin letter or digit, and in other layouts by its place on the keyboard.
function keyOf({ key, code }) {
  if (/^[A-Z][a-z]/.test(key)) return { ArrowLeft: "←", ArrowRight: "→" }[key] ?? key;
  return (/^[a-z0-9]$/i.test(key) ? key : code.replace(/^(Key|Digit|Numpad)/, "")).toLowerCase();
}

const controls = new Map([...document.querySelectorAll("[data-key]")].map(control => [control.dataset.key, control]));
for (const [key, control] of controls) {
  control.insertBefore(element("kbd", { ariaHidden: "true" }, key), control.querySelector("input"));
}

addEventListener("keydown", event => {
  if (event.altKey || event.isComposing) return;
  const key = keyOf(event), isTyping = event.target.matches("input, select");
  let control;
  if (event.ctrlKey || event.metaKey) control = { s: $("save"), z: isTyping ? null : $("undo") }[key];
  else if (!isTyping) control = key === "Enter" && view === "help" && event.target === main ? $("start") : controls.get(key);
  else if (["Enter", "Escape"].includes(key) && event.target.matches(".fields input")) main.focus();
  if (!control || (control.closest("[hidden]") && control !== $("undo"))) return;
  event.preventDefault();
  if (!event.repeat || "←→".includes(key)) control.click(); // A key that is held down labels only one candidate.
});

labelButtons.forEach((button, at) => button.onclick = ({ detail, timeStamp }) => {
  if (detail > 1 && timeStamp - clickedAt < 300) return; // A double click would label a candidate unseen.
  clickedAt = timeStamp;
  judge(task.labels[at]);
});
for (const field of fields) field.oninput = () => { change(candidates[place], field.id, field.value); draw(); };
$("find").oninput = $("filter").onchange = draw;
$("undo").onclick = undo;
$("previous").onclick = () => show("candidate", place - 1);
$("next").onclick = () => show("candidate", place + 1);
$("start").onclick = () => goOn(place);
for (const each of ["help", "list"]) $(`show-${each}`).onclick = () => show(view === each ? "candidate" : each);
$("save").onclick = () => { download(); draw(); };
$("open").onchange = async ({ target }) => {
  const [file] = target.files;
  if (upload(await file.text())) goOn(0);
  else complaint = `${file.name} is not a file that this page saved for ${task.annotator}, or it has been edited. Nothing was taken from it.`;
  target.value = "";
  draw();
};
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(task.store)) return;
  refresh([byId.get(key.slice(task.store.length))].filter(Boolean));
  draw();
});
addEventListener("beforeunload", event => {
  if (unsaved().some(candidate => unkept.has(candidate))) event.preventDefault();
});

refresh();
if (candidates.some(candidate => candidate.time)) goOn(0); else show("help");
