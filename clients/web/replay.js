// The page at /games/NUMBER/replay. The server plays the game, and this only asks for a speed or a position.
import { characterOf, isPunctuation } from "./keyboard.js";
import { Link } from "./link.js";
import { element } from "./page.js";
import { keepPlace, keptPlace, linkTo, namedPlace } from "./replay_place.js";

/**
 * @typedef {import("./replay_place.js").Place} Place
 * @typedef {{position: number, depth: number}} Level
 * @typedef {{position: number, length: number, speed: number, goal: number, controls: number, levels?: Level[]}} Report
 */

// In keys. server/pages/replay_page.c has the same.
const LEAP = 50;
const JUST_BEGUN = 10;

// So that the bar's labels do not run together.
const LEAST_LABEL_PIXELS = 28;
const HOLD_MS = 400;
const REPEAT_MS = 80;

const screen = element("screen", HTMLElement);
const bar = element("seek", HTMLInputElement);
const pause = element("pause", HTMLButtonElement);
const speed = element("speed", HTMLSelectElement);
const level = element("level", HTMLSelectElement);
const marks = element("marks", HTMLElement);
const position = element("position", HTMLElement);
const moment = element("moment", HTMLAnchorElement);
const moveButtons = [...document.querySelectorAll("button")].filter(button => button.dataset.move);

// Where the replay is, or will be once the server has caught up. Moves count from here, so none is lost.
/** @type {Place} */
let place = keptPlace() || namedPlace() || { position: 0, speed: 1, paused: false };
// The server tells these when it has been through the whole game.
let length = Infinity;
/** @type {Level[]} */
let levels = [];
// On this connection. The first one takes the replay to its place.
let controlsSent = 0;
let dragging = false;
let repeater = 0;

function markLevels() {
  const leastGap = LEAST_LABEL_PIXELS / marks.clientWidth;
  let labelledAt = -1;

  marks.replaceChildren(...levels.map(each => {
    const mark = document.createElement("span");
    const share = each.position / length;

    mark.style.left = `${share * 100}%`;
    if (share - labelledAt >= leastGap) {
      mark.textContent = String(each.depth);
      labelledAt = share;
    }
    return mark;
  }));
}

function showPlace() {
  if (!dragging) {
    bar.value = String(place.position);
  }
  level.selectedIndex = levels.filter(each => each.position <= place.position).length - 1;
  speed.value = String(place.speed);
  pause.textContent = place.position === length ? "Play again" : place.paused ? "Play" : "Pause";
  moment.href = linkTo(place);
  keepPlace(place);
}

function fitControlsToGame() {
  bar.max = String(length);
  level.replaceChildren(...levels.map(each => new Option(String(each.depth), String(each.position))));
  position.style.minWidth = `${`Key ${length} of ${length}`.length}ch`; // Or the buttons would move under a finger.
  markLevels();
  for (const control of [bar, level, ...moveButtons]) {
    control.disabled = false;
  }
}

/** @param {Report} report */
function takeReport(report) {
  if (report.levels) {
    length = report.length;
    levels = [{ position: 0, depth: 1 }, ...report.levels.filter(each => each.position > 0)];
    fitControlsToGame();
  }
  // A report that crossed a control on its way would undo it.
  if (controlsSent > 0 && report.controls === controlsSent) {
    place = { ...place, position: report.goal };
  }
  position.textContent = `Key ${report.position} of ${length}`;
  showPlace();
}

const link = new Link({
  retries: true,
  report: takeReport,
  shown() {
    if (controlsSent === 0) {
      change({});
    }
  },
  lost() {
    controlsSent = 0;
  },
});

/** @param {Partial<Place>} changes */
function change(changes) {
  const seeks = "position" in changes || controlsSent === 0;

  place = { ...place, ...changes };
  place.position = Math.max(0, Math.min(place.position, length));
  if (link.send({ speed: place.paused ? 0 : place.speed, seek: seeks ? place.position : undefined })) {
    controlsSent++;
  }
  showPlace();
}

