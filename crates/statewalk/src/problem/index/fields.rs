//! A ranking of a user's own states, from their fields.

use super::radices::Radices;
use super::ranking::{IndexError, Ranking, require};

/// Numbers states by `K` fields, each below a size of its own. The last field counts fastest, so searches are quickest
/// if a step changes the first fields least.
///
/// ```
/// use statewalk::prelude::*;
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Jugs { small: usize, large: usize }
///
/// let pour = |&Jugs { small, large }: &Jugs| {
///     let over = small.min(5 - large);
///     [Jugs { small: 3, large }, Jugs { small, large: 0 }, Jugs { small: small - over, large: large + over }]
/// };
/// let fields = index::Fields::new([4, 6], |jugs: &Jugs| [jugs.small, jugs.large], |[small, large]| Jugs { small, large })?;
/// let problem = FnProblem::new(Jugs { small: 0, large: 0 }, pour, |jugs| jugs.large == 4).indexed_by(fields);
/// assert_eq!(Bfs::new().solve(&problem)?.cost(), Some(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A state has no rank if a field is out of its range, or the way back gives another state. Both are checked for every
/// state, which costs almost nothing where the closures only copy fields.
#[derive(Clone, Copy)]
pub struct Fields<const K: usize, F, B> {
    sizes: Radices<K>,
    to_fields: F,
    from_fields: B,
}

impl<const K: usize, S, F: Fn(&S) -> [usize; K], B: Fn([usize; K]) -> S> Fields<K, F, B> {
    /// The ranking of the states whose fields are below these `sizes`. `from_fields` is the way back from `to_fields`.
    ///
    /// # Errors
    /// If a size is 0, or there are more states than a `usize` can count.
    pub fn new(sizes: [usize; K], to_fields: F, from_fields: B) -> Result<Self, IndexError> {
        sizes.iter().try_for_each(|&size| require("size of a field", size, 1, usize::MAX))?;
        Ok(Self { sizes: Radices::new(sizes)?, to_fields, from_fields })
    }
}

impl<const K: usize, S: PartialEq, F, B> Ranking for Fields<K, F, B>
where
    F: Fn(&S) -> [usize; K] + Clone,
    B: Fn([usize; K]) -> S + Clone,
{
    type Item = S;
    const IS_CHECKED: bool = true;

    #[inline]
    fn size(&self) -> usize {
        self.sizes.size
    }

    #[inline(always)]
    fn rank(&self, state: &S) -> usize {
        let fields = (self.to_fields)(state);
        let has_rank =
            (0..K).all(|at| fields[at] < self.sizes.radices[at]) && (self.from_fields)(fields) == *state;
        if has_rank { self.sizes.join_in_range(fields) } else { usize::MAX }
    }

    #[inline(always)]
    fn unrank(&self, index: usize) -> S {
        (self.from_fields)(self.sizes.split(index))
    }

    fn why_unranked(&self, state: &S) -> Option<String> {
        Some(why_unranked(&(self.to_fields)(state), &self.sizes.radices))
    }
}

fn why_unranked(fields: &[usize], sizes: &[usize]) -> String {
    match fields.iter().zip(sizes).find(|(field, size)| field >= size) {
        Some((field, size)) => format!("of its fields {fields:?}, {field} is not below its size of {size}"),
        None => format!("the way back from its fields {fields:?} gives another state"),
    }
}

opaque_debug!(Fields<K, F, B> { sizes } for const K: usize, F, B);
