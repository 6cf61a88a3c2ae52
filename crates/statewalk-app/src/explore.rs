//! `explore`: the states at each number of steps from the start, or their graph.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use statewalk::explore::{Exploration, Layers};
use statewalk::{Limits, SearchError, Stats, Status, StopReason, graph};

use crate::appearance::Appearance;
use crate::cluster::flags::ClusterFlags;
use crate::cluster::member::Member;
use crate::counting::explorer;
use crate::definition::Definition;
use crate::error::{Exit, Result};
use crate::input::files::Files;
use crate::input::instance::Instance;
use crate::input::source::Source;
use crate::limits::{Budget, LimitFlags};
use crate::puzzle::Puzzle;
use crate::strategy::catalogue::Catalogue;
use crate::system::console::{self, FAINT, paint};
use crate::system::fields::{field, heading, stop_in_words, work};
use crate::system::{progress, watchdog};
use crate::threads::{self, ThreadFlags};
use crate::{record, text};

/// Beyond this, layers are shown several to a line.
const MAX_LINES: usize = 60;

/// Graphviz gives up long before this many states.
const DOT_EXPANSIONS: u64 = 100_000;

/// The labels and the text of a graph take up to this many times the memory of the graph itself.
const DOT_OVERHEAD: usize = 8;

/// Count the states at each number of steps from the start
#[derive(Debug, clap::Args)]
pub(crate) struct Explore {
    /// The puzzles to explore [default: standard input, as for -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each instance
    #[arg(long, conflicts_with_all = ["dot", "full"])]
    json: bool,
    /// Print the states and steps as a Graphviz graph; it stops at 100,000 states, or --max-expanded
    #[arg(long, conflicts_with_all = ["full", "threads", "peers"])]
    dot: bool,
    /// Show a line for every layer, however many
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    cluster: ClusterFlags,
}

#[derive(Serialize)]
struct Record<'a> {
    puzzle: &'static str,
    instance: &'a str,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    states: u64,
    layers: &'a [u64],
    stats: Stats,
}

impl Explore {
    /// Refuses whatever is wrong with the arguments, before any input is read.
    pub(crate) fn check(&self, catalogue: &Catalogue) -> Result<Files> {
        Member::check(&self.cluster, catalogue, self.threads)?;
        if self.threads.are_several() && !catalogue.is_threaded {
            return Err(threads::unavailable(catalogue.puzzle));
        }
        self.threads.start()?;
        Ok(Files(Source::all(&self.files, self.limits.memory_limit)))
    }

    pub(crate) fn run<P: Puzzle>(
        self,
        definition: &Definition<P>,
        instances: &[Instance<P>],
    ) -> Result<Exit> {
        let max_expanded = self.limits.max_expanded.or(self.dot.then_some(DOT_EXPANSIONS));
        let member = Member::join(&self.cluster, instances.len())?;
        let (member, puzzle) = (member.as_ref(), definition.catalogue().puzzle);
        let budget = Budget::begin(LimitFlags { max_expanded, ..self.limits });
        let mut exit = Exit::Success;
        for (index, instance) in instances.iter().enumerate().take_while(|_| !Member::is_interrupted(member))
        {
            progress::count(index, instances.len());
            let name = &instance.label.name;
            let stop_reason = match &instance.problem {
                Ok(problem) if self.dot => print_graph(&definition.appearance, problem, &budget)?,
                Ok(problem) => {
                    let exploration = match member {
                        Some(member) => member.layers(definition, problem, &budget),
                        None => watched(budget.limits(), &budget, |limits| {
                            definition.counter.count(problem, limits, threads::pool())
                        }),
                    };
                    let size = definition.appearance.view(problem, None).size();
                    self.print_layers(
                        &exploration.map_err(|error| error.within(name))?,
                        puzzle,
                        name,
                        size,
                        index,
                    )?
                }
                Err(error) => {
                    console::report(error);
                    if self.json && instances.len() > 1 {
                        record::print_failure(puzzle, name, None, error)?;
                    }
                    exit = exit.max(error.exit());
                    continue;
                }
            };
            if stop_reason == Some(StopReason::Memory) {
                console::note(budget.describe_memory());
            }
            exit = exit.max(stop_reason.map_or(Exit::Success, |reason| Status::Stopped(reason).into()));
        }
        Ok(exit)
    }

