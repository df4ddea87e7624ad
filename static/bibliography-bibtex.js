// Reads BibTeX and biblatex, with entries of any type, with or without keys.
"use strict";

/** @type {BibForm} */
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const bibBibtex = (() => {
  const ID_FIELDS = `eprint arxiv arxivid doi url ee adsurl volume journal journaltitle booktitle
    howpublished number pages publisher note`.split(/\s+/);
  const NO_ENTRIES = /^(?:comment|string|preamble)$/i;
  // An abstract may hold "@name (", so an entry starts its line, or has a key or a field next.
  const OPENING =
    /(?<![\w@.\\])@(?:(?<=^[ \t]{0,40}@)|(?=[\w-]{1,40} ?[{(]\s{0,40}[^\s,={}()]{0,200} ?[,=]))([a-z][\w-]{1,40})\s{0,40}([{(])/gim;
  const KEY = /^\s*([^,={}\n]{0,200}),/;
  const TOKEN = /\\.?|[^\\{}",=#)]+|./gs;

  /**
   * The offset after the brace or quotation mark that ends a value, or -1.
   * @param {string} body
   * @param {number} start of the value's opening brace or quotation mark
   */
  function endOfValue(body, start) {
    const closer = body[start] === "{" ? "}" : '"';
    let depth = 0;
    for (let at = start + 1; at < body.length; at++) {
      const sign = body[at];
      if (sign === closer && depth === 0) return at + 1;
      if (sign === "\\") at++;
      if (sign === "{") depth++;
      if (sign === "}") depth--;
    }
    return -1;
  }

  /**
   * An entry's fields by name, and the offset of its `end`. Null if a value is never closed.
   * @param {string} body from after the key up to the next entry
   * @param {string} closer
   */
  function fieldsOf(body, closer) {
    /** @type {Map<string, string>} */
    const fields = new Map();
    const tokens = new RegExp(TOKEN);
    let name = "";
    /** @param {string} text */
    const append = (text) => name && fields.set(name, (fields.get(name) ?? "") + text);
    for (let token = tokens.exec(body); token; token = tokens.exec(body)) {
      const [text] = token;
      if (text === closer) return { fields, end: tokens.lastIndex };
      if (text === "{" || text === '"') {
        const end = endOfValue(body, token.index);
        if (end < 0) return null;
        append(body.slice(token.index + 1, end - 1));
        tokens.lastIndex = end;
      } else if (body[tokens.lastIndex] === "=") {
        // Only the last word is the name, because the comma before it may be missing.
        const words = text.trim().split(/\s+/, 20);
        const next = (words.pop() ?? "").toLowerCase();
        append(words.join(" "));
        name = fields.has(next) ? "" : next;
      } else if (text === ",") {
        name = "";
      } else if (text !== "=" && text !== "#") {
        append(text.trim());
      }
    }
    return { fields, end: body.length };
  }

  /**
   * @param {string} where
   * @param {Map<string, string>} fields
   * @returns {Iterable<BibRecord>}
   */
  function recordsOf(where, fields) {
    const title = [fields.get("title"), fields.get("subtitle")].filter(Boolean).join(": ");
    const idFields = ID_FIELDS.map((name) => fields.get(name));
    const record = bibRecords.fromFields(where, title, idFields);
    // Some people type a whole reference into one field.
    const typed = fields.get("note") ?? fields.get("howpublished");
    return typed && !title && !record.entry?.ids.length
      ? bibText.reference(where, typed)
      : [record];
  }

  /**
   * @param {string} typed
   * @returns {Generator<BibRecord>}
   */
  function* read(typed) {
    const text = typed.replace(/^[ \t]*%.*/gm, "");
    const lineAt = bibRecords.lineNamer(text);
    for (const { opening, offset, body } of bibRecords.partsOf(text, OPENING)) {
      let end = 0;
      if (opening) {
        const [, type, bracket] = opening;
        const [keyed = "", key = ""] = KEY.exec(body) ?? [];
        const where = `${lineAt(opening.index)}, ${key.trim() || `@${type}`}`;
        const entry = fieldsOf(body.slice(keyed.length), bracket === "(" ? ")" : "}");
        end = entry ? keyed.length + entry.end : body.length;
        if (!entry) yield { where, fault: "a brace or a quotation mark is never closed" };
        else if (!NO_ENTRIES.test(type)) yield* recordsOf(where, entry.fields);
      }
      yield* bibText.strays(body.slice(end), (at) => lineAt(offset + end + at));
    }
  }

  /** @param {string} text */
  const fits = (text) => text.search(OPENING) >= 0 && text.includes("=");

  return { name: "BibTeX", fits, read };
})();
