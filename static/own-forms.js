// The forms on /mine/: a bibliography comes in, the list goes to a file and back, and the bookmarklet.
"use strict";
(() => {
  if (ownList.isFramed) return;
  const [LARGEST_FILE, MOST_ENTRIES, MOST_FAULTS] = [50e6, 10_000, 500];
  const { justAdded, element, number, counted } = ownDigest;
  const part = (id) => document.getElementById(id);
  const { folder, page } = part("mine").dataset;

  async function addBibliography(text, source) {
    const papers = await ownDigest.papers();
    const { form, entries, faults } = await bibliography.read(text, papers);
    const byName = new Map(entries.map((entry) => [ownList.nameOf("library", entry), entry]));
    const { list } = await ownList.read();
    const known = new Set(list.library.map((item) => ownList.nameOf("library", item)));
    ownList.add(list, "library", entries);
    if (list.library.length > MOST_ENTRIES) {
      const cause = `Your list would have ${number(list.library.length)} entries, and the limit is ${number(MOST_ENTRIES)}.`;
      return `${cause} Nothing was added. Export a part of your library.`;
    }
    const reviewedNames = new Set();
    for await (const entry of bibliography.withPauses(entries)) {
      const [name, reviews] = [ownList.nameOf("library", entry), ownFindings.matchesOf(entry, papers).map(({ review }) => review)];
      if (reviews.length) reviewedNames.add(name);
      // An entry that was waiting keeps its news, though its file is chosen again.
      if (!known.has(name)) entry.seen = ownNews.keysOfPapers(reviews, papers);
    }
    await ownList.change((stored) => ownList.add(stored, "library", entries));
    justAdded.clear();
    for (const name of byName.keys()) justAdded.add(name);
    part("unread").hidden = !faults.length;
    part("unread").open = faults.length <= 5 || !entries.length;
    part("unread-count").textContent = number(faults.length);
    part("unread-lines").replaceChildren(...faults.slice(0, MOST_FAULTS).map((words) => element("li", {}, words)));
    if (!entries.length) return `No entry was found in ${source}.`;
    const reviewed = reviewedNames.size;
    const repeats = entries.length > byName.size ? `, not counting ${counted(entries.length - byName.size, "repeat")}` : "";
    const outcome = `${number(reviewed)} reviewed, ${number(byName.size - reviewed)} not yet`;
    return `Read ${counted(byName.size, "entry", "entries")} from ${source} (${form})${repeats}: ${outcome}.`;
  }

  async function addList(given, source) {
    if (!given) return `${source} is no list that was saved on a page like this one.`;
    if (given.version !== ownList.VERSION) return `${source} was saved by a newer version of this site’s program.`;
    await ownList.change((list) => {
      ownNews.adopt(list, given);
      ownList.merge(list, given);
    });
    const counts = [
      counted(given.follows.length, "topic or category", "topics and categories"),
      counted(given.saved.length, "saved paper"),
      counted(given.library.length, "entry", "entries"),
    ];
    return `Added from ${source}: ${counts.join(", ")}.`;
  }

  const listIn = (text) => (bibRecords.hasTooManyBrackets(text) ? null : ownList.parse(text));

  // A saved list is known by its content, so the bibliography's form takes it too.
  function addEither(text, source) {
    const list = listIn(text);
    return list ? addList(list, source) : addBibliography(text, source);
  }

  const textOf = (file) =>
    new Promise((resolve) => {
      const reader = new FileReader(); // unlike `file.text`, it knows UTF-16 by its mark
      reader.onloadend = () => resolve(reader.result);
      reader.readAsText(file);
    });

  function report(status, act) {
    part("unread").hidden = true;
    ownDigest.report(part(status), act);
  }

  function onFile(input, status, add) {
    part(input).addEventListener("change", ({ target }) => {
      const [file] = target.files;
      if (!file) return;
      report(status, async () => {
        if (file.size > LARGEST_FILE) return `${file.name} is over the limit of ${LARGEST_FILE / 1e6} MB. Export a part.`;
        const text = await textOf(file);
        return text === null ? `${file.name} could not be opened.` : add(text, file.name);
      });
      target.value = ""; // so that the same file can be chosen again
    });
  }
  onFile("bibliography-file", "bibliography-status", addEither);
  onFile("list-file", "list-status", (text, name) => addList(listIn(text), name));

  part("bibliography").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = part("pasted").value;
    const add = async () => (text.trim() ? addEither(text, "the pasted text") : "Choose a file, or paste some text.");
    report("bibliography-status", add);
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
  const namesPaper = String.raw`/\d{4}\.\d{4}|[a-zA-Z]\/\d{7}|openreview\.net\/.*id=/.test(location.href)`;
  const otherwise = 'alert("Open a paper on arXiv, alphaXiv or OpenReview first.")';
  const script = `void(${namesPaper}?location.assign(${search}+encodeURIComponent(location.href)):${otherwise})`;
  part("bookmarklet").href = `javascript:${script.replaceAll("%", "%25")}`;
  part("bookmarklet").addEventListener("click", (event) => event.preventDefault());
  part("bookmarklet-from-disk").hidden = location.protocol !== "file:";
})();
