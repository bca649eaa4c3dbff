// Every character that can be typed, as buttons for the pad: a mouse alone can give a name.

const LAYERS = [
  { characters: "1234567890qwertyuiopasdfghjkl-zxcvbnm", next: "ABC", nextName: "ABC: capitals" },
  { characters: "1234567890QWERTYUIOPASDFGHJKL_ZXCVBNM", next: "#?", nextName: "#? punctuation" },
  { characters: "!@#$%^&*()<>[]{}=+/?.,:;'\"`~\\|-_", next: "abc", nextName: "abc: small letters" },
];
const KEYS_IN_THREE_ROWS = 30;

export class LetterBoard {
  /**
   * @param {import("./text_entry.js").TextEntry} entry
   * @param {() => void} changed It has other buttons now.
   */
  constructor(entry, changed) {
    this.entry = entry;
    this.changed = changed;
    this.layer = 0;
  }

  nextLayer() {
    this.layer = (this.layer + 1) % LAYERS.length;
    this.changed();
  }

  /** @returns {import("./pad.js").Button[]} */
  buttons() {
    const { characters, next, nextName } = LAYERS[this.layer];
    const keys = [...characters].map(label => ({ label, press: () => this.entry.type(label) }));

    return [
      ...keys.slice(0, KEYS_IN_THREE_ROWS),
      { label: next, name: nextName, press: () => this.nextLayer() },
      ...keys.slice(KEYS_IN_THREE_ROWS),
      { label: "␣", name: "Space", press: () => this.entry.type(" ") },
      { label: "⌫", name: "Erase", press: () => this.entry.erase() },
    ];
  }
}
