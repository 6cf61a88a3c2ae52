// What lies flat on a board: its squares as a plan changes them, and the region that a search has explored.
/* exported Ground, Region */
"use strict";

const SHADES = 15;
const ITEM_LAYER = 3;
/** More items than this are drawn as a tint of their blocks. */
const MOST_DOTS = 6000;
/** The least pixels of a cell that holds a number. */
const NUMBERED_CELL = 13;

class Ground {
  /** How many of the changes have been made. */
  #made = 0;

  /**
   * @param {Replay} replay
   * @param {Uint8Array} start
   * @param {number[][]} changes
   */
  constructor(replay, start, changes) {
    this.replay = replay;
    this.start = start;
    this.changes = changes;
    this.shades = start.slice();
    this.blocks = replay.columns * replay.rows;
    this.items = this.shades.subarray(ITEM_LAYER * this.blocks);
    this.itemCount = this.items.reduce((count, shade) => count + Math.sign(shade), 0);
    /** Where items also appear, as lights do, the order in which they go means little. */
    this.onlyLosesItems = changes.every(([, index, shade]) => index < ITEM_LAYER * this.blocks || shade < start[index]);
    /** The blocks that have lost their items, in that order. @type {number[]} */
    this.cleared = [];
  }

  /** @param {number} step */
  seek(step) {
    const { changes, shades, blocks } = this;
    if (this.#made > 0 && changes[this.#made - 1][0] > step) {
      shades.set(this.start);
      [this.#made, this.cleared] = [0, []];
    }
    for (; this.#made < changes.length && changes[this.#made][0] <= step; this.#made++) {
      const [, index, shade] = changes[this.#made];
      shades[index] = shade;
      if (index >= ITEM_LAYER * blocks && shade === 0) this.cleared.push(index - ITEM_LAYER * blocks);
    }
  }

  /** @param {number} block */
  #middle(block) {
    const { columns, scale } = this.replay;
    return [Math.floor(block / columns), block % columns].map((index) => index * scale + (scale - 1) / 2);
  }

  /** @param {Brush} brush */
  paintSquares(brush) {
    const { replay, blocks, shades } = this;
    const image = new ImageData(replay.columns, replay.rows);
    const pixels = new Uint32Array(image.data.buffer);
    // Water and rough floor are faint, so that a search shows through them.
    const opacities = [1, 0.5, 0.6, this.itemCount > MOST_DOTS ? 1 : 0].map((opacity) => (255 * opacity) / SHADES);
    for (let layer = 0; layer < opacities.length; layer++) {
      for (let block = 0; block < blocks; block++) {
        const opacity = opacities[layer] * shades[layer * blocks + block];
        if (opacity <= image.data[4 * block + 3]) continue;
        pixels[block] = brush.palette.layers[layer];
        image.data[4 * block + 3] = opacity;
      }
    }
    brush.cover(image);
    if (brush.unit >= NUMBERED_CELL && replay.scale === 1) this.#paintRulings(brush);
  }

  /** @param {Brush} brush */
  #paintRulings(brush) {
    const { columns, rows } = this.replay;
    const across = Array.from({ length: rows - 1 }, (_, row) => [
      [row + 0.5, -0.5],
      [row + 0.5, columns - 0.5],
    ]);
    const down = Array.from({ length: columns - 1 }, (_, column) => [
      [-0.5, column + 0.5],
      [rows - 0.5, column + 0.5],
    ]);
    brush.lines([...across, ...down], brush.colours.rule, 1, 0.6);
  }

  /**
   * The width of an item's dot. Where cells are tiny it is wider than they are, as far as there is room.
   * @param {Brush} brush
   */
  #dotWidth({ unit, width, height }) {
    return Math.max(0.55 * unit * this.replay.scale, Math.min(5, Math.sqrt((0.16 * width * height) / this.itemCount)));
  }

  /** @param {Brush} brush */
  paintItems(brush) {
    if (this.itemCount > MOST_DOTS) return;
    const dots = [];
    for (let block = 0; block < this.blocks; block++) if (this.items[block] > 0) dots.push([this.#middle(block)]);
    brush.rimmed(dots, brush.colours.item, this.#dotWidth(brush));
  }

  /**
   * Leaves a ring where each item was, with its turn in it if there is room.
   * @param {Brush} brush
   */
  paintCleared(brush) {
    const { unit, colours } = brush;
    if (this.itemCount > MOST_DOTS || !this.onlyLosesItems) return;
    const isNumbered = this.replay.scale === 1 && unit >= NUMBERED_CELL * (this.itemCount < 100 ? 1 : 1.5);
    const width = isNumbered ? Math.max(NUMBERED_CELL, 0.62 * unit) : this.#dotWidth(brush) + 1;
    const dots = this.cleared.map((block) => [this.#middle(block)]);
    brush.lines(dots, colours.item, width);
    brush.lines(dots, colours.card, width - 2);
    if (isNumbered) dots.forEach(([cell], index) => brush.text(cell, `${index + 1}`, colours.ink, 0.68 * width));
  }
}

class Region {
  /**
   * @param {Replay} replay
   * @param {Search} search
   * @param {Uint8Array} layers
   */
  constructor(replay, search, layers) {
    this.replay = replay;
    this.search = search;
    this.layers = layers;
    const blocks = replay.columns * replay.rows;
    this.topLayer = layers.length / blocks - 1;
    this.lastArrival = layers.subarray(0, blocks).reduce((a, b) => Math.max(a, b), 1);
  }

  /** @param {number} expansions */
  tickAt(expansions) {
    return this.search.clock.filter((count) => count <= expansions).length;
  }

  /**
   * Paints the search as it stood after `expansions`.
   * @param {Brush} brush
   * @param {number} expansions
   * @param {number} topLayer If above 0, colour tells how near to this layer a block is, not how early it was.
   */
  paint(brush, expansions, topLayer) {
    const [{ layers, lastArrival }, { heat, front }, tick] = [this, brush.palette, this.tickAt(expansions)];
    const { expanded } = this.search;
    // A block stays lit for a few expansions after its first. By visits, every block has the colour of its count.
    const litAfter = topLayer || expansions >= expanded ? tick : this.tickAt(expansions - Math.ceil(expanded / 80));
    const image = new ImageData(this.replay.columns, this.replay.rows);
    const pixels = new Uint32Array(image.data.buffer);
    const blocks = pixels.length;
    for (let block = 0; block < blocks; block++) {
      let level = 0;
      for (let at = block; at < layers.length && layers[at] > 0 && layers[at] <= tick; at += blocks) level += 1;
      if (level === 0) continue;
      const shade = topLayer ? (level - 1) / topLayer : layers[block] / lastArrival;
      pixels[block] = layers[block] > litAfter ? front : heat[Math.round(255 * shade)];
    }
    brush.cover(image);
  }
}
