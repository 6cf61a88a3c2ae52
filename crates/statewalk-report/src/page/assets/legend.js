// Says what the marks and the clock of a replay mean. It names only those that the board has.
/* global html */
/* exported legendOf, hintOf */
"use strict";

/**
 * @param {Replay} replay
 * @param {Recording} recording Any of the replay's.
 * @param {boolean} isOfPlans
 * @param {number} topLayer As for `Region.paint`.
 */
function legendOf(replay, { plan, ground }, isOfPlans, topLayer) {
  /** @type {(shape: string, colour: string, name: string) => HTMLElement} */
  const key = (shape, colour, name) =>
    html("span", {}, html("i", { class: shape, style: `--key: var(--${colour})` }), name);
  /** @type {(ramp: string, least: string, most: string) => HTMLElement} */
  const scale = (ramp, least, most) => html("span", {}, least, html("i", { class: `ramp ${ramp}` }), most);
  /** @param {number} layer */
  const has = (layer) => ground.start.subarray(layer * ground.blocks, (layer + 1) * ground.blocks).some(Boolean);
  const hasMover = plan.tracks.some((track) => track.is_mover);
  const hasPieces = plan.tracks.some((track) => !track.is_mover && track.label === null);
  const visits = `${(4 ** topLayer).toLocaleString("en")} times or more`;
  const keys = [
    isOfPlans && (hasMover || hasPieces) && scale("trail", "first step", "last"),
    !isOfPlans && (topLayer ? scale("heat", "expanded once", visits) : scale("heat", "reached first", "last")),
    !isOfPlans && key("square", "front", "just expanded"),
    !isOfPlans && key("line", "route", "route"),
    hasMover && key(isOfPlans ? "ring" : "dot", "mover", "start"),
    hasMover && isOfPlans && key("dot", "mover", "now"),
    hasPieces && key("square", "piece", "piece"),
    replay.goals.length > 0 && key("dot", "goal", "goal"),
    has(3) && key("dot", "item", replay.item_names),
    has(3) && isOfPlans && ground.onlyLosesItems && key("ring", "item", "gone, numbered if there is room"),
    has(2) && key("square", "rough", "costs more"),
    has(1) && key("square", "water", "water"),
    has(0) && key("square", "wall", "wall"),
  ];
  return keys.filter((element) => element !== false);
}

/**
 * @param {Replay} replay
 * @param {Recording[]} recordings
 * @param {Clock} clock
 */
function hintOf({ scale }, recordings, { isOfPlans, speedsUp }) {
  const thinned = recordings.filter(({ plan }) => plan.stride > 1);
  return [
    isOfPlans ? "Each strategy's plan." : "Where each strategy looked.",
    `All run on one clock, which counts ${isOfPlans ? "steps" : "expansions"}${speedsUp ? " and speeds up as it goes" : ""}.`,
    ...(scale > 1 ? [`A dot stands for ${scale}×${scale} cells.`] : []),
    ...thinned.map(({ strategy, plan }) => `The plan of ${strategy} is drawn ${plan.stride} steps at a time.`),
  ].join(" ");
}
