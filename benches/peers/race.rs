//! Times the sides of one row in turns, checks that they agree, and prints the row.

use std::hint::black_box;
use std::time::{Duration, Instant};

use statewalk::ScalarCost;
use statewalk::prelude::*;

/// Quick work is repeated until a sample lasts this long.
const SAMPLE_TIME: Duration = Duration::from_millis(10);
/// Rounds go on for this long.
const ROW_TIME: Duration = Duration::from_secs(3);
const MIN_ROUNDS: usize = 5;

/// One side of a race. It returns its answer: a cost, or the sum of several.
pub type Side<'a> = &'a dyn Fn() -> f64;

pub struct Track {
    words: Vec<String>,
    runs_once: bool,
}

impl Track {
    /// Reads the arguments, and prints the head of the table.
    pub fn open(arguments: &[String]) -> Self {
        println!(
            "| Work | Against | Its time | Ours | Faster by | Without hints |\n|---|---|--:|--:|--:|--:|"
        );
        Self {
            words: arguments.iter().filter(|word| !word.starts_with("--")).cloned().collect(),
            runs_once: arguments.iter().any(|word| word == "--once"),
        }
    }

    pub fn wants(&self, work: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| work.contains(word))
    }

    /// `without_hints` is our side when it is told no more than the peer, if `ours` is told more. Returns how
    /// many times faster we are, if the row was raced.
    pub fn race(
        &self,
        work: &str,
        (against, peer): (&str, Side),
        ours: Side,
        without_hints: Option<Side>,
    ) -> Option<f64> {
        if !self.wants(work) {
            return None;
        }
        if self.runs_once {
            // Reused tables are made by the first query, which is not the one to count.
            if work.contains("warm") {
                ours();
            }
            println!("| {work} | | | {:.1?} | | |", time_of(ours, 1));
            return None;
        }
        let sides: Vec<Side> = [peer, ours].into_iter().chain(without_hints).collect();
        let times = best_times(work, &sides);
        let ratio = |side: usize| match times.get(side).map(|time| times[0].div_duration_f64(*time)) {
            Some(ratio) if ratio < 3.0 => format!("{ratio:.2}×"),
            Some(ratio) => format!("{ratio:.1}×"),
            None => String::new(),
        };
        println!(
            "| {work} | {against} | {} | {} | {} | {} |",
            rounded(times[0]),
            rounded(times[1]),
            ratio(1),
            ratio(2)
        );
        Some(times[0].div_duration_f64(times[1]))
    }
}

/// The cost of the plan that `strategy` builds.
pub fn cost<P: SearchProblem<Cost: ScalarCost>>(strategy: &impl SearchStrategy<P>, problem: &P) -> f64 {
    cost_of(strategy.solve(black_box(problem)))
}

/// The cost of a plan that has been built.
pub fn cost_of<S, A, C: ScalarCost>(result: Result<statewalk::Answer<S, A, C>, SearchError>) -> f64 {
    answer(black_box(result).expect("the problem has no fault").cost())
}

/// A peer's answer, in the form of ours.
pub fn answer(cost: Option<impl ScalarCost>) -> f64 {
    cost.expect("the problem is solvable").to_f64()
}

/// The quickest sample of each side, since whatever else the machine does can only add time.
fn best_times(work: &str, sides: &[Side]) -> Vec<Duration> {
    // This first run of each side also warms it up.
    let (answers, repeats): (Vec<f64>, Vec<u32>) = sides
        .iter()
        .map(|side| {
            let began = Instant::now();
            (side(), SAMPLE_TIME.div_duration_f64(began.elapsed()).clamp(1.0, 1e4) as u32)
        })
        .unzip();
    assert!(answers.iter().all(|answer| answer.ties(answers[0])), "{work}: the answers differ: {answers:?}");

    let (began, mut best) = (Instant::now(), vec![Duration::MAX; sides.len()]);
    for _ in (0..).take_while(|&round| round < MIN_ROUNDS || began.elapsed() < ROW_TIME) {
        for ((side, &repeats), best) in sides.iter().zip(&repeats).zip(&mut best) {
            *best = time_of(side, repeats).min(*best);
        }
    }
    best
}

/// Not inlined, so that a profiler can count what runs inside it.
#[inline(never)]
fn time_of(side: Side, repeats: u32) -> Duration {
    let began = Instant::now();
    for _ in 0..repeats {
        black_box(side());
    }
    began.elapsed() / repeats
}

/// To three digits.
fn rounded(time: Duration) -> String {
    let digits = time.as_nanos().max(1).ilog10() as usize % 3;
    format!("{time:.*?}", 2 - digits)
}
