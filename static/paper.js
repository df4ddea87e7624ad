// Conveniences for a paper's page, which reads fully without them.
"use strict";
(() => {
  const SHARED_LINK = /^(major-\d+)-(.+)-([0-9a-f]{6})$/; // the comment, its review, its words

  // From disk the search page may not fetch this one, so it frames it to quote from it.
  if (location.protocol === "file:" && window.name === "excerpt") {
    parent.postMessage(document.querySelector("main").outerHTML, "*");
  }

  function element(name, className, textContent) {
    return Object.assign(document.createElement(name), { className, textContent });
  }

  // A shared link finds its words under any number, and else the place where they were.
  function displacedTarget(anchor) {
    const [, comment, tag, digest] = anchor.match(SHARED_LINK) ?? [];
    if (!digest) return null;
    const endingIn = (end) => document.querySelector(`[id^="major-"][id$="${CSS.escape(end)}"]`);
    return (
      endingIn(`-${tag}-${digest}`) ??
      document.getElementById(`${comment}-${tag}`) ??
      endingIn(`-${digest}`)
    );
  }

  function followLink() {
    const anchor = location.hash.slice(1);
    const target = document.getElementById(anchor) ?? displacedTarget(anchor);
    if (!target) {
      if (anchor.startsWith("review-")) {
        const words = "Your link was to another review of this paper, which is no longer here.";
        document.querySelector(".opening").prepend(element("p", "notice", words));
      }
      return;
    }
    if (target.matches(".moved")) {
      const isDisplaced = target.hash && target.id !== anchor; // the page there will say so
      location.replace(isDisplaced ? new URL(location.hash, target.href) : target.href);
    } else if (target.id !== anchor) {
      if (!target.id.endsWith(anchor.slice(-6))) {
        const words = "The comment that your link quoted has since been changed or removed.";
        (target.closest(".side") ?? target).after(element("p", "notice", words));
      }
      location.replace(`#${target.id}`);
    } else if (target.closest("details:not([open])")) {
      target.closest("details").open = true; // not every browser does so itself
      target.scrollIntoView();
    }
  }
  followLink();
  addEventListener("hashchange", followLink);

  // `act` gives the words that the button then shows for a moment, if any.
  function button(className, label, act) {
    const made = element("button", className, label);
    made.type = "button";
    made.setAttribute("aria-live", "polite");
    made.addEventListener("click", async () => {
      made.textContent = (await act()) ?? label;
      setTimeout(() => (made.textContent = label), 3000);
    });
    return made;
  }

  // `shown` gives an element with the text, for a browser that refuses its clipboard.
  async function copy(text, shown, done) {
    try {
      await navigator.clipboard.writeText(text);
      return done;
    } catch {
      getSelection().selectAllChildren(shown());
      return "Selected: now copy it";
    }
  }

  for (const text of document.querySelectorAll(".copyable pre")) {
    text.before(button("", "Copy", () => copy(text.textContent, () => text, "Copied")));
  }

  function typedText(part) {
    const clone = part.cloneNode(true);
    for (const shown of clone.querySelectorAll(".tex")) shown.remove();
    for (const formula of clone.querySelectorAll("math")) formula.replaceWith(formula.dataset.typed);
    return clone.textContent.trim();
  }

  // What stands in for a title. A headline goes nowhere without its assessment.
  function aboutUntitled({ claim, opening }) {
    if (!claim) return opening ? [`The review begins: “${opening}”`] : [];
    const objection = document.querySelector(".assessment .objection")?.cloneNode(true);
    objection?.querySelector(".caveat")?.append(".");
    objection?.querySelector("b:not(.caveat)")?.append(":");
    const against = objection ? [typedText(objection)] : [];
    return [`The paper’s claim, in the model’s words: “${claim}”`, ...against];
  }

  function citation(words) {
    const [bar, comment] = [document.querySelector(".bar"), words.parentElement];
    const title = bar.querySelector("a").textContent;
    const paper = title.startsWith(bar.dataset.paper) ? bar.dataset.paper : `“${title}” (${bar.dataset.paper})`;
    const review = `${bar.querySelector("b") ? "a superseded" : "a"} machine review${bar.dataset.by ?? ""}`;
    const page = document.querySelector("link[rel=canonical]")?.href ?? location.href;
    const [, section = ""] = typedText(comment.querySelector(".side")).split(/ (.*)/s);
    const text = words.dataset.typed ?? words.innerText.trim();
    const quotation = comment.querySelector(":scope > blockquote");
    const ruling = comment.querySelector(":scope > .ruling");
    const finding = ruling && `${ruling.firstElementChild.textContent}. ${ruling.dataset.reason}`.trim();
    return [
      ...(ruling ? [`${finding}\n(${ruling.querySelector(".meta").textContent})\n`] : []),
      `${section && text ? `${section}: ` : ""}“${text || section}”\n`,
      ...(quotation ? [`On this passage of the paper: “${typedText(quotation)}”\n`] : []),
      ...(comment.dataset.pages ? [`In the paper, located automatically: ${comment.dataset.pages}\n`] : []),
      `From ${review} of ${paper}. Machine verdict: ${bar.dataset.verdict}.`,
      ...aboutUntitled(bar.dataset),
      "Written by a language model; not human peer review.",
      new URL(`#${words.id || comment.querySelector(".permalink b").id}`, page),
    ].join("\n");
  }

  async function share(words) {
    const text = citation(words);
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      try {
        return await navigator.share({ text });
      } catch (error) {
        if (error.name === "AbortError") return;
      }
    }
    const shown = () => {
      const made = words.parentElement.querySelector(":scope > pre") ?? element("pre", "", text);
      words.nextElementSibling.after(made);
      return made;
    };
    return copy(text, shown, "Copied, with its source and link");
  }

  for (const words of document.querySelectorAll(".comments .words")) {
    if (words.querySelector(".removed")) continue;
    const made = button("share", "Share", () => share(words));
    made.title = `Share comment ${words.parentElement.querySelector("b").textContent}`;
    words.after(made);
  }

  const folds = [...document.querySelectorAll(".fold")];
  if (folds.length) {
    const all = element("button", "unfold", "Unfold all");
    const areOpen = () => folds.every((fold) => fold.open);
    all.addEventListener("click", () => {
      const open = !areOpen();
      for (const fold of folds) fold.open = open;
    });
    const relabel = () => (all.textContent = areOpen() ? "Fold all" : "Unfold all");
    for (const fold of folds) fold.addEventListener("toggle", relabel);
    document.querySelector(".rail").append(all);
  }

  // For browsers whose print styles cannot open a folded part.
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("details:not([open])")];
    for (const part of opened) part.open = true;
  });
  addEventListener("afterprint", () => {
    for (const part of opened) part.open = false;
  });
})();
