// After a refusal, the keyboard goes to the first field that is wrong.
"use strict";

document.addEventListener("desk:updated", () => {
  const wrong = document.querySelector("form:not([data-unsaved]) [aria-invalid]");
  wrong?.form.setAttribute("data-unsaved", "");
  wrong?.focus();
});

// Enter in the hours asks for the advice. Anywhere else it saves.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "hours") return;
  event.preventDefault();
  document.getElementById("advise").click();
});
