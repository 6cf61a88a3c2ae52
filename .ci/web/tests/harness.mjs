// Makes pages with the real programs, and opens them in each browser as a reader would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { isInstalled, launch } from "./browsers.mjs";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const BUILT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");
export const STATEWALK = join(BUILT, "statewalk");
export const SOKOBAN = join(BUILT, "examples", "sokoban");
export const KNAPSACK = join(BUILT, "examples", "knapsack");

export const folder = mkdtempSync(join(tmpdir(), "statewalk-page-"));
const [browsers, pages] = [new Map(), new Map()];
after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
  rmSync(folder, { recursive: true });
});

/** Writes an input where the programs run, and gives its name. */
export function input(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
  return name;
}

export function run(command, program = STATEWALK) {
  const env = { ...process.env, STATEWALK_CACHE_DIR: folder };
  const ran = spawnSync(program, command.split(" "), { cwd: folder, env, encoding: "utf8" });
  assert.equal(ran.status, 0, `${command}: ${ran.error ?? ran.stderr}`);
  return ran;
}

/** The page of `compare` with these arguments, and what the program printed. It is made once. */
export function compare(args, program = STATEWALK) {
  const file = `${pages.size}.html`;
  if (!pages.has(args)) pages.set(args, { file, ...run(`compare ${args} --html ${file}`, program) });
  return pages.get(args);
}

/** A test for each browser. Its body gets a function that opens a page. Any error in a page fails it. */
export function inBrowsers(title, body, names = ["chromium", "firefox"]) {
  for (const name of names) {
    const skip = name === "firefox" && !isInstalled(name) && "Firefox is not installed";
    test(`${title} (${name})`, { skip, timeout: 120_000 }, async () => {
      if (!browsers.has(name)) browsers.set(name, launch(name));
      const [page, errors] = [await (await browsers.get(name)).newPage(), []];
      page.on("pageerror", (error) => errors.push(error));
      await page.evaluateOnNewDocument(keepCanvasTexts);
      try {
        await body(async ({ file }, width = 1280) => {
          await page.setViewport({ width, height: 800 });
          await page.goto(pathToFileURL(join(folder, file)).href);
          return new Reader(page).settled();
        });
        assert.deepEqual(errors, []);
      } finally {
        await page.close();
      }
    });
  }
}

/** Runs in the page. Keeps what is written on each canvas since it was last given a size, which clears it. */
function keepCanvasTexts() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "width");
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, most) {
    this.canvas.texts.push({ text, x, y });
    fillText.call(this, text, x, y, most);
  };
  Object.defineProperty(HTMLCanvasElement.prototype, "width", {
    get: width.get,
    set(value) {
      this.texts = [];
      width.set.call(this, value);
    },
  });
}

class Reader {
  constructor(page) {
    this.page = page;
  }

  async settled() {
    await this.page.evaluate(async () => {
      while (document.querySelector("[aria-busy=true]")) await new Promise((wake) => setTimeout(wake, 10));
    });
    return this;
  }

  /** The text of each match that can be seen. */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all
        .filter((one) => one.checkVisibility({ visibilityProperty: true }))
        .map((one) => one.innerText ?? one.textContent),
    );
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** The rectangle of each match. */
  boxes(selector) {
    return this.page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  }

  async pick(instance) {
    await this.page.select(
      "#instance",
      await this.page.$eval("#instance", (list, at) => list.options[at].value, instance),
    );
    await this.settled();
  }

  /** Moves the slider with the keyboard. */
  async seek(stop, slider = "#position") {
    await this.page.focus(slider);
    for (const key of ["Home", ...Array(stop).fill("ArrowRight")]) await this.page.keyboard.press(key);
  }

  /** The texts of the cells of each row that `selector` matches. */
  rows(selector) {
    return this.page.$$eval(selector, (all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
  }

  /** What is written on a panel's board, in reading order. */
  async written(panel) {
    const texts = await this.page.$$eval("#panels canvas", (all, at) => all[at].texts, panel);
    return texts.sort((a, b) => a.y - b.y || a.x - b.x);
  }

  /** The rows of a panel's board, with a sign for each cell whose middle has one of the theme's `colours`. */
  board(panel, rows, columns, colours) {
    const read = (all, panel, rows, columns, colours) => {
      const [canvas, margin] = [all[panel], 5 * devicePixelRatio];
      const style = getComputedStyle(document.body);
      const sign = (row, column) => {
        const x = margin + ((column + 0.5) * (canvas.width - 2 * margin)) / columns;
        const y = margin + ((row + 0.5) * (canvas.height - 2 * margin)) / rows;
        // Below the middle, which may have a smaller mark on it.
        const rgb = canvas.getContext("2d").getImageData(x, y + (0.18 * canvas.width) / columns, 1, 1).data;
        const hex = `#${[...rgb.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
        return Object.keys(colours).find((sign) => style.getPropertyValue(`--${colours[sign]}`).trim() === hex) ?? "-";
      };
      const line = (row) => Array.from({ length: columns }, (_, column) => sign(row, column)).join("");
      return Array.from({ length: rows }, (_, row) => line(row)).join("/");
    };
    return this.page.$$eval("#panels canvas", read, panel, rows, columns, colours);
  }

  /** How many pixels of a panel's board are close to one of the theme's colours, and how wide it is. */
  ink(panel, colour) {
    const count = (all, panel, colour) => {
      const { width, height } = all[panel];
      const { data } = all[panel].getContext("2d").getImageData(0, 0, width, height);
      const rgb = getComputedStyle(document.body).getPropertyValue(`--${colour}`).match(/\w\w/g);
      const isClose = (at) => rgb.every((hex, channel) => Math.abs(data[at + channel] - parseInt(hex, 16)) < 32);
      let pixels = 0;
      for (let at = 0; at < data.length; at += 4) pixels += isClose(at);
      return { pixels, width };
    };
    return this.page.$$eval("#panels canvas", count, panel, colour);
  }
}
