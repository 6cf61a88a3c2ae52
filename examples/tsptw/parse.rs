//! Reads the number of nodes, then a line of travel times from each node, then `EARLIEST LATEST` for each.
//!
//! Node 0 is the depot. Spaces, tabs, commas or semicolons part the numbers, and `#` begins a comment.

use statewalk_app::Error;

use crate::tours::Tours;

pub(crate) fn tours(text: &str) -> Result<Tours, Error> {
    let mut lines = text.lines().map(words).filter(|words| !words.is_empty());
    let first = lines.next().ok_or_else(|| Error::new("there are no numbers"))?;
    let count = first[0].parse::<usize>().ok().filter(|_| first.len() == 1);
    let count =
        count.ok_or_else(|| Error::at(first[0], "expected the number of nodes, alone on its line"))?;
    let mut times = |len: usize, meaning: String| {
        let words = lines.next().ok_or_else(|| Error::new(format!("the input ends before {meaning}")))?;
        if words.len() != len {
            return Err(Error::at(
                words[0],
                format!("expected {len} numbers for {meaning}, not {}", words.len()),
            ));
        }
        words.into_iter().map(time).collect::<Result<Vec<_>, _>>()
    };
    let travel = (0..count).map(|node| times(count, format!("the travel times from node {node}")));
    let travel = travel.collect::<Result<_, _>>()?;
    let windows =
        (0..count).map(|node| times(2, format!("the window of node {node}")).map(|it| (it[0], it[1])));
    let windows = windows.collect::<Result<_, _>>()?;
    match lines.next() {
        Some(extra) => Err(Error::at(extra[0], format!("expected nothing after the {count} windows"))),
        None => Tours::new(travel, windows).map_err(Error::new),
    }
}

fn words(line: &str) -> Vec<&str> {
    let data = line.split_once('#').map_or(line, |(data, _)| data);
    data.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty()).collect()
}

fn time(word: &str) -> Result<f64, Error> {
    let time = word.parse().ok().filter(|time| (0.0..f64::INFINITY).contains(time));
    time.ok_or_else(|| Error::at(word, "expected a time of 0 or more, as 12 or 12.5"))
}

#[cfg(test)]
mod tests {
    use statewalk::prelude::*;

    use super::*;

    #[test]
    fn comments_and_commas_change_nothing() {
        for text in ["2\n0 1.5\n3 0\n0 9\n0 9", "# Two\n2,\n\n0,1.5\n3;0\n 0\t9 \n0, 9 # the shop\n# End"] {
            assert_eq!(Dijkstra::new().solve(&tours(text).unwrap()).unwrap().cost(), Some(4.5));
        }
    }

    #[test]
    fn a_tour_leaves_when_the_depot_opens() {
        let cost = |deadline| {
            let tours =
                tours(&format!("3\n0 30 30\n30 0 5\n30 5 0\n480 1020\n480 {deadline}\n480 1000")).unwrap();
            Dijkstra::new().solve(&tours).unwrap().cost()
        };
        assert_eq!([cost(509), cost(510)], [None, Some(65.0)]);
    }

    #[test]
    fn each_fault_is_named() {
        for (text, words) in [
            ("# none", "no numbers"),
            ("0 1\n1 0", "the number of nodes"),
            ("0", "1 to 256 nodes"),
            ("99999999999999", "ends before the travel times from node 0"),
            ("2\n0 1,5\n1 0\n0 9\n0 9", "expected 2 numbers for the travel times from node 0, not 3"),
            ("2\n0 NaN\n1 0\n0 9\n0 9", "a time of 0 or more"),
            ("2\n0 1\n1 0\n0 9", "ends before the window of node 1"),
            ("2\n0 1\n1 0\n0 9\n9 0", "closes before it opens"),
            ("1\n0\n0 9\n0 9", "nothing after"),
        ] {
            let error = tours(text).err().unwrap().to_string();
            assert!(error.contains(words), "{text}: {error}");
        }
    }
}
