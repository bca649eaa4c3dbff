// The pictures that the build makes from clients/tiles.

/**
 * @typedef {object} TileData
 * @property {number} side
 * @property {Record<string, string>} colours
 * @property {{glyph: number, role: number, pixels: string}[]} tiles
 */

export class TileSheet {
  /** @param {TileData} data */
  constructor({ side, colours, tiles }) {
    /** @type {Map<string, HTMLCanvasElement>} */
    this.pictures = new Map();
    for (const { glyph, role, pixels } of tiles) {
      const picture = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));

      [...pixels].forEach((pixel, at) => {
        pen.fillStyle = colours[pixel] || "transparent";
        pen.fillRect(at % side, Math.floor(at / side), 1, 1);
      });
      this.pictures.set(`${glyph} ${role}`, picture);
    }
  }

  /**
   * @param {number} glyph
   * @param {number} role
   * @returns {HTMLCanvasElement | undefined}
   */
  find(glyph, role) {
    return this.pictures.get(`${glyph} ${role}`);
  }
}

/** @returns {Promise<TileSheet>} */
export async function fetchTileSheet() {
  const response = await fetch(new URL("tiles.json", document.scripts[0].src).href);

  return new TileSheet(await response.json());
}
