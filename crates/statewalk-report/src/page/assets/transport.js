// The buttons, the slider and the keys that step, play and set the speed.
/* global Clock */
/* exported Transport */
"use strict";

/** @type {Transport[]} */
const transports = [];

class Transport {
  clock = new Clock([], "plans");
  /** In steps or expansions, with a fraction while it plays. */
  time = 0;
  /** The animation frame that is waited for, or 0 when paused. */
  request = 0;

  /**
   * @param {HTMLElement} element Holds the controls, and what they move.
   * @param {() => void} draw
   */
  constructor(element, draw) {
    /** @type {(selector: string) => any} */
    const control = (selector) => element.querySelector(`.controls ${selector}`);
    this.element = element;
    this.draw = draw;
    /** @type {HTMLButtonElement} */
    this.button = control(".play");
    /** @type {HTMLInputElement} */
    this.slider = control("[type=range]");
    /** @type {HTMLSelectElement} */
    this.speed = control(".speed");
    /** @type {HTMLElement} */
    this.reading = control(".clock");
    this.button.addEventListener("click", () => this.toggle());
    control(".back").addEventListener("click", () => this.step(-1));
    control(".forward").addEventListener("click", () => this.step(1));
    this.slider.addEventListener("input", () => this.stopAt(this.clock.timeAt(this.slider.valueAsNumber)));
    transports.push(this);
  }

  /**
   * Goes to `time` on another clock. If it was playing, it plays on.
   * @param {Clock} clock
   * @param {number} time
   */
  setClock(clock, time) {
    [this.clock, this.time] = [clock, Math.min(this.request ? time : Math.floor(time), clock.longest)];
    this.slider.max = `${clock.end}`;
    this.slider.disabled = this.button.disabled = clock.end === 0;
    this.draw();
  }

  /**
   * Shows the position on the slider, and in these words.
   * @param {string} text
   */
  say(text) {
    this.reading.textContent = text;
    this.slider.valueAsNumber = this.clock.stopAt(this.time);
    this.slider.setAttribute("aria-valuetext", text);
  }

  toggle() {
    if (this.request || this.clock.end === 0) return this.pause();
    let before = performance.now();
    const frame = () => {
      const now = performance.now();
      this.time = this.clock.advance(this.time, (now - before) * Number(this.speed.value));
      before = now;
      if (this.time === this.clock.longest) return this.pause();
      this.request = requestAnimationFrame(frame);
      this.draw();
    };
    this.time %= this.clock.longest;
    this.button.textContent = "Pause";
    frame();
  }

  /** Stops at the last whole step. */
  pause() {
    this.stopAt(this.time);
  }

  /** @param {number} count */
  step(count) {
    this.stopAt(Math.floor(this.time) + count);
  }

  /** @param {number} time */
  stopAt(time) {
    cancelAnimationFrame(this.request);
    [this.request, this.time] = [0, Math.max(0, Math.min(this.clock.longest, Math.floor(time)))];
    this.button.textContent = "Play";
    this.draw();
  }

  /** @param {number} change */
  changeSpeed(change) {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.length - 1, this.speed.selectedIndex + change));
  }

  /**
   * What a key does, unless it is for the control that has the focus.
   * @param {string} key
   * @param {Element} target
   */
  actionOf(key, target) {
    if (target.matches("select, .rows, .table, svg") || (key === " " && target.matches("button, summary, [type=checkbox]"))) {
      return undefined;
    }
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      "-": () => this.changeSpeed(-1),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      // Elsewhere these scroll the page.
      ...(target === this.slider && { Home: () => this.stopAt(0), End: () => this.stopAt(Infinity) }),
    };
    return actions[key];
  }

  /** How many pixels of its height are in the window. */
  get visibleHeight() {
    const { top, bottom } = this.element.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }
}

// A key is for the transport that has the focus, or else for the one that is most in view.
addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
  const inView = transports.filter((it) => it.visibleHeight > 0).sort((a, b) => b.visibleHeight - a.visibleHeight);
  const action = (transports.find(({ element }) => element.contains(target)) ?? inView[0])?.actionOf(key, target);
  if (!action) return;
  event.preventDefault();
  action();
});
