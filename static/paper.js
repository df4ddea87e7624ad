// Conveniences for a paper's page, which reads fully without them.
"use strict";
(() => {
  // A link to a comment of a superseded review goes on to that review.
  function followMovedLink() {
    const target = document.getElementById(location.hash.slice(1));
    if (target?.classList.contains("moved")) location.replace(target.href);
  }
  followMovedLink();
  addEventListener("hashchange", followMovedLink);

  for (const text of document.querySelectorAll(".copyable pre")) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = "Copy";
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(text.textContent);
        button.textContent = "Copied";
      } catch {
        getSelection().selectAllChildren(text);
        button.textContent = "Selected: now copy it";
      }
      setTimeout(() => (button.textContent = "Copy"), 3000);
    });
    text.before(button);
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
