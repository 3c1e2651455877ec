
const rowsPerPage = 1000;

// sortRows puts cells without a number last, whichever way the numbers run. Ties keep the manifest's order.
function sortRows(rows, column, descending) {
  const collator = new Intl.Collator(language, { numeric: true });
  const sign = descending ? -1 : 1;
  const compare = (a, b) => {
    if (isNaN(a.number) !== isNaN(b.number)) return isNaN(a.number) ? 1 : -1;
    if (isNaN(a.number)) return sign * collator.compare(a.searchText, b.searchText);
    return a.number === b.number ? 0 : sign * Math.sign(a.number - b.number);
  };
  return [...rows].sort((a, b) => compare(a.cell(column), b.cell(column)));
}

// enableTable sets up sorting, the filter, paging and the download.
// All of them cover every row, though only the first pages of rows are in the document.
function enableTable(table) {
  const input = document.getElementById("filter");
  const filterStatus = document.getElementById("filter-status");
  const printNote = document.getElementById("print-note");
  const pager = document.getElementById("pager");
  const download = document.getElementById("download-table");
  const phrases = table.dataset;
  const columns = Array.from(table.tHead.rows[0].cells, header => new Column(header));
  const allRows = Array.from(table.tBodies[0].rows, element => new Row(element));
  let sortedRows = allRows;
  let matchingRows = allRows;
  let sortNote = "";
  let limit = rowsPerPage;

  // An order is a column's name in lower case, after a minus sign if it descends.
  const orderOf = (column, descending) => (descending ? "-" : "") + column.name.toLowerCase();

  function sort(order) {
    sortedRows = allRows;
    for (const column of columns) {
      column.header.removeAttribute("aria-sort");
      const descending = order === orderOf(column, true);
      if (descending || order === orderOf(column, false)) {
        const direction = descending ? "descending" : "ascending";
        column.header.setAttribute("aria-sort", direction);
        sortedRows = sortRows(allRows, column, descending);
        sortNote = fillIn(phrases[direction], { name: column.title });
      }
    }
  }

  function showRows(newLimit) {
    limit = newLimit;
    const filter = new Filter(input.value, columns, allRows, phrases);
    matchingRows = sortedRows.filter(row => filter.matches(row));
    table.tBodies[0].replaceChildren(...matchingRows.slice(0, limit).map(row => row.element));

    const values = { shown: limit, matching: matchingRows.length, all: allRows.length, filter: input.value };
    const filtered = filter.tests.length > 0;
    filterStatus.value = filter.hints[0] ?? (filtered ? fillIn(phrases.matching, values) : "");
    filterStatus.classList.toggle("bad", filter.hints.length > 0);
    printNote.textContent = `${sortNote} ${filtered ? fillIn(phrases.filtered, values) : ""}`.trim();
    pager.hidden = matchingRows.length <= limit;
    pager.querySelector("output").value = fillIn(phrases.paged, values);
    setParameter("rows", limit > rowsPerPage ? limit : "");
  }

  for (const column of columns) {
    column.header.addEventListener("click", () => {
      const current = column.header.getAttribute("aria-sort");
      const descending = current ? current === "ascending" : column.header.dataset.first === "descending";
      const order = orderOf(column, descending);
      sort(order);
      showRows(rowsPerPage);
      setParameter("sort", order);
      // The header is sticky, so it can be clicked while the first rows are far above.
      if (table.getBoundingClientRect().top < 0) table.scrollIntoView();
    });
  }
  input.addEventListener("input", () => {
    showRows(rowsPerPage);
    setParameter("filter", input.value);
  });
  pager.querySelector("button").addEventListener("click", () => showRows(limit + rowsPerPage));
  download.addEventListener("click", () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([toCSV(columns, matchingRows)], { type: "text/csv" }));
    link.download = download.textContent;
    link.click();
    URL.revokeObjectURL(link.href);
  });

  input.value = getParameter("filter");
  sort(getParameter("sort"));
  showRows(Math.max(rowsPerPage, Number(getParameter("rows")) || 0));
  table.classList.add("paged");
}

document.querySelectorAll("#results").forEach(enableTable);
