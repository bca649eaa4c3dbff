// The client's side of the cells protocol, which docs/cells-protocol.md describes.

export const ROWS = 24;
export const COLUMNS = 80;
export const PING = 0xfe;
export const WINDOW = 0xfd;
export const GOODBYE_RESTARTING = 4;
export const PROMPT_TEXT = 4;
export const PROMPT_SECRET = 5;

const GREETING = "CELLS\x01";
const MAP_GLYPHS = "-|.#+%^@";
const MAP_STYLES = [1, 1, 2, 3, 4, 5, 6, 7];
const SPACE = 0x20;
const OP = {
  clear: 0x18, erase: 0x19, repeat: 0x1a, sounds: 0x1b, pong: 0x1c, playKey: 0x1d, goodbye: 0x1e,
  style: 0x80, end: 0xa0, nudge: 0xd0, map: 0xf8,
};

/**
 * @typedef {object} CellsEvents
 * @property {() => void} frame The screen is whole.
 * @property {(key: string) => void} playKey
 * @property {(reason: number, text: string) => void} goodbye
 */

/**
 * With a key, it asks for the game in progress.
 * @param {string} playKey
 */
export function hello(playKey) {
  const text = GREETING + String.fromCharCode(playKey ? 1 : 0, playKey.length) + playKey + "\0";
  return Array.from(text, character => character.charCodeAt(0));
}

export class Decoder {
  /** @param {CellsEvents} events */
  constructor(events) {
    this.events = events;
    this.glyphs = new Uint8Array(ROWS * COLUMNS).fill(SPACE);
    this.styles = new Uint8Array(ROWS * COLUMNS);
    this.pen = 0;
    this.style = 0;
    this.prompt = 0;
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
      } else if (op === OP.sounds) {
        next();
      } else if (op >= OP.end && op < OP.nudge) {
        this.style = 0;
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
