//! One instance's result for people: the board, the verdict, the plan and the work.

use std::io::{self, Write};
use std::time::Duration;

use statewalk::{Guarantee, Stats, Status};

use crate::answer::Answer;
use crate::appearance::View;
use crate::input::instance::Label;
use crate::objective::Objective;
use crate::system::console::{BAD, DOUBTFUL, FAINT, GOOD};
use crate::system::fields::{field, heading, paragraph, stop_in_words, work};
use crate::text;

/// Of a longer plan, only so many runs of one action are shown, from its beginning and its end.
const FIRST_RUNS: usize = 60;
const LAST_RUNS: usize = 20;

/// A whole plan is wrapped so many runs at a time, since it can be too long to hold as text.
const RUNS_AT_ONCE: usize = 10_000;

/// A setup that took less is not worth a line.
pub(super) const NOTABLE_SETUP: Duration = Duration::from_millis(20);

pub(super) fn write(
    out: &mut dyn Write,
    puzzle: &str,
    instance: &Label,
    answer: &Answer<'_>,
    was_chosen: bool,
    is_full: bool,
) -> io::Result<()> {
    writeln!(out, "{}", heading(&instance.for_people(), puzzle, answer.view.size()))?;
    answer.view.write_sketch(out, is_full)?;
    write_verdict(out, answer)?;
    if let Some(published) = instance.published {
        field(out, "Published", &published.cost.to_string())?;
    }
    if answer.plan.is_some() {
        write_plan(out, &*answer.view, is_full)?;
    }
    let origin = if was_chosen { " (chosen for this puzzle)" } else { "" };
    field(out, "Strategy", &format!("{}{origin}", answer.choice))?;
    if answer.setup >= NOTABLE_SETUP {
        field(out, "Setup", &text::time(answer.setup))?;
    }
    if answer.stats == Stats::default() { Ok(()) } else { field(out, "Work", &work(answer.stats)) }
}

fn write_verdict(out: &mut dyn Write, answer: &Answer<'_>) -> io::Result<()> {
    match (answer.status, found(answer)) {
        (Status::Stopped(reason), found) => {
            paragraph(out, DOUBTFUL, "Stopped", stop_in_words(reason).split(' '))?;
            found.iter().try_for_each(|found| field(out, "Best yet", found))?;
        }
        (_, Some(found)) => paragraph(out, GOOD, "Solved", found.split(' '))?,
        (_, None) => paragraph(out, BAD, "Unsolvable", ["no plan reaches the goal"])?,
    }
    if let Some(overestimate) = &answer.overestimate {
        paragraph(out, DOUBTFUL, "No proof", text::printable(overestimate).split(' '))?;
    }
    let bound = if answer.objective == Objective::Reward { upper_bound(answer) } else { lower_bound(answer) };
    bound.iter().try_for_each(|bound| field(out, "Bound", bound))
}

/// As `cost 3 in 3 steps, proved cheapest`.
fn found(answer: &Answer<'_>) -> Option<String> {
    let steps = text::counted(answer.view.steps(), "step");
    answer.plan.map(|(cost, guarantee)| {
        let unit = answer.view.cost_unit().map(|unit| format!(" ({unit})")).unwrap_or_default();
        format!("{} {}{unit} in {steps}, {guarantee}", answer.objective.total(), text::cost(cost))
    })
}

/// The verdict on one line, for a picture.
pub(super) fn caption(answer: &Answer<'_>) -> String {
    let verdict = match (answer.status, found(answer)) {
        (Status::Stopped(reason), None) => format!("stopped: {}", stop_in_words(reason)),
        (Status::Stopped(_), Some(found)) => format!("stopped; the best yet has {found}"),
        (_, found) => found.unwrap_or_else(|| "unsolvable".to_owned()),
    };
    format!("{}: {verdict}", answer.choice.strategy)
}

/// What is known of the cheapest cost, if the plan is not proved to have it.
fn lower_bound(answer: &Answer<'_>) -> Option<String> {
    let bound = answer.lower_bound.filter(|bound| bound.to_f64() > 0.0)?;
    let floor = format!("no plan costs less than {}", text::cost(bound));
    let Some((cost, guarantee)) = answer.plan else { return Some(floor) };
    let gap = percent(cost.to_f64() / bound.to_f64() - 1.0);
    (guarantee != Guarantee::Cheapest).then(|| format!("{floor}, so this is within {gap}% of the cheapest"))
}

/// What is known of the best value, if the plan is not proved to have it.
fn upper_bound(answer: &Answer<'_>) -> Option<String> {
    let bound = answer.lower_bound?;
    let ceiling = format!("no plan earns more than {}", text::cost(bound));
    match answer.plan {
        Some((_, Guarantee::Best)) => None,
        Some((value, _)) if value.to_f64() > 0.0 => {
            let gap = percent(1.0 - value.to_f64() / bound.to_f64());
            Some(format!("{ceiling}, so this is within {gap}% of the best"))
        }
        _ => Some(ceiling),
    }
}

/// Rounded up to a tenth, to stay true.
fn percent(share: f64) -> f64 {
    (share * 1000.0 - 1e-6).ceil().abs() / 10.0
}

fn write_plan(out: &mut dyn Write, view: &dyn View, is_full: bool) -> io::Result<()> {
    if view.steps() == 0 {
        return field(out, "Plan", "nothing to do: the start is a goal");
    }
    write_actions(out, "Plan", view, is_full)
}

/// The actions, with runs as `DOWN×3`.
pub(crate) fn write_actions(
    out: &mut dyn Write,
    mut label: &str,
    view: &dyn View,
    is_full: bool,
) -> io::Result<()> {
    let mut all = runs(view, 0..view.steps());
    let shown = if is_full { RUNS_AT_ONCE } else { FIRST_RUNS + 2 * LAST_RUNS };
    let mut first: Vec<_> = all.by_ref().take(shown).collect();
    if !is_full && all.next().is_some() {
        first.truncate(FIRST_RUNS);
        let mut last: Vec<_> = runs(view, (0..view.steps()).rev()).take(LAST_RUNS).collect();
        last.reverse();
        let left_out = view.steps() - first.iter().chain(&last).map(|(_, length)| length).sum::<usize>();
        let gap = format!("… {} more steps, which --full shows …", text::grouped(left_out));
        return paragraph(out, FAINT, label, [words(&first), vec![gap], words(&last)].concat());
    }
    while !first.is_empty() {
        paragraph(out, FAINT, std::mem::take(&mut label), words(&first))?;
        first = all.by_ref().take(RUNS_AT_ONCE).collect();
    }
    Ok(())
}

/// Each action of `steps`, with the number of times that it comes in a row.
fn runs(view: &dyn View, steps: impl Iterator<Item = usize>) -> impl Iterator<Item = (String, usize)> {
    let mut names = steps.map(|step| view.action(step)).peekable();
    std::iter::from_fn(move || {
        let name = names.next()?;
        let repeats = std::iter::from_fn(|| names.next_if_eq(&name)).count();
        Some((name, 1 + repeats))
    })
}

/// Where names have spaces, an arrow stands between them.
fn words(runs: &[(String, usize)]) -> Vec<String> {
    let has_spaces = runs.iter().any(|(name, _)| name.contains(' '));
    let word = |(index, (name, length)): (usize, &(String, usize))| {
        let times = if *length > 1 { format!("×{length}") } else { String::new() };
        let arrow = if has_spaces && index + 1 < runs.len() { " →" } else { "" };
        format!("{}{times}{arrow}", text::printable(name))
    };
    runs.iter().enumerate().map(word).collect()
}
