"use strict";

const pageRows = 1000;
const language = document.documentElement.lang;

// fill puts values into one of the page's phrases: "{matching} of {all} match".
const fill = (phrase, values) => phrase.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));

// What the reader has chosen is kept in the address, so it survives Back, a reload and a bookmark.
const recall = name => new URLSearchParams(location.search).get(name) ?? "";
function remember(name, value) {
  const address = new URL(location);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
}

// Cells and rows are read only as far as a sort or a filter needs, which spares a long table's page the wait.
class Cell {
  #number; #text;
  constructor(element) { this.element = element; }
  get number() { return this.#number ??= Number(this.element.dataset.sort); }
  get text() { return this.#text ??= this.element.textContent.toLowerCase(); }
  // The value is the text without the range below it.
  get value() { return (this.element.firstChild?.textContent ?? "").trim().toLowerCase(); }
}

class Row {
  #cells = []; #text;
  constructor(element) { this.element = element; }
  cell(column) { return this.#cells[column] ??= new Cell(this.element.cells[column]); }
  get text() { return this.#text ??= Array.from(this.element.cells, cell => cell.textContent).join(" ").toLowerCase(); }
}

const comparisons = {
  "<": (a, b) => a < b, "<=": (a, b) => a <= b, "≤": (a, b) => a <= b,
  ">": (a, b) => a > b, ">=": (a, b) => a >= b, "≥": (a, b) => a >= b,
};

// In a column of percentages 90%, 90 and 0.9 are the same.
function typedNumber(typed, percentages) {
  if (typed === "never") return Infinity;
  const digits = typed.replace(/%$/, "").replace(/,(?=\d{3}(\D|$))/g, "");
  const number = digits ? Number(digits) : NaN;
  return typed.endsWith("%") || percentages && number > 1 ? Number((number / 100).toPrecision(15)) : number;
}

function cellTest(name, operator, typed, percentages) {
  const number = typedNumber(typed, percentages);
  if (comparisons[operator]) return cell => comparisons[operator](cell.number, number);
  const bare = text => text.replace(/[\s[\]]/g, "");
  const equal = name === "diagnosis" ? cell => cell.text.includes(typed) : cell => cell.number === number || bare(cell.value) === bare(typed);
  return operator === "!=" ? cell => !equal(cell) : equal;
}

// parseFilter returns a test for each term: a comparison with a column, or else a word to look for.
// A column has two names, its real one and the one shown.
function parseFilter(query, names, rows) {
  const terms = /([^\s<>=!≤≥]+)\s*([<>!=]=|[<>=≤≥])\s*("[^"]*"|\[[^\]]*\]|\S*)|"[^"]*"|\S+/g;
  const unquoted = text => text.replace(/^"|"$/g, "");
  const tests = [], unknown = [];
  for (const [term, name, operator, typed] of query.toLowerCase().matchAll(terms)) {
    const column = names.findIndex(pair => pair.includes(name));
    if (column < 0) {
      if (name) unknown.push(name);
      tests.push(row => row.text.includes(unquoted(term)));
    } else if (typed) {
      const test = cellTest(names[column][0], operator, unquoted(typed), rows.some(row => row.cell(column).value.endsWith("%")));
      tests.push(row => test(row.cell(column)));
    }
  }
  return { tests, unknown };
}

// sorted puts cells without a number last, whichever way the numbers run. Ties keep the manifest's order.
function sorted(rows, column, sign) {
  const collator = new Intl.Collator(language, { numeric: true });
  const order = (a, b) => isNaN(a.number) - isNaN(b.number) ||
    sign * (isNaN(a.number) ? collator.compare(a.text, b.text) : (a.number > b.number) - (a.number < b.number));
  return [...rows].sort((a, b) => order(a.cell(column), b.cell(column)));
}

// Sorting and filtering work on every row; only the first pages of the outcome are in the document.
function enableTable(table, input, shown, view, more) {
  const headers = [...table.tHead.rows[0].cells];
  const names = headers.map(header => header.dataset.name.toLowerCase());
  const listed = Array.from(table.tBodies[0].rows, element => new Row(element));
  let rows, limit, sortPhrase;
  // An order is a column's name, after a minus sign if it descends.
  const sort = order => {
    const column = names.indexOf(order.replace(/^-/, "")), direction = order.startsWith("-") ? "descending" : "ascending";
    headers.forEach((header, i) => i === column ? header.setAttribute("aria-sort", direction) : header.removeAttribute("aria-sort"));
    rows = column < 0 ? listed : sorted(listed, column, direction === "ascending" ? 1 : -1);
    sortPhrase = column < 0 ? "" : fill(view.dataset[direction], { name: headers[column].textContent });
  };
  const show = newLimit => {
    limit = newLimit;
    const { tests, unknown } = parseFilter(input.value, names.map((name, i) => [name, headers[i].dataset.shown?.toLowerCase() ?? name]), rows);
    const matching = rows.filter(row => tests.every(test => test(row)));
    const values = { shown: limit, matching: matching.length, all: rows.length, filter: input.value, name: unknown[0] };
    table.tBodies[0].replaceChildren(...matching.slice(0, limit).map(row => row.element));
    shown.value = tests.length ? fill(!matching.length && unknown.length ? shown.dataset.unknown : shown.dataset.matching, values) : "";
    view.textContent = [sortPhrase, tests.length ? fill(view.dataset.filtered, values) : ""].join(" ").trim();
    more.hidden = matching.length <= limit;
    more.firstChild.value = fill(more.firstChild.dataset.first, values);
    remember("rows", limit > pageRows && limit);
  };
  headers.forEach((header, column) => header.addEventListener("click", () => {
    const now = header.getAttribute("aria-sort");
    const order = ((now ? now === "ascending" : header.dataset.first === "descending") ? "-" : "") + names[column];
    sort(order);
    show(pageRows);
    if (table.getBoundingClientRect().top < 0) table.scrollIntoView(); // the header follows the reader down; the best rows do not
    remember("sort", order);
  }));
  input.addEventListener("input", () => { show(pageRows); remember("filter", input.value); });
  more.lastChild.addEventListener("click", () => show(limit + pageRows));
  input.value = recall("filter");
  sort(recall("sort"));
  show(Math.max(pageRows, Number(recall("rows")) || 0));
  table.classList.add("paged");
}

// A frame's picture, label and links change together, and only once the picture has arrived.
function enablePlayer(player) {
  const figure = player.closest("figure"), [button, slider, label, template] = player.children;
  const frames = [...template.content.children].map(link => {
    const image = figure.querySelector("img").cloneNode();
    const arrived = new Promise(resolve => { image.onload = () => resolve(true); image.onerror = () => resolve(false); });
    Object.assign(image, { decoding: "sync", src: link.getAttribute("href") });
    return { image, arrived, text: link.textContent, step: link.dataset.step };
  });
  let onShow = slider.value, timer = null;
  const stop = () => { clearInterval(timer); timer = null; button.textContent = button.dataset.play; };
  const show = async () => {
    const wanted = slider.value, { image, arrived, text } = frames[wanted];
    const whole = await arrived;
    if (slider.value !== wanted || !whole) return;
    onShow = wanted;
    figure.querySelector("img").replaceWith(image);
    label.textContent = text;
    slider.setAttribute("aria-valuetext", text);
    for (const link of [label, ...figure.querySelectorAll(".enlarge")]) link.href = image.src;
  };
  const keepPlace = () => remember(figure.id, slider.value !== slider.max && frames[slider.value].step);
  slider.addEventListener("input", () => { stop(); show(); });
  slider.addEventListener("change", keepPlace);
  button.addEventListener("click", () => {
    if (timer) { stop(); slider.value = onShow; return keepPlace(); }
    if (slider.value === slider.max) slider.value = 0;
    show();
    button.textContent = button.dataset.pause;
    timer = setInterval(() => {
      if (!frames[slider.value].image.complete) return;
      slider.stepUp();
      show();
      if (slider.value === slider.max) { stop(); keepPlace(); }
    }, 200);
  });
  // After a rebuild the frames may be at other steps.
  const place = recall(figure.id) ? frames.findIndex(frame => Number(frame.step) >= Number(recall(figure.id))) : -1;
  if (place >= 0) { slider.value = place; show(); }
}

// The picture fills the window, but is never smaller than it was drawn: on a phone it scrolls.
function enableEnlarging(link, dialog) {
  link.addEventListener("click", event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const image = link.closest("figure").querySelector("img").cloneNode();
    const [width, height] = ["width", "height"].map(name => image.getAttribute(name));
    image.style.width = `max(${width}px, min(100%, ${100 * width / height}vh))`;
    dialog.lastChild.replaceChildren(image);
    dialog.showModal();
  });
}

const results = document.getElementById("results"), large = document.getElementById("large");
if (results) enableTable(results, ...["filter", "shown", "view", "more"].map(id => document.getElementById(id)));
document.querySelectorAll(".player").forEach(enablePlayer);
document.querySelectorAll(".enlarge").forEach(link => enableEnlarging(link, large));
large.addEventListener("click", () => large.close());
