// Gives the browser's guessing a script, and prints what it shows. guessing.py has the formats.
import { readFileSync } from "node:fs";
import { COLUMNS, Decoder } from "./cells.js";
import { Guess } from "./guess.js";

let cells, guess;

function adler32({ glyphs, styles }) {
  let [low, high] = [1, 0];

  for (let at = 0; at < 2 * glyphs.length; at++) {
    low = (low + (at % 2 ? styles : glyphs)[at >> 1]) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

function describe() {
  const shown = guess.draw(cells);
  const place = at => [Math.floor(at / COLUMNS), at % COLUMNS];
  const words = [...place(shown.pen), guess.pending.map(key => Boolean(key.isDrawn)).lastIndexOf(true) + 1, adler32(shown)];

  for (let at = 0; shown !== cells && at < shown.glyphs.length; at++) {
    if (shown.glyphs[at] !== cells.glyphs[at] || shown.styles[at] !== cells.styles[at]) {
      words.push(...place(at), shown.glyphs[at]);
    }
  }
  return words.join(" ");
}

const output = readFileSync(0, "ascii").trimEnd().split("\n").map(line => {
  const bytes = Uint8Array.from(Buffer.from(line.slice(1), "hex"));

  if (line[0] === "n") {
    guess = new Guess();
    cells = new Decoder({
      frame: () => guess.takeFrame(cells.pen), record: (kind, data) => guess.takeRecord(kind, data),
      playKey() {}, goodbye() {},
    });
  }
  if (line[0] === "k") {
    bytes.forEach(key => guess.takeKey(key));
  } else {
    cells.decode(bytes);
  }
  return describe();
});

console.log(output.join("\n"));
