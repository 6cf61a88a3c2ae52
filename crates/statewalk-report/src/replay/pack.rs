//! Packs the recordings of one instance into as many bytes as the page can spare. The page's `data.js`
//! describes the form.

use base64::Engine;
use serde::Serialize;

use super::fates::Fate;
use super::listing::{Estimates, Listing};
use super::steps::{MOST_EXPANSIONS, Steps};
use super::tape::{MOST_PLACES, Run, Stage, Tape};
use crate::board::blocks::{Blocks, Ground, ROUGH};
use crate::board::motion::{Motion, Track};
use crate::board::scene::{Kind, Scene};
use crate::board::{Cell, Role};
use crate::text::printable;

/// By how much the blocks are widened and a long plan is thinned, in turn, until a board fits. The same factors then
/// shorten the plans' text and the recorded steps.
const COARSENINGS: [usize; 9] = [1, 2, 3, 4, 6, 8, 16, 32, 128];
const MOST_LISTED: usize = 1024;
const TOO_LARGE: &str = "It would make the page too large.";
/// The layers of the ground.
const LAYERS: [Kind; 4] = [Kind::Wall, Kind::Water, ROUGH, Kind::Item];

/// All that the page has of one instance, beside its table.
pub(crate) struct Packed {
    /// `None` if the problem has no board. The error says why a board cannot be played.
    pub(crate) replay: Option<Result<Replay, String>>,
    pub(crate) record: Record,
}

/// What `data.js` calls `Recorded`.
#[derive(Default, Serialize)]
pub(crate) struct Record {
    listings: Vec<Option<Listing>>,
    estimates: Option<Estimates>,
    pub(crate) runs: Vec<RecordedRun>,
}

#[derive(Serialize)]
pub(crate) struct RecordedRun {
    pub(crate) strategy: String,
    pub(crate) expanded: u64,
    pub(crate) plan: Option<usize>,
    pub(crate) steps: Option<String>,
}

/// A state, its cost, whether it is expanded backwards, and whether the search begins again with it.
type PackedExpansion = (usize, Option<f64>, bool, bool);
/// A state, the expansion that listed it, its action, cost and fate, the expansions until it leaves the frontier, whether
/// it is then expanded, and whether it was reached backwards.
type PackedArrival<'a> = (usize, usize, &'a str, Option<f64>, Fate, Option<usize>, bool, bool);

#[derive(Serialize)]
struct PackedSteps<'a> {
    heuristic: Option<String>,
    names: &'a [String],
    estimates: &'a [Option<f64>],
    drawings: Option<PackedPlan<'a>>,
    expansions: Vec<PackedExpansion>,
    arrivals: Option<Vec<PackedArrival<'a>>>,
}

#[derive(Serialize)]
pub(crate) struct Replay {
    #[serde(flatten)]
    blocks: Blocks,
    ground: String,
    item_names: String,
    goals: Vec<Vec<Cell>>,
    /// The pieces at the start, as a plan of no steps.
    start: String,
    pub(crate) has_searches: bool,
    plans: Vec<Option<String>>,
    pub(crate) runs: Vec<PackedRun>,
}

#[derive(Serialize)]
pub(crate) struct PackedRun {
    pub(crate) strategy: String,
    pub(crate) search: Option<PackedSearch>,
    plan: Option<usize>,
}

#[derive(Serialize)]
pub(crate) struct PackedSearch {
    expanded: u64,
    layers: String,
    clock: Vec<u64>,
}

#[derive(Serialize)]
struct PackedPlan<'a> {
    steps: usize,
    stride: usize,
    tracks: Vec<PackedTrack<'a>>,
    changes: Vec<Vec<i64>>,
    walks: &'a [(usize, Vec<Cell>)],
}

#[derive(Serialize)]
struct PackedTrack<'a> {
    is_mover: bool,
    is_walker: bool,
    is_traced: bool,
    label: Option<&'a str>,
    colour: Option<&'static str>,
    leaves_trail: bool,
    places: Vec<Vec<i64>>,
}

