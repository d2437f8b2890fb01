// Keep the report on a player's phone up to date, without moving the player from where they are reading.
"use strict";

const POLL = 3000; // milliseconds
const PATIENCE = 30000;
const TYPING = 6000; // how long after a key the search is left alone
const holder = document.getElementById("report");
let shown = null;
let typedAt = 0;
let wake = () => {};

async function get(path) {
  const response = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
  if (!response.ok) throw new Error(response.status);
  return response;
}

function put(page) {
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.getElementById("look").textContent = page.querySelector("style").textContent;
  page.querySelector("script").remove();
  holder.replaceChildren(...page.body.childNodes);
  // A new element becomes the :target only when the browser goes to its address again.
  if (location.hash) location.replace(location.hash);
}

function putFirst(page) {
  const ownCard = localStorage.getItem("card");
  const isKnown = !location.hash && ownCard && page.getElementById(ownCard.slice(1));
  put(page);
  if (isKnown) location.replace(ownCard);
  document.head.append(Object.assign(document.createElement("script"), { src: "/static/report.js" }));
}

function putInPlace(page) {
  const { scrollX: left, scrollY: top } = window;
  const field = document.getElementById("search");
  const wasFocused = document.activeElement === field;
  const unfolded = [...holder.querySelectorAll("details[open]")].map((each) => each.closest("[id]").id);
  const slid = [...holder.querySelectorAll("section :has(> table)")].map((each) => each.scrollLeft);
  put(page);
  addSearch(document.getElementById("find"));
  const fresh = Object.assign(document.getElementById("search"), { value: field.value });
  fresh.dispatchEvent(new Event("input"));
  if (wasFocused) fresh.focus();
  for (const id of unfolded) document.getElementById(id)?.querySelector("details")?.setAttribute("open", "");
  holder.querySelectorAll("section :has(> table)").forEach((each, n) => slid[n] && (each.scrollLeft = slid[n]));
  history.replaceState({ scrollY: top }, "");
  scrollTo(left, top);
}

async function catchUp() {
  if (shown && (await (await get("/version")).text()) === shown) return;
  if (Date.now() - typedAt < TYPING) return;
  const response = await get("/report");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  (shown ? putInPlace : putFirst)(page);
  shown = response.headers.get("X-Version");
}

async function follow() {
  for (;;) {
    if (!document.hidden || !shown) {
      document.getElementById("behind").hidden = await catchUp().then(() => true, () => false);
    }
    await new Promise((done) => setTimeout((wake = done), POLL));
  }
}

document.addEventListener("input", () => (typedAt = Date.now()));
document.addEventListener("click", (event) => {
  // The name that a player last chose from the list is where the page opens next time.
  const link = event.target.closest("#find li a");
  if (link) localStorage.setItem("card", link.getAttribute("href"));
  if (link) typedAt = 0;
});
document.addEventListener("visibilitychange", () => wake());
addEventListener("online", () => wake());
follow();
