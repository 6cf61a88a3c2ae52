// What the page's scripts share: its data, the choice of strategies and instance, and making elements.
/* exported report, isShown, chosenInstance, onChoice, part, html, svg, colourOf, breakable, fillList */
/* exported TOTAL, grouped, counted, writtenCost */
"use strict";

/** As many as `theme.css` has. */
const COLOURS = 15;

/** @type {Data} */
const report = JSON.parse(part("#data", HTMLScriptElement).text);

const TOTAL = report.is_reward ? "value" : "cost";

/** The boxes are the only record of the choice, so the drawing cannot disagree with them. */
const boxes = new Map(
  report.strategies.map((name) => [name, html("input", { type: "checkbox", checked: "", autocomplete: "off" })]),
);

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function part(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Children that are strings become text, never markup.
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} selector
 * @param {string[]} items
 */
function fillList(selector, items) {
  part(selector, HTMLElement).replaceChildren(...items.map((item) => html("li", {}, item)));
}

/**
 * A style that sets `--colour` to the strategy's own.
 * @param {string} strategy
 */
function colourOf(strategy) {
  return `--colour: var(--series-${report.strategies.indexOf(strategy) % COLOURS})`;
}

/**
 * The strategy's name, with a line break allowed before its heuristic.
 * @param {string} strategy
 */
function breakable(strategy) {
  return strategy.split(/(?=:)/).flatMap((word) => [word, html("wbr")]);
}

/**
 * As `1,234,567`. This and the next two write numbers as the library's `compare::text` does.
 * @param {number} number
 */
function grouped(number) {
  return number.toLocaleString("en", { maximumFractionDigits: 1 });
}

/**
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number | null} cost */
function writtenCost(cost) {
  if (cost === null) return "";
  if (Math.abs(cost) < 1e-3 && cost !== 0) return cost.toExponential(2);
  const digits = Number.isInteger(Number(cost.toPrecision(14))) ? 0 : Math.abs(cost) < 0.1 ? 5 : 3;
  return cost.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** @param {{strategy: string}} run */
function isShown({ strategy }) {
  return boxes.get(strategy)?.checked ?? false;
}

/** @returns {Instance | undefined} */
function chosenInstance() {
  return report.instances[part("#instance", HTMLSelectElement).selectedIndex];
}

/**
 * Calls `draw` now, and whenever the strategies or the instance may have changed.
 * @param {() => void} draw
 */
function onChoice(draw) {
  for (const selector of ["#strategies", "#instance"]) {
    part(selector, HTMLElement).addEventListener("change", draw);
  }
  // A browser that comes back to the page may restore the controls, and sends no `change`.
  addEventListener("pageshow", draw);
  draw();
}

document.body.classList.add("scripted");
for (const [name, box] of boxes) {
  part("#strategies", HTMLElement).append(html("label", { style: colourOf(name) }, box, name));
}
onChoice(() => {
  const chosen = part("#instance", HTMLSelectElement).selectedIndex;
  const sections = document.querySelectorAll("#tables > section");
  sections.forEach((section, index) => section.toggleAttribute("hidden", index !== chosen));
  document.querySelector("#name")?.replaceChildren(sections[chosen]?.querySelector("h4")?.textContent ?? "");
});
