// The switch that shows subscripts and superscripts as the reviewer typed them.
"use strict";
(() => {
  const KEY = "review-digest:as-typed";
  const box = Object.assign(document.createElement("input"), { type: "checkbox" });
  const show = () => document.documentElement.classList.toggle("as-typed", box.checked);

  // A browser that keeps no site data throws at the very mention of its storage.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  box.checked = Boolean(withStorage((storage) => storage.getItem(KEY)));
  show();
  box.addEventListener("change", () => {
    show();
    withStorage((storage) => (box.checked ? storage.setItem(KEY, "1") : storage.removeItem(KEY)));
  });

  if (document.querySelector(".typed")) {
    const label = Object.assign(document.createElement("label"), { className: "switch" });
    label.append(box, "Show maths as typed");
    (document.querySelector(".paper .rail") ?? document.querySelector(".bottom"))?.append(label);
  }
})();
