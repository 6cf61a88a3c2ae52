// One search, an expansion at a time.
import assert from "node:assert/strict";

import { SOKOBAN, compare, inBrowsers, input } from "./harness.mjs";

const SLIDER = "#step-position";
const fates = async (reader) => (await reader.rows("#step-successors tbody tr")).map(([fate]) => fate);

inBrowsers("a step has the state, its figures, the fate of each successor and the frontier in order", async (open) => {
  const reader = await open(compare(`robot ${input("corridor", "-B-d\n")} -s bfs,astar --heuristics manhattan`));
  assert.equal(await reader.text("#step-clock"), "expansion 1 of 3");
  assert.deepEqual(await reader.texts("#step-state dd"), ["0", "3", "3"]);
  await reader.page.click("#stepper .forward");
  assert.deepEqual(await reader.texts("#step-state dd"), ["1", "2", "3"]);
  const successors = (await reader.rows("#step-successors tbody tr")).map(([fate, state]) => `${state.match(/[A-Z]+/)} ${fate}`);
  assert.deepEqual(successors.sort(), ["LEFT seen before", "RIGHT new"]);
  const frontier = (await reader.rows("#step-frontier tbody tr")).map(([turn, , ...figures]) => [turn, ...figures].join());
  assert.deepEqual(frontier, ["next,2,1,3", "–,1,4,5"]);
  await reader.page.select("#step-strategy", "bfs");
  await reader.settled();
  assert.match(await reader.text("#step-clock"), /^expansion 2 of/);
  assert.deepEqual(await reader.texts("#step-state dd"), ["1"]);
});

inBrowsers("a cheaper route to a known state is an improvement", async (open) => {
  const reader = await open(compare(`grid ${input("mud", "S.5\n.9.\n..G\n")} -s dijkstra`));
  const seen = new Set();
  for (let step = 0; step < 4; step++) {
    await reader.seek(step, SLIDER);
    for (const fate of await fates(reader)) seen.add(fate);
  }
  assert.deepEqual([...seen].sort(), ["improved", "new", "seen before"]);
});

inBrowsers("tiles and Sokoban can be stepped through, and what a search prunes is named", async (open) => {
  const tiles = await open(compare(`tiles ${input("two-moves", "1 2 3\n4 0 5\n7 8 6\n")} -s idastar --heuristics manhattan`));
  assert.ok((await fates(tiles)).includes("pruned: beyond the bound"));
  const drawn = () => tiles.page.$eval("#step-state canvas", ({ texts }) => JSON.stringify(texts));
  const first = await drawn();
  await tiles.seek(1, SLIDER);
  assert.notEqual(await drawn(), first);
  assert.ok((await fates(tiles)).includes("pruned: a redundant move"));

  const sokoban = await open(compare(`${input("lane.xsb", "#######\n#@$  .#\n#######\n")} -s astar`, SOKOBAN));
  await sokoban.seek(2, SLIDER);
  assert.deepEqual(await sokoban.texts("#step-state :is(.state, dd)"), ["boxes at 1,4", "2", "1", "3"]);
});

inBrowsers("of a long search the recorded part is named, and each of its steps can be reached", async (open) => {
  const reader = await open(compare("snake --sizes 40 --count 1 --density 0 -s bfs,bidirectional-bfs"));
  assert.match(await reader.text("#step-hint"), /^Only the first 2,000 of the 3,\d{3} expansions of bfs/);
  await reader.page.focus(SLIDER);
  for (const key of ["End", "ArrowLeft"]) await reader.page.keyboard.press(key);
  assert.match(await reader.text("#step-clock"), /^expansion 1,999 of/);
  await reader.page.select("#step-strategy", "bidirectional-bfs");
  await reader.settled();
  await reader.seek(1, SLIDER);
  assert.match(await reader.text("#stepper"), /Expansion 2, backwards[^]*Predecessors/);
});

inBrowsers("a strategy that jumps says that it has no frontier to show", async (open) => {
  const reader = await open(compare("grid --sizes 30 --count 1 --seed 1 --density 0.1 -s jps"));
  assert.match(await reader.text("#step-hint"), /no successors or frontier/);
  assert.deepEqual(await reader.texts("#step-frontier"), []);
});
