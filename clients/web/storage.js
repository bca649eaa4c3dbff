// What the browser remembers. It may refuse storage: then what it was given lasts as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} item */
export function read(item) {
  try {
    return unsaved.get(item) || localStorage.getItem(item) || "";
  } catch {
    return "";
  }
}

/**
 * @param {string} item
 * @param {string} value Empty to remove it.
 */
export function write(item, value) {
  unsaved.delete(item);
  try {
    if (value) {
      localStorage.setItem(item, value);
    } else {
      localStorage.removeItem(item);
    }
  } catch {
    unsaved.set(item, value);
  }
}

export function isSaved() {
  return unsaved.size === 0;
}

export function items() {
  try {
    return [...new Set([...Object.keys(localStorage), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}
