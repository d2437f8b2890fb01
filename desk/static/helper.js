// A helper's phone. An entry is stored on the phone before it is sent, and is dropped only on the desk's word.
"use strict";

const POLL = 3000; // milliseconds
const PATIENCE = 15000;
const BATCH = 50;
const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);
const words = document.body.dataset;
const prefix = `slip:${location.pathname}`;
let boards = null;
let version = "";
let chosen = null;
let lastSaved = null;
let isHurried = false;
let wake = () => {};

// Each entry has a key of its own, so two tabs cannot overwrite each other's.
const store = (entry) => localStorage.setItem(prefix + entry.slip.id, JSON.stringify(entry));
const drop = (entry) => localStorage.removeItem(prefix + entry.slip.id);
const entries = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort().map((key) => JSON.parse(localStorage[key]));
const unsent = () => entries().filter((entry) => !entry.refusal);
const gameOf = ({ round, board, white, black }) => JSON.stringify([round, board, white, black]);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
const nameOf = (board, side) => (board.teams.length ? `${board.names[side]} (${board.teams[side]})` : board.names[side]);

function entryRow(entry) {
  const row = copyOf("entry");
  const { isSaved } = entry;
  if (!isSaved) row.classList.add(entry.refusal ? "error" : "warning");
  row.querySelector("b").textContent = `${isSaved ? words.saved : entry.refusal ? words.refused : words.unsent}:`;
  row.querySelector("span").textContent = entry.label;
  row.querySelectorAll("p")[1].textContent = entry.refusal ?? "";
  Object.assign(row.querySelector("button"), { hidden: !entry.refusal, onclick: () => (drop(entry), draw()) });
  return row;
}

function boardRow(board) {
  const row = copyOf("board");
  row.querySelector("b").textContent = board.board;
  row.querySelector("small").textContent = board.place;
  row.querySelectorAll("bdi").forEach((name, side) => (name.textContent = nameOf(board, side)));
  row.querySelector("i").textContent = board.shown;
  Object.assign(row.querySelector("button"), { disabled: Boolean(board.seen), onclick: () => ask(board) });
  return row;
}

// A list that has not changed stays as it is, under the finger and for a screen reader.
function fill(id, items, rowOf) {
  const content = JSON.stringify(items);
  if (byId(id).content !== content) byId(id).replaceChildren(...items.map(rowOf));
  byId(id).content = content;
}

function draw() {
  fill("entries", [...entries(), ...(lastSaved ? [lastSaved] : [])], entryRow);
  if (!boards) return;
  const waiting = new Set(unsent().map((entry) => gameOf(entry.slip)));
  const typed = folded(byId("search").value.trim());
  const matches = (board) => String(board.board) === typed || [...board.names, ...board.teams].some((name) => folded(name).includes(typed));
  // A search also finds the finished games, so that a helper sees that a result is already in.
  const listed = boards.filter((board) => !waiting.has(gameOf(board)) && (typed ? matches(board) : !board.seen));
  fill("boards", listed, boardRow);
  byId("none").hidden = Boolean(listed.length || typed);
  byId("no-match").hidden = Boolean(listed.length || !typed);
}

function ask(board) {
  const dialog = byId("choice");
  chosen = board;
  dialog.querySelector("form").reset();
  dialog.querySelector("details").open = false;
  byId("place").textContent = board.place;
  for (const each of dialog.querySelectorAll("[data-name]")) each.textContent = nameOf(board, each.dataset.name);
  for (const each of dialog.querySelectorAll("[data-side]")) each.textContent = board.sides[each.dataset.side];
  dialog.showModal();
}

function enter(event) {
  const option = event.target.querySelector(":checked");
  const { round, board, white, black, seen, place, names } = chosen;
  const id = [Date.now(), ...crypto.getRandomValues(new Uint32Array(2))].join("-");
  // The word joiner keeps a line from breaking inside the result.
  const score = option.parentElement.querySelector("b").textContent.replace("–", "–\u2060");
  const label = `${place} · ${names.join(" – ")} · ${score}`;
  store({ slip: { id, round, board, white, black, seen, result: option.value }, label });
  byId("search").value = "";
  draw();
  hurry();
}

async function call(path, options) {
  const response = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE), ...options });
  if (response.status === 403) byId("dead").hidden = !(byId("work").hidden = true);
  if (!response.ok && response.status !== 304) throw new Error(response.status);
  return response;
}

async function send() {
  const batch = unsent().slice(0, BATCH);
  if (!batch.length) return;
  const body = JSON.stringify(batch.map((entry) => entry.slip));
  const response = await call("slips", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  (await response.json()).forEach(({ refusal }, place) => {
    if (refusal) return store({ ...batch[place], refusal });
    lastSaved = { ...batch[place], isSaved: true };
    drop(lastSaved);
    boards = boards?.filter((board) => gameOf(board) !== gameOf(lastSaved.slip));
    version = "";
  });
}

async function readBoards() {
  const response = await call("boards", { headers: version ? { "If-None-Match": version } : {} });
  if (response.status === 304) return;
  const answer = await response.json();
  byId("event").textContent = answer.event;
  boards = answer.boards;
  version = response.headers.get("ETag");
}

function hurry() {
  isHurried = true;
  wake();
}

async function follow() {
  while (byId("dead").hidden) {
    isHurried = false;
    const isReached = await send().then(readBoards).then(() => true, () => false);
    byId("offline").hidden = isReached || !byId("dead").hidden;
    draw();
    if (!isHurried) await new Promise((done) => setTimeout((wake = done), POLL));
  }
}

byId("search").addEventListener("input", draw);
byId("choice").addEventListener("submit", enter);
byId("cancel").addEventListener("click", () => byId("choice").close());
document.addEventListener("visibilitychange", hurry);
addEventListener("online", hurry);
draw();
follow();
