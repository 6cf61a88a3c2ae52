//! An even sample of a list.

/// Up to `most` of `0..count`, evenly spaced, with the first and the last.
pub(crate) fn spread(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most);
    (0..taken)
        .map(|index| (index as u128 * (count - 1) as u128 / (taken - 1).max(1) as u128) as usize)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_has_the_first_and_the_last_and_none_twice() {
        assert_eq!([0, 1, 3, 10].map(|count| spread(count, 4)), [&[][..], &[0], &[0, 1, 2], &[0, 3, 6, 9]]);
    }
}
