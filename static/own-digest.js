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

  // Back and reload keep what this visit showed: its news, which is stored as seen by then, and its lengths.
  const isSameVisit = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  const visit = (isSameVisit && history.state) || { news: [], shown: {} };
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
  const nameOfEntry = ({ title, ids }) => [searchQuery.withoutTex(title), searchQuery.cite(ids[0] ?? "")].filter(Boolean).join(" · ");

  // The sections

  const REASONS = {
    follows: ({ name }) => `You follow ${name}.`,
    saved: () => "You saved this paper.",
    library: ({ title }) => (title ? "It is in your bibliography." : "You were watching for it."),
  };

  async function showNews(findings) {
    const [reasons, ofThisVisit] = [new Map(), new Set(visit.news)];
    for (const [name, found] of Object.entries(findings)) {
      for (const { item, reviews, unseen } of found) {
        for (const review of [...unseen, ...reviews.filter(({ key }) => ofThisVisit.has(key))]) {
          reasons.set(review, new Set(reasons.get(review)).add(REASONS[name](item)));
        }
      }
    }
    // A paper that the reader named comes before the many of a topic.
    const named = new Set([...findings.saved, ...findings.library].flatMap(({ reviews }) => reviews));
    const news = [...reasons.keys()].sort((a, b) => named.has(b) - named.has(a) || b.number - a.number);
    await fill("news-rows", news, (review) => rowOf(review, remark([...reasons.get(review)].join(" "))));
    const changed = findings.saved.filter(({ change }) => change).length;
    part("news-count").textContent = news.length ? counted(news.length, "new review") : "Nothing new";
    part("news-changed").hidden = !changed;
    part("news-changed").firstElementChild.textContent = `The verdict has changed on ${counted(changed, "saved paper")}.`;
    visit.news = news.map(({ key }) => key);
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

  const forget = (item) => button("Remove", nameOfEntry(item), (list) => ownList.remove(list, "library", item));

  function citedRow({ item, review, isTitleOnly, hasOtherTitle }) {
    const doubt = hasOtherTitle ? `Matched by its id. Your entry is “${searchQuery.withoutTex(item.title)}”. ` : "";
    return rowOf(review, remark(isTitleOnly ? "Matched by its title alone, so check the authors. " : doubt, forget(item)));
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
    const listed = new Set(); // two entries may be of one paper
    const cited = all.filter(({ review }) => !listed.has(review) && listed.add(review));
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
      const saved = findings.saved.toReversed().sort((a, b) => !a.change - !b.change);
      await Promise.all([
        showNews(findings),
        fill("saved-rows", saved, savedRow),
        fillLines("followed-lines", findings.follows, followedLine),
        showLibrary(findings.library),
      ]);
      return findings;
    };
    try {
      const findings = isEmpty ? {} : await withIndex(showFindings);
      history.replaceState(visit, "");
      ({ fault } = await ownList.change((stored) => ownFindings.markSeen(stored, findings)));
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

  addEventListener("hashchange", () => history.replaceState(visit, ""));
  addEventListener("storage", ({ key }) => key === ownList.KEY && !document.hidden && refresh());
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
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
