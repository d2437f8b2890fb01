// Print the one code whose button was pressed.
"use strict";

const forgetChosen = () => document.querySelector(".poster.chosen")?.classList.remove("chosen");

document.addEventListener("click", (event) => {
  if (!event.target.matches("[data-print]")) return;
  forgetChosen();
  event.target.closest(".poster").classList.add("chosen");
  print();
});
addEventListener("afterprint", forgetChosen);