function togglePause() {
  change(place.position === length ? { position: 0, paused: false } : { paused: !place.paused });
}

/** @param {number} by Choices in the box. */
function changeSpeed(by) {
  const option = speed.options[speed.selectedIndex + by];

  if (option) {
    change({ speed: Number(option.value) });
  }
}

/** @param {boolean} onward Going back passes over the start of a level that has only just begun. */
function changeLevel(onward) {
  const starts = [...levels.map(each => each.position), length];

  if (levels.length > 0 && onward) {
    change({ position: starts.find(start => start > place.position) || length });
  } else if (levels.length > 0) {
    change({ position: starts.filter(start => start + JUST_BEGUN < place.position).pop() || 0 });
  }
}

const goToStart = () => change({ position: 0 });
const goToEnd = () => change({ position: Number.MAX_SAFE_INTEGER });

/** @type {Map<string | undefined, () => void>} */
const ACTIONS = new Map(Object.entries({
  " ": togglePause,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "ArrowUp": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  "ArrowDown": () => changeSpeed(-1),
  ",": () => change({ position: place.position - 1, paused: true }),
  ".": () => change({ position: place.position + 1, paused: true }),
  "ArrowLeft": () => change({ position: place.position - LEAP }),
  "ArrowRight": () => change({ position: place.position + LEAP }),
  "<": () => changeLevel(false),
  ">": () => changeLevel(true),
  "0": goToStart,
  "Home": goToStart,
  "$": goToEnd,
  "End": goToEnd,
}));

/** @param {KeyboardEvent} event Whether the control that has the focus has its own use for that key. */
function isForControl({ key, target }) {
  if (key === " ") {
    return target instanceof HTMLButtonElement || target instanceof HTMLSelectElement;
  }
  return key.length > 1 && (target === bar || target instanceof HTMLSelectElement);
}

/** @param {HTMLButtonElement} button It acts at once when it is pressed, and again and again while it is held. */
function makeRepeat(button) {
  const act = ACTIONS.get(button.dataset.move) || (() => {});
  /** @param {number} delayMs */
  const repeat = delayMs => {
    act();
    window.clearTimeout(repeater);
    repeater = window.setTimeout(() => repeat(REPEAT_MS), delayMs);
  };

  button.addEventListener("pointerdown", event => {
    if (event.button === 0 && !button.disabled) {
      repeat(HOLD_MS);
    }
  });
  button.addEventListener("pointerleave", letGo);
  button.addEventListener("click", event => {
    if (event.detail === 0) { // By the keyboard.
      act();
    }
  });
}

function letGo() {
  window.clearTimeout(repeater);
  dragging = false;
}

document.addEventListener("keydown", event => {
  const act = ACTIONS.get(characterOf(event));
  const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !isPunctuation(event);

  if (act && !isShortcut && !isForControl(event)) {
    event.preventDefault();
    act();
  }
});
moveButtons.forEach(makeRepeat);
pause.addEventListener("click", togglePause);
speed.addEventListener("change", () => change({ speed: Number(speed.value) }));
level.addEventListener("change", () => change({ position: Number(level.value) }));
bar.addEventListener("input", () => change({ position: Number(bar.value) }));
bar.addEventListener("pointerdown", () => {
  dragging = true;
});
for (const type of ["pointerup", "pointercancel", "blur"]) {
  window.addEventListener(type, letGo);
}
// After a click with a pointer, the keys are meant for the replay, and not for what was clicked.
for (const control of [bar, pause, ...moveButtons]) {
  control.addEventListener("click", event => {
    if (event instanceof MouseEvent && event.detail > 0) {
      screen.focus({ preventScroll: true });
    }
  });
}
moment.addEventListener("click", () => change({ position: place.position, paused: true }));
window.addEventListener("resize", markLevels);
window.addEventListener("hashchange", () => {
  const named = namedPlace();

  if (named) {
    change({ position: named.position, paused: true });
  }
});
showPlace();
