// Walls drawn as lines. Corners are found as protocol/terminal/walls.c finds them for a terminal.
import { COLUMNS } from "./cells.js";
import { ROLE, ROLE_DOOR, ROLE_HERO, ROLE_MONSTER, ROLE_WALL } from "./styles.js";

const JOINT = { none: 0, perhaps: 1, sure: 2 };

/**
 * The hero or a monster may be hiding a door.
 * @param {import("./display.js").Picture} picture
 * @param {number} at
 * @param {string} wall
 */
function joint({ glyphs, styles }, at, wall) {
  const role = styles[at] & ROLE;

  if (role === ROLE_DOOR || (role === ROLE_WALL && glyphs[at] === wall.charCodeAt(0))) {
    return JOINT.sure;
  }
  return role === ROLE_HERO || role === ROLE_MONSTER ? JOINT.perhaps : JOINT.none;
}

/**
 * @param {import("./display.js").Picture} picture
 * @param {number} at A cell that holds a wall.
 */
export function wallLine(picture, at) {
  const west = at % COLUMNS === 0 ? JOINT.none : joint(picture, at - 1, "-");
  const east = (at + 1) % COLUMNS === 0 ? JOINT.none : joint(picture, at + 1, "-");
  const north = joint(picture, at - COLUMNS, "|");
  const south = joint(picture, at + COLUMNS, "|");

  if (picture.glyphs[at] === "|".charCodeAt(0)) {
    return "│";
  }
  if (west === east || Math.max(north, south) <= Math.min(west, east)) {
    return "─";
  }
  if (south >= north) {
    return east > west ? "┌" : "┐";
  }
  return east > west ? "└" : "┘";
}
