// A plan, unpacked: where each piece is at any moment, between steps too.
/* exported Plan */
"use strict";

/**
 * @typedef {number[]} Cell A row and a column, which are fractions while something moves.
 * @typedef {{step: number, cells: Cell[]}} Place
 * @typedef {Omit<PackedTrack, "places"> & {places: Place[]}} Track
 */

/**
 * Rows of numbers, from the differences between each and the one above it.
 * @param {number[][]} differences
 */
function summed(differences) {
  /** @type {number[]} */
  let above = [];
  return differences.map((row) => (above = row.map((number, index) => number + (above[index] ?? 0))));
}

/**
 * A piece on its way. Its other cells swing round the first, so that one that turns keeps its length.
 * @param {Cell[]} from
 * @param {Cell[]} to
 * @param {number} share
 */
function between(from, to, share) {
  /** @type {(a: number, b: number) => number} */
  const mix = (a, b) => a + (b - a) * share;
  const pivot = [mix(from[0][0], to[0][0]), mix(from[0][1], to[0][1])];
  return from.map((_, index) => {
    const [a, b] = [from, to].map((cells) => cells[index].map((number, axis) => number - cells[0][axis]));
    const turn = Math.atan2(a[1] * b[0] - a[0] * b[1], a[0] * b[0] + a[1] * b[1]);
    const [angle, length] = [Math.atan2(a[0], a[1]) + turn * share, mix(Math.hypot(...a), Math.hypot(...b))];
    return [pivot[0] + length * Math.sin(angle), pivot[1] + length * Math.cos(angle)];
  });
}

class Plan {
  /** @param {PackedPlan} packed */
  constructor({ steps, stride, tracks, changes, walks }) {
    this.steps = steps;
    this.stride = stride;
    this.changes = summed(changes);
    /** @type {Track[]} */
    this.tracks = tracks.map((track) => ({
      ...track,
      places: summed(track.places).map(([step, ...numbers]) => ({
        step,
        cells: Array.from({ length: numbers.length / 2 }, (_, index) => numbers.slice(2 * index, 2 * index + 2)),
      })),
    }));
    /** The part of a step that its last move takes, where a walk comes before. @type {Map<number, number>} */
    this.lastMoves = new Map(walks.map(([step, cells]) => [step, 1 / cells.length]));
    const walker = this.tracks.find((track) => track.is_walker);
    const passed = walks.flatMap(([step, cells]) =>
      cells.slice(0, -1).map((cell, index) => ({ step: step - 1 + (index + 1) / cells.length, cells: [cell] })),
    );
    if (walker) walker.places = [...walker.places, ...passed].sort((a, b) => a.step - b.step);
  }

  /**
   * When a piece that is at `from` sets out for `to`.
   * @param {Place} from
   * @param {Place} to
   */
  departure(from, to) {
    return Math.max(from.step, Math.ceil(to.step) - this.stride, to.step - (this.lastMoves.get(to.step) ?? Infinity));
  }

  /**
   * The cells of a piece after `time` steps: none if it is not on the board.
   * @param {Track} track
   * @param {number} time
   */
  cellsAt({ places, is_mover, is_walker }, time) {
    const index = places.findLastIndex(({ step }) => step <= time);
    if (index < 0) return [];
    const [from, to] = [places[index], places[index + 1]];
    // Pieces that took several steps at once would glide through each other.
    const glides = to?.cells.length === from.cells.length && (is_mover || this.stride === 1);
    const leaps = is_walker && Number.isInteger(to?.step) && !this.lastMoves.has(to.step);
    if (!glides || leaps || time <= this.departure(from, to)) return from.cells;
    const departure = this.departure(from, to);
    return between(from.cells, to.cells, (time - departure) / (to.step - departure));
  }
}
