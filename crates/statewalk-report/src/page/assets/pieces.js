// Paints what stands on a board: the goals, the pieces, the tiles and the mover.
/* exported LEAST_MARK, paintGoals, paintPieces */
"use strict";

/** The least pixels across the mover and the goal, however large the board. */
const LEAST_MARK = 9;
/** A tile's own colour is light in either scheme. */
const INK_ON_COLOUR = "#1a2230";

/**
 * @param {Brush} brush
 * @param {Replay} replay
 */
function paintGoals(brush, { goals }) {
  brush.rimmed(goals, brush.colours.goal, Math.max(LEAST_MARK, 0.5 * brush.unit));
}

/**
 * @param {Brush} brush
 * @param {Replay} replay
 * @param {Plan} plan
 * @param {number} time
 */
function paintPieces(brush, replay, plan, time) {
  const { colours, unit } = brush;
  const pieces = plan.tracks
    .map((track) => ({ ...track, cells: plan.cellsAt(track, time) }))
    .filter(({ cells }) => cells.length > 0);
  const plain = pieces.filter(({ is_mover, label }) => !is_mover && label === null);
  for (const { cells } of plain) brush.slab(cells, colours.piece);
  // A goal shows through a piece that has no label to hide.
  const goalCells = replay.goals.flat().map((cell) => [cell]);
  if (plain.length > 0) brush.lines(goalCells, colours.goal, 0.25 * unit);
  for (const { cells, label, colour } of pieces) {
    if (label === null) continue;
    brush.slab(cells, colour ?? colours.tile);
    const middle = [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length);
    if (unit >= LEAST_MARK) brush.text(middle, label, colour ? INK_ON_COLOUR : colours.ink, 0.45 * unit);
  }
  const movers = pieces.filter(({ is_mover }) => is_mover).map(({ cells }) => cells);
  brush.rimmed(movers, colours.mover, Math.max(LEAST_MARK, 0.8 * unit));
  brush.lines(
    movers.filter(({ length }) => length > 1).map((cells) => cells.slice(-1)),
    colours.card,
    0.25 * unit,
  );
}
