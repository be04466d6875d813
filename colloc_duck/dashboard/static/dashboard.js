// Every view works without this script. It adds completion, the drawer of examples, late wordings and some keys.
"use strict";

const menu = document.getElementById("corpus");
const drawer = document.getElementById("drawer");

async function fetchPage(url) {
  const response = await fetch(url);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function addCompletion(input, index) {
  const list = Object.assign(document.createElement("ul"), { id: `completions-${index}`, role: "listbox", hidden: true });
  list.ariaLabel = "Words";
  input.after(list);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  let chosen = -1;
  let timer;
  let picked;

  function show(words) {
    list.replaceChildren(...words.map(({ word, pos }, place) => {
      const option = Object.assign(document.createElement("li"), { id: `${list.id}-${place}`, role: "option" });
      Object.assign(option.dataset, { word, pos });
      option.append(
        Object.assign(document.createElement("bdi"), { textContent: word }),
        Object.assign(document.createElement("small"), { textContent: pos }),
      );
      return option;
    }));
    list.hidden = !words.length;
    input.ariaExpanded = String(!list.hidden);
    choose(-1);
  }

  function choose(place) {
    chosen = place;
    [...list.children].forEach((option, each) => { option.ariaSelected = String(each === place); });
    input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  }

  function pick(option) {
    picked = option.dataset;
    input.value = picked.word;
  }

  async function complete() {
    const word = input.value;
    const query = new URLSearchParams({ word, corpus: menu?.dataset.name ?? "" });
    const response = word.trim() && await fetch(`/complete?${query}`);
    const words = response.ok ? await response.json() : [];
    if (input.value === word && document.activeElement === input) show(words);
  }

  input.addEventListener("input", () => {
    picked = undefined;
    choose(-1);
    clearTimeout(timer);
    timer = setTimeout(complete, 120);
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    const count = list.children.length;
    if (event.key === "Enter" && chosen >= 0) pick(list.children[chosen]);
    if (event.key === "ArrowDown") choose((chosen + 1) % count);
    else if (event.key === "ArrowUp") choose((chosen > 0 ? chosen : count) - 1);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const option = event.target.closest("li");
    if (!option) return;
    pick(option);
    input.form.requestSubmit();
  });
  // A completion is a lemma with its tag. What is typed may be any form.
  input.form.addEventListener("formdata", ({ formData }) => {
    const isPicked = picked?.word === input.value;
    if (isPicked) formData.set("pos", picked.pos);
    if (input.name !== "word") return;
    if (isPicked) formData.set("lemma", "1");
    else if (input.value !== input.defaultValue) formData.delete("lemma");
  });
  addEventListener("pageshow", () => {
    picked = undefined;
    show([]);
  });
}

// The drawer shows what the address names after #examples?, so Back and bookmarks work on it too.
async function showExamples() {
  const { hash } = location;
  if (!hash.startsWith("#examples?")) return drawer.close();
  const content = drawer.querySelector("div");
  content.textContent = "Finding examples…";
  if (!drawer.open) drawer.show();
  const page = await fetchPage(`/${hash.slice(1)}`).catch(() => null);
  const answer = page?.querySelector("#answer, #fault") ?? "The dashboard did not answer. Is it still running?";
  if (location.hash === hash) content.replaceChildren(answer);
}

function forgetExamples() {
  if (drawer.open || !location.hash.startsWith("#examples?")) return;
  if (history.state?.isDrawer) history.back();
  else history.replaceState(null, "", location.pathname + location.search);
}

async function addWordings(offer) {
  offer.hidden = true;
  const page = await fetchPage(offer.querySelector("a").href).catch(() => null);
  const collocates = (root) => [...root.querySelectorAll(".word")].map((word) => word.textContent).join("\t");
  // The corpus may have been reloaded in between.
  offer.hidden = page !== null && collocates(page) === collocates(document);
  if (!offer.hidden) return;
  const found = page.querySelectorAll(".card");
  document.querySelectorAll(".card").forEach((card, index) => card.replaceWith(found[index]));
}

document.querySelectorAll("[data-complete]").forEach(addCompletion);
document.querySelectorAll("#wordings").forEach(addWordings);

showExamples();
addEventListener("hashchange", showExamples);
drawer.addEventListener("close", forgetExamples);

// A page that Back brings out of the browser's cache still has what was typed before leaving it.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const form of document.forms) form.reset();
  menu?.removeAttribute("open");
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-examples]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    // Closing returns to the sketch, however many collocates were opened in turn.
    if (drawer.open) history.replaceState(history.state, "", `#examples${link.search}`);
    else history.pushState({ isDrawer: true }, "", `#examples${link.search}`);
    showExamples();
  }
  if (!menu?.contains(event.target)) menu?.removeAttribute("open");
});

document.addEventListener("keydown", (event) => {
  const search = document.getElementById("search");
  if (event.key === "Escape" && !event.defaultPrevented) drawer.close();
  if (event.key === "/" && (event.target === search ? !search.value : !event.target.closest("input, select"))) {
    event.preventDefault();
    search.focus();
    search.select();
  }
});

// Arrows only move through the corpora. Enter loads one.
menu?.addEventListener("keydown", (event) => {
  const buttons = [...menu.querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  menu.open = step !== 0;
  const place = buttons.indexOf(event.target.closest("button") ?? menu.querySelector("[aria-current]"));
  (step ? buttons.at((place + step) % buttons.length) : menu.querySelector("summary")).focus();
});
