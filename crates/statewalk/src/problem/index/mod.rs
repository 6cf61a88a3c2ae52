//! Dense indices: the arrangements of a puzzle's pieces as the numbers from 0, and back.
//!
//! | Pieces | Ranking | Item |
//! |---|---|---|
//! | The fields of your own state | [`Fields`] | The state |
//! | Different ones, on all the places or on some | [`Permutations`] | The place of each piece |
//! | Ones that look alike | [`Combinations`] | A bit for each place |
//! | Ones that do not exclude each other, as dials, or discs on pegs | [`Digits`] | The setting of each |
//! | One number | A range, as `0..100` | The number |
//! | Several of these | [`a.and(b)`](Ranking::and) | A pair |
//!
//! A ranking serves a [`DistanceTable`](crate::table::DistanceTable), or a problem that is
//! [`indexed_by`](crate::SearchProblem::indexed_by) it. The order of each is promised, so ranks may be stored.
//!
//! ```
//! use statewalk::index::{Digits, Permutations, Ranking};
//!
//! // The corners of Rubik's cube: where the eight are, and how seven of them are twisted.
//! let corners = Permutations::<8>::new(8)?.and(Digits::new([3; 7])?)?;
//! assert_eq!(corners.size(), 88_179_840);
//!
//! let item = ([0, 1, 2, 3, 4, 5, 7, 6], [0, 0, 0, 0, 0, 1, 2]);
//! assert_eq!(corners.rank(&item), 2187 + 5);
//! assert_eq!(corners.unrank(2187 + 5), item);
//! # Ok::<(), statewalk::index::IndexError>(())
//! ```

mod combinations;
mod digits;
mod fields;
mod indexed_by;
mod permutations;
mod radices;
mod ranking;

pub use combinations::Combinations;
pub use digits::Digits;
pub use fields::Fields;
pub use indexed_by::IndexedBy;
pub use permutations::Permutations;
pub use ranking::{IndexError, Product, Ranking};
