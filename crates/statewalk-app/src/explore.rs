//! `explore`: the states at each number of steps from the start, or their graph.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use statewalk::explore::{Exploration, Layers};
use statewalk::{Guarantee, Solution, Stats, Status, StopReason, Storage, graph};

use crate::appearance::{Appearance, View};
use crate::cluster::flags::ClusterFlags;
use crate::cluster::member::Member;
use crate::counting::{Count, explorer};
use crate::definition::Definition;
use crate::error::{Error, Exit, Result};
use crate::input::files::Files;
use crate::input::instance::{Inputs, Instance};
use crate::input::source::{Source, input_digest};
use crate::limits::{Budget, LimitFlags};
use crate::puzzle::Puzzle;
use crate::record::Actions;
use crate::solve::write_actions;
use crate::strategy::catalogue::Catalogue;
use crate::system::console::{self, FAINT, paint};
use crate::system::fields::{field, heading, paragraph, stop_in_words, work};
use crate::system::{progress, watchdog};
use crate::threads::{self, ThreadFlags};
use crate::{record, tables, text};

/// Beyond this, layers are shown several to a line.
const MAX_LINES: usize = 60;

/// Graphviz gives up long before this many states.
const DOT_EXPANSIONS: u64 = 100_000;

/// The labels and the text of a graph take up to this many times the memory of the graph itself.
const DOT_OVERHEAD: usize = 8;

/// The ids of the flags that give their names up to a puzzle's own flag, and are then spelled as their ids.
pub(crate) const YIELDING_FLAGS: [&str; 2] = ["explore-max-depth", "explore-spill"];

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
    /// Show a line for every layer and every step to the farthest state, however many
    #[arg(long)]
    full: bool,
    /// Stop after the layer at N steps
    #[arg(id = YIELDING_FLAGS[0], long = "max-depth", value_name = "N", conflicts_with_all = ["dot", "peers"])]
    #[arg(allow_negative_numbers = true)]
    max_depth: Option<usize>,
    /// Keep the layers in this folder and not in memory; the same command then goes on from the last whole layer
    #[arg(id = YIELDING_FLAGS[1], long = "spill", value_name = "DIR", conflicts_with_all = ["dot", "peers"])]
    spill: Option<PathBuf>,
    /// The puzzle's own flags with their values, on which its rules may depend.
    #[arg(skip)]
    pub(crate) own_flags: String,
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
    storage: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    resumed_from: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    farthest: Option<Farthest<'a>>,
    stats: Stats,
}

/// A state of the last layer, by its name, and the path to it.
#[derive(Serialize)]
struct Farthest<'a> {
    state: &'a str,
    actions: Actions<'a>,
}

type ExploreOne<'a> = dyn Fn(usize, Option<&Member>, &Budget) -> Result<Option<StopReason>> + 'a;

