// The view as data, kept up to date from the records that docs/cells-protocol.md describes.

export const RECORD = {
  accepted: 1, frame: 2, status: 3, hero: 4, layout: 5, message: 6, typed: 7, notice: 8, entries: 9, entry: 10,
  place: 11, hint: 12, steps: 13, ways: 14,
};
export const LAYOUT = { map: 0, chart: 1, list: 2, help: 3, lobby: 4 };
export const ENTRY_ART = 3; // The last kind of entry that is no choice.

const STATUS = [
  "depth", "gold", "hitPoints", "maxHitPoints", "strength", "maxStrength", "armor", "level", "experience", "hunger",
];

/**
 * @typedef {object} Entry
 * @property {number} key For a line that is no choice: 0 plain, 1 a heading, 2 highlighted, 3 art.
 * @property {boolean} isChoice
 * @property {string} text
 * @property {{top: number, left: number, rows: number, columns: number}} [place] On the screen, if it is there.
 */

/** @param {Uint8Array} bytes */
const textOf = bytes => String.fromCharCode(...bytes);

export class View {
  constructor() {
    this.frame = 0;
    /** @type {Record<string, number>} */
    this.status = Object.fromEntries(STATUS.map(name => [name, 0]));
    this.hero = { row: 0, column: 0 };
    this.layout = LAYOUT.map;
    // The part of the dungeon that is drawn from the screen's second row down.
    this.dungeon = { top: 0, left: 0, rows: 0 };
    this.hasButtonMenu = false;
    this.message = "";
    this.messageIsNew = false; // In this frame, even if it reads as before.
    this.typed = "";
    this.notice = "";
    /** @type {Entry[]} */
    this.entries = [];
  }

  /**
   * @param {number} kind
   * @param {Uint8Array} bytes
   */
  take(kind, bytes) {
    const numbers = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

    if (kind === RECORD.frame) {
      this.frame = numbers.getUint16(0, true);
      this.messageIsNew = false;
    } else if (kind === RECORD.status) {
      this.status = Object.fromEntries(STATUS.map((name, index) => [name, numbers.getInt32(4 * index, true)]));
    } else if (kind === RECORD.hero) {
      this.hero = { row: bytes[0], column: bytes[1] };
    } else if (kind === RECORD.layout) {
      this.layout = bytes[0];
      this.dungeon = { top: numbers.getInt8(1), left: bytes[2], rows: bytes[3] };
      this.hasButtonMenu = bytes[4] !== 0;
    } else if (kind === RECORD.message) {
      this.message = textOf(bytes);
      this.messageIsNew = true;
    } else if (kind === RECORD.typed) {
      this.typed = textOf(bytes);
    } else if (kind === RECORD.notice) {
      this.notice = textOf(bytes);
    } else if (kind === RECORD.entries) {
      this.entries = [];
    } else if (kind === RECORD.entry) {
      this.entries.push({ key: bytes[0], isChoice: bytes[0] > ENTRY_ART, text: textOf(bytes.subarray(1)) });
    } else if (kind === RECORD.place) {
      const [top, left, rows, columns] = bytes;

      this.entries[this.entries.length - 1].place = { top, left, rows, columns };
    }
  }

  /**
   * @param {number} row Of the screen.
   * @param {number} column
   */
  choiceAt(row, column) {
    return this.entries.find(({ isChoice, place }) => isChoice && place && row >= place.top &&
      row < place.top + place.rows && column >= place.left && column < place.left + place.columns);
  }

  /**
   * The place in the dungeon that a cell of the screen shows, if any.
   * @param {number} row
   * @param {number} column
   */
  dungeonAt(row, column) {
    const { top, left, rows } = this.dungeon;

    return row >= 1 && row <= rows ? { row: top + row - 1, column: left + column } : undefined;
  }
}
