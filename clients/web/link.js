// Keeps the page's screen connected to the server, by a WebSocket at the page's own address.
import { Announcer } from "./announcer.js";
import { Decoder, GOODBYE_RESTARTING, PING, WINDOW, hello, keysIn } from "./cells.js";
import { Display } from "./display.js";
import { Guess } from "./guess.js";
import { element } from "./page.js";

const PING_INTERVAL_MS = 20000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30000;

/**
 * @typedef {object} PlayKey
 * @property {() => string} offer Chooses the key for a hello.
 * @property {(key: string) => void} issued The server has sent one to use from now on.
 * @property {() => void} accepted A frame has come, so the server has let the player in.
 * @property {() => void} dismissed The server has said goodbye, and not for a restart.
 */

/**
 * @typedef {object} LinkOptions
 * @property {PlayKey} [playKey] A player's or a watcher's. A link that has one reconnects by itself.
 * @property {boolean} [retries] It reconnects by itself, though it has no key.
 * @property {string} [path] In place of the page's own address.
 * @property {() => object[]} [requests] The text messages that go ahead of each hello.
 * @property {(report: any) => void} [report] Takes each text message.
 * @property {(cells: Decoder) => void} [shown] After each frame.
 * @property {() => void} [lost] The connection has ended.
 */

export class Link {
  /** @param {LinkOptions} options */
  constructor(options) {
    this.options = options;
    this.path = options.path || location.pathname;
    this.display = new Display(() => this.send(this.windowSize()));
    this.announcer = new Announcer();
    this.status = element("status", HTMLElement);
    this.reconnect = element("reconnect", HTMLButtonElement);
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    /** @type {Decoder | undefined} */
    this.cells = undefined;
    this.guess = new Guess();
    this.retryMs = FIRST_RETRY_MS;
    this.retry = 0;
    this.awaitsPong = false;
    this.reconnect.addEventListener("click", () => this.connect());
    window.setInterval(() => this.ping(), PING_INTERVAL_MS);
    // A browser may keep a page that has been left, and it should not count as a watcher or hold a game.
    window.addEventListener("pagehide", () => this.hangUp());
    window.addEventListener("pageshow", event => {
      if (event.persisted) {
        this.connect();
      }
    });
    this.connect();
  }

  windowSize() {
    return [WINDOW, this.display.columns, this.display.rows];
  }

  connect() {
    const { playKey, requests, report, shown } = this.options;
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + this.path);
    const cells = new Decoder({
      frame: () => {
        this.guess.takeFrame(cells.pen);
        this.show();
        this.announcer.follow(cells);
        this.arrived();
        if (shown) {
          shown(cells);
        }
      },
      record: (kind, bytes) => this.guess.takeRecord(kind, bytes),
      playKey: key => {
        if (playKey) {
          playKey.issued(key);
        }
      },
      goodbye: (reason, text) => {
        this.disconnected(text || "Goodbye.", reason === GOODBYE_RESTARTING);
        if (playKey && reason !== GOODBYE_RESTARTING) {
          playKey.dismissed();
        }
      },
    });

    this.hangUp();
    this.socket = socket;
    this.cells = cells;
    this.reconnect.hidden = true;
    this.status.textContent = "Connecting…";
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      for (const request of requests ? requests() : []) {
        this.send(request);
      }
      socket.send(Uint8Array.from([...hello(playKey ? playKey.offer() : ""), ...this.windowSize()]));
    };
    socket.onclose = () => this.disconnected("There is no connection to the server.", true);
    socket.onmessage = ({ data }) => {
      this.awaitsPong = false;
      if (typeof data !== "string") {
        cells.decode(new Uint8Array(data));
      } else if (report) {
        report(JSON.parse(data));
      }
    };
  }

  // The server has shown something, so it has let the player in.
  arrived() {
    this.retryMs = FIRST_RETRY_MS;
    this.status.textContent = "";
    this.options.playKey?.accepted();
  }

  show() {
    if (this.cells) {
      this.display.show(this.guess.draw(this.cells));
    }
  }

  hangUp() {
    const wasGuessing = this.guess.cells.length > 0;

    this.guess = new Guess();
    if (wasGuessing) {
      this.show();
    }
    window.clearTimeout(this.retry);
    if (this.socket) {
      this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
    }
    this.socket = undefined;
    this.awaitsPong = false;
    if (this.options.lost) {
      this.options.lost();
    }
  }

  /**
   * @param {string} text
   * @param {boolean} isTemporary
   */
  disconnected(text, isTemporary) {
    const retries = isTemporary && (this.options.playKey || this.options.retries);

    this.hangUp();
    this.status.textContent = retries ? `${text} Trying again…` : text;
    this.reconnect.hidden = false;
    if (retries) {
      this.retry = window.setTimeout(() => this.connect(), this.retryMs);
      this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
    }
  }

  // It finds a dead link, and keeps a proxy from closing a quiet one.
  ping() {
    if (this.awaitsPong) {
      this.disconnected("The server has stopped answering.", true);
    } else {
      this.awaitsPong = this.send([PING]);
    }
  }

  /**
   * What cannot go now is dropped: a key must never reach a screen that the player has not seen.
   * @param {number[] | object} message Bytes of the cells protocol, or a text message.
   */
  send(message) {
    if (!this.socket || this.socket.readyState !== WebSocket.OPEN) {
      return false;
    }
    this.socket.send(Array.isArray(message) ? Uint8Array.from(message) : JSON.stringify(message));
    for (const key of Array.isArray(message) ? keysIn(message) : []) {
      if (this.guess.takeKey(key)) {
        this.show();
      }
    }
    return true;
  }
}
