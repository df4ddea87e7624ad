// Answers a query that cites a paper, and so holds words that are in no review: "Doe et al. (2025)",
// or a whole reference.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const searchCitation = (() => {
  const YEARS_TO_PRINT = 2; // a journal's version is cited under a later year than its preprint
  const NAMES_AND_YEAR =
    /^[([]?(\p{L}[\p{L}\p{M}'’&,. -]{0,80}?)( et\.? al\.?|\+)?(,? ?[([]|, ?| |(?<=[+.]))((?:19|20)\d\d)[a-z]?[)\].,;]*$/iu;

  /**
   * The surnames and the year of a short citation, if the query is one.
   * @param {string} query
   */
  function shortCitation(query) {
    const [, names, others, gap, year] = NAMES_AND_YEAR.exec(query) ?? [];
    // "diffusion 2025" is two words to look for.
    if (!names || (!others && gap === " " && !/\p{Lu}\p{Ll}/u.test(names))) return null;
    const surnames = searchQuery
      .compounds(names)
      .map((words) => words.join(""))
      .filter((name) => name.length > 1 && name !== "and");
    return surnames.length ? { names, surnames, year: Number(year) } : null;
  }

  /**
   * 2 for a paper of that year, 1 for one that may be cited under it, and else 0.
   * @param {Paper} paper
   * @param {number} year
   */
  function fitOfYear({ id }, year) {
    if (!searchQuery.isArxiv(id)) return 1;
    const yearsLater = (year - Number(id.match(/\d\d/)?.[0])) % 100;
    return yearsLater === 0 ? 2 : Number(yearsLater <= YEARS_TO_PRINT);
  }

  /**
   * For each review, whether an author or a keyword has this word, whole or as a compound.
   * @param {string} surname
   * @param {SearchIndex} index
   */
  async function withAuthor(surname, index) {
    const terms = [`${surname}$`, `${surname}-$`];
    const [whole, joined] = await Promise.all(terms.map((term) => index.withTerm(term, 1)));
    return whole.map((score, number) => score || joined[number]);
  }

  /**
   * @param {{surnames: string[], year: number}} citation
   * @param {SearchIndex} index
   */
  async function scoresByAuthors({ surnames, year }, index) {
    const held = await Promise.all(surnames.map((surname) => withAuthor(surname, index)));
    const scores = held.reduce((all, one) => all.map((score, number) => score * one[number]));
    if (!scores.some(Boolean)) return scores;
    for (const paper of (await index.papers()).byId.values()) {
      for (const { number } of paper.reviews) scores[number] &&= fitOfYear(paper, year);
    }
    return scores;
  }

  /**
   * The papers that a whole reference names. Their titles are a large download, so a query must
   * look like a reference first.
   * @param {string} query
   * @param {SearchIndex} index
   */
  async function papersCitedBy(query, index) {
    const ids = searchQuery.idsIn(query);
    const hasBreak = /[.,:;?!)\]|”] | [([]| [-–—] /.test(query);
    if (query.split(/\s+/).length < 4 || !(ids.length || hasBreak)) return [];
    const papers = await index.papers();
    if (papers.withTitle(query).length) return []; // a bare title also finds what mentions it
    return citedPapers.of({ ids, title: "", citation: query }, papers).map(({ paper }) => paper);
  }

  /**
   * Each review's score, and the words to mark in the results.
   * @param {string} query
   * @param {SearchIndex} index
   * @param {() => Promise<Float32Array>} byWords scores the query as words that must all match
   */
  async function answer(query, index, byWords) {
    const cited = await papersCitedBy(query, index);
    if (cited.length) {
      const scores = new Float32Array(index.size);
      for (const { number } of cited.flatMap(({ reviews }) => reviews)) scores[number] = 1;
      return { scores, marked: "" };
    }
    const citation = shortCitation(
      searchQuery
        .withoutTex(query)
        .trim()
        .replace(/[\s~]+/g, " "),
    );
    if (!citation) return { scores: await byWords(), marked: query };
    const [words, authors] = await Promise.all([byWords(), scoresByAuthors(citation, index)]);
    const best = words.reduce((most, score) => Math.max(most, score), 0);
    return {
      scores: words.map((score, number) => score + authors[number] * (best + 1)),
      marked: authors.some(Boolean) ? citation.names.replace(/ and /g, " ") : query,
    };
  }

  return { answer, papersCitedBy };
})();
