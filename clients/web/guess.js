// Draws steps and typed characters before a far server has answered them, where its hints allow. The rule is under
// "Guessing" in docs/cells-protocol.md, and clients/terminal/guess.c follows it too.
import { COLUMNS, ROWS, SPACE } from "./cells.js";
import { ERASE } from "./keyboard.js";
import { ROLE_HERO } from "./styles.js";
import { RECORD } from "./view.js";

const HINT = { none: 0, wary: 1, calm: 2, typing: 3 };
const MOST_GUESSES = 10;
const STAYS = 8;
const STEPS = [-1, COLUMNS, -COLUMNS, 1, -COLUMNS - 1, -COLUMNS + 1, COLUMNS - 1, COLUMNS + 1];
const DELETE = 0x7f;
const ERASERS = [ERASE, DELETE];
const HERO = { glyph: 0x40, style: ROLE_HERO };

/**
 * A place is a row times COLUMNS, plus a column.
 * @typedef {{glyphs: Uint8Array, styles: Uint8Array, pen: number}} Picture
 * @typedef {{at: number, typed: number}} Trail Where the keys followed so far have led.
 *
 * @typedef {object} SentKey
 * @property {number} key
 * @property {boolean} [isGuessed]
 * @property {boolean} [isDrawn]
 * @property {boolean} [isText]
 * @property {number} [expected] The hero's place in the dungeon, or for text the cursor.
 */

// One for each connection.
export class Guess {
  constructor() {
    this.hint = { mode: HINT.none, hero: 0, heroOnScreen: 0, ground: { glyph: SPACE, style: 0 }, room: 0, erasable: 0 };
    /** @type {Map<number, number>} */
    this.directions = new Map();
    this.ways = new Uint8Array(ROWS * COLUMNS);
    this.answered = 0;
    this.answeredNext = 0;
    this.cursor = 0;
    /** @type {SentKey[]} */
    this.pending = [];
    this.doubts = false;
    /** @type {{at: number, glyph: number, style: number}[]} What is drawn over the last frame. */
    this.cells = [];
    this.guessedCursor = 0;
  }

  /**
   * @param {number} kind
   * @param {Uint8Array} bytes
   */
  takeRecord(kind, bytes) {
    /** @param {number} at */
    const place = at => bytes[at] * COLUMNS + bytes[at + 1];

    if (kind === RECORD.frame) {
      this.answeredNext = bytes[2] | bytes[3] << 8;
    } else if (kind === RECORD.hint) {
      this.hint = {
        mode: bytes[0], hero: place(1), heroOnScreen: place(3), ground: { glyph: bytes[5], style: bytes[6] },
        room: bytes[7], erasable: bytes[8],
      };
    } else if (kind === RECORD.steps) {
      this.directions.clear();
      for (let at = 0; at < bytes.length; at += 2) {
        this.directions.set(bytes[at], bytes[at + 1]);
      }
    } else if (kind === RECORD.ways) {
      this.ways.set(bytes.subarray(2), place(0));
    }
  }

  /** @param {number} cursor */
  takeFrame(cursor) {
    const last = this.pending.splice(0, (this.answeredNext - this.answered) & 0xffff).pop();

    if (last && last.isGuessed) {
      this.doubts = last.expected !== (last.isText ? cursor : this.hint.hero);
    }
    this.answered = this.answeredNext;
    this.cursor = cursor;
    this.followKeys();
  }

  /**
   * For each key that has been sent. Returns whether that changes what is drawn.
   * @param {number} key A click goes by its first byte.
   */
  takeKey(key) {
    /** @type {SentKey} */
    const sent = { key };

    this.pending.push(sent);
    this.followKeys();
    return Boolean(sent.isDrawn);
  }

  /**
   * @param {Picture} frame The last, which is left as it is.
   * @returns {Picture}
   */
  draw(frame) {
    if (this.cells.length === 0) {
      return frame;
    }
    const picture = { glyphs: frame.glyphs.slice(), styles: frame.styles.slice(), pen: this.guessedCursor };

    for (const { at, glyph, style } of this.cells) {
      picture.glyphs[at] = glyph;
      picture.styles[at] = style;
    }
    return picture;
  }

  followKeys() {
    const keys = this.pending.slice(0, MOST_GUESSES);
    const isText = this.hint.mode === HINT.typing;
    const trail = { at: isText ? this.cursor : this.hint.hero, typed: 0 };
    let follows = this.hint.mode !== HINT.none;

    this.cells = [];
    for (const sent of keys) {
      sent.isGuessed = false;
      if (follows) {
        follows = isText ? this.followText(sent, trail) : this.followStep(sent, trail);
      }
      sent.isText = isText;
      sent.expected = trail.at;
      if (sent.isDrawn && !sent.isGuessed) {
        this.doubts = true;
      }
    }
    for (const sent of keys) {
      sent.isDrawn = sent.isGuessed && !this.doubts;
    }
    if (this.doubts) {
      this.cells = [];
    }
  }

  /**
   * This and the next return whether the key could be followed.
   * @param {SentKey} sent
   * @param {Trail} trail
   */
  followStep(sent, trail) {
    const { mode, hero, heroOnScreen, ground } = this.hint;
    const direction = this.directions.get(sent.key);

    if (direction === STAYS) {
      return true;
    }
    if (direction === undefined || !(this.ways[trail.at] & 1 << direction) || (mode === HINT.wary && !sent.isDrawn)) {
      return false;
    }
    trail.at += STEPS[direction];
    sent.isGuessed = true;
    this.guessedCursor = heroOnScreen + trail.at - hero;
    this.cells = [{ at: heroOnScreen, ...ground }, { at: this.guessedCursor, ...HERO }];
    return true;
  }

  /**
   * @param {SentKey} sent
   * @param {Trail} trail
   */
  followText(sent, trail) {
    if (sent.key >= SPACE && sent.key < DELETE && trail.typed < this.hint.room) {
      this.cells.push({ at: trail.at, glyph: sent.key, style: 0 });
      trail.at++;
      trail.typed++;
    } else if (ERASERS.includes(sent.key) && trail.typed > -this.hint.erasable) {
      trail.at--;
      trail.typed--;
      this.cells.push({ at: trail.at, glyph: SPACE, style: 0 });
    } else {
      return false;
    }
    sent.isGuessed = true;
    this.guessedCursor = trail.at;
    return true;
  }
}
