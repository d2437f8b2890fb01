// Finding a board as one types, and the slow steps that a page starts by itself.
"use strict";

{
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();

  function narrow() {
    const wanted = folded(document.getElementById("finder")?.value.trim() ?? "");
    const words = wanted.split(/\s+/);
    for (const row of document.querySelectorAll("[data-board]")) {
      const text = folded(row.textContent);
      row.hidden = /^\d+$/.test(wanted) ? !row.dataset.board.split(" ").includes(wanted) : !words.every((word) => text.includes(word));
    }
  }

  document.addEventListener("input", (event) => event.target.id === "finder" && narrow());
  document.addEventListener("desk:updated", () => {
    narrow();
    const next = document.querySelector("[data-focus]");
    next?.removeAttribute("data-focus");
    next?.focus({ preventScroll: true });
  });
  // As a form, the work shows its progress and can be canceled, which loading a page could not offer.
  document.querySelector("form[data-at-once]")?.requestSubmit();
}
