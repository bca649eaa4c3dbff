// The page at /play.
import { KeyPanel } from "./key_panel.js";
import { ERASE, codesOf, keyOf } from "./keyboard.js";
import { Link } from "./link.js";
import { Login } from "./login.js";
import { element } from "./page.js";
import { TextEntry } from "./text_entry.js";

const screen = element("screen", HTMLElement);
const typing = element("typing", HTMLInputElement);

let playerName = "";

/** @type {Login} */
const login = new Login({
  reconnect: () => link.connect(),
  changed: () => panel.show(),
  unknown: key => panel.unknown(key),
});
const panel = new KeyPanel(login);
/** @type {TextEntry} */
const entry = new TextEntry(keys => link.send(keys));
const link = new Link({
  playKey: login,
  report: player => {
    playerName = player.name;
    login.describe(player);
  },
  shown: cells => entry.follow(cells, playerName),
  lost: () => entry.setPrompt(0),
});

panel.show();

// Keys that work a link, a button or a form are left to it.
document.addEventListener("keydown", event => {
  const isOurs = event.target === screen || event.target === document.body || event.target === typing;
  const isInForm = event.target instanceof HTMLInputElement && event.target.form;
  const key = keyOf(event);

  if (key !== undefined && !isInForm && (isOurs || ![" ", "Enter"].includes(event.key))) {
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

  link.send(erased ? [ERASE] : codesOf(typing.value));
  typing.value = "";
});

for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", () => link.send([Number(button.getAttribute("data-key"))]));
}

screen.focus({ preventScroll: true });
