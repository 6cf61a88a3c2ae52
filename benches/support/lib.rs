//! What the benchmarks share: their boards, the bridge to the peer, and the hand-written loops.

pub mod boards;
pub mod hand_cube;
pub mod hand_snake;
pub mod hand_tiles;
pub mod peer;
mod without_hints;

pub use without_hints::WithoutHints;
