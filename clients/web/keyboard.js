// Turns the browser's key events into keys of the cells protocol.

export const ERASE = 0x08;
export const ERASE_LINE = 0x15;
export const ENTER = 0x80;

const FIRST_DIRECTION = 0x88;
const RUN_OFFSET = 8;
const CENTER = 0x82;
const NOT_ASCII = 0x83;
const DIRECTIONS = ["ArrowLeft", "ArrowDown", "ArrowUp", "ArrowRight", "Home", "PageUp", "End", "PageDown"];
const NAMED = new Map([["Enter", ENTER], ["Escape", 0x1b], ["Backspace", ERASE], ["Clear", CENTER]]);

// Rogue's careful runs, and its last message. Any other letter with Ctrl is left to the browser.
const WITH_CONTROL = "hjklyubnp";

/** @param {string} character */
function isPrintable(character) {
  return /^[ -~]$/.test(character);
}

/** @param {string} text The server refuses a line that has anything but printable ASCII, and says so. */
export function codesOf(text) {
  return [...text].map(character => isPrintable(character) ? character.charCodeAt(0) : NOT_ASCII);
}

/**
 * Undefined for a key that the game should not take.
 * @param {KeyboardEvent} event
 */
export function keyOf(event) {
  const direction = DIRECTIONS.indexOf(event.key);
  // Windows reports AltGr as Ctrl and Alt.
  const composed = event.getModifierState("AltGraph");

  if (event.metaKey || (event.altKey && !composed)) {
    return undefined;
  }
  if (direction >= 0) {
    return FIRST_DIRECTION + direction + (event.shiftKey || event.ctrlKey ? RUN_OFFSET : 0);
  }
  if (!isPrintable(event.key)) {
    return [...event.key].length === 1 ? NOT_ASCII : NAMED.get(event.key);
  }
  if (event.ctrlKey && !composed) {
    return WITH_CONTROL.includes(event.key) ? event.key.charCodeAt(0) & 0x1f : undefined;
  }
  return event.key.charCodeAt(0);
}