impl Packed {
    pub(crate) fn has_plans(&self) -> bool {
        !self.record.listings.is_empty()
    }
}

/// The most detailed form of `tape` whose JSON has at most `most_bytes`. The board has the first claim on them.
pub(super) fn within(most_bytes: usize, tape: &Tape) -> Packed {
    let stage = tape.stage.as_ref().map(|stage| stage.as_ref().map_err(String::clone));
    let replay = stage.clone().map(|stage| replay(most_bytes / 3 * 2, stage?, tape));
    let played = replay.as_ref().and_then(|replay| replay.as_ref().ok());
    let spare = most_bytes - played.map_or(0, |replay| json(replay).len());
    let canvas =
        played.zip(stage.and_then(Result::ok)).map(|(replay, stage)| Canvas::new(stage, replay.blocks));
    let shortened = |factor| {
        let run = |run: &Run| RecordedRun {
            strategy: printable(&run.strategy),
            expanded: run.expanded,
            plan: run.plan,
            steps: run.steps.as_ref().and_then(|it| steps(it, MOST_EXPANSIONS / factor, canvas.as_ref())),
        };
        let listings =
            tape.plans.iter().map(|plan| Some(plan.listing.as_ref()?.shortened(MOST_LISTED / factor)));
        Record {
            listings: listings.collect(),
            estimates: tape.estimates.clone(),
            runs: tape.runs.iter().map(run).collect(),
        }
    };
    let record = COARSENINGS.into_iter().map(shortened).find(|record| json(record).len() <= spare);
    Packed { replay, record: record.unwrap_or_default() }
}

fn replay(most_bytes: usize, stage: &Stage, tape: &Tape) -> Result<Replay, String> {
    let scene = &stage.scene;
    let start = Motion::of(scene, 0, &|_, _| (), 1)?;
    let coarsened = |factor| {
        let canvas = Canvas::new(stage, stage.blocks.merged(factor));
        let plan =
            |motion: &Motion| deflated(&json(&canvas.plan(motion, motion.steps, MOST_PLACES / factor)));
        let run = |Run { strategy, trace, plan, .. }: &Run| PackedRun {
            strategy: printable(strategy),
            search: trace.as_ref().map(|trace| PackedSearch {
                expanded: trace.expanded(),
                layers: deflated(&trace.layers(canvas.blocks)),
                clock: trace.clock(),
            }),
            plan: *plan,
        };
        Replay {
            blocks: canvas.blocks,
            ground: deflated(&LAYERS.map(|kind| canvas.ground.shades(kind)).concat()),
            item_names: printable(&scene.item_names.join(", ")),
            goals: scene.goals.clone(),
            start: plan(&start),
            has_searches: stage.traced.is_some(),
            plans: tape.plans.iter().map(|it| it.motion.as_ref().map(plan)).collect(),
            runs: tape.runs.iter().map(run).collect(),
        }
    };
    let replay = COARSENINGS.into_iter().map(coarsened).find(|replay| json(replay).len() <= most_bytes);
    replay.ok_or_else(|| TOO_LARGE.to_owned())
}

/// The first `most` expansions, and the states that they touch.
fn steps(steps: &Steps, most: usize, canvas: Option<&Canvas<'_>>) -> Option<String> {
    let expansions = &steps.fates.expansions[..most.min(steps.fates.expansions.len())];
    let arrivals =
        steps.fates.arrivals.iter().zip(&steps.actions).take_while(|(it, _)| it.listed <= expansions.len());
    let arrivals = arrivals.map(|(it, action)| {
        (
            it.state,
            it.listed,
            action.as_str(),
            it.cost,
            it.fate,
            it.left.map(|left| left - it.listed),
            it.is_expanded,
            it.is_backward,
        )
    });
    let arrivals = (!steps.fates.has_jumped).then(|| arrivals.collect::<Vec<_>>());
    let expanded = expansions.iter().map(|it| it.state).max()?;
    let last = arrivals.iter().flatten().map(|it| it.0).fold(expanded, usize::max);
    Some(deflated(&json(&PackedSteps {
        heuristic: steps.heuristic.as_deref().map(printable),
        names: &steps.names[..=last],
        estimates: &steps.estimates[..=last],
        drawings: canvas
            .zip(steps.motion.as_ref())
            .map(|(canvas, motion)| canvas.plan(motion, last, usize::MAX)),
        expansions: expansions
            .iter()
            .map(|it| (it.state, it.cost, it.is_backward, it.begins_again))
            .collect(),
        arrivals,
    })))
}

