//! Searches that store keys in place of states: in a bitmap, in sorted layers and in files.

mod answers;
mod folders;
mod kills;
mod slips;
mod spaces;
