// What every screen shares: forms that keep what was typed when they are refused, and parts that follow the folder.
"use strict";

const SLOW = 600; // milliseconds, after which work shows its progress
const POLL = 1500;
const PATIENCE = 10000;
const byId = (id) => document.getElementById(id);

function showRefusal(response, text) {
  if (response.headers.get("Content-Type")?.startsWith("text/html")) {
    byId("messages").innerHTML = text;
  } else {
    const note = Object.assign(document.createElement("p"), { className: "message error", textContent: text });
    byId("messages").replaceChildren(note);
  }
  byId("messages").scrollIntoView({ block: "nearest" });
}

// Shows that work goes on, and for how long it has. Ending the request is what cancels it at the desk.
function showProgress(cancel) {
  const box = byId("working");
  const clock = document.createElement("span");
  const start = Date.now();
  clock.setAttribute("aria-hidden", "true");
  box.querySelector("button").before(clock);
  box.querySelector("button").onclick = cancel;
  const timer = setInterval(() => {
    box.hidden = false;
    clock.textContent = `${new Date(Date.now() - start).toISOString().slice(14, 19)} `;
  }, SLOW);
  return () => {
    clearInterval(timer);
    clock.remove();
    box.hidden = true;
  };
}

// A page that is slow to come, such as an explanation, shows its progress too. A download brings no page.
let endWaiting = () => {};
window.navigation?.addEventListener("navigate", (event) => {
  endWaiting();
  if (event.destination.sameDocument || event.downloadRequest !== null) return;
  endWaiting = showProgress(() => {
    window.stop();
    endWaiting();
  });
  setTimeout(watchForDownload, 100, endWaiting);
});
addEventListener("pagehide", () => endWaiting());

// The desk leaves this cookie with a download, since the browser does not say that one has begun.
function watchForDownload(end) {
  if (end !== endWaiting) return;
  if (!document.cookie.includes("desk-download=")) return setTimeout(watchForDownload, 100, end);
  end();
}

async function send(form, submitter) {
  const aborter = new AbortController();
  const endProgress = showProgress(() => aborter.abort());
  form.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", {
      method: "POST", body: new FormData(form, submitter), headers: { "X-Desk": "form" }, signal: aborter.signal,
    });
    const next = response.headers.get("X-Desk-Next");
    if (next) return location.assign(next);
    const html = await response.text();
    if (!/^\s*<!doctype/i.test(html)) return showRefusal(response, html);
    // The answer is a further step, such as a preview, which takes this page's place.
    const page = new DOMParser().parseFromString(html, "text/html");
    byId("main").replaceWith(page.getElementById("main"));
    byId("main").tabIndex = -1;
    (byId("main").querySelector("[autofocus]") ?? byId("main")).focus({ preventScroll: true });
    scrollTo(0, 0);
    document.dispatchEvent(new Event("desk:updated"));
  } catch (error) {
    if (error.name !== "AbortError") byId("offline").hidden = false;
  } finally {
    endProgress();
    form.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  event.preventDefault();
  if (!form.hasAttribute("aria-busy")) send(form, event.submitter);
});
document.addEventListener("input", (event) => event.target.form?.setAttribute("data-unsaved", ""));

function isInUse(part) {
  return part.querySelector("[data-unsaved]") || (part.contains(document.activeElement) && document.activeElement.matches("input, select, textarea"));
}

// The focus stays on the same link or button, so that an update does not cost a keyboard its place.
function replace(part, fresh) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const summary = (details) => details.id || details.querySelector("summary")?.textContent;
  const opened = new Set([...part.querySelectorAll("details[open]")].map(summary));
  for (const details of fresh.querySelectorAll("details")) details.open ||= opened.has(summary(details));
  if (fresh.outerHTML === part.outerHTML) return;
  part.replaceWith(fresh);
  if (!focused) return;
  const isSame = (each) => (focused.id ? each.id === focused.id : each.outerHTML === focused.outerHTML);
  [...fresh.querySelectorAll(focused.tagName)].find(isSame)?.focus({ preventScroll: true });
}

// The parts of the newest page that wait because somebody is typing in them.
let waiting = new Map();

async function catchUp(version) {
  const response = await fetch(location.href);
  if (response.status === 429 || response.status >= 500) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const parts = [...document.querySelectorAll("[data-live][id]")];
  waiting = new Map(parts.map((part) => [part, page.getElementById(part.id)]).filter(([, fresh]) => fresh));
  // A file that no longer reads is told of at once, and the notice goes when the file is mended.
  const isFaulty = response.status === 422;
  if ((isFaulty || byId("messages").hasAttribute("data-faulty")) && page.getElementById("messages")) {
    byId("messages").replaceChildren(...page.getElementById("messages").childNodes);
    byId("messages").toggleAttribute("data-faulty", isFaulty);
  }
  document.body.dataset.version = version;
  return true;
}

async function follow() {
  try {
    const response = await fetch(`${document.body.dataset.base}version`, { signal: AbortSignal.timeout(PATIENCE) });
    // A desk that was started anew has another secret, and so does not know this page.
    byId("offline").hidden = response.status !== 404;
    const version = response.ok ? await response.text() : document.body.dataset.version;
    const hasChanged = version !== document.body.dataset.version && (await catchUp(version));
    const ready = [...waiting].filter(([part]) => !isInUse(part));
    for (const [part, fresh] of ready) {
      waiting.delete(part);
      replace(part, fresh);
    }
    if (hasChanged || ready.length) document.dispatchEvent(new Event("desk:updated"));
  } catch {
    byId("offline").hidden = false;
  }
  setTimeout(follow, POLL);
}

// On a phone the menu is wider than the screen, and would otherwise hide the entry of this page.
const menuEntry = document.querySelector(".menu [aria-current]");
menuEntry?.parentElement.scrollTo(menuEntry.offsetLeft + (menuEntry.offsetWidth - menuEntry.parentElement.clientWidth) / 2, 0);

if (document.body.dataset.version) setTimeout(follow, POLL);
