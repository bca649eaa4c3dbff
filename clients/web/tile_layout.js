// Where each tile goes. Tiles are square and letters are not, so text keeps its place and the map scrolls behind it.
// All lengths are in the device's pixels, from the canvas's top left.
import { COLUMNS, SPACE } from "./cells.js";
import { ROLE, ROLE_HEADING, ROLE_HERO, ROLE_MONSTER, ROLE_STAIRS, ROLE_TEXT, STANDOUT } from "./styles.js";

export const MARK_FRAME = 1 / 8; // Of its size.

const SIDE = 16;

// A tile is at most this many CSS pixels, or on a vast screen this share of its width.
// It shrinks if need be, so that this many fit across and down.
const USUAL_SIZE = 32;
const LARGEST_SHARE = 1 / 26;
const FEWEST_ACROSS = 14;
const FEWEST_DOWN = 10;

// The overview's share of the width. It is left out unless this many tiles fit across.
const OVERVIEW_SHARE = 1 / 4;
const OVERVIEW_FEWEST_ACROSS = 22;

/**
 * @typedef {{glyphs: Uint8Array, styles: Uint8Array}} Cells
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {{x: number, y: number}} Place A cell's column and row.
 * @typedef {Place & {glyph: number, style: number}} Cell
 *
 * @typedef {object} Grid Cells of one size, side by side.
 * @property {number} left
 * @property {number} top
 * @property {number} cellWidth
 * @property {number} cellHeight
 * @property {number} columns
 * @property {number} rows
 *
 * @typedef {object} Layout
 * @property {Cell[]} cells Those of the map.
 * @property {Grid} map
 * @property {Box[]} covers What the text hides.
 * @property {Grid} [overview]
 * @property {boolean} [isChart] The map is shown whole, however small.
 * @property {{cell: Cell, box: Box}[]} marks For the monsters and stairs that are out of sight.
 */

/**
 * @param {Grid} grid
 * @param {Place} place
 * @returns {Box}
 */
export function boxOf(grid, { x, y }, columns = 1, rows = 1) {
  const left = grid.left + x * grid.cellWidth;
  const top = grid.top + y * grid.cellHeight;

  return { left, top, right: left + columns * grid.cellWidth, bottom: top + rows * grid.cellHeight };
}

/**
 * @param {Grid} grid
 * @returns {Box}
 */
