// Finds the reviewed papers that a reference names, for /mine/ and for search.
//
// The rule for a title in a line of text: the whole title stands between two breaks, what comes
// before it can be authors or a finished sentence, and what comes after it can be a source or a new
// sentence. So "Moss as a Sensor" is in "Doe, J.: Moss as a sensor. In: MOSS (2025)", and is in
// neither "Moss as a Sensor: A Survey" nor "Comment on “Moss as a Sensor”".
"use strict";

/**
 * What a reader cites. It has a `title` if its file told that apart, or else the whole `citation`.
 * @typedef {{ids: string[], title: string, citation: string}} Reference
 */

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const citedPapers = (() => {
  const LONGEST_CITATION = 1000; // characters
  const MOST_PIECES = 10; // in one title, which keeps the time linear in the length of a line
  const FEWEST_WORDS = 3; // a shorter title is too common a phrase, unless it is the whole line

  // Breaks

  const ADDRESS = /(?:https?:\/\/|www\.|\b(?:doi|arxiv):|\b10\.\d{4,9}\/)[^\s\]]*/gi;
  const ARXIV_NUMBER = /(?<![\w.])\d{4}\.\d{4,5}(?:v\d+)?\b/g;
  const LABEL = /^\s*(?:\[[^\]]{1,24}\](?!\()|\(?\d{1,5}[.)](?=\s)|[-–*•])/;
  const BREAK = /(?:[.,:;?!](?=[\s"”’'*]|$)|["“”„«»‘`*|()[\]]|\s['’]|['’](?=[\s.,])|\s[-–—]+\s)/g;

  /**
   * The line as it would be printed, with a bar for each id or address.
   * @param {string} line
   */
  function printed(line) {
    const barred = line.replace(ADDRESS, " | ").replace(ARXIV_NUMBER, " | ");
    return searchQuery.withoutTex(barred).replace(LABEL, "");
  }

  /**
   * Where each stretch of words between two breaks starts and ends, and its folded letters.
   * @param {string} text
   */
  function piecesOf(text) {
    const pieces = [];
    let start = 0;
    for (const { 0: sign, index: end } of `${text}|`.matchAll(BREAK)) {
      const letters = end > start ? searchQuery.lettersOf(text.slice(start, end)) : "";
      if (letters) pieces.push({ start, end, letters });
      start = end + sign.length;
    }
    return pieces;
  }

  // What may come before a title

  const NAME_PARTICLE = /^(?:van|von|de[rnl]?|d[aiou]s?|l[ae]|te[rn]|bin|al|el)$/;
  const INITIALS = /^(?:\p{Lu}\.?-?){1,3}$/u;
  const INITIALS_AFTER_COMMA = /, ((?:\p{Lu}\.?[ -]?){1,4})(?=[,;&]|and |et al|$)/gu;
  const SERIES_NUMBER = /(?:[.:,] |\b(?:Part|Paper) )[IVX]{2,4}\.$|\p{Ll}{2}\. [IVX]\.$/u;

  /** @param {string[]} words */
  function isName(words) {
    const isNamePart = (/** @type {string} */ word) =>
      /\p{Lu}/u.test(word) || NAME_PARTICLE.test(word);
    return words.length >= 2 && words.length <= 5 && words.every(isNamePart);
  }

  /**
   * Whether the text is a list of names, and no opening of a longer title.
   * @param {string} text
   */
  function isAuthors(text) {
    if (/\b(?:et\.? al\.?|and others|Collaboration|Consortium|Team)$/.test(text)) return true;
    const names = text
      .replace(INITIALS_AFTER_COMMA, " $1")
      .split(/[,;&]| and /)
      .map((name) => name.split(" ").filter(Boolean))
      .filter((words) => words.length);
    if (!names.length || !names.every(isName)) return false;
    const endsInInitials = (/** @type {string[]} */ name) => INITIALS.test(name[name.length - 1]);
    // In "Doe J, Roe A. Ferns" the last word is no longer a name.
    if (endsInInitials(names[0])) return endsInInitials(names[names.length - 1]);
    // One name in full, such as "Beyond Moss", may as well open a title.
    return names.length > 1 || INITIALS.test(names[0][0]);
  }

  /** @param {string} before all of the line up to the title */
  function canPrecedeTitle(before) {
    const text = before.replace(/[\s"“„«‘'`*[]+$/, "");
    if (!text || /\|[\s).,:;\]–—-]*$|\b(?:19|20)\d\d[a-z]?\)?[.,:]?$/.test(text)) return true;
    if (text.endsWith(".")) return !SERIES_NUMBER.test(text) && !/\bvs?\.$/.test(text);
    const isQuoted = /["“„«‘'`*[]\s*$/.test(before);
    return (isQuoted && text.endsWith(",")) || isAuthors(text.replace(/\s*[,:;–—-]+$/, ""));
  }

  /**
   * Whether a sentence stands there already. A short phrase after one is likely a journal's name.
   * @param {string} before
   */
  function hasSentence(before) {
    const words = before.replace(/\b(?:and|et|others)\b/g, "").match(/(?<!\S)\p{Ll}{2,}/gu) ?? [];
    return words.some((word) => !NAME_PARTICLE.test(word));
  }

  // What may come after a title

  const SOURCES = [
    /^(?:in:|arxiv|corr\b|biorxiv|openreview|nasa\/ads|preprint|(?:to appear|submitted|accepted)\b)/i,
    /^(?:(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? )?(?:19|20)\d\d[a-z]?(?:[.,;)]|$)/,
    /^[^.,:?]*\b(?:Proc|Proceedings|Journal|Conf|Conference|Workshop|Symposium|Trans|Transactions)\b/,
    /^(?:[Ii]n )?(?:Advances in|IEEE|ACM|Ph\.?D\.? thesis|Tech(?:nical|\.) [Rr]ep)/,
    /^(?:[Ii]n )?[A-Z][A-Za-z]*[A-Z]{2}[,.]? ?[('’]?\d{2}/, // "NeurIPS 2025"
    /^[Ii]n [`‘]?[A-Z][^.:?]*, (?:[Vv]ol|pp|[Ee]ds?)\./,
    /^(?:[A-Z][a-z]{0,8}\. ?){2}/, // "Phys. Rev."
    /^[A-Z]\w*(?: (?:[A-Z]\w*|of|on|in|and|&)){0,7}[.,]? (?:vol\. |\d{4};|(?!(?:19|20)\d\d\b)\d+ ?[(,:])/,
  ];

  /** @param {string} after all of the line from the title's end */
  function canFollowTitle(after) {
    const signs = after.match(/^[^\p{L}\p{N}]*/u)?.[0] ?? "";
    const rest = after.slice(signs.length, signs.length + 120);
    if (!rest || signs.includes("|") || /[,.]\s?["”»’'*]|["”»’'*][,.]/.test(signs)) return true;
    if (signs.includes(":")) return false;
    if (signs.includes(".")) return !/^(?:(?:Part|Paper) [IVX\d]|[IVX]{1,4}[.:] )/.test(rest);
    return SOURCES.some((source) => source.test(rest));
  }

  // Titles

  /**
   * @param {string} text
   * @param {number} start
   * @param {number} end
   */
  function standsAsTitle(text, start, end) {
    const [before, after] = [text.slice(0, start), text.slice(end)];
    const words = searchQuery.compounds(text.slice(start, end)).length;
    if (words < FEWEST_WORDS) return !/[\p{L}\p{N}]/u.test(before + after);
    if (words === FEWEST_WORDS && hasSentence(before)) return false;
    return canFollowTitle(after) && canPrecedeTitle(before);
  }

  const encoder = new TextEncoder();

  /**
   * The papers whose titles stand in the line. Of two that start together, the longer one counts.
   * @param {string} line
   * @param {Papers} papers
   */
  function titledIn(line, papers) {
    const whole = papers.withTitle(line);
    if (whole.length) return whole;
    const text = printed(line);
    const pieces = piecesOf(text);
    const letters = new Uint8Array(3 * pieces.reduce((sum, one) => sum + one.letters.length, 0));
    const offsets = [0];
    for (const piece of pieces) {
      const offset = offsets[offsets.length - 1];
      offsets.push(offset + encoder.encodeInto(piece.letters, letters.subarray(offset)).written);
    }
    const found = [];
    for (let first = 0; first < pieces.length; first++) {
      for (let last = Math.min(first + MOST_PIECES, pieces.length) - 1; last >= first; last--) {
        const key = searchQuery.keyOfLetters(letters.subarray(offsets[first], offsets[last + 1]));
        const titled = papers.withTitleKey(key);
        if (titled.length && standsAsTitle(text, pieces[first].start, pieces[last].end)) {
          found.push(...titled);
          first = last;
          break;
        }
      }
    }
    return found;
  }

  /** @type {WeakMap<Papers, Map<string, Paper[]>>} /mine/ asks again whenever a button is pressed. */
  const answers = new WeakMap();

  /**
   * @param {string} line
   * @param {Papers} papers
   */
  function rememberedTitledIn(line, papers) {
    const byLine = answers.get(papers) ?? new Map();
    answers.set(papers, byLine);
    if (!byLine.has(line)) byLine.set(line, titledIn(shortened(line), papers));
    return /** @type {Paper[]} */ (byLine.get(line));
  }

  /**
   * A citation is long because of its authors, so its middle goes.
   * @param {string} line
   */
  function shortened(line) {
    if (line.length <= LONGEST_CITATION) return line;
    return `${line.slice(0, 300)}…${line.slice(301 - LONGEST_CITATION)}`;
  }

  /**
   * A reference's papers, each with how it matched.
   * @param {Reference} reference
   * @param {Papers} papers
   */
  function of({ ids, title, citation }, papers) {
    const identified = ids.flatMap((id) => papers.withId(id));
    const titled = [
      ...(title ? papers.withTitle(title) : []),
      ...(citation ? rememberedTitledIn(citation, papers) : []),
    ];
    // Two arXiv ids are two papers, whatever their titles.
    const mayBeMeant = (/** @type {Paper} */ paper) =>
      !(searchQuery.isArxiv(paper.id) && ids.some(searchQuery.isArxiv));
    return [...new Set([...identified, ...titled.filter(mayBeMeant)])].map((paper) => ({
      paper,
      isTitleOnly: !identified.includes(paper),
      hasOtherTitle: Boolean(title) && !titled.includes(paper),
    }));
  }

  return { of, shortened };
})();
