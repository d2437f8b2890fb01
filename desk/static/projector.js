// Show as many rows as fit the screen, and turn the page every few seconds or at an arrow key.
"use strict";

(() => {
  const DWELL = 10000; // milliseconds
  const FOOT = 48; // pixels that the page number takes
  let page = 0;

  function pagesOf(slide) {
    const rows = [...slide.querySelectorAll("tbody tr")];
    const room = innerHeight - slide.querySelector("tbody").getBoundingClientRect().top - scrollY - FOOT;
    const pages = [{ slide, rows: [] }];
    let used = 0;
    for (const row of rows) {
      // A match stays on one page, unless no page can hold it.
      const opens = row.matches(".match > :first-child") ? row.parentElement : row;
      if (used && used + opens.offsetHeight > room) {
        pages.push({ slide, rows: [] });
        used = 0;
      }
      used += row.offsetHeight;
      pages.at(-1).rows.push(row);
    }
    return pages;
  }

  function show(step = 0) {
    const slides = [...document.querySelectorAll(".slide")];
    const rows = document.querySelectorAll(".slide tbody tr");
    const reveal = (all, isShown) => all.forEach((each) => (each.hidden = !isShown(each)));
    reveal(rows, () => true);
    const pages = slides.flatMap((slide) => {
      reveal(slides, (each) => each === slide);
      return pagesOf(slide);
    });
    page = (page + step + pages.length) % pages.length;
    reveal(slides, (slide) => slide === pages[page].slide);
    reveal(rows, (row) => pages[page].rows.includes(row));
    document.getElementById("page-number").textContent = `${page + 1} / ${pages.length}`;
  }

  show();
  setInterval(() => document.getElementById("paused").checked || show(1), DWELL);
  addEventListener("resize", () => show());
  document.addEventListener("desk:updated", () => show());
  document.addEventListener("keydown", ({ key }) => show({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0));
})();
