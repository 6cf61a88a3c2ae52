// The player: one transport drives every strategy's panel.
/* global isShown, chosenInstance, onChoice, part, fillList, grouped, CAN_INFLATE, inflate, inflateJson */
/* global Plan, Ground, Region, Steps, Panel, Clock, Transport, readPalette, legendOf, hintOf */
"use strict";

const CANNOT_INFLATE =
  "There is no replay, because this browser cannot unpack it. That takes DecompressionStream, which browsers have had since 2023.";

/**
 * @param {Instance} instance
 * @param {Replay} replay
 * @returns {Promise<Recording[]>}
 */
async function unpack(instance, replay) {
  const [shades, verdicts] = [await inflate(replay.ground), new Map(instance.verdicts)];
  const recordings = replay.runs.map(async ({ strategy, search, plan: planIndex }, index) => {
    const plan = new Plan(await inflateJson(replay.plans[planIndex ?? -1] ?? replay.start));
    const region = search && new Region(replay, search, await inflate(search.layers));
    const packed = instance.recorded?.runs[index]?.steps;
    const steps = region && packed ? await Steps.unpack(packed, replay) : null;
    const [verdict, ground] = [verdicts.get(strategy), new Ground(replay, shades, plan.changes)];
    return verdict ? [{ strategy, verdict, plan, planIndex, ground, region, steps }] : [];
  });
  return (await Promise.all(recordings)).flat();
}

class Player {
  element = part("#player", HTMLElement);
  mode = part("#mode", HTMLSelectElement);
  transport = new Transport(this.element, () => this.draw());
  palette = readPalette();
  /** @type {Replay | null} */
  replay = null;
  /** @type {Panel[]} */
  panels = [];
  /** The highest layer of any panel, so that all share one scale of visits; or 0, to colour by order. */
  topLayer = 0;
  /** Once the reader has chosen a mode, it stays from instance to instance. */
  isModeChosen = false;

  constructor() {
    this.mode.addEventListener("change", () => {
      this.isModeChosen = true;
      this.arrange();
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.palette = readPalette();
      this.arrange();
    });
    addEventListener("resize", () => this.draw());
    part("#enlarge", HTMLElement).addEventListener("change", () => this.draw());
  }

  /** @param {Instance | undefined} instance */
  async load(instance) {
    const replay = CAN_INFLATE ? (instance?.replay ?? null) : null;
    fillList("#replay-notes", CAN_INFLATE || !instance?.recorded ? (instance?.replay_notes ?? []) : [CANNOT_INFLATE]);
    if (replay === this.replay) return this.arrange();
    [this.replay, this.panels] = [replay, []];
    this.transport.pause();
    this.element.hidden = !replay;
    if (!instance || !replay) return;
    this.element.ariaBusy = "true";
    const recordings = await unpack(instance, replay);
    // The reader may have moved on meanwhile.
    if (replay !== this.replay) return;
    this.panels = recordings.map((recording) => new Panel(replay, recording));
    const panels = part("#panels", HTMLElement);
    panels.replaceChildren(...this.panels.map((panel) => panel.element));
    panels.style.setProperty("--columns", `${replay.columns * replay.scale}`);
    panels.style.setProperty("--aspect", `${Math.min(Math.max(replay.columns / replay.rows, 1 / 3), 6)}`);
    this.offerModes(replay, recordings);
    this.transport.time = this.transport.clock.longest;
    this.arrange();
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
    const prefersSearches = (isRoute && !replay.item_names) || recordings.every(({ planIndex }) => planIndex === null);
    this.mode.hidden = !hasSearches;
    if (!hasSearches || !this.isModeChosen) this.mode.value = hasSearches && prefersSearches ? "order" : "plans";
  }

  /** Fits the panels, the clock and the words to the mode and to the strategies that are shown. */
  arrange() {
    const { replay, panels } = this;
    if (!replay || panels.length === 0) return;
    const [shown, isOfPlans] = [panels.filter(isShown), this.mode.value === "plans"];
    for (const panel of panels) {
      const alike = shown.filter((other) => other === panel || (isOfPlans && other.key === panel.key));
      panel.standFor(alike[0] === panel ? alike.map(({ strategy }) => strategy) : []);
    }
    const topLayers = panels.map(({ recording }) => recording.region?.topLayer ?? 0);
    this.topLayer = this.mode.value === "visits" ? Math.max(1, ...topLayers) : 0;
    const lengths = shown.map((panel) => panel.length(isOfPlans));
    const clock = new Clock(lengths, isOfPlans ? "plans" : "searches");
    const recordings = shown.map((panel) => panel.recording);
    const keys = recordings.length > 0 ? legendOf(replay, recordings, isOfPlans, this.topLayer, this.palette) : [];
    part("#legend", HTMLElement).replaceChildren(...keys);
    part("#replay-hint", HTMLElement).textContent = hintOf(replay, recordings, clock);
    this.transport.setClock(clock, this.timeOn(clock));
  }

  /**
   * The reader's position on another clock. Between steps and expansions, it is the same share of the slider.
   * @param {Clock} next
   */
  timeOn(next) {
    const { clock, time } = this.transport;
    if (time >= clock.longest) return next.longest;
    return clock.kind === next.kind ? time : next.timeAt((next.end * clock.positionAt(time)) / clock.end);
  }

  draw() {
    const [{ topLayer }, { isOfPlans }] = [this, this.transport.clock];
    const glides = isOfPlans && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const whole = Math.floor(this.transport.time);
    const moment = { isOfPlans, time: glides ? this.transport.time : whole, topLayer };
    for (const panel of this.panels.filter(({ element }) => !element.hidden)) panel.show(moment, this.palette);
    this.transport.say(isOfPlans ? `step ${grouped(whole)}` : `${grouped(whole)} expanded`);
  }
}

const player = new Player();
onChoice(() => void player.load(chosenInstance()));
