// Reads the forms that put a tag before each field: RIS, PubMed's .nbib, EndNote's .enw, and the
// plain text of Web of Science.
"use strict";

/** @type {BibForm[]} */
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const bibTagged = (() => {
  /**
   * @typedef {object} Dialect
   * @property {string} name
   * @property {RegExp} mark a line that only this form has
   * @property {RegExp} tag opens a field, which runs on over any lines without a tag
   * @property {string} first the tag that opens an entry
   * @property {string} [last] the tag that closes one
   * @property {string[]} titleTags
   * @property {string[]} idTags the surest first
   * @property {string} [noteTag] holds the reader's notes, and ids that a manager had no field for
   * @property {string[]} [fileTags] describe the file, and no entry
   */

  const MOST_VALUES = 100; // of one tag in one entry

  /** @type {Dialect[]} */
  const DIALECTS = [
    {
      name: "RIS",
      mark: /^ *TY {1,2}- /m,
      tag: /^[ \t]*([A-Z][A-Z0-9]) {1,2}-(?: |$)/gm,
      first: "TY",
      last: "ER",
      titleTags: ["TI", "T1", "CT", "BT"],
      idTags: "DO UR AN L1 L2 LK VL JO JF JA T2 M1 IS SP PB".split(" "),
      noteTag: "N1",
    },
    {
      name: "PubMed",
      mark: /^ *(?:PMID- \d|OWN - NLM)/m,
      tag: /^ {0,4}([A-Z]{2,4}) {0,2}- /gm,
      first: "PMID",
      titleTags: ["TI", "BTI"],
      idTags: ["AID", "LID", "SO"],
    },
    {
      name: "EndNote",
      mark: /^ *%0 [A-Z]/m,
      tag: /^[ \t]*%(\S) /gm,
      first: "0",
      titleTags: ["T"],
      idTags: "R U M J B V N P I".split(" "),
      noteTag: "Z",
    },
    {
      name: "Web of Science",
      mark: /^PT [A-Z]\n[A-Z]{2} /m,
      tag: /^([A-Z][A-Z0-9])(?: |$)/gm,
      first: "PT",
      last: "ER",
      titleTags: ["TI"],
      idTags: ["DI", "UT"],
      fileTags: ["FN", "VR", "EF"],
    },
  ];

  /**
   * @param {{where: string, fields: Map<string, string[]>}} entry
   * @param {Dialect} dialect
   */
  function recordOf({ where, fields }, { titleTags, idTags, noteTag = "" }) {
    const valuesOf = (/** @type {string} */ tag) => fields.get(tag) ?? [];
    const idNotes = valuesOf(noteTag).filter((note) => /^(?:arxiv|_eprint|doi)/i.test(note));
    const [title] = titleTags.flatMap(valuesOf);
    return bibRecords.fromFields(where, title, [...idTags.flatMap(valuesOf), ...idNotes]);
  }

  /**
   * @param {string} text
   * @param {Dialect} dialect
   * @returns {Generator<BibRecord>}
   */
  function* read(text, dialect) {
    const lineAt = bibRecords.lineNamer(text);
    /** @type {{where: string, fields: Map<string, string[]>} | null} */
    let entry = null;
    for (const { opening, offset, body } of bibRecords.partsOf(text, dialect.tag)) {
      const tag = opening?.[1];
      if (entry && (tag === dialect.first || tag === dialect.last)) {
        yield recordOf(entry, dialect);
        entry = null;
      }
      if (!tag || tag === dialect.last) {
        yield* bibText.strays(body, (at) => lineAt(offset + at));
        continue;
      }
      if (dialect.fileTags?.includes(tag)) continue;
      entry ??= { where: lineAt(offset), fields: new Map() };
      const values = entry.fields.get(tag) ?? [];
      entry.fields.set(tag, values);
      if (values.length < MOST_VALUES) values.push(body);
    }
    if (entry) yield recordOf(entry, dialect);
  }

  return DIALECTS.map((dialect) => ({
    name: dialect.name,
    fits: (text) => dialect.mark.test(text),
    read: (text) => read(text, dialect),
  }));
})();
