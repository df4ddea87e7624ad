// Search with no server. site_builder/site/search.py writes the index that this reads.
"use strict";
(() => {
  const PAGE = 10;
  const WEIGHTS = [9, 3, 1]; // headline or title; keyword or author; all else
  const FILTERS = ["verdict", "contested", "risk", "category", "date"];
  const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
  const [form, results, status, more] = ["search", "results", "status", "more"].map((id) =>
    document.getElementById(id),
  );
  const { root, page } = form.dataset;
  const versions = form.dataset.segments.split(" ");
  const [shards, chunk] = [+form.dataset.shards, +form.dataset.chunk];
  const utf8 = new TextEncoder();

  // The index

  const loading = new Map();
  const arrived = new Map();
  window.digestIndex = (path, data) => arrived.set(path, data);

  function load(segment, name) {
    const path = `search/${segment}/${name}.js`;
    if (!loading.has(path)) {
      const script = document.createElement("script");
      script.src = `${root}${path}?v=${versions[segment]}`;
      script.charset = "utf-8";
      const done = new Promise((resolve, reject) => {
        script.onload = () => resolve(arrived.get(path));
        script.onerror = () => {
          loading.delete(path);
          reject(new Error(path));
        };
      });
      loading.set(path, done);
      document.head.append(script);
    }
    return loading.get(path);
  }

  const loadAll = (name) => Promise.all(versions.map((_, segment) => load(segment, name)));

  function crc32(bytes) {
    let crc = -1;
    for (const byte of bytes) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
  }

  // As `terms` in site_builder/text/terms.py.
  function words(text) {
    const folded = text
      .replace(/[^\0-\x7f]/gu, (c) => c.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}\p{M}]/gu, " "))
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .replace(/[ßæœøłđıς]/g, (letter) => LETTERS[letter])
      .replace(/[\u3040-\u30ff\u3400-\u9fff]/g, " $& ")
      .replace(/[^\p{L}\p{N}+#]/gu, " ")
      .replace(/[+#]+/g, (signs, at, all) =>
        /[a-z]/.test(all[at - 1] ?? "") && (all[at + signs.length] ?? " ") === " " ? signs : " ",
      );
    return [...new Set(folded.split(" ").filter(Boolean))];
  }

  let papers; // for each segment, its papers in the order of their numbers
  async function loadPapers() {
    const facets = await loadAll("facets");
    papers ??= facets.map((columns, segment) => {
      let minutes = 0;
      return columns.minutes.map((gap, number) => {
        minutes += gap;
        const month = minutes ? new Date(minutes * 60000).toISOString().slice(0, 7) : "";
        return {
          segment,
          number,
          minutes,
          novelty: columns.novelty[number] ?? -1,
          verdict: [columns.verdict[number]],
          contested: [columns.contested[number] ? "Yes" : "No"],
          risk: [columns.risk[number]],
          category: columns.category[number],
          date: [month.slice(0, 4), month],
        };
      });
    });
  }

  // Each paper that holds the word, with its score. From three letters, a beginning will do.
  function scoresOf(word, shard) {
    const scores = new Map();
    const isEnough = [...word].length >= 3;
    shard.forEach((tiers, segment) =>
      tiers.forEach((terms, tier) => {
        for (const [term, gaps] of Object.entries(terms)) {
          if (term !== word && !(isEnough && term.startsWith(word))) continue;
          const score = WEIGHTS[tier] * (term === word ? 1 : 0.75);
          let number = 0;
          for (const gap of gaps) {
            const paper = papers[segment][(number += gap)];
            scores.set(paper, Math.max(score, scores.get(paper) ?? 0));
          }
        }
      }),
    );
    return scores;
  }

  async function matches(query) {
    const wanted = words(query);
    const shardOf = (word) => loadAll(`t${crc32(utf8.encode(word).slice(0, 3)) % shards}`);
    const [, ...loaded] = await Promise.all([loadPapers(), ...wanted.map(shardOf)]);
    const scores = wanted.map((word, at) => scoresOf(word, loaded[at]));
    return papers
      .flat()
      .filter((paper) => scores.every((of) => of.has(paper)))
      .map((paper) => ({ ...paper, score: scores.reduce((sum, of) => sum + of.get(paper), 0) }));
  }

  // The id in what may be a pasted arXiv id, address or DOI.
  function paperId(query) {
    const text = query.trim().replace(/^(?:.*arxiv\.org\/\w+\/|.*10\.48550\/arxiv\.|arxiv: ?)/i, "");
    const arxiv = /^(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z-]+)?(\/\d{7}))(?:v\d+)?(?:\.pdf)?\/?(?:[?#].*)?$/i;
    const [, modern, archive, number] = arxiv.exec(text) ?? [];
    return modern ?? (archive ? archive.toLowerCase() + number : /^[\w.-]+\/[\w.-]+$/.test(text) && text);
  }

  async function addressOf(id) {
    return (await load(crc32(utf8.encode(id)) % versions.length, "ids"))[id];
  }

  // The page

  const stateInUrl = () => new URLSearchParams(location.search);

  function passes(paper, state, except) {
    return FILTERS.every((name) => name === except || !state.get(name) || paper[name].includes(state.get(name)));
  }

  // An option counts what choosing it would give, with the other filters as they are.
  function showFilter(name, found, state) {
    const chosen = state.get(name) ?? "";
    const counts = new Map(chosen ? [[chosen, 0]] : []);
    for (const paper of found) {
      if (!passes(paper, state, name)) continue;
      for (const value of paper[name]) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    const ranks = ["Accept", "Conditional", "Reject", "Low", "Medium", "High", "Yes", "No"];
    const key = (value) => (ranks.includes(value) ? ` ${ranks.indexOf(value)}` : value.padEnd(7, "~"));
    const values = [...counts.keys()].sort((a, b) => (key(a) < key(b) ? -1 : 1));
    if (name === "date") values.reverse();
    const text = (value) =>
      name === "date" && /^\d{4}-(0[1-9]|1[0-2])$/.test(value)
        ? new Date(`${value}-15`).toLocaleDateString("en", { month: "long", year: "numeric" })
        : value;
    const options = values.map((value) => new Option(`${text(value)} (${counts.get(value).toLocaleString("en")})`, value));
    form.elements[name].replaceChildren(new Option("Any", ""), ...options);
    form.elements[name].value = chosen;
  }

  async function rowsOf(list) {
    const chunks = await Promise.all(list.map((paper) => load(paper.segment, `r${Math.floor(paper.number / chunk)}`)));
    // The rows are the site's own HTML, escaped when it was built.
    return list.map((paper, at) => chunks[at][paper.number % chunk].replaceAll("\0", root)).join("");
  }

  let listed = [];
  let turn = 0; // an answer that comes after a newer question is dropped

  async function answer(mayJump) {
    const mine = ++turn;
    const state = stateInUrl();
    const query = state.get("q") ?? "";
    const id = paperId(query);
    const address = id && (await addressOf(id));
    if (mine !== turn) return;
    if (typeof address === "string" && mayJump) return location.replace(root + address + page);
    const found = await matches(id || query);
    const first = { date: "minutes", novelty: "novelty" }[state.get("order")] ?? "score";
    const passing = found.filter((paper) => passes(paper, state));
    passing.sort((a, b) => b[first] - a[first] || b.minutes - a.minutes || b.number - a.number);
    const rows = await rowsOf(passing.slice(0, PAGE));
    if (mine !== turn) return;
    listed = passing;
    results.innerHTML = rows;
    for (const name of FILTERS) showFilter(name, found, state);
    const count = listed.length.toLocaleString("en");
    status.textContent = listed.length
      ? `${count} machine review${listed.length === 1 ? "" : "s"}`
      : "No review matches. Try fewer words or filters.";
    more.hidden = listed.length <= PAGE;
    results.setAttribute("aria-busy", "false");
  }

  function failed() {
    status.textContent = "The search index did not load. Check the connection, then try again.";
    results.setAttribute("aria-busy", "false");
  }

  function update(mayJump) {
    results.setAttribute("aria-busy", "true");
    answer(mayJump).catch(failed);
  }

  async function showMore() {
    const [mine, shown] = [turn, results.children.length];
    const rows = await rowsOf(listed.slice(shown, shown + PAGE));
    if (mine !== turn || shown !== results.children.length) return;
    results.insertAdjacentHTML("beforeend", rows);
    results.children[shown]?.querySelector("a").focus();
    more.hidden = results.children.length >= listed.length;
  }

  // One burst of typing is one step of history.
  let isTyping = false;
  function change(name, { typed = false, mayJump = false } = {}) {
    const state = stateInUrl();
    const before = `${state}`;
    const { value } = form.elements[name];
    value ? state.set(name, value) : state.delete(name);
    if (`${state}` !== before) {
      history[typed && isTyping ? "replaceState" : "pushState"](null, "", `?${state}`);
    }
    isTyping = typed;
    update(mayJump);
  }

  function restore(mayJump) {
    const state = stateInUrl();
    form.elements.q.value = state.get("q") ?? "";
    form.elements.order.value = ["date", "novelty"].includes(state.get("order")) ? state.get("order") : "";
    isTyping = false;
    update(mayJump);
  }

  form.addEventListener("input", ({ target, inputType }) =>
    change(target.name, { typed: target.name === "q", mayJump: inputType === "insertFromPaste" }),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    change("q", { mayJump: true });
  });
  more.addEventListener("click", () => showMore().catch(failed));
  addEventListener("popstate", () => restore(false));
  form.hidden = document.getElementById("found").hidden = false;
  // Jumping after Back would trap the reader on the paper's page.
  restore(performance.getEntriesByType("navigation")[0]?.type !== "back_forward");
})();
