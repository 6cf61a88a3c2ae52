//! Watches one strategy after another on one board.

use std::cell::RefCell;
use std::fmt;

use statewalk::{Outcome, SearchProblem};

use super::pack::{self, MOST_PLACES, Recording, Replay};
use super::trace::Trace;
use crate::board::blocks::Blocks;
use crate::board::motion::{Motion, Steps};
use crate::board::scene::{Fault, Scene};
use crate::board::sketch::Sketch;
use crate::board::{Board, Drawing, Role};

/// A panel is seldom wider than this many pixels.
const MOST_BLOCKS_A_SIDE: usize = 400;

type DrawState<'a, S> = Box<dyn Fn(&S, &mut Board<'_>) + 'a>;

/// Records the strategies on one instance, one after another. It comes from
/// [`Replays::recorder`](crate::Replays::recorder).
pub struct Recorder<'a, P: SearchProblem> {
    draw: DrawState<'a, P::State>,
    side: usize,
    /// None if the instance is to have no replay.
    tape: RefCell<Option<Result<Tape, Fault>>>,
}

/// The part of a recorder that is compiled once for all problems.
struct Tape {
    scene: Scene,
    blocks: Blocks,
    /// The pieces at which a search is drawn.
    traced: Option<Role>,
    running: Trace,
    finished: Vec<Recording>,
}

impl<'a, P: SearchProblem> Recorder<'a, P> {
    pub(super) fn new(start: &P::State, draw: DrawState<'a, P::State>, has_replay: bool) -> Self {
        let (height, width) = Sketch::new(&|board| draw(start, board)).size();
        let tape = RefCell::new(has_replay.then(|| Tape::new(&|board| draw(start, board))));
        Self { draw, side: height.max(width), tape }
    }

    /// Whether [`expand`](Self::expand) is of any use. If not, leave out `on_expand`, and spare each search
    /// its second run.
    pub fn wants_expansions(&self) -> bool {
        matches!(&*self.tape.borrow(), Some(Ok(Tape { traced: Some(_), .. })))
    }

    /// Notes that the running search expands `state`. Call it from the comparison's `on_expand`.
    pub fn expand(&self, state: &P::State) {
        self.record(&|tape| tape.expand(&|board| (self.draw)(state, board)));
    }

    /// Ends the search of `strategy`, and records its plan. Call it from the comparison's `on_outcome`.
    pub fn finish(&self, strategy: &str, outcome: &Outcome<P>) {
        let states = outcome.solution().map_or(&[][..], |solution| solution.states());
        let draw = |step: usize, board: &mut Board<'_>| (self.draw)(&states[step], board);
        self.record(&|tape| tape.finish(strategy, outcome.stats().expanded(), states.len(), &draw));
    }

    fn record(&self, record: &dyn Fn(&mut Tape) -> Result<(), Fault>) {
        let mut tape = self.tape.borrow_mut();
        if let Some(Err(fault)) = tape.as_mut().and_then(|tape| tape.as_mut().ok()).map(record) {
            *tape = Some(Err(fault));
        }
    }

    pub(super) fn side(&self) -> usize {
        self.side
    }

    /// The replay, or why there is none, if the instance was to have one.
    pub(super) fn pack(&self, most_bytes: usize) -> Option<Result<Replay, String>> {
        let pack = |tape: Tape| {
            pack::within(most_bytes, &tape.scene, tape.blocks, tape.traced.is_some(), &tape.finished)
        };
        self.tape.take().map(|tape| tape.and_then(pack))
    }
}

impl Tape {
    fn new(start: Drawing<'_>) -> Result<Self, Fault> {
        let scene = Scene::of(start)?;
        let blocks = Blocks::covering(&scene, MOST_BLOCKS_A_SIDE);
        let traced = [Role::Mover, Role::Plain].into_iter().find(|role| scene.has(role));
        Ok(Self { scene, blocks, traced, running: Trace::new(blocks), finished: Vec::new() })
    }

    fn expand(&mut self, draw: Drawing<'_>) -> Result<(), Fault> {
        let Some(traced) = &self.traced else { return Ok(()) };
        let pieces = self.scene.pieces_of(draw)?;
        self.running.expand(pieces.iter().filter(|piece| piece.role == *traced).map(|piece| piece.cells[0]));
        Ok(())
    }

    fn finish(&mut self, strategy: &str, expanded: u64, states: usize, draw: Steps<'_>) -> Result<(), Fault> {
        let trace = std::mem::replace(&mut self.running, Trace::new(self.blocks));
        let motion = states.checked_sub(1).map(|steps| Motion::of(&self.scene, steps, draw, MOST_PLACES));
        self.finished.push(Recording {
            strategy: strategy.to_owned(),
            // An interrupt can cut a recording short, and half of a region would mislead.
            trace: Some(trace).filter(|trace| self.traced.is_some() && trace.expanded() == expanded),
            motion: motion.transpose()?,
        });
        Ok(())
    }
}

impl<P: SearchProblem> fmt::Debug for Recorder<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
