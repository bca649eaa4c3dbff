// The field for an answer, for a password, or for any key from a phone's keyboard.
//
// The browser does the editing, so input methods, pasting and password managers all work. After each edit the server
// is sent the keys that bring its line up to date.
import { PROMPT_SECRET, PROMPT_TEXT } from "./cells.js";
import { ENTER, ERASE, ERASE_LINE, ESCAPE, LONGEST_LINE, codesOf, undoAccents } from "./keyboard.js";
import { element, hasFocusInForm } from "./page.js";

/** @typedef {"" | "text" | "secret" | "keys"} Purpose */

const LONGEST_SHOWN = 50; // Of a longer answer, the server tells only the end.

const form = element("answer", HTMLFormElement);
const question = element("question", HTMLElement);
const typing = element("typing", HTMLInputElement);
const username = element("username", HTMLInputElement);
const password = element("password", HTMLInputElement);
const screen = element("screen", HTMLElement);

/**
 * @param {number[]} before
 * @param {number[]} after
 */
function sharedLength(before, after) {
  const index = before.findIndex((key, at) => key !== after[at]);

  return index < 0 ? before.length : index;
}

/**
 * @param {number} prompt
 * @returns {Purpose}
 */
export function purposeOf(prompt) {
  if (prompt === PROMPT_SECRET) {
    return "secret";
  }
  return prompt === PROMPT_TEXT ? "text" : "";
}

export class TextEntry {
  /**
   * @param {(keys: number[]) => void} send
   * @param {() => void} closed The player has finished with typing any key.
   */
  constructor(send, closed) {
    this.send = send;
    this.closed = closed;
    /** @type {Purpose} */
    this.purpose = "";
    /** @type {number[]} What the server has been given of the field. */
    this.sent = [];
    this.isComposing = false;
    this.wantsFocus = false;
    this.typedName = "";
    form.addEventListener("compositionstart", () => this.setComposing(true));
    form.addEventListener("compositionend", () => this.setComposing(false));
    form.addEventListener("input", () => this.catchUp());
    form.addEventListener("keydown", event => this.takeKey(event));
    form.addEventListener("submit", event => {
      event.preventDefault();
      this.finish(ENTER);
    });
    element("cancel", HTMLButtonElement).addEventListener("click", () => this.finish(ESCAPE));
    document.addEventListener("paste", event => this.paste(event));
  }

  get field() {
    return this.purpose === "secret" ? password : typing;
  }

  /** @param {boolean} isComposing */
  setComposing(isComposing) {
    this.isComposing = isComposing;
    this.catchUp();
  }

  catchUp() {
    if (this.purpose === "keys") {
      this.sendCommands();
    } else if (this.purpose) {
      this.sendEdit();
    }
  }

  // The server skips some characters of a password, so that is not erased one at a time.
  sendEdit() {
    const keys = codesOf(this.field.value).slice(0, LONGEST_LINE);
    const shared = sharedLength(this.sent, keys);
    const erased = this.sent.length - shared;
    const isFilled = this.purpose === "secret" && shared === 0 && keys.length > 1;

    if (isFilled || (erased > 0 && (shared === 0 || this.purpose === "secret"))) {
      this.send([ERASE_LINE, ...keys]);
    } else if (erased > 0 || keys.length > shared) {
      this.send([...Array(erased).fill(ERASE), ...keys.slice(shared)]);
    }
    this.sent = keys;
  }

  // A command cannot be taken back, so only what is added counts, and not a keyboard's corrections.
  sendCommands() {
    const keys = codesOf(undoAccents(typing.value));

    if (keys.length > this.sent.length && sharedLength(this.sent, keys) === this.sent.length) {
      this.send(keys.slice(this.sent.length));
    }
    this.sent = keys;
    if (!this.isComposing) { // An input method would put back what it has composed so far.
      this.setText("");
    }
  }

  /** @param {string} text Which the server has already. */
  setText(text) {
    this.field.value = text;
    this.sent = codesOf(text);
  }

  /** @param {string} text */
  type(text) {
    const { selectionStart, selectionEnd } = this.field;

    this.field.setRangeText(text, selectionStart || 0, selectionEnd || 0, "end");
    this.catchUp();
  }

  erase() {
    const { selectionStart, selectionEnd } = this.field;

    if (selectionStart && selectionStart === selectionEnd) {
      this.field.selectionStart = selectionStart - 1;
    }
    this.type("");
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    if (event.isComposing || this.purpose === "keys") {
      return;
    }
    if (event.key === "Escape") {
      this.finish(ESCAPE);
    } else if (event.key === "u" && (event.ctrlKey || event.altKey)) {
      event.preventDefault();
      this.setText("");
      this.send([ERASE_LINE]);
    }
  }

  /**
   * What is typed from now until the next question goes straight to the server, and is not shown: it may be a password.
   * @param {number} key
   */
  finish(key) {
    this.catchUp();
    this.send([key]);
    this.setText("");
    if (this.purpose !== "keys") {
      this.wantsFocus = true;
      screen.focus();
    } else if (key === ESCAPE) {
      this.closed();
    }
  }

  /**
   * Anywhere but at a text prompt, what was pasted would be taken for commands. So would a second line.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    if (!event.clipboardData || (hasFocusInForm() && !form.contains(document.activeElement))) {
      return;
    }
    const [line] = event.clipboardData.getData("text").replace(/^[\r\n]+/, "").split(/[\r\n]/);

    event.preventDefault();
    if (this.purpose === "text" || this.purpose === "secret") {
      this.type(this.purpose === "text" ? line.trim() : line);
    }
  }

  /** @param {Purpose} purpose Empty to put the field away. */
  setPurpose(purpose) {
    if (purpose === this.purpose) {
      return;
    }
    if (form.contains(document.activeElement)) {
      screen.focus();
    }
    this.purpose = purpose;
    this.wantsFocus = purpose !== "keys";
    this.isComposing = false;
    this.sent = [];
    typing.value = password.value = "";
    form.hidden = !purpose;
    typing.hidden = purpose === "secret";
    username.hidden = password.hidden = purpose !== "secret";
    element("send", HTMLButtonElement).textContent = purpose === "keys" ? "Enter" : "OK";
    this.ask("Any key");
  }

  /** @param {string} text */
  ask(text) {
    question.textContent = this.field.placeholder = text;
  }

  /**
   * @param {import("./view.js").View} view After a frame that asks for text.
   * @param {number[]} unanswered The keys that are on their way.
   * @param {string} playerName
   */
  follow(view, unanswered, playerName) {
    const typedAhead = String.fromCharCode(...unanswered);

    this.ask(view.message.trim());
    if (this.purpose === "secret") {
      username.value = view.message === "Password:" ? this.typedName : playerName;
      password.autocomplete = /^(New password|Again):/.test(view.message) ? "new-password" : "current-password";
    } else if (!typedAhead && !this.isComposing) {
      this.adopt(view.typed);
    }
    if (view.message === "Name:") {
      this.typedName = view.typed.trim();
    }
    if (this.wantsFocus && /^[ -~]*$/.test(typedAhead)) {
      this.wantsFocus = false;
      this.setText(view.typed + typedAhead);
      this.field.focus();
    }
  }

  /** @param {string} typed It differs if the server has dropped some, or if keys went round the field. */
  adopt(typed) {
    if (typing.value.replace(/[^ -~]/gu, "?").slice(-LONGEST_SHOWN) !== typed) {
      this.setText(typed);
    }
  }
}
