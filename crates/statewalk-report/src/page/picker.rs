//! Names the instances in the picker, which on a phone has room for few characters.

const MOST_CHARACTERS: usize = 26;
/// What is kept of a beginning or an end that all names share.
const CONTEXT: usize = 6;

/// `names`, with long ones cut down to the part in which they differ.
pub(super) fn labels(names: &[&str]) -> Vec<String> {
    let names: Vec<Vec<char>> = names.iter().map(|name| name.chars().collect()).collect();
    let shared = |count: fn(&[char], &[char]) -> usize| {
        names.iter().map(|name| count(name, &names[0])).min().unwrap_or(0).saturating_sub(CONTEXT)
    };
    let head = shared(|a, b| a.iter().zip(b).take_while(|(a, b)| a == b).count());
    let tail = shared(|a, b| a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count());
    let label = |name: &Vec<char>| {
        let mut name = name.clone();
        if name.len() > MOST_CHARACTERS && head > 0 {
            name.splice(..head.min(name.len() - MOST_CHARACTERS + 1), ['…']);
        }
        if name.len() > MOST_CHARACTERS && tail > 0 {
            name.splice((name.len().saturating_sub(tail)).max(MOST_CHARACTERS - 1).., ['…']);
        }
        if name.len() > MOST_CHARACTERS {
            name.splice(MOST_CHARACTERS / 2..=name.len() - MOST_CHARACTERS / 2, ['…']);
        }
        name.into_iter().collect()
    };
    names.iter().map(label).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_the_part_that_differs_wherever_that_is() {
        let long = "a-name-that-is-far-too-long-for-a-phone";
        for [before, after] in [[long, ""], ["", long], [long, long]] {
            let names = ["7", "8"].map(|number| format!("{before}{number}{after}"));
            let labels = labels(&[&names[0], &names[1]]);
            assert!(labels[0].contains('7') && labels[1].contains('8'), "{labels:?}");
            assert!(labels.iter().all(|label| label.chars().count() <= MOST_CHARACTERS), "{labels:?}");
        }
    }

    #[test]
    fn short_names_are_whole_and_unlike_ones_keep_both_ends() {
        assert_eq!(labels(&["10x10 seed 0", "10x10 seed 1"]), ["10x10 seed 0", "10x10 seed 1"]);
        assert_eq!(
            labels(&["first/of-many-folders/deep/down.txt:12", "x"]),
            ["first/of-many…/down.txt:12", "x"]
        );
    }
}
