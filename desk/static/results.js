// The results grid. A key takes effect here at once, on the game that is chosen, and the outbox saves it after that.
"use strict";

(() => {
  const RESULT_KEYS = { 1: "1-0", 0: "0-1", "=": "draw", 5: "draw", d: "draw", "+": "1F-0F", "-": "0F-1F", f: "0F-0F", p: "postponed", Delete: "" };
  const SIDE_KEYS = { w: "white", b: "black" };
  const MOVES = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };
  const GLANCE = 1500; // milliseconds that it takes to notice somebody else's result

  const part = (id) => document.getElementById(id);
  const words = part("results").dataset;
  const say = (wording, value) => wording.replace("#", () => value);
  const resultButtons = [...document.querySelectorAll("[data-result]")];
  const labels = Object.fromEntries(resultButtons.map(({ dataset }) => [dataset.result, dataset.label]));
  const keyOf = (game) => JSON.stringify([game.round, game.board, game.white, game.black]);
  const placeOf = ({ round, board, white, black }) => ({ round, board, white, black });
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ").trim();

  let games = new Map();
  let chosen = null;
  let lastChosen = null;
  let next = null;
  let done = []; // what can be undone, oldest first
  const refusals = new Map();
  const outbox = new Outbox(document.body.dataset.base, words.source, { onReceipts, onSheet, onTrouble });

  // What a game will be once the outbox is empty.
  function expected(game) {
    let { result, advances } = game;
    const waiting = outbox.entries.filter((entry) => entry.key === game.key);
    for (const entry of waiting) {
      if (entry.player) advances = entry.player;
      else if (entry.result !== result) [result, advances] = [entry.result, null];
    }
    return { result, advances, isWaiting: waiting.length > 0 };
  }
  const isOpen = (game) => expected(game).result === "";
  const isDrawnMatch = (game) => game?.needsWinner && expected(game).result === "draw";
  const isUndecided = (game) => isDrawnMatch(game) && !expected(game).advances;
  const listed = () => [...games.values()].filter((game) => !game.row.hidden);

  // Drawing

  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function paint(game) {
    const { result, advances, isWaiting } = expected(game);
    const [, , outcome, , status] = game.row.cells;
    const state = isWaiting ? (outbox.isStuck ? "unsent" : "saving") : refusals.has(game.key) ? "refused" : result || game.wasSaved ? "saved" : "";
    const winner = advances ? say(words.advances, game.names[advances === game.white ? 0 : 1]) : words.undecided;
    write(outcome.firstChild, labels[result]);
    write(outcome.lastChild, isDrawnMatch(game) ? winner : "");
    write(status, words[state] ?? "");
    if (game.row.dataset.state !== state) game.row.dataset.state = state;
  }

  // In a team event, a row with the teams and their running score stands over each match's games.
  const topOf = ({ row }) => (row.previousSibling?.matches(".match") ? row.previousSibling : row);
  function paintMatches() {
    const firsts = listed().filter((game, place, rows) => game.match && game.match.url !== rows[place - 1]?.match?.url);
    for (const row of part("grid").querySelectorAll(".match")) {
      if (!firsts.includes(row.nextSibling?.game)) row.remove();
    }
    for (const game of firsts) {
      if (topOf(game) === game.row) game.row.before(part("match-row").content.firstChild.cloneNode(true));
      const row = topOf(game);
      row.querySelectorAll("bdi").forEach((name, side) => write(name, game.match.teams[side]));
      write(row.querySelector("b"), game.match.score);
      write(row.querySelector("small"), game.match.note);
      row.querySelector("a").href = game.match.url;
    }
  }

  // A heading stands over each run of games of one section and round.
  function paintHeadings() {
    paintMatches();
    const headingOf = (game) => [game.section, say(words.round, game.round)].filter(Boolean).join(" · ");
    const firsts = listed().filter((game, place, rows) => ["section", "round"].some((name) => game[name] !== rows[place - 1]?.[name]));
    for (const heading of part("grid").querySelectorAll(".heading")) {
      if (!firsts.some((game) => topOf(game) === heading.nextSibling && heading.textContent === headingOf(game))) heading.remove();
    }
    for (const game of firsts.filter((game) => !topOf(game).previousSibling?.matches(".heading"))) {
      const heading = part("heading-row").content.firstChild.cloneNode(true);
      heading.firstChild.textContent = headingOf(game);
      topOf(game).before(heading);
    }
  }

  function paintPad() {
    const all = [...games.values()];
    const count = (result) => all.filter((game) => expected(game).result === result).length;
    const [open, postponed, waiting] = [count(""), count("postponed"), outbox.entries.length];
    const facts = [
      open ? say(words.open, open) : all.length && !postponed && !waiting && words.complete,
      postponed && say(words.postponed, postponed),
      waiting && outbox.isStuck && say(words.waiting, waiting),
    ];
    write(part("progress"), facts.filter(Boolean).join(" · "));
    part("onward").hidden = !next || waiting > 0;
    if (next) Object.assign(part("onward"), { href: next.url, textContent: `${next.label} →` });
    part("refusals").hidden = !refusals.size;
    write(part("refusals").firstChild, [...refusals.values()].join("\n"));
    part("undo").disabled = !done.length;
    paintChosen();
    paintQuestion();
  }

  function paintChosen() {
    for (const button of resultButtons) button.disabled = !chosen;
    part("chosen").hidden = !chosen;
    part("nothing-chosen").hidden = Boolean(chosen) || !games.size;
    write(part("story"), chosen?.story.join("\n") ?? "");
    if (!chosen) return;
    write(part("chosen").firstChild, [say(words.board, chosen.board), say(words.round, chosen.round), chosen.section].filter(Boolean).join(" · "));
    part("chosen").querySelectorAll("a").forEach((link, side) => {
      link.href = `${words.why}?${new URLSearchParams({ player: side ? chosen.black : chosen.white, round: chosen.round })}`;
      write(link, chosen.names[side]);
    });
  }

  // The drawn game that the pad asks about. It has keys of its own, so the next result cannot be taken for the answer.
  function questioned() {
    if (isDrawnMatch(chosen)) return chosen;
    return [games.get(done.at(-1)?.key), ...games.values()].find(isUndecided);
  }

  function paintQuestion() {
    const game = questioned();
    part("question").hidden = !game;
    if (!game) return;
    write(part("question-text"), `${say(words.board, game.board)}: ${words.undecided}`);
    part("question").querySelectorAll("bdi").forEach((name, side) => write(name, game.names[side]));
  }

  // What the desk says

  function onSheet(sheet) {
    const before = games;
    games = new Map(sheet.games.map((fresh) => [keyOf(fresh), updated(before.get(keyOf(fresh)), fresh)]));
    for (const game of [...before.values()].filter(({ key }) => !games.has(key))) {
      // An earlier round's game that was finished here stays in view, to show that it was saved.
      if (game.isLocked && game.wasSaved) games.set(game.key, game);
      else game.row.remove();
    }
    // A row that is in its place is left alone, since moving it would take its focus away.
    const body = part("grid").tBodies[0];
    let place = body.firstChild;
    for (const { row } of games.values()) {
      while (place && !place.game) place = place.nextSibling;
      if (row === place) place = place.nextSibling;
      else body.insertBefore(row, place);
    }
    // A key that was meant for a game that has gone must not land on another.
    if (chosen && !games.has(chosen.key)) chosen = null;
    if (!chosen && games.size && !games.has(lastChosen?.key)) games.values().next().value.row.tabIndex = 0;
    next = sheet.next;
    paintHeadings();
    part("no-games").hidden = games.size > 0;
    part("grid").hidden = !games.size;
    paintPad();
  }

  function updated(game, fresh) {
    game ??= { ...fresh, key: keyOf(fresh), row: part("game-row").content.firstChild.cloneNode(true) };
    if (game.result !== fresh.result) game.former = { result: game.result, until: performance.now() + GLANCE };
    Object.assign(game, fresh);
    game.searched = [...game.names, ...(game.teams ?? [])].map(folded);
    game.row.game = game;
    write(game.row.cells[0], String(game.board));
    game.row.querySelectorAll("bdi").forEach((name, side) => write(name, game.names[side]));
    game.teams?.forEach((team, side) => (game.row.cells[1 + 2 * side].dataset.team = team));
    paint(game);
    return game;
  }

  function onReceipts(entries, { receipts, told }) {
    entries.forEach((entry, place) => {
      const { saved, result, advances, message } = receipts[place];
      const game = games.get(entry.key);
      if (saved) refusals.delete(entry.key);
      else refusals.set(entry.key, message);
      if (!saved) done = done.filter((step) => step.id !== entry.id);
      if (game && result !== null) Object.assign(game, { result, advances, wasSaved: saved, former: null });
      if (game) paint(game);
    });
    next = null; // it was worked out before these results
    part("trouble").innerHTML = told;
    for (const message of [...part("trouble").children]) {
      if (part("messages").textContent.includes(message.textContent)) message.remove();
    }
    paintPad();
  }

  function onTrouble(html) {
    if (part("trouble").innerHTML !== html) part("trouble").innerHTML = html;
    games.forEach(paint);
    paintPad();
  }

  // What the director does

  function choose(game) {
    if (lastChosen) Object.assign(lastChosen.row, { ariaSelected: "false", tabIndex: game ? -1 : 0 });
    chosen = game ?? null;
    lastChosen = game ?? lastChosen;
    paintPad();
    if (!game) return;
    Object.assign(game.row, { ariaSelected: "true", tabIndex: 0 });
    game.row.focus({ preventScroll: true });
    game.row.scrollIntoView({ block: "nearest" });
  }

  function send(game, fields) {
    refusals.delete(game.key);
    const entry = outbox.add({ key: game.key, ...placeOf(game), ...fields });
    paint(game);
    return entry;
  }

  function enter(result) {
    const game = chosen;
    if (!game) return;
    const now = expected(game);
    // Somebody else's result that has only just appeared was not seen, so it is not overwritten unasked.
    const seen = !now.isWaiting && performance.now() < game.former?.until ? game.former.result : now.result;
    const { id } = send(game, { seen, result });
    if (result !== now.result) done.push({ id, key: game.key, game, was: now.result, now: result });
    part("more").ariaExpanded = "false";
    document.querySelector(".suggested")?.classList.remove("suggested");
    endSearch();
    const all = [...games.values()];
    const place = all.indexOf(game);
    choose([...all.slice(place), ...all.slice(0, place)].find(isOpen));
  }

  function undo() {
    const step = done.pop();
    if (!step) return;
    send(games.get(step.key) ?? step.game, { seen: step.now, result: step.was });
    endSearch();
    choose(games.get(step.key));
  }

  function advance(side) {
    const game = questioned();
    if (!game) return;
    send(game, { player: game[side] });
    paintPad();
  }

  function move(steps) {
    const rows = listed();
    const from = rows.indexOf(lastChosen);
    choose(rows[Math.max(0, Math.min(rows.length - 1, from + (chosen || from < 0 || Math.abs(steps) > 1 ? steps : 0)))]);
  }

  function search() {
    const text = folded(part("jump").value);
    const sought = text.split(/[\s,]+/);
    const fits = (game) => /^\d+$/.test(text) ? game.board === Number(text)
      : game.searched.some((name) => sought.every((word) => name.includes(word)));
    for (const game of games.values()) game.row.hidden = Boolean(text) && !fits(game);
    paintHeadings();
    if (chosen?.row.hidden) choose(null);
    write(part("jump-note"), text && !listed().length ? words.noMatch : "");
  }

  function endSearch() {
    if (!part("jump").value) return;
    part("jump").value = "";
    search();
  }

  // With no game or several, the focus stays in the box, where a result that is typed ahead does no harm.
  function jump() {
    const found = listed();
    const current = found.filter((game) => !game.isLocked);
    const meant = found.length > 1 && current.length === 1 && isOpen(current[0]) ? current : found;
    if (!part("jump").value.trim()) return move(0);
    if (meant.length > 1) write(part("jump-note"), words.matches);
    if (meant.length !== 1) return;
    endSearch();
    choose(meant[0]);
  }

  // The character counts where it is one of ours, since "=" is Shift+0 on some keyboards.
  // In another alphabet, such as Greek, the place of the key counts.
  function nameOf(event) {
    if (/^[a-z0-9=+/-]$/i.test(event.key)) return event.key.toLowerCase();
    const isCharacter = event.key.length === 1 || event.key === "Dead";
    return (isCharacter && /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase()) || event.key;
  }

  function actionInBox(key) {
    if (key === "Enter") return jump;
    if (key === "ArrowDown") return () => choose(listed()[0]);
    if (key === "Escape") return () => { endSearch(); move(0); };
  }

  function actionInGrid(event) {
    const key = nameOf(event);
    const once = (action) => (event.repeat ? () => {} : action);
    if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey && once(undo);
    if (key in MOVES) return () => move(MOVES[key]);
    if (key in RESULT_KEYS) return once(() => enter(RESULT_KEYS[key]));
    if (key in SIDE_KEYS) return once(() => advance(SIDE_KEYS[key]));
    if (key === "u") return once(undo);
    if (key === "/") return () => { part("jump").focus(); part("jump").select(); };
    if (key === "Escape") return () => { endSearch(); move(0); };
    if (key === "Enter" && !event.target.closest("a, button")) {
      return chosen || part("onward").hidden ? () => move(0) : () => part("onward").click();
    }
  }

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.isComposing) return;
    const action = event.target === part("jump") ? actionInBox(event.key) : actionInGrid(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  part("results").addEventListener("click", ({ target }) => {
    const game = target.closest("tr")?.game;
    const { result, side } = target.closest("button")?.dataset ?? {};
    if (game) choose(game);
    if (result !== undefined) enter(result);
    if (side) advance(side);
  });
  part("jump").addEventListener("input", search);
  part("undo").addEventListener("click", undo);
  part("more").addEventListener("click", () => (part("more").ariaExpanded = String(part("more").ariaExpanded !== "true")));
  part("dismiss").addEventListener("click", () => {
    refusals.clear();
    games.forEach(paint);
    choose(chosen);
  });
  document.addEventListener("desk:updated", () => outbox.refresh());
  new ResizeObserver(() => document.documentElement.style.setProperty("--pad-height", `${part("pad").offsetHeight}px`)).observe(part("pad"));

  // A remedy may have named a board, and the result to confirm on it.
  const asked = new URLSearchParams(location.search);
  onSheet(JSON.parse(words.sheet));
  const all = [...games.values()];
  choose(asked.has("board") ? all.find((game) => String(game.board) === asked.get("board")) : all.find(isOpen) ?? all.find(isUndecided));
  resultButtons.find((button) => button.dataset.result === asked.get("result"))?.classList.add("suggested");
  outbox.refresh();
})();
