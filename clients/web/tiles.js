// The Tiles switch. It draws the map on a canvas behind the text, whose own map is then unseen but still read aloud.
import { element } from "./page.js";
import { read, write } from "./storage.js";
import {
  ROLE, ROLE_DOOR, ROLE_FLOOR, ROLE_HERO, ROLE_MONSTER, ROLE_PASSAGE, ROLE_STAIRS, ROLE_WALL, STANDOUT,
} from "./styles.js";
import { MARK_FRAME, boundsOf, boxOf, findHero, layOut, placeAt } from "./tile_layout.js";
import { fetchTileSheet } from "./tile_sheet.js";

/**
 * @typedef {import("./tile_layout.js").Box} Box
 * @typedef {import("./tile_layout.js").Cell} Cell
 * @typedef {import("./tile_layout.js").Grid} Grid
 */

const STORED = "tiles";
const INK = {
  background: "#000", glyph: "#f4f4f0", standout: "#383058", standoutFrame: "#f8d430", levelFrame: "#45455e",
  thing: "#f8d430",
};
/** @type {Record<number, string>} For the overview, and the frames of marks. */
const ROLE_INK = {
  [ROLE_WALL]: "#74748c", [ROLE_FLOOR]: "#262638", [ROLE_PASSAGE]: "#7a4626", [ROLE_DOOR]: "#b87c40",
  [ROLE_STAIRS]: "#90e048", [ROLE_HERO]: "#fff", [ROLE_MONSTER]: "#ff5040",
};

export class Tiles {
  /** @param {() => Grid} measureText Where the text's cells are, in CSS pixels from the window's top left. */
  constructor(measureText) {
    this.measureText = measureText;
    this.monitor = element("monitor", HTMLElement);
    this.button = element("tiles", HTMLButtonElement);
    this.canvas = document.createElement("canvas");
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.isOn = false;
    this.hero = { x: 0, y: 0 };
    /** @type {import("./tile_sheet.js").TileSheet | undefined} */
    this.sheet = undefined;
    /** @type {import("./tile_layout.js").Cells | undefined} */
    this.screen = undefined;
    /** @type {import("./tile_layout.js").Layout | undefined} */
    this.layout = undefined;

    this.canvas.setAttribute("aria-hidden", "true");
    this.monitor.prepend(this.canvas);
    this.button.addEventListener("click", () => {
      this.turn(!this.isOn);
      write(STORED, this.isOn ? "on" : "");
    });
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.turn(read(STORED) === "on");
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    this.isOn = isOn;
    this.button.setAttribute("aria-pressed", String(isOn));
    this.draw();
    if (isOn && !this.sheet) {
      fetchTileSheet().then(sheet => {
        this.sheet = sheet;
        this.draw();
      }, () => this.turn(false));
    }
  }

  /** @param {import("./tile_layout.js").Cells} screen */
  show(screen) {
    this.screen = screen;
    this.hero = findHero(screen) || this.hero; // A bolt or a list may be in front.
    this.draw();
  }

  /**
   * The cell whose tile is at a point of the window.
   * @param {number} clientX
   * @param {number} clientY
   * @returns {{row: number, column: number, isTile: boolean} | undefined} Nothing if text is what is shown there.
   */
  cellAt(clientX, clientY) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map(length => length * devicePixelRatio);
    const place = this.layout && placeAt(this.layout, x, y);

    return place && { row: place.y, column: place.x, isTile: true };
  }

  /**
   * The style that puts something in the monitor over a cell's tile.
   * @param {import("./tile_layout.js").Place} place
   * @returns {Record<string, string> | undefined}
   */
  styleOver(place) {
    if (!this.layout) {
      return undefined;
    }
    const box = boxOf(this.layout.map, place);
    const [left, top, size] = [box.left, box.top, box.right - box.left].map(each => `${each / devicePixelRatio}px`);

    return { left, top, width: size, height: size };
  }

  /** @param {import("./tile_layout.js").Cells} screen */
  arrange(screen) {
    const [frame, css, pixelRatio] = [this.canvas.getBoundingClientRect(), this.measureText(), devicePixelRatio];
    const [right, bottom] = [frame.width, frame.height].map(length => Math.round(length * pixelRatio));
    const text = {
      ...css,
      left: (css.left - frame.left) * pixelRatio,
      top: (css.top - frame.top) * pixelRatio,
      cellWidth: css.cellWidth * pixelRatio,
      cellHeight: css.cellHeight * pixelRatio,
    };

    if (this.canvas.width !== right || this.canvas.height !== bottom) {
      Object.assign(this.canvas, { width: right, height: bottom });
    }
    return layOut(screen, { text, canvas: { left: 0, top: 0, right, bottom }, pixelRatio, hero: this.hero });
  }

  draw() {
    this.layout = this.isOn && this.sheet && this.screen ? this.arrange(this.screen) : undefined;
    this.monitor.classList.toggle("tiled", Boolean(this.layout));
    if (!this.layout) {
      return;
    }
    const { cells, map, covers, overview, marks, isChart } = this.layout;

    this.fill({ left: 0, top: 0, right: this.canvas.width, bottom: this.canvas.height }, INK.background);
    if (isChart) {
      this.frame(boundsOf(map), INK.levelFrame, Math.ceil(devicePixelRatio));
    }
    cells.forEach(cell => this.drawTile(cell, boxOf(map, cell)));
    covers.forEach(cover => this.fill(cover, INK.background));
    if (overview) {
      this.frame(boundsOf(overview), INK.levelFrame, Math.ceil(devicePixelRatio));
      cells.forEach(cell => this.fill(boxOf(overview, cell), ROLE_INK[cell.style & ROLE] || INK.thing));
    }
    for (const { cell, box } of marks) {
      this.frame(box, ROLE_INK[cell.style & ROLE], (box.right - box.left) * MARK_FRAME);
      this.drawTile(cell, box);
    }
  }

  /**
   * @param {Box} box
   * @param {string} colour
   * @param {number} margin How far to go outside the box.
   */
  fill({ left, top, right, bottom }, colour, margin = 0) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin);
  }

  /**
   * Empties a box, and draws a line round it.
   * @param {Box} box
   * @param {string} colour
   * @param {number} width
   */
  frame(box, colour, width) {
    this.fill(box, colour, width);
    this.fill(box, INK.background);
  }

  /**
   * @param {Cell} cell
   * @param {Box} box
   */
  drawTile({ glyph, style }, box) {
    const picture = this.sheet?.find(glyph, style & ROLE);
    const size = box.right - box.left;

    if (style & STANDOUT) {
      this.fill(box, INK.standoutFrame);
      this.fill(box, INK.standout, -Math.ceil(size / 16));
    }
    if (picture) {
      this.pen.imageSmoothingEnabled = size % picture.width !== 0;
      this.pen.drawImage(picture, box.left, box.top, size, size);
    } else {
      Object.assign(this.pen,
        { fillStyle: INK.glyph, font: `${size}px monospace`, textAlign: "center", textBaseline: "middle" });
      this.pen.fillText(String.fromCharCode(glyph), box.left + size / 2, box.top + size / 2);
    }
  }
}
