"use strict";

const pageRows = 1000;
const grouped = n => n.toLocaleString("en");

// A cell's value is its text without the range below it.
function readRow(element) {
  const cells = [...element.cells].map(cell => ({
    number: Number(cell.dataset.sort),
    text: cell.textContent.toLowerCase(),
    value: (cell.firstChild?.textContent ?? "").trim().toLowerCase(),
  }));
  return { element, cells, text: cells.map(cell => cell.text).join(" ") };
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
function parseFilter(query, names, rows) {
  const terms = /([^\s<>=!≤≥]+)\s*([<>!=]=|[<>=≤≥])\s*("[^"]*"|\[[^\]]*\]|\S*)|"[^"]*"|\S+/g;
  const unquoted = text => text.replace(/^"|"$/g, "");
  const tests = [], unknown = [];
  for (const [term, name, operator, typed] of query.toLowerCase().matchAll(terms)) {
    const column = names.indexOf(name);
    if (column < 0) {
      if (name) unknown.push(name);
      tests.push(row => row.text.includes(unquoted(term)));
    } else if (typed) {
      const test = cellTest(name, operator, unquoted(typed), rows.some(row => row.cells[column].value.endsWith("%")));
      tests.push(row => test(row.cells[column]));
    }
  }
  return { tests, unknown };
}

// Sorting and filtering work on every row; only the first pages of the outcome are in the document.
function enableTable(table, input, shown, more) {
  const headers = [...table.tHead.rows[0].cells];
  const names = headers.map(header => header.textContent.toLowerCase());
  const rows = [...table.tBodies[0].rows].map(readRow);
  const collator = new Intl.Collator("en", { numeric: true });
  let limit;
  const show = newLimit => {
    limit = newLimit;
    const { tests, unknown } = parseFilter(input.value, names, rows);
    const matching = rows.filter(row => tests.every(test => test(row)));
    table.tBodies[0].replaceChildren(...matching.slice(0, limit).map(row => row.element));
    shown.value = tests.length ? `${grouped(matching.length)} of ${grouped(rows.length)} match` : "";
    if (!matching.length && unknown.length) shown.value = `No column is named ${unknown[0]}`;
    more.hidden = matching.length <= limit;
    more.firstChild.value = `The first ${grouped(limit)} of ${grouped(matching.length)} rows. Sorting and the filter cover them all.`;
  };
  headers.forEach((header, column) => header.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headers.forEach(other => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    // Cells without a number go last, whichever way the numbers run.
    const order = (a, b) => isNaN(a.number) - isNaN(b.number) ||
      sign * (isNaN(a.number) ? collator.compare(a.text, b.text) : (a.number > b.number) - (a.number < b.number));
    rows.sort((a, b) => order(a.cells[column], b.cells[column]));
    show(pageRows);
  }));
  input.addEventListener("input", () => show(pageRows));
  more.lastChild.addEventListener("click", () => show(limit + pageRows));
  show(pageRows);
  table.classList.add("paged");
}

function enablePlayer(player) {
  const [button, slider, label, template] = player.children;
  const frames = template.content.children;
  const image = player.parentElement.querySelector("img");
  let timer = null;
  const show = () => {
    image.src = frames[slider.value].getAttribute("href");
    label.value = frames[slider.value].textContent;
  };
  const stop = () => { clearInterval(timer); timer = null; button.textContent = "Play"; };
  slider.addEventListener("input", () => { stop(); show(); });
  button.addEventListener("click", () => {
    if (timer) return stop();
    if (slider.value === slider.max) slider.value = 0;
    show();
    button.textContent = "Pause";
    timer = setInterval(() => {
      slider.stepUp();
      show();
      if (slider.value === slider.max) stop();
    }, 200);
  });
}

const results = document.getElementById("results");
if (results) enableTable(results, ...["filter", "shown", "more"].map(id => document.getElementById(id)));
document.querySelectorAll(".player").forEach(enablePlayer);
