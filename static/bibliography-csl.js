// Reads CSL JSON, as Zotero and Pandoc write it.
"use strict";

/** @type {BibForm} */
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const bibCsl = (() => {
  const ID_FIELDS = "DOI URL number archive_location volume container-title page publisher note";
  const ID_FIELD = RegExp(`"(?:${ID_FIELDS.replaceAll(" ", "|")})" ?: ?"([^"]{1,2000})"`, "gi");

  /**
   * Crossref gives a list where others give one value.
   * @param {unknown} value
   */
  function textOf(value) {
    const first = Array.isArray(value) ? value[0] : value;
    return ["string", "number"].includes(typeof first) ? `${first}` : "";
  }

  /**
   * @param {string} text
   * @returns {(Record<string, unknown> | null)[] | null} null if the text is no JSON
   */
  function itemsOf(text) {
    if (bibRecords.hasTooManyBrackets(text)) return null;
    try {
      const given = JSON.parse(text);
      return [given.items ?? given].flat();
    } catch {
      return null;
    }
  }

  /**
   * @param {string} text
   * @returns {Generator<BibRecord>}
   */
  function* salvaged(text) {
    const where = "The JSON";
    yield { where, fault: "it is cut off or damaged, so only the ids in it were read" };
    for (const [, value] of text.matchAll(ID_FIELD)) {
      const record = bibRecords.fromFields(where, "", [value.replaceAll("\\/", "/")]);
      if (record.entry?.ids.length) yield record;
    }
  }

  /** @param {string} text */
  function* read(text) {
    const items = itemsOf(text);
    if (!items) return yield* salvaged(text);
    const names = ID_FIELDS.split(" ");
    for (const [at, item] of items.entries()) {
      const idFields = names.map((name) => textOf(item?.[name] ?? item?.[name.toLowerCase()]));
      yield bibRecords.fromFields(`Item ${at + 1}`, textOf(item?.title), idFields);
    }
  }

  return { name: "CSL JSON", fits: (text) => /^\s*(?:\[\s*[{\]]|\{\s*")/.test(text), read };
})();
