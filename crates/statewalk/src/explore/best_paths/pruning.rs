//! Drops the steps that no path from a start to a goal can use without visiting a state twice.

use super::Step;
use crate::meter::{Memory, Meter, Watch};
use crate::outcome::Result;
use crate::problem::SearchProblem;

/// Keeps the useful steps between states `0..len`, and returns which states are left.
pub(super) fn prune<P: SearchProblem>(
    len: usize,
    steps: &mut Vec<(usize, Step<P>)>,
    (starts, goals): (&[usize], &[usize]),
    meter: &mut Meter<'_, P::State>,
) -> Result<Vec<bool>> {
    let mut work =
        Work { memory: &mut meter.memory, watch: meter.watch, safe_len: &mut meter.safe_len, done: 0 };
    loop {
        let forward = steps.iter().map(|(from, step)| (*from, step.to));
        let from_starts = Dominators::new(len, forward.clone(), starts, &mut work)?;
        let to_goals = Dominators::new(len, forward.map(|(from, to)| (to, from)), goals, &mut work)?;
        let is_kept = |state| from_starts.reaches(state) && to_goals.reaches(state);
        let (before, mut kept) = (steps.len(), 0);
        for index in 0..before {
            let (from, to) = (steps[index].0, steps[index].1.to);
            // A step is a return if its end lies on every path to it, or its beginning on every path onwards.
            if is_kept(from)
                && is_kept(to)
                && !from_starts.dominates(to, from, &mut work)?
                && !to_goals.dominates(from, to, &mut work)?
            {
                steps.swap(kept, index);
                kept += 1;
            }
        }
        steps.truncate(kept);
        if kept == before {
            let mut is_left = work.memory.zeroed(len)?;
            is_left.iter_mut().enumerate().for_each(|(state, is_left)| *is_left = is_kept(state));
            return Ok(is_left);
        }
        for Dominators { place, nearest } in [from_starts, to_goals] {
            work.memory.free(place);
            work.memory.free(nearest);
        }
    }
}

/// Keeps the pruning within the limits, since it can take longer than the search did.
struct Work<'a> {
    memory: &'a mut Memory,
    watch: Watch<'a>,
    safe_len: &'a mut usize,
    done: usize,
}

impl Work<'_> {
    fn tick(&mut self) -> Result {
        self.done += 1;
        self.watch.keep(self.done, self.safe_len)
    }
}

/// The edges from each state, as lists that are linked through one vector. Positions count from 1, and 0 ends a list.
struct Adjacency {
    first: Vec<usize>,
    /// Each edge's end, and the position of the next.
    edges: Vec<(usize, usize)>,
}

impl Adjacency {
    fn new(len: usize, edges: impl Iterator<Item = (usize, usize)>, work: &mut Work<'_>) -> Result<Self> {
        let mut lists = Self { first: work.memory.zeroed(len)?, edges: Vec::new() };
        for (from, to) in edges {
            work.tick()?;
            work.memory.push(&mut lists.edges, (to, lists.first[from]))?;
            lists.first[from] = lists.edges.len();
        }
        Ok(lists)
    }

    fn ends(&self, from: usize) -> impl Iterator<Item = usize> {
        let at = |position: usize| self.edges.get(position.checked_sub(1)?);
        std::iter::successors(at(self.first[from]), move |edge| at(edge.1)).map(|edge| edge.0)
    }

    /// Removes an edge from `from`, and returns its end.
    fn pop(&mut self, from: usize) -> Option<usize> {
        let to;
        (to, self.first[from]) = self.edges[self.first[from].checked_sub(1)?];
        Some(to)
    }

    fn free(self, memory: &mut Memory) {
        memory.free(self.first);
        memory.free(self.edges);
    }
}

const UNREACHED: usize = 0;
/// The place of a root above all the given ones.
const ROOT: usize = 1;

/// For each state, the states that lie on every path to it from the roots, by the iterative method of
/// Cooper, Harvey and Kennedy.
struct Dominators {
    /// Each state's place in reverse postorder.
    place: Vec<usize>,
    /// By place, the place of the nearest dominator.
    nearest: Vec<usize>,
}

impl Dominators {
    fn new(
        len: usize,
        edges: impl Iterator<Item = (usize, usize)> + Clone,
        roots: &[usize],
        work: &mut Work<'_>,
    ) -> Result<Self> {
        let edges = edges.chain(roots.iter().map(|&root| (len, root)));
        let place = reverse_postorder(Adjacency::new(len + 1, edges.clone(), work)?, len, work)?;
        let backward =
            edges.map(|(from, to)| (place[to], place[from])).filter(|&(_, from)| from != UNREACHED);
        // Only a step to an earlier place can be a return, so without one there is nothing to work out.
        if backward.clone().all(|(to, from)| from < to) {
            return Ok(Self { place, nearest: Vec::new() });
        }
        let sources = Adjacency::new(len + 2, backward, work)?;
        let mut dominators = Self { place, nearest: work.memory.zeroed(len + 2)? };
        dominators.nearest[ROOT] = ROOT;
        while dominators.refine(&sources, work)? {}
        sources.free(work.memory);
        Ok(dominators)
    }

    /// One pass over the places in order. Returns whether anything changed.
    fn refine(&mut self, sources: &Adjacency, work: &mut Work<'_>) -> Result<bool> {
        let mut has_changed = false;
        for place in ROOT + 1..self.nearest.len() {
            let mut settled = sources.ends(place).filter(|&from| self.nearest[from] != UNREACHED);
            let Some(first) = settled.next() else { continue };
            let common = settled.try_fold(first, |a, b| self.common(a, b, work))?;
            has_changed |= std::mem::replace(&mut self.nearest[place], common) != common;
        }
        Ok(has_changed)
    }

    fn common(&self, mut a: usize, mut b: usize, work: &mut Work<'_>) -> Result<usize> {
        while a != b {
            work.tick()?;
            if a > b { a = self.nearest[a] } else { b = self.nearest[b] }
        }
        Ok(a)
    }

    fn reaches(&self, state: usize) -> bool {
        self.place[state] != UNREACHED
    }

    fn dominates(&self, dominator: usize, state: usize, work: &mut Work<'_>) -> Result<bool> {
        let (dominator, mut place) = (self.place[dominator], self.place[state]);
        while dominator < place {
            work.tick()?;
            place = self.nearest[place];
        }
        Ok(place == dominator)
    }
}

fn reverse_postorder(mut targets: Adjacency, root: usize, work: &mut Work<'_>) -> Result<Vec<usize>> {
    let mut place: Vec<usize> = work.memory.zeroed(root + 1)?;
    // Places are given from the last. Those before the root's, which is given last of all, stay unused.
    let (mut trail, mut next_place) = (Vec::new(), root + 1 + ROOT);
    work.memory.push(&mut trail, root)?;
    while let Some(&state) = trail.last() {
        work.tick()?;
        place[state] = ROOT;
        match targets.pop(state) {
            Some(next) if place[next] == UNREACHED => work.memory.push(&mut trail, next)?,
            Some(_) => {}
            None => {
                next_place -= 1;
                place[state] = if state == root { ROOT } else { next_place };
                trail.pop();
            }
        }
    }
    work.memory.free(trail);
    targets.free(work.memory);
    Ok(place)
}
