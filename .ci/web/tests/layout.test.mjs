// The page on a phone, in light and dark, and without scripts.
import assert from "node:assert/strict";

import { compare, inBrowsers, input } from "./harness.mjs";

const STRATEGIES = "bfs,dfs,astar,greedy,beam,weighted-astar,anytime-astar,bidirectional-astar,nearest";

/** Fifteen lines with long names, on files whose long names differ in the middle. */
function crowded() {
  const name = (number) => `floors/of-the-east-wing/second-storey/room-${number}-as-it-was-on-monday-morning.txt`;
  const files = ["Bd\nd-\n", "B--d\n-#--\nd--d\n"].map((floor, index) => input(name(index + 7), floor));
  return compare(`robot ${files.join(" ")} -s ${STRATEGIES} --heuristics manhattan,spanning-tree`);
}

inBrowsers("nothing is wider than a phone, and no chart is narrow", async (open) => {
  const reader = await open(crowded(), 320);
  assert.ok((await reader.page.evaluate(() => document.documentElement.scrollWidth)) <= 320);
  const plots = await reader.boxes("#curves .axes line:first-child, .track");
  assert.ok(plots.length > 30 && plots.every(({ width }) => width > 180), `${plots.map(({ width }) => width)}`);
});

inBrowsers("on a phone each key is beside what it explains", async (open) => {
  const reader = await open(crowded(), 320);
  const [[legend], [panel]] = [await reader.boxes("#legend"), await reader.boxes("#panels figure")];
  assert.ok(Math.abs(panel.top - legend.bottom) < 40);
  assert.equal((await reader.texts("#curves figure:first-child .key span")).length, 15);
});

inBrowsers(
  "on a phone the picker shows the part of a name that differs, and the whole name is below it",
  async (open) => {
    const reader = await open(crowded(), 320);
    const visible = await reader.page.$eval("#instance", (list) => {
      const context = Object.assign(document.createElement("canvas").getContext("2d"), {
        font: getComputedStyle(list).font,
      });
      const fits = (text) => context.measureText(text).width < list.clientWidth - 40;
      return [...list.options].map(({ text }) => [...text].filter((_, end) => fits(text.slice(0, end + 1))).join(""));
    });
    assert.ok(visible[0].includes("room-7") && visible[1].includes("room-8"), `${visible}`);
    assert.match(await reader.text("#name"), /^floors.*room-8.*txt$/);
  },
);

inBrowsers(
  "fifteen lines have colours that are far apart, in light and in dark",
  async (open) => {
    const reader = await open(crowded());
    for (const scheme of ["light", "dark"]) {
      await reader.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      const colours = await reader.page.$$eval("#curves figure:first-child [role=img] .series", (lines) =>
        lines.map((line) => {
          line.style.color = "color-mix(in oklab, var(--colour), var(--colour))";
          return getComputedStyle(line)
            .color.match(/-?[\d.]+(e-\d+)?/g)
            .map(Number);
        }),
      );
      const distances = colours.flatMap((a, index) =>
        colours.slice(0, index).map((b) => Math.hypot(...a.map((x, i) => x - b[i]))),
      );
      assert.ok(colours.length === 15 && Math.min(...distances) > 0.1, `${scheme}: ${Math.min(...distances)}`);
    }
  },
  ["chromium"],
);

inBrowsers(
  "the boards follow a change to dark",
  async (open) => {
    const reader = await open(crowded());
    await reader.seek(0);
    for (const scheme of ["light", "dark"]) {
      await reader.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      await reader.page.evaluate(() => new Promise(requestAnimationFrame));
      assert.equal(await reader.board(0, 3, 4, { B: "mover", d: "item", "#": "wall", ".": "floor" }), "B..d/.#../d..d");
    }
  },
  ["chromium"],
);

inBrowsers(
  "without scripts every table can be read, and no control is shown",
  async (open) => {
    const reader = await open(crowded());
    await reader.page.setJavaScriptEnabled(false);
    await reader.page.reload();
    assert.equal((await reader.texts("table")).length, 3);
    assert.deepEqual(await reader.texts("select, button, input"), []);
  },
  ["chromium"],
);

inBrowsers("a phone shows the verdict and the table first, and its controls are large enough to tap", async (open) => {
  const reader = await open(compare(`robot ${input("room", "B--d\n-#--\nd--d\n")}`), 320);
  const [[verdict], [table], [player]] = await Promise.all(["#verdict", "#tables", "#player"].map((it) => reader.boxes(it)));
  assert.ok(verdict.bottom < table.top && table.top < 800 && table.bottom < player.top, `${table.top}`);
  assert.ok((await reader.page.evaluate(() => document.documentElement.scrollWidth)) <= 320);
  const controls = (await reader.boxes("button, select, summary, [type=range], #strategies label")).filter((it) => it.width);
  assert.ok(controls.length > 20 && controls.every(({ width, height }) => Math.min(width, height) >= 44));
});

inBrowsers("a table sorts by its numbers, not by their text", async (open) => {
  const reader = await open(compare("snake --sizes 40 --count 1 --density 0 -s bfs,greedy,dijkstra"));
  const sorted = async () => {
    await reader.page.click("#tables thead th:nth-child(7) button");
    return reader.rows("#tables tbody tr");
  };
  const counts = (rows) => rows.map((cells) => Number(cells[6].replaceAll(",", "")));
  const upwards = counts(await sorted());
  assert.ok(upwards[0] < 1000 && upwards[0] < upwards[1] && upwards[1] <= upwards[2] && upwards[2] > 1000, `${upwards}`);
  assert.deepEqual(counts(await sorted()), upwards.toReversed());
  assert.deepEqual((await sorted()).map(([name]) => name), ["bfs", "greedy", "dijkstra"]);
});

inBrowsers("a browser that cannot unpack a replay has the table and the plans, and is told why", async (open) => {
  const reader = await open(crowded());
  await reader.page.evaluateOnNewDocument(() => delete globalThis.DecompressionStream);
  await open(crowded());
  assert.match(await reader.text("#replay-notes"), /no replay, because this browser/);
  assert.ok((await reader.texts("#tables tbody tr")).length > 10 && (await reader.texts("#listings li")).length > 0);
  assert.deepEqual(await reader.texts("#player, #stepper"), []);
});
