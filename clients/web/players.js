// The players that this browser has been. Each key is an item of its own in storage, so no tab can overwrite another's.
import { items, read, write } from "./storage.js";

const PREFIX = "player:";
const USUAL = "playKey";

/**
 * @typedef {object} Player
 * @property {string} key
 * @property {string} name Empty until the server has said.
 * @property {boolean} stored False for a visitor who has nothing to lose yet.
 * @property {string} standsFor The key that the server did not know when it issued this one, or empty.
 * @property {number} [ended] The game whose closing screen they have yet to leave, or 0.
 */

/**
 * @param {string} key
 * @returns {Player | undefined}
 */
export function find(key) {
  const text = read(PREFIX + key);

  return text ? { ...JSON.parse(text), key } : undefined;
}

/** @param {Player} player */
export function keep({ key, ...rest }) {
  write(PREFIX + key, JSON.stringify(rest));
}

/** @param {string} key */
export function forget(key) {
  write(PREFIX + key, "");
  if (usualKey() === key) {
    write(USUAL, "");
  }
}

export function all() {
  return items()
    .filter(item => item.startsWith(PREFIX))
    .flatMap(item => find(item.slice(PREFIX.length)) || [])
    .sort((a, b) => Number(b.stored) - Number(a.stored) || a.name.localeCompare(b.name));
}

// The one that a new tab begins as.
export function usualKey() {
  return read(USUAL);
}

/** @param {string} key */
export function makeUsual(key) {
  keepUsual();
  write(USUAL, key);
}

// Before 0.2.0 that was all that was kept.
export function keepUsual() {
  if (usualKey() && !find(usualKey())) {
    keep({ key: usualKey(), name: "", stored: true, standsFor: "" });
  }
}

// A tab stays who it is across a reload, whatever the others do.
export function tabKey() {
  try {
    return sessionStorage.getItem(USUAL) || "";
  } catch {
    return "";
  }
}

/** @param {string} key */
export function setTabKey(key) {
  try {
    sessionStorage.setItem(USUAL, key);
  } catch {
    // Then a reload begins as a new tab does.
  }
}
