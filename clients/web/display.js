// Shows a screen of cells as text, so that it can be selected, zoomed and read aloud.
import { COLUMNS, ROWS } from "./cells.js";
import { element } from "./page.js";

const ROLE = 0x0f;
const STANDOUT = 0x10;
const CURSOR = 0x20;

/**
 * @param {string} text
 * @param {number[]} styles
 */
function runsOf(text, styles) {
  const runs = [];

  for (let start = 0, end = 1; start < COLUMNS; end++) {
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
  constructor() {
    const zoom = element("zoom", HTMLButtonElement);

    this.monitor = element("monitor", HTMLElement);
    this.screen = element("screen", HTMLElement);
    this.message = element("message", HTMLElement);
    this.rows = Array.from({ length: ROWS }, () => ({ node: document.createElement("span"), shown: "" }));
    this.screen.replaceChildren(...this.rows.map(row => row.node));
    zoom.addEventListener("click", () => {
      zoom.setAttribute("aria-pressed", String(this.monitor.classList.toggle("zoomed")));
      this.followCursor();
    });
  }

  /** @param {import("./cells.js").Decoder} cells */
  show(cells) {
    this.rows.forEach((row, y) => {
      const start = y * COLUMNS;
      const text = String.fromCharCode(...cells.glyphs.subarray(start, start + COLUMNS));
      const styles = Array.from(cells.styles.subarray(start, start + COLUMNS),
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
    this.followCursor();
  }

  followCursor() {
    const cursor = this.screen.querySelector(".cursor");

    if (cursor instanceof HTMLElement && this.monitor.classList.contains("zoomed")) {
      const width = this.monitor.clientWidth;
      const fromEdge = cursor.offsetLeft - this.monitor.scrollLeft;

      if (fromEdge < width / 8 || fromEdge > width * 7 / 8) {
        this.monitor.scrollLeft = cursor.offsetLeft - width / 2;
      }
    }
  }
}
