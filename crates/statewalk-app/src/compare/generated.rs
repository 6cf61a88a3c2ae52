//! Seeded random instances, over a range of sizes.

use clap::ArgMatches;
use statewalk::Status;
use statewalk::compare::{Report, Row, WrittenCost};

use crate::error::{Error, Result};
use crate::input::generator::Generator;
use crate::input::recipe::Recipe;
use crate::input::source::Source;
use crate::system::console;
use crate::{text, values};

pub(crate) const RANDOM_HEADING: &str = "Random instances, in place of files";

const DEFAULT_COUNT: u64 = 3;
/// The sizes of a range that has no step.
const SIZES_IN_A_RANGE: i32 = 6;
/// All instances are held at once, so together they keep to the limits of one input.
const MOST_CELLS: u64 = 1 << 27;
const MOST_INSTANCES: u64 = 100_000;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = RANDOM_HEADING)]
pub(super) struct GenerateFlags {
    /// The sizes, as 10,20,40x80, or 10..1000 for six sizes, or 10..50:5 for steps of 5
    #[arg(long, alias = "size", value_name = "SIZES", value_delimiter = ',', value_parser = sizes)]
    sizes: Vec<Sizes>,
    /// The instances of each size [default: 3]
    #[arg(long, value_name = "N", requires = "sizes", value_parser = values::count, allow_hyphen_values = true)]
    count: Option<u64>,
    /// The seed of each size's first instance, as in the command `generate` [default: 0]
    #[arg(long, value_name = "N", requires = "sizes", allow_hyphen_values = true)]
    seed: Option<u64>,
}

/// Heights and widths.
#[derive(Clone, Debug)]
struct Sizes(Vec<(usize, usize)>);

impl GenerateFlags {
    pub(super) fn are_given(&self) -> bool {
        !self.sizes.is_empty()
    }

    /// The longer side of each instance.
    pub(super) fn sides(&self) -> impl Iterator<Item = usize> {
        let count = usize::try_from(self.count.unwrap_or(DEFAULT_COUNT)).unwrap_or(usize::MAX);
        let sizes = self.sizes.iter().flat_map(|sizes| &sizes.0);
        sizes.flat_map(move |&(height, width)| std::iter::repeat_n(height.max(width), count))
    }

    /// The instances as text.
    pub(super) fn sources(&self, generator: &Generator, given: &ArgMatches) -> Result<Vec<Source>> {
        let sizes = || self.sizes.iter().flat_map(|sizes| &sizes.0);
        let count = self.count.unwrap_or(DEFAULT_COUNT);
        let cells: u64 = sizes().map(|&(height, width)| (height * width) as u64).sum();
        let totals =
            [(sizes().count() as u64, MOST_INSTANCES, "instances"), (cells, MOST_CELLS, "cells in all")];
        if let Some((_, most, what)) =
            totals.into_iter().find(|&(each, most, _)| each.saturating_mul(count) > most)
        {
            return Err(Error::new(format!(
                "--sizes and --count pass the limit of {} {what}",
                text::grouped(most)
            )));
        }
        let source = |(height, width), number| {
            let seed = self.seed.unwrap_or(0).wrapping_add(number);
            let text = generator.generate(&Recipe { shape: (height, width), seed }, given)?;
            Ok(Source::generated(format!("{height}x{width} seed {seed}"), text))
        };
        sizes().flat_map(|&size| (0..count).map(move |number| source(size, number))).collect()
    }

    /// Searches of instances with no plan are often over too soon to say much. `flags` are the generator's.
    pub(super) fn remark(&self, report: &Report<WrittenCost>, flags: &[String]) {
        let all = report.instances().len();
        let is_blocked = |row: &Row<_>| row.status() == Some(Status::Unsolvable);
        let blocked = report.instances().filter(|rows| rows.iter().any(is_blocked)).count();
        if self.are_given() && 3 * blocked > all {
            let others = text::listed(flags.iter().map(String::as_str).chain(["--seed"]), "or");
            let [blocked, all] = [blocked, all].map(text::grouped);
            console::note(format!("{blocked} of {all} random instances have no plan; try another {others}"));
        }
    }
}

/// One size, `FIRST..LAST` or `FIRST..LAST:STEP`.
fn sizes(text: &str) -> Result<Sizes, String> {
    let Some((first, rest)) = text.split_once("..") else { return Ok(Sizes(vec![values::size(text)?])) };
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let ((first, first_width), (last, last_width)) = (values::size(first)?, values::size(last)?);
    if (first, last) != (first_width, last_width) || first > last {
        return Err("expected a range of squares from the smaller to the larger, such as 10..100".into());
    }
    let sides = match step.map(values::count).transpose()? {
        Some(step) => (first..=last).step_by(usize::try_from(step).unwrap_or(usize::MAX)).collect(),
        None => by_ratio(first, last),
    };
    Ok(Sizes(sides.into_iter().map(|side| (side, side)).collect()))
}

/// Sides that grow by one ratio, which spaces them evenly on a logarithmic chart.
fn by_ratio(first: usize, last: usize) -> Vec<usize> {
    let ratio = (last as f64 / first as f64).powf(1.0 / f64::from(SIZES_IN_A_RANGE - 1));
    let side = |index: i32| ((first as f64 * ratio.powi(index)).round() as usize).max(first + index as usize);
    (0..SIZES_IN_A_RANGE).map(side).filter(|&side| side <= last).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_both_its_ends_and_no_size_twice() {
        let sides = |text| sizes(text).unwrap().0.into_iter().map(|(side, _)| side).collect::<Vec<_>>();
        assert_eq!(sides("10..320"), [10, 20, 40, 80, 160, 320]);
        assert_eq!(sides("1..6"), [1, 2, 3, 4, 5, 6]);
        assert_eq!(sides("3..4"), [3, 4]);
        assert_eq!(sides("7..7"), [7]);
        assert_eq!(sides("10..25:5"), [10, 15, 20, 25]);
    }

    #[test]
    fn a_range_that_is_backwards_open_or_too_large_is_refused() {
        for text in ["9..3", "3..", "..3", "3..9:0", "3..9000", "2x3..9", ""] {
            assert!(sizes(text).is_err(), "{text}");
        }
    }
}
