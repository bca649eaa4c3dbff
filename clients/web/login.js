// Decides which play key each connection offers, and what to keep of the answer. Only forget() ever drops a key.
import * as players from "./players.js";

/**
 * @typedef {object} LoginEvents
 * @property {() => void} reconnect
 * @property {() => void} changed This tab's player, or the list of them.
 * @property {(key: string) => void} unknown The server does not know this key.
 */

export class Login {
  /** @param {LoginEvents} events */
  constructor(events) {
    players.keepUsual();
    this.events = events;
    this.key = players.find(players.tabKey()) ? players.tabKey() : players.usualKey();
    /** @type {string[]} The first is on offer. The rest are for if the server does not know it. */
    this.candidates = [];
    this.chosen = "";
    this.isIn = false;
  }

  // A key that the server once did not know may be known again, as when it was started on the wrong data.
  ownKeys() {
    const own = players.find(this.key) || players.find(players.usualKey());

    if (!own) {
      return [""];
    }
    const keys = own.stored ? [own.key, own.standsFor, players.usualKey()] : [own.standsFor, own.key];
    return [...new Set(keys)].filter(key => players.find(key));
  }

  keysToOffer() {
    return this.candidates.length > 0 ? this.candidates : this.ownKeys();
  }

  // Begins a login, and returns the key for its hello.
  offer() {
    this.isIn = false;
    this.candidates = this.keysToOffer();
    return this.candidates[0];
  }

  /** @param {string} key Empty for a new player. */
  switchTo(key) {
    this.chosen = key;
    this.candidates = key ? [key, ...this.ownKeys()] : [""];
    this.events.reconnect();
  }

  /** @param {string} key */
  forget(key) {
    players.forget(key);
    if (key === this.key) {
      this.switchTo("");
    }
    this.events.changed();
  }

  /**
   * @param {string} key
   * @param {boolean} isUsual
   * @param {string} standsFor
   */
  become(key, isUsual, standsFor = "") {
    if (!players.find(key)) {
      players.keep({ key, name: "", stored: false, standsFor });
    }
    if (isUsual || !players.usualKey()) {
      players.makeUsual(key);
    }
    players.setTabKey(key);
    this.key = key;
    this.isIn = true;
    this.dismissed();
    this.events.changed();
  }

  /** @param {string} key From a login in the lobby, or in answer to a hello with no key that the server knows. */
  issued(key) {
    if (this.isIn) {
      this.become(key, true);
      return;
    }
    const offered = this.candidates.shift();

    if (offered) {
      this.events.unknown(offered);
    }
    if (this.candidates.length > 0) {
      this.events.reconnect();
    } else {
      this.become(key, false, offered ? this.ownKeys()[0] : "");
    }
  }

  accepted() {
    if (!this.isIn) {
      const key = this.candidates[0];

      this.become(key, key === this.chosen || key !== this.key);
    }
  }

  dismissed() {
    this.candidates = [];
    this.chosen = "";
  }

  /**
   * Whoever has just begun to play here is whom a new tab should be.
   * @param {{name: string, stored: boolean}} report
   */
  describe({ name, stored }) {
    this.accepted();
    const player = players.find(this.key);

    if (player && stored && !player.stored) {
      players.makeUsual(this.key);
    }
    players.keep({ standsFor: "", ...player, key: this.key, name, stored });
    this.events.changed();
  }

  // The game whose closing screen was showing when the key on offer was last used, or 0.
  ending() {
    return players.find(this.keysToOffer()[0])?.ended || 0;
  }

  /** @param {number} ended */
  noteEnding(ended) {
    const player = players.find(this.key);

    if (player && ended !== (player.ended || 0)) {
      players.keep({ ...player, ended });
    }
  }
}
