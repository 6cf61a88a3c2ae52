// The line that a piece leaves. Its colour tells the order and its arrows the direction, and on a small
// board each pass over the same cells has a lane of its own.
/* exported Trail */
"use strict";

/**
 * @typedef {object} Leg One move.
 * @property {Cell} from
 * @property {Cell} to
 * @property {number} begin In steps.
 * @property {number} end
 * @property {boolean} turns Whether its heading is not that of the leg before.
 */

/** How far each lane is from the middle of a cell. */
const LANES = [0, 0.24, -0.24, 0.42, -0.42];
/** The least pixels of a cell that has room for lanes. */
const LANED_CELL = 12;
const MOST_LANED_LEGS = 2000;
/** A line is thinned so as to cover no more of the board than this. */
const MOST_COVER = 0.3;

/** @param {{from: Cell, to: Cell}} leg */
function headingOf({ from, to }) {
  return Math.atan2(to[0] - from[0], to[1] - from[1]);
}

/**
 * How far a leg that has begun has come after `time` steps.
 * @param {Leg} leg
 * @param {number} time
 */
function reached({ from, to, begin, end }, time) {
  const share = Math.min(1, (time - begin) / (end - begin));
  return from.map((number, axis) => number + (to[axis] - number) * share);
}

/**
 * @param {Plan} plan
 * @param {Track} track
 */
function legsOf(plan, { places }) {
  /** @type {Leg[]} */
  const legs = [];
  for (let index = 1; index < places.length; index++) {
    const [from, to] = [places[index - 1].cells[0], places[index].cells[0]];
    if (!to || String(from) === String(to)) continue;
    const turns = legs.length === 0 || headingOf(legs[legs.length - 1]) !== headingOf({ from, to });
    legs.push({ from, to, begin: plan.departure(places[index - 1], places[index]), end: places[index].step, turns });
  }
  return legs;
}

/**
 * `legs`, with each straight stretch moved into the first lane that is free all along it.
 * @param {Leg[]} legs
 */
function inLanes(legs) {
  /** @type {Leg[][]} */
  const stretches = [];
  for (const leg of legs) leg.turns ? stretches.push([leg]) : stretches[stretches.length - 1].push(leg);
  /** @type {Set<string>} */
  const taken = new Set();
  const lanes = stretches.map((stretch) => {
    /** @param {number} lane */
    const keys = (lane) => stretch.map(({ from, to }) => `${lane} ${[String(from), String(to)].sort()}`);
    const lane = Math.max(
      0,
      LANES.findIndex((_, lane) => !keys(lane).some((key) => taken.has(key))),
    );
    for (const key of keys(lane)) taken.add(key);
    return { axis: stretch[0].from[0] === stretch[0].to[0] ? 0 : 1, offset: LANES[lane] };
  });
  return stretches.flatMap((stretch, index) => {
    /** At a corner a cell is in two lanes. @type {(cell: Cell, neighbour: number) => Cell} */
    const shifted = (cell, neighbour) =>
      cell.map(
        (number, axis) => number + ([lanes[index], lanes[neighbour]].find((lane) => lane?.axis === axis)?.offset ?? 0),
      );
    return stretch.map((leg, place) => ({
      ...leg,
      from: shifted(leg.from, place === 0 ? index - 1 : index),
      to: shifted(leg.to, place === stretch.length - 1 ? index + 1 : index),
    }));
  });
}

class Trail {
  /**
   * @param {Plan} plan
   * @param {Track} track
   */
  constructor(plan, track) {
    this.steps = plan.steps;
    this.isMover = track.is_mover;
    this.legs = legsOf(plan, track);
    this.laned = this.legs.length <= MOST_LANED_LEGS ? inLanes(this.legs) : null;
    /** In cells. */
    this.length = this.legs.reduce((sum, { from, to }) => sum + Math.hypot(to[0] - from[0], to[1] - from[1]), 0);
  }

  /**
   * Paints it as a faint, wide band, over which another trail can still be followed.
   * @param {Brush} brush
   * @param {number} time
   */
  paintBand(brush, time) {
    const legs = this.legs.filter(({ begin }) => begin < time).map((leg) => [leg.from, reached(leg, time)]);
    brush.lines(legs, brush.colours.piece, Math.max(2, 0.6 * brush.unit), 0.35);
  }

  /**
   * Paints what has been walked after `time` steps.
   * @param {Brush} brush
   * @param {number} time
   * @param {string[]} colours From the first step to the last.
   */
  paint(brush, time, colours) {
    const laned = brush.unit >= LANED_CELL ? this.laned : null;
    const legs = (laned ?? this.legs).filter(({ begin }) => begin < time);
    const room = (MOST_COVER * brush.width * brush.height) / (this.length * brush.unit);
    const width = laned ? Math.min(3.5, 0.06 * brush.unit + 1) : Math.max(1, Math.min(2.5, room));
    /** @param {Leg} leg */
    const shadeOf = ({ begin }) => Math.floor((colours.length * begin) / this.steps);
    /** @type {Cell[][]} */
    const parts = colours.map(() => []);
    legs.forEach((leg, index) => {
      const part = parts[shadeOf(leg)];
      if (part.length === 0 && index > 0) part.push(legs[index - 1].to);
      if (part.length === 0 || laned) part.push(leg.from);
      part.push(reached(leg, time));
    });
    if (room >= 2) brush.lines(parts, brush.colours.card, width + (laned ? 1 : 2));
    parts.forEach((part, shade) => brush.lines([part], colours[shade], width));
    if (room < 2 && !laned) return;
    let sinceArrow = 0;
    legs.forEach((leg, index) => {
      sinceArrow += brush.unit * Math.hypot(leg.to[0] - leg.from[0], leg.to[1] - leg.from[1]);
      if (leg.end > time || (sinceArrow < 60 && !(laned && leg.turns))) return;
      // Among tiny cells, one leg says little of where the route is going.
      const reach = laned ? 0 : Math.floor(3 / brush.unit);
      const [from, to] = [(legs[index - reach] ?? leg).from, (legs[index + reach] ?? leg).to];
      brush.arrow(from, to, colours[shadeOf(leg)], laned ? 1.7 * width + 1 : 5.5);
      sinceArrow = 0;
    });
  }
}
