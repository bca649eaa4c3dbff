// The panel that lists this browser's players, and switches between them.
import { element } from "./page.js";
import * as players from "./players.js";
import { isSaved } from "./storage.js";

const panel = element("key-panel", HTMLDetailsElement);
const field = element("key", HTMLInputElement);
const fault = element("key-fault", HTMLElement);

/**
 * @param {string} tag
 * @param {string} text
 * @param {() => void} [action]
 */
function create(tag, text, action) {
  const made = document.createElement(tag);

  made.textContent = text;
  if (action) {
    made.addEventListener("click", action);
  }
  return made;
}

/** @param {import("./players.js").Player} player */
function title(player) {
  return player.stored ? player.name || "A player" : "A newcomer";
}

export class KeyPanel {
  /**
   * @param {import("./login.js").Login} login
   * @param {() => void} switched
   */
  constructor(login, switched) {
    this.switched = switched;
    this.login = login;
    this.shownKey = "";
    this.hasWarned = false;
    element("key-form", HTMLFormElement).addEventListener("submit", event => {
      event.preventDefault();
      this.useTyped();
    });
    element("new-player", HTMLButtonElement).addEventListener("click", () => this.switchTo(""));
    window.addEventListener("storage", () => this.show());
  }

  useTyped() {
    const typed = field.value.trim().toLowerCase();

    field.value = this.login.key;
    if (typed) {
      this.switchTo(typed);
    } else {
      this.complain("Type a play key first. Nothing has changed.");
    }
  }

  /** @param {string} key */
  switchTo(key) {
    this.close();
    this.login.switchTo(key);
    this.switched();
  }

  /** @param {import("./players.js").Player} player */
  forget(player) {
    const question = `Forget ${title(player)}? To come back you will need a password, or ${player.key}.`;

    if (!player.stored || confirm(question)) {
      this.login.forget(player.key);
    }
  }

  /** @param {import("./players.js").Player} player */
  row(player) {
    const row = create("li", "");
    const isCurrent = player.key === this.login.key;

    row.append(create("strong", title(player)), create("code", player.key),
      isCurrent ? create("span", "This tab") : create("button", "Switch", () => this.switchTo(player.key)),
      create("button", "Forget", () => this.forget(player)));
    return row;
  }

  show() {
    element("players", HTMLElement).replaceChildren(...players.all().map(player => this.row(player)));
    if (this.shownKey !== this.login.key) {
      this.shownKey = field.value = this.login.key;
    }
    if (!isSaved() && !this.hasWarned) {
      this.hasWarned = true;
      this.complain("This browser will not remember your play key. Write it down.");
    }
  }

  /** @param {string} text */
  complain(text) {
    fault.textContent = text;
    panel.open = true;
  }

  // The player has gone back to the game, so any fault has been read.
  close() {
    if (panel.open || fault.textContent) {
      fault.textContent = "";
      panel.open = false;
    }
  }

  /** @param {string} key */
  unknown(key) {
    const player = players.find(key);

    this.complain(player
      ? `The key ${key} (${title(player)}) is not known here just now, or was revoked. This browser still keeps it.`
      : "That play key is not known here, so this browser keeps the one that it had.");
  }
}
