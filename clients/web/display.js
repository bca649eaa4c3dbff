// Shows a screen of cells as text, so that it can be selected, zoomed and read aloud.
import { COLUMNS, ROWS } from "./cells.js";
import { element } from "./page.js";
import * as storage from "./storage.js";
import { ROLE, ROLE_WALL, STANDOUT } from "./styles.js";
import { Tiles } from "./tiles.js";
import { wallLine } from "./walls.js";

const CURSOR = 0x20;

// Until the player has chosen, a monitor smaller than this is zoomed.
const SMALLEST_WHOLE = { width: 520, height: 280 };
// Of a cell: lengths on the page are rounded.
const SLACK = 0.25;

/**
 * @typedef {import("./guess.js").Picture} Picture
 * @typedef {{color: boolean, walls: boolean}} Look
 */

/**
 * @param {string} text
 * @param {number[]} styles
 */
function runsOf(text, styles) {
  const runs = [];

  for (let start = 0, end = 1; start < text.length; end++) {
    const style = styles[start];

    if (styles[end] !== style) {
      const run = document.createElement("b");

      run.className = `r${style & ROLE}${style & STANDOUT ? " standout" : ""}${style & CURSOR ? " cursor" : ""}`;
      run.textContent = text.slice(start, end);
      runs.push(run);
      start = end;
    }
  }
  return runs;
}

// The style sheet gives the screen its size. Zoomed, that holds fewer cells, and the server fits its frames to them.
export class Display {
  /** @param {() => void} resized The number of columns or rows has changed. */
  constructor(resized) {
    this.resized = resized;
    this.zoom = element("zoom", HTMLButtonElement);
    this.monitor = element("monitor", HTMLElement);
    this.screen = element("screen", HTMLElement);
    this.lines = Array.from({ length: ROWS }, () => ({ node: document.createElement("span"), shown: "" }));
    this.screen.replaceChildren(...this.lines.map(line => line.node));
    this.columns = COLUMNS;
    this.rows = ROWS;
    this.hasWallLines = false;
    /** @type {Picture | undefined} */
    this.picture = undefined;
    this.tiles = new Tiles(() => this.grid());
    this.setLook(JSON.parse(storage.read("look") || "null") || { color: true, walls: false });
    this.fit();
    new ResizeObserver(() => requestAnimationFrame(() => this.refit())).observe(this.monitor);
    this.zoom.addEventListener("click", () => {
      storage.write("zoom", this.monitor.classList.contains("zoomed") ? "off" : "on");
      this.refit();
    });
    for (const button of [this.zoom, this.tiles.button]) {
      button.addEventListener("click", event => {
        if (event.detail > 0) { // After a click with a pointer, the next Space is meant for the game.
          this.screen.focus({ preventScroll: true });
        }
      });
    }
  }

  // In CSS pixels.
  cellSize() {
    const { width, height } = getComputedStyle(this.screen, "::before");

    return { width: parseFloat(width), height: parseFloat(height) };
  }

  /** @returns {import("./tile_layout.js").Grid} In CSS pixels, from the window's top left. */
  grid() {
    const { width, height } = this.cellSize();
    const { left, top } = this.screen.getBoundingClientRect();
    const padding = parseFloat(getComputedStyle(this.screen).paddingTop);

    return { left, top: top + padding, cellWidth: width, cellHeight: height, columns: this.columns, rows: this.rows };
  }

  /**
   * The cell nearest to a point of the window.
   * @param {number} x
   * @param {number} y
   * @returns {{row: number, column: number, isTile?: boolean}}
   */
  cellAt(x, y) {
    const { width, height } = this.cellSize();
    const { left, top } = this.screen.getBoundingClientRect();

    return this.tiles.cellAt(x, y) || {
      row: Math.min(Math.max(Math.floor((y - top) / height), 0), this.rows - 1),
      column: Math.min(Math.max(Math.floor((x - left) / width), 0), this.columns - 1),
    };
  }

  /**
   * The style that puts something in the monitor over these cells.
   * @param {{top: number, left: number, rows: number, columns: number, isTile?: boolean}} area
   */
  boxOf({ top, left, rows, columns, isTile }) {
    const { width, height } = this.cellSize();

    return (isTile && this.tiles.styleOver({ x: left, y: top })) || {
      top: `${this.screen.offsetTop + top * height}px`,
      left: `${this.screen.offsetLeft + left * width}px`,
      width: `${columns * width}px`,
      height: `${rows * height}px`,
    };
  }

  fit() {
    const { clientWidth, clientHeight } = this.monitor;
    const chosen = storage.read("zoom");
    const isSmall = clientWidth < SMALLEST_WHOLE.width || clientHeight < SMALLEST_WHOLE.height;
    const zoomed = chosen ? chosen === "on" : isSmall;

    if (clientWidth === 0) { // It is hidden.
      return;
    }
    this.monitor.classList.toggle("zoomed", zoomed);
    this.zoom.setAttribute("aria-pressed", String(zoomed));

    const cell = this.cellSize();
    const box = this.screen.getBoundingClientRect();

    this.columns = zoomed ? Math.min(Math.floor(box.width / cell.width + SLACK), COLUMNS) : COLUMNS;
    this.rows = zoomed ? Math.min(Math.floor(box.height / cell.height + SLACK), ROWS) : ROWS;
  }

  refit() {
    const { columns, rows } = this;

    this.fit();
    if (columns !== this.columns || rows !== this.rows) {
      this.resized();
    }
  }

  /** @param {Look} look It is remembered for the replays and the TV, which do not know who is looking. */
  setLook({ color, walls }) {
    storage.write("look", JSON.stringify({ color, walls }));
    this.screen.classList.toggle("monochrome", !color);
    this.hasWallLines = walls;
    if (this.picture) {
      this.show(this.picture);
    }
  }

  /**
   * @param {Picture} picture
   * @param {number} start
   */
  textOf(picture, start) {
    const text = String.fromCharCode(...picture.glyphs.subarray(start, start + this.columns));

    if (!this.hasWallLines) {
      return text;
    }
    return text.replace(/[-|]/g,
      (glyph, x) => (picture.styles[start + x] & ROLE) === ROLE_WALL ? wallLine(picture, start + x) : glyph);
  }

  /** @param {Picture} picture */
  show(picture) {
    this.picture = picture;
    this.lines.forEach((line, y) => {
      const start = y * COLUMNS;
      const text = this.textOf(picture, start);
      const styles = Array.from(picture.styles.subarray(start, start + this.columns),
        (style, x) => style | (start + x === picture.pen ? CURSOR : 0));
      const wanted = text + styles.join();

      if (line.shown !== wanted) {
        line.shown = wanted;
        line.node.replaceChildren(...runsOf(text, styles), "\n");
      }
    });
    this.tiles.show(picture);
  }
}
