// The search page: its form, its address and its list of results.
"use strict";
(() => {
  const PAGE = 10;
  const RANKS = ["Accept", "Conditional", "Reject", "Low", "Medium", "High", "Yes", "No"];
  // The spellings of the data files, for an address that was written by hand.
  const SYNONYMS = new Map(Object.entries({ true: "yes", 1: "yes", false: "no", 0: "no", unverdicted: "no verdict" }));
  const [form, results, status, more, contents] = ["search", "results", "status", "more", "contents"].map((id) =>
    document.getElementById(id),
  );
  const watch = document.getElementById("watch");
  const { root, folder, page, ownReviewer } = form.dataset;
  const categoryNames = new Map(Object.entries(JSON.parse(form.dataset.categoryNames ?? "{}")));
  const filters = [...form.querySelectorAll("select:not(#order)")].map((select) => select.name);
  let index = contents.delivered && new SearchIndex(folder, contents.delivered.data);

  // The filters

  // On a small screen they are folded, so that the first result is in sight.
  const fold = document.getElementById("filters");
  const isRoomy = matchMedia("(min-width: 44rem) and (min-height: 32rem)");
  const fitFold = () => (fold.open = fold.firstElementChild.hidden = isRoomy.matches);
  isRoomy.addEventListener("change", fitFold);
  fitFold();

  const stateInUrl = () => new URLSearchParams(location.search);

  function loose(value) {
    const key = value.trim().toLowerCase().replace(/[\s_-]+/g, " ");
    return SYNONYMS.get(key) ?? key;
  }

  const optionsOf = (name, reviews) => [...new Set(reviews.flatMap((review) => review.options[name]))];

  // The index outlasts a change of this reviewer's name, so it does not hold the name.
  const named = (value) => (value === "Unnamed" && ownReviewer ? ownReviewer : value);

  // For each filter the option that the address asks for, spelled as the index spells it.
  function choices(state, reviews) {
    const chosen = (name, typed) => {
      const options = typed ? [...optionsOf(name, reviews), ...RANKS] : [];
      const isMeant = (option) => [option, named(option)].some((spelling) => loose(spelling) === loose(typed));
      return options.includes(typed) ? typed : (options.find(isMeant) ?? typed);
    };
    return Object.fromEntries(filters.map((name) => [name, chosen(name, state.get(name) ?? "")]));
  }

  function passes(review, chosen, except) {
    return filters.every((name) => name === except || !chosen[name] || review.options[name].includes(chosen[name]));
  }

  // An option counts what choosing it would give, with the other filters as they are.
  function showFilter(name, found, chosen) {
    const counts = new Map(chosen[name] ? [[chosen[name], 0]] : []);
    for (const review of found) {
      if (!passes(review, chosen, name)) continue;
      for (const value of review.options[name]) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    const key = (value) => (RANKS.includes(value) ? ` ${RANKS.indexOf(value)}` : value.padEnd(7, "~"));
    const values = [...counts.keys()].sort((a, b) => (key(a) < key(b) ? -1 : 1));
    if (name === "date") values.reverse();
    const text = (value) =>
      name === "date" && /^\d{4}-(0[1-9]|1[0-2])$/.test(value)
        ? new Date(`${value}-15`).toLocaleDateString("en", { month: "long", year: "numeric" })
        : name === "category" && categoryNames.has(value)
          ? `${value} ${categoryNames.get(value)}`
          : named(value);
    const options = values.map((value) => new Option(`${text(value)} (${counts.get(value).toLocaleString("en")})`, value));
    form.elements[name].replaceChildren(new Option("Any", ""), ...options);
    form.elements[name].value = chosen[name];
  }

  // The results

  function rowOf({ html, address, quotable }, clauses) {
    // A row is the site's own HTML, escaped when it was built.
    const row = document.createRange().createContextualFragment(html.replaceAll("\0", root));
    if (row.firstElementChild) searchExcerpt.show(row.firstElementChild, { url: root + address + page, quotable }, clauses);
    return row;
  }

  function showStatus(count, id, paper) {
    const counted = `${count.toLocaleString("en")} machine review${count === 1 ? "" : "s"}`;
    const isUnreviewed = id && !paper && searchQuery.isPublicId(id);
    status.textContent = count ? counted : "No review matches. Try fewer words or filters.";
    if (isUnreviewed) {
      const mentions = count ? ` It is mentioned in ${counted}.` : "";
      status.textContent = `This digest has no review of ${searchQuery.cite(id)}.${mentions}`;
    } else if (paper?.isWithdrawn) {
      const link = { href: root + paper.address + page, textContent: "The review of this paper was withdrawn" };
      status.replaceChildren(Object.assign(document.createElement("a"), link));
    } else if (!count && /adsabs\.harvard\.edu\/|scixplorer\.org\//.test(form.elements.q.value)) {
      status.textContent = "This address at NASA ADS holds no arXiv id. Paste the paper’s title or DOI.";
    }
    if (isUnreviewed) ownList.offer(watch, "library", { ids: [id] });
    // With nothing to filter, the answer moves up into sight.
    const inUse = filters.filter((name) => stateInUrl().get(name)).length;
    fold.hidden = isUnreviewed && !count && !inUse;
    fold.querySelector("summary span").textContent = inUse ? ` (${inUse} in use)` : "";
    watch.parentElement.hidden = !isUnreviewed;
  }

  // The paper that has this id or DOI, or its tombstone.
  async function paperWith(asked, id) {
    const papers = await asked.papers();
    const [[paper], tombstone] = [papers.withId(id), papers.tombstoneOf(id)];
    if (tombstone) return { id, address: tombstone, isWithdrawn: true };
    return paper && { id: paper.id, address: (await asked.result(paper.reviews[0].number)).address };
  }

  let turn = 0; // an answer that comes after a newer question is dropped
  let onScreen = {}; // the question that the rows answer, and how many there are

  async function answer(mine, { mayJump = false, opened }) {
    const [asked, state, wanted] = [index, stateInUrl(), history.state?.shown ?? PAGE];
    let id = searchQuery.paperId(state.get("q") ?? "");
    const paper = id && (await paperWith(asked, id));
    // A citation's id may be unknown here, and its title reviewed under another.
    if (id && !paper && (await searchCitation.papersCitedBy(state.get("q"), asked)).length) id = undefined;
    if (mine !== turn) return;
    if (paper && mayJump) return location.replace(root + paper.address + page);

    const query = paper?.id ?? id ?? state.get("q") ?? "";
    const byWords = () => asked.scores(query, searchQuery.clauses(query));
    const [reviews, { scores, marked }] = await Promise.all([asked.reviews(), searchCitation.answer(query, asked, byWords)]);
    const clauses = searchQuery.clauses(marked);
    const [found, chosen] = [reviews.filter(({ number }) => scores[number]), choices(state, reviews)];
    const rank = (review) => ({ date: 0, novelty: review.novelty })[form.elements.order.value] ?? scores[review.number];
    const isByRelevance = query.trim() && !form.elements.order.value;
    const byRank = (a, b) => rank(b) - rank(a) || (isByRelevance && b.leads - a.leads) || b.number - a.number;
    const listed = found.filter((review) => passes(review, chosen)).sort(byRank);
    const shown = await Promise.all(listed.slice(0, wanted).map(({ number }) => asked.result(number)));
    if (mine !== turn) return;

    const isSame = onScreen.index === asked && onScreen.state === `${state}` && onScreen.count <= shown.length;
    const kept = isSame ? onScreen.count : 0;
    if (!isSame) results.replaceChildren();
    results.append(...shown.slice(kept).map((result) => rowOf(result, clauses)));
    onScreen = { index: asked, state: `${state}`, count: shown.length };
    for (const name of filters) showFilter(name, found, chosen);
    form.elements.reviewer.parentElement.hidden = !chosen.reviewer && optionsOf("reviewer", reviews).length < 2;
    showStatus(listed.length, id, paper);
    if (kept && document.activeElement === more) results.children[kept]?.querySelector("a")?.focus();
    more.hidden = shown.length >= listed.length;
    results.children[opened]?.scrollIntoView({ block: "center" });
  }

  // An index that is loaded whole misses no file, so only asking tells that the site was published again.
  let asking;
  async function answerFromLatest(mine, how) {
    const asked = index;
    const ask = () => (asking ??= SearchIndex.latest(folder, asked).catch(() => asked).finally(() => (asking = null)));
    const latest = onScreen.index && ask(); // the page itself has just brought the first index
    await answer(mine, how);
    const current = await (latest || (onScreen.count === 0 ? ask() : asked));
    if (mine !== turn || current === asked) return;
    index = current;
    await answer(mine, how);
  }

  // A file that is gone or has another stamp means that the site was published again.
  async function update(how = {}) {
    const mine = ++turn;
    results.setAttribute("aria-busy", "true");
    try {
      await answerFromLatest(mine, how).catch(async () => {
        if (mine !== turn) return;
        index = await SearchIndex.fresh(folder);
        await answer(mine, how);
      });
    } catch {
      if (mine !== turn) return;
      results.replaceChildren();
      [onScreen, more.hidden] = [{}, true];
      status.textContent = "The search index did not load. Check the connection, then try again.";
    }
    if (mine === turn) results.setAttribute("aria-busy", "false");
  }

  // The address and the history

  const remember = (values) => history.replaceState({ ...history.state, ...values }, "");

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
    update({ mayJump });
  }

  function restore(how) {
    const state = stateInUrl();
    const order = loose(state.get("order") ?? "");
    form.elements.q.value = state.get("q") ?? "";
    form.elements.order.value = ["date", "novelty"].includes(order) ? order : "";
    isTyping = false;
    update(how);
  }

  form.addEventListener("input", ({ target, inputType }) =>
    change(target.name, { typed: target.name === "q", mayJump: inputType === "insertFromPaste" }),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    change("q", { mayJump: true });
  });
  more.addEventListener("click", () => {
    remember({ shown: onScreen.count + PAGE });
    update();
  });
  results.addEventListener("click", (event) => {
    // The second click of a double one on "Show more" lands on the row that took its place.
    if (event.detail > 1) return event.preventDefault();
    remember({ opened: [...results.children].findIndex((row) => row.contains(event.target)) });
  });
  addEventListener("popstate", () => restore());
  form.hidden = document.getElementById("found").hidden = false;
  // Jumping after Back would trap the reader on the paper's page.
  const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  restore({ mayJump: !isBack, opened: isBack ? history.state?.opened : undefined });
})();
