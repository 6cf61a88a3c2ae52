//! The robot's cell and the dirt that is left, in 16 bytes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::dirt_tree::{DirtTree, low_bits};
use super::floor::Spot;
use crate::cell::Cell;

/// The robot's cell and the dirt that is left. [`Robot::is_dirty`](super::Robot::is_dirty) tells which that is.
///
/// Up to 64 dirty cells are held inline, and more are shared among states. Cloning and hashing take constant time.
#[derive(Clone)]
pub struct State(Form);

/// Each form has its own `spot`, so that it shares a word with the tag.
#[derive(Clone)]
enum Form {
    Inline {
        spot: Spot,
        bits: u64,
    },
    Shared {
        spot: Spot,
        tree: Arc<DirtTree>,
        /// Whether the step into this state allocated the tree. Of all that share it, this one is charged.
        is_maker: bool,
    },
}

impl State {
    /// The cell that the robot is on.
    pub fn cell(&self) -> Cell {
        self.spot().into()
    }

    /// The number of cells that are still dirty.
    #[inline]
    pub fn dirt_left(&self) -> usize {
        match &self.0 {
            Form::Inline { bits, .. } => bits.count_ones() as usize,
            Form::Shared { tree, .. } => tree.len(),
        }
    }

    pub(super) fn all_dirty(spot: Spot, count: usize) -> Self {
        Self::uniform(spot, count, true)
    }

    pub(super) fn all_clean(spot: Spot, count: usize) -> Self {
        Self::uniform(spot, count, false)
    }

    fn uniform(spot: Spot, count: usize, is_dirty: bool) -> Self {
        Self(if count <= 64 {
            Form::Inline { spot, bits: if is_dirty { low_bits(count) } else { 0 } }
        } else {
            Form::Shared { spot, tree: Arc::new(DirtTree::new(count, is_dirty)), is_maker: false }
        })
    }

    #[inline]
    pub(super) fn spot(&self) -> Spot {
        let (Form::Inline { spot, .. } | Form::Shared { spot, .. }) = self.0;
        spot
    }

    /// The same dirt, with the robot on `spot`.
    #[inline]
    pub(super) fn at(&self, spot: Spot) -> Self {
        Self(match &self.0 {
            &Form::Inline { bits, .. } => Form::Inline { spot, bits },
            Form::Shared { tree, .. } => Form::Shared { spot, tree: Arc::clone(tree), is_maker: false },
        })
    }

    /// The state with dirt `number` cleaned, or put back if it is clean.
    #[inline]
    pub(super) fn toggled(&self, number: usize) -> Self {
        let spot = self.spot();
        Self(match &self.0 {
            Form::Inline { bits, .. } => Form::Inline { spot, bits: bits ^ (1 << number) },
            Form::Shared { tree, .. } => {
                Form::Shared { spot, tree: Arc::new(tree.toggled(number)), is_maker: true }
            }
        })
    }

    #[inline]
    pub(super) fn has_dirt(&self, number: usize) -> bool {
        match &self.0 {
            Form::Inline { bits, .. } => bits >> number & 1 == 1,
            Form::Shared { tree, .. } => tree.contains(number),
        }
    }

    /// The numbers of the dirt that is left, from the lowest.
    #[inline]
    pub(super) fn dirt_numbers(&self) -> impl Iterator<Item = usize> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let number = match &self.0 {
                Form::Inline { bits, .. } => {
                    let rest = bits & !low_bits(from);
                    (rest != 0).then_some(rest.trailing_zeros() as usize)
                }
                Form::Shared { tree, .. } => tree.first_from(from),
            }?;
            from = number + 1;
            Some(number)
        })
    }

    /// The dirt in a word: a bit for each number if it is inline, and otherwise a hash.
    #[inline]
    pub(super) fn dirt_word(&self) -> u64 {
        match &self.0 {
            Form::Inline { bits, .. } => *bits,
            Form::Shared { tree, .. } => tree.fingerprint(),
        }
    }

    #[inline]
    pub(super) fn heap_bytes(&self) -> usize {
        if let Form::Shared { tree, is_maker: true, .. } = &self.0 { tree.path_bytes() } else { 0 }
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.spot() == other.spot()
            && match (&self.0, &other.0) {
                (Form::Inline { bits, .. }, Form::Inline { bits: others, .. }) => bits == others,
                (Form::Shared { tree, .. }, Form::Shared { tree: others, .. }) => tree == others,
                _ => false,
            }
    }
}

impl Eq for State {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.dirt_word(), self.spot()).hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State")
            .field("cell", &self.cell())
            .field("dirt_left", &self.dirt_left())
            .field("dirt", &format_args!("{:#x}", self.dirt_word()))
            .finish()
    }
}
