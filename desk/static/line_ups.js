// Saving one team's line-up loads the page anew. What was chosen for the other team is carried over, still unsaved.
"use strict";

{
  const forms = () => [...document.querySelectorAll("form.line-up")];
  const selects = (form) => [...form.querySelectorAll("select")];
  const keyOf = (form) => JSON.stringify([form.getAttribute("action"), ...[...form.querySelectorAll("[type=hidden]")].map((field) => field.value)]);

  document.addEventListener("submit", ({ target }) => {
    for (const form of forms()) {
      if (form === target) sessionStorage.removeItem(keyOf(form));
      else if (form.hasAttribute("data-unsaved")) sessionStorage.setItem(keyOf(form), JSON.stringify(selects(form).map((select) => select.value)));
    }
  });

  for (const form of forms()) {
    const chosen = JSON.parse(sessionStorage.getItem(keyOf(form)));
    sessionStorage.removeItem(keyOf(form));
    if (!chosen) continue;
    selects(form).forEach((select, board) => (select.value = chosen[board]));
    form.setAttribute("data-unsaved", "");
  }
}
