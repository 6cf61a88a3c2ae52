//! Reads the values of flags, and refuses the absurd ones.

use std::time::Duration;

use clap::{ArgMatches, FromArgMatches};

use crate::error::Error;

/// The most cells on a side of a generated instance.
const MAX_SIDE: usize = 8192;

type Parsed<T> = Result<T, String>;

/// The struct of flags `T`, from those `given`.
pub(crate) fn parsed<T: FromArgMatches>(given: &ArgMatches) -> Result<T, Error> {
    T::from_arg_matches(given)
        .map_err(|error| Error::new(error.to_string().trim().trim_start_matches("error: ")))
}

/// A count from 1, as `1000000`, `1_000_000`, `1,000,000` or `1e6`.
pub(crate) fn count(text: &str) -> Parsed<u64> {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let digits = text.replace(if is_grouped { &['_', ','][..] } else { &['_'] }, "");
    let scientific = || digits.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && *n < u64::MAX as f64);
    let count = digits.parse().ok().or_else(|| scientific().map(|n| n as u64));
    count.filter(|&count| count > 0).ok_or_else(|| "expected a whole number from 1 to 1e19".into())
}

pub(crate) fn duration(text: &str) -> Parsed<Duration> {
    // Elsewhere `M` is mega, and nobody who types it here means months.
    if text.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "M") {
        return Err(format!("M would be months; for minutes, write {}", text.replace('M', "m")));
    }
    let duration = humantime::parse_duration(text).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| "expected a time above zero with its unit, such as 200ms, 30s or 5m".into())
}

/// A size in which K, M, G and T are powers of 1,024.
pub(crate) fn bytes(text: &str) -> Parsed<u64> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes >= 1 << 20 => Ok(bytes),
        _ => Err("expected a size of at least 1M with its unit, such as 200M or 4G".into()),
    }
}

pub(crate) fn weight(text: &str) -> Parsed<f64> {
    let weight = text.parse().ok().filter(|weight| (1.0..=1e6).contains(weight));
    weight.ok_or_else(|| "expected a number from 1 to 1000000, such as 1.5".into())
}

pub(crate) fn width(text: &str) -> Parsed<usize> {
    count(text).map(|width| usize::try_from(width).unwrap_or(usize::MAX))
}

/// `N` for a square, or `ROWSxCOLUMNS`.
pub(crate) fn size(text: &str) -> Parsed<(usize, usize)> {
    let (height, width) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = side(height).zip(side(width));
    size.ok_or_else(|| format!("expected N or ROWSxCOLUMNS, from 1 to the limit of {MAX_SIDE}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them_and_never_guessed() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6"] {
            assert_eq!(count(text), Ok(1_000_000));
        }
        for text in ["0", "-1", "1.5", "1,5", "1e30", "nan", "inf", ""] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_binary_and_times_may_have_fractions() {
        assert_eq!([bytes("200M"), bytes("1.5GiB"), bytes("2mb")], [Ok(200 << 20), Ok(3 << 29), Ok(2 << 20)]);
        assert_eq!(duration("1.5s"), Ok(Duration::from_millis(1500)));
    }

    #[test]
    fn a_capital_m_is_refused_with_the_minutes_that_were_meant() {
        assert!(duration("5M").unwrap_err().ends_with("write 5m"));
        assert!(duration("1h 30M").unwrap_err().ends_with("write 1h 30m"));
    }
}
