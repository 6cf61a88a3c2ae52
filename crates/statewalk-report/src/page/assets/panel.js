// One strategy's panel in a replay: its board at a moment of its plan or of its search, and its verdict.
/* global html, colourOf, breakable, Brush, Trail */
/* exported Panel */
"use strict";

/**
 * @typedef {object} Moment
 * @property {boolean} isOfPlans
 * @property {number} time In steps of the plans, or in expansions.
 * @property {number} topLayer As for `Region.paint`.
 *
 * @typedef {object} Recording
 * @property {string} strategy
 * @property {Verdict} verdict
 * @property {Plan} plan One of no steps if there is none.
 * @property {boolean} hasPlan
 * @property {Ground} ground
 * @property {Region | null} region
 */

/** The least pixels across the mover and the goal, however large the board. */
const LEAST_MARK = 9;

class Panel {
  /** What the canvas shows, so that a frame that changes nothing paints nothing. */
  #painted = "";

  /**
   * @param {Replay} replay
   * @param {Recording} recording
   */
  constructor(replay, recording) {
    const { strategy, verdict, plan } = recording;
    this.replay = replay;
    this.recording = recording;
    this.strategy = strategy;
    this.trails = plan.tracks.filter((track) => track.leaves_trail).map((track) => new Trail(plan, track));
    this.canvas = html("canvas", { role: "img" });
    this.count = html("span", { class: "count" });
    this.element = html(
      "figure",
      { class: verdict.standing, style: colourOf(strategy) },
      html("figcaption", {}, ...breakable(strategy)),
      this.canvas,
      html("div", { class: "meter" }),
      html("p", {}, html("b", {}, verdict.result), this.count, html("small", {}, verdict.remark)),
    );
  }

  /**
   * The steps of its plan, or the expansions of its search.
   * @param {boolean} isOfPlans
   */
  length(isOfPlans) {
    return isOfPlans ? this.recording.plan.steps : (this.recording.region?.search.expanded ?? 0);
  }

  /**
   * @param {Moment} moment
   * @param {Palette} palette
   */
  show({ isOfPlans, time: clock, topLayer }, palette) {
    const { canvas, element, recording } = this;
    const length = this.length(isOfPlans);
    const [time, isOver] = [Math.min(clock, length), clock >= length];
    const count = this.#describe(isOfPlans, Math.floor(time));
    this.count.textContent = count;
    canvas.setAttribute("aria-label", `The ${isOfPlans ? "plan" : "search"} of ${this.strategy}: ${count}`);
    element.classList.toggle("over", isOver);
    element.style.setProperty("--done", isOver ? "100%" : `${(100 * time) / length}%`);

    const position = isOfPlans ? time : recording.region?.tickAt(time);
    const frame = [isOfPlans, position, isOver, topLayer, canvas.clientWidth, palette.colours.card].join();
    if (frame === this.#painted || canvas.clientWidth === 0) return;
    this.#painted = frame;
    const brush = new Brush(canvas, this.replay, palette);
    if (isOfPlans) this.#paintPlan(brush, time, isOver);
    else this.#paintSearch(brush, time, isOver, topLayer);
  }

  /**
   * @param {boolean} isOfPlans
   * @param {number} time
   */
  #describe(isOfPlans, time) {
    const [{ hasPlan, region, plan }, count] = [this.recording, time.toLocaleString("en")];
    if (!isOfPlans) return region ? `${count} expanded` : "search not recorded";
    return hasPlan ? `step ${count} of ${plan.steps.toLocaleString("en")}` : "";
  }

