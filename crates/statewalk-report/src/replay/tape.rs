//! All that is recorded of one instance. It names no type of the problem, so it is compiled once.

use super::listing::{Estimates, Listing};
use super::steps::Steps;
use super::trace::Trace;
use crate::board::blocks::Blocks;
use crate::board::motion::{self, Motion};
use crate::board::scene::{Fault, Scene};
use crate::board::{Drawing, Role};

/// A panel is seldom wider than this many pixels.
const MOST_BLOCKS_A_SIDE: usize = 400;
/// Of a longer plan, every second step is played, or every third, and so on.
pub(super) const MOST_PLACES: usize = 20_000;

/// A box that is dropped by a call, so that a user's crate need not compile the dropping of all that is in it.
pub(super) type Opaque<T> = Box<dyn std::ops::DerefMut<Target = T>>;

pub(super) struct Tape {
    /// `None` if the problem has no board.
    pub(super) stage: Option<Result<Stage, Fault>>,
    /// No two are equal.
    pub(super) plans: Vec<Plan>,
    pub(super) runs: Vec<Run>,
    pub(super) estimates: Option<Estimates>,
    /// Whether a limit has stopped any search.
    pub(super) has_stopped: bool,
    names_states: bool,
}

/// A board, and where the running search has been on it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    pub(super) blocks: Blocks,
    /// The pieces at which a search is drawn.
    pub(super) traced: Option<Role>,
    running: Trace,
}

pub(super) struct Plan {
    pub(super) digest: u64,
    pub(super) listing: Option<Listing>,
    pub(super) motion: Option<Motion>,
}

/// What one strategy did.
pub(super) struct Run {
    pub(super) strategy: String,
    pub(super) expanded: u64,
    pub(super) trace: Option<Trace>,
    pub(super) steps: Option<Steps>,
    pub(super) plan: Option<usize>,
}

impl Tape {
    pub(super) fn new(start: Option<Drawing<'_>>, names_states: bool) -> Opaque<Self> {
        let stage = |scene: Scene| {
            let blocks = Blocks::covering(&scene, MOST_BLOCKS_A_SIDE);
            let traced = [Role::Mover, Role::Plain, Role::Walker].into_iter().find(|role| scene.has(role));
            Stage { scene, blocks, traced, running: Trace::new(blocks) }
        };
        let stage = start.map(|start| Scene::of(start).map(stage));
        let (plans, runs) = (Vec::new(), Vec::new());
        Box::new(Box::new(Self { stage, plans, runs, estimates: None, has_stopped: false, names_states }))
    }

    pub(super) fn traces_searches(&self) -> bool {
        matches!(self.stage, Some(Ok(Stage { traced: Some(_), .. })))
    }

    pub(super) fn shows_states(&self) -> bool {
        self.names_states || matches!(self.stage, Some(Ok(_)))
    }

    /// Does `work` on the board, if there is one. A fault in a drawing ends all drawing.
    fn on_stage<T>(&mut self, work: impl FnOnce(&mut Stage) -> Result<T, Fault>) -> Option<T> {
        let result = work(self.stage.as_mut()?.as_mut().ok()?);
        result.map_err(|fault| self.stage = Some(Err(fault))).ok()
    }

    pub(super) fn expand(&mut self, draw: Drawing<'_>) {
        self.on_stage(|Stage { scene, traced, running, .. }| {
            let Some(traced) = traced else { return Ok(()) };
            let pieces = scene.pieces_of(draw)?;
            running.expand(pieces.iter().filter(|piece| piece.role == *traced).map(|piece| piece.cells[0]));
            Ok(())
        });
    }

    /// `draw` takes the number of one of the states of `steps`.
    pub(super) fn add_drawings(&mut self, steps: &mut Steps, draw: motion::Steps<'_>) {
        steps.motion = self.on_stage(|stage| Motion::of_states(&stage.scene, steps.names.len() - 1, draw));
    }

    pub(super) fn add_plan(
        &mut self,
        digest: u64,
        listing: Option<Listing>,
        steps: usize,
        draw: motion::Steps<'_>,
    ) -> usize {
        let known = self.plans.iter().position(|it| it.digest == digest && it.listing == listing);
        known.unwrap_or_else(|| {
            let motion = self.on_stage(|stage| Motion::of(&stage.scene, steps, draw, MOST_PLACES));
            self.plans.push(Plan { digest, listing, motion });
            self.plans.len() - 1
        })
    }

    pub(super) fn finish(
        &mut self,
        strategy: &str,
        expanded: u64,
        steps: Option<Opaque<Steps>>,
        plan: Option<usize>,
    ) {
        let trace =
            self.on_stage(|stage| Ok(std::mem::replace(&mut stage.running, Trace::new(stage.blocks))));
        // An interrupt can cut a recording short, and half of a region would mislead.
        let trace = trace.filter(|trace| self.traces_searches() && trace.expanded() == expanded);
        let steps = steps.map(|mut steps| std::mem::take(&mut **steps));
        self.runs.push(Run { strategy: strategy.to_owned(), expanded, trace, steps, plan });
    }

    /// The most expansions of any search, or the highest number if there is a plan to play or a search that was stopped.
    pub(super) fn interest(&self) -> u64 {
        let longest = self.runs.iter().map(|run| run.expanded).max().unwrap_or(0);
        if (self.plans.is_empty() && !self.has_stopped) || longest == 0 { longest } else { u64::MAX }
    }
}
