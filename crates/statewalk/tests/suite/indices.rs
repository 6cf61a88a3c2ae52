//! Rankings against lists made by brute force.

use std::fmt::Debug;

use statewalk::index::{Combinations, Digits, IndexError, Permutations, Ranking};

#[track_caller]
fn assert_lists<R: Ranking<Item: Debug>>(ranking: R, items: impl IntoIterator<Item = R::Item>) {
    let items: Vec<_> = items.into_iter().collect();
    assert_eq!(ranking.size(), items.len());
    for (index, item) in items.into_iter().enumerate() {
        assert_eq!((ranking.rank(&item), ranking.unrank(index)), (index, item));
    }
}

/// In lexicographic order.
fn arrays<const K: usize>(radix: usize) -> impl Iterator<Item = [u8; K]> {
    let digit = move |number: usize, at: usize| (number / radix.pow((K - 1 - at) as u32) % radix) as u8;
    (0..radix.pow(K as u32)).map(move |number| std::array::from_fn(|at| digit(number, at)))
}

fn are_different(places: &[u8]) -> bool {
    (0..places.len()).all(|at| !places[..at].contains(&places[at]))
}

#[test]
fn permutations_are_in_lexicographic_order_whole_partial_and_padded() {
    assert_lists(Permutations::<5>::new(5).unwrap(), arrays(5).filter(|it| are_different(it)));
    assert_lists(Permutations::<3>::new(7).unwrap(), arrays(7).filter(|it| are_different(it)));
    assert_lists(Permutations::<2>::new(256).unwrap(), arrays(256).filter(|it| are_different(it)));
    assert_lists(Permutations::<0>::new(3).unwrap(), [[]]);
    let padded = Permutations::<4>::padded(5, 2).unwrap();
    assert_lists(padded, arrays(5).filter(|it| are_different(&it[..2]) && it[2..] == [0, 0]));
    assert_eq!(padded.rank(&[3, 1, 9, 200]), padded.rank(&[3, 1, 0, 0]));
}

#[test]
fn combinations_are_in_rising_order() {
    for pieces in 0..=9 {
        assert_lists(
            Combinations::new(9, pieces).unwrap(),
            (0..512_u64).filter(|set| set.count_ones() as usize == pieces),
        );
    }
    assert_lists(Combinations::new(64, 1).unwrap(), (0..64).map(|place| 1 << place));
    assert_lists(Combinations::new(64, 64).unwrap(), [u64::MAX]);
}

#[test]
fn digits_ranges_and_pairs_count_their_last_part_fastest() {
    let digits = Digits::new([2, 1, 3]).unwrap();
    let all = || arrays::<3>(3).filter(|it| it[0] < 2 && it[1] < 1);
    assert_lists(digits, all());
    assert_lists(..4, 0..4);
    assert_lists((5..8).and(digits).unwrap(), (5..8).flat_map(|number| all().map(move |it| (number, it))));
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_largest_rankings_work_and_one_more_is_an_overflow() {
    let twenty = Permutations::<20>::new(20).unwrap();
    let reversed = std::array::from_fn(|at| 19 - at as u8);
    assert_eq!(
        (twenty.rank(&reversed), twenty.unrank(twenty.size() - 1)),
        (2_432_902_008_176_639_999, reversed)
    );
    let halves = Combinations::new(64, 32).unwrap();
    assert_eq!(
        (halves.size(), halves.unrank(halves.size() - 1)),
        (1_832_624_140_942_590_534, u64::MAX << 32)
    );
    assert_eq!(Permutations::<21>::new(21).unwrap_err(), IndexError::Overflow);
    assert_eq!(Digits::new([2; 64]).unwrap_err(), IndexError::Overflow);
    assert_eq!(twenty.and(0..8).unwrap_err(), IndexError::Overflow);
}

#[test]
fn an_argument_out_of_range_is_named() {
    for (error, message) in [
        (Permutations::<4>::new(3).unwrap_err(), "the number of places must be from 4 to 256, not 3"),
        (Permutations::<4>::padded(9, 5).unwrap_err(), "the number of pieces must be from 0 to 4, not 5"),
        (Combinations::new(65, 1).unwrap_err(), "the number of places must be from 0 to 64, not 65"),
        (Combinations::new(3, 4).unwrap_err(), "the number of pieces must be from 0 to 3, not 4"),
        (Digits::new([3, 0]).unwrap_err(), "the radix must be from 1 to 256, not 0"),
    ] {
        assert_eq!(error.to_string(), message);
    }
}
