//! Packs the recordings of one board into as many bytes as the page can spare. The page's `data.js`
//! describes the form.

use base64::Engine;
use serde::Serialize;

use super::trace::Trace;
use crate::board::blocks::{Blocks, Ground, ROUGH};
use crate::board::motion::{Motion, Track};
use crate::board::scene::{Kind, Scene};
use crate::board::{Cell, Role};
use crate::text::printable;

/// Of a longer plan, every second step is played, or every third, and so on.
pub(super) const MOST_PLACES: usize = 20_000;
/// By how much the blocks are widened and a long plan is thinned, in turn, until a replay fits.
const COARSENINGS: [usize; 9] = [1, 2, 3, 4, 6, 8, 16, 32, 128];
/// The layers of the ground.
const LAYERS: [Kind; 4] = [Kind::Wall, Kind::Water, ROUGH, Kind::Item];

/// What one strategy did.
pub(super) struct Recording {
    pub(super) strategy: String,
    pub(super) trace: Option<Trace>,
    pub(super) motion: Option<Motion>,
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
    pub(crate) runs: Vec<PackedRun>,
}

#[derive(Serialize)]
pub(crate) struct PackedRun {
    pub(crate) strategy: String,
    pub(crate) search: Option<PackedSearch>,
    plan: Option<String>,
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
}

#[derive(Serialize)]
struct PackedTrack<'a> {
    is_mover: bool,
    label: Option<&'a str>,
    leaves_trail: bool,
    places: Vec<Vec<i64>>,
}

impl Replay {
    pub(crate) fn has_plans(&self) -> bool {
        self.runs.iter().any(|run| run.plan.is_some())
    }
}

/// The most detailed replay whose JSON has at most `most_bytes`, or why there is none.
pub(super) fn within(
    most_bytes: usize,
    scene: &Scene,
    blocks: Blocks,
    has_searches: bool,
    recordings: &[Recording],
) -> Result<Replay, String> {
    let start = Motion::of(scene, 0, &|_, _| (), 1)?;
    let coarsened = |factor| {
        let blocks = blocks.merged(factor);
        let ground = Ground::of(scene, blocks);
        let plan = |motion: &Motion| plan(scene, blocks, &ground, motion, MOST_PLACES / factor);
        let run = |Recording { strategy, trace, motion }: &Recording| PackedRun {
            strategy: printable(strategy),
            search: trace.as_ref().map(|trace| PackedSearch {
                expanded: trace.expanded(),
                layers: deflated(&trace.layers(blocks)),
                clock: trace.clock(),
            }),
            plan: motion.as_ref().map(plan),
        };
        Replay {
            blocks,
            ground: deflated(&LAYERS.map(|kind| ground.shades(kind)).concat()),
            item_names: printable(&scene.item_names.join(", ")),
            goals: scene.goals.clone(),
            start: plan(&start),
            has_searches,
            runs: recordings.iter().map(run).collect(),
        }
    };
    let replay = COARSENINGS.into_iter().map(coarsened).find(|replay| json(replay).len() <= most_bytes);
    replay.ok_or_else(|| "It would make the page too large.".to_owned())
}

fn plan(scene: &Scene, blocks: Blocks, ground: &Ground, motion: &Motion, most_places: usize) -> String {
    let stride = motion.steps.div_ceil(most_places).max(1).next_multiple_of(motion.stride);
    let tracks = motion.tracks.iter().map(|track| PackedTrack {
        is_mover: track.role == Role::Mover,
        label: track.role.label(),
        leaves_trail: track.leaves_trail(scene, motion.stride),
        places: places(track, stride, motion.steps),
    });
    let changes = changes(blocks, ground.clone(), motion);
    deflated(&json(&PackedPlan { steps: motion.steps, stride, tracks: tracks.collect(), changes }))
}

/// The track's last place in each `stride` steps.
fn places(track: &Track, stride: usize, steps: usize) -> Vec<Vec<i64>> {
    let shown_at = |step: usize| step.next_multiple_of(stride).min(steps);
    let strides = track.places.chunk_by(|a, b| shown_at(a.0) == shown_at(b.0));
    differences(strides.filter_map(<[_]>::last).map(|(step, cells)| {
        [shown_at(*step)].into_iter().chain(cells.iter().flat_map(|&(row, column)| [row, column])).collect()
    }))
}

/// Each change of a block's shade in a layer.
fn changes(blocks: Blocks, mut ground: Ground, motion: &Motion) -> Vec<Vec<i64>> {
    let mut rows = Vec::new();
    for change in &motion.changes {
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
