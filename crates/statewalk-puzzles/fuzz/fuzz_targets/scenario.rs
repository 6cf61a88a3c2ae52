//! Feeds any bytes to the parser of scenarios.

#![no_main]

use statewalk_puzzles::grid::Scenario;
use statewalk_puzzles_fuzz::{assert_printable, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(scenario) = parse(bytes, Scenario::parse) else { return };
    for entry in scenario.queries() {
        match entry.value() {
            Ok(query) => {
                for cell in [query.origin(), query.destination()] {
                    let size = (query.map_height(), query.map_width());
                    assert!(size == (0, 0) || (cell.row() < size.0 && cell.column() < size.1));
                }
                assert!(query.length().is_finite() && query.length() >= 0.0);
            }
            Err(error) => assert_printable(error),
        }
    }
});
