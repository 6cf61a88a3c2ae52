//! From a command's files to its instances.

pub(crate) mod files;
pub(crate) mod generator;
pub(crate) mod instance;
mod place;
pub(crate) mod recipe;
pub(crate) mod source;
