// The page at /play.
import { ERASE, isPrintable, keyOf } from "./keyboard.js";
import { Link } from "./link.js";
import { element } from "./page.js";

const STORED_AS = "playKey";

const screen = element("screen", HTMLElement);
const typing = element("typing", HTMLInputElement);
const keyField = element("key", HTMLInputElement);
const keyFault = element("key-fault", HTMLElement);

// A browser may refuse storage. Then the key lasts as long as the page.
function recall() {
  try {
    return localStorage.getItem(STORED_AS) || "";
  } catch {
    return "";
  }
}

let playKey = keyField.value = recall();
// Typed in the form. It replaces playKey only once the server accepts it, so that a typo cannot lose a game.
let untestedKey = "";

/** @param {string} key */
function remember(key) {
  playKey = keyField.value = key;
  try {
    localStorage.setItem(STORED_AS, key);
  } catch {
    element("key-panel", HTMLDetailsElement).open = true;
  }
}

function dropUntestedKey() {
  untestedKey = "";
  keyField.value = playKey;
}

/** @param {string} key */
function issued(key) {
  if (untestedKey) {
    dropUntestedKey();
    keyFault.textContent = "That play key is not known here, so this browser keeps the one that it had.";
    link.connect();
  } else {
    remember(key);
  }
}

function accepted() {
  if (untestedKey) {
    remember(untestedKey);
    untestedKey = "";
  }
}

const link = new Link({ playKey: { get: () => untestedKey || playKey, issued, accepted, dismissed: dropUntestedKey } });

// Keys that work a link, a button or a form are left to it.
document.addEventListener("keydown", event => {
  const isOurs = event.target === screen || event.target === document.body || event.target === typing;
  const key = keyOf(event);

  if (key !== undefined && event.target !== keyField && (isOurs || ![" ", "Enter"].includes(event.key))) {
    event.preventDefault();
    link.send([key]);
    if (!isOurs) {
      screen.focus();
    }
  }
});

// A phone's keyboard often names no key, and only edits the field.
typing.addEventListener("input", event => {
  const erased = event instanceof InputEvent && event.inputType === "deleteContentBackward";

  link.send(erased ? [ERASE] : [...typing.value].filter(isPrintable).map(character => character.charCodeAt(0)));
  typing.value = "";
});

for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", () => link.send([Number(button.getAttribute("data-key"))]));
}

element("key-form", HTMLFormElement).addEventListener("submit", event => {
  event.preventDefault();
  keyFault.textContent = "";
  untestedKey = keyField.value.trim();
  if (!untestedKey) {
    remember("");
  }
  link.connect();
  screen.focus();
});

screen.focus({ preventScroll: true });
