//! Reading puzzles from text: the forms that are read, the doubts that are refused, and the limits.

mod batches;
mod errors;
mod forms;
mod properties;
mod spellings;
mod tiles;
