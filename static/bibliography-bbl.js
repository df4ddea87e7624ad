// Reads a .bbl, which BibTeX or Biber writes for LaTeX, and a paper's own `thebibliography`.
"use strict";

/** @type {BibForm} */
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const bibBbl = (() => {
  const LONGEST_ITEM = 400_000;
  const OPENING = /\\(?:bibitem|harvarditem)\b|\\entry(?=\{)/g; // the last is Biber's
  // Harvard's styles give the authors and the year before the key.
  const LABEL_AND_KEY = /^ ?(?:\[.*?\] ?(?=\{))?(?:\{[^\]]{0,999}?\}\{\d{4}\w*\})?\{([^{}]*)\}/;
  // The styles of APS, Elsevier, ACM, Springer and babelbib say which words are the title.
  const MARKED_TITLE =
    /\\(?:showarticletitle|ba?title|bctitle|btxifchangecase|bibinfo\s?\{title\})\s?\{/;
  // Those of AMS and SIAM set it in italics, with only commas around it.
  const ITALICS_AFTER_COMMA = /, (?:\\emph ?\{|\{\\(?:em|it) )((?:[^{}]|\{[^{}]*\}){1,500})\}/;
  const BIBER_ID_FIELDS = "eprint doi url journaltitle volume howpublished note".split(" ");

  /**
   * The text in the braces that `opening` ends by opening.
   * @param {string} text
   * @param {RegExp} opening
   */
  function argumentOf(text, opening) {
    const match = opening.exec(text);
    if (!match) return undefined;
    const rest = text.slice(match.index + match[0].length);
    let depth = 1;
    for (const { 0: sign, index } of rest.matchAll(/\\.|[{}]/g)) {
      if (sign === "{") depth++;
      if (sign === "}" && --depth === 0) return rest.slice(0, index);
    }
    return rest;
  }

  /**
   * @param {string} where
   * @param {string} item
   */
  function biberRecord(where, item) {
    const field = (/** @type {string} */ name) =>
      argumentOf(item, RegExp(String.raw`\\field\{${name}\}\{`)) ??
      RegExp(String.raw`\\verb\{${name}\}(.{0,2000}?)\\endverb`)
        .exec(item)?.[1]
        .replace(/\\verb| /g, "");
    const title = [field("title"), field("subtitle")].filter(Boolean).join(": ");
    return bibRecords.fromFields(where, title, BIBER_ID_FIELDS.map(field));
  }

  /**
   * The item as a line of text. TeX for accents and maths stays, as it does in a title.
   * @param {string} item
   */
  function asLine(item) {
    return item
      .replace(/([?!]\}?) \\newblock/g, "$1.")
      .replace(/\\harvardyearleft ?(\w+) ?\\harvardyearright ?/, "($1)")
      .replace(/\\harvardand\b/g, "&")
      .replace(ITALICS_AFTER_COMMA, ", “$1”")
      .replace(/``|''|\\enquote ?/g, '"')
      .replace(/\\(?:bibinfo|bibfield|BibitemShut|natexlab) ?\{\w*\}/g, "")
      .replace(/\\(?:[Bb]ib[a-zA-Z]+|BIB\w+|newblock|penalty\d*|href(?:@noop)?|url\w*|doi)\b/g, " ")
      .replace(/(?<!\\)~|\\[ ,]/g, " ");
  }

  /**
   * @param {string} where
   * @param {string} item
   */
  function bibtexRecords(where, item) {
    const title = argumentOf(item, MARKED_TITLE);
    if (!title) return bibText.reference(where, asLine(item));
    // The ids come after the authors, who may fill pages.
    return [bibRecords.fromFields(where, title, [item.slice(-2000).replace(/[{}]/g, " ")])];
  }

  /**
   * @param {string} typed
   * @returns {Generator<BibRecord>}
   */
  function* read(typed) {
    const text = typed.replace(/^[ \t]*%.*/gm, "");
    const lineAt = bibRecords.lineNamer(text);
    for (const { opening, body } of bibRecords.partsOf(text, OPENING)) {
      if (!opening) continue; // the style's definitions
      const [own] = body.slice(0, LONGEST_ITEM).split(/\\end(?:entry|\{thebibliography\})/);
      const joined = own.replace(/(?<!\\)%\n[ \t]*/g, "").replace(/\s+/g, " ");
      const [head = "", key = opening[0]] = LABEL_AND_KEY.exec(joined) ?? [];
      const [where, item] = [`${lineAt(opening.index)}, ${key}`, joined.slice(head.length)];
      if (opening[0] === "\\entry") yield biberRecord(where, item);
      else yield* bibtexRecords(where, item);
    }
  }

  return { name: "LaTeX", fits: (text) => text.search(OPENING) >= 0, read };
})();
