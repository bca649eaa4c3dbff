// Whole answers to the screen's text prompts: pasted, or from the form that a password manager can fill.
import { COLUMNS, PROMPT_SECRET, PROMPT_TEXT } from "./cells.js";
import { ENTER, ERASE_LINE, codesOf } from "./keyboard.js";
import { element } from "./page.js";

const LONGEST_PASTE = 256;

const form = element("password-form", HTMLFormElement);
const username = element("username", HTMLInputElement);
const password = element("password", HTMLInputElement);

export class TextEntry {
  /** @param {(keys: number[]) => void} send */
  constructor(send) {
    this.send = send;
    this.prompt = 0;
    this.typedName = "";
    document.addEventListener("paste", event => this.paste(event));
    form.addEventListener("submit", event => {
      event.preventDefault();
      if (this.prompt === PROMPT_SECRET && password.value) {
        send([ERASE_LINE, ...codesOf(password.value), ENTER]);
      }
      element("screen", HTMLElement).focus();
    });
  }

  /**
   * Anywhere but at a text prompt, what was pasted would be taken for commands. So would a second line.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    if (!event.clipboardData || (event.target instanceof HTMLInputElement && event.target.form)) {
      return;
    }
    const [line] = event.clipboardData.getData("text").replace(/^[\r\n]+/, "").split(/[\r\n]/);

    event.preventDefault();
    if (this.prompt === PROMPT_TEXT || this.prompt === PROMPT_SECRET) {
      this.send(codesOf(this.prompt === PROMPT_TEXT ? line.trim() : line).slice(0, LONGEST_PASTE));
    }
  }

  /**
   * @param {import("./cells.js").Decoder} cells After each frame.
   * @param {string} playerName
   */
  follow(cells, playerName) {
    const line = String.fromCharCode(...cells.glyphs.subarray(cells.pen - cells.pen % COLUMNS, cells.pen));
    const isLogin = line.startsWith("Password:");

    if (cells.prompt === PROMPT_TEXT && line.startsWith("Name:")) {
      this.typedName = line.slice("Name:".length).trim();
    }
    if (cells.prompt === PROMPT_SECRET) {
      username.value = isLogin ? this.typedName : playerName;
      password.autocomplete = /^(New password|Again):/.test(line) ? "new-password" : "current-password";
    }
    this.setPrompt(cells.prompt);
  }

  /** @param {number} prompt 0 once the connection has gone. */
  setPrompt(prompt) {
    this.prompt = prompt;
    form.hidden = prompt !== PROMPT_SECRET;
    if (form.hidden) {
      password.value = "";
    }
  }
}
