//! The crate from outside, on a puzzle of the tests' own. What the page draws is tested in a browser.

mod data;
mod page;
mod picture;
mod rewards;
mod shed;
