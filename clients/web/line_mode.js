// The server's line mode: what it prints goes into a log that a screen reader follows, and a field takes each line.
import { ENTER, ERASE_LINE, ESCAPE, LONGEST_LINE, codesOf } from "./keyboard.js";
import { element } from "./page.js";
import * as storage from "./storage.js";

const MOST_KEPT = 500;

const toggle = element("line-mode", HTMLButtonElement);
const transcript = element("transcript", HTMLElement);
const field = element("command", HTMLInputElement);

export class LineMode {
  /**
   * @param {(keys: number[]) => boolean} send
   * @param {() => void} toggled
   */
  constructor(send, toggled) {
    this.send = send;
    this.isOn = storage.read("lines") === "on";
    /** @type {HTMLElement | undefined} The last line, while it waits for an answer. */
    this.prompt = undefined;
    /** @type {string[]} Lines that have been sent, and are not shown yet. */
    this.answers = [];
    this.arrange();
    toggle.addEventListener("click", () => {
      this.isOn = !this.isOn;
      storage.write("lines", this.isOn ? "on" : "");
      this.arrange();
      toggled();
    });
    element("line-form", HTMLFormElement).addEventListener("submit", event => {
      event.preventDefault();
      this.answer([ERASE_LINE, ...codesOf(field.value).slice(0, LONGEST_LINE), ENTER], field.value);
    });
    field.addEventListener("keydown", event => {
      if (event.key === "Escape" && !event.isComposing) {
        this.answer([ESCAPE], "");
      }
    });
  }

  arrange() {
    toggle.setAttribute("aria-pressed", String(this.isOn));
    element("lines", HTMLElement).hidden = !this.isOn;
    transcript.replaceChildren();
    this.prompt = undefined;
    this.answers = [];
    this.focus();
  }

  // Gives the keyboard to whichever plays the game.
  focus() {
    (this.isOn ? field : element("screen", HTMLElement)).focus({ preventScroll: true });
  }

  /**
   * @param {number[]} keys
   * @param {string} text
   */
  answer(keys, text) {
    if (!this.send(keys)) {
      return;
    }
    this.answers.push(field.type === "text" ? text : "");
    field.value = "";
    this.echo();
  }

  // A line that was typed ahead waits for its prompt.
  echo() {
    if (!this.prompt || this.answers.length === 0) {
      return;
    }
    const answer = this.answers.shift() || "";

    this.prompt.appendChild(document.createElement("kbd")).textContent = field.type === "text" ? answer : "";
    this.prompt = undefined;
  }

  /** @param {{print: string, secret: boolean}} said */
  print({ print, secret }) {
    const lines = print.split("\n");
    const nodes = lines.filter(line => line).map(line => {
      const node = document.createElement("p");

      node.textContent = line;
      return node;
    });

    transcript.append(...nodes);
    while (transcript.childElementCount > MOST_KEPT) {
      transcript.firstElementChild?.remove();
    }
    transcript.scrollTop = transcript.scrollHeight;
    this.prompt = lines[lines.length - 1] ? nodes[nodes.length - 1] : undefined;
    field.type = secret ? "password" : "text";
    this.echo();
  }
}
