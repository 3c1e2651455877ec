
// The filter of the results table. A query is a list of terms, and a row must match them all:
//
//   stuck                 a word, or "some words", anywhere in the row
//   activation=tanh,relu  a column that has one of some values, or with != none of them
//   cost<=0.3             a column whose number, as it is shown, is on one side of a limit

const separators = /^(?:[ ,;&]|and(?= |$)|且)+/;
const operator = /^ ?(<=|>=|!=|[<>=:]) ?/;
const quotedText = /^"([^"]*)"?/;
const bracketedList = /^\[[^\]]*\]?/;
const unquotedValue = /^(?:[^ ,;&且]|,(?=\d))+(?: %)?/;

const inequalities = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

// A Filter is a parsed query. It knows the table's names and values, so those with spaces need no quotes.
class Filter {
  tests = []; // a function of a row for each term
  hints = []; // what is wrong with the query
  #rest; // the part of the query that is still to be parsed
  #columns; #rows; #phrases;

  constructor(query, columns, rows, phrases) {
    this.#rest = normalize(query);
    this.#columns = columns;
    this.#rows = rows;
    this.#phrases = phrases;
    this.#take(separators);
    while (this.#rest !== "") {
      this.#parseTerm();
      this.#take(separators);
    }
  }

  matches(row) { return this.tests.every(test => test(row)); }

  // take consumes a pattern at the start of the query, and returns the match or null.
  #take(pattern) {
    const match = this.#rest.match(pattern);
    if (match) this.#rest = this.#rest.slice(match[0].length);
    return match;
  }

  #hint(phrase, values) { this.hints.push(fillIn(this.#phrases[phrase], values)); }

  #parseTerm() {
    const column = this.#takeColumn();
    if (!column) return this.#parseWord();
    const sign = this.#take(operator)[1];
    if (this.#rest === "") return; // the value is still being typed
    if (sign in inequalities) this.#parseInequality(column, sign);
    else this.#parseEquality(column, sign === "!=");
  }

  // takeColumn consumes a column's real or shown name, if an operator follows it.
  #takeColumn() {
    for (const column of this.#columns) {
      for (const name of [column.name, column.title].map(normalize)) {
        const spelling = [name, `"${name}"`].find(text => this.#rest.startsWith(text));
        if (spelling && operator.test(this.#rest.slice(spelling.length))) {
          this.#rest = this.#rest.slice(spelling.length);
          return column;
        }
      }
    }
    return null;
  }

  // parseWord searches for the text. It may look like a comparison, since a case can be named "lr=0.1".
  #parseWord() {
    const quoted = this.#take(quotedText);
    const text = quoted ? quoted[1] : this.#take(/^[^ ,;&且]+(?: ?[<>=!]+ ?[^ ,;&且]*)?/)[0];
    if (!quoted && ["or", "not", "|", "||", "或"].includes(text)) return this.#hint("unreadable", { text });
    const test = row => row.searchText.includes(text);
    this.tests.push(test);
    if (quoted || !/[<>=!]/.test(text) || this.#rows.some(test)) return;
    const name = text.match(/^([^<>=!]+?) ?(?:!=|[<>=])/)?.[1];
    if (name) this.#hint("unknownColumn", { name });
    else this.#hint("unreadable", { text });
  }

  #takeValue() {
    return this.#take(quotedText)?.[1] ?? this.#take(bracketedList)?.[0] ?? this.#take(unquotedValue)?.[0] ?? "";
  }

  // readNumber reads 90%, 90 and 0.9 alike in a column of percentages.
  #readNumber(column, text) {
    const number = parseNumber(text);
    if (number > 1 && !text.endsWith("%") && this.#rows.some(row => row.cell(column).shownValue.endsWith("%"))) {
      return fromPercent(number);
    }
    return number;
  }

  #parseInequality(column, sign) {
    const value = this.#takeValue();
    const limit = this.#readNumber(column, value);
    if (isNaN(limit) || this.#rows.every(row => isNaN(row.cell(column).number))) {
      this.#hint("unreadable", { text: column.title + sign + value });
    }
    this.tests.push(row => inequalities[sign](row.cell(column).shownNumber, limit));
  }

  #parseEquality(column, negated) {
    const values = [this.#takeKnownValue(column) ?? this.#takeValue()];
    for (let next = this.#takeAlternative(column); next !== null; next = this.#takeAlternative(column)) {
      values.push(next);
    }
    for (const value of values) {
      if (!this.#rows.some(this.#hasValue(column, value))) this.#hint("unknownValue", { name: column.title, value });
    }
    const tests = values.map(value => this.#hasValue(column, value));
    this.tests.push(row => tests.some(test => test(row)) !== negated);
  }

  // hasValue returns the test of whether a row has a value in a column.
  #hasValue(column, value) {
    if (column.isDiagnosis) return row => row.cell(column).searchText.includes(value);
    const number = this.#readNumber(column, value);
    const text = withoutBrackets(value);
    return row => {
      const cell = row.cell(column);
      return cell.number === number || cell.shownNumber === number || cell.spellings.includes(text);
    };
  }

  // takeKnownValue consumes the longest run of words that some row has in the column, or returns null.
  #takeKnownValue(column) {
    if (bracketedList.test(this.#rest)) return null; // "[2, 7]" does not start with the value 2
    const wordEnds = Array.from(this.#rest.matchAll(/(?<=[^ ,])(?=[ ,;&且]|$)/g), match => match.index);
    for (const end of wordEnds.reverse()) {
      const value = this.#rest.slice(0, end);
      if (this.#rows.some(this.#hasValue(column, value))) {
        this.#rest = this.#rest.slice(end);
        return value;
      }
    }
    return null;
  }

  // takeAlternative consumes a comma and another value of the column. If a new term follows instead, it returns null.
  #takeAlternative(column) {
    const before = this.#rest;
    if (this.#take(/^ ?, ?/)) {
      let value = this.#takeKnownValue(column);
      if (value === null && /^["[\d]/.test(this.#rest)) value = this.#takeValue();
      if (value !== null && !operator.test(this.#rest)) return value;
    }
    this.#rest = before;
    return null;
  }
}
