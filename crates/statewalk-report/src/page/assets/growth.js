// The curves of work against size.
/* global report, isShown, part, html, grouped, counted, MEASURES, logScale, reading, isHollow, plot */
/* exported drawGrowth */
"use strict";

/** @param {{least: number, most: number}} point */
function sizeLabel({ least, most }) {
  return least === most ? grouped(least) : `${grouped(least)}–${grouped(most)}`;
}

/**
 * A line joins only neighbouring sizes at which every search ran to its end, so it implies no figure that was not measured.
 * @param {string} name
 * @param {Measure} measure
 * @param {Growth} growth
 * @param {number[]} sizes
 * @returns {Series}
 */
function growthSeries(name, measure, { points }, sizes) {
  const runs = points.map(({ work }) => work.find((run) => run.strategy === name));
  /** @type {number[][][]} */
  const lines = [[]];
  runs.forEach((run, index) =>
    run && !isHollow(run) ? lines[lines.length - 1].push([sizes[index], run[measure.key]]) : lines.push([]),
  );
  const marks = runs.flatMap((run, index) => {
    if (!run) return [];
    const tip = `${name} at ${sizeLabel(points[index])}: ${reading(measure, run)}`;
    return [{ x: sizes[index], y: run[measure.key], tip, hollow: isHollow(run) }];
  });
  return {
    name,
    marks,
    look: report.strategies.indexOf(name),
    lines: lines.filter(({ length }) => length > 1).map((points) => ({ points })),
    reading: (stop) => (runs[stop] ? reading(measure, runs[stop]) : "did not run"),
  };
}

/**
 * @param {Measure} measure
 * @param {Growth} growth
 * @param {string[]} names
 * @returns {Chart}
 */
function growthChart(measure, growth, names) {
  const { points, axis } = growth;
  const sizes = points.map(({ least, most }) => (least + most) / 2);
  const [first, last] = [sizes[0], sizes[sizes.length - 1]];
  const isLogarithmic = first > 0 && last >= 8 * first;
  const scaled = isLogarithmic ? Math.log : Number;
  const values = points.flatMap(({ work }) => work.filter(isShown).map((run) => run[measure.key]));
  return {
    label: `${measure.title} by ${axis}`,
    titles: [axis, isLogarithmic ? "(logarithmic scale)" : "(linear scale)"],
    x: {
      ticks: points.map((point, index) => ({ at: sizes[index], text: sizeLabel(point) })),
      share: (size) => (scaled(size) - scaled(first)) / (scaled(last) - scaled(first)),
    },
    y: logScale(measure, values, 8),
    series: names.map((name) => growthSeries(name, measure, growth, sizes)),
    stops: points.map((point, index) => ({
      at: sizes[index],
      heading: `At ${sizeLabel(point)}, the median of ${counted(point.instances, "instance")}:`,
    })),
  };
}

/** @param {Growth} growth */
function drawGrowth(growth) {
  const names = [...new Set(growth.points.flatMap(({ work }) => work.filter(isShown).map((run) => run.strategy)))];
  const measures = names.length > 0 ? MEASURES.slice(0, 2) : [];
  const figures = measures.map(({ title }) =>
    html("figure", {}, html("figcaption", {}, title, html("small", {}, " (logarithmic scale)"))),
  );
  part("#curves", HTMLElement).replaceChildren(...figures);
  figures.forEach((figure, index) => plot(figure, growthChart(measures[index], growth, names)));
}
