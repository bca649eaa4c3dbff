// The buttons beside the screen. They are whatever can be done now, each labelled by what it does.
import { EXPLORE, PROMPT_DIRECTION, SPACE, TO_STAIRS, WAIT, choose, meant } from "./cells.js";
import { CENTER, ESCAPE, FIRST_DIRECTION, MENU } from "./keyboard.js";
import { element } from "./page.js";
import { LAYOUT } from "./view.js";

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {() => void} press
 * @property {string} [name] For a screen reader, if the label will not do.
 * @property {boolean} [isMain]
 *
 * @typedef {Record<string, Button[]>} Groups By the class that lays each out.
 *
 * @typedef {object} Situation
 * @property {import("./cells.js").Decoder} cells
 * @property {boolean} isOnStairs
 * @property {?string} watching "game" or "replay", for one who only watches.
 */

const NEWLINE = 0x0a;
const PLAY = 0x70;

// As they are laid out, with each one's place among the protocol's directions.
/** @type {[string, string, number][]} */
const WAYS = [
  ["↖", "North-west", 4], ["↑", "North", 2], ["↗", "North-east", 5], ["←", "West", 0],
  ["→", "East", 3], ["↙", "South-west", 6], ["↓", "South", 1], ["↘", "South-east", 7],
];

/** @type {Record<string, Record<string, string>>} */
const ONLOOKERS_KEYS = {
  game: { Talk: "\"", Leave: "q" },
  replay: {
    "Pause or play": " ", "Slower": "-", "Faster": "+", "Step back": ",", "Step on": ".", "Level before": "<",
    "Next level": ">", "Leave": "q",
  },
};

/** @param {string} text */
const capitalized = text => text.charAt(0).toUpperCase() + text.slice(1);

export class Pad {
  /**
   * @param {(bytes: number[]) => void} send
   * @param {() => void} wantsKeys The player has asked to type any key.
   */
  constructor(send, wantsKeys) {
    this.send = send;
    this.wantsKeys = wantsKeys;
    this.node = element("buttons", HTMLElement);
    /** @type {Groups} */
    this.groups = {};
    this.shown = "";
    // A click must not take the keyboard from the game, nor put a phone's away.
    this.node.addEventListener("mousedown", event => event.preventDefault());
  }

  /**
   * @param {string} label
   * @param {number[]} bytes
   * @returns {Button}
   */
  button(label, bytes) {
    return { label, press: () => this.send(bytes) };
  }

  /** @param {Button} middle */
  ways(middle) {
    const ways = WAYS.map(([label, name, way]) => ({ ...this.button(label, [FIRST_DIRECTION + way]), name }));

    return [...ways.slice(0, 4), middle, ...ways.slice(4)];
  }

  /** @param {boolean} isOnStairs */
  commands(isOnStairs) {
    return [
      this.button("Explore", [EXPLORE]),
      isOnStairs ? { ...this.button("Go down", meant(">".charCodeAt(0))), isMain: true }
        : this.button("To stairs", [TO_STAIRS]),
      this.button("Search", meant("s".charCodeAt(0))),
      this.button("Pack", meant("i".charCodeAt(0))),
      this.button("Actions", [MENU]),
      { label: "Any key", press: this.wantsKeys },
    ];
  }

  /** @param {import("./cells.js").Decoder} cells */
  choices({ view, wait }) {
    const all = view.entries.filter(entry => entry.isChoice);
    // A page may have words of its own for going on.
    const choices = all.filter(({ key }) => key !== SPACE || !all.some(other => other.key === NEWLINE));
    const buttons = choices.map(({ key, text }, index) => ({
      label: wait === WAIT.more ? "More" : capitalized(text),
      press: () => this.send(choose(view, key)),
      isMain: view.layout === LAYOUT.lobby && key === PLAY && index === 0,
    }));
    const needsWayOut = wait === WAIT.answer && view.layout !== LAYOUT.lobby && !view.hasButtonMenu;

    return needsWayOut ? [...buttons, this.button("Cancel", [ESCAPE])] : buttons;
  }

  /**
   * @param {Situation} situation
   * @returns {Groups}
   */
  groupsFor({ cells, isOnStairs, watching }) {
    if (watching) {
      const keys = Object.entries(ONLOOKERS_KEYS[watching]);

      return { choices: keys.map(([label, key]) => this.button(label, [key.charCodeAt(0)])) };
    }
    if (cells.wait === WAIT.command && !cells.view.hasButtonMenu) {
      return { ways: this.ways(this.button("Wait", [CENTER])), commands: this.commands(isOnStairs) };
    }
    if (cells.prompt === PROMPT_DIRECTION && !cells.view.hasButtonMenu) {
      return { ways: this.ways(this.button("Cancel", [ESCAPE])), commands: [] };
    }
    return { choices: this.choices(cells) };
  }

  /**
   * Buttons that read as before are kept, so that none goes from under a finger.
   * @param {Groups} groups
   */
  show(groups) {
    const wanted = JSON.stringify(groups);

    this.groups = groups;
    if (wanted === this.shown) {
      return;
    }
    this.shown = wanted;
    this.redraw();
  }

  // If there are as many as before, only a label has changed, as of an option: the player's place among them is kept.
  redraw() {
    const before = [...this.node.querySelectorAll("button")];
    const focused = before.findIndex(button => button === document.activeElement);
    const scrolled = this.node.firstElementChild?.scrollTop || 0;

    this.node.replaceChildren(...Object.keys(this.groups).map(kind => this.drawGroup(kind)));

    const after = this.node.querySelectorAll("button");
    const isSameList = after.length === before.length;

    if (isSameList && scrolled > 0) {
      this.node.children[0].scrollTop = scrolled;
    }
    if (focused >= 0) {
      after[isSameList ? focused : 0]?.focus();
    }
  }

  /** @param {string} kind */
  drawGroup(kind) {
    const group = document.createElement("div");

    group.className = kind;
    this.groups[kind].forEach(({ label, name, isMain }, index) => {
      const button = group.appendChild(document.createElement("button"));

      button.appendChild(document.createElement("span")).textContent = label;
      button.classList.toggle("main", Boolean(isMain));
      if (name) {
        button.setAttribute("aria-label", name);
      }
      button.addEventListener("click", () => this.groups[kind][index].press());
    });
    return group;
  }
}
