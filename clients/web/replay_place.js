// A place in a replay, as an address names it and as this tab remembers it.

/** @typedef {{position: number, speed: number, paused: boolean}} Place */

// Browsers limit how often a page may change its address.
const ADDRESS_DELAY_MS = 400;

let addressTimer = 0;
let wantedHash = "";

/** @param {Place} place */
export function linkTo(place) {
  return `#key=${place.position}`;
}

/** @returns {Place | undefined} The one that the address names. */
export function namedPlace() {
  const match = /^#key=(\d+)/.exec(location.hash); // Other sites add to links, and sentences end in a stop.

  return match ? { position: Math.min(Number(match[1]), Number.MAX_SAFE_INTEGER), speed: 1, paused: true } : undefined;
}

/** @returns {Place | null} Only after a reload, or on coming back: a link to the replay starts it afresh. */
export function keptPlace() {
  const [arrival] = performance.getEntriesByType("navigation");
  const isAfresh = arrival instanceof PerformanceNavigationTiming && arrival.type === "navigate";

  try {
    return isAfresh ? null : JSON.parse(sessionStorage.getItem(location.pathname) || "null");
  } catch { // The browser allows no storage.
    return null;
  }
}

function changeAddress() {
  addressTimer = 0;
  history.replaceState(null, "", location.origin + location.pathname + wantedHash);
}

/** @param {Place} place While it is paused, the address names it too. */
export function keepPlace(place) {
  wantedHash = place.paused ? linkTo(place) : "";
  if (!addressTimer && location.hash !== wantedHash) {
    addressTimer = window.setTimeout(changeAddress, ADDRESS_DELAY_MS);
  }
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify(place));
  } catch {
    // A reload then goes by the address.
  }
}
