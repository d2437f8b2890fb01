// What every screen shares: forms that keep what was typed when they are refused, and parts that follow the folder.
"use strict";

const SLOW = 600; // milliseconds, after which work shows its progress
const POLL = 1500;
const byId = (id) => document.getElementById(id);

function showRefusal(html) {
  byId("messages").innerHTML = html;
  byId("messages").scrollIntoView({ block: "nearest" });
}

async function send(form, submitter) {
  const aborter = new AbortController();
  const timer = setTimeout(() => (byId("working").hidden = false), SLOW);
  byId("working").querySelector("button").onclick = () => aborter.abort();
  form.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", {
      method: "POST", body: new FormData(form, submitter), headers: { "X-Desk": "form" }, signal: aborter.signal,
    });
    const next = response.headers.get("X-Desk-Next");
    if (next) return location.assign(next);
    const html = await response.text();
    if (!/^\s*<!doctype/i.test(html)) return showRefusal(html);
    // The answer is a further step, such as a preview, which takes this page's place.
    const page = new DOMParser().parseFromString(html, "text/html");
    byId("main").replaceWith(page.getElementById("main"));
    scrollTo(0, 0);
    document.dispatchEvent(new Event("desk:updated"));
  } catch (error) {
    if (error.name !== "AbortError") byId("offline").hidden = false;
  } finally {
    clearTimeout(timer);
    byId("working").hidden = true;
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

async function follow() {
  try {
    const version = await (await fetch(`${document.body.dataset.base}version`)).text();
    byId("offline").hidden = true;
    if (version !== document.body.dataset.version) {
      const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      const parts = [...document.querySelectorAll("[data-live][id]")];
      for (const part of parts.filter((each) => !isInUse(each))) {
        const fresh = page.getElementById(part.id);
        if (fresh && fresh.outerHTML !== part.outerHTML) part.replaceWith(fresh);
      }
      if (!parts.some(isInUse)) document.body.dataset.version = version;
      document.dispatchEvent(new Event("desk:updated"));
    }
  } catch {
    byId("offline").hidden = false;
  }
  setTimeout(follow, POLL);
}

if (document.body.dataset.version) setTimeout(follow, POLL);
