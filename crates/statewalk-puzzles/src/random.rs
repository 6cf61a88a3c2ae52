//! What the generators share.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, check_size};
use crate::cell::Cell;
use crate::error::PuzzleError;

/// A generator whose output is the same on every platform.
pub(crate) fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A board on which `density` of all cells, rounded, are `true`. Those that `is_spared` accepts never are.
pub(crate) fn scatter(
    (height, width): (usize, usize),
    density: f64,
    rng: &mut ChaCha8Rng,
    is_spared: impl Fn(Cell) -> bool,
) -> Result<Board<bool>, PuzzleError> {
    check_size(height, width)?;
    if !(0.0..=1.0).contains(&density) {
        return Err(PuzzleError::InvalidDensity(density));
    }
    let spared = Board::from_fn(height, width, is_spared)?;
    let open = spared.cells().iter().filter(|&&is_spared| !is_spared).count();
    let filled = ((height * width) as f64 * density).round() as usize;
    let mut picks: Vec<bool> = (0..open).map(|pick| pick < filled).collect();
    picks.shuffle(rng);
    Board::new(
        height,
        width,
        spared.cells().iter().map(|&is_spared| !is_spared && picks.pop() == Some(true)).collect(),
    )
}
