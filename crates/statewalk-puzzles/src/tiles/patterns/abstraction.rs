//! What the tables are built from: bring one group of tiles home, counting only its own moves.
//!
//! The groups are separate parts of one abstraction, so that one build, under one set of limits, fills one file.

use std::fmt;
use std::ops::Range;

use statewalk::table::Abstraction;

use super::shapes::{NOWHERE, Shapes};

/// A state is a placement of one group, numbered on from those of the groups before. It is public only as the
/// argument of a closure, and cannot be named outside.
#[derive(Clone)]
pub struct Placements {
    name: String,
    pub(super) groups: Vec<Group>,
    goals: Vec<usize>,
    states: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Group {
    pub(super) shapes: Shapes,
    pub(super) first_state: usize,
}

impl Placements {
    /// `homes` lists the home cells of each group, and `blank` is the blank's.
    pub(super) fn new(height: usize, width: usize, homes: &[Vec<u8>], blank: u8) -> Self {
        let sizes: String = homes.iter().map(|homes| homes.len().to_string()).collect();
        let name = format!("{height}x{width}-groups-{sizes}-blank-{blank}");
        let (mut groups, mut goals, mut first_state) = (Vec::<Group>::new(), Vec::new(), 0);
        for homes in homes {
            let alike = groups.iter().find(|other| other.shapes.tiles == homes.len());
            let shapes =
                alike.map_or_else(|| Shapes::new(height, width, homes.len()), |other| other.shapes.clone());
            let cells = std::array::from_fn(|member| homes.get(member).copied().unwrap_or(NOWHERE));
            goals.extend(shapes.place(cells, blank).map(|placement| first_state + shapes.number(placement)));
            let placements = shapes.placements();
            groups.push(Group { shapes, first_state });
            first_state += placements;
        }
        Self { name, groups, goals, states: 0..first_state }
    }
}

impl Abstraction for Placements {
    type Ranking = Range<usize>;

    fn name(&self) -> &str {
        &self.name
    }

    /// The steps follow from the board's size and the groups' sizes, which the name gives, and from this crate's code.
    fn version(&self) -> Option<&str> {
        Some(env!("CARGO_PKG_VERSION"))
    }

    #[inline(always)]
    fn ranking(&self) -> &Range<usize> {
        &self.states
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.iter().copied()
    }

    #[inline(always)]
    fn predecessors(&self, state: usize) -> impl IntoIterator<Item = usize> {
        let group = self.groups.iter().rposition(|group| group.first_state <= state).unwrap_or(0);
        let Group { ref shapes, first_state } = self.groups[group];
        shapes.moves((state - first_state) as u32).map(move |placement| first_state + placement as usize)
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Placements").field(&self.name).finish()
    }
}
