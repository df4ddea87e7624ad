// The words, title and ids in what a reader typed. Words are folded as in site_builder/text/terms.py.
"use strict";
const searchQuery = (() => {
  const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
  const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron
    pi rho sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);
  // The endings of a plural and of its singular.
  const ENDINGS = `s: ses:s xes:x zes:z ches:ch shes:sh oes:o ies:y ves:f ves:fe ices:ix ices:ex
    ses:sis ae:a teria:terion omena:omenon omata:omaton ectra:ectrum ima:imum libria:librium
    clei:cleus muli:mulus radii:radius corpora:corpus mice:mouse children:child women:woman`
    .split(/\s+/)
    .map((pair) => pair.split(":"));

  const foldUnusual = (character) =>
    character
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .replace(/[^]/gu, (c) => LETTERS[c] ?? (/[‐–−’ʼ]/.test(c) ? "-" : /[\p{L}\p{N}]/u.test(c) ? c : " "));

  // A pattern for any of these commands, with the space that ends it.
  const commands = (names) => RegExp(String.raw`\\(${names.replace(/\s+/g, "|")})(?![A-Za-z]) ?`, "g");
  // After each of TeX's accents stands its combining character.
  const ACCENTS = "`\u0300'\u0301^\u0302~\u0303=\u0304u\u0306.\u0307\"\u0308r\u030aH\u030bv\u030cd\u0323c\u0327k\u0328b\u0331";
  const TEX_ACCENT = /\\(["'`^~=.]|[uvHckrdb](?![A-Za-z])) ?(\{?)\\?([A-Za-z])((?<=\\[ij]) )?/g;
  const SPECIAL_LETTERS = {
    ss: "ß", ae: "æ", AE: "Æ", oe: "œ", OE: "Œ", aa: "å", AA: "Å", o: "ø", O: "Ø", l: "ł", L: "Ł", i: "ı",
  };
  const TEX_LETTER = commands(Object.keys(SPECIAL_LETTERS).join(" "));
  const TEX_FONT = commands(`emph mbox underline url ensuremath em itshape scshape bfseries ttfamily
    text textup textnormal textsubscript textsuperscript (?:text)?(?:it|bf|tt|sc|rm|sf|sl)`);
  const TEX_SIGN = commands("l?dots texte[nm]dash textquote[a-z]+ textless textgreater textunderscore textascii[a-z]+");
  const TEX_ARGUMENTS = /(?:\\[A-Za-z]+|[_^])(?:\{[^{}]*\})+/g;

  // The text as TeX would print it. Formulas stay, as the index has them as typed too.
  function withoutTex(text) {
    const printed = (part) =>
      part
        .replace(TEX_ACCENT, (_, accent, brace, letter) => brace + letter + ACCENTS[ACCENTS.indexOf(accent) + 1])
        .replace(TEX_FONT, "")
        .replace(TEX_LETTER, (_, name) => SPECIAL_LETTERS[name])
        .replace(TEX_SIGN, " ")
        .replace(TEX_ARGUMENTS, (command) => command.replaceAll("{", "(").replaceAll("}", ")"))
        .replace(/[{}]/g, "");
    return text.split(/(\$[^$]*\$)/).map((part, at) => (at % 2 ? part : printed(part))).join("");
  }

  // Each compound as the list of its words. A word that stands alone is a compound of one.
  function compounds(text) {
    return text
      .replace(/[^\0-\x7f]/gu, foldUnusual)
      .toLowerCase()
      .replace(/[α-ω]+/g, (run) => (run.length > 1 ? run : `-${GREEK[run.charCodeAt(0) - 0x3b1]}-`))
      .replace(/[\u3040-\u30ff\u3400-\u9fff]/g, " $& ")
      .replace(/\$(?:\{\})?[_^]\{?(?:(\w+)\}?(?:\$|\\(?:mathrm|text)\{)(?=[a-z]))?/g, "-$1-")
      .replace(/['_^]/g, "-")
      .replace(/(\d\.(?=\d))|[^\p{L}\p{N}+#-]/gu, (_, beforeDecimals) => beforeDecimals ?? " ")
      .replace(/[+#]+/g, (signs, at, all) =>
        /[a-z]/.test(all[at - 1] ?? "") && /[ -]/.test(all[at + signs.length] ?? " ") ? signs : " ",
      )
      .split(" ")
      .map((compound) => compound.split("-").filter(Boolean))
      .filter((words) => words.length);
  }

  // As far as one can tell. Each form of a word that is tried may cost a download.
  const isNoun = (word) => /[a-z]./.test(word) && !/^(?:a[nst]|b[ey]|do|ha|i[fnst]|no|o[fnr]|[st]o|u[ps]|w[ae])$/.test(word);

  // The word, and what may be its singular or its plural.
  function forms(word) {
    const found = new Set([word]);
    for (const [from, to] of ENDINGS.flatMap((pair) => [pair, [pair[1], pair[0]]])) {
      const other = word.slice(0, word.length - from.length) + to;
      const isDoubled = from + to === "s" && `${from ? word : other}`.endsWith("ss");
      if (word.endsWith(from) && !isDoubled && isNoun(word) && isNoun(other)) found.add(other);
    }
    return [...found];
  }

  // What one term of the index must be. `fit` is 0 for a term that will not do, and 1 at best.
  function pattern(word, { plural = false, start = false, joined = "whole" } = {}) {
    const wholes = plural ? forms(word) : [word];
    const prefix = start && [...word].length >= 3 ? word : null;
    const decimals = plural && /\d$/.test(word) ? `${word}.` : null; // "Llama 3" also finds "Llama 3.1"
    function fit(term, isJoined) {
      if (isJoined && joined === "never") return 0;
      if (wholes.includes(term)) return term === word ? 1 : 0.9;
      if (decimals && term.startsWith(decimals)) return 0.75;
      return prefix && term.startsWith(prefix) && (!isJoined || joined === "start") ? 0.75 : 0;
    }
    return { wholes, prefix: prefix ?? decimals, fit };
  }

  // A review meets a clause if it holds `single`, or else all of `parts`: in a row, if a phrase.
  function clause(words, { isQuoted = false, isExcluded = false } = {}) {
    const isPhrase = isQuoted || isExcluded;
    const joined = words.length > 1 ? "start" : "whole";
    const part = (word) => pattern(word, isPhrase ? { joined: "never" } : { plural: true });
    return {
      isExcluded,
      isPhrase: isPhrase && words.length > 1,
      single: isQuoted && words.length > 1 ? null : pattern(words.join(""), { plural: !isQuoted, start: !isPhrase, joined }),
      parts: words.length > 1 ? words.map(part) : [],
    };
  }

  function clauses(query) {
    const typed = withoutTex(query).replace(/(["“„«][^"“”»]*["“”»])| et\.? al\b/gi, "$1 "); // a phrase keeps "et al."
    const pieces = typed.matchAll(/([-−]?)(?:["“”„«]([^"“”»]*)["“”»]|(\S+))/g);
    return [...pieces].flatMap(([, minus, quoted, bare]) => {
      const found = compounds(quoted ?? bare);
      if (!minus && bare) return found.map((words) => clause(words));
      return found.length ? [clause(found.flat(), { isQuoted: !bare, isExcluded: !!minus })] : [];
    });
  }

  const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, crc) => {
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });

  function crc32(bytes, isReversed = false) {
    let crc = -1;
    for (let at = 0; at < bytes.length; at++) {
      crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[isReversed ? bytes.length - 1 - at : at]) & 0xff];
    }
    return ~crc >>> 0;
  }

  const bytesOf = (text) => new TextEncoder().encode(text);

  // The term by which the index knows a whole title.
  function titleTerm(title) {
    const words = compounds(withoutTex(title));
    return words.length ? `${words[0].join("")}%${crc32(bytesOf(words.flat().join("")))}` : "";
  }

  // As `title_key` in terms.py.
  const titleKey = (title) => keyOfLetters(bytesOf(lettersOf(withoutTex(title))));
  const lettersOf = (text) => compounds(text).flat().join("").replaceAll(".", "");
  const keyOfLetters = (bytes) => crc32(bytes) * 0x10000 + (crc32(bytes, true) & 0xffff);

  const ARCHIVES = `acc-phys adap-org alg-geom ao-sci astro-ph atom-ph bayes-an chao-dyn chem-ph cmp-lg comp-gas
    cond-mat cs dg-ga funct-an gr-qc hep-ex hep-lat hep-ph hep-th math math-ph mtrl-th nlin nucl-ex nucl-th patt-sol
    physics plasm-ph q-alg q-bio quant-ph solv-int supr-con`.replace(/\s+/g, "|");
  const ARXIV_ID = RegExp(
    String.raw`(?<![\w.])(?:arxiv\.?)?(?:(\d{4}\.\d{4,5})|(${ARCHIVES})(?:\.[a-z-]+)?(/\d{7}))(?:v\d+)?(?!\w|\.\d)(?:\.pdf)?`,
    "gi",
  );
  const FORUM = /openreview\.net\/\w+\?(?:[^\s&]{0,200}&(?:amp;)?){0,9}?id=([\w-]+)/g;
  const DOI = /(?<![\w.])10\.(?!48550\/)\d{4,9}\/[^\s"{}|,?]{1,300}/g; // arXiv's own are read as its ids

  const unescaped = (text) => text.replace(/%([23][0-9a-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));

  // NASA ADS spells 2501.16992 as 2025arXiv250116992D, and hep-th/9901003 as 1999hep.th....1003D.
  const NEW_BIBCODE = /\b\d{4}arXiv(\d{4})\.?(\d{4,5})[A-Z]?(?!\w)/gi;
  const OLD_BIBCODE = RegExp(String.raw`\b\d\d(\d\d)(${ARCHIVES.replaceAll("-", "\\.")})\.{0,8}(\d{4,5})[A-Z]?(?!\w)`, "g");
  const withoutBibcodes = (text) =>
    text
      .replace(NEW_BIBCODE, "arXiv:$1.$2")
      .replace(OLD_BIBCODE, (_, year, archive, number) => `${archive.replace(".", "-")}/${year}${number.padStart(5, "0")}`);

  // Without what follows it in a sentence, or in a publisher's address.
  function bareDoi(typed) {
    let doi = typed.toLowerCase();
    const isUnopened = ([left, right]) => doi.endsWith(right) && doi.split(right).length > doi.split(left).length;
    for (let cuts = 0; cuts < 9 && (/[.;:'’”]$/.test(doi) || ["()", "[]", "<>"].some(isUnopened)); cuts++) doi = doi.slice(0, -1);
    doi = doi.replace(/(?:[./](?:full|abstract|e?pdf))+$/, "");
    return doi.startsWith("10.1101/") ? doi.replace(/v\d+$/, "") : doi; // bioRxiv's version
  }

  // Every arXiv id, OpenReview forum and DOI in the text, in that order.
  function idsIn(typed) {
    const text = withoutBibcodes(unescaped(typed));
    const rest = text.replace(DOI, " "); // a DOI's numbers can look like an arXiv id
    const namesArxiv = /arxiv/i.test(rest); // or else a bare number must at least start with a year and a month
    const isId = ([, modern]) => !modern || namesArxiv || /^..(?:0[1-9]|1[0-2])/.test(modern);
    const arxivId = ([, modern, archive, number]) => modern ?? archive.toLowerCase() + number;
    const ids = [
      ...[...rest.matchAll(ARXIV_ID)].filter(isId).map(arxivId),
      ...[...text.matchAll(FORUM)].map(([, forum]) => `openreview/${forum}`),
      ...(text.match(DOI) ?? []).map(bareDoi),
    ];
    return [...new Set(ids)];
  }

  const isArxiv = (id) => id.match(ARXIV_ID)?.[0] === id;
  const cite = (id) => (isArxiv(id) ? `arXiv:${id}` : id);
  // Whether it is surely a paper's id. "TCP/IP" has the shape of one too.
  const isPublicId = (id) => isArxiv(id) || /^(?:openreview|10\.\d{4,9})\//.test(id);

  // The paper that is meant by an id, a citation, an address or a DOI, as people copy them.
  function paperId(query) {
    const text = withoutBibcodes(unescaped(query.trim()));
    const [, label = ""] = /^\[(\S+)\] /.exec(text) ?? []; // the title of a tab at arXiv opens with the id
    if (isArxiv(label)) return idsIn(`arXiv:${label}`)[0];
    const rest = text.replace(ARXIV_ID, "").replace(/\[[\w.-]+\]( +\d+ \w+ \d{4})?/, "");
    const isOnlyAnId = /arxiv[:./ ]|^(?:doi:? ?)?\S*\w\/\S+$/i.test(text) || !/[\p{L}\p{N}]/u.test(rest);
    return (isOnlyAnId && idsIn(text)[0]) || /^([\w.-]+\/[\w.-]+?)[.,;]?$/.exec(text)?.[1];
  }

  return { compounds, clauses, withoutTex, titleTerm, titleKey, lettersOf, keyOfLetters, idsIn, isArxiv, isPublicId, cite, paperId };
})();
