// What a query asks for. Its words are folded as site_builder/text/terms.py folds a review's.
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

  // Each compound as the list of its words. A word that stands alone is a compound of one.
  function compounds(text) {
    return text
      .replace(/[^\0-\x7f]/gu, foldUnusual)
      .toLowerCase()
      .replace(/[α-ω]+/g, (run) => (run.length > 1 ? run : `-${GREEK[run.charCodeAt(0) - 0x3b1]}-`))
      .replace(/[\u3040-\u30ff\u3400-\u9fff]/g, " $& ")
      .replace(/\$[_^]\{?|['_^]/g, "-")
      .replace(/[^\p{L}\p{N}+#-]/gu, " ")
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
    function fit(term, isJoined) {
      if (isJoined && joined === "never") return 0;
      if (wholes.includes(term)) return term === word ? 1 : 0.9;
      return prefix && term.startsWith(prefix) && (!isJoined || joined === "start") ? 0.75 : 0;
    }
    return { wholes, prefix, fit };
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
    const pieces = query.matchAll(/([-−]?)(?:["“”„«]([^"“”»]*)["“”»]|(\S+))/g);
    return [...pieces].flatMap(([, minus, quoted, bare]) => {
      const found = compounds(quoted ?? bare);
      if (!minus && bare) return found.map((words) => clause(words));
      return found.length ? [clause(found.flat(), { isQuoted: !bare, isExcluded: !!minus })] : [];
    });
  }

  const ARXIV_ID = /(?:^|[^\w.])(?:arxiv\.)?(?:(\d{4}\.\d{4,5})|([a-z][a-z-]*)(?:\.[a-z-]+)?(\/\d{7}))(?:v\d+)?(?!\w)(?:\.pdf)?/i;

  // The paper that is meant by an id, a citation, an address or a DOI, as people copy them.
  function paperId(query) {
    const text = query.trim().replace(/%2f/gi, "/").replace(/%3a/gi, ":");
    const [found, modern, archive, number] = ARXIV_ID.exec(text) ?? [];
    const rest = text.replace(found, "").replace(/\[[\w.-]+\]( +\d+ \w+ \d{4})?/, "");
    if (found && (/arxiv[:./ ]|^\S*\w\/\S+$/i.test(text) || !/[\p{L}\p{N}]/u.test(rest))) {
      return modern ?? archive.toLowerCase() + number;
    }
    const forum = /openreview\.net\/\w+\?id=([\w-]+)/.exec(text);
    return forum ? `openreview/${forum[1]}` : /^([\w.-]+\/[\w.-]+?)[.,;]?$/.exec(text)?.[1];
  }

  return { compounds, clauses, paperId };
})();
