// Check-in without leaving the keyboard. A name is shown as ticked only once the desk has saved it.
"use strict";
(() => {
  const search = document.getElementById("arrival");
  if (!search) return;
  const roll = () => document.getElementById("roll");
  const rows = () => [...roll().querySelectorAll("li")];
  const shown = () => rows().filter((row) => !row.hidden).map((row) => row.firstElementChild);
  const tickOf = (id) => rows().find((row) => row.dataset.id === id)?.firstElementChild;
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ");
  let focused = null; // the id of the player who has the focus, which a fresh list must give back
  let saving = Promise.resolve(); // ticks are sent one at a time, so that they are saved in order

  function filter() {
    const words = fold(search.value).split(/[\s,]+/).filter(Boolean);
    for (const row of rows()) {
      const name = fold(`${row.dataset.name} ${row.dataset.team}`);
      row.hidden = row.dataset.id !== search.value.trim() && !words.every((word) => name.includes(word));
    }
  }

  async function save(row, here) {
    const { id, name } = row.dataset;
    const status = document.getElementById("ticked");
    const messages = document.getElementById("messages");
    try {
      const body = new URLSearchParams({ player: id, cancel: here ? "" : "1" });
      const response = await fetch(roll().getAttribute("action"), { method: "POST", body, headers: { "X-Desk": "form" } });
      messages.innerHTML = response.ok ? "" : await response.text();
      status.textContent = response.ok ? `${here ? status.dataset.here : status.dataset.away} ${name}` : "";
      if (response.ok) tickOf(id)?.setAttribute("aria-checked", here);
      else messages.scrollIntoView({ block: "nearest" });
    } catch {
      document.getElementById("offline").hidden = false;
    } finally {
      tickOf(id)?.removeAttribute("aria-busy");
    }
  }

  function set(tick, here) {
    tick.setAttribute("aria-busy", "true");
    saving = saving.then(() => save(tick.parentElement, here));
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button.tick, .whole-team");
    if (!button) return;
    event.preventDefault();
    if (button.matches(".tick")) return set(button, button.getAttribute("aria-checked") !== "true");
    for (const tick of button.closest(".team-roll").querySelectorAll(".tick[aria-checked=false]")) set(tick, true);
  });

  document.addEventListener("keydown", (event) => {
    if (event.target !== search && !event.target.matches(".tick")) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const stops = [search, ...shown()];
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.target === search && event.key === "Enter" && search.value.trim()) {
      const [first, second] = shown();
      if (second || !first?.matches("button")) {
        event.preventDefault();
        return first?.focus();
      }
      set(first, true);
      search.value = "";
      filter();
    } else if (event.target !== search && /^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
      search.value = "";
      search.focus();
    }
  });

  search.addEventListener("input", filter);
  document.addEventListener("focusin", (event) => (focused = event.target.closest("#roll li")?.dataset.id));
  document.addEventListener("desk:updated", () => {
    filter();
    if (focused && document.activeElement === document.body) tickOf(focused)?.focus({ preventScroll: true });
  });
})();
