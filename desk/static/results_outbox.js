// What has been entered and is not yet on disk. It is sent in order, and again until the desk answers.
// The games are fetched in the same line of requests, so an old list never arrives after a newer receipt.
"use strict";

class Outbox {
  static RETRY = 1500; // milliseconds
  static PATIENCE = 20000;
  static BATCH = 50;

  isStuck = false;
  #isBusy = false;
  #isStale = false;

  constructor(base, source, listener) {
    Object.assign(this, { base, source, listener });
    this.entries = JSON.parse(sessionStorage.getItem(`${base}outbox`) ?? "[]");
    addEventListener("beforeunload", (event) => this.entries.length && event.preventDefault());
  }

  add(entry) {
    entry.id = crypto.randomUUID();
    this.entries.push(entry);
    this.#keep();
    this.#run();
    return entry;
  }

  refresh() {
    this.#isStale = true;
    this.#run();
  }

  #keep() {
    sessionStorage.setItem(`${this.base}outbox`, JSON.stringify(this.entries));
  }

  async #run() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.entries.length || this.#isStale) {
      try {
        await (this.entries.length ? this.#send() : this.#fetchSheet());
      } catch (error) {
        this.isStuck = this.#isStale = true;
        this.listener.onTrouble(error.html ?? "");
        await new Promise((done) => setTimeout(done, Outbox.RETRY));
      }
    }
    this.#isBusy = false;
  }

  // Results go together. Who advances goes alone, after the draw that it belongs to.
  async #send() {
    const [first] = this.entries;
    const end = this.entries.findIndex((entry, place) => entry.player || place === Outbox.BATCH);
    const batch = first.player ? [first] : this.entries.slice(0, end < 0 ? undefined : end);
    const body = new URLSearchParams(first.player ? first : { slips: JSON.stringify(batch) });
    const answer = await this.#ask(`${this.base}results/${first.player ? "advance" : "enter"}`, { method: "POST", body });
    this.entries.splice(0, batch.length);
    this.#keep();
    this.#isStale = true;
    this.listener.onReceipts(batch, answer);
  }

  async #fetchSheet() {
    this.#isStale = false;
    this.listener.onSheet(await this.#ask(this.source, {}));
  }

  async #ask(address, request) {
    const response = await fetch(address, { ...request, headers: { "X-Desk": "results" }, signal: AbortSignal.timeout(Outbox.PATIENCE) });
    if (response.status === 422) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      throw Object.assign(new Error("refused"), { html: (page.getElementById("messages") ?? page.body).innerHTML });
    }
    if (!response.ok) throw new Error(response.statusText);
    const answer = await response.json();
    if (this.isStuck) {
      this.isStuck = false;
      this.listener.onTrouble("");
    }
    return answer;
  }
}
