
// toCSV writes rows of the results table, with real names and values, and numbers with all their digits.
// A metric's range over the repeats gets a column of its own.
function toCSV(columns, rows) {
  const fields = [];
  for (const column of columns) {
    if (column.isDiagnosis && column.header.hidden) continue;
    const suffix = column.header.dataset.statistic ? "_" + column.header.dataset.statistic : "";
    fields.push({ name: column.name + suffix, of: row => csvValue(row.cell(column)) });
    if (rows.some(row => row.cell(column).range)) {
      fields.push({ name: column.name + "_range", of: row => row.cell(column).range });
    }
  }
  const header = fields.map(field => field.name);
  const records = rows.map(row => fields.map(field => field.of(row)));
  const text = [header, ...records].map(record => record.map(escapeCSV).join(",") + "\n").join("");
  const byteOrderMark = /[^\0-\x7f]/.test(text) ? "\ufeff" : ""; // Excel needs it to read UTF-8
  return byteOrderMark + text;
}

function csvValue(cell) {
  if (cell.number === Infinity) return "never";
  if (!isNaN(cell.number)) return String(cell.number);
  return cell.realValue;
}

// escapeCSV quotes a field. A text that a spreadsheet would run as a formula gets an apostrophe in front.
function escapeCSV(text) {
  const isFormula = /^[=+\-@\t\r]/.test(text) && !/^[+-][\d.]+(e[+-]?\d+)?$/i.test(text);
  const field = isFormula ? "'" + text : text;
  return /^\s|[",\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
}
