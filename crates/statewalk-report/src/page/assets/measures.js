// What the charts measure. Strategies differ by powers of ten, so every scale of work is logarithmic.
/* exported MEASURES, logScale, reading, isHollow */
"use strict";

/**
 * @typedef {object} Measure
 * @property {"expanded" | "seconds" | "peak_bytes"} key
 * @property {string} title
 * @property {number} base The ratio of one grid line to the one before.
 * @property {number} least What stands in for zero, which has no logarithm.
 * @property {(value: number) => string} format
 */

/** @type {Measure[]} */
const MEASURES = [
  {
    key: "expanded",
    title: "States expanded",
    base: 10,
    least: 1,
    format: (count) => scaled(count, 1000, ["", "k", "M", "G"]),
  },
  {
    key: "seconds",
    title: "Time",
    base: 10,
    least: 1e-7,
    format: (seconds) => scaled(seconds * 1e9, 1000, [" ns", " µs", " ms", " s"]),
  },
  {
    key: "peak_bytes",
    title: "Peak memory",
    base: 4,
    least: 1,
    format: (bytes) => scaled(bytes, 1024, [" B", " KiB", " MiB", " GiB"]),
  },
];

/**
 * Three digits, in the first of `units` that needs no more.
 * @param {number} value
 * @param {number} step
 * @param {string[]} units
 * @returns {string}
 */
function scaled(value, step, [unit, ...larger]) {
  if (value >= 999.5 && larger.length > 0) return scaled(value / step, step, larger);
  return Number(value.toPrecision(3)) + unit;
}

/**
 * A scale from a whole power of the measure's base, with at most `mostTicks` powers marked.
 * @param {Measure} measure
 * @param {Work[]} work
 * @param {number} mostTicks
 */
function logScale({ key, base, least }, work, mostTicks) {
  /** @param {number} value */
  const power = (value) => Math.log(Math.max(value, least)) / Math.log(base);
  const powers = work.map((run) => power(run[key]));
  const low = Math.floor(Math.min(...powers));
  const span = Math.max(1, Math.max(...powers) - low);
  const stride = Math.ceil((Math.floor(span) + 1) / mostTicks);
  return {
    ticks: Array.from({ length: Math.floor(span / stride) + 1 }, (_, i) => base ** (low + i * stride)),
    /** @param {number} value */
    share: (value) => (power(value) - low) / span,
  };
}

/**
 * @param {Measure} measure
 * @param {Work} work
 */
function reading(measure, { stopped, ran, instances, [measure.key]: value }) {
  return `${stopped ? "≥ " : ""}${measure.format(value)}${ran < instances ? ` on ${ran} of ${instances}` : ""}`;
}

/**
 * Whether a figure is not to be taken at its face value.
 * @param {Work} work
 */
function isHollow({ stopped, ran, instances }) {
  return stopped || ran < instances;
}
