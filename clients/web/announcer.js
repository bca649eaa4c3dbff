// Tells a screen reader what is new: messages, notices, and the lines of a page.
import { WAIT } from "./cells.js";
import { element } from "./page.js";
import { ENTRY_ART } from "./view.js";

const MOST_KEPT = 8;

/** @param {import("./view.js").Entry} entry */
function spoken({ key, isChoice, text }) {
  const character = String.fromCharCode(key);

  return isChoice && /[!-~]/.test(character) ? `${character}) ${text}` : text;
}

export class Announcer {
  constructor() {
    this.log = element("message", HTMLElement);
    /** @type {string[]} */
    this.page = [];
    this.notice = "";
  }

  /** @param {import("./cells.js").Decoder} cells After each frame. */
  follow({ view, wait }) {
    const page = view.entries.filter(entry => entry.key !== ENTRY_ART).map(spoken);
    const message = view.messageIsNew ? view.message : "";
    // Each --More-- is told, though it reads as the last one did.
    const lines = message && wait === WAIT.more ? page : page.filter(line => !this.page.includes(line));

    this.say([view.notice === this.notice ? "" : view.notice, message, ...lines]);
    this.page = page;
    this.notice = view.notice;
  }

  /**
   * In an element of its own, so that a message is heard again when it is repeated.
   * @param {string[]} lines
   */
  say(lines) {
    const text = lines.filter(line => line.trim()).join("\n");

    if (!text) {
      return;
    }
    this.log.appendChild(document.createElement("p")).textContent = text;
    if (this.log.childElementCount > MOST_KEPT) {
      this.log.firstElementChild?.remove();
    }
  }
}
