// Sorts a table by the column whose heading is pressed: upwards, downwards, and then as it first was.
/* global html */
"use strict";

/**
 * An empty cell comes last in either direction.
 * @param {HTMLElement} a
 * @param {HTMLElement} b
 * @param {number} sign
 */
function compareCells(a, b, sign) {
  const [first, second] = [a.textContent ?? "", b.textContent ?? ""];
  if (!first || !second) return Number(!first) - Number(!second);
  if (!a.dataset.key || !b.dataset.key) return sign * first.localeCompare(second, "en", { numeric: true });
  return sign * (Number(a.dataset.key) - Number(b.dataset.key) || 0);
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const [headings, rows] = [[...table.querySelectorAll("thead th")], [...(table.tBodies[0]?.rows ?? [])]];
  headings.forEach((heading, column) => {
    const button = html("button", { type: "button", title: "Sort by this column" }, ...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const before = heading.getAttribute("aria-sort");
      const order = before === null ? "ascending" : before === "ascending" ? "descending" : null;
      for (const other of headings) other.removeAttribute("aria-sort");
      if (!order) return table.tBodies[0].append(...rows);
      heading.setAttribute("aria-sort", order);
      const sign = order === "ascending" ? 1 : -1;
      table.tBodies[0].append(...[...rows].sort((a, b) => compareCells(a.cells[column], b.cells[column], sign)));
    });
  });
}

document.querySelectorAll("table").forEach(makeSortable);
