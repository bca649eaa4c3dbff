// Turns the browser's key events into keys of the cells protocol, on any layout.

export const ERASE = 0x08;
export const ERASE_LINE = 0x15;
export const ESCAPE = 0x1b;
export const ENTER = 0x80;
export const FIRST_DIRECTION = 0x88;
export const MENU = 0x81;
export const CENTER = 0x82;
export const LONGEST_LINE = 256;

const RUN_OFFSET = 8;
const NOT_ASCII = 0x83;
const CONTROL_MASK = 0x1f;
const DIRECTIONS = ["ArrowLeft", "ArrowDown", "ArrowUp", "ArrowRight", "Home", "PageUp", "End", "PageDown"];
const NUMBER_PAD = ["End", "ArrowDown", "PageDown", "ArrowLeft", "Clear", "ArrowRight", "Home", "ArrowUp", "PageUp"];
const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "CapsLock"];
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
 * A key of the number pad as it would be with Num Lock off, which a Mac's never is. Any other key as it is.
 * @param {KeyboardEvent} event
 */
export function withoutNumLock(event) {
  const { code, shiftKey, ctrlKey, altKey, metaKey } = event;
  const key = /^Numpad\d$/.test(code) && NUMBER_PAD[Number(code.slice(-1)) - 1];

  return key ? new KeyboardEvent(event.type, { key, code, shiftKey, ctrlKey, altKey, metaKey }) : event;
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
export function characterOf(event) {
  const letter = /^Key/.test(event.code) ? event.code.slice(-1) : "";
  const pair = letter ? letter.toLowerCase() + letter : US_PUNCTUATION.get(event.code);
  const isOtherScript = /^[\p{L}\p{M}]$/u.test(event.key) && !/\p{Script=Latin}/u.test(event.key);

  return isOtherScript && pair ? pair[Number(event.shiftKey)] : event.key;
}

/** @param {KeyboardEvent} event Whether it types punctuation, with AltGr or a Mac's Option if need be. */
export function isPunctuation({ key, altKey, ctrlKey, metaKey }) {
  return /^[!-/:-@[-`{-~]$/.test(key) && (altKey || !ctrlKey) && !metaKey;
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
  if (isPunctuation(event)) {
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

/** @param {KeyboardEvent} event */
function keyOf(event) {
  const direction = DIRECTIONS.indexOf(event.key);

  if (direction < 0) {
    return event.ctrlKey || event.altKey ? modifiedKeyOf(event) : plainKeyOf(event);
  }
  return event.altKey ? undefined : FIRST_DIRECTION + direction + (event.shiftKey || event.ctrlKey ? RUN_OFFSET : 0);
}

/**
 * The key after a dead one may bring the accent with it, or in place of itself.
 * @param {KeyboardEvent} event
 * @returns {{accent: string, keys: number[]}}
 */
function afterDeadKey(event) {
  const [, accent, rest] = /^([ ^"'`~´¨]?)(.*)$/s.exec(undoAccents(event.key)) || [];
  const key = rest.length === 1 && !event.ctrlKey && !event.altKey ? codesOf(rest)[0] : keyOf(event);

  return { accent, keys: rest && key !== undefined ? [key] : [] };
}

// A browser does not say which accent a dead key has. It is taken at once for ^, the one that play needs.
// But where a US keyboard has its quotes it may be either, and so waits for the next key.
export class Keyboard {
  constructor() {
    /** @type {"" | "sent" | "held"} */
    this.dead = "";
  }

  /**
   * Undefined for a key that the game should not take.
   * @param {KeyboardEvent} event
   * @returns {number[] | undefined}
   */
  keysOf(event) {
    const { dead } = this;
    const isAltWithLetter = event.altKey && !event.ctrlKey && letterOf(event);

    if (event.metaKey || MODIFIERS.includes(event.key)) {
      return undefined;
    }
    this.dead = "";
    if (dead) {
      const { accent, keys } = afterDeadKey(event);

      return dead === "sent" ? keys : [...codesOf(accent.replace(" ", "\"") || "^"), ...keys];
    }
    if (event.key === "Dead" && !isAltWithLetter) {
      this.dead = event.code === "Quote" ? "held" : "sent";
      return this.dead === "sent" ? codesOf("^") : [];
    }
    const key = keyOf(event);

    return key === undefined ? undefined : [key];
  }
}
