// Reads a bibliography as entries, each with its `ids` and its `title`, and says what it could not read.
"use strict";
const ownBibliography = (() => {
  // The fields that say which paper an entry is, the surest first. An abstract or an annotation may name any paper.
  const ID_FIELDS = {
    bibtex: "eprint arxiv arxivid doi url ee volume journal journaltitle booktitle howpublished number pages publisher note",
    ris: "DO UR AN L1 L2 LK VL JO JF JA T2 M1 IS SP PB N1",
    csl: "DOI URL number archive_location volume container-title page publisher note",
    csv: "doi,url,link,arxiv,arxiv id,eprint,id,paper,archive location,number,volume,publication title,journal,extra",
  };
  const [LONGEST_TITLE, MOST_RECORDS] = [500, 20_000];
  const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'", nbsp: " " };

  const shortened = (text) => (text.length > 90 ? `${text.slice(0, 90)}…` : text).replace(/\s+/g, " ").trim();

  // Reference managers keep HTML in titles, and escape the TeX that arXiv gave them.
  function readable(title) {
    const text = title
      .slice(0, 4 * LONGEST_TITLE)
      .replace(/<\/?(?:i|b|em|strong|su[bp]|scp?|span|mml:\w+)\b[^<>]*>/gi, "")
      .replace(/\\?&(amp|lt|gt|quot|apos|#39|nbsp);/g, (_, name) => ENTITIES[name])
      .replace(/\{\\textbackslash\}|\\textbackslash(?:\{\}| )?|\$\\backslash\$/g, "\\")
      .replace(/\\([$_&%#{}])/g, "$1");
    return text.replace(/\s+/g, " ").trim().slice(0, LONGEST_TITLE);
  }

  // `values` are those of the fields in `ID_FIELDS`. A later field's id of the same kind is another paper's.
  function entryOf(title, values) {
    const found = values.flatMap((value) => searchQuery.idsIn(`${value ?? ""}`.replace(/\\(?=[_&%#])|[{}]/g, "")));
    const kinds = [searchQuery.isArxiv, (id) => id.startsWith("openreview/"), (id) => id.startsWith("10.")];
    return { title: readable(title ?? ""), ids: kinds.flatMap((isOfKind) => found.find(isOfKind) ?? []) };
  }

  const lineCounter = (text, line = 1, counted = 0) => (offset) => {
    for (; counted < offset; counted++) line += text[counted] === "\n";
    return line;
  };

  // Each reader below gives records: `where` it stands, and an `entry` or else a `fault`.

  const looseIds = (text) => searchQuery.idsIn(text).map((id) => ({ entry: { title: "", ids: [id] } }));

  const BIBTEX_START = /(?<![\w@.])@([a-z]{3,30})\s*[{(](?:\s*([^\s,={}]*)\s*,)?/gi;

  // `body` runs up to the next entry. Gives the `fields` and the text `after` them, or null if a brace stays open.
  function bibtexFields(body) {
    const fields = new Map();
    let [name, pieces, depth, isQuoted, end] = ["", [], 0, false, 0];
    const endField = () => {
      if (name && !fields.has(name)) fields.set(name, pieces.join("").trim());
      [name, pieces] = ["", []];
    };
    for (const [piece] of body.matchAll(/\\[^]?|[^\\{}",=#)]+|[^]/g)) {
      end += piece.length;
      const isOutside = depth === 0 && !isQuoted;
      if (isOutside && (piece === "}" || piece === ")")) break;
      if (piece === "}") depth--;
      if (depth === 0 && piece === '"') isQuoted = !isQuoted;
      else if (isOutside && piece === ",") endField();
      else if (isOutside && piece === "=") {
        const [, value, next] = /^([^]*?)([\w-]{0,40})$/.exec(pieces.join("").trim()); // a comma may be missing
        pieces = [value];
        endField();
        name = next.toLowerCase();
      } else if (isOutside ? !"{#".includes(piece) : piece !== "}" || depth > 0 || isQuoted) pieces.push(piece);
      if (piece === "{") depth++;
    }
    endField();
    return depth === 0 && !isQuoted ? { fields, after: body.slice(end) } : null;
  }

  function* bibtex(typed) {
    const text = typed.replace(/^[ \t]*%.*/gm, "");
    const [starts, lineAt] = [[...text.matchAll(BIBTEX_START)], lineCounter(text)];
    yield* looseIds(text.slice(0, starts[0]?.index));
    for (const [at, { 0: start, 1: type, 2: key, index }] of starts.entries()) {
      if (/^(?:comment|string|preamble)$/i.test(type)) continue;
      const where = `Line ${lineAt(index)}, ${key || `@${type}`}`;
      const { fields, after } = bibtexFields(text.slice(index + start.length, starts[at + 1]?.index)) ?? {};
      if (!fields) yield { where, fault: "a brace or a quotation mark is never closed" };
      else yield { where, entry: entryOf(fields.get("title"), ID_FIELDS.bibtex.split(" ").map((name) => fields.get(name))) };
      yield* looseIds(after ?? "");
    }
  }

  function* ris(text) {
    const records = [];
    let last = [""];
    for (const [at, line] of text.split("\n").entries()) {
      const [, tag, value] = /^\s*([A-Z][A-Z0-9]) {1,2}-(?: |$)(.*)/.exec(line) ?? [];
      if (tag === "TY") records.push({ where: `Line ${at + 1}`, fields: {} });
      if (tag && records.length) (last = records.at(-1).fields[tag] ??= []).push(value);
      else last[last.length - 1] += ` ${line}`; // a long value goes on in the next line
    }
    for (const { where, fields } of records) {
      fields.N1 = fields.N1?.filter((note) => /^(?:arxiv|_eprint|doi)/i.test(note)); // the rest are the reader's notes
      const title = fields.TI ?? fields.T1 ?? fields.CT;
      yield { where, entry: entryOf(title?.[0], ID_FIELDS.ris.split(" ").flatMap((tag) => fields[tag] ?? [])) };
    }
  }

  function* csl(text) {
    let given;
    try {
      given = JSON.parse(text);
    } catch {
      yield { where: "The JSON", fault: "it is cut off or damaged, so only the ids in it were read" };
      return yield* looseIds(text);
    }
    for (const [at, item] of [given.items ?? given].flat().entries()) {
      const [title] = [item?.title].flat();
      const values = ID_FIELDS.csl.split(" ").map((name) => item?.[name] ?? item?.[name.toLowerCase()]);
      yield { where: `Item ${at + 1}`, entry: entryOf(typeof title === "string" ? title : "", values) };
    }
  }

  const cellsOf = (line, separator) => line.split(separator).map((cell) => cell.replaceAll('"', "").trim().toLowerCase());

  // The line that names a column "Title", and its separator. A heading may stand above it.
  function csvHeader(text) {
    for (const [at, line] of text.split("\n", 10).entries()) {
      const separator = [",", ";", "\t"].find((sign) => line.includes(sign) && cellsOf(line, sign).includes("title"));
      if (separator) return { at, separator, names: cellsOf(line, separator) };
    }
  }

  function* csv(typed) {
    const { at, separator, names } = csvHeader(typed);
    const text = `${typed.split("\n").slice(at + 1).join("\n")}\n`;
    const lineAt = lineCounter(text, at + 2);
    const columns = ID_FIELDS.csv.split(",").map((name) => names.indexOf(name));
    const cell = RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^"${separator}\n][^${separator}\n]*)?)([${separator}\n])`, "y");
    for (let start = 0; start < text.length; start = cell.lastIndex) {
      const [where, cells] = [`Line ${lineAt(start)}`, []];
      let match;
      while ((match = cell.exec(text)) && cells.push(match[1]?.replaceAll('""', '"') ?? match[2] ?? "") && match[3] !== "\n");
      if (!match) {
        yield { where, fault: "a quotation mark is never closed, or stands inside a cell" };
        cell.lastIndex = text.indexOf("\n", start) + 1;
      } else if (cells.some((value) => value.trim())) {
        yield { where, entry: entryOf(cells[names.indexOf("title")], columns.map((column) => cells[column])) };
      }
    }
  }

  // A line without an id has `guesses`: the line, and each sentence or quotation in it, as a title.
  function* lines(text) {
    for (const [at, line] of text.split("\n").entries()) {
      if (!/[\p{L}\p{N}]/u.test(line)) continue;
      const [where, ids] = [`Line ${at + 1}, “${shortened(line)}”`, searchQuery.idsIn(line.replaceAll("\\_", "_"))];
      for (const id of ids) yield { where, entry: { title: "", ids: [id] } };
      if (ids.length) continue;
      const words = readable(line).replace(/^(?:\[\d+\]|\d+[.)]|[-*•]) /, "");
      const parts = words.split(/[.?!] |["“”]/).filter((part) => part.trim().split(" ").length > 2);
      yield { where, entry: { title: "", ids: [] }, guesses: [words, ...parts] };
    }
  }

  function formOf(text) {
    if (/^\s*(?:\[\s*[{\]]|\{\s*")/.test(text)) return ["CSL JSON", csl];
    if (/^ *TY {1,2}- /m.test(text)) return ["RIS", ris];
    if (csvHeader(text) && !/^[ \t]*@/m.test(text.slice(0, 1000))) return ["CSV", csv];
    const isBibtex = [...text.matchAll(BIBTEX_START)].some(([, , key]) => key !== undefined);
    return isBibtex ? ["BibTeX", bibtex] : ["text", lines];
  }

  // `papers` is what `SearchIndex.papers` gives. A guess counts only if it names one of those.
  function read(typed, papers) {
    const refusal = (why) => ({ entries: [], faults: [why] });
    if (/^(?:%PDF-|PK\x03\x04)|\0[^]*\0[^]*\0/.test(typed.slice(0, 200))) {
      return refusal("This is no text file. Export the references as BibTeX, RIS, CSL JSON or CSV.");
    }
    const text = typed.replace(/\r\n?/g, "\n").replace(/[\0\ufeff]|^```\w*$/gm, "");
    const [[form, reader], entries, faults] = [formOf(text), [], []];
    for (const { where, entry, fault, guesses } of reader(text)) {
      if (entries.length + faults.length >= MOST_RECORDS) {
        return refusal(`The limit is ${MOST_RECORDS.toLocaleString("en")} entries or lines. Export a part of your library.`);
      }
      if (guesses && papers.byId.has(guesses[0])) entry.ids = [guesses[0]];
      else if (guesses) entry.title = guesses.find((guess) => papers.withTitle(guess).length) ?? "";
      if (fault) faults.push(`${where}: ${fault}.`);
      else if (entry.ids.length) entries.push(entry);
      else if (entry.title.includes("\ufffd")) faults.push(`${where}: its title has a damaged letter; export the file as UTF-8.`);
      else if (searchQuery.titleKey(entry.title)) entries.push(entry);
      else faults.push(`${where}: it has no id and no ${guesses ? "title that is reviewed here" : "title"}.`);
    }
    return { form, entries, faults };
  }

  return { read };
})();
