// The first expansions of one search, unpacked, and its frontier after any of them.
/* global report, inflate, inflateJson, Plan, Ground */
/* exported Steps */
"use strict";

/**
 * @typedef {object} Arrival A start, or a successor as one expansion listed it. Expansions are numbered from 1.
 * @property {number} state
 * @property {number} listed The expansion that listed it, or 0.
 * @property {string} action
 * @property {number | null} cost
 * @property {Fate} fate
 * @property {number} left The expansion by which it has left the frontier.
 * @property {number} turn The expansion that is its own. Like `left`, it is infinite if none is recorded.
 * @property {boolean} isBackward
 */

class Steps {
  /**
   * @param {string} packed
   * @param {Replay | null} replay
   */
  static async unpack(packed, replay) {
    /** @type {PackedSteps} */
    const steps = await inflateJson(packed);
    if (!replay || !steps.drawings) return new Steps(steps, null);
    const plan = new Plan(steps.drawings);
    return new Steps(steps, { replay, plan, ground: new Ground(replay, await inflate(replay.ground), plan.changes) });
  }

  /**
   * @param {PackedSteps} packed
   * @param {{replay: Replay, plan: Plan, ground: Ground} | null} drawings The steps of their plan are the states.
   */
  constructor({ heuristic, names, estimates, expansions, arrivals }, drawings) {
    this.heuristic = heuristic;
    this.names = names;
    this.estimates = estimates;
    this.drawings = drawings;
    this.expansions = expansions.map(([state, cost, isBackward, beginsAgain]) => {
      return { state, cost, isBackward, beginsAgain };
    });
    /** Whether the search goes by the problem's own steps, so that it has successors and a frontier to show. */
    this.followsSteps = arrivals !== null;
    /** @type {Arrival[]} */
    this.arrivals = (arrivals ?? []).map(([state, listed, action, cost, fate, wait, isExpanded, isBackward]) => {
      const left = listed + (wait ?? Infinity);
      return { state, listed, action, cost, fate, left, turn: isExpanded ? left : Infinity, isBackward };
    });
  }

  /**
   * The estimate of a state, which a backward search does not use.
   * @param {{state: number, isBackward: boolean}} arrival
   */
  estimate({ state, isBackward }) {
    return isBackward ? null : this.estimates[state];
  }

  /** @param {number} number */
  successors(number) {
    return this.arrivals.filter(({ listed }) => listed === number);
  }

  /**
   * The states that wait after an expansion, in the order in which they are expanded. The rest follow, the best first.
   * @param {number} number
   */
  frontier(number) {
    const waiting = this.arrivals.filter(({ listed, left }) => listed <= number && number < left);
    /** @param {Arrival} arrival */
    const sum = (arrival) => ((arrival.cost ?? 0) + (this.estimate(arrival) ?? 0)) * (report.is_reward ? -1 : 1);
    return waiting.sort((a, b) => a.turn - b.turn || sum(a) - sum(b));
  }
}
