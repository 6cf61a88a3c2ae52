// No chart or heading misleads: each says what it shows, and what it leaves out.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";

import { KNAPSACK, STATEWALK, compare, folder, inBrowsers, input } from "./harness.mjs";

const FIRST_CURVES = "#curves figure:first-child";
const tips = (reader) =>
  reader.page.$$eval(`${FIRST_CURVES} [role=img] title`, (all) => all.map((one) => one.textContent));

inBrowsers("growth has only proved lengths, and shows the boards that have none apart", async (open) => {
  // These need 2, 4 and 31 moves. Only greedy finishes the last.
  const boards = input("boards", "123456078\n023156478\n867254301\n");
  for (const strategies of ["idastar", "idastar,greedy"]) {
    const reader = await open(compare(`tiles ${boards} -s ${strategies} --heuristics manhattan --max-expanded 2000`));
    assert.deepEqual(await reader.texts(`${FIRST_CURVES} .size`), ["2", "4"]);
    assert.match(await reader.text("#growth"), /2 of the 3 instances[^]*1 instance with no proved length[^]*boards:3/);
    assert.equal((await reader.texts(".apart figure:first-child .reading"))[0], "≥ 2,000");
  }
});

inBrowsers("unsolvable boards are kept out of the medians, and that is said", async (open) => {
  const board = (side, walls) =>
    Array.from({ length: side }, (_, row) => (row === walls ? "1" : "0").repeat(side)).join("\n");
  const files = [
    input("small", board(4)),
    input("large", board(9)),
    input("shut", board(9, 1)),
    input("also-shut", board(9, 2)),
  ];
  const reader = await open(compare(`snake ${files.join(" ")} -s bfs`));
  await reader.pick(1);
  assert.equal((await tips(reader))[1], `bfs at 9: ${await reader.text("#work figure:first-child .reading")}`);
  assert.match(await reader.text("#growth"), /Kept apart: 2 instances with no plan[^]*shut, also-shut/);
});

inBrowsers("an axis has the scale that it says, and pooled sizes show their range", async (open) => {
  for (const [sizes, scale] of [
    ["10,30,50", "linear"],
    ["4,16,64", "logarithmic"],
  ]) {
    const reader = await open(compare(`snake --sizes ${sizes} --count 1 --density 0 -s greedy`));
    const [first, middle, last] = (await reader.boxes(`${FIRST_CURVES} .size`)).map(({ x, width }) => x + width / 2);
    assert.ok(Math.abs(middle - (first + last) / 2) < 2);
    assert.match(await reader.text(`${FIRST_CURVES} .axes text`), new RegExp(`longer side\n\\(${scale} scale`));
  }
  const pooled = await open(compare("snake --sizes 3..32:1 --count 1 --density 0 -s greedy"));
  assert.equal((await pooled.texts(`${FIRST_CURVES} .size`))[0], "3–4");
  assert.match(await pooled.text("#growth"), /pooled/);
});

inBrowsers(
  "a search that never began is left out with its reason, and the terminal's notes are on the page",
  async (open) => {
    const ran = compare("tiles --sizes 2,3,5 --count 1 -s astar --heuristics pdb --time-limit 500ms");
    const reader = await open(ran);
    assert.ok(!(await tips(reader)).some((tip) => tip.includes("at 5")));
    assert.match(
      await reader.text("#growth"),
      /astar is left out on \d instances?: it never began, because the time limit/,
    );
    const notes = ran.stderr
      .trim()
      .split("\n")
      .map((line) => line.replace(/^(note|warning): /, ""));
    const listed = await reader.texts("header .remark li");
    assert.match(notes.join(), /were not built/);
    assert.deepEqual(new Set(listed.map((note) => note.replace(/ \(\d times\)$/, ""))), new Set(notes));
  },
);

inBrowsers("an interrupted comparison says how far it came", async (open) => {
  const [file, args] = [
    "interrupted.html",
    "compare robot --sizes 3,30,40 --count 1 -s bfs --time-limit 60s --csv --html",
  ];
  const program = spawn(STATEWALK, [...args.split(" "), file], { cwd: folder });
  // The first rows come when the small floor is done, and the next cannot be finished.
  await once(program.stdout, "data");
  program.kill("SIGINT");
  assert.deepEqual(await once(program, "exit"), [null, "SIGINT"]);
  const reader = await open({ file });
  assert.match(await reader.text("header .warning"), /interrupted[^]*Of 3 instances: 1 finished/);
  assert.doesNotMatch(await reader.text("main"), /All \d instances/);
});

inBrowsers("the words of the tables are explained", async (open) => {
  const reader = await open(compare("snake --sizes 4,6 --count 1 --density 0 -s bfs,dfs"));
  for (const summary of await reader.page.$$(".glossary summary")) await summary.click();
  const explained = await reader.texts("dt");
  for (const word of ["gap", "spread", "best", "guarantee"]) assert.ok(explained.includes(word), word);
});

inBrowsers("no line runs through a stopped search, and keys and a pointer give the values", async (open) => {
  const reader = await open(compare("snake --sizes 4,8,40,60 --count 2 --density 0 -s bfs --max-expanded 1083"));
  const lines = await reader.page.$$eval(`${FIRST_CURVES} [role=img] polyline`, (all) => all.map((it) => it.points.length));
  assert.deepEqual(lines, [2]);
  assert.equal((await reader.texts(`${FIRST_CURVES} .tick`)).at(-1), "10,000");
  assert.equal(await reader.text(`${FIRST_CURVES} .at`), "At 60, the median of 2 instances:");
  assert.equal(await reader.text(`${FIRST_CURVES} .key b`), "≥ 1,083");
  await reader.page.$eval(`${FIRST_CURVES} [role=img]`, (chart) => chart.focus());
  await reader.page.keyboard.press("ArrowLeft");
  assert.match(await reader.text(`${FIRST_CURVES} .at`), /^At 40,/);
  const [{ x, y, width }] = await reader.boxes(`${FIRST_CURVES} .size`);
  await reader.page.mouse.click(x + width / 2, y - 20);
  assert.match(await reader.text(`${FIRST_CURVES} .at`), /^At 4,/);

  assert.match(await reader.text("#finishes .at"), /^Of 8 instances, solved within/);
  assert.equal(await reader.text("#finishes .key b"), "4");
});

inBrowsers("a stopped knapsack shows its value, its bound, its progress and its items", async (open) => {
  const items = input("items", "3 10\n8 6\n6 5\n5 5\n");
  const reader = await open(compare(`${items} -s widening-beam --max-expanded 4`, KNAPSACK));
  assert.match(await reader.text("#verdict"), /value 8, from widening-beam, and no plan earns more than 11.*stopped/);
  assert.deepEqual((await reader.rows("#tables tbody tr"))[0].slice(3, 5), ["8", "11"]);
  assert.equal(await reader.text("#anytime .key b"), "value 8, bound 11");
  assert.deepEqual(await reader.texts("#listings li:not(.free)"), ["take 1 +8"]);
  assert.match(await reader.text("#step-state"), /0 decided, room for 10/);
});

inBrowsers("each heuristic's estimates stand beside the true remaining cost", async (open) => {
  const floor = input("corners", "d---d\n--B--\n");
  const reader = await open(compare(`robot ${floor} -s astar --heuristics manhattan,spanning-tree`));
  assert.deepEqual(await reader.texts("#estimates .key b"), ["9", "6", "9"]);
  await reader.page.$eval("#estimates [role=img]", (chart) => chart.focus());
  await reader.page.keyboard.press("End");
  assert.deepEqual(await reader.texts("#estimates .key b"), ["0", "0", "0"]);
});
