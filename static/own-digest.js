// The page at /mine/: it shows the findings for the reader's list, and takes bibliographies and saved lists.
"use strict";
(() => {
  if (ownList.isFramed) return;
  const [FIRST_ROWS, MORE_ROWS, MORE_LINES] = [10, 50, 100];
  const [LARGEST_FILE, MOST_ENTRIES] = [50e6, 10_000];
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
  async function fill(id, items, nodeOf, [first, more] = [FIRST_ROWS, MORE_ROWS]) {
    const [list, shown] = [part(id), visit.shown[id] ?? first];
    list.replaceChildren(...(await Promise.all(items.slice(0, shown).map(nodeOf))));
    list.nextElementSibling.hidden = items.length <= shown;
    list.nextElementSibling.onclick = async () => {
      visit.shown[id] = shown + more;
      await refresh();
      list.children[shown]?.querySelector("a, button")?.focus();
    };
  }
  const fillLines = (id, items, lineOf) => fill(id, items, (item) => element("li", {}, ...lineOf(item)), [MORE_LINES, 5 * MORE_LINES]);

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
    const { verdict, isSetAside, reviewer } = review;
    const note = (list) => Object.assign(list.saved.find(({ paper }) => paper === item.paper) ?? {}, { verdict, isSetAside, reviewer });
    if (!change) return rowOf(review, remark(remove));
    return rowOf(review, element("p", { className: "notice" }, change), remark(button("Clear this mark", name, note), " ", remove));
  }

  function followedLine({ item, reviews }) {
    const isTopic = item.address.startsWith("topics/");
    const hasPage = reviews.length >= (isTopic ? topicMinPapers : 1);
    return [
      element("span", {}, hasPage ? link(item.address, item.name) : item.name, ` · ${counted(reviews.length, "paper")}`),
      button("Stop following", item.name, (list) => ownList.remove(list, "follows", item)),
    ];
  }

  function citedRow({ item, review, isTitleOnly, hasOtherTitle }) {
    const words = isTitleOnly ? "Matched by its title alone, so check the authors." : hasOtherTitle && `Matched by its id. Your entry is “${searchQuery.withoutTex(item.title)}”.`;
    const forget = (list) => ownList.remove(list, "library", item);
    return rowOf(review, remark(words ? `${words} ` : "", button("Remove", nameOfEntry(item), forget)));
  }

  function waitingLine({ item, tombstone }) {
    const words = element("span", {}, nameOfEntry(item), ...(tombstone ? [" · ", link(tombstone, "Its review was withdrawn")] : []));
    return [words, button("Remove", nameOfEntry(item), (list) => ownList.remove(list, "library", item))];
  }

  let justAdded = new Set(); // the names of the entries of the last bibliography, which are listed first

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

  // What the reader brings

  async function addBibliography(text, source) {
    const papers = await withIndex(() => index.papers());
    const { form, entries, faults } = ownBibliography.read(text, papers);
    const byName = new Map(entries.map((entry) => [ownList.nameOf("library", entry), entry]));
    const { list } = await ownList.read();
    ownList.add(list, "library", entries);
    if (list.library.length > MOST_ENTRIES) {
      return `Your list would have ${number(list.library.length)} entries, and the limit is ${number(MOST_ENTRIES)}. Nothing was added. Export a part of your library.`;
    }
    for (const entry of entries) entry.seen = ownFindings.matchesOf(entry, papers).map(({ review }) => review.key);
    await ownList.change((stored) => ownList.add(stored, "library", entries));
    justAdded = new Set(byName.keys());
    part("unread").hidden = !faults.length;
    part("unread").open = faults.length <= 5 || !entries.length;
    part("unread-count").textContent = number(faults.length);
    part("unread-lines").replaceChildren(...faults.slice(0, 5 * MORE_LINES).map((words) => element("li", {}, words)));
    if (!entries.length) return `No entry was found in ${source}.`;
    const reviewed = [...byName.values()].filter(({ seen }) => seen.length).length;
    const repeats = entries.length > byName.size ? `, not counting ${counted(entries.length - byName.size, "repeat")}` : "";
    return `Read ${counted(byName.size, "entry", "entries")} from ${source} (${form})${repeats}: ${number(reviewed)} reviewed, ${number(byName.size - reviewed)} not yet.`;
  }

  async function addList(given, source) {
    if (!given) return `${source} is no list that was saved on a page like this one.`;
    if (given.version !== ownList.VERSION) return `${source} was saved by a newer version of this site’s program.`;
    await ownList.change((list) => ownList.merge(list, given));
    const counts = [counted(given.follows.length, "topic or category", "topics and categories"), counted(given.saved.length, "saved paper"), counted(given.library.length, "entry", "entries")];
    return `Added from ${source}: ${counts.join(", ")}.`;
  }

  // A saved list is known by its content, so either chooser takes it.
  const addEither = (text, source) => (text.includes('"review-digest-list"') ? addList(ownList.parse(text), source) : addBibliography(text, source));

  const textOf = (file) =>
    new Promise((resolve) => {
      const reader = new FileReader(); // unlike `file.text`, it knows UTF-16 by its mark
      reader.onloadend = () => resolve(reader.result);
      reader.readAsText(file);
    });

  // `act` gives the words for the status line.
  function report(status, act) {
    inTurn(async () => {
      part("unread").hidden = true;
      part(status).textContent = "Reading…";
      const words = await act().catch(() => NO_INDEX);
      await show();
      part(status).textContent = words;
    });
  }

  function onFile(input, status, add) {
    part(input).addEventListener("change", ({ target }) => {
      const [file] = target.files;
      if (!file) return;
      report(status, async () => {
        if (file.size > LARGEST_FILE) return `${file.name} is over the limit of ${LARGEST_FILE / 1e6} MB. Export it without notes and files.`;
        const text = await textOf(file);
        return text === null ? `${file.name} could not be opened.` : add(text, file.name);
      });
      target.value = ""; // so that the same file can be chosen again
    });
  }
  onFile("bibliography-file", "bibliography-status", addEither);
  onFile("list-file", "list-status", (text, name) => addList(ownList.parse(text), name));

  part("bibliography").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = part("pasted").value;
    report("bibliography-status", async () => (text.trim() ? addEither(text, "the pasted text") : "Choose a file, or paste some text."));
  });

  part("forget").addEventListener("click", async () => {
    if (!confirm("Forget every entry of your bibliography, and every id that you watch?")) return;
    await ownList.change((list) => (list.library = []));
    report("bibliography-status", async () => "Your bibliography is forgotten.");
  });

  part("save-list").addEventListener("click", async () => {
    const file = new Blob([JSON.stringify((await ownList.read()).list)], { type: "application/json" });
    element("a", { href: URL.createObjectURL(file), download: "my-digest.json" }).click();
  });

  // It sends the page's address only if that names a paper.
  const search = JSON.stringify(new URL(`${folder}${page}?q=`, location).href);
  const script = String.raw`void(/\d{4}\.\d{4}|[a-zA-Z]\/\d{7}|openreview\.net\/.*id=/.test(location.href)?location.assign(${search}+encodeURIComponent(location.href)):alert("Open a paper on arXiv, alphaXiv or OpenReview first."))`;
  part("bookmarklet").href = `javascript:${script.replaceAll("%", "%25")}`;
  part("bookmarklet").addEventListener("click", (event) => event.preventDefault());
  part("bookmarklet-from-disk").hidden = location.protocol !== "file:";

  addEventListener("storage", ({ key }) => key === ownList.KEY && !document.hidden && refresh());
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  part("mine").hidden = false;
  refresh();
})();
