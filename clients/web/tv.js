// The page at /tv. It fetches itself again and again, for the panels and for what to show, and never gives up.
import { Link } from "./link.js";
import { element } from "./page.js";
import { refetchPage } from "./refetch.js";

/** @typedef {{path: string, caption: string}} Show */

const REPLAY_SPEED = 2;
/** @type {Show} */
const NOTHING = { path: "/deepest", caption: "Waiting for a game to watch" };

const beside = element("beside", HTMLElement);
const heading = document.getElementsByTagName("h1")[0];

let replaysBegun = 0;
let replayHasEnded = false;
// A show that should give way stays for one more round, so that its end is seen.
let isOverdue = false;

/** @returns {Show[]} A live game, or else replays. */
function listShows() {
  const shows = [...beside.querySelectorAll("#shows a")].map(
    each => ({ path: each.getAttribute("href") || "", caption: each.textContent || "" }));

  return shows.length > 0 ? shows : [NOTHING];
}

/** @returns {string} Its path. */
function chooseShow() {
  const shows = listShows();
  const show = shows[replaysBegun % shows.length];

  if (shows.length > 1) {
    replaysBegun++;
  }
  heading.textContent = show.caption;
  replayHasEnded = isOverdue = false;
  return show.path;
}

/** @param {{position: number, length: number, levels?: object[]}} report */
function followReplay(report) {
  if (report.levels) {
    link.send({ speed: REPLAY_SPEED });
  }
  replayHasEnded = report.position === report.length;
}

const link = new Link({ path: chooseShow(), report: followReplay });

/** @param {Document} page */
function scriptOf(page) {
  return page.scripts[0].getAttribute("src");
}

/** @param {Document} page */
function update(page) {
  const fresh = page.getElementById("beside");

  if (!fresh) {
    return;
  }
  if (scriptOf(page) !== scriptOf(document)) { // The server has been upgraded.
    location.reload();
    return;
  }
  beside.replaceChildren(...fresh.childNodes);
  if (isOverdue || !link.socket) {
    link.path = chooseShow();
    link.connect();
  } else {
    isOverdue = replayHasEnded || !listShows().some(show => show.path === link.path);
  }
}

refetchPage(update);