/// A board in blocks of one size.
struct Canvas<'a> {
    scene: &'a Scene,
    traced: Option<&'a Role>,
    blocks: Blocks,
    ground: Ground,
}

impl<'a> Canvas<'a> {
    fn new(Stage { scene, traced, .. }: &'a Stage, blocks: Blocks) -> Self {
        Self { scene, traced: traced.as_ref(), blocks, ground: Ground::of(scene, blocks) }
    }

    /// The first `steps` of `motion`.
    fn plan<'m>(&self, motion: &'m Motion, steps: usize, most_places: usize) -> PackedPlan<'m> {
        let stride = steps.div_ceil(most_places).max(1).next_multiple_of(motion.stride);
        let walks = if stride == 1 { &motion.walks[..] } else { &[] };
        let tracks =
            motion.tracks.iter().filter(|track| track.places[0].0 <= steps).map(|track| PackedTrack {
                is_mover: matches!(track.role, Role::Mover | Role::Walker),
                is_walker: track.role == Role::Walker,
                is_traced: Some(&track.role) == self.traced,
                label: track.role.label(),
                colour: if let Role::Tile(_, colour) = track.role { colour.map(|it| it.hex()) } else { None },
                leaves_trail: track.leaves_trail(self.scene, motion.stride)
                    || (track.role == Role::Walker && walks.len() + 1 == track.places.len()),
                places: places(track, stride, steps),
            });
        let changes = changes(self.blocks, self.ground.clone(), motion, steps);
        PackedPlan { steps, stride, tracks: tracks.collect(), changes, walks }
    }
}

/// The track's last place in each `stride` steps.
fn places(track: &Track, stride: usize, steps: usize) -> Vec<Vec<i64>> {
    let shown_at = |step: usize| step.next_multiple_of(stride).min(steps);
    let strides = track.places[..track.places.partition_point(|place| place.0 <= steps)]
        .chunk_by(|a, b| shown_at(a.0) == shown_at(b.0));
    differences(strides.filter_map(<[_]>::last).map(|(step, cells)| {
        [shown_at(*step)].into_iter().chain(cells.iter().flat_map(|&(row, column)| [row, column])).collect()
    }))
}

/// Each change of a block's shade in a layer.
fn changes(blocks: Blocks, mut ground: Ground, motion: &Motion, steps: usize) -> Vec<Vec<i64>> {
    let mut rows = Vec::new();
    for change in motion.changes.iter().take_while(|change| change.step <= steps) {
        let before = LAYERS.map(|kind| ground.shade_at(change.cell, kind));
        ground.change(change.cell, change.from, change.to);
        for (layer, kind) in LAYERS.into_iter().enumerate() {
            let shade = ground.shade_at(change.cell, kind);
            if shade != before[layer] {
                rows.push(vec![
                    change.step,
                    layer * blocks.count() + blocks.holding(change.cell),
                    shade.into(),
                ]);
            }
        }
    }
    differences(rows.into_iter())
}

/// Each number less the one above it, which deflates far better.
fn differences(rows: impl Iterator<Item = Vec<usize>>) -> Vec<Vec<i64>> {
    let mut above: Vec<usize> = Vec::new();
    let difference = |row: Vec<usize>| {
        let less_above =
            |(index, &number): (usize, &usize)| number as i64 - *above.get(index).unwrap_or(&0) as i64;
        let differences = row.iter().enumerate().map(less_above).collect();
        above = row;
        differences
    };
    rows.map(difference).collect()
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys are strings")
}

fn deflated(bytes: &(impl AsRef<[u8]> + ?Sized)) -> String {
    base64::prelude::BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes.as_ref(), 6))
}
