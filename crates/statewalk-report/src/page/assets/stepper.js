// Goes through one search an expansion at a time: the state, what became of its successors, and the frontier.
/* global report, isShown, chosenInstance, onChoice, part, html, TOTAL, grouped, counted, writtenCost, CAN_INFLATE */
/* global Steps, Clock, Transport, readPalette, stepLegendOf, kindOf, paintState */
"use strict";

const MOST_SUCCESSORS = 50;
const MOST_WAITING = 8;
/** On a board of up to so many cells a side, each state in a list has a small picture. */
const MOST_THUMBNAIL_SIDE = 16;

/** @type {Record<Fate, string>} */
const FATES = {
  new: "new",
  improved: "improved",
  seen: "seen before",
  "dead-end": "pruned: a dead end",
  redundant: "pruned: a redundant move",
  dominated: "pruned: dominated",
  "beyond-bound": "pruned: beyond the bound",
  "outside-beam": "pruned: outside the beam",
  "passed-over": "pruned: left out of this pass",
};

class Stepper {
  element = part("#stepper", HTMLElement);
  picker = part("#step-strategy", HTMLSelectElement);
  transport = new Transport(this.element, () => this.draw());
  /** @type {Steps | null} */
  steps = null;
  /** The packed form of `steps`, which tells whether another search has been chosen. */
  packed = "";
  /** The search's expansions in all, recorded or not. */
  expanded = 0;
  /** What is on the screen, so that a frame that changes nothing draws nothing. */
  drawn = "";
  /** The canvases of the latest drawing, each with its state. @type {[HTMLCanvasElement, number][]} */
  pictures = [];

  constructor() {
    this.picker.addEventListener("change", () => void this.load());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
    addEventListener("resize", () => this.draw());
  }

  /** Offers the recorded searches that are shown. It opens on A*, whose steps explain the most. */
  offer() {
    const runs = CAN_INFLATE ? (chosenInstance()?.recorded?.runs ?? []) : [];
    const names = runs.filter((run) => run.steps && isShown(run)).map((run) => run.strategy);
    const chosen = [this.picker.value, ...names.filter((name) => name.startsWith("astar")), ...names];
    this.picker.replaceChildren(...names.map((name) => html("option", { value: name }, name)));
    this.picker.value = chosen.find((name) => names.includes(name)) ?? "";
    this.element.hidden = names.length === 0;
    return this.load();
  }

  async load() {
    const instance = chosenInstance();
    const run = instance?.recorded?.runs.find(({ strategy }) => strategy === this.picker.value);
    if (!instance || !run?.steps) return this.transport.pause();
    const packed = (this.packed = run.steps);
    this.element.ariaBusy = "true";
    const steps = await Steps.unpack(packed, instance.replay);
    // The reader may have moved on meanwhile.
    if (packed !== this.packed) return;
    [this.steps, this.expanded, this.drawn] = [steps, run.expanded, ""];
    part("#step-hint", HTMLElement).textContent = this.hint(run.strategy, steps);
    part("#step-legend", HTMLElement).replaceChildren(...stepLegendOf(steps));
    this.transport.setClock(new Clock([steps.expansions.length - 1], "steps"), this.transport.time);
    this.element.ariaBusy = "false";
  }

  /**
   * @param {string} strategy
   * @param {Steps} steps
   */
  hint(strategy, { expansions: { length }, heuristic, followsSteps }) {
    const all = counted(this.expanded, "expansion");
    return [
      length < this.expanded ? `Only the first ${grouped(length)} of the ${all} of ${strategy} are recorded.` : "",
      length < this.expanded ? "" : `The whole search of ${strategy}: ${all}.`,
      heuristic ? `The estimates are those of ${heuristic}.` : "",
      followsSteps ? "" : "It does not go by the puzzle's own steps, so it has no successors or frontier to show.",
    ].join(" ");
  }

  draw() {
    const [{ steps }, number, palette] = [this, Math.floor(this.transport.time) + 1, readPalette()];
    if (!steps) return;
    this.transport.say(`expansion ${grouped(number)} of ${grouped(this.expanded)}`);
    const frame = [number, innerWidth, palette.colours.card].join();
    if (frame === this.drawn) return;
    [this.drawn, this.pictures] = [frame, []];
    const [successors, frontier] = [steps.successors(number), steps.frontier(number)];
    const neighbours = steps.expansions[number - 1].isBackward ? "Predecessors" : "Successors";
    /** @type {(arrival: Arrival) => Node | string} */
    const fate = ({ fate }) => html("span", { class: "fate", style: `--key: var(--${kindOf(fate)})` }, FATES[fate]);
    /** @type {(arrival: Arrival) => Node | string} */
    const turn = ({ turn }) => (turn === Infinity ? "–" : turn === number + 1 ? "next" : grouped(turn));
    this.fill("#step-successors", neighbours, successors, MOST_SUCCESSORS, "fate", fate);
    this.fill("#step-frontier", "Frontier", frontier, MOST_WAITING, "turn", turn);
    const [board, { state }] = [this.fillState(steps, number), steps.expansions[number - 1]];
    if (board) paintState(board, steps, state, palette, number);
    for (const [canvas, state] of this.pictures) paintState(canvas, steps, state, palette);
  }

