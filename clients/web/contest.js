// The page at /contests/NAME, until it closes: it fetches itself again, and shows the table if that has changed.
import { element } from "./page.js";

const INTERVAL_MS = 5000;
const shown = element("contest", HTMLDivElement);

/** @returns {Promise<void>} */
async function update() {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("contest");

  if (fresh && !fresh.isEqualNode(shown)) {
    shown.dataset.state = fresh.dataset.state;
    shown.replaceChildren(...fresh.childNodes);
  }
}

/** @returns {Promise<void>} */
async function follow() {
  while (shown.dataset.state === "live") {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (!document.hidden) {
      await update().catch(() => {}); // The server may be restarting.
    }
  }
}

follow();
