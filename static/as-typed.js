// Maths as the reviewer typed it: on the clipboard, and on the page if the reader asks for that.
"use strict";
(() => {
  const KEY = "review-digest:as-typed";
  const box = Object.assign(document.createElement("input"), { type: "checkbox" });
  const label = Object.assign(document.createElement("label"), { className: "switch" });
  label.append(box, "Show maths as typed");

  const boxOf = (formula) => formula.closest(".formula") ?? formula;

  function show(asTyped) {
    document.documentElement.classList.toggle("as-typed", asTyped);
    for (const formula of document.querySelectorAll("math[data-typed]")) {
      const typeset = boxOf(formula);
      if (typeset.hasAttribute("hidden") === asTyped) continue;
      typeset.toggleAttribute("hidden");
      if (!asTyped) typeset.previousSibling.remove();
      else typeset.before(Object.assign(document.createElement("span"), { className: "tex", textContent: formula.dataset.typed }));
    }
  }

  // A selection that ends inside a formula takes all of it.
  function widenToWholeFormulas(range) {
    const around = (node) => (node.closest ? node : node.parentElement).closest(".formula, math");
    const [first, last] = [around(range.startContainer), around(range.endContainer)];
    if (last) range.setEndAfter(boxOf(last));
    if (first) range.setStartBefore(boxOf(first));
  }

  // The browser reads the selection off the page, so the page shows TeX for that instant.
  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (selection.isCollapsed || box.checked) return;
    const range = selection.getRangeAt(0).cloneRange();
    const last = selection.getRangeAt(selection.rangeCount - 1); // Firefox cuts a selection at each button
    range.setEnd(last.endContainer, last.endOffset);
    widenToWholeFormulas(range);
    const formulas = [...document.querySelectorAll("math[data-typed]")].filter((formula) => range.intersectsNode(formula));
    if (!formulas.length) return;
    const [top, first] = [scrollY, boxOf(formulas[0])];
    show(true);
    if (range.startContainer.childNodes[range.startOffset] === first) range.setStartBefore(first.previousSibling);
    selection.removeAllRanges();
    selection.addRange(range);
    event.clipboardData.setData("text/plain", `${selection}`);
    event.preventDefault();
    show(false);
    scrollTo(scrollX, top);
  });

  // A browser that keeps no site data throws at the very mention of its storage.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  box.checked = Boolean(withStorage((storage) => storage.getItem(KEY)));
  box.addEventListener("change", () => {
    show(box.checked);
    withStorage((storage) => (box.checked ? storage.setItem(KEY, "1") : storage.removeItem(KEY)));
  });

  function coverPage() {
    show(box.checked);
    if (!label.isConnected && document.querySelector(".typed, math")) {
      (document.querySelector(".paper .rail") ?? document.querySelector(".bottom"))?.append(label);
    }
  }
  coverPage();
  new MutationObserver(coverPage).observe(document.body, { childList: true, subtree: true }); // for search results
})();
