// The player: its controls and one clock drive every strategy's panel.
/* global isShown, chosenInstance, onChoice, part, fillList, inflate, inflateJson */
/* global Plan, Ground, Region, Panel, Clock, readPalette, legendOf, hintOf */
"use strict";

/**
 * @param {Replay} replay
 * @param {Map<string, Verdict>} verdicts
 * @returns {Promise<Recording[]>}
 */
async function unpack(replay, verdicts) {
  const shades = await inflate(replay.ground);
  const recordings = replay.runs.map(async ({ strategy, search, plan: packed }) => {
    const [verdict, plan] = [verdicts.get(strategy), new Plan(await inflateJson(packed ?? replay.start))];
    const region = search && new Region(replay, search, await inflate(search.layers));
    const ground = new Ground(replay, shades, plan.changes);
    return verdict ? [{ strategy, verdict, plan, hasPlan: packed !== null, ground, region }] : [];
  });
  return (await Promise.all(recordings)).flat();
}

class Player {
  element = part("#player", HTMLElement);
  slider = part("#position", HTMLInputElement);
  button = part("#play", HTMLButtonElement);
  mode = part("#mode", HTMLSelectElement);
  palette = readPalette();
  /** @type {Replay | null} */
  replay = null;
  /** @type {Panel[]} */
  panels = [];
  clock = new Clock([], true);
  /** The slider's stop, with a fraction while it plays. */
  position = 0;
  /** The highest layer of any panel, so that all share one scale of visits; or 0, to colour by order. */
  topLayer = 0;
  /** Once the reader has chosen a mode, it stays from instance to instance. */
  isModeChosen = false;
  /** The animation frame that is waited for, or 0 when paused. */
  request = 0;

  constructor() {
    this.button.addEventListener("click", () => (this.request ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => {
      this.position = this.slider.valueAsNumber;
      this.pause();
    });
    this.mode.addEventListener("change", () => {
      this.isModeChosen = true;
      this.arrange(Infinity);
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.palette = readPalette();
      this.draw();
    });
    addEventListener("resize", () => this.draw());
    part("#enlarge", HTMLElement).addEventListener("change", () => this.draw());
  }

  /** @param {Instance | undefined} instance */
  async load(instance) {
    const replay = instance?.replay ?? null;
    fillList("#replay-notes", instance?.replay_notes ?? []);
    const isOver = this.position === this.clock.end;
    if (replay === this.replay) return this.arrange(isOver ? Infinity : this.clock.timeAt(this.position));
    [this.replay, this.panels] = [replay, []];
    this.pause();
    this.element.hidden = !replay;
    if (!replay) return;
    this.element.ariaBusy = "true";
    const recordings = await unpack(replay, new Map(instance?.verdicts));
    // The reader may have moved on meanwhile.
    if (replay !== this.replay) return;
    this.panels = recordings.map((recording) => new Panel(replay, recording));
    const panels = part("#panels", HTMLElement);
    panels.replaceChildren(...this.panels.map((panel) => panel.element));
    panels.style.setProperty("--columns", `${replay.columns * replay.scale}`);
    panels.style.setProperty("--aspect", `${Math.min(Math.max(replay.columns / replay.rows, 1 / 3), 6)}`);
    this.offerModes(replay, recordings);
    this.arrange(Infinity);
    this.element.ariaBusy = "false";
  }

  /**
   * Opens on the plans, unless they are mere routes, which the searches show too.
   * @param {Replay} replay
   * @param {Recording[]} recordings
   */
  offerModes(replay, recordings) {
    const hasSearches = recordings.some(({ region }) => region);
    const isRoute = recordings.every(({ plan }) => plan.tracks.flatMap(({ places }) => places[0].cells).length === 1);
    const prefersSearches = (isRoute && !replay.item_names) || !recordings.some(({ hasPlan }) => hasPlan);
    this.mode.hidden = !hasSearches;
    if (!hasSearches || !this.isModeChosen) this.mode.value = hasSearches && prefersSearches ? "order" : "plans";
  }

  /**
   * Fits the clock and the words to the mode and to the strategies that are shown, and goes to `time`.
   * @param {number} time
   */
  arrange(time) {
    const { replay, panels } = this;
    if (!replay || panels.length === 0) return;
    for (const panel of panels) panel.element.hidden = !isShown(panel);
    const [shown, isOfPlans] = [panels.filter(isShown), this.mode.value === "plans"];
    const topLayers = panels.map(({ recording }) => recording.region?.topLayer ?? 0);
    this.topLayer = this.mode.value === "visits" ? Math.max(1, ...topLayers) : 0;
    this.clock = new Clock(
      shown.map((panel) => panel.length(isOfPlans)),
      isOfPlans,
    );
    this.position = this.clock.stopAt(time);
    this.slider.max = `${this.clock.end}`;
    this.slider.disabled = this.button.disabled = this.clock.end === 0;
    part("#legend", HTMLElement).replaceChildren(...legendOf(replay, panels[0].recording, isOfPlans, this.topLayer));
    part("#replay-hint", HTMLElement).textContent = hintOf(
      replay,
      shown.map((panel) => panel.recording),
      this.clock,
    );
    this.pause();
  }

  draw() {
    const { clock, position, topLayer } = this;
    const { isOfPlans } = clock;
    const glides = isOfPlans && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const time = clock.timeAt(glides ? position : Math.floor(position));
    for (const panel of this.panels.filter(isShown)) panel.show({ isOfPlans, time, topLayer }, this.palette);
    const count = Math.floor(time).toLocaleString("en");
    const text = isOfPlans ? `step ${count}` : `${count} expanded`;
    part("#clock", HTMLElement).textContent = text;
    this.slider.valueAsNumber = Math.floor(position);
    this.slider.setAttribute("aria-valuetext", text);
  }

  play() {
    let before = performance.now();
    const frame = () => {
      const now = performance.now();
      this.position = this.clock.advance(this.position, now - before);
      before = now;
      if (this.position === this.clock.end) return this.pause();
      this.draw();
      this.request = requestAnimationFrame(frame);
    };
    this.position %= this.clock.end;
    this.button.textContent = "Pause";
    frame();
  }

  /** Stops at the last whole step. */
  pause() {
    cancelAnimationFrame(this.request);
    [this.request, this.position] = [0, Math.floor(this.position)];
    this.button.textContent = "Play";
    this.draw();
  }
}

const player = new Player();
onChoice(() => void player.load(chosenInstance()));
