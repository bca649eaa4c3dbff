// Clicks and taps on the screen: a choice is chosen, a place is walked to, and a way is given when one is asked for.
import { COLUMNS, PROMPT_DIRECTION, WAIT, choose, walkTo } from "./cells.js";
import { ESCAPE, FIRST_DIRECTION, MENU } from "./keyboard.js";
import { ROLE_AMULET, ROLE_FLOOR, ROLE_HERO } from "./styles.js";

/**
 * @typedef {{top: number, left: number, rows: number, columns: number, isTile?: boolean}} Area
 * @typedef {{bytes: number[], area?: Area}} Action
 */

// The protocol's directions, clockwise from the east.
const CLOCKWISE = [3, 7, 1, 6, 0, 4, 2, 5];

// Where a finger may have meant, in rows and columns from where it fell: the nearest first, as cells are tall.
const NEAR = [[0, 0], [0, -1], [0, 1], [-1, 0], [1, 0], [0, -2], [0, 2], [-1, -1], [-1, 1], [1, -1], [1, 1]];

/**
 * A finger is wider than a passage, so one that falls on rock or a wall takes what is beside that.
 * @param {import("./cells.js").Decoder} cells
 * @param {{row: number, column: number}} cell Of the screen.
 */
function meantCell({ styles, view, wait }, cell) {
  const near = NEAR.map(([rows, columns]) => ({ row: cell.row + rows, column: cell.column + columns }));
  const roles = near.map(({ row, column }) => column >= 0 && column < COLUMNS ? styles[row * COLUMNS + column] : 0);
  const index = roles.findIndex(role => role >= ROLE_FLOOR && role <= ROLE_AMULET);
  const isAimed = wait !== WAIT.command || view.hasButtonMenu || roles.includes(ROLE_HERO); // A step into the dark.

  return isAimed || index < 0 ? cell : near[index];
}

/**
 * The nearest of the eight.
 * @param {number} rows
 * @param {number} columns
 */
function directionOf(rows, columns) {
  const eighths = Math.round(Math.atan2(rows, columns) / (Math.PI / 4));

  return FIRST_DIRECTION + CLOCKWISE[(eighths + CLOCKWISE.length) % CLOCKWISE.length];
}

/**
 * @param {import("./cells.js").Decoder} cells
 * @param {{row: number, column: number, isTile?: boolean}} cell Of the screen.
 * @returns {Action | undefined}
 */
function actionAt({ view, wait, prompt }, { row, column, isTile }) {
  const choice = view.choiceAt(row, column);
  const place = view.dungeonAt(row, column);
  const area = { top: row, left: column, rows: 1, columns: 1, isTile };
  const isAnywhere = choice?.place?.top === 0 && wait !== WAIT.answer;

  if (choice && (isAnywhere || !isTile)) { // A menu is not drawn where the tiles of the cells that it covers would be.
    return { bytes: choose(view, choice.key), area: isAnywhere ? undefined : choice.place };
  }
  if (wait === WAIT.command && (view.hasButtonMenu || view.dungeon.rows === 0)) { // To close the menu or the minimap.
    return { bytes: [ESCAPE] };
  }
  if (!place) {
    return undefined;
  }
  const [rows, columns] = [place.row - view.hero.row, place.column - view.hero.column];
  const isHero = rows === 0 && columns === 0;

  if (wait === WAIT.command) {
    return { bytes: isHero ? [MENU] : walkTo(view, place), area };
  }
  return prompt === PROMPT_DIRECTION && !isHero ? { bytes: [directionOf(rows, columns)], area } : undefined;
}

export class Pointer {
  /**
   * @param {import("./display.js").Display} display
   * @param {(bytes: number[]) => void} send
   */
  constructor(display, send) {
    this.display = display;
    /** @type {import("./cells.js").Decoder | undefined} */
    this.cells = undefined;
    /** @type {PointerEvent | undefined} */
    this.hovering = undefined;
    this.mark = display.monitor.appendChild(document.createElement("div"));
    this.mark.className = "mark";
    this.mark.hidden = true;
    display.monitor.addEventListener("pointermove", event => {
      this.hover(event.pointerType === "mouse" ? event : undefined);
    });
    display.monitor.addEventListener("pointerleave", () => this.hover(undefined));
    display.monitor.addEventListener("mousedown", event => {
      if (event.detail > 1 && this.actionOf(event)) { // Quick clicks are not meant to select a word.
        event.preventDefault();
      }
    });
    display.monitor.addEventListener("click", event => {
      const action = this.actionOf(event);

      if (action && getSelection()?.isCollapsed !== false) { // Text can still be selected, such as a play key.
        send(action.bytes);
      }
    });
  }

  /** @param {import("./cells.js").Decoder | undefined} cells After each frame; undefined if nothing can be chosen. */
  follow(cells) {
    this.cells = cells;
    this.hover(this.hovering);
  }

  /** @param {MouseEvent} event */
  actionOf(event) {
    const cell = this.display.cellAt(event.clientX, event.clientY);
    const isFinger = event instanceof PointerEvent && event.pointerType === "touch";

    return this.cells && actionAt(this.cells, isFinger ? { ...cell, ...meantCell(this.cells, cell) } : cell);
  }

  /** @param {PointerEvent | undefined} event */
  hover(event) {
    const action = event && this.actionOf(event);

    this.hovering = event;
    this.display.monitor.classList.toggle("pointing", Boolean(action));
    this.mark.hidden = !action?.area;
    if (action?.area) {
      Object.assign(this.mark.style, this.display.boxOf(action.area));
    }
  }
}
