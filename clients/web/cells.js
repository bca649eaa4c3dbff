// The client's side of the cells protocol, which docs/cells-protocol.md describes.
import { View } from "./view.js";

export const ROWS = 24;
export const COLUMNS = 80;
export const SPACE = 0x20;
export const PING = 0xfe;
export const WINDOW = 0xfd;
export const EXPLORE = 0x86;
export const TO_STAIRS = 0x87;
export const GOODBYE_RESTARTING = 4;
export const WAIT = { command: 0, more: 1, page: 2, answer: 3, nothing: 4 };
export const PROMPT_DIRECTION = 2;
export const PROMPT_KEY = 3;
export const PROMPT_TEXT = 4;
export const PROMPT_SECRET = 5;

const GREETING = "CELLS\x01";
const MAP_GLYPHS = "-|.#+%^@";
const MAP_STYLES = [1, 1, 2, 3, 4, 5, 6, 7];
const HELLO = { resume: 0x01, data: 0x04, hints: 0x10 };
const MEANT = 0xfa;
const CHOOSE = 0xfb;
const WALK = 0xfc;
const ARGUMENT_COUNTS = new Map([[MEANT, 1], [CHOOSE, 3], [WALK, 4], [WINDOW, 2]]);
const OP = {
  clear: 0x18, erase: 0x19, repeat: 0x1a, sounds: 0x1b, pong: 0x1c, playKey: 0x1d, goodbye: 0x1e, record: 0x1f,
  style: 0x80, end: 0xa0, nudge: 0xd0, map: 0xf8,
};

/**
 * @typedef {object} CellsEvents
 * @property {() => void} frame The screen is whole.
 * @property {(kind: number, bytes: Uint8Array) => void} record
 * @property {(key: string) => void} playKey
 * @property {(reason: number, text: string) => void} goodbye
 */

/**
 * With a key, it asks for the game in progress.
 * @param {string} playKey
 */
export function hello(playKey) {
  const flags = (playKey ? HELLO.resume : 0) | HELLO.data | HELLO.hints;
  const text = GREETING + String.fromCharCode(flags, playKey.length) + playKey + "\0";
  return Array.from(text, character => character.charCodeAt(0));
}

/**
 * The key with Rogue's own meaning, whatever keys the player has chosen.
 * @param {number} key
 */
export const meant = key => [MEANT, key];

/**
 * @param {View} view As the player saw it.
 * @param {number} key Of one of its entries.
 */
export const choose = (view, key) => [CHOOSE, view.frame & 0xff, view.frame >> 8, key];

/**
 * @param {View} view As the player saw it.
 * @param {{row: number, column: number}} place In the dungeon.
 */
export const walkTo = (view, { row, column }) => [WALK, view.frame & 0xff, view.frame >> 8, row, column];

/**
 * The first byte of each thing that the server will count as a key.
 * @param {number[]} bytes
 */
export function* keysIn(bytes) {
  for (let at = 0; at < bytes.length; at += 1 + (ARGUMENT_COUNTS.get(bytes[at]) || 0)) {
    if (bytes[at] !== WINDOW && bytes[at] !== PING) {
      yield bytes[at];
    }
  }
}

export class Decoder {
  /** @param {CellsEvents} events */
  constructor(events) {
    this.events = events;
    this.glyphs = new Uint8Array(ROWS * COLUMNS).fill(SPACE);
    this.styles = new Uint8Array(ROWS * COLUMNS);
    this.pen = 0;
    this.style = 0;
    this.wait = WAIT.nothing;
    this.prompt = 0;
    this.view = new View();
    this.greeted = false;
  }

  /**
   * A WebSocket message holds whole instructions.
   * @param {Uint8Array} bytes
   */
  decode(bytes) {
    let at = 0;
    const next = () => bytes[at++];
    const text = (length = next()) => {
      at += length;
      return String.fromCharCode(...bytes.subarray(at - length, at));
    };

    if (!this.greeted && text(GREETING.length) !== GREETING) {
      throw new Error("The server speaks another version of the cells protocol.");
    }
    this.greeted = true;
    while (at < bytes.length) {
      const op = next();

      if (op === OP.playKey) {
        this.events.playKey(text());
      } else if (op === OP.goodbye) {
        this.events.goodbye(next(), text());
      } else if (op === OP.record) {
        const [kind, length] = [next(), next()];

        at += length;
        this.view.take(kind, bytes.subarray(at - length, at));
        this.events.record(kind, bytes.subarray(at - length, at));
      } else if (op === OP.sounds) {
        next();
      } else if (op >= OP.end && op < OP.nudge) {
        this.style = 0;
        this.wait = (op - OP.end) >> 3;
        this.prompt = (op - OP.end) % 8;
        this.events.frame();
      } else if (op !== OP.pong) {
        this.draw(op, next);
      }
    }
  }

  /**
   * @param {number} op
   * @param {() => number} next
   */
  draw(op, next) {
    if (op < OP.clear) {
      this.pen = op * COLUMNS + next();
    } else if (op === OP.clear) {
      this.pen = 0;
      this.fill(ROWS * COLUMNS, SPACE, 0);
    } else if (op === OP.erase) {
      this.fill(COLUMNS - this.pen % COLUMNS, SPACE, 0);
    } else if (op === OP.repeat) {
      this.write(next(), next(), this.style);
    } else if (op < OP.style) {
      this.write(1, op, this.style);
    } else if (op < OP.end) {
      this.style = op - OP.style;
    } else if (op < OP.map) {
      this.pen += (((op - OP.nudge) >> 3) - 2) * COLUMNS + (op - OP.nudge) % 8 - 4;
    } else {
      this.write(1, MAP_GLYPHS.charCodeAt(op - OP.map), MAP_STYLES[op - OP.map]);
    }
  }

  /**
   * @param {number} count
   * @param {number} glyph
   * @param {number} style
   */
  fill(count, glyph, style) {
    this.glyphs.fill(glyph, this.pen, this.pen + count);
    this.styles.fill(style, this.pen, this.pen + count);
  }

  /**
   * @param {number} count
   * @param {number} glyph
   * @param {number} style
   */
  write(count, glyph, style) {
    this.fill(count, glyph, style);
    this.pen += count;
  }
}