    fn print_layers(
        &self,
        exploration: &Exploration<Layers>,
        puzzle: &'static str,
        name: &str,
        size: Option<(usize, usize)>,
        index: usize,
    ) -> Result<Option<StopReason>> {
        if self.json {
            console::print_json(&Record {
                puzzle,
                instance: name,
                status: if exploration.is_complete() { "explored" } else { "stopped" },
                reason: exploration.stop_reason().map(StopReason::name),
                states: exploration.found().states(),
                layers: exploration.found().counts(),
                stats: exploration.stats(),
            })?;
        } else {
            console::print(|out| {
                writeln!(out, "{}{}", if index > 0 { "\n" } else { "" }, heading(name, puzzle, size))?;
                write_chart(out, exploration.found().counts(), self.full)?;
                write_totals(out, exploration)
            })?;
        }
        Ok(exploration.stop_reason())
    }
}

fn write_chart(out: &mut dyn Write, counts: &[u64], is_full: bool) -> io::Result<()> {
    let per_line = if is_full { 1 } else { counts.len().div_ceil(MAX_LINES).max(1) };
    let sums = || counts.chunks(per_line).map(|layers| (layers.len(), layers.iter().sum::<u64>()));
    let most = sums().map(|(_, sum)| sum).max().unwrap_or(1);
    let columns = console::width().min(80) - 32;
    writeln!(out, "{}", paint(FAINT, format_args!("{:>13} {:>15}", "steps", "states")))?;
    for (line, (layers, sum)) in sums().enumerate() {
        let first = line * per_line;
        let steps = if layers == 1 { first.to_string() } else { format!("{first}–{}", first + layers - 1) };
        let eighths = ((sum as f64 / most as f64 * (8 * columns) as f64).round() as usize).max(1);
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        writeln!(
            out,
            "{steps:>13} {:>15} {}",
            text::grouped(sum),
            paint(anstyle::AnsiColor::Cyan.on_default(), bar)
        )?;
    }
    writeln!(out)
}

fn write_totals(out: &mut dyn Write, exploration: &Exploration<Layers>) -> io::Result<()> {
    let layers = exploration.found();
    let states = text::counted(layers.states(), "state");
    let depth = text::counted(layers.counts().len().saturating_sub(1), "step");
    match exploration.stop_reason() {
        None => field(out, "Explored", &format!("{states}, the farthest {depth} from the start"))?,
        Some(reason) => {
            field(out, "Stopped", &stop_in_words(reason))?;
            field(out, "So far", &format!("{states} within {depth} of the start"))?;
        }
    }
    field(out, "Work", &work(exploration.stats()))
}

/// Runs `explore` within `limits` and the limit on the process's real memory.
fn watched<T>(
    limits: Limits,
    budget: &Budget,
    explore: impl FnOnce(Limits) -> std::result::Result<Exploration<T>, SearchError>,
) -> Result<Exploration<T>> {
    let exploration = explore(watchdog::watch(limits, budget.ceiling()))?;
    let (stop_reason, stats) = (exploration.stop_reason().map(watchdog::reason), exploration.stats());
    Ok(Exploration::new(exploration.into_found(), stop_reason, stats))
}

fn print_graph<P: Puzzle>(
    appearance: &Appearance<P>,
    problem: &P,
    budget: &Budget,
) -> Result<Option<StopReason>> {
    let limits = budget.limits().memory(budget.spare_bytes().unwrap_or(usize::MAX) / DOT_OVERHEAD);
    let exploration = watched(limits, budget, |limits| explorer(problem, limits).graph())?;
    let describe = |state: &P::State| {
        (appearance.name_state)(problem, state) + if problem.is_goal(state) { "\n(goal)" } else { "" }
    };
    let dot = graph::to_dot(exploration.found(), describe, |(action, _)| {
        appearance.action(action).unwrap_or_default()
    });
    console::print(|out| out.write_all(dot.as_bytes()))?;
    if let Some(reason) = exploration.stop_reason() {
        let states = text::counted(exploration.found().node_count(), "state");
        console::note(format_args!("the graph has only the nearest {states}: {}", stop_in_words(reason)));
    }
    Ok(exploration.stop_reason())
}
