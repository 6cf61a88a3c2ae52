// Says what the marks and the clock of a replay mean. It names every mark that the board has, and no other.
/* global html, grouped, hasPlaces */
/* exported legendOf, stepLegendOf, hintOf */
"use strict";

/**
 * @param {string} shape
 * @param {string} colour The name of one of the theme's, or a colour of CSS.
 * @param {string} name
 */
function legendKey(shape, colour, name) {
  const style = `--key: ${/^[a-z-]+$/.test(colour) ? `var(--${colour})` : colour}`;
  return html("span", {}, html("i", { class: shape, style }), name);
}

/**
 * @param {string} ramp
 * @param {string} least
 * @param {string} most
 */
function legendScale(ramp, least, most) {
  return html("span", {}, least, html("i", { class: `ramp ${ramp}` }), most);
}

/**
 * The keys of all that a state is drawn with.
 * @param {Replay} replay
 * @param {{plan: Plan, ground: Ground}[]} drawings
 * @param {string} mover What to call the mover.
 */
function boardKeys(replay, drawings, mover) {
  const tracks = drawings.flatMap(({ plan }) => plan.tracks);
  /** @param {number} layer */
  const has = (layer) =>
    drawings.some(
      ({ ground: { start, blocks, changes } }) =>
        start.subarray(layer * blocks, (layer + 1) * blocks).some(Boolean) ||
        changes.some(([, index]) => Math.floor(index / blocks) === layer),
    );
  const [body, tile] = [tracks.find((track) => track.is_mover), tracks.find((track) => track.label !== null)];
  const isLong = body?.places.some(({ cells }) => cells.length > 1);
  return [
    body && legendKey("dot", "mover", isLong ? `${mover}, with a dot on its head` : mover),
    tracks.some((track) => !track.is_mover && track.label === null) && legendKey("square", "piece", "piece"),
    tile && legendKey("square", tile.colour ?? "tile", "tile"),
    replay.goals.length > 0 && legendKey("dot", "goal", "goal"),
    has(3) && legendKey("dot", "item", replay.item_names || "item"),
    has(2) && legendKey("square", "rough", "costs more"),
    has(1) && legendKey("square", "water", "water"),
    has(0) && legendKey("square", "wall", "wall"),
  ];
}

/**
 * A key for each count of visits that has a colour.
 * @param {number} topLayer
 * @param {Palette} palette
 */
function visitKeys(topLayer, { heatColours }) {
  return Array.from({ length: topLayer + 1 }, (_, layer) => {
    const [least, most] = [2 ** layer, 2 ** (layer + 1) - 1].map(grouped);
    const name = layer === 0 ? "expanded once" : layer === topLayer ? `${least} times or more` : `${least}–${most} times`;
    return legendKey("square", heatColours[Math.round((255 * layer) / topLayer)], name);
  });
}

/**
 * @param {Replay} replay
 * @param {Recording[]} recordings
 * @param {boolean} isOfPlans
 * @param {number} topLayer As for `Region.paint`.
 * @param {Palette} palette
 */
function legendOf(replay, recordings, isOfPlans, topLayer, palette) {
  const trails = recordings.flatMap(({ plan }) => plan.tracks.filter((track) => track.leaves_trail));
  const tracks = recordings[0].plan.tracks;
  const [mover, hasPieces] = [tracks.find((track) => track.is_mover), trails.some((track) => !track.is_mover)];
  const losesItems = recordings.some(({ ground }) => ground.onlyLosesItems && ground.changes.length > 0);
  const ofPlans = [
    trails.length > 0 && legendScale("trail", "route, with arrows: first step", "last"),
    (mover?.places[0].cells.length ?? 0) > 1 && legendKey("dot faint", "mover", "a turn on the spot"),
    losesItems && legendKey("ring", "item", "gone, numbered if there is room"),
  ];
  const ofSearches = [
    ...(topLayer ? visitKeys(topLayer, palette) : [legendScale("heat", "reached first", "last")]),
    !topLayer && legendKey("square", "front", "just reached"),
    trails.length > 0 && legendKey("line", "route", "route, with arrows"),
  ];
  const keys = [
    ...(isOfPlans ? ofPlans : ofSearches),
    mover && legendKey("ring", "mover", "start"),
    hasPieces && legendKey("square faint", "piece", mover ? "where a piece began and went" : "where a piece began"),
    ...boardKeys(replay, recordings, isOfPlans ? "now" : "being expanded"),
  ];
  return keys.filter((key) => key instanceof Element);
}

/** @param {Steps} steps */
function stepLegendOf(steps) {
  if (!steps.drawings) return [];
  const fates = { new: "new", improved: "improved", seen: "seen before", pruned: "pruned" };
  const reached = [
    legendKey("square", "open", "frontier"),
    ...Object.entries(fates).map(([colour, name]) => legendKey("dot", colour, `successor: ${name}`)),
  ];
  const keys = [
    ...(hasPlaces(steps) ? [legendKey("square", "closed", "expanded"), ...(steps.followsSteps ? reached : [])] : []),
    ...boardKeys(steps.drawings.replay, [steps.drawings], hasPlaces(steps) ? "being expanded" : "player"),
  ];
  return keys.filter((key) => key instanceof Element);
}

/**
 * @param {Replay} replay
 * @param {Recording[]} recordings
 * @param {Clock} clock
 */
function hintOf({ scale }, recordings, { isOfPlans, speedsUp }) {
  const thinned = recordings.filter(({ plan }) => plan.stride > 1);
  return [
    isOfPlans ? "Each distinct plan, under the strategies that found it." : "Where each strategy looked.",
    `All run on one clock, which counts ${isOfPlans ? "steps" : "expansions"}${speedsUp ? " and speeds up as it goes" : ""}.`,
    ...(scale > 1 ? [`A dot stands for ${scale}×${scale} cells, and its visits are their mean.`] : []),
    ...thinned.map(({ strategy, plan }) => `The plan of ${strategy} is drawn ${grouped(plan.stride)} steps at a time.`),
  ].join(" ");
}
