// What the panels draw, and the controls that play them.
import assert from "node:assert/strict";

import { SOKOBAN, compare, inBrowsers, input, run } from "./harness.mjs";

const tours = () => compare(`robot ${input("line", "-d--B-d------d\n")} -s dirt-to-dirt,nearest,dfs-sweep`);
const ROBOT = { B: "mover", d: "item" };

inBrowsers("finished tours show the order of cleaning", async (open) => {
  const reader = await open(tours());
  const order = async (panel) => (await reader.written(panel)).map(({ text }) => text).join("");
  assert.deepEqual([await order(0), await order(1), await order(2)], ["123", "213", "312"]);
  assert.deepEqual(await reader.texts("#panels b"), ["cost 18", "cost 22", "cost 24"]);
});

inBrowsers(
  "the robots move on one clock, and dirt goes when it is cleaned and comes back on rewinding",
  async (open) => {
    const reader = await open(tours());
    const floors = async (step) => {
      await reader.seek(step);
      return [await reader.board(0, 1, 14, ROBOT), await reader.board(1, 1, 14, ROBOT)];
    };
    assert.deepEqual(await floors(1), ["-d-B--d------d", "-d---Bd------d"]);
    assert.deepEqual(await floors(5), ["--B---d------d", "-d--B--------d"]);
    assert.deepEqual(await floors(0), ["-d--B-d------d", "-d--B-d------d"]);
    assert.deepEqual(await reader.texts("#panels b"), []);
  },
);

inBrowsers("the snake has both its cells, and rotates", async (open) => {
  const reader = await open(compare(`snake ${input("snake", "0 0 1\n0 0 1\n0 1 1\n0 0 1\n0 0 0\n")} -s bfs`));
  const pose = async (step) => {
    await reader.seek(step);
    return reader.board(0, 5, 3, { S: "mover", "#": "wall" });
  };
  assert.equal(await pose(0), "SS#/--#/-##/--#/---");
  assert.equal(await pose(1), "S-#/S-#/-##/--#/---");
});

inBrowsers("tiles slide from cell to cell, and the missing searches are explained", async (open) => {
  const reader = await open(compare(`tiles ${input("tiles", "1 2 3\n4 0 5\n7 8 6\n")} -s bfs`));
  await reader.seek(0);
  const tiles = await reader.written(0);
  assert.equal(tiles.map(({ text }) => text).join(""), "12345786");
  const places = await reader.page.evaluate(async () => {
    const [canvas, button, places] = [document.querySelector("#panels canvas"), document.querySelector("#play"), []];
    // A clock of our own makes the frames the same on any machine.
    let now = 0;
    performance.now = () => now;
    for (button.click(); button.textContent === "Pause"; now += 50) {
      await new Promise(requestAnimationFrame);
      places.push(canvas.texts.find(({ text }) => text === "5").x);
    }
    return places;
  });
  assert.ok(
    places.some((x) => x > tiles[1].x + 1 && x < tiles[2].x - 1),
    `${places}`,
  );
  assert.equal((await reader.written(0)).map(({ text }) => text).join(""), "12345678");
  assert.match(await reader.text("#replay-notes"), /Only the plans are played/);
});

inBrowsers("a user's own puzzle is played: Sokoban's boxes go to their goals", async (open) => {
  const level = input("level.xsb", "#######\n#@$  .#\n#######\n");
  const reader = await open(compare(`${level} -s bfs`, SOKOBAN));
  await reader.page.select("#mode", "plans");
  const row = async (step) => {
    await reader.seek(step);
    return (await reader.board(0, 3, 7, { $: "piece", "#": "wall" })).split("/")[1];
  };
  assert.deepEqual([await row(0), await row(1), await row(3)], ["#-$---#", "#--$--#", "#----$#"]);
});

inBrowsers("the same controls play the searches, and every key press moves the clock", async (open) => {
  const reader = await open(compare("snake --sizes 40 --count 1 --density 0 -s bfs,greedy"));
  for (const mode of ["plans", "order", "visits"]) {
    await reader.page.select("#mode", mode);
    const readings = new Set();
    for (let stop = 0; stop < 4; stop++) {
      await reader.seek(stop);
      readings.add(await reader.text("#clock"));
    }
    assert.equal(readings.size, 4, mode);
  }
  const unexplored = (await reader.ink(0, "floor")).pixels;
  await reader.page.keyboard.press("End");
  assert.ok((await reader.ink(0, "floor")).pixels < unexplored / 4);
  assert.ok((await reader.ink(1, "floor")).pixels > unexplored / 2);
});

inBrowsers("a stopped search says so, and only a proved optimum looks like one", async (open) => {
  const map = "grid --sizes 30 --count 1 --seed 1 --density 0.1";
  const colours = (reader) => reader.page.$$eval("#panels b", (all) => all.map((one) => getComputedStyle(one).color));
  const proved = await open(compare(`${map} -s astar,dfs`));
  const [optimal, plain] = await colours(proved);
  assert.notEqual(optimal, plain);
  assert.deepEqual(
    await proved.texts("#panels b"),
    (await proved.texts("#tables td:nth-child(4)")).map((cost) => `cost ${cost}`),
  );

  assert.deepEqual(await colours(await open(compare(`${map} -s bfs,greedy,dfs`))), [plain, plain, plain]);
  const stopped = await open(compare(`${map} -s anytime-astar,dijkstra --max-expanded 60`));
  assert.match(await stopped.text("#panels b"), /^stopped at cost [\d.]+\nstopped with no plan$/);
  assert.ok(!(await colours(stopped)).includes(optimal));
});

