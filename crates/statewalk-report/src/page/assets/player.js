// The player: one clock, which counts the steps of the plans or the expansions of the searches, drives
// every strategy's panel.
/* global isShown, chosenInstance, onChoice, part, fillList, inflate, inflateJson */
/* global Plan, Ground, Region, Panel, readPalette, legendOf, hintOf */
"use strict";

const MOST_STOPS = 400;
const STEP_MILLISECONDS = 300;
const MOST_PLAN_MILLISECONDS = 20000;
const MOST_SEARCH_MILLISECONDS = 9000;

/**
 * The time at each stop of the slider. Each is later than the one before, so every key press shows. If
 * `lengths` differ much, the clock speeds up, so that both the shortest and the longest can be followed.
 * @param {number[]} lengths
 */
function stopsOf(lengths) {
  const longest = Math.max(0, ...lengths);
  const [shortest, count] = [Math.min(...lengths.filter(Boolean)), Math.min(longest, MOST_STOPS)];
  const speedsUp = longest > count && longest > 2 * shortest;
  /** @param {number} share */
  const time = (share) => (speedsUp ? shortest * Math.expm1(share * Math.log1p(longest / shortest)) : share * longest);
  const times = Array.from({ length: count + 1 }, (_, stop) => stop && Math.max(stop, Math.round(time(stop / count))));
  return { times, speedsUp };
}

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
  /** The time at each stop of the slider. */
  times = [0];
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

  get isOfPlans() {
    return this.mode.value === "plans";
  }

  /** @param {Instance | undefined} instance */
  async load(instance) {
    const replay = instance?.replay ?? null;
    fillList("#replay-notes", instance?.replay_notes ?? []);
    if (replay === this.replay) return this.arrange(this.position < this.times.length - 1 ? this.times[Math.floor(this.position)] : Infinity);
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
    panels.style.setProperty("--aspect", `${Math.min(Math.max(replay.columns / replay.rows, 1 / 3), 7)}`);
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
    const { replay, isOfPlans, panels } = this;
    if (!replay || panels.length === 0) return;
    for (const panel of panels) panel.element.hidden = !isShown(panel);
    const [shown, recordings] = [panels.filter(isShown), panels.map((panel) => panel.recording)];
    const { times, speedsUp } = stopsOf(shown.map((panel) => panel.length(isOfPlans)));
    const topLayer = this.mode.value === "visits" ? Math.max(1, ...recordings.map(({ region }) => region?.topLayer ?? 0)) : 0;
    Object.assign(this, { times, topLayer, position: times.findLastIndex((stop) => stop <= time) });
    this.slider.max = `${times.length - 1}`;
    this.slider.disabled = this.button.disabled = times.length === 1;
    part("#legend", HTMLElement).replaceChildren(...legendOf(replay, recordings[0], { isOfPlans, topLayer }));
    part("#replay-hint", HTMLElement).textContent = hintOf(replay, shown.map((panel) => panel.recording), isOfPlans, speedsUp);
    this.pause();
  }

  draw() {
    const { times, position, isOfPlans, topLayer } = this;
    const [from, to] = [times[Math.floor(position)], times[Math.ceil(position)]];
    const glides = isOfPlans && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const time = glides ? from + (to - from) * (position % 1) : from;
    for (const panel of this.panels.filter(isShown)) panel.show({ isOfPlans, time, topLayer }, this.palette);
    const count = Math.floor(time).toLocaleString("en");
    const text = isOfPlans ? `step ${count}` : `${count} expanded`;
    part("#clock", HTMLElement).textContent = text;
    this.slider.valueAsNumber = Math.floor(position);
    this.slider.setAttribute("aria-valuetext", text);
  }

  play() {
    const end = this.times.length - 1;
    const duration = Math.min(end * STEP_MILLISECONDS, this.isOfPlans ? MOST_PLAN_MILLISECONDS : MOST_SEARCH_MILLISECONDS);
    const [from, began] = [this.position % end, performance.now()];
    const frame = () => {
      this.position = Math.min(end, from + (end * (performance.now() - began)) / duration);
      if (this.position === end) return this.pause();
      this.draw();
      this.request = requestAnimationFrame(frame);
    };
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
