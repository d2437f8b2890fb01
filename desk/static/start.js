// Sends an entry list as soon as it is dropped or chosen, and reads it again whenever a choice about it changes.
"use strict";

{
  const listForm = () => document.querySelector("[data-takes-list]");
  const hasFile = (event) => listForm() && event.dataTransfer.types.includes("Files") && event.target.name !== "report";
  let latest = 0;

  // The whole page takes the file, since a near miss would make the browser leave the desk to show it.
  document.addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    listForm().classList.add("dragging");
  });
  document.addEventListener("dragleave", () => listForm()?.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    listForm().classList.remove("dragging");
    listForm().elements.file.files = event.dataTransfer.files;
    listForm().requestSubmit();
  });

  // The choices go into the address, so that reloading the page keeps them.
  async function reread(form, changed) {
    const turn = ++latest;
    const address = new URL(form.getAttribute("action"), location.href);
    for (const [name, value] of new FormData(form)) if (value || name === "rounds") address.searchParams.set(name, value);
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    if (turn !== latest) return;
    history.replaceState(null, "", address);
    if (!page.querySelector("[data-rereads]")) return location.reload();
    // The suggested rounds depend on the rules. A number that was typed meanwhile stays.
    const rounds = form.elements.rounds;
    if (rounds?.value === address.searchParams.get("rounds")) rounds.value = page.querySelector("[name=rounds]").value;
    const focused = document.activeElement.id;
    for (const part of form.querySelectorAll("[data-reread]")) {
      const fresh = page.getElementById(part.id);
      if (part.contains(changed) || fresh.outerHTML !== part.outerHTML) part.replaceWith(fresh);
    }
    document.getElementById(focused)?.focus({ preventScroll: true });
  }

  // Enter after typing the hours asks for the advice. It must not make the event.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-rereads] input")) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
  });

  document.addEventListener("change", ({ target }) => {
    if (target.form?.matches("[data-takes-list]") && target.files?.length) target.form.requestSubmit();
    if (target.form?.matches("[data-rereads]")) {
      reread(target.form, target).catch(() => (document.getElementById("offline").hidden = false));
    }
  });
}
