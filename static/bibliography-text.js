// Reads plain text: a reference, a title or some ids on each line.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const bibText = (() => {
  const LONGEST_LINE = 400_000; // room for 20,000 ids
  const LONGEST_WRAPPED = 20_000; // room for a thousand authors
  const LINE = /\S[^\n]*/g;
  const NUMBERED = /^(?:\[\d+\]|\d{1,4}[.)]) /;
  const FIELD = /^[\w-]+\s*=\s*[{"]/;

  /**
   * A reference has four words or more. Fewer are a heading, or a label beside an id.
   * @param {string} line
   */
  function isWordy(line) {
    const words = line.split(" ").filter((word) => /^[^\d/]*\p{L}[^\d/]*$/u.test(word));
    return words.length >= 4 || /[\u3040-\u30ff\u3400-\u9fff]{4}/.test(line);
  }

  /**
   * @param {string} where
   * @param {string} line
   */
  function quoting(where, line) {
    const opening = line.length > 90 ? `${line.slice(0, 90)}…` : line;
    return `${where}, “${opening.trim()}”`;
  }

  /**
   * The records of one reference. Its words are kept whole, as its title can be told from the rest
   * only once a paper of that title is reviewed.
   * @param {string} where
   * @param {string} line
   * @returns {Generator<BibRecord>}
   */
  function* reference(where, line) {
    if (line.length > LONGEST_LINE) {
      yield { where, fault: "it is too long for one line" };
      return;
    }
    const ids = bibRecords.idsIn(line);
    const kept = citedPapers.shortened(line);
    const citation = bibRecords.readable(kept.replaceAll("\t", " | "));
    const isReference = isWordy(citation);
    if (isReference && kept !== line) {
      yield { where, fault: "it is so long that its middle was not searched for a title" };
    }
    const own = isReference ? bibRecords.firstOfEachKind(ids) : [];
    if (isReference || !ids.length) {
      yield { where, entry: { ids: own, title: "", citation }, isDoubtful: !isReference };
    }
    for (const id of ids) {
      if (!own.includes(id)) yield { where, entry: { ids: [id], title: "", citation: "" } };
    }
  }

  /**
   * Each line, with its offset. A numbered reference from a PDF runs on over the lines below it,
   * up to the next number or an empty line.
   * @param {string} text
   */
  function* unwrapped(text) {
    let open = { line: "", offset: 0 };
    let end = 0;
    for (const { 0: line, index: offset } of text.matchAll(LINE)) {
      const isNextLine = !text.slice(end + 1, offset).includes("\n");
      const mayRunOn = isNextLine && NUMBERED.test(open.line) && open.line.length < LONGEST_WRAPPED;
      if (mayRunOn && !NUMBERED.test(line)) {
        open.line += ` ${line}`;
      } else {
        if (open.line) yield open;
        open = { line, offset };
      }
      end = offset + line.length;
    }
    if (open.line) yield open;
  }

  /** @param {string} line */
  const hasWords = (line) => /[\p{L}\p{N}]/u.test(line);

  /** @param {string} text */
  function* read(text) {
    const lineAt = bibRecords.lineNamer(text);
    for (const { line, offset } of unwrapped(text)) {
      if (hasWords(line)) yield* reference(quoting(lineAt(offset), line), line);
    }
  }

  /**
   * The records of text that stands between the entries of another form. It is mostly remarks.
   * @param {string} text
   * @param {(offset: number) => string} lineAt
   * @returns {Generator<BibRecord>}
   */
  function* strays(text, lineAt) {
    for (const { 0: line, index } of text.matchAll(LINE)) {
      if (!hasWords(line)) continue;
      const where = quoting(lineAt(index), line);
      if (FIELD.test(line)) {
        yield { where, fault: "this field is outside any entry" };
        continue;
      }
      for (const record of reference(where, line)) yield { ...record, isDoubtful: true };
    }
  }

  /** @type {BibForm} */
  const form = { name: "text", fits: () => true, read };
  return { form, isWordy, reference, strays };
})();
