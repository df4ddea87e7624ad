// What the readers of bibliographies share: the records that they yield, and how one is made.
"use strict";

/**
 * One thing in a bibliography, and `where` it stands. It has an `entry`, or else a `fault`. An entry
 * that `isDoubtful` may be no reference at all, and counts only if it names a reviewed paper.
 * @typedef {{where: string, entry?: Reference, fault?: string, isDoubtful?: boolean}} BibRecord
 */

/**
 * A form of bibliography. `read` yields its records one by one, so that reading can pause or stop.
 * @typedef {object} BibForm
 * @property {string} name
 * @property {(text: string) => boolean} fits
 * @property {(text: string) => Iterable<BibRecord>} read
 */

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const bibRecords = (() => {
  const LONGEST_TITLE = 500;
  const LONGEST_FIELD = 2000;
  const MOST_BRACKETS = 4e6;
  /** @type {Record<string, string>} */
  const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'", nbsp: " " };

  /**
   * Reference managers keep HTML in titles, and escape the TeX that arXiv gave them.
   * @param {string} text
   */
  function readable(text) {
    return text
      .replace(/<\/?(?:i|b|em|strong|su[bp]|scp?|span|mml:\w+)\b[^<>]*>/gi, "")
      .replace(/\\?&(amp|lt|gt|quot|apos|#39|nbsp);/g, (_, name) => ENTITIES[name])
      .replace(/\{\\textbackslash\}|\\textbackslash(?:\{\}| )?|\$\\backslash\$/g, "\\")
      .replace(/\\([$_&%#{}])/g, "$1")
      .replace(/\s+/g, " ")
      .trim();
  }

  /** @param {string} text */
  const idsIn = (text) => searchQuery.idsIn(text.replace(/\\(?=[_&%#])/g, ""));

  /**
   * A paper has one id of each kind, so a later id of the same kind is another paper's.
   * @param {string[]} ids
   */
  function firstOfEachKind(ids) {
    const isForum = (/** @type {string} */ id) => id.startsWith("openreview/");
    const isDoi = (/** @type {string} */ id) => id.startsWith("10.");
    return [searchQuery.isArxiv, isForum, isDoi].flatMap((isOfKind) => ids.find(isOfKind) ?? []);
  }

  /**
   * The record of an entry whose fields are told apart.
   * @param {string} where
   * @param {string | undefined} title
   * @param {(string | undefined)[]} idFields those that say which paper it is, the surest first.
   *   An abstract or a reader's note is not among them, since it may name any paper.
   * @returns {BibRecord}
   */
  function fromFields(where, title, idFields) {
    const ids = idFields.flatMap((field) =>
      field ? idsIn(field.slice(0, LONGEST_FIELD).replace(/[{}]/g, "")) : [],
    );
    const words = readable((title ?? "").slice(0, LONGEST_FIELD)).slice(0, LONGEST_TITLE);
    return { where, entry: { ids: firstOfEachKind(ids), title: words, citation: "" } };
  }

  /**
   * Gives a function that names the line of an offset. Offsets must come in rising order.
   * @param {string} text
   */
  function lineNamer(text) {
    let line = 1;
    let counted = 0;
    return (/** @type {number} */ offset) => {
      for (; counted < offset; counted++) {
        if (text[counted] === "\n") line++;
      }
      return `Line ${line}`;
    };
  }

  /**
   * Cuts the text before each match. Each part has the match that opens it, and the `body` that
   * follows from `offset` on. The first part has no opening.
   * @param {string} text
   * @param {RegExp} openings
   */
  function* partsOf(text, openings) {
    /** @type {RegExpExecArray | undefined} */
    let opening;
    let offset = 0;
    for (const next of text.matchAll(openings)) {
      yield { opening, offset, body: text.slice(offset, next.index) };
      opening = next;
      offset = next.index + next[0].length;
    }
    yield { opening, offset, body: text.slice(offset) };
  }

  /**
   * Whether the text has more brackets than any library. Parsing it as JSON could crash the tab.
   * @param {string} text
   */
  function hasTooManyBrackets(text) {
    let brackets = 0;
    for (let at = 0; at < text.length; at++) {
      if (text[at] === "[" || text[at] === "{") brackets++;
    }
    return brackets > MOST_BRACKETS;
  }

  return { hasTooManyBrackets, readable, idsIn, firstOfEachKind, fromFields, lineNamer, partsOf };
})();
