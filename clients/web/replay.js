// The page at /games/NUMBER/replay. The server plays the game, and this only asks for a speed or a position.
import { Link } from "./link.js";
import { element } from "./page.js";

/**
 * @typedef {{position: number, depth: number}} Level
 * @typedef {{position: number, length: number, speed: number, levels?: Level[]}} Report
 */

// As a share of the bar's width, so that labels do not run together.
const LEAST_LABEL_GAP = 0.06;

const seek = element("seek", HTMLInputElement);
const pause = element("pause", HTMLButtonElement);
const speed = element("speed", HTMLSelectElement);
const level = element("level", HTMLSelectElement);
const marks = element("marks", HTMLElement);
const position = element("position", HTMLElement);

/** @type {Report} */
let latest = { position: 0, length: 0, speed: 0 };
let dragging = false;

/**
 * @param {Level[]} levels
 * @param {number} length
 */
function markLevels(levels, length) {
  let labelledAt = -1;

  level.replaceChildren(...levels.map(each => new Option(String(each.depth), String(each.position))));
  marks.replaceChildren(...levels.map(each => {
    const mark = document.createElement("span");
    const share = each.position / length;

    mark.style.left = `${share * 100}%`;
    if (share - labelledAt >= LEAST_LABEL_GAP) {
      mark.textContent = String(each.depth);
      labelledAt = share;
    }
    return mark;
  }));
}

/** @param {Report} report */
function show(report) {
  const ended = report.position === report.length;

  latest = report;
  if (report.levels) {
    markLevels([{ position: 0, depth: 1 }, ...report.levels.filter(each => each.position > 0)], report.length);
    speed.value = String(report.speed || 1);
  }
  seek.max = String(report.length);
  if (!dragging) {
    seek.value = String(report.position);
  }
  if (document.activeElement !== level) {
    level.selectedIndex = [...level.options].filter(option => Number(option.value) <= report.position).length - 1;
  }
  pause.textContent = ended ? "Play again" : report.speed === 0 ? "Play" : "Pause";
  position.textContent = `Key ${report.position} of ${report.length}`;
}

const link = new Link({ report: show });

pause.addEventListener("click", () => {
  if (latest.position === latest.length) {
    link.send({ seek: 0, speed: Number(speed.value) });
  } else {
    link.send({ speed: latest.speed === 0 ? Number(speed.value) : 0 });
  }
});
speed.addEventListener("change", () => {
  if (latest.speed !== 0) {
    link.send({ speed: Number(speed.value) });
  }
});
level.addEventListener("change", () => link.send({ seek: Number(level.value) }));
seek.addEventListener("input", () => {
  dragging = true;
  link.send({ seek: Number(seek.value) });
});
seek.addEventListener("change", () => {
  dragging = false;
});
