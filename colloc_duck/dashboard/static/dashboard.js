// Every view works without this script. It adds completion, the drawer of examples and late wordings.
"use strict";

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

  function show(words) {
    list.replaceChildren(...words.map(({ word, pos }, place) => {
      const option = Object.assign(document.createElement("li"), { id: `${list.id}-${place}`, role: "option" });
      option.dataset.word = word;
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

  async function complete() {
    const word = input.value;
    const query = new URLSearchParams({ word, corpus: document.getElementById("corpus")?.value ?? "" });
    const response = word.trim() && await fetch(`/complete?${query}`);
    const words = response.ok ? await response.json() : [];
    if (input.value === word && document.activeElement === input) show(words);
  }

  input.addEventListener("input", () => {
    choose(-1);
    clearTimeout(timer);
    timer = setTimeout(complete, 120);
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    const count = list.children.length;
    if (event.key === "Enter" && chosen >= 0) input.value = list.children[chosen].dataset.word;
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
    input.value = option.dataset.word;
    input.form.requestSubmit();
  });
}

const drawer = document.getElementById("drawer");

async function showExamples(url) {
  const content = drawer.querySelector("div");
  drawer.dataset.url = url;
  content.textContent = "Finding examples…";
  drawer.showModal();
  const answer = await fetchPage(url).then((page) => page.getElementById("answer"), () => null);
  if (drawer.dataset.url === url) content.replaceChildren(answer ?? "The dashboard did not answer. Is it still running?");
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

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-examples]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    showExamples(link.href);
  } else if (event.target === drawer && event.clientX < drawer.getBoundingClientRect().left) {
    drawer.close();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, select, dialog")) {
    event.preventDefault();
    document.getElementById("search").focus();
  }
});

document.getElementById("corpus")?.addEventListener("change", (event) => {
  event.target.form.querySelectorAll("[name=where]").forEach((condition) => condition.remove());
  if (document.getElementById("search").value) return;
  const url = new URL(location);
  url.searchParams.set("corpus", event.target.value);
  for (const name of ["page", "against", "by", "where"]) url.searchParams.delete(name);
  location.assign(url);
});
