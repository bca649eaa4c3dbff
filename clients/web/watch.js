// The pages at /watch/NAME, /watch/NUMBER and /deepest.
import { ENTER, codesOf } from "./keyboard.js";
import { Link } from "./link.js";
import { element } from "./page.js";
import { tabKey, usualKey } from "./players.js";

const TALK = 0x22;

const line = element("line", HTMLInputElement);
const ended = element("ended", HTMLElement);

/**
 * @param {string} href
 * @param {string} textContent
 */
function buttonTo(href, textContent) {
  return Object.assign(document.createElement("a"), { href, textContent, className: "button" });
}

/** @param {{finished: number}} report The links stay when another game begins, for one who had looked away. */
function leadOn({ finished }) {
  ended.replaceChildren(buttonTo(`/games/${finished}`, `Game ${finished}`),
    buttonTo(`/games/${finished}/replay`, "Its replay"), buttonTo("/deepest", "Next game"));
}

// The address of a game that has ended leads to its result.
/** @returns {Promise<void>} */
async function goToResult() {
  const response = await fetch(location.href);

  if (response.redirected) {
    location.replace(response.url);
  }
}

// The Play page's key gives a watcher their name. One that is issued here is of no use, and is not kept.
/** @type {Link} */
const link = new Link({
  requests: () => [{ report: "page" }],
  report: page => {
    link.display.setLook(page);
    if (page.finished) {
      leadOn(page);
    }
  },
  playKey: {
    offer: () => tabKey() || usualKey(),
    issued() {},
    accepted() {},
    dismissed: () => goToResult().catch(() => {}),
  },
});

element("talk", HTMLFormElement).addEventListener("submit", event => {
  event.preventDefault();
  if (link.send([TALK, ...codesOf(line.value), ENTER])) {
    line.value = "";
  }
});
