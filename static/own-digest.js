// The lists on /mine/: what is new, the saved papers, what the reader follows, and the bibliography.
"use strict";
const ownDigest = (() => {
  if (ownList.isFramed) return null;
  const ROWS = [10, 50]; // how many at first, and with each "Show more"; a row may cost a download
  const LINES = [100, 500];
  const NO_INDEX = "The digest’s index did not load. Check the connection, then try again.";
  const part = (id) => document.getElementById(id);
  const { root, folder, page, topicMinPapers } = part("mine").dataset;

  function element(name, values, ...children) {
    const made = Object.assign(document.createElement(name), values);
    made.append(...children);
    return made;
  }
  const link = (address, words) => element("a", { href: root + address + page }, words);
  const number = (count) => count.toLocaleString("en");
  const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

  // A button that changes the list. `about` tells a screen reader which of many such buttons it is.
  function button(words, about, edit) {
    const made = element("button", { type: "button", ariaLabel: `${words}: ${about}` }, words);
    made.onclick = async () => {
      const heading = made.closest("section").querySelector("h2");
      await ownList.change(edit);
      await refresh();
      Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true }); // the button is gone
    };
    return made;
  }

  // Lists

  // Back and reload keep the lengths of the lists.
  const isSameVisit = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  const visit = (isSameVisit && history.state) || { shown: {} };
  let index;

  // Fills a list with its first items, and has the button after it show more.
  async function fill(id, items, nodeOf, [first, more] = ROWS) {
    const [list, shown] = [part(id), visit.shown[id] ?? first];
    list.replaceChildren(...(await Promise.all(items.slice(0, shown).map(nodeOf))));
    list.nextElementSibling.hidden = items.length <= shown;
    list.nextElementSibling.onclick = async () => {
      visit.shown[id] = shown + more;
      await refresh();
      list.children[shown]?.querySelector("a, button")?.focus();
    };
  }
  const fillLines = (id, items, lineOf) => fill(id, items, (item) => element("li", {}, ...lineOf(item)), LINES);

  async function rowOf(review, ...lines) {
    // A row is the site's own HTML, escaped when it was built.
    const html = (await index.result(review.number)).html.replaceAll("\0", root);
    const row = document.createRange().createContextualFragment(html);
    (row.firstElementChild ?? row).append(...lines);
    return row;
  }
  const remark = (...children) => element("p", { className: "remark" }, ...children);
  const nameOfEntry = ({ title, citation, ids }) =>
    searchQuery.withoutTex(title ? "" : citation) || [searchQuery.withoutTex(title), searchQuery.cite(ids[0] ?? "")].filter(Boolean).join(" · ");

  // The sections

  const REASONS = {
    follows: ({ name }) => `You follow ${name}.`,
    saved: () => "You saved this paper.",
    library: ({ title, citation }) => (title || citation ? "It is in your bibliography." : "You were watching for it."),
  };

  let cleared = []; // the keys that the last clearing took, so that it can be undone
  const clearing = (reviews) => (list) => {
    const keys = new Set(reviews.map(({ key }) => key));
    cleared = list.news.filter((key) => keys.has(key));
    list.news = list.news.filter((key) => !keys.has(key));
  };
  function undoClearing(list) {
    list.news = [...new Set([...cleared, ...list.news])];
    cleared = [];
  }

  async function showNews(findings, keys) {
    const [reasons, places] = [new Map(), new Map(keys.map((key, at) => [key, at]))];
    for (const [name, found] of Object.entries(findings)) {
      for (const { item, reviews } of found) {
        for (const review of reviews.filter(({ key }) => places.has(key))) {
          reasons.set(review, new Set(reasons.get(review)).add(REASONS[name](item)));
        }
      }
    }
    // A paper that the reader named comes before the many of a topic.
    const named = new Set([...findings.saved, ...findings.library].flatMap(({ reviews }) => reviews));
    const news = [...reasons.keys()].sort((a, b) => named.has(b) - named.has(a) || places.get(a.key) - places.get(b.key));
    const papers = await index.papers();
    await fill("news-rows", news, (review) => {
      const clear = button("Clear", searchQuery.cite(papers.withReview(review.key).id), clearing([review]));
      return rowOf(review, remark(`${[...reasons.get(review)].join(" ")} `, clear));
    });
    const shown = news.slice(0, visit.shown["news-rows"] ?? ROWS[0]);
    const actions = [
      shown.length < news.length && button(`Clear these ${number(shown.length)}`, "the reviews above", clearing(shown)),
      news.length > 1 && button(`Clear all ${number(news.length)}`, "every new review", clearing(news)),
      cleared.length && button("Undo", `bring back ${counted(cleared.length, "cleared review")}`, undoClearing),
    ];
    part("news-actions").replaceChildren(...actions.filter(Boolean));
    part("news-rule").hidden = !news.length;
    const changed = findings.saved.filter(({ change }) => change).length;
    part("news-count").textContent = news.length ? counted(news.length, "new review") : "Nothing new";
    part("news-changed").hidden = !changed;
    part("news-changed").firstElementChild.textContent = `The verdict has changed on ${counted(changed, "saved paper")}.`;
  }

  function savedRow({ item, reviews: [review], change, tombstone }) {
    const name = searchQuery.cite(item.paper);
    const remove = button("Remove", name, (list) => ownList.remove(list, "saved", item));
    if (!review) {
      const words = tombstone ? link(tombstone, "Its review was withdrawn.") : "This digest has no review of it now.";
      return element("li", { className: "row" }, element("h3", {}, name), remark(words, " ", remove));
    }
    if (!change) return rowOf(review, remark(remove));
    const { verdict, isSetAside, reviewer } = review;
    const clear = button("Clear this mark", name, ({ saved }) => {
      Object.assign(saved.find(({ paper }) => paper === item.paper) ?? {}, { verdict, isSetAside, reviewer });
    });
    return rowOf(review, element("p", { className: "notice" }, change), remark(clear, " ", remove));
  }

  function followedLine({ item, reviews }) {
    const isTopic = item.address.startsWith("topics/");
    const hasPage = reviews.length >= (isTopic ? topicMinPapers : 1);
    return [
      element("span", {}, hasPage ? link(item.address, item.name) : item.name, ` · ${counted(reviews.length, "paper")}`),
      button("Stop following", item.name, (list) => ownList.remove(list, "follows", item)),
    ];
  }

  const forget = (...items) =>
    button("Remove", nameOfEntry(items[0]), (list) => items.forEach((item) => ownList.remove(list, "library", item)));

  function citedRow([{ item, review, isTitleOnly, hasOtherTitle }, ...others]) {
    const doubt = hasOtherTitle ? `Matched by its id. Your entry is “${searchQuery.withoutTex(item.title)}”. ` : "";
    return rowOf(review, remark(isTitleOnly ? "Matched by its title alone, so check the authors. " : doubt, forget(item, ...others.map(({ item }) => item))));
  }

  function waitingLine({ item, tombstone }) {
    const withdrawal = tombstone ? [" · ", link(tombstone, "Its review was withdrawn")] : [];
    return [element("span", {}, nameOfEntry(item), ...withdrawal), forget(item)];
  }

  const justAdded = new Set(); // the names of the entries of the last bibliography, which are listed first

  async function showLibrary(found) {
    const isJustAdded = ({ item }) => justAdded.has(ownList.nameOf("library", item));
    const all = found.flatMap(({ item, matches }) => matches.map((match) => ({ item, ...match })));
    all.sort((a, b) => isJustAdded(b) - isJustAdded(a) || b.review.number - a.review.number || a.isTitleOnly - b.isTitleOnly);
    const byReview = new Map(all.map(({ review }) => [review, []])); // two entries may be of one paper
    for (const match of all) byReview.get(match.review).push(match);
    const cited = [...byReview.values()];
    const waiting = found.filter(({ reviews }) => !reviews.length).reverse();
    await Promise.all([fill("cited-rows", cited, citedRow), fillLines("waiting-lines", waiting, waitingLine)]);
    const reviewed = found.length - waiting.length;
    part("cited-count").textContent = `${number(reviewed)} of ${counted(found.length, "entry", "entries")}`;
    part("waiting").hidden = !waiting.length;
    part("waiting-count").textContent = number(waiting.length);
  }

  // Work with the index is tried once more past every cache, in case the site was published meanwhile.
  async function withIndex(work) {
    try {
      index = await SearchIndex.latest(folder, index);
      return await work();
    } catch {
      index = await SearchIndex.fresh(folder);
      return work();
    }
  }

  async function show() {
    let { list, fault } = await ownList.read();
    const isEmpty = !(list.follows.length || list.saved.length || list.library.length);
    const showFindings = async () => {
      const findings = await ownFindings.of(list, index);
      const papers = await index.papers();
      ({ list, fault } = await ownList.change((stored) => ownNews.gather(stored, findings, papers)));
      const saved = findings.saved.toReversed().sort((a, b) => !a.change - !b.change);
      await Promise.all([
        showNews(findings, list.news),
        fill("saved-rows", saved, savedRow),
        fillLines("followed-lines", findings.follows, followedLine),
        showLibrary(findings.library),
      ]);
    };
    try {
      if (!isEmpty) await withIndex(showFindings);
      history.replaceState(visit, "");
      const sections = { news: !isEmpty, saved: list.saved.length, followed: list.follows.length, cited: list.library.length };
      for (const [id, isShown] of Object.entries(sections)) part(id).hidden = !isShown;
    } catch {
      fault = NO_INDEX;
    }
    part("welcome").hidden = !isEmpty;
    part("save-list").disabled = isEmpty;
    Object.assign(part("fault"), { textContent: fault ?? "", hidden: !fault });
  }

  // One at a time, so that no slow answer lands on a later one.
  let queue = Promise.resolve();
  function inTurn(work) {
    part("mine").ariaBusy = "true";
    const mine = (queue = queue.then(work).finally(() => mine === queue && (part("mine").ariaBusy = "false")));
    return mine;
  }
  const refresh = () => inTurn(show);

  part("news-actions").onclick = () => part("news").scrollIntoView(); // other rows take the place of those cleared
  addEventListener("hashchange", () => history.replaceState(visit, ""));
  addEventListener("storage", ({ key }) => key === ownList.KEY && !document.hidden && refresh());
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  part("mine").hidden = false;
  refresh();

  // `act` changes the list, and gives the words that `status` then shows.
  function report(status, act) {
    inTurn(async () => {
      status.textContent = "Reading…";
      const words = await act().catch(() => NO_INDEX);
      await show();
      status.textContent = words;
    });
  }

  return { report, justAdded, papers: () => withIndex(() => index.papers()), element, number, counted };
})();