  /**
   * @param {Brush} brush
   * @param {number} time
   * @param {boolean} isOver
   */
  #paintPlan(brush, time, isOver) {
    const { ground } = this.recording;
    ground.seek(time);
    ground.paintSquares(brush);
    this.#paintEnds(brush);
    this.#paintTurns(brush, time);
    this.#paintTrails(brush, time, brush.palette.trail);
    ground.paintItems(brush);
    if (!isOver) ground.paintCleared(brush);
    this.#paintPieces(brush, time);
    // The mover ends on the last item, whose turn must stay in view.
    if (isOver) ground.paintCleared(brush);
  }

  /**
   * @param {Brush} brush
   * @param {number} expansions
   * @param {boolean} isOver
   * @param {number} topLayer
   */
  #paintSearch(brush, expansions, isOver, topLayer) {
    const { ground, region } = this.recording;
    region?.paint(brush, expansions, topLayer);
    ground.seek(0);
    ground.paintSquares(brush);
    if (isOver) this.#paintTrails(brush, Infinity, [brush.colours.route]);
    this.#paintEnds(brush);
    ground.paintItems(brush);
    this.#paintPieces(brush, 0);
  }

  /**
   * A mover walks where it has pushed its pieces, so beside its trail theirs are only bands.
   * @param {Brush} brush
   * @param {number} time
   * @param {string[]} colours
   */
  #paintTrails(brush, time, colours) {
    const [movers, pieces] = [true, false].map((isMover) => this.trails.filter((trail) => trail.isMover === isMover));
    if (movers.length > 0) for (const trail of pieces) trail.paintBand(brush, time);
    for (const trail of movers.length > 0 ? movers : pieces) trail.paint(brush, time, colours);
  }

  /**
   * The goals, a faint copy of each piece where it began, and a ring where the mover did.
   * @param {Brush} brush
   */
  #paintEnds(brush) {
    const { colours, unit } = brush;
    brush.rimmed(this.replay.goals, colours.goal, Math.max(LEAST_MARK, 0.5 * unit));
    const { tracks } = this.recording.plan;
    const pieces = tracks.filter(
      ({ is_mover, leaves_trail, places }) => !is_mover && leaves_trail && places.length > 1,
    );
    for (const { places } of pieces) if (places[0].step === 0) brush.slab(places[0].cells, colours.piece, 0.3);
    const movers = tracks.filter((track) => track.is_mover);
    const [starts, width] = [movers.map(({ places }) => places[0].cells), Math.max(LEAST_MARK, 0.6 * unit)];
    brush.rimmed(starts, colours.mover, width);
    brush.lines(starts, colours.card, width - Math.max(4, 0.16 * unit));
  }

  /**
   * A faint copy of a long mover on each side of a turn on the spot, which its trail cannot show.
   * @param {Brush} brush
   * @param {number} time
   */
  #paintTurns(brush, time) {
    const turns = this.recording.plan.tracks.flatMap(({ is_mover, places }) =>
      is_mover && places[0].cells.length > 1 && brush.unit >= LEAST_MARK
        ? places.slice(1).flatMap(({ step, cells }, index) => {
            const before = places[index].cells;
            return step <= time && String(before[0]) === String(cells[0]) ? [before, cells] : [];
          })
        : [],
    );
    brush.lines(turns, brush.colours.mover, 0.6 * brush.unit, 0.16);
  }

  /**
   * @param {Brush} brush
   * @param {number} time
   */
  #paintPieces(brush, time) {
    const [{ colours, unit }, { plan }] = [brush, this.recording];
    const pieces = plan.tracks
      .map((track) => ({ ...track, cells: plan.cellsAt(track, time) }))
      .filter(({ cells }) => cells.length > 0);
    const plain = pieces.filter(({ is_mover, label }) => !is_mover && label === null);
    for (const { cells } of plain) brush.slab(cells, colours.piece);
    // A goal shows through a piece that has no label to hide.
    const goalCells = this.replay.goals.flat().map((cell) => [cell]);
    if (plain.length > 0) brush.lines(goalCells, colours.goal, 0.25 * unit);
    for (const { cells, label } of pieces) {
      if (label === null) continue;
      brush.slab(cells, colours.tile);
      const middle = [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length);
      if (unit >= LEAST_MARK) brush.text(middle, label, colours.ink, 0.45 * unit);
    }
    const movers = pieces.filter(({ is_mover }) => is_mover).map(({ cells }) => cells);
    brush.rimmed(movers, colours.mover, Math.max(LEAST_MARK, 0.8 * unit));
    brush.lines(
      movers.filter(({ length }) => length > 1).map((cells) => cells.slice(-1)),
      colours.card,
      0.25 * unit,
    );
  }
}
