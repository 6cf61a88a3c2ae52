//! The plans of an earlier run, read from its JSON.

use std::path::Path;

use serde::Deserialize;
use statewalk::{Cost, PathOf};

use crate::appearance::Appearance;
use crate::error::{Error, Result};
use crate::input::source::Source;
use crate::puzzle::Puzzle;
use crate::system::console;
use crate::text;

const FLAG: &str = "--start-from";

/// What matters here of a line that `--json` printed.
#[derive(Deserialize)]
struct Line {
    puzzle: String,
    instance: String,
    actions: Option<Vec<String>>,
}

pub(super) struct EarlierRun {
    name: String,
    lines: Vec<Line>,
    /// Whether one instance was solved then and one is now, so that the names need not match.
    is_single: bool,
}

impl EarlierRun {
    /// `instances` is the number that are to be solved now.
    pub(super) fn read(path: &Path, puzzle: &str, instances: usize) -> Result<Self> {
        let source = Source::file(path);
        let name = format!("{FLAG} {}", source.name());
        let json = source.text().map_err(|error| error.within(&name))?;
        let lines: Vec<Line> = serde_json::Deserializer::from_str(&json)
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(|error| Error::new(format!("{name}: it is not what --json prints: {error}")))?;
        if let Some(other) = lines.iter().find(|line| line.puzzle != puzzle) {
            return Err(Error::new(format!(
                "{name}: it is from {}, not {puzzle}",
                text::printable(&other.puzzle)
            )));
        }
        let is_single = instances == 1 && lines.iter().all(|line| line.instance == lines[0].instance);
        Ok(Self { name, lines, is_single })
    }

    /// The plans for `instance`, as names of actions. A stopped run may have found none.
    fn plans_for(&self, instance: &str) -> Result<Vec<&[String]>> {
        let lines: Vec<_> =
            self.lines.iter().filter(|line| self.is_single || line.instance == instance).collect();
        let plans: Vec<_> = lines.iter().filter_map(|line| line.actions.as_deref()).collect();
        if lines.is_empty() {
            return Err(Error::new(format!("{} has no line for an instance of this name", self.name)));
        } else if plans.is_empty() {
            console::note(format_args!(
                "{instance}: {} has no plan for it, so the search starts afresh",
                self.name
            ));
        }
        Ok(plans)
    }

    /// The best of the plans for `instance`, each of which must work on `problem`.
    pub(super) fn best_plan<P: Puzzle>(
        &self,
        instance: &str,
        (appearance, problem): (&Appearance<P>, &P),
    ) -> Result<Option<PathOf<P>>> {
        let mut best: Option<PathOf<P>> = None;
        let mut starts = Vec::new();
        problem.starts(|start| starts.push(start));
        for names in self.plans_for(instance)? {
            let mut tries = starts.iter().map(|start| follow((appearance, problem), start.clone(), names));
            let first = tries.next().unwrap_or_else(|| Err("there is no start".into()));
            let plan = first.or_else(|fault| tries.flatten().next().ok_or(fault));
            let plan = plan.map_err(|fault| {
                Error::new(format!("the plan in {} does not work here: {fault}", self.name))
            })?;
            best = best.filter(|best| !plan.cost().precedes(best.cost())).or(Some(plan));
        }
        Ok(best)
    }
}

/// Of several steps with one name, it takes the cheapest.
fn follow<P: Puzzle>(
    (appearance, problem): (&Appearance<P>, &P),
    start: P::State,
    names: &[String],
) -> Result<PathOf<P>, String> {
    let mut path = statewalk::Path::new(start);
    for (number, name) in (1..).zip(names) {
        let mut step = None::<(P::Action, P::State, P::Cost)>;
        problem.successors(path.end(), |action, next, cost| {
            if step.as_ref().is_none_or(|step| cost.precedes(step.2))
                && appearance.step(problem, &action, &next) == *name
            {
                step = Some((action, next, cost));
            }
        });
        let (action, next, cost) =
            step.ok_or_else(|| format!("action {number}, {}, is not legal", text::printable(name)))?;
        path.push(action, next, cost).map_err(|halt| halt.to_string())?;
    }
    if problem.is_goal(path.end()) { Ok(path) } else { Err("it does not end in a goal".into()) }
}
