// The curves of work against size.
/* global report, isShown, part, html, svg, colourOf, MEASURES, logScale, reading, isHollow */
/* exported drawGrowth */
"use strict";

const LINE_HEIGHT = 14;
const CHARACTER_WIDTH = 6.6;
/** If names at the ends of the lines would leave less for the plot, they go in a key below it. */
const LEAST_PLOT_WIDTH = 280;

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
 * Moves ascending positions apart until each is `gap` from the next, and none is past `end`.
 * @param {number[]} positions
 * @param {number} gap
 * @param {number} end
 */
function spreadOut(positions, gap, end) {
  let last = -Infinity;
  const pushed = positions.map((position) => (last = Math.max(position, last + gap)));
  return pushed.map((position, index) => Math.min(position, end - gap * (pushed.length - 1 - index)));
}

/**
 * Where sizes and figures fall in a growth chart that is `width` pixels wide.
 * @param {Measure} measure
 * @param {Growth} growth
 * @param {string[]} names
 * @param {number} width
 */
function growthFrame(measure, { points }, names, width) {
  const scale = logScale(
    measure,
    points.flatMap((point) => point.work.filter(isShown)),
    8,
  );
  const [left, top] = [48, 12];
  const namesWidth = 18 + CHARACTER_WIDTH * Math.max(...names.map((name) => name.length));
  // The pointer from a line that ends early to its name would look like more of the line.
  const allReachTheEnd = points[points.length - 1].work.filter(isShown).length === names.length;
  const hasNames = allReachTheEnd && width - left - namesWidth >= LEAST_PLOT_WIDTH;
  const right = width - (hasNames ? namesWidth : 10);
  const bottom = top + Math.max(260, hasNames ? LINE_HEIGHT * names.length : 0);
  const sizes = points.map(({ least, most }) => (least + most) / 2);
  const isLogarithmic = sizes[0] > 0 && sizes[sizes.length - 1] >= 8 * sizes[0];
  const places = sizes.map(isLogarithmic ? Math.log : Number);
  const [first, last] = [places[0], places[places.length - 1]];
  return {
    ...{ left, right, bottom, hasNames, isLogarithmic, ticks: scale.ticks },
    xs: places.map((place) => left + 8 + ((right - left - 8) * (place - first)) / (last - first)),
    /** @param {number} value */
    y: (value) => bottom - (bottom - top) * scale.share(value),
  };
}

/** @param {{least: number, most: number}} point */
function sizeLabel({ least, most }) {
  return least === most ? String(least) : `${least}–${most}`;
}

/**
 * @param {Measure} measure
 * @param {Growth} growth
 * @param {ReturnType<typeof growthFrame>} frame
 */
function growthAxes(measure, growth, { left, right, bottom, ticks, xs, y, isLogarithmic }) {
  const rules = ticks.flatMap((tick) => [
    svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
    svg("text", { x: left - 6, y: y(tick), "text-anchor": "end" }, measure.format(tick)),
  ]);
  const labels = [];
  let taken = -Infinity;
  for (const [index, label] of growth.points.map(sizeLabel).entries()) {
    const reach = (CHARACTER_WIDTH * label.length) / 2 + 4;
    if (xs[index] - reach < taken) continue;
    labels.push(svg("line", { x1: xs[index], x2: xs[index], y1: bottom, y2: bottom + 7 }));
    labels.push(svg("text", { class: "size", x: xs[index], y: bottom + 16 }, label));
    taken = xs[index] + reach;
  }
  const titles = [growth.axis, isLogarithmic ? "(logarithmic scale)" : "(linear scale)"].map((title, line) =>
    svg("text", { x: (left + right) / 2, y: bottom + 34 + LINE_HEIGHT * line }, title),
  );
  return svg("g", { class: "axes", "text-anchor": "middle" }, ...rules, ...labels, ...titles);
}

/**
 * A strategy's line through `points`, with its marker on each that has a `tip`.
 * @param {string} name
 * @param {{x: number, y: number, tip?: string, hollow?: boolean}[]} points
 */
function curve(name, points) {
  const index = report.strategies.indexOf(name);
  const [d, dashes] = [MARKERS[index % MARKERS.length], DASHES[Math.floor(index / MARKERS.length) % DASHES.length]];
  const markers = points.flatMap(({ x, y, tip, hollow }) =>
    tip
      ? svg("path", { d, transform: `translate(${x} ${y})`, class: hollow ? "hollow" : "" }, svg("title", {}, tip))
      : [],
  );
  const line = svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" "), "stroke-dasharray": dashes });
  return svg("g", { class: "series", style: colourOf(name) }, line, ...markers);
}

/** @param {string} name */
function keyEntry(name) {
  const sample = curve(name, [
    { x: 0, y: 6 },
    { x: 16, y: 6, tip: name },
    { x: 32, y: 6 },
  ]);
  return html("span", {}, svg("svg", { width: 32, height: 12, "aria-hidden": "true" }, sample), name);
}

/**
 * A line for each strategy, named at its end or in a key, from the most work to the least.
 * @param {Measure} measure
 * @param {Growth} growth
 * @param {string[]} names
 * @param {number} width
 */
function growthChart(measure, growth, names, width) {
  const frame = growthFrame(measure, growth, names, width);
  const series = names.map((name) => {
    const points = growth.points.flatMap((point, index) =>
      point.work
        .filter((run) => run.strategy === name)
        .map((run) => ({
          x: frame.xs[index],
          y: frame.y(run[measure.key]),
          tip: `${name} at ${sizeLabel(point)}: ${reading(measure, run)}`,
          hollow: isHollow(run),
        })),
    );
    return { name, end: points[points.length - 1], element: curve(name, points) };
  });
  series.sort((a, b) => a.end.y - b.end.y);
  const nameYs = frame.hasNames
    ? spreadOut(
        series.map(({ end }) => end.y),
        LINE_HEIGHT,
        frame.bottom,
      )
    : [];
  nameYs.forEach((y, index) => {
    const { name, end, element } = series[index];
    element.prepend(svg("line", { x1: end.x, y1: end.y, x2: frame.right + 12, y2: y }));
    element.append(svg("text", { x: frame.right + 15, y }, name));
  });
  const order = series.map(({ name }) => name);
  const label = `${measure.title} by ${growth.axis}, from most to least: ${order.join(", ")}`;
  const attributes = { width, height: frame.bottom + 58, role: "img", "aria-label": label };
  const chart = svg("svg", attributes, growthAxes(measure, growth, frame), ...series.map(({ element }) => element));
  return frame.hasNames ? [chart] : [chart, html("p", { class: "key" }, ...order.map(keyEntry))];
}

/** @param {Growth} growth */
function drawGrowth(growth) {
  const names = [...new Set(growth.points.flatMap(({ work }) => work.filter(isShown).map((run) => run.strategy)))];
  const measures = names.length > 0 ? MEASURES.slice(0, 2) : [];
  const plots = measures.map(() => html("div"));
  const captions = measures.map(({ title }) =>
    html("figcaption", {}, title, html("small", {}, " (logarithmic scale)")),
  );
  part("#curves", HTMLElement).replaceChildren(
    ...plots.map((plot, index) => html("figure", {}, captions[index], plot)),
  );
  // Only now do the plots have a width.
  plots.forEach((plot, index) => plot.append(...growthChart(measures[index], growth, names, plot.clientWidth)));
}