  /**
   * The headings and the values of a state's cost so far, and of its estimate and their sum if there is a heuristic.
   * @param {Steps} steps
   * @param {{state: number, cost: number | null, isBackward: boolean}} arrival
   */
  figures(steps, arrival) {
    const [{ cost }, estimate] = [arrival, steps.estimate(arrival)];
    const sum = cost === null || estimate === null ? null : cost + estimate;
    const informed = [
      [report.is_reward ? "bound" : "estimate", writtenCost(estimate)],
      ["sum", writtenCost(sum)],
    ];
    return [[TOTAL, writtenCost(cost)], ...(steps.heuristic ? informed : [])];
  }

  /**
   * @param {Steps} steps
   * @param {string} kind
   */
  canvas({ drawings }, kind) {
    if (!drawings) return undefined;
    const { columns, rows, scale } = drawings.replay;
    if (kind === "thumbnail" && Math.max(columns, rows) * scale > MOST_THUMBNAIL_SIDE) return undefined;
    const style = `--columns: ${columns * scale}; --aspect: ${Math.min(Math.max(columns / rows, 1 / 3), 6)}`;
    return html("canvas", { class: kind, style, role: "img", "aria-label": "The state on its board" });
  }

  /**
   * @param {Steps} steps
   * @param {number} number
   */
  fillState(steps, number) {
    const [expansion, board] = [steps.expansions[number - 1], this.canvas(steps, "board")];
    const [[, cost], ...rest] = this.figures(steps, expansion);
    const figures = [[`${TOTAL} ${expansion.isBackward ? "to the goal" : "so far"}`, cost], ...rest];
    const remark = expansion.isBackward ? ", backwards" : expansion.beginsAgain ? ", beginning again" : "";
    part("#step-state", HTMLElement).replaceChildren(
      html("figcaption", {}, `Expansion ${grouped(number)}${remark}`),
      ...(board ? [board] : []),
      html("p", { class: "state" }, steps.names[expansion.state]),
      html("dl", {}, ...figures.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value || "–")))),
    );
    return board;
  }

  /**
   * Lists the first `most` of `arrivals`, with a first column of this `heading`.
   * @param {string} selector
   * @param {string} title
   * @param {Arrival[]} arrivals
   * @param {number} most
   * @param {string} heading
   * @param {(arrival: Arrival) => Node | string} cell
   */
  fill(selector, title, arrivals, most, heading, cell) {
    const [{ steps }, figure] = [this, part(selector, HTMLElement)];
    figure.hidden = !steps?.followsSteps;
    if (!steps) return;
    const rows = arrivals.slice(0, most).map((arrival) => {
      const picture = this.canvas(steps, "thumbnail");
      if (picture) this.pictures.push([picture, arrival.state]);
      const way = arrival.isBackward ? "backwards" : heading === "fate" ? arrival.action : "";
      const name = html("span", { class: "state" }, steps.names[arrival.state]);
      const state = html("td", {}, html("b", {}, way), picture ?? "", name);
      const figures = this.figures(steps, arrival).map(([, value]) => html("td", { class: "number" }, value));
      return html("tr", {}, html("td", {}, cell(arrival)), state, ...figures);
    });
    const names = this.figures(steps, steps.expansions[0]).map(([name]) => html("th", { class: "number" }, name));
    const head = html("thead", {}, html("tr", {}, html("th", {}, heading), html("th", {}, "state"), ...names));
    const rest = arrivals.length > most ? `And ${grouped(arrivals.length - most)} more. ` : "";
    const never = heading === "turn" && arrivals.slice(0, most).some(({ turn }) => turn === Infinity);
    figure.replaceChildren(
      html("figcaption", {}, `${title}: ${counted(arrivals.length, "state")}`),
      html("div", { class: "rows", tabindex: 0 }, rows.length > 0 ? html("table", {}, head, html("tbody", {}, ...rows)) : ""),
      html("p", { class: "hint" }, rest + (never ? "A dash marks a state that no recorded step expands." : "")),
    );
  }
}

const stepper = new Stepper();
onChoice(() => void stepper.offer());
