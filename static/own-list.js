// The reader's own list, which stays in their browser, and the buttons that add to it.
//
// The list has three parts. Each item's `seen` has the keys of the reviews that were found for it, so what is new
// depends on no clock and no date. `news` has the keys of those that the reader has neither opened nor cleared.
// No text of a review is stored, since the editor may take that back.
//
//   follows  a topic or category; `hasOlder` means that `seen` lacks those on the list's older pages
//   saved    a paper, with the verdict and the reviewer that the reader saw, and whether that review led its page
//   library  an entry of a bibliography, or an id to watch
"use strict";
const ownList = (() => {
  const FORMAT = { format: "review-digest-list", version: 1 };
  const SHAPES = {
    follows: { address: "", name: "", hasOlder: false, seen: [] },
    saved: { paper: "", verdict: "", isSetAside: false, reviewer: "", leads: true, seen: [] },
    library: { title: "", citation: "", ids: [], seen: [] },
  };
  const NAME_OF = {
    follows: ({ address }) => (/^(?:topics|categories)\/[a-z0-9][\w.~-]*\/$/.test(address) ? address : ""),
    saved: ({ paper }) => paper,
    library: ({ ids, title, citation }) => ids[0] ?? (title || citation).toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""),
  };
  const { root, mine } = document.currentScript.dataset;
  const KEY = `review-digest:list:${new URL(".", new URL(root, location)).pathname}`;

  // The values

  function itemOf(part, given) {
    const typed = (key, blank) => {
      const value = given?.[key];
      if (!Array.isArray(blank)) return typeof value === typeof blank ? value : blank;
      return Array.isArray(value) ? value.filter((one) => typeof one === (key === "seen" ? "number" : "string")) : [];
    };
    return Object.fromEntries(Object.entries(SHAPES[part]).map(([key, blank]) => [key, typed(key, blank)]));
  }

  const nameOf = (part, item) => NAME_OF[part](item);

  // An item that the list has already keeps its values, and gains those that it lacks.
  function add(list, part, givens) {
    const byName = new Map(list[part].map((item) => [nameOf(part, item), item]));
    for (const item of givens.map((given) => itemOf(part, given))) {
      const name = nameOf(part, item);
      const known = byName.get(name);
      if (name && !known) byName.set(name, item);
      for (const key of known ? ["seen", "ids"] : []) known[key] &&= [...new Set([...known[key], ...item[key]])];
      for (const key of ["title", "citation"]) if (known && item[key]) known[key] ||= item[key];
    }
    list[part] = [...byName.values()];
  }

  function remove(list, part, item) {
    list[part] = list[part].filter((other) => nameOf(part, other) !== nameOf(part, item));
  }

  function merge(list, other) {
    for (const part in SHAPES) add(list, part, Array.isArray(other[part]) ? other[part] : []);
    return list;
  }

  const empty = () => ({ ...FORMAT, follows: [], saved: [], library: [], news: [] });

  // Null if the text is no list.
  function parse(text) {
    try {
      const given = JSON.parse(text);
      const news = [given.news].flat().filter(Number.isInteger);
      return given.format === FORMAT.format ? { ...merge(empty(), given), news, version: given.version } : null;
    } catch {
      return null;
    }
  }

  // The storage

  // Writes the text, if there is one, and reads. A browser that keeps no site data throws at the mention of it.
  function here(text) {
    try {
      if (text !== undefined) localStorage.setItem(KEY, text);
      return { text: localStorage.getItem(KEY) };
    } catch (error) {
      const state = error.name === "QuotaExceededError" ? "full" : "turned off";
      return { fault: `Your list needs the browser’s storage, which is ${state} for this site. Changes will not be remembered.` };
    }
  }

  // From disk, Firefox gives each file a storage of its own. So there every page asks /mine/, in a hidden frame.
  let frame;
  async function inFrame(text) {
    frame ??= new Promise((resolve) => {
      const made = Object.assign(document.createElement("iframe"), { name: "own-list", src: mine, hidden: true });
      made.onload = () => resolve(made.contentWindow);
      document.body.append(made);
    });
    const { port1, port2 } = new MessageChannel();
    (await frame).postMessage({ text }, "*", [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  }

  const isFromDisk = location.protocol === "file:";
  const isFramed = isFromDisk && ["own-list", "excerpt"].includes(window.name);
  if (isFramed) addEventListener("message", ({ source, data, ports }) => source === parent && ports[0].postMessage(here(data.text)));
  const storage = isFromDisk && new URL(mine, location).pathname !== location.pathname ? inFrame : here;

  let unstored; // the list and the fault, once a change could not be stored; they last as long as the page

  async function read() {
    const { text, fault } = unstored ?? (await storage());
    return { list: parse(text) ?? empty(), fault };
  }

  // The list is read anew for each change, since another tab may have changed it.
  async function change(edit) {
    const { list } = await read();
    const before = JSON.stringify(list);
    edit(list);
    const text = JSON.stringify(list);
    if (text !== before) {
      const { fault } = await storage(text);
      unstored = fault && { text, fault };
    }
    return read();
  }

  // The buttons

  function offer(button, part, given) {
    const item = itemOf(part, given);
    const spellings = [item, ...(given.former ?? []).map((address) => ({ address }))]; // a topic may have been joined
    const has = (list) => list[part].some((other) => spellings.some((one) => nameOf(part, other) === nameOf(part, one)));
    function show({ list, fault }, wasPressed) {
      const isOn = has(list) && !fault;
      const link = Object.assign(document.createElement("a"), { href: mine, textContent: "your own digest" });
      button.textContent = button.dataset[isOn ? "on" : "off"];
      button.nextElementSibling.replaceChildren(...(fault && wasPressed ? [fault] : isOn ? ["It is in ", link, "."] : []));
    }
    button.onclick = async () => {
      const isOn = button.textContent === button.dataset.on;
      show(await change((list) => (isOn ? spellings.forEach((one) => remove(list, part, one)) : add(list, part, [item]))), true);
    };
    // Only a review's own page offers to save it, so the reader has now opened that review.
    const opened = part === "saved" ? item.seen : [];
    return change((list) => (list.news = list.news.filter((key) => !opened.includes(key)))).then(show);
  }

  function offerAll() {
    for (const button of document.querySelectorAll(".keep [data-item]")) {
      offer(button, button.dataset.part, JSON.parse(button.dataset.item)).then(() => (button.parentElement.hidden = false));
    }
  }
  if (!isFramed) offerAll();
  addEventListener("pageshow", ({ persisted }) => persisted && offerAll());

  return { KEY, VERSION: FORMAT.version, isFramed, nameOf, add, remove, merge, parse, read, change, offer };
})();