/// What is printed of one instance.
struct Counted<'a> {
    exploration: Exploration<Layers>,
    /// Its plan is the path to the farthest state.
    view: Box<dyn View + 'a>,
    farthest: Option<String>,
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
        &self,
        definition: &Definition<P>,
        instances: &[Instance<P>],
        inputs: Inputs<'_>,
    ) -> Result<Exit> {
        let puzzle = definition.catalogue().puzzle;
        self.run_each((puzzle, P::KEY_BITS > 0), inputs, &|index, member, budget| {
            let (problem, name) = (instances[index].problem()?, &instances[index].label.name);
            if self.dot {
                return print_graph(&definition.appearance, problem, budget);
            }
            self.print_layers(self.count(definition, (problem, index), member, budget), puzzle, name, index)
        })
    }

    /// `explore` prints one instance, given its index.
    fn run_each(
        &self,
        (puzzle, has_keys): (&'static str, bool),
        inputs: Inputs<'_>,
        explore: &ExploreOne<'_>,
    ) -> Result<Exit> {
        if self.spill.is_some() && !has_keys {
            return Err(Error::new(format!(
                "--spill needs a ranking or a key of the states, and {puzzle} has none"
            )));
        }
        let max_expanded = self.limits.max_expanded.or(self.dot.then_some(DOT_EXPANSIONS));
        let member = Member::join(&self.cluster, inputs.len())?;
        let (member, budget) = (member.as_ref(), Budget::begin(LimitFlags { max_expanded, ..self.limits }));
        let mut exit = Exit::Success;
        for (index, (label, fault)) in
            inputs.iter().enumerate().take_while(|_| !Member::is_interrupted(member))
        {
            progress::count(index, inputs.len());
            if let Some(error) = fault {
                console::report(error);
                if self.json && inputs.len() > 1 {
                    record::print_failure(puzzle, &label.name, None, error)?;
                }
                exit = exit.max(error.exit());
                continue;
            }
            let stop_reason = explore(index, member, &budget)?;
            if stop_reason == Some(StopReason::Memory) {
                console::note(budget.describe_memory());
                if has_keys && self.spill.is_none() && !self.dot && member.is_none() {
                    console::note("with --spill DIR, the layers go to files and any number of them fits");
                }
            }
            exit = exit.max(stop_reason.map_or(Exit::Success, |reason| Status::Stopped(reason).into()));
        }
        Ok(exit)
    }

    fn count<'a, P: Puzzle>(
        &self,
        definition: &'a Definition<P>,
        (problem, index): (&'a P, usize),
        member: Option<&Member>,
        budget: &Budget,
    ) -> Result<Counted<'a>> {
        let mut path = None;
        let exploration = match member {
            Some(member) if const { cfg!(feature = "cluster") } => {
                member.layers(definition, problem, budget)?
            }
            _ => {
                let spill =
                    self.spill.as_deref().map(|folder| (folder, self.version(definition.catalogue(), index)));
                let limits = watchdog::watch(budget.limits(), budget.ceiling());
                let asked = Count { limits, max_depth: self.max_depth, spill, farthest: &mut path };
                with_true_reason(definition.counter.count(problem, asked, threads::pool())?)
            }
        };
        let farthest = path.as_ref().map(|path| (definition.appearance.name_state)(problem, path.end()));
        let view =
            definition.appearance.view(problem, path.map(|path| Solution::new(path, Guarantee::FewestSteps)));
        Ok(Counted { exploration, view, farthest })
    }

    /// All that the rules of the instance at `index` can depend on: the program, its input and the puzzle's flags.
    fn version(&self, catalogue: &Catalogue, index: usize) -> String {
        let (program, puzzle) = (tables::code_version(), catalogue.puzzle);
        format!("{program} {puzzle} {} {index} {}", input_digest(), self.own_flags)
    }

    fn print_layers(
        &self,
        counted: Result<Counted<'_>>,
        puzzle: &'static str,
        name: &str,
        index: usize,
    ) -> Result<Option<StopReason>> {
        let Counted { exploration, view, farthest } = &counted.map_err(|error| error.within(name))?;
        if self.json {
            console::print_json(&Record {
                puzzle,
                instance: name,
                status: if exploration.is_complete() { "explored" } else { "stopped" },
                reason: exploration.stop_reason().map(StopReason::name),
                states: exploration.found().states(),
                layers: exploration.found().counts(),
                storage: exploration.stats().storage().name(),
                resumed_from: exploration.found().resumed_from(),
                farthest: farthest.as_deref().map(|state| Farthest { state, actions: Actions(&**view) }),
                stats: exploration.stats(),
            })?;
        } else {
            console::print(|out| {
                writeln!(out, "{}{}", if index > 0 { "\n" } else { "" }, heading(name, puzzle, view.size()))?;
                write_chart(out, exploration.found().counts(), self.full)?;
                write_totals(out, exploration)?;
                if let Some(state) = farthest.as_ref().filter(|_| view.steps() > 0) {
                    write_state(out, state)?;
                    write_actions(out, "Path", &**view, self.full)?;
                }
                write_work(out, exploration)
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
        let bar = paint(anstyle::AnsiColor::Cyan.on_default(), bar);
        writeln!(out, "{steps:>13} {:>15} {bar}", text::grouped(sum))?;
    }
    writeln!(out)
}

fn write_totals(out: &mut dyn Write, exploration: &Exploration<Layers>) -> io::Result<()> {
    let layers = exploration.found();
    let states = text::counted(layers.states(), "state");
    let depth = text::counted(layers.counts().len().saturating_sub(1), "step");
    match exploration.stop_reason() {
        None => field(out, "Explored", &format!("{states}, the farthest {depth} from the start")),
        Some(reason) => {
            field(out, "Stopped", &stop_in_words(reason))?;
            field(out, "So far", &format!("{states} within {depth} of the start"))
        }
    }
}

/// A state's name may be a small board, so its spaces and lines stay as they are.
fn write_state(out: &mut dyn Write, name: &str) -> io::Result<()> {
    let mut label = "Farthest";
    name.lines()
        .try_for_each(|line| paragraph(out, FAINT, std::mem::take(&mut label), [text::printable(line)]))
}

fn write_work(out: &mut dyn Write, exploration: &Exploration<Layers>) -> io::Result<()> {
    let storage = exploration.stats().storage();
    if storage != Storage::Table {
        let resumed = exploration.found().resumed_from().map(|depth| format!(", resumed from depth {depth}"));
        field(out, "Storage", &format!("{storage}{}", resumed.unwrap_or_default()))?;
    }
    field(out, "Work", &work(exploration.stats()))
}

/// A stop by the watchdog looks like an interrupt.
fn with_true_reason(exploration: Exploration<Layers>) -> Exploration<Layers> {
    let (stop_reason, stats) = (exploration.stop_reason().map(watchdog::reason), exploration.stats());
    Exploration::new(exploration.into_found(), stop_reason, stats)
}

fn print_graph<P: Puzzle>(
    appearance: &Appearance<P>,
    problem: &P,
    budget: &Budget,
) -> Result<Option<StopReason>> {
    let limits = budget.limits().memory(budget.spare_bytes().unwrap_or(usize::MAX) / DOT_OVERHEAD);
    let exploration = explorer(problem, watchdog::watch(limits, budget.ceiling())).graph()?;
    let describe = |state: &P::State| {
        (appearance.name_state)(problem, state) + if problem.is_goal(state) { "\n(goal)" } else { "" }
    };
    let dot = graph::to_dot(exploration.found(), describe, |(action, _)| {
        appearance.action(action).unwrap_or_default()
    });
    print_dot(&dot, exploration.found().node_count(), exploration.stop_reason().map(watchdog::reason))
}

fn print_dot(dot: &str, states: usize, stop_reason: Option<StopReason>) -> Result<Option<StopReason>> {
    console::print(|out| out.write_all(dot.as_bytes()))?;
    if let Some(reason) = stop_reason {
        let states = text::counted(states, "state");
        console::note(format_args!("the graph has only the nearest {states}: {}", stop_in_words(reason)));
    }
    Ok(stop_reason)
}
