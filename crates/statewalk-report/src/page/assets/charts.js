// The charts of work, time and memory, and the redrawing of all charts.
/* global report, isShown, chosenInstance, onChoice, part, html, colourOf, breakable, fillList */
/* global MEASURES, logScale, reading, isHollow, drawGrowth, drawCurves */
"use strict";

/**
 * A line for each strategy, with a dot at its figure.
 * @param {Measure} measure
 * @param {Work[]} work
 */
function dotChart(measure, work) {
  const scale = logScale(
    measure,
    work.map((run) => run[measure.key]),
    3,
  );
  /** @param {number} value */
  const at = (value) => `--at: ${100 * scale.share(value)}%`;
  const lines = work.flatMap((run) => {
    const style = `${colourOf(run.strategy)}; ${at(run[measure.key])}`;
    const rules = scale.ticks.map((tick) => html("i", { style: at(tick.at) }));
    return [
      html("span", { class: "name" }, ...breakable(run.strategy)),
      html("span", { class: isHollow(run) ? "track hollow" : "track", style }, ...rules),
      html("span", { class: "reading" }, reading(measure, run)),
    ];
  });
  // A long label in the middle would run into those at the ends.
  const labelled = scale.ticks.filter(({ text }, index) => index !== 1 || scale.ticks.length === 2 || text.length < 5);
  const labels = labelled.map((tick) => html("span", { style: at(tick.at) }, tick.text));
  const axis = html("span", { class: "axis", "aria-hidden": "true" }, ...labels);
  return html("figure", {}, html("figcaption", {}, measure.title), html("div", { class: "dots" }, ...lines, axis));
}

/**
 * @param {Element | null} place
 * @param {Work[]} work
 */
function drawDotCharts(place, work) {
  const shown = work.filter(isShown);
  place?.replaceChildren(...(shown.length > 0 ? MEASURES.map((measure) => dotChart(measure, shown)) : []));
}

function drawCharts() {
  drawDotCharts(document.querySelector("#totals"), report.totals);
  drawDotCharts(part("#work", HTMLElement), chosenInstance()?.work ?? []);
  fillList("#absences", chosenInstance()?.absences ?? []);
  drawCurves(chosenInstance());
  if (!report.growth) return;
  drawGrowth(report.growth);
  const places = document.querySelectorAll(".apart");
  report.growth.apart.forEach(({ work }, index) => drawDotCharts(places[index], work));
}

onChoice(drawCharts);
let drawnWidth = innerWidth;
addEventListener("resize", () => {
  // A phone's height changes as it scrolls.
  if (innerWidth !== drawnWidth) drawCharts();
  drawnWidth = innerWidth;
});
