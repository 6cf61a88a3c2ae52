// The form of the page's data. The scripts are inlined one after another, so they share one scope.
/* exported CAN_INFLATE, inflate, inflateJson */
"use strict";

/**
 * @typedef {object} Data
 * @property {string[]} strategies
 * @property {boolean} is_reward
 * @property {string | null} unit What the cost counts.
 * @property {Work[]} totals
 * @property {Finishes[]} finishes
 * @property {Growth | null} growth
 * @property {Instance[]} instances
 *
 * @typedef {object} Work One run, or the total or median of several.
 * @property {string} strategy
 * @property {number} expanded
 * @property {number} seconds
 * @property {number} peak_bytes
 * @property {boolean} stopped Whether a run was cut short, so that the true figures are higher.
 * @property {number} ran On how many of the `instances` a search began.
 * @property {number} instances
 *
 * @typedef {object} Growth
 * @property {string} axis What a size measures.
 * @property {{least: number, most: number, instances: number, work: Work[]}[]} points Ranges of size, in order: none, or two or more.
 * @property {{work: Work[]}[]} apart The groups of instances that are not on the curves.
 *
 * @typedef {object} Finishes
 * @property {string} strategy
 * @property {[number, number][]} counts So many seconds, and the instances that each took no longer.
 *
 * @typedef {object} AnytimeHistory
 * @property {string} strategy
 * @property {[number, number | null, number | null][]} milestones The seconds, the best cost and the bound.
 *
 * @typedef {object} Instance
 * @property {Work[]} work
 * @property {string[]} absences Why a strategy has no work.
 * @property {Replay | null} replay
 * @property {Recorded | null} recorded
 * @property {AnytimeHistory[]} histories
 * @property {string[]} replay_notes
 * @property {[string, Verdict][]} verdicts By strategy, for each that has a panel.
 *
 * @typedef {object} Verdict
 * @property {string} result
 * @property {string} remark
 * @property {"optimal" | "plain" | "stopped" | "disproved"} standing
 */

/**
 * A cell is a row and a column. A block is a square of `scale` cells a side, and a layer has a byte for
 * each block, in reading order. What is packed is deflated and written in Base64.
 *
 * @typedef {object} Replay
 * @property {number} columns In blocks.
 * @property {number} rows
 * @property {number} scale
 * @property {string} ground Four packed layers: the fifteenths of each block that are wall, water, rough and item.
 * @property {string} item_names
 * @property {number[][][]} goals The cells of each.
 * @property {string} start A packed plan of no steps.
 * @property {boolean} has_searches
 * @property {(string | null)[]} plans Packed. No two are equal.
 * @property {{strategy: string, search: Search | null, plan: number | null}[]} runs
 *
 * @typedef {object} Search
 * @property {number} expanded
 * @property {string} layers Packed. Layer k has the tick at which a block's cells had 2^k expansions each, or 0.
 * @property {number[]} clock The count of expansions at tick 1, 2 and so on.
 *
 * @typedef {object} PackedPlan In its rows of numbers, each is written less the one above it.
 * @property {number} steps
 * @property {number} stride The steps from one recorded place of a piece to the next.
 * @property {PackedTrack[]} tracks
 * @property {number[][]} changes Rows of a step, an index into the ground's layers, and its new value.
 * @property {[number, number[][]][]} walks Each step in which the walker walks, and the cells that it enters.
 *
 * @typedef {object} PackedTrack
 * @property {boolean} is_mover
 * @property {boolean} is_walker
 * @property {boolean} is_traced Whether searches are drawn where it is.
 * @property {string | null} colour
 * @property {string | null} label
 * @property {boolean} leaves_trail
 * @property {number[][]} places Rows of a step, and the piece's cells after it: none once it has gone.
 */

/**
 * @typedef {object} Recorded What needs no board.
 * @property {(Listing | null)[]} listings One for each distinct plan.
 * @property {Estimates | null} estimates
 * @property {{strategy: string, expanded: number, plan: number | null, steps: string | null}[]} runs Steps are packed.
 *
 * @typedef {object} Listing
 * @property {[string, number, number | null][]} runs A name, the steps in a row that have it, and their cost.
 * @property {string} omitted
 *
 * @typedef {object} Estimates Along an optimal plan.
 * @property {number[]} steps
 * @property {number[]} remaining
 * @property {[string, (number | null)[]][]} heuristics
 *
 * @typedef {"new" | "improved" | "seen" | "dead-end" | "redundant" | "dominated" | "beyond-bound" | "outside-beam" |
 *   "passed-over"} Fate
 *
 * @typedef {object} PackedSteps The first expansions of a search. States are numbers, and `pack.rs` explains the rows.
 * @property {string | null} heuristic
 * @property {string[]} names
 * @property {(number | null)[]} estimates
 * @property {PackedPlan | null} drawings Its steps are the states.
 * @property {[number, number | null, boolean, boolean][]} expansions
 * @property {[number, number, string, number | null, Fate, number | null, boolean, boolean][] | null} arrivals
 */

const CAN_INFLATE = typeof DecompressionStream === "function";

/** @param {string} base64 */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {string} base64
 * @returns {Promise<any>}
 */
async function inflateJson(base64) {
  return JSON.parse(new TextDecoder().decode(await inflate(base64)));
}
