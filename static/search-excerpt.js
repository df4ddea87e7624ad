// Shows where a result matched: marks in its row, and for the rest a passage of the review's page.
"use strict";
const searchExcerpt = (() => {
  const [BEFORE, LENGTH] = [60, 220]; // characters
  const RUN = /[\u3040-\u30ff\u3400-\u9fff]|(?:(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}\p{M}]|(?<=\d)\.(?=\d))+[+#]*/gu;
  const JOINER = /^[-'_^‐–−’\u2061-\u2064]*$/;
  const NOT_QUOTED = "nav, summary, .copyable, .label, .side, #related, #versions, [data-nosnippet]:not(.further), .further > .notice";

  function textNodes(element) {
    const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes = [];
    for (let node, start = 0; (node = walker.nextNode()); ) {
      if (!node.parentElement.closest("annotation, .objection > b")) nodes.push({ node, start, end: (start += node.length) });
    }
    return nodes;
  }

  const textOf = (element) => textNodes(element).map(({ node }) => node.data).join("");

  function wordsIn(text) {
    let end = -1;
    return [...text.matchAll(RUN)].flatMap(({ 0: run, index: start }) => {
      const isJoined = end >= 0 && JOINER.test(text.slice(end, start));
      end = start + run.length;
      return searchQuery.compounds(run).flat().map((word, at) => ({ word, start, end, isJoined: isJoined || at > 0 }));
    });
  }

  // The last of the words from `at` on that meet the clause, if they do.
  function lastWordOf({ single, parts }, words, at) {
    const isInARow = parts.length && parts.every((part, n) => words[at + n] && part.fit(words[at + n].word));
    if (isInARow) return words[at + parts.length - 1];
    for (let last = at, joined = ""; single && (last === at || words[last]?.isJoined); last++) {
      if (single.fit((joined += words[last].word), last > at)) return words[last];
    }
  }

  function hitsIn(text, clauses) {
    const words = wordsIn(text);
    return words.flatMap(({ start }, at) =>
      clauses.map((clause) => ({ clause, start, end: lastWordOf(clause, words, at)?.end })).filter((hit) => hit.end),
    );
  }

  // Marks what meets the clauses, and gives those that were met.
  function mark(element, clauses) {
    const hits = hitsIn(textOf(element), clauses);
    for (const { node, start, end } of textNodes(element)) {
      const pieces = [];
      let done = 0;
      for (const hit of hits.filter((hit) => hit.start < end && hit.end > start)) {
        const [from, to] = [Math.max(hit.start - start, done), hit.end - start];
        if (from >= to) continue;
        const marked = Object.assign(document.createElement("mark"), { textContent: node.data.slice(from, to) });
        pieces.push(node.data.slice(done, from), marked);
        done = to;
      }
      if (pieces.length) node.replaceWith(...pieces, node.data.slice(done));
    }
    return hits.map((hit) => hit.clause);
  }

  // The words around `at`. A formula stays whole, and an index stays an index.
  function passage(block, at) {
    const text = textOf(block);
    const from = at > BEFORE ? Math.min(text.indexOf(" ", at - BEFORE) + 1 || at, at) : 0;
    const space = text.indexOf(" ", from + LENGTH);
    const to = Math.min(space < 0 ? text.length : space, from + 2 * LENGTH);
    const pieces = new Map();
    for (const { node, start, end } of textNodes(block)) {
      const whole = node.parentElement.closest(".formula") ?? node.parentElement.closest("math, sub, sup");
      if (end <= from || start >= to) continue;
      pieces.set(whole ?? node, whole?.cloneNode(true) ?? node.data.slice(Math.max(from - start, 0), to - start));
    }
    return [from ? "… " : "", ...pieces.values(), to < text.length ? " …" : ""];
  }

  // The block that meets most of the clauses. A page's own small print comes last.
  function best(blocks, clauses) {
    const scored = blocks.map((block) => {
      const hits = hitsIn(textOf(block), clauses);
      const met = new Set(hits.map((hit) => hit.clause));
      return { block, hits, met, score: met.size && met.size - block.matches(".meta, dd") / 2 };
    });
    return scored.reduce((a, b) => (b.score > a.score ? b : a), { score: 0 });
  }

  function placeOf(block) {
    const part = block.closest("details, section");
    const heading = part?.querySelector("h2, summary:not(:has(h2))");
    const [, rank, number] = /^(major|minor)-(\d+)$/.exec(block.closest("li[id]")?.id) ?? [];
    const comment = rank && `${rank === "major" ? "Major" : "Minor"} comment ${number}`;
    // A person's words are named as theirs, and a comment takes its ruling along.
    const note = block.closest(".note") ?? block.closest("li[id]")?.querySelector(":scope > .ruling");
    const name = [comment, note?.firstElementChild.textContent].filter(Boolean).join(" · ") || heading?.textContent;
    const by = block.closest(".further")?.dataset.by; // a simulated rebuttal is never quoted without its label
    const id = block.closest("[id]:not(main)")?.id;
    return { name: by ? `${name} · ${by}` : name ?? (block.closest("header") ? "The paper" : "In brief"), anchor: id ? `#${id}` : "" };
  }

  // From disk a page may not fetch another. It may frame it, and paper.js then sends its text.
  function framed(url) {
    const frame = Object.assign(document.createElement("iframe"), { name: "excerpt", src: url, hidden: true });
    const listening = new AbortController();
    return new Promise((resolve) => {
      const receive = ({ source, data }) => source === frame.contentWindow && resolve(data);
      addEventListener("message", receive, { signal: listening.signal });
      frame.onload = () => setTimeout(resolve, 2000, "");
      document.body.append(frame);
    }).finally(() => {
      listening.abort();
      frame.remove();
    });
  }

  async function blocksOf(url) {
    const html = await (location.protocol === "file:" ? framed(url) : fetch(url).then((answer) => (answer.ok ? answer.text() : "")));
    const blocks = new DOMParser().parseFromString(html, "text/html").querySelectorAll("main :is(p, li, dd, blockquote)");
    return [...blocks].filter((block) => !block.closest(NOT_QUOTED) && !block.querySelector("p, li"));
  }

  function quote(row, url, { block, hits }, { name, anchor }, clauses) {
    const words = document.createElement("span");
    words.append(...passage(block, hits[0].start));
    mark(words, clauses);
    const line = Object.assign(document.createElement("p"), { className: "excerpt" });
    line.append(Object.assign(document.createElement("a"), { href: url + anchor, textContent: name }), " ", words);
    row.append(line);
  }

  async function quoteFromPage(row, url, unmet, clauses) {
    const blocks = await blocksOf(url).catch(() => []); // the result stands without it
    for (let count = 0, found; count < 2 && (found = best(blocks, unmet)).score; count++) {
      quote(row, url, found, placeOf(found.block), clauses);
      unmet = unmet.filter((clause) => !found.met.has(clause));
    }
  }

  // A page is loaded only for a row that is near the screen, once the typing has paused.
  const waiting = new WeakMap();
  const nearScreen = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        if (isIntersecting || !target.isConnected) nearScreen.unobserve(target);
        if (isIntersecting) setTimeout(() => target.isConnected && waiting.get(target)(), 200);
      }
    },
    { rootMargin: "25% 0px" },
  );

  function show(row, { url, quotable }, query) {
    const clauses = query.filter((clause) => !clause.isExcluded);
    const met = [...row.querySelectorAll("h3, .objection, .about, cite:not(.about cite)")].flatMap((part) => mark(part, clauses));
    let unmet = clauses.filter((clause) => !met.includes(clause));
    for (const [name, textContent] of Object.entries(quotable)) {
      const found = best([Object.assign(document.createElement("p"), { textContent })], unmet);
      if (found.score) quote(row, url, found, { name, anchor: "" }, clauses);
      unmet = unmet.filter((clause) => !found.met?.has(clause));
    }
    if (!unmet.length) return;
    waiting.set(row, () => quoteFromPage(row, url, unmet, clauses));
    nearScreen.observe(row);
  }

  return { show };
})();
