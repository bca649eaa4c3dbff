// The page at /play.
import { PROMPT_DIRECTION, PROMPT_KEY, WAIT } from "./cells.js";
import { KeyPanel } from "./key_panel.js";
import { Keyboard, withoutNumLock } from "./keyboard.js";
import { LetterBoard } from "./letter_board.js";
import { LineMode } from "./line_mode.js";
import { Link } from "./link.js";
import { Login } from "./login.js";
import { Pad } from "./pad.js";
import { element, hasFocusInForm } from "./page.js";
import { Pointer } from "./pointer.js";
import { TextEntry, purposeOf } from "./text_entry.js";
import { LAYOUT } from "./view.js";

const STAIRS = "%".charCodeAt(0);

const screen = element("screen", HTMLElement);

let playerName = "";
/** @type {?string} */
let watching = null;
let wantsKeys = false;

/** @type {Login} */
const login = new Login({
  reconnect: () => link.connect(),
  changed: () => panel.show(),
  unknown: key => panel.unknown(key),
});
const keyboard = new Keyboard();
/** @type {LineMode} */
const lineMode = new LineMode(send, () => link.send({ lines: lineMode.isOn }));
const panel = new KeyPanel(login, () => lineMode.focus());
const pad = new Pad(send, () => setWantsKeys(true));
const entry = new TextEntry(send, () => setWantsKeys(false));
const board = new LetterBoard(entry, showControls);
/** @type {Link} */
const link = new Link({
  playKey: login,
  requests: () => [{ report: "player" }, { report: "page" }, { lines: lineMode.isOn }, { ended: login.ending() }],
  report: takeReport,
  shown: showControls,
  lost: () => queueMicrotask(showControls),
});
const pointer = new Pointer(link.display, send);

/**
 * @param {number[]} bytes
 * @returns {boolean}
 */
function send(bytes) {
  panel.close();
  return link.send(bytes);
}

/** @param {any} report One of the text messages in docs/web.md. */
function takeReport(report) {
  if ("print" in report) {
    link.arrived();
    lineMode.print(report);
  } else if ("name" in report) {
    playerName = report.name;
    login.describe(report);
  } else {
    watching = report.watching;
    link.display.setLook(report);
    login.noteEnding(report.ended);
  }
}

/** @param {boolean} wanted */
function setWantsKeys(wanted) {
  wantsKeys = wanted;
  showControls();
}

function showControls() {
  const cells = link.socket && link.cells;

  pointer.follow(watching ? undefined : cells);
  if (!cells) {
    entry.setPurpose("");
    pad.show({});
    return;
  }
  if (cells.wait === WAIT.nothing) {
    return;
  }
  const purpose = watching ? "" : purposeOf(cells.prompt);

  wantsKeys = wantsKeys && cells.view.layout !== LAYOUT.lobby;
  entry.setPurpose(purpose || (!watching && (wantsKeys || cells.prompt === PROMPT_KEY) ? "keys" : ""));
  if (purpose) {
    entry.follow(cells.view, link.guess.pending.map(sent => sent.key), playerName);
  }
  pad.show(entry.purpose ? { letters: board.buttons() }
    : pad.groupsFor({ cells, watching, isOnStairs: link.guess.hint.ground.glyph === STAIRS }));
}

/**
 * Keys that work a link, a button or a field are left to it.
 * @param {KeyboardEvent} event
 */
function isForGame(event) {
  if (lineMode.isOn || event.isComposing || event.defaultPrevented) {
    return false;
  }
  if (event.target === entry.field && entry.purpose === "keys") { // Text comes by way of the field.
    return event.key !== "Dead" && (event.key.length > 1 || event.ctrlKey || event.altKey);
  }
  if (event.target instanceof HTMLInputElement) {
    return false;
  }
  return event.target === screen || event.target === document.body || ![" ", "Enter"].includes(event.key);
}

// At any other question, the number pad types digits.
function wantsStep() {
  return !watching && (link.cells?.wait !== WAIT.answer || link.cells.prompt === PROMPT_DIRECTION);
}

document.addEventListener("keydown", event => {
  const keys = isForGame(event) ? keyboard.keysOf(wantsStep() ? withoutNumLock(event) : event) : undefined;

  if (keys) {
    event.preventDefault();
    if (keys.length > 0) {
      send(keys);
    }
    if (!hasFocusInForm()) {
      screen.focus();
    }
  }
});

// A phone's keyboard covers the page without resizing it, and scrolls it. A pinch should do neither.
function fitToVisible() {
  const { height, scale } = window.visualViewport || { height: innerHeight, scale: 1 };

  document.documentElement.style.height = `${height * scale}px`;
  if (scale === 1) {
    window.scrollTo(0, 0);
  }
}

window.visualViewport?.addEventListener("resize", fitToVisible);
screen.setAttribute("role", "application"); // So that a screen reader passes keys on.
panel.show();
