"use strict";

function enableSorting(table) {
  const headers = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator("en", { numeric: true });
  headers.forEach((header, column) => header.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headers.forEach(other => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const rows = [...table.tBodies[0].rows].map(row => {
      const cell = row.cells[column];
      return { row, number: Number(cell.dataset.sort), text: cell.textContent };
    });
    // Cells without a number go last, whichever way the numbers run.
    rows.sort((a, b) => isNaN(a.number) - isNaN(b.number) ||
      sign * (isNaN(a.number) ? collator.compare(a.text, b.text) : (a.number > b.number) - (a.number < b.number)));
    table.tBodies[0].append(...rows.map(entry => entry.row));
  }));
}

function enableFiltering(table, input, shown) {
  const rows = [...table.tBodies[0].rows].map(row =>
    ({ row, text: [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase() }));
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/);
    rows.forEach(({ row, text }) => { row.hidden = !words.every(word => text.includes(word)); });
    shown.value = input.value ? `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length} shown` : "";
  });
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
if (results) {
  enableSorting(results);
  enableFiltering(results, document.getElementById("filter"), document.getElementById("shown"));
}
document.querySelectorAll(".player").forEach(enablePlayer);
