// Each distinct plan as text, under the strategies that found it.
/* global report, isShown, chosenInstance, onChoice, part, html, colourOf, breakable, grouped, writtenCost, CAN_INFLATE */
/* exported nameTags, resultOf */
"use strict";

/** @param {string[]} strategies */
function nameTags(strategies) {
  return strategies.map((name) => html("span", { class: "tag", style: colourOf(name) }, ...breakable(name)));
}

/** @param {Verdict} verdict */
function resultOf({ result }) {
  return report.unit && /\d$/.test(result) ? `${result} (${report.unit})` : result;
}

/**
 * Where steps differ in cost, those that cost or earn nothing are faint, so that the choices which count stand out.
 * @param {Listing} listing
 */
function listedPlan({ runs, omitted }) {
  const showsCosts = runs.some(([, count, cost]) => cost !== null && cost !== count);
  const items = runs.map(([name, count, cost]) => {
    const price = showsCosts && cost ? [html("small", {}, `${cost > 0 ? " +" : " "}${writtenCost(cost)}`)] : [];
    return html("li", { class: cost === 0 ? "free" : "" }, count > 1 ? `${name}×${grouped(count)}` : name, ...price);
  });
  const note = omitted || (runs.length === 0 ? "There is nothing to do: the start is a goal." : "");
  return [html("ol", { tabindex: 0 }, ...items), html("p", { class: "hint" }, note)];
}

/** @type {Instance | undefined} */
let listedInstance;
onChoice(() => {
  const [instance, place] = [chosenInstance(), part("#listings", HTMLDetailsElement)];
  const verdicts = new Map(instance?.verdicts);
  const figures = (instance?.recorded?.listings ?? []).flatMap((listing, index) => {
    const names = (instance?.recorded?.runs ?? []).filter((run) => run.plan === index && isShown(run));
    const verdict = verdicts.get(names[0]?.strategy);
    if (!listing || !verdict) return [];
    const result = html("b", {}, resultOf(verdict).replace("stopped at ", ""));
    const caption = html("figcaption", {}, ...nameTags(names.map((run) => run.strategy)), result);
    return [html("figure", {}, caption, ...listedPlan(listing))];
  });
  place.lastElementChild?.replaceChildren(...figures);
  place.hidden = figures.length === 0;
  if (instance !== listedInstance) place.open = !instance?.replay || !CAN_INFLATE;
  listedInstance = instance;
});
