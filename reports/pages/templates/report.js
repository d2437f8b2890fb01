// The page is whole without this script, which adds the search and the Print button, and mends two browsers' habits.
"use strict";

function addSearch(finder) {
  const field = finder.querySelector("input");
  const collator = new Intl.Collator("en", { sensitivity: "base" });
  const words = (text) => text.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) || [];
  // Every length is tried, since one letter may be typed as two: "ss" finds ß.
  const begins = (word, typed) => [...word].some((_, n) => !collator.compare(word.slice(0, n + 1), typed));
  const rows = [...finder.querySelectorAll("li")].map((row) => {
    const parts = words(row.querySelector("b").textContent);
    return { row, names: [...parts, parts.join("")] };
  });

  function search() {
    const typed = words(field.value);
    for (const { row, names } of rows) {
      row.hidden = !typed.every((part) => names.some((name) => begins(name, part)));
    }
    finder.classList.toggle("searching", typed.length > 0);
    const status = finder.querySelector("[role=status]");
    status.textContent = rows.every(({ row }) => row.hidden) ? status.dataset.none : "";
  }

  field.addEventListener("input", search);
  // On a phone the keyboard takes the lower half of the screen, so the names need all of the upper half.
  field.addEventListener("focus", () => matchMedia("(pointer: coarse)").matches && field.scrollIntoView());
  field.addEventListener("keydown", (event) => {
    const found = rows.filter(({ row }) => !row.hidden);
    if (event.key === "Enter" && found.length === 1) found[0].row.querySelector("a").click();
  });
  addEventListener("pageshow", search);
  field.closest("[hidden]").hidden = false;
}

addSearch(document.getElementById("find"));

addEventListener("click", (event) => event.target.id === "print" && print());

// Firefox prints a copy of the page in which nothing is the :target, but which keeps its classes.
addEventListener("beforeprint", () => document.querySelector(":target")?.classList.add("chosen"));
addEventListener("afterprint", () => document.querySelector(".chosen")?.classList.remove("chosen"));

// On Back, Chromium goes to the start of the part that the address names, and not to where the reader was.
addEventListener("click", (event) => {
  if (event.target.closest("a")) history.replaceState({ scrollY }, "");
});
addEventListener("hashchange", () => history.state && scrollTo(0, history.state.scrollY));
