
// The rows and cells of the results table. Each is read from its element only when a sort or the filter
// first needs it, so that a long table's page opens quickly.

// Other spellings of the filter's signs, among them those of a Chinese keyboard.
const signSpellings = [
  [/《/g, "<"], [/》/g, ">"], [/【/g, "["], [/】/g, "]"], [/、/g, ","], [/[“”]/g, '"'], [/−/g, "-"],
  [/<\s*=|=\s*<|[≤≦⩽]/g, "<="], [/>\s*=|=\s*>|[≥≧⩾]/g, ">="], [/!\s*=+|<>|≠/g, "!="], [/==+/g, "="],
];

// normalize gives typed text and the table's text one spelling: lower case, half-width, and ASCII signs.
function normalize(text) {
  let normal = text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
  for (const [spelling, sign] of signSpellings) normal = normal.replace(spelling, sign);
  return normal;
}

// withoutBrackets makes the list "[8, 8]" equal to "8,8".
function withoutBrackets(text) {
  return text.replace(/[[\]]/g, "").replace(/ ?, ?/g, ",").trim();
}

// parseNumber reads "1,200", "1e-3", "90%" and "never". Anything else is NaN.
function parseNumber(text) {
  if (text === "never") return Infinity;
  let digits = text.replace(/ ?%$/, "");
  if (/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits)) digits = digits.replaceAll(",", "");
  if (digits === "") return NaN;
  return text.endsWith("%") ? fromPercent(Number(digits)) : Number(digits);
}

// fromPercent rounds the quotient, so that 90.75% is exactly the number that 0.9075 is.
function fromPercent(percent) {
  return Number((percent / 100).toPrecision(15));
}

class Cell {
  #number; #shownNumber; #spellings; #searchText;

  constructor(element) { this.element = element; }

  // number has all its digits. It is NaN for text.
  get number() { return this.#number ??= Number(this.element.dataset.sort); }

  // range is the text below the value: "0.1 to 0.3".
  get range() { return this.element.querySelector("small")?.textContent ?? ""; }

  // shownValue is the text without the range.
  get shownValue() {
    const text = this.element.textContent;
    return text.slice(0, text.length - this.range.length).trim();
  }

  // realValue is the value as a manifest spells it, whatever `rename` and `language` show.
  get realValue() { return this.element.dataset.value ?? this.shownValue; }

  // shownNumber is the number as it is rounded on the page. Of the bound "≤ 100" it is 100.
  get shownNumber() {
    return this.#shownNumber ??= Number.isFinite(this.number) ? parseNumber(this.shownValue.replace("≤ ", "")) : this.number;
  }

  // spellings are the texts that the filter's "=" accepts for the cell.
  get spellings() {
    return this.#spellings ??= [this.shownValue, this.realValue].map(text => withoutBrackets(normalize(text)));
  }

  // searchText is where the filter looks for a word.
  get searchText() {
    return this.#searchText ??= normalize(`${this.element.textContent} ${this.element.dataset.value ?? ""}`);
  }
}

class Row {
  #cells = []; #searchText;

  constructor(element) { this.element = element; }

  cell(column) { return this.#cells[column.index] ??= new Cell(this.element.cells[column.index]); }

  // searchText is where the filter looks for a word.
  get searchText() {
    if (this.#searchText === undefined) {
      const texts = Array.from(this.element.cells, cell => `${cell.textContent} ${cell.dataset.value ?? ""}`);
      this.#searchText = normalize(texts.join(" "));
    }
    return this.#searchText;
  }
}

class Column {
  constructor(header) {
    this.header = header;
    this.index = header.cellIndex;
    this.name = header.dataset.name;
    this.title = header.dataset.title;
    this.isDiagnosis = header.classList.contains("diagnosis");
  }
}
