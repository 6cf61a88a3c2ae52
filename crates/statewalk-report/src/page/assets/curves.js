// The charts of instances solved in time, of an anytime search's progress, and of estimates along the optimal plan.
/* global report, isShown, part, TOTAL, grouped, counted, writtenCost, TIME, logScale, linearScale, plot */
/* exported drawCurves */
"use strict";

const TIME_TITLES = ["time (logarithmic scale)"];

/**
 * The corners of a line that keeps each height until the next point.
 * @param {number[][]} points
 */
function stairs(points) {
  return points.flatMap(([x, y], index) => [[x, points[index - 1]?.[1] ?? y], [x, y]]);
}

/** @param {number[]} times */
function distinctTimes(times) {
  return [...new Set(times)].sort((a, b) => a - b);
}

/** @returns {Chart | undefined} */
function finishesChart() {
  const shown = report.finishes.filter(isShown);
  const times = distinctTimes(shown.flatMap(({ counts }) => counts.map(([time]) => time)));
  if (times.length === 0) return undefined;
  const all = report.totals[0].instances;
  return {
    label: "Instances solved within each time",
    titles: TIME_TITLES,
    x: logScale(TIME, times, 7),
    y: linearScale([0, all]),
    stops: times.map((at) => ({ at, heading: `Of ${counted(all, "instance")}, solved within ${TIME.format(at)} each:` })),
    series: shown.map(({ strategy, counts }) => ({
      name: strategy,
      look: report.strategies.indexOf(strategy),
      lines: counts.length > 0 ? [{ points: stairs([[counts[0][0], 0], ...counts]) }] : [],
      marks: counts.slice(-1).map(([x, y]) => ({ x, y, tip: `${strategy}: ${grouped(y)} within ${TIME.format(x)}` })),
      reading: (stop) => grouped(counts.findLast(([time]) => time <= times[stop])?.[1] ?? 0),
    })),
  };
}

/**
 * @param {AnytimeHistory} history
 * @param {number[]} times
 * @returns {Series}
 */
function anytimeSeries({ strategy, milestones }, times) {
  const [plans, bounds] = [1, 2].map((column) =>
    milestones.flatMap((row) => (row[column] === null ? [] : [[row[0], row[column]]])),
  );
  const better = plans.filter(([, cost], index) => cost !== plans[index - 1]?.[1]);
  return {
    name: strategy,
    look: report.strategies.indexOf(strategy),
    lines: [
      { points: stairs(plans), dashes: "none" },
      { points: stairs(bounds), dashes: "4 4" },
    ],
    marks: better.map(([x, y]) => ({ x, y, tip: `${strategy} after ${TIME.format(x)}: ${writtenCost(y)}` })),
    reading: (stop) => {
      const [, cost, bound] = milestones.findLast(([time]) => time <= times[stop]) ?? [0, null, null];
      const plan = cost === null ? "no plan yet" : `${TOTAL} ${writtenCost(cost)}`;
      return bound === null ? plan : `${plan}, bound ${writtenCost(bound)}`;
    },
  };
}

/**
 * @param {AnytimeHistory[]} histories
 * @returns {Chart | undefined}
 */
function anytimeChart(histories) {
  const milestones = histories.flatMap((history) => history.milestones);
  if (milestones.length === 0) return undefined;
  const times = distinctTimes(milestones.map(([time]) => time));
  return {
    label: "The best plan and the bound over time",
    titles: TIME_TITLES,
    x: logScale(TIME, times, 7),
    y: linearScale(milestones.flatMap(([, cost, bound]) => [cost, bound]).filter((value) => value !== null)),
    stops: times.map((at) => ({ at, heading: `After ${TIME.format(at)}:` })),
    series: histories.map((history) => anytimeSeries(history, times)),
  };
}

/**
 * @param {Estimates} estimates
 * @returns {Chart}
 */
function estimatesChart({ steps, remaining, heuristics }) {
  /** @type {[string, (number | null)[]][]} */
  const curves = [[`true remaining ${TOTAL}`, remaining], ...heuristics];
  return {
    label: `Estimates beside the true remaining ${TOTAL}`,
    titles: ["steps along the plan"],
    x: linearScale(steps),
    y: linearScale([0, ...curves.flatMap(([, values]) => values.filter((value) => value !== null))]),
    stops: steps.map((at) => ({ at, heading: at === 0 ? "At the start:" : `After ${counted(at, "step")}:` })),
    first: 0,
    series: curves.map(([name, values], index) => ({
      name,
      look: index - 1,
      // An exact heuristic lies on the true line, which must show through.
      lines: [{ points: values.flatMap((y, at) => (y === null ? [] : [[steps[at], y]])), dashes: index ? "6 3" : "none" }],
      marks: [],
      reading: (stop) => writtenCost(values[stop]) || "sees no way on",
    })),
  };
}

/** @param {Instance | undefined} instance */
function drawCurves(instance) {
  const estimates = instance?.recorded?.estimates;
  const charts = {
    finishes: finishesChart(),
    anytime: anytimeChart(instance?.histories.filter(isShown) ?? []),
    estimates: estimates && estimates.steps.length > 1 ? estimatesChart(estimates) : undefined,
  };
  for (const [id, chart] of Object.entries(charts)) {
    document.getElementById(id)?.toggleAttribute("hidden", !chart);
    if (!chart) continue;
    const figure = part(`#${id} figure`, HTMLElement);
    figure.replaceChildren();
    plot(figure, chart);
  }
}
