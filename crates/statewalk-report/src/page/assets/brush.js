// Draws on a canvas in cells, with widths in pixels, in the colours of the current scheme.
/* exported Brush, readPalette */
"use strict";

/** @typedef {ReturnType<typeof readPalette>} Palette */

function readPalette() {
  const style = getComputedStyle(document.body);
  /** @param {string} name */
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  /** @param {string} name */
  const channels = (name) => (colour(name).match(/\w\w/g) ?? []).map((hex) => parseInt(hex, 16));
  /** @type {(name: string, stops: number, length: number) => number[][]} */
  const ramp = (name, stops, length) => {
    const colours = Array.from({ length: stops }, (_, stop) => channels(`${name}-${stop}`));
    return Array.from({ length }, (_, index) => {
      const place = (index / length) * (stops - 1);
      const [from, to] = colours.slice(Math.floor(place));
      return from.map((channel, i) => Math.round(channel + (to[i] - channel) * (place % 1)));
    });
  };
  /** @param {number[]} rgb */
  const pixel = (rgb) => new Uint32Array(Uint8ClampedArray.of(...rgb, 255).buffer)[0];
  const names = "card floor rule ink item mover piece tile goal route new improved seen pruned".split(" ");
  return {
    colours: Object.fromEntries(names.map((name) => [name, colour(name)])),
    trail: ramp("trail", 3, 24).map((rgb) => `rgb(${rgb})`),
    heat: Uint32Array.from(ramp("heat", 4, 256), pixel),
    heatColours: ramp("heat", 4, 256).map((rgb) => `rgb(${rgb})`),
    front: pixel(channels("front")),
    closed: pixel(channels("closed")),
    open: pixel(channels("open")),
    layers: ["wall", "water", "rough", "item"].map(channels).map(pixel),
  };
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** Room for a mark that is larger than its cell, at the edge of the board. */
const MARGIN = 5;

/** Holds an image of one pixel a block while it is scaled onto a board. */
const stage = document.createElement("canvas");

class Brush {
  /**
   * Gives `canvas` the pixels that it has on the screen, and a bare floor.
   * @param {HTMLCanvasElement} canvas
   * @param {Replay} replay
   * @param {Palette} palette
   */
  constructor(canvas, { columns, rows, scale }, palette) {
    const { clientWidth, clientHeight } = canvas;
    canvas.width = Math.round(clientWidth * devicePixelRatio);
    canvas.height = Math.round(clientHeight * devicePixelRatio);
    this.width = clientWidth - 2 * MARGIN;
    this.height = clientHeight - 2 * MARGIN;
    this.across = this.width / (columns * scale);
    this.down = this.height / (rows * scale);
    /** The pixels of a cell's shorter side. */
    this.unit = Math.min(this.across, this.down);
    this.palette = palette;
    this.colours = palette.colours;
    this.context = contextOf(canvas);
    this.context.scale(canvas.width / clientWidth, canvas.height / clientHeight);
    this.context.translate(MARGIN, MARGIN);
    this.context.fillStyle = this.colours.floor;
    this.context.fillRect(0, 0, this.width, this.height);
    Object.assign(this.context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  /**
   * @param {Cell} cell
   * @returns {[number, number]}
   */
  point([row, column]) {
    return [(column + 0.5) * this.across, (row + 0.5) * this.down];
  }

  /**
   * Stretches `image` over the board.
   * @param {ImageData} image
   */
  cover(image) {
    [stage.width, stage.height] = [image.width, image.height];
    contextOf(stage).putImageData(image, 0, 0);
    this.context.imageSmoothingEnabled = this.width * devicePixelRatio < 2 * image.width;
    this.context.drawImage(stage, 0, 0, this.width, this.height);
  }

  /**
   * A line through the middles of the cells of each of `paths`. Through one cell it is a dot.
   * @param {Cell[][]} paths
   * @param {string} colour
   * @param {number} width
   * @param {number} opacity
   */
  lines(paths, colour, width, opacity = 1) {
    const { context } = this;
    context.beginPath();
    for (const cells of paths.filter(({ length }) => length > 0)) {
      const [x, y] = this.point(cells[0]);
      // Browsers drop a line of no length.
      context.moveTo(x + 0.01, y);
      for (const cell of cells) context.lineTo(...this.point(cell));
    }
    Object.assign(context, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    context.stroke();
    context.globalAlpha = 1;
  }

  /**
   * The same, on a rim that sets it off from whatever is beneath.
   * @param {Cell[][]} paths
   * @param {string} colour
   * @param {number} width
   */
  rimmed(paths, colour, width) {
    this.lines(paths, this.colours.card, width + Math.min(2, width / 2));
    this.lines(paths, colour, width);
  }

  /**
   * One slab over `cells`, which is joined wherever two are neighbours.
   * @param {Cell[]} cells
   * @param {string} colour
   * @param {number} opacity
   */
  slab(cells, colour, opacity = 1) {
    const { context } = this;
    const [width, height] = [this.across, this.down].map((side) => Math.max(4, 0.86 * side));
    /** @type {(a: Cell, b: Cell) => boolean} */
    const touch = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) < 1.01;
    context.beginPath();
    for (const a of cells) {
      for (const b of cells.filter((b) => touch(a, b))) {
        const [x, y] = this.point([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
        context.roundRect(x - width / 2, y - height / 2, width, height, 0.12 * this.unit);
      }
    }
    Object.assign(context, { fillStyle: colour, globalAlpha: opacity });
    context.fill();
    context.globalAlpha = 1;
  }

  /**
   * An arrowhead halfway from one cell to another.
   * @param {Cell} from
   * @param {Cell} to
   * @param {string} colour
   * @param {number} size
   */
  arrow(from, to, colour, size) {
    const [{ context }, [x1, y1], [x2, y2]] = [this, this.point(from), this.point(to)];
    const heading = Math.atan2(y2 - y1, x2 - x1);
    context.beginPath();
    for (const angle of [heading, heading + 2.3, heading - 2.3]) {
      context.lineTo((x1 + x2) / 2 + size * Math.cos(angle), (y1 + y2) / 2 + size * Math.sin(angle));
    }
    context.fillStyle = colour;
    context.fill();
  }

  /**
   * @param {Cell} cell
   * @param {string} text
   * @param {string} colour
   * @param {number} size
   */
  text(cell, text, colour, size) {
    const [x, y] = this.point(cell);
    Object.assign(this.context, { fillStyle: colour, font: `600 ${size}px system-ui, sans-serif` });
    this.context.fillText(text, x, y + 0.06 * size, 0.8 * this.across);
  }
}
