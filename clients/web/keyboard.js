// Turns the browser's key events into keys of the cells protocol, on any layout.

export const ERASE = 0x08;
export const ERASE_LINE = 0x15;
export const ESCAPE = 0x1b;
export const ENTER = 0x80;
export const FIRST_DIRECTION = 0x88;
export const MENU = 0x81;
export const CENTER = 0x82;

const RUN_OFFSET = 8;
const NOT_ASCII = 0x83;
const CONTROL_MASK = 0x1f;
const DIRECTIONS = ["ArrowLeft", "ArrowDown", "ArrowUp", "ArrowRight", "Home", "PageUp", "End", "PageDown"];
const NAMED = new Map([["Enter", ENTER], ["Escape", ESCAPE], ["Backspace", ERASE], ["Clear", CENTER]]);

// Copy, paste, find, reload and a new tab. With Alt, every letter reaches the game.
const BROWSERS_WITH_CONTROL = "cvfrt";

// What a US keyboard has in the places where other scripts have letters: plain, then with Shift.
const US_PUNCTUATION = new Map([
  ["Comma", ",<"], ["Period", ".>"], ["Slash", "/?"], ["BracketRight", "]}"], ["Quote", "'\""],
]);

// The only accents that are also commands: to name a trap, and to talk.
const ACCENTS = new Map([["\u0302", "^"], ["\u0308", "\""]]);

/** @param {string} character */
function isPrintable(character) {
  return /^[ -~]$/.test(character);
}

/** @param {string} text The server refuses a line that has anything but printable ASCII, and says so. */
export function codesOf(text) {
  return [...text].map(character => isPrintable(character) ? character.charCodeAt(0) : NOT_ASCII);
}

/** @param {string} text Typed as commands: "û" was ^ and then u. */
export function undoAccents(text) {
  return text.normalize("NFD").replace(/(.)(\p{M})/gu, (_, letter, accent) => (ACCENTS.get(accent) || "") + letter);
}

/**
 * The Latin letter that goes with a key, in small, or "". Only keyCode follows the layout whatever the key types.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, keyCode, code }) {
  const names = [key, String.fromCharCode(keyCode), code.replace(/^Key/, "")];

  return names.find(name => /^[a-z]$/i.test(name))?.toLowerCase() || "";
}

/**
 * A letter of another script, such as Cyrillic, stands for what a US keyboard has in its place.
 * @param {KeyboardEvent} event
 */
function characterOf(event) {
  const letter = /^Key/.test(event.code) ? event.code.slice(-1) : "";
  const pair = letter ? letter.toLowerCase() + letter : US_PUNCTUATION.get(event.code);
  const isOtherScript = /^[\p{L}\p{M}]$/u.test(event.key) && !/\p{Script=Latin}/u.test(event.key);

  return isOtherScript && pair ? pair[Number(event.shiftKey)] : event.key;
}

/**
 * With Ctrl, Alt, AltGr or a Mac's Option. Windows reports AltGr as Ctrl and Alt.
 * @param {KeyboardEvent} event
 */
function modifiedKeyOf(event) {
  const letter = letterOf(event);
  const isAltGraph = event.ctrlKey && event.altKey;

  if (event.key === "6" && !isAltGraph && event.altKey) { // For Ctrl-^, as on a terminal.
    return "^".charCodeAt(0) & CONTROL_MASK;
  }
  if (/^[!-/:-@[-`{-~]$/.test(event.key) && (event.altKey || !event.ctrlKey)) {
    return event.key.charCodeAt(0);
  }
  if (!letter || isAltGraph || event.shiftKey || (event.ctrlKey && BROWSERS_WITH_CONTROL.includes(letter))) {
    return undefined;
  }
  return letter.charCodeAt(0) & CONTROL_MASK;
}

/** @param {KeyboardEvent} event */
function plainKeyOf(event) {
  const character = characterOf(event);

  return [...character].length === 1 ? codesOf(character)[0] : NAMED.get(character);
}

export class Keyboard {
  constructor() {
    this.accent = ""; // That has been sent for a dead key, and that the next key may repeat.
  }

  /**
   * Undefined for a key that the game should not take.
   * @param {KeyboardEvent} event
   * @returns {number[] | undefined}
   */
  keysOf(event) {
    const direction = DIRECTIONS.indexOf(event.key);
    const accent = this.accent;

    if (event.metaKey || ["Shift", "Control", "Alt", "AltGraph", "CapsLock"].includes(event.key)) {
      return undefined;
    }
    this.accent = "";
    if (direction >= 0) {
      const runs = event.shiftKey || event.ctrlKey;

      return event.altKey ? undefined : [FIRST_DIRECTION + direction + (runs ? RUN_OFFSET : 0)];
    }
    if (event.key === "Dead" && !(event.altKey && !event.ctrlKey && letterOf(event))) {
      return this.takeDeadKey(event, accent);
    }
    if (accent && !event.ctrlKey && !event.altKey && !NAMED.has(event.key)) {
      return codesOf(event.key.normalize("NFD").replace(/^[ ^"'`~´¨]|\p{M}|^\w{2,}$/gu, ""));
    }
    const key = event.ctrlKey || event.altKey ? modifiedKeyOf(event) : plainKeyOf(event);

    return key === undefined ? undefined : [key];
  }

  /**
   * A browser does not say which accent a dead key has, so it is taken at once for the command that it can be.
   * @param {KeyboardEvent} event
   * @param {string} earlier Pressed twice, a dead key types its accent once.
   */
  takeDeadKey(event, earlier) {
    if (!earlier) {
      this.accent = event.code === "Quote" ? "\"" : "^";
    }
    return codesOf(this.accent);
  }
}
