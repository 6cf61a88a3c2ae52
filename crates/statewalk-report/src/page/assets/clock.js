// The one clock of a replay, which counts the steps of the plans or the expansions of the searches.
/* exported Clock */
"use strict";

const MOST_STOPS = 400;
const STOP_MILLISECONDS = 300;
/** The most that the shortest plan takes to play, and then the rest of the longest. */
const PLAN_MILLISECONDS = 12000;
const SEARCH_MILLISECONDS = 9000;
/** For each expansion of a search that is read step by step. */
const READING_MILLISECONDS = 700;

class Clock {
  /**
   * If `lengths` differ much, it speeds up, so that both the shortest and the longest can be followed.
   * @param {number[]} lengths
   * @param {"plans" | "searches" | "steps"} kind
   */
  constructor(lengths, kind) {
    const longest = Math.max(0, ...lengths);
    const shortest = Math.min(longest, ...lengths.filter(Boolean));
    this.kind = kind;
    this.isOfPlans = kind === "plans";
    this.longest = longest;
    /** The slider's last stop. */
    this.end = Math.min(longest, MOST_STOPS);
    this.speedsUp = longest > this.end && longest > 2 * shortest;
    /** @param {number} share */
    const time = (share) =>
      this.speedsUp ? shortest * Math.expm1(share * Math.log1p(longest / shortest)) : share * longest;
    /** The time at each stop. Each is later than the one before. */
    this.times = Array.from({ length: this.end + 1 }, (_, stop) =>
      stop === 0 ? 0 : Math.max(stop, Math.round(time(stop / this.end))),
    );
    this.firstFinish = this.stopAt(shortest);
  }

  /** @param {number} time */
  stopAt(time) {
    return this.times.findLastIndex((other) => other <= time);
  }

  /** @param {number} position A stop, with a fraction between two. */
  timeAt(position) {
    const [from, to] = [this.times[Math.floor(position)], this.times[Math.ceil(position)]];
    return from + (to - from) * (position % 1);
  }

  /**
   * The stop of `time`, with a fraction between two.
   * @param {number} time
   */
  positionAt(time) {
    const stop = this.stopAt(time);
    return stop === this.end ? stop : stop + (time - this.times[stop]) / (this.times[stop + 1] - this.times[stop]);
  }

  /**
   * Where playing from `time` for so many `milliseconds` ends.
   * @param {number} time
   * @param {number} milliseconds
   */
  advance(time, milliseconds) {
    if (this.kind === "steps") return Math.min(this.longest, time + milliseconds / READING_MILLISECONDS);
    const position = this.positionAt(time);
    const stops = position < this.firstFinish ? this.firstFinish : this.end - this.firstFinish;
    const pace = this.isOfPlans ? PLAN_MILLISECONDS / stops : SEARCH_MILLISECONDS / this.end;
    return this.timeAt(Math.min(this.end, position + milliseconds / Math.min(pace, STOP_MILLISECONDS)));
  }
}
