// A chart of lines. A pointer, a finger or the arrow keys move a cursor across it, and its key gives the values there.
/* global html, svg */
/* exported plot */
"use strict";

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {number} look Chooses its colour, marker and dashes. At -1 it is in the colour of the text.
 * @property {{points: number[][], dashes?: string}[]} lines
 * @property {{x: number, y: number, tip: string, hollow?: boolean}[]} marks
 * @property {(stop: number) => string} reading Its value at the stop with this index.
 *
 * @typedef {object} Chart
 * @property {string} label
 * @property {string[]} titles The lines under the horizontal axis.
 * @property {Scale} x
 * @property {Scale} y
 * @property {Series[]} series
 * @property {{at: number, heading: string}[]} stops The places of the cursor, from left to right.
 * @property {number} [first] The stop that it begins at, if not the last.
 */

const LINE_HEIGHT = 14;
const CHARACTER_WIDTH = 7.4;
const PLOT_HEIGHT = 240;

/** With the dashes, these tell lines apart where colour cannot. */
const MARKERS = [
  "M-3.5 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0",
  "M-3-3h6v6h-6z",
  "M0-4L4 3H-4z",
  "M0-4.5L4.5 0 0 4.5-4.5 0z",
  "M0 4L4-3H-4z",
];
const DASHES = ["none", "7 3", "2 3"];

/**
 * @param {Pick<Series, "look" | "lines" | "marks">} series
 * @param {(point: number[]) => number[]} place
 */
function drawnSeries({ look, lines, marks }, place) {
  const index = Math.max(0, look);
  const [d, usual] = [MARKERS[index % MARKERS.length], DASHES[Math.floor(index / MARKERS.length) % DASHES.length]];
  return svg(
    "g",
    { class: "series", style: `--colour: var(${look < 0 ? "--ink" : `--series-${look % 15}`})` },
    ...lines.map(({ points, dashes }) =>
      svg("polyline", { points: points.map(place).join(" "), "stroke-dasharray": dashes ?? usual }),
    ),
    ...marks.map(({ x, y, tip, hollow }) =>
      svg("path", { d, transform: `translate(${place([x, y])})`, class: hollow ? "hollow" : "" }, svg("title", {}, tip)),
    ),
  );
}

/** @param {Series} series */
function keyEntry({ name, look, lines, marks }) {
  const line = { points: [0, 28].map((x) => [x, 6]), dashes: lines[0]?.dashes };
  const sample = drawnSeries({ look, lines: [line], marks: marks.length ? [{ x: 14, y: 6, tip: name }] : [] }, (at) => at);
  return html("span", {}, svg("svg", { width: 28, height: 12, "aria-hidden": "true" }, sample), name, html("b"));
}

/**
 * @param {Chart} chart
 * @param {{left: number, right: number, bottom: number}} frame
 * @param {(point: number[]) => number[]} place
 */
function drawnAxes({ x, y, titles }, { left, right, bottom }, place) {
  const parts = y.ticks.flatMap(({ at, text }) => {
    const height = place([x.ticks[0].at, at])[1];
    const label = svg("text", { class: "tick", x: left - 10, y: height, "text-anchor": "end" }, text);
    return [svg("line", { x1: left - 6, x2: right, y1: height, y2: height }), label];
  });
  // From the right, so that the last tick always has its label.
  let taken = Infinity;
  const labels = [...x.ticks].reverse().flatMap(({ at, text }) => {
    const [across, reach] = [place([at, y.ticks[0].at])[0], (CHARACTER_WIDTH * text.length) / 2 + 3];
    if (across + reach > taken) return [];
    taken = across - reach;
    parts.push(svg("line", { x1: across, x2: across, y1: bottom, y2: bottom + 7 }));
    return [svg("text", { class: "size", x: across, y: bottom + 16 }, text)];
  });
  const lines = titles.map((title, line) =>
    svg("text", { x: (left + right) / 2, y: bottom + 34 + LINE_HEIGHT * line }, title),
  );
  return svg("g", { class: "axes", "text-anchor": "middle" }, ...parts, ...labels.reverse(), ...lines);
}

/**
 * Draws `chart` in `figure`, which must be on the page already, to have a width.
 * @param {Element} figure
 * @param {Chart} chart
 */
function plot(figure, chart) {
  const { x, y, series, stops } = chart;
  const box = figure.appendChild(html("div", { class: "plot" }));
  const width = box.clientWidth;
  const left = 12 + CHARACTER_WIDTH * Math.max(...y.ticks.map(({ text }) => text.length));
  const right = width - 4 - (CHARACTER_WIDTH * x.ticks[x.ticks.length - 1].text.length) / 2;
  const [top, bottom] = [12, 12 + PLOT_HEIGHT];
  /** @param {number[]} point */
  const place = ([across, up]) => [left + (right - left) * x.share(across), bottom - PLOT_HEIGHT * y.share(up)];
  const across = stops.map(({ at }) => place([at, y.ticks[0].at])[0]);
  const cursor = svg("line", { class: "cursor", y1: top, y2: bottom });
  const height = bottom + 30 + LINE_HEIGHT * chart.titles.length;
  const label = `${chart.label}. The arrow keys move along it.`;
  const image = svg("svg", { width, height, role: "img", tabindex: 0, "aria-label": label });
  image.append(drawnAxes(chart, { left, right, bottom }, place), cursor, ...series.map((it) => drawnSeries(it, place)));
  const [heading, entries] = [html("p", { class: "at" }), series.map(keyEntry)];
  box.append(image, html("div", { "aria-live": "polite" }, heading, html("p", { class: "key" }, ...entries)));

  let stop = 0;
  /** @param {number} wanted */
  const moveTo = (wanted) => {
    stop = Math.max(0, Math.min(stops.length - 1, wanted));
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${across[stop]}`);
    heading.textContent = stops[stop].heading;
    entries.forEach((entry, index) => entry.lastElementChild?.replaceChildren(series[index].reading(stop)));
  };
  /** @param {PointerEvent} event */
  const follow = ({ clientX, target }) => {
    if (!(target instanceof Node) || !image.contains(target)) return;
    const distances = across.map((at) => Math.abs(at - clientX + image.getBoundingClientRect().left));
    moveTo(distances.lastIndexOf(Math.min(...distances)));
  };
  box.addEventListener("pointerdown", follow);
  box.addEventListener("pointermove", follow);
  box.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: stop - 1, ArrowRight: stop + 1, Home: 0, End: Infinity }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    moveTo(wanted);
  });
  moveTo(chart.first ?? Infinity);
}
