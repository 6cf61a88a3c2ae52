// One strategy's panel in a replay: its board at a moment of its plan or of its search, and its verdict.
/* global html, grouped, nameTags, resultOf, Brush, Trail, LEAST_MARK, paintGoals, paintPieces */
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
 * @property {number | null} planIndex Equal plans have one index.
 * @property {Steps | null} steps
 * @property {Ground} ground
 * @property {Region | null} region
 */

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
    this.caption = html("figcaption");
    this.count = html("span", { class: "count" });
    this.element = html(
      "figure",
      { class: verdict.standing },
      this.caption,
      this.canvas,
      html("div", { class: "meter" }),
      html("p", {}, html("b", {}, resultOf(verdict)), this.count, html("small", {}, verdict.remark)),
    );
  }

  /** Panels with one key show the same in the plans' view. */
  get key() {
    const { planIndex, verdict } = this.recording;
    return `${planIndex} ${verdict.result} ${verdict.standing}`;
  }

  /**
   * Shows it under the names of these `strategies`, or hides it if there are none.
   * @param {string[]} strategies
   */
  standFor(strategies) {
    this.element.hidden = strategies.length === 0;
    this.caption.replaceChildren(...nameTags(strategies));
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
    const { canvas, element } = this;
    const length = this.length(isOfPlans);
    const [time, isOver] = [Math.min(clock, length), clock >= length];
    const count = this.#describe(isOfPlans, Math.floor(time));
    this.count.textContent = count;
    canvas.setAttribute("aria-label", `The ${isOfPlans ? "plan" : "search"} of ${this.strategy}: ${count}`);
    element.classList.toggle("over", isOver);
    element.style.setProperty("--done", isOver ? "100%" : `${(100 * time) / length}%`);

    const frame = [isOfPlans, time, isOver, topLayer, canvas.clientWidth, palette.colours.card].join();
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
    const [{ planIndex, region, plan }, count] = [this.recording, grouped(time)];
    if (!isOfPlans) return region ? `${count} expanded` : "search not recorded";
    return planIndex === null ? "" : `step ${count} of ${grouped(plan.steps)}`;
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
    paintPieces(brush, this.replay, this.recording.plan, time);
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
    const { region, steps } = this.recording;
    // While its expansions are recorded one by one, the board is that of the state being expanded.
    const state = isOver ? undefined : steps?.expansions[expansions - 1]?.state;
    const { ground, plan } = (state !== undefined && steps?.drawings) || this.recording;
    region?.paint(brush, expansions, topLayer);
    ground.seek(state ?? 0);
    ground.paintSquares(brush);
    if (isOver) this.#paintTrails(brush, Infinity, [brush.colours.route]);
    this.#paintEnds(brush);
    ground.paintItems(brush);
    if (state !== undefined || expansions === 0 || (isOver && !plan.tracks.some((it) => it.is_mover && it.is_traced))) {
      paintPieces(brush, this.replay, plan, state ?? 0);
    }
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
    paintGoals(brush, this.replay);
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
}
