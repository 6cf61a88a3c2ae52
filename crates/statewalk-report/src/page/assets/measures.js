// What the charts measure, and their scales. Strategies differ by powers of ten, so every scale of work is logarithmic.
/* global grouped */
/* exported MEASURES, TIME, logScale, linearScale, reading, isHollow */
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
    format: grouped,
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
    format: (bytes) => scaled(bytes, 1024, [" B", " KiB", " MiB", " GiB", " TiB"]),
  },
];
const TIME = MEASURES[1];

/**
 * Three digits, in the first of `units` that needs no more.
 * @param {number} value
 * @param {number} step
 * @param {string[]} units
 * @returns {string}
 */
function scaled(value, step, [unit, ...larger], isWhole = true) {
  if (value >= 999.5 && larger.length > 0) return scaled(value / step, step, larger, false);
  const digits = isWhole ? 0 : Number(value < 99.95) + Number(value < 9.995);
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit;
}

/**
 * @typedef {object} Scale
 * @property {{at: number, text: string}[]} ticks
 * @property {(value: number) => number} share From 0 to 1.
 */

/**
 * A scale between two whole powers of the measure's base, both of which are among its ticks.
 * @param {Measure} measure
 * @param {number[]} values
 * @param {number} mostTicks
 * @returns {Scale}
 */
function logScale({ base, least, format }, values, mostTicks) {
  /** @param {number} value */
  const power = (value) => Math.log(Math.max(value, least)) / Math.log(base);
  const low = Math.floor(Math.min(...values.map(power)) + 1e-9);
  const reach = Math.max(1, Math.ceil(Math.max(...values.map(power)) - 1e-9) - low);
  const stride = Math.ceil(reach / (mostTicks - 1));
  const gaps = Math.ceil(reach / stride);
  const ticks = Array.from({ length: gaps + 1 }, (_, index) => base ** (low + index * stride));
  return {
    ticks: ticks.map((at) => ({ at, text: format(at).replace(/\.0+ /, " ") })),
    share: (value) => (power(value) - low) / (gaps * stride),
  };
}

/**
 * A scale between two round numbers, both of which are among its ticks.
 * @param {number[]} values
 * @returns {Scale}
 */
function linearScale(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max((most - least) / 5 || Math.abs(most) / 100, values.every(Number.isInteger) ? 1 : 1e-12);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const low = Math.floor(least / step);
  const gaps = Math.max(1, Math.ceil(most / step) - low);
  const ticks = Array.from({ length: gaps + 1 }, (_, index) => (low + index) * step);
  return {
    ticks: ticks.map((at) => ({ at, text: at.toLocaleString("en", { maximumSignificantDigits: 12 }) })),
    share: (value) => (value / step - low) / gaps,
  };
}

/**
 * @param {Measure} measure
 * @param {Work} work
 */
function reading(measure, { stopped, ran, instances, [measure.key]: value }) {
  return `${stopped ? "≥ " : ""}${measure.format(value)}${ran < instances ? ` on ${grouped(ran)} of ${grouped(instances)}` : ""}`;
}

/**
 * Whether a figure is not to be taken at its face value.
 * @param {Work} work
 */
function isHollow({ stopped, ran, instances }) {
  return stopped || ran < instances;
}
