// A cell's style, as docs/cells-protocol.md gives it: a role, and perhaps standout.

export const ROLE = 0x0f;
export const STANDOUT = 0x10;

export const ROLE_TEXT = 0;
export const ROLE_WALL = 1;
export const ROLE_FLOOR = 2;
export const ROLE_PASSAGE = 3;
export const ROLE_DOOR = 4;
export const ROLE_STAIRS = 5;
export const ROLE_HERO = 7;
export const ROLE_MONSTER = 8;
export const ROLE_AMULET = 13;
export const ROLE_HEADING = 15;
