// Asks each question without leaving the page, and picks out the players whom a step names.
"use strict";

(() => {
  const SLOW = 600; // milliseconds, after which a question shows its progress
  const REST = 3; // After the folder changes, wait so many times as long as the last answer took.
  const place = document.getElementById("why");
  const working = document.getElementById("working");
  let asking = null; // the controller of the question under way
  let asked = "", shown = "", restUntil = 0, isStale = false;

  async function fetched(address, signal) {
    const response = await fetch(address, { headers: { "X-Desk": "part" }, signal });
    const html = await response.text();
    if (response.ok) return html;
    // A folder that does not read is refused with a whole page, of which only the reason is wanted.
    const { body } = new DOMParser().parseFromString(html, "text/html");
    return (body.querySelector("#messages") ?? body).innerHTML;
  }

  // What was opened or ticked stays so when a newer answer to the same question comes.
  function show(html, isRefresh) {
    const kept = isRefresh ? [...place.querySelectorAll("details[id], #why-chain")] : [];
    place.innerHTML = shown = html;
    for (const old of kept) {
      Object.assign(document.getElementById(old.id) ?? {}, { open: old.open, checked: old.checked });
    }
  }

  function moveFocus() {
    const answer = place.querySelector("[data-answer]");
    (answer ?? document.getElementById("why-player"))?.focus({ preventScroll: true });
    if (location.hash === "#why-facts") return document.getElementById("why-facts")?.scrollIntoView();
    scrollTo(0, 0);
    if (answer?.getBoundingClientRect().top > innerHeight / 2) answer.scrollIntoView();
  }

  async function ask(isRefresh = false) {
    asking?.abort();
    const own = (asking = new AbortController());
    asked = location.search;
    const started = Date.now();
    const timer = isRefresh ? 0 : setTimeout(() => (working.hidden = false), SLOW);
    working.querySelector("button").onclick = () => {
      own.abort();
      document.getElementById("why-cancelled").hidden = false;
    };
    document.getElementById("why-cancelled").hidden = true;
    if (!isRefresh) place.setAttribute("aria-busy", "true");
    try {
      const html = await fetched(`${location.pathname}/answer${location.search}`, own.signal);
      if (!isRefresh || html !== shown) show(html, isRefresh);
      place.removeAttribute("aria-busy");
      if (!isRefresh) moveFocus();
      const part = place.querySelector("[data-load]");
      const more = part && (await fetched(part.dataset.load, own.signal));
      if (part && part.shown !== more) part.innerHTML = part.shown = more;
    } catch (error) {
      if (error.name !== "AbortError") document.getElementById("offline").hidden = false;
    } finally {
      clearTimeout(timer);
      if (asking === own) {
        asking = null;
        restUntil = Date.now() + REST * (Date.now() - started);
        working.hidden = true;
        place.removeAttribute("aria-busy");
      }
    }
  }

  function go(address) {
    history.pushState(null, "", address);
    ask();
  }

  function pickOut(step) {
    const named = step ? JSON.parse(step.dataset.players) : [];
    for (const row of place.querySelectorAll("[data-player]")) {
      row.classList.toggle("picked", named.includes(row.dataset.player));
    }
  }

  place.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link?.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href);
  });
  place.addEventListener("submit", (event) => {
    event.preventDefault();
    go(`?${new URLSearchParams(new FormData(event.target))}`);
  });
  for (const kind of ["pointerover", "focusin"]) {
    place.addEventListener(kind, (event) => pickOut(event.target.closest(".step") ?? place.querySelector(".step:focus")));
  }
  addEventListener("popstate", () => location.search === asked || ask());
  document.addEventListener("desk:updated", () => (isStale = true));
  setInterval(() => {
    const isTyping = [...place.querySelectorAll("input[list]")].some((input) => input.value);
    if (!isStale || asking || isTyping || document.hidden || Date.now() < restUntil) return;
    isStale = false;
    ask(true);
  }, 250);
  ask();
})();
