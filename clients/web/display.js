// Shows a screen of cells as text, so that it can be selected, zoomed and read aloud.
import { COLUMNS, ROWS } from "./cells.js";
import { element } from "./page.js";

const ROLE = 0x0f;
const STANDOUT = 0x10;
const CURSOR = 0x20;

// Zoomed, the server folds text to fit, and keeps the hero in view.
const ZOOMED_COLUMNS = 40;
const NARROWEST_WHOLE_PIXELS = 520;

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

export class Display {
  /** @param {() => void} resized */
  constructor(resized) {
    const zoom = element("zoom", HTMLButtonElement);
    const monitor = element("monitor", HTMLElement);
    /** @param {boolean} zoomed */
    const setZoom = zoomed => {
      this.columns = zoomed ? ZOOMED_COLUMNS : COLUMNS;
      monitor.classList.toggle("zoomed", zoomed);
      zoom.setAttribute("aria-pressed", String(zoomed));
    };

    this.columns = COLUMNS;
    this.screen = element("screen", HTMLElement);
    this.message = element("message", HTMLElement);
    this.rows = Array.from({ length: ROWS }, () => ({ node: document.createElement("span"), shown: "" }));
    this.screen.replaceChildren(...this.rows.map(row => row.node));
    setZoom(monitor.clientWidth < NARROWEST_WHOLE_PIXELS);
    zoom.addEventListener("click", event => {
      setZoom(this.columns === COLUMNS);
      resized();
      if (event.detail > 0) { // After a click with a pointer, the next Space is meant for the game.
        this.screen.focus({ preventScroll: true });
      }
    });
  }

  /** @param {import("./guess.js").Picture} cells */
  show(cells) {
    this.rows.forEach((row, y) => {
      const start = y * COLUMNS;
      const text = String.fromCharCode(...cells.glyphs.subarray(start, start + this.columns));
      const styles = Array.from(cells.styles.subarray(start, start + this.columns),
        (style, x) => style | (start + x === cells.pen ? CURSOR : 0));
      const wanted = text + styles.join();

      if (row.shown !== wanted) {
        row.shown = wanted;
        row.node.replaceChildren(...runsOf(text, styles), "\n");
      }
      if (y === 0 && this.message.textContent !== text.trim()) {
        this.message.textContent = text.trim();
      }
    });
  }
}
