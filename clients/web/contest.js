// The page at /contests/NAME, until it closes: it fetches itself again, and shows the table if that has changed.
import { element } from "./page.js";
import { refetchPage } from "./refetch.js";

const shown = element("contest", HTMLDivElement);

/** @param {Document} page */
function update(page) {
  const fresh = page.getElementById("contest");

  if (fresh && !fresh.isEqualNode(shown)) {
    shown.dataset.state = fresh.dataset.state;
    shown.replaceChildren(...fresh.childNodes);
  }
}

refetchPage(update, () => shown.dataset.state === "live" && !document.hidden);