export function boundsOf(grid) {
  return boxOf(grid, { x: 0, y: 0 }, grid.columns, grid.rows);
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * @param {Box} outer
 * @param {Box} inner
 */
function contains(outer, inner) {
  return inner.left >= outer.left && inner.right <= outer.right &&
    inner.top >= outer.top && inner.bottom <= outer.bottom;
}

/**
 * Between the two limits, whichever is the lower.
 * @param {number} value
 * @param {number} one
 * @param {number} other
 */
function between(value, one, other) {
  return Math.min(Math.max(value, Math.min(one, other)), Math.max(one, other));
}

/**
 * Lines that begin in one column, as a menu's do, share a cover.
 * @param {Box[]} covers From the top down.
 * @param {Box} cover
 */
function addCover(covers, cover) {
  const above = covers[covers.length - 1];

  if (above && above.left === cover.left && above.bottom >= cover.top) {
    Object.assign(above, { right: Math.max(above.right, cover.right), bottom: cover.bottom });
  } else {
    covers.push(cover);
  }
}

/**
 * The map's cells, and covers for the text. The message line always has one, so that the map stays still.
 * @param {Cells} screen
 * @param {Grid} text
 * @param {Box} canvas
 */
function separate({ glyphs, styles }, text, canvas) {
  /** @type {Cell[]} */
  const cells = [];
  /** @type {Box[]} */
  const covers = [];

  for (let y = 0; y < text.rows; y++) {
    const written = y === 0 ? [0] : [];
    const before = cells.length;

    for (let x = 0; x < text.columns; x++) {
      const [glyph, style] = [glyphs[y * COLUMNS + x], styles[y * COLUMNS + x]];

      if (![ROLE_TEXT, ROLE_HEADING].includes(style & ROLE)) {
        cells.push({ x, y, glyph, style });
      } else if (glyph !== SPACE || style & STANDOUT) {
        written.push(x);
      }
    }
    if (written.length > 0) {
      const words = boxOf(text, { x: written[0] - 1, y }, written[written.length - 1] - written[0] + 3);
      const isWholeRow = y === 0 || (written[0] === 0 && cells.length === before);

      addCover(covers, {
        ...(isWholeRow ? canvas : words),
        top: y === 0 ? canvas.top : Math.floor(words.top),
        bottom: y === text.rows - 1 ? canvas.bottom : Math.ceil(words.bottom),
      });
    }
  }
  return { cells, covers };
}

/**
 * The roomiest box that no text covers: the one whose shorter side is longest, and then the largest.
 * @param {Box} canvas
 * @param {Box[]} covers
 * @returns {Box}
 */
function findClear(canvas, covers) {
  /** @param {Box} box */
  const room = box => Math.min(box.right - box.left, box.bottom - box.top) * canvas.right + box.right - box.left;
  let best = { left: 0, top: 0, right: 0, bottom: 0 };

  for (const { bottom: top } of covers) {
    for (const bottom of [...covers.map(cover => cover.top), canvas.bottom]) {
      const band = { ...canvas, top, bottom };
      const inside = covers.filter(cover => overlap(cover, band));
      const before = { ...band, right: Math.min(canvas.right, ...inside.map(cover => cover.left)) };
      const after = { ...band, left: Math.max(canvas.left, ...inside.map(cover => cover.right)) };

      best = [before, after].reduce((a, b) => (room(b) > room(a) ? b : a), best);
    }
  }
  return best;
}

/**
 * Along one axis, where the map starts: with the hero in the middle, unless that shows what is beyond its ends, or
 * text hides the hero or a neighbour.
 * @param {{hero: number, count: number, size: number, length: number}} axis
 * @param {number} from Where the part that is clear of text begins.
 * @param {number} to
 */
function scroll({ hero, count, size, length }, from, to) {
  const centre = (hero + 0.5) * size;
  const margin = Math.min(1.5 * size, (to - from) / 2);
  const spare = length - count * size;
  const start = spare > 0 ? spare / 2 : between(length / 2 - centre, spare, 0);

  return Math.round(between(start + centre, from + margin, to - margin) - centre);
}

/**
 * A whole number of the device's pixels to each of a tile's, so that all are sharp and alike.
 * @param {Box} canvas
 * @param {number} pixelRatio
 */
function tileSize(canvas, pixelRatio) {
  const largest = Math.max(USUAL_SIZE * pixelRatio, canvas.right * LARGEST_SHARE);
  const size = Math.min(largest, canvas.right / FEWEST_ACROSS, canvas.bottom / FEWEST_DOWN);

  return SIDE * Math.max(Math.floor(size / SIDE), 1);
}

/**
 * @param {Grid} text
 * @param {Box} clear
 * @returns {Grid}
 */
function fitWhole(text, clear) {
  const size = Math.floor(Math.min((clear.right - clear.left) / text.columns, (clear.bottom - clear.top) / text.rows));
  const left = Math.round((clear.left + clear.right - size * text.columns) / 2);
  const top = Math.round((clear.top + clear.bottom - size * text.rows) / 2);

  return { ...text, left, top, cellWidth: size, cellHeight: size };
}

/**
 * In a top corner, away from the hero.
 * @param {Grid} map
 * @param {Place} hero
 * @param {Box} clear
 * @returns {Grid | undefined}
 */
function placeOverview(map, hero, clear) {
  const width = clear.right - clear.left;
  const dot = Math.floor(width * OVERVIEW_SHARE / map.columns);
  const isAtLeft = boxOf(map, hero).left > (clear.left + clear.right) / 2;

  if (width < OVERVIEW_FEWEST_ACROSS * map.cellWidth || map.columns < COLUMNS || contains(clear, boundsOf(map))) {
    return undefined;
  }
  return {
    ...map,
    left: Math.round(isAtLeft ? clear.left + dot : clear.right - dot * (map.columns + 1)),
    top: clear.top + dot,
    cellWidth: dot,
    cellHeight: dot,
  };
}

/**
 * Where the line from the hero to a hidden cell leaves the clear box.
 * @param {Box} hero
 * @param {Box} hidden
 * @param {Box} clear
 * @returns {Box}
 */
function aimMark(hero, hidden, clear) {
  const size = SIDE * Math.ceil((hero.right - hero.left) / 2 / SIDE);
  const inset = (hero.right - hero.left - size) / 2;
  const [x, y, dx, dy] = [hero.left + inset, hero.top + inset, hidden.left - hero.left, hidden.top - hero.top];
  const frame = size * MARK_FRAME;
  const roomX = dx < 0 ? x - clear.left - frame : clear.right - size - frame - x;
  const roomY = dy < 0 ? y - clear.top - frame : clear.bottom - size - frame - y;
  const share = Math.min(1, dx ? roomX / Math.abs(dx) : 1, dy ? roomY / Math.abs(dy) : 1);
  const [left, top] = [Math.round(x + share * dx), Math.round(y + share * dy)];

  return { left, top, right: left + size, bottom: top + size };
}

/**
 * Slides a mark along its edge of the clear box, to the nearest free place.
 * @param {Box} mark
 * @param {Box} clear
 * @param {Box[]} taken
 * @returns {Box | undefined} Nothing if that edge is full.
 */
function slide(mark, clear, taken) {
  const step = (mark.right - mark.left) * (1 + 2 * MARK_FRAME);
  const isAtSide = Math.min(mark.left - clear.left, clear.right - mark.right) < step / 2;

  for (let shift = 0; shift < Math.max(clear.right, clear.bottom); shift = shift > 0 ? -shift : step - shift) {
    const [x, y] = isAtSide ? [0, shift] : [shift, 0];
    const box = { left: mark.left + x, top: mark.top + y, right: mark.right + x, bottom: mark.bottom + y };

    if (contains(clear, box) && !taken.some(other => overlap(other, box))) {
      return box;
    }
  }
  return undefined;
}

/**
 * No mark hides a creature or another mark. The nearest monsters choose first, and the stairs last.
 * @param {Layout} layout
 * @param {Place} hero
 * @param {Box} canvas
 * @param {Box} clear
 */
function placeMarks({ cells, map, covers, overview }, hero, canvas, clear) {
  const hiders = overview ? [...covers, boundsOf(overview)] : covers;
  /** @param {Box} box */
  const isSeen = box => contains(canvas, box) && !hiders.some(hider => overlap(hider, box));
  /** @param {Cell} cell */
  const distance = ({ x, y }) => Math.hypot(x - hero.x, y - hero.y);
  const wanted = [ROLE_MONSTER, ROLE_STAIRS].flatMap(
    role => cells.filter(cell => (cell.style & ROLE) === role).sort((a, b) => distance(a) - distance(b)));
  const taken = [hero, ...wanted].map(place => boxOf(map, place)).filter(isSeen);
  const marks = [];

  for (const cell of wanted.filter(each => !isSeen(boxOf(map, each)))) {
    const box = slide(aimMark(boxOf(map, hero), boxOf(map, cell), clear), clear, taken);

    if (box) {
      marks.push({ cell, box });
      taken.push(box);
    }
  }
  return marks;
}

/**
 * @param {Cells} screen
 * @returns {Place | undefined}
 */
export function findHero({ styles }) {
  const at = styles.findIndex(style => (style & ROLE) === ROLE_HERO);

  return at < 0 ? undefined : { x: at % COLUMNS, y: Math.floor(at / COLUMNS) };
}

/**
 * @param {Cells} screen
 * @param {{text: Grid, canvas: Box, pixelRatio: number, hero: Place}} page `hero` is where the hero was last seen.
 * @returns {Layout | undefined} Nothing if the screen shows no map.
 */
export function layOut(screen, { text, canvas, pixelRatio, hero }) {
  const { cells, covers } = separate(screen, text, canvas);
  const hasStatus = covers.some(cover => cover.bottom === canvas.bottom);

  if (cells.length === 0) {
    return undefined;
  }
  const clear = findClear(canvas, covers);

  if (!hasStatus) { // It shows what has been detected, or is the server's minimap.
    return { cells, covers, map: fitWhole(text, clear), marks: [], isChart: true };
  }
  const size = tileSize(canvas, pixelRatio);
  const left = scroll({ hero: hero.x, count: text.columns, size, length: canvas.right }, clear.left, clear.right);
  const top = scroll({ hero: hero.y, count: text.rows, size, length: canvas.bottom }, clear.top, clear.bottom);
  const map = { ...text, left, top, cellWidth: size, cellHeight: size };
  const layout = { cells, covers, map, overview: placeOverview(map, hero, clear), marks: [] };

  return { ...layout, marks: placeMarks(layout, hero, canvas, clear) };
}

/**
 * The cell that a point shows.
 * @param {Layout} layout
 * @param {number} left
 * @param {number} top
 * @returns {Place | undefined} Nothing if the point is on text.
 */
export function placeAt({ map, covers, overview, marks }, left, top) {
  const point = { left, top, right: left, bottom: top };
  const mark = marks.find(each => contains(each.box, point));
  const grid = overview && contains(boundsOf(overview), point) ? overview : map;

  if (mark) {
    return { x: mark.cell.x, y: mark.cell.y };
  }
  if (covers.some(cover => contains(cover, point))) {
    return undefined;
  }
  return {
    x: between(Math.floor((left - grid.left) / grid.cellWidth), 0, grid.columns - 1),
    y: between(Math.floor((top - grid.top) / grid.cellHeight), 0, grid.rows - 1),
  };
}
