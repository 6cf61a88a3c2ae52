//! Compiles and runs the Rust code in the README and the manual, as doctests.
//!
//! A page with Rust code gets an entry here. The tutorial's blocks build on each other, so `tests/newcomer.rs`
//! runs those.

#[doc = include_str!("../docs/comparing.md")]
mod comparing {}

#[doc = include_str!("../docs/from-pathfinding.md")]
mod from_pathfinding {}

#[doc = include_str!("../docs/games.md")]
mod games {}

#[doc = include_str!("../docs/grid.md")]
mod grid {}

#[doc = include_str!("../docs/hard-problems.md")]
mod hard_problems {}

#[doc = include_str!("../docs/tables.md")]
mod tables {}

#[doc = include_str!("../docs/optimising.md")]
mod optimising {}

#[doc = include_str!("../docs/robot.md")]
mod robot {}

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../docs/library.md")]
mod library {}

#[doc = include_str!("../docs/scaling.md")]
mod scaling {}

#[doc = include_str!("../docs/programs.md")]
mod programs {}