inBrowsers("a long, winding route and the dirt of a large floor are legible", async (open) => {
  const route = await open(
    compare("grid --sizes 500 --count 1 --seed 1 --density 0.25 -s greedy --max-expanded 1e5"),
    320,
  );
  const { pixels, width } = await route.ink(0, "route");
  assert.ok(pixels > 2 * width, `${pixels} pixels on a board ${width} wide`);

  const floor = run("generate robot --size 80 --density 0.02").stdout;
  const dirt = await open(compare(`robot ${input("floor", floor)} -s nearest`), 320);
  for (const mode of ["plans", "order"]) {
    await dirt.page.select("#mode", mode);
    await dirt.seek(0);
    assert.ok((await dirt.ink(0, "item")).pixels > 9 * floor.match(/d/g).length, mode);
  }
});

inBrowsers("the boxes and the drawing agree after leaving the page and coming back", async (open) => {
  const reader = await open(tours());
  const agreed = async () => {
    const ticked = await reader.texts("#strategies label:has(:checked)");
    assert.deepEqual(await reader.texts("#panels figcaption"), ticked);
    assert.deepEqual(await reader.texts("#work figure:first-child .name"), ticked);
    return ticked;
  };
  await reader.page.click("#strategies input");
  assert.deepEqual(await agreed(), ["nearest", "dfs-sweep"]);
  // With this, the browser cannot keep the page whole, and must rebuild it.
  await reader.page.evaluate(() => addEventListener("unload", () => {}));
  await open({ file: input("elsewhere.html", "<p>Elsewhere") });
  await reader.page.goBack();
  await reader.settled();
  await agreed();
});

inBrowsers("a missing replay has its reason", async (open) => {
  const batch = await open(compare("snake --sizes 5 --count 30 -s bfs"));
  await batch.pick(await batch.page.$eval("#instance", (list) => [...list.options].findIndex((it) => !/▶/.test(it.text))));
  assert.match(await batch.text("#replay"), /no replay.*at most 12 instances/);
  assert.deepEqual(await batch.texts("#panels figure"), []);

  const threaded = await open(compare("snake --sizes 9 --count 1 --density 0 -s bfs,dfs --threads 2"));
  assert.match(await threaded.text("#replay-notes"), /search by bfs.*several threads/);
  assert.equal((await threaded.texts("#panels .tag")).length, 2);
});

inBrowsers("equal plans share a panel, which names the strategies that are shown", async (open) => {
  const reader = await open(compare(`robot ${input("ends", "-d--B-d------d\n")} -s astar,dijkstra,nearest`));
  const captions = () => reader.page.$$eval("#panels figure:not([hidden])", (all) =>
    all.map((panel) => [...panel.querySelectorAll(".tag")].map((tag) => tag.textContent).join()),
  );
  assert.deepEqual(await captions(), ["astar,dijkstra", "nearest"]);
  await reader.page.click("#strategies input");
  assert.deepEqual(await captions(), ["dijkstra", "nearest"]);
});

inBrowsers("Sokoban's player walks round walls and behind the box, and the level has its title and its unit", async (open) => {
  const level = input("round.xsb", "; The <long> way\n######\n#@#  #\n# #$ #\n#    #\n###.##\n######\n");
  const reader = await open(compare(`${level} -s bfs`, SOKOBAN));
  assert.match(await reader.text("main h2"), /^The <long> way \(round.xsb\)$/);
  assert.match(await reader.text("body"), /The cost counts pushes[^]*cost \(pushes\)/);
  await reader.page.select("#mode", "plans");
  const cells = await reader.page.evaluate(
    `Array.from({ length: 101 }, (_, part) => {
       const { plan } = player.panels[0].recording;
       return plan.cellsAt(plan.tracks.find((track) => track.is_walker), part / 100)[0].map(Math.round).join();
     })`,
  );
  assert.deepEqual([...new Set(cells)], ["1,1", "2,1", "3,1", "3,2", "3,3", "3,4", "2,4", "1,4", "1,3", "2,3"]);
});

inBrowsers("Space plays without scrolling, and a change of view or of strategies keeps the place", async (open) => {
  const reader = await open(compare("snake --sizes 40 --count 1 --density 0 -s bfs,dijkstra"));
  await reader.page.select("#mode", "order");
  await reader.page.select("#player .speed", "0.25");
  await reader.page.$eval("#position", (slider) => {
    slider.value = 200;
    slider.dispatchEvent(new Event("input"));
  });
  const expanded = async () => Number((await reader.text("#clock")).replace(/\D/g, ""));
  const middle = await expanded();
  await reader.page.click("#player .forward");
  await reader.page.select("#mode", "visits");
  await reader.page.click("#strategies input");
  assert.ok(middle > 1000 && (await expanded()) === middle + 1);

  await reader.page.focus("#position");
  const scrolled = await reader.page.evaluate(() => scrollY);
  await reader.page.keyboard.press(" ");
  await reader.page.keyboard.press("+");
  assert.equal(await reader.page.evaluate(() => scrollY), scrolled);
  assert.equal(await reader.page.$eval("#player .speed", (list) => list.value), "0.5");
  await reader.page.select("#mode", "order");
  await reader.page.click("#strategies input");
  assert.ok((await reader.text("#play")) === "Pause" && (await expanded()) > middle);
});

inBrowsers("a cell that is expanded twice has a colour of its own, which the legend names", async (open) => {
  const reader = await open(compare(`robot ${input("there-and-back", "d-B-d\n")} -s astar`));
  await reader.page.select("#mode", "visits");
  assert.match(await reader.text("#legend"), /expanded once\s+2 times or more/);
  assert.ok((await reader.ink(0, "heat-3")).pixels > 1000);
  assert.doesNotMatch(await reader.text("#legend"), /just reached/);
});
