// Reads a table with a column of titles, as Zotero, Google Scholar, Scopus and spreadsheets write it.
"use strict";

/** @type {BibForm} */
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const bibCsv = (() => {
  const TITLE_COLUMNS = ["title", "article title", "document title", "paper title"];
  const ID_COLUMNS = [
    ...["doi", "url", "link", "arxiv", "arxiv id", "eprint", "id", "paper", "archive location"],
    ...["number", "volume", "pages", "publication", "publication title", "journal", "source"],
    ...["source title", "venue", "extra"],
  ];

  /** @param {string} cell */
  const columnName = (cell) => cell.replaceAll('"', "").replaceAll("_", " ").trim().toLowerCase();

  /**
   * The line that names the columns, and the offsets of its `start` and `end`. A heading may stand above it.
   * @param {string} text
   */
  function headerOf(text) {
    let end = 0;
    for (const line of text.slice(0, 20_000).split("\n", 10)) {
      const start = end;
      end += line.length + 1;
      for (const separator of [",", ";", "\t"]) {
        const names = line.split(separator).map(columnName);
        const title = names.findIndex((name) => TITLE_COLUMNS.includes(name));
        if (title >= 0 && names.length > 1) return { names, title, separator, start, end };
      }
    }
    return null;
  }

  /**
   * The cell that starts at an offset, and the offset after it. Null if it is quoted and not closed.
   * @param {string} text which ends with a line break
   * @param {number} start
   * @param {string} separator
   */
  function cellAt(text, start, separator) {
    const endsCell = (/** @type {number} */ at) => text[at] === separator || text[at] === "\n";
    let end = start;
    if (text[start] !== '"') {
      while (!endsCell(end)) end++;
      return { value: text.slice(start, end), end };
    }
    end = text.indexOf('"', start + 1);
    while (end >= 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
    if (end < 0 || !endsCell(end + 1)) return null;
    return { value: text.slice(start + 1, end).replaceAll('""', '"'), end: end + 1 };
  }

  /**
   * The row that starts at an offset, and the offset of its last line break. A damaged row has no
   * `cells`, and ends with its first line.
   * @param {string} text
   * @param {number} start
   * @param {string} separator
   */
  function rowAt(text, start, separator) {
    const cells = [];
    let end = start - 1;
    do {
      const cell = cellAt(text, end + 1, separator);
      if (!cell) return { cells: null, end: text.indexOf("\n", start) };
      cells.push(cell.value);
      end = cell.end;
    } while (text[end] !== "\n");
    return { cells, end };
  }

  /**
   * @param {string} typed
   * @returns {Generator<BibRecord>}
   */
  function* read(typed) {
    const header = headerOf(typed);
    if (!header) return;
    const text = `${typed}\n`;
    const lineAt = bibRecords.lineNamer(text);
    for (const record of bibText.strays(text.slice(0, header.start), lineAt)) {
      const { entry } = record;
      const isHeading = entry && !entry.ids.length && !bibText.isWordy(entry.citation);
      if (!isHeading) yield record;
    }
    const idColumns = ID_COLUMNS.map((name) => header.names.indexOf(name));
    for (let start = header.end; start < text.length; ) {
      const { cells, end } = rowAt(text, start, header.separator);
      if (!cells) {
        const fault = "a quotation mark is never closed, or stands inside a cell";
        yield { where: lineAt(start), fault };
      } else if (cells.some((cell) => cell.trim())) {
        const idFields = idColumns.map((column) => cells[column]);
        yield bibRecords.fromFields(lineAt(start), cells[header.title], idFields);
      }
      start = end + 1;
    }
  }

  /** @param {string} text */
  const fits = (text) => headerOf(text) !== null && !/^[ \t]*@/m.test(text.slice(0, 1000));

  return { name: "CSV", fits, read };
})();
