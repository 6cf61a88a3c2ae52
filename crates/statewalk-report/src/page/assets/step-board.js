// Paints one state of a recorded search: alone, or among the states that the search has reached.
/* global Brush, LEAST_MARK, paintGoals, paintPieces */
/* exported kindOf, hasPlaces, paintState */
"use strict";

/**
 * The one of four kinds of fate that has a colour.
 * @param {Fate} fate
 */
function kindOf(fate) {
  return fate === "new" || fate === "improved" || fate === "seen" ? fate : "pruned";
}

/**
 * Whether each state has one place on the board: that of its mover.
 * @param {Steps} steps
 */
function hasPlaces({ drawings }) {
  return drawings?.plan.tracks.some((track) => track.is_traced && track.is_mover) ?? false;
}

/** The cell of each state, by recording. @type {WeakMap<Steps, (Cell | undefined)[]>} */
const statePlaces = new WeakMap();

/** @param {Steps} steps */
function placesOf(steps) {
  const places = steps.drawings?.plan.tracks.find((track) => track.is_traced)?.places ?? [];
  let at = 0;
  const known =
    statePlaces.get(steps) ??
    steps.names.map((_, state) => {
      while (places[at + 1]?.step <= state) at += 1;
      return places[at]?.cells[0];
    });
  statePlaces.set(steps, known);
  return known;
}

/**
 * Tints the cells of the states that are expanded in this pass, and of those in the frontier.
 * @param {Brush} brush
 * @param {Replay} replay
 * @param {Steps} steps
 * @param {number} number
 */
function paintReached(brush, { columns, rows, scale }, steps, number) {
  const [image, places] = [new ImageData(columns, rows), placesOf(steps)];
  const pixels = new Uint32Array(image.data.buffer);
  /** @type {(states: {state: number}[], colour: number) => void} */
  const tint = (states, colour) => {
    for (const cell of states.map(({ state }) => places[state])) {
      if (cell) pixels[Math.floor(cell[0] / scale) * columns + Math.floor(cell[1] / scale)] = colour;
    }
  };
  const expanded = steps.expansions.slice(0, number);
  const pass = expanded.findLastIndex(({ beginsAgain }) => beginsAgain);
  tint(expanded.slice(Math.max(0, pass)), brush.palette.closed);
  tint(steps.frontier(number), brush.palette.open);
  brush.cover(image);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Steps} steps
 * @param {number} state
 * @param {Palette} palette
 * @param {number} number The expansion whose surroundings to paint too, or 0.
 */
function paintState(canvas, steps, state, palette, number = 0) {
  if (!steps.drawings || canvas.clientWidth === 0) return;
  const { replay, plan, ground } = steps.drawings;
  const [brush, hasSurroundings] = [new Brush(canvas, replay, palette), number > 0 && hasPlaces(steps)];
  if (hasSurroundings) paintReached(brush, replay, steps, number);
  ground.seek(state);
  ground.paintSquares(brush);
  paintGoals(brush, replay);
  ground.paintItems(brush);
  paintPieces(brush, replay, plan, state);
  for (const successor of hasSurroundings ? steps.successors(number) : []) {
    const cell = placesOf(steps)[successor.state];
    if (cell) brush.rimmed([[cell]], brush.colours[kindOf(successor.fate)], Math.max(LEAST_MARK / 2, 0.32 * brush.unit));
  }
}
