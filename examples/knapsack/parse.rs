//! Reads the number of items and the capacity, on one line or two, and then a line with each item's profit and weight.
//!
//! Spaces, tabs, commas or semicolons part the numbers, and `#` begins a comment. A line that ends in the names of the
//! two columns, as `weight value`, gives their order. A last line with a 0 or a 1 for each item is a benchmark's
//! solution, which is skipped.

use statewalk_app::{Error, clap};

use crate::packing::Knapsack;

/// The order of an item's two numbers.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Columns {
    ProfitWeight,
    WeightProfit,
}

/// The knapsack, and the order in which its columns were read: the `given` one, or the text's, or the profit first.
pub(crate) fn knapsack(text: &str, given: Option<Columns>) -> Result<(Knapsack, Columns), Error> {
    let columns = given.or_else(|| text.lines().rev().find_map(heading)).unwrap_or(Columns::ProfitWeight);
    let is_data =
        |words: &Vec<&str>| !words.is_empty() && (words.len() != 2 || heading(&words.join(" ")).is_none());
    let lines: Vec<_> = text.lines().map(words).filter(is_data).collect();
    let (head, mut lines) = match &lines[..] {
        [] => return Err(Error::new("there are no numbers")),
        [first, second, rest @ ..] if first.len() == 1 && second.len() == 1 => {
            (vec![first[0], second[0]], rest)
        }
        [first, rest @ ..] => (first.clone(), rest),
    };
    let (first, second) = pair(&head, "the number of items and the capacity")?;
    if let [items @ .., last] = lines
        && first == items.len() as u64
        && last.len() == items.len()
        && last.iter().all(|word| matches!(*word, "0" | "1"))
    {
        lines = items;
    }
    let item = |words: &Vec<&str>| {
        let (left, right) = pair(words, "an item's profit and weight")?;
        Ok(if columns == Columns::ProfitWeight { (left, right) } else { (right, left) })
    };
    let items = lines.iter().map(item).collect::<Result<Vec<_>, Error>>()?;
    // The number of items tells which of the two is the capacity.
    let capacity = match items.len() as u64 {
        count if count == first => second,
        count if count == second => first,
        count => {
            return Err(Error::at(head[0], format!("this promises {first} items, but there are {count}")));
        }
    };
    Ok((Knapsack::new(capacity, &items).map_err(Error::new)?, columns))
}

/// The order in which the last words of `line` name the columns.
fn heading(line: &str) -> Option<Columns> {
    let line = line.to_lowercase();
    let mut words = line.rsplit(|c: char| !c.is_alphanumeric()).filter(|word| !matches!(*word, "" | "and"));
    let mut is_weight = || match words.next()?.trim_end_matches('s') {
        "weight" | "w" | "size" => Some(true),
        "profit" | "p" | "value" | "v" | "price" => Some(false),
        _ => None,
    };
    match (is_weight()?, is_weight()?) {
        (true, false) => Some(Columns::ProfitWeight),
        (false, true) => Some(Columns::WeightProfit),
        _ => None,
    }
}

fn words(line: &str) -> Vec<&str> {
    let data = line.split_once('#').map_or(line, |(data, _)| data);
    data.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty()).collect()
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
    fn every_layout_gives_the_same_knapsack() {
        for (text, given) in [
            ("2 9\n5 4\n7 6", None),
            ("# Two\n 2\t9 \n\n5, 4 # a tent\n7;6;\n", None),
            ("2 9\n5 4\n7 6\n0 1\n", None),
            ("\n2\n9\n\n5 4\n7 6\n", None),
            ("9 2\n5 4\n7 6\n", None),
            ("2,9\nWeight,Value\n4,5\n6,7\n", None),
            ("# Each line has a weight and profit\n2 9\n4 5\n6 7\n", None),
            ("2 9\n4 5\n6 7\n", Some(Columns::WeightProfit)),
        ] {
            assert_eq!(
                knapsack(text, given).unwrap().0,
                Knapsack::new(9, &[(5, 4), (7, 6)]).unwrap(),
                "{text}"
            );
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (text, words) in [
            ("# none", "no numbers"),
            ("2\n5 4\n7 6", "two numbers: the number of items and the capacity"),
            ("99999999999999 9\n5 4", "but there are 1"),
            ("1 9\n5 4\n7 6", "but there are 2"),
            ("1 9\n5 4,5", "two numbers: an item's"),
            ("1 9\n5 -4", "whole numbers"),
            ("2 9\n18446744073709551615 1\n1 1", "add up to less"),
        ] {
            let error = knapsack(text, None).unwrap_err().to_string();
            assert!(error.contains(words), "{text}: {error}");
        }
    }
}
