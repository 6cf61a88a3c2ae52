//! Reads `COUNT CAPACITY`, and then a line of `PROFIT WEIGHT` for each item.
//!
//! Spaces, tabs, commas or semicolons part the numbers, and `#` begins a comment. A last line with a 0 or a 1 for
//! each item is a benchmark's solution, which is skipped.

use statewalk_app::Error;

use crate::packing::Knapsack;

pub(crate) fn knapsack(text: &str) -> Result<Knapsack, Error> {
    let mut lines = text.lines().map(words).filter(|words| !words.is_empty()).peekable();
    let first = lines.next().ok_or_else(|| Error::new("there are no numbers"))?;
    let (count, capacity) = pair(&first, "the number of items and the capacity")?;
    let mut items = Vec::new();
    for number in 1..=count {
        let missing =
            || Error::at(first[0], format!("this promises {count} items, but there are {}", number - 1));
        items.push(pair(&lines.next().ok_or_else(missing)?, "an item's profit and weight")?);
    }
    lines.next_if(|words| words.len() == items.len() && words.iter().all(|word| matches!(*word, "0" | "1")));
    match lines.next() {
        Some(extra) => {
            Err(Error::at(extra[0], format!("the first line promises {count} items, but there are more")))
        }
        None => Knapsack::new(capacity, &items).map_err(Error::new),
    }
}

fn words(line: &str) -> Vec<&str> {
    let data = line.split_once('#').map_or(line, |(data, _)| data);
    data.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty()).collect()
}

fn pair(words: &[&str], meaning: &str) -> Result<(u64, u64), Error> {
    let number = |word: &str| {
        word.parse()
            .map_err(|_| Error::at(word, format!("expected {meaning}, as whole numbers from 0 to 2^64 - 1")))
    };
    match words {
        [first, second] => Ok((number(first)?, number(second)?)),
        _ => Err(Error::at(words[0], format!("expected two numbers: {meaning}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_commas_and_a_solution_change_nothing() {
        for text in ["2 9\n5 4\n7 6", "# Two\n 2\t9 \n\n5, 4 # a tent\n7;6;\n", "2 9\n5 4\n7 6\n0 1\n"] {
            assert_eq!(knapsack(text).unwrap(), Knapsack::new(9, &[(5, 4), (7, 6)]).unwrap());
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (text, words) in [
            ("# none", "no numbers"),
            ("2\n9", "two numbers: the number of items and the capacity"),
            ("99999999999999 9\n5 4", "but there are 1"),
            ("1 9\n5 4\n7 6", "but there are more"),
            ("1 9\n5 4,5", "two numbers: an item's"),
            ("1 9\n5 -4", "whole numbers"),
            ("2 9\n18446744073709551615 1\n1 1", "add up to less"),
        ] {
            let error = knapsack(text).unwrap_err().to_string();
            assert!(error.contains(words), "{text}: {error}");
        }
    }
}
