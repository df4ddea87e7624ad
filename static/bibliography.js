// Reads a bibliography of any form as entries, and says what it could not read.
//
// Each form has its reader in a file bibliography-FORM.js. They know nothing of what is reviewed.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const bibliography = (() => {
  const MOST_RECORDS = 20_000;
  const PAUSE_EVERY = 50; // milliseconds, so that the page answers while a large file is read
  // The first that fits is taken. A field of one form may quote another form.
  const FORMS = [bibCsl, ...bibTagged, bibCsv, bibBibtex, bibBbl];
  const EXPORT = "Export the references as BibTeX, RIS, CSL JSON or CSV.";

  /**
   * Why the text cannot be read at all, if so.
   * @param {string} text
   */
  function refusalOf(text) {
    const start = text.slice(0, 200);
    const isBinary = ["%PDF-", "PK\x03\x04"].some((mark) => start.startsWith(mark));
    if (isBinary || start.split("\0").length > 3) return `This is no text file. ${EXPORT}`;
    // Read as text, these would give the ids in their abstracts.
    const isMarkup = /^\s*(?:<\?xml|<!doctype|<html|<rdf:|<xml|\{\\rtf)/i.test(start);
    return isMarkup ? `XML, HTML and RTF cannot be read. ${EXPORT}` : "";
  }

  /**
   * The entry to keep, or else the words for why there is none.
   * @param {BibRecord} record
   * @param {Papers} papers
   * @returns {Reference | string}
   */
  function outcomeOf({ entry, fault = "", isDoubtful }, papers) {
    if (!entry) return fault;
    if (entry.ids.length) return entry;
    if (papers.byId.has(entry.citation)) return { ids: [entry.citation], title: "", citation: "" };
    const words = entry.title || entry.citation;
    if (entry.title.includes("\ufffd")) {
      return "its title has a damaged letter; export the file as UTF-8";
    }
    if (!searchQuery.titleKey(words)) return "it has no id and no title";
    const isKept = !isDoubtful || citedPapers.of(entry, papers).length;
    return isKept ? entry : "it has no id and no title that is reviewed here";
  }

  /**
   * Yields the same items, and lets the page handle its events now and then.
   * @template Item
   * @param {Iterable<Item>} items
   */
  async function* withPauses(items) {
    let lastPause = performance.now();
    for (const item of items) {
      yield item;
      if (performance.now() - lastPause < PAUSE_EVERY) continue;
      await new Promise((resume) => setTimeout(resume));
      lastPause = performance.now();
    }
  }

  /**
   * Every record of the text ends up among the `entries` or the `faults`.
   * @param {string} typed
   * @param {Papers} papers
   * @returns {Promise<{form?: string, entries: Reference[], faults: string[]}>}
   */
  async function read(typed, papers) {
    const refusal = refusalOf(typed);
    if (refusal) return { entries: [], faults: [refusal] };
    // A chat program puts fences around what it writes.
    const text = typed.replace(/\r\n?/g, "\n").replace(/[\0\ufeff]|^```\w*$/gm, "");
    const form = FORMS.find(({ fits }) => fits(text)) ?? bibText.form;
    const entries = [];
    const faults = [];
    for await (const record of withPauses(form.read(text))) {
      if (entries.length + faults.length === MOST_RECORDS) {
        const limit = `The limit is ${MOST_RECORDS.toLocaleString("en")} entries or lines.`;
        return { entries: [], faults: [`${limit} Export a part of your library.`] };
      }
      const outcome = outcomeOf(record, papers);
      if (typeof outcome === "string") faults.push(`${record.where}: ${outcome}.`);
      else entries.push(outcome);
    }
    return { form: form.name, entries, faults };
  }

  return { read, withPauses };
})();
