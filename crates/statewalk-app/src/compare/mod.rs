//! `compare`: several strategies on each instance.

mod contest;
pub(crate) mod generated;
mod json;
mod lineup;
mod output;
mod portrayal;
mod terms;
mod watched;

use std::path::PathBuf;

use clap::ArgMatches;
use statewalk::compare::Report;
use statewalk_report::{Page, Replays};

use self::contest::{Contest, Round};
use self::generated::GenerateFlags;
use self::lineup::{Lineup, LineupFlags};
use self::output::{FormFlags, Output};
use self::terms::Terms;
use crate::definition::Definition;
use crate::error::{Exit, Result};
use crate::input::files::Files;
use crate::input::generator::Generator;
use crate::input::instance::{Inputs, Instance};
use crate::input::source::Source;
use crate::limits::{Budget, LimitFlags};
use crate::objective::Objective;
use crate::puzzle::Puzzle;
use crate::strategy::catalogue::Catalogue;
use crate::strategy::names::Names;
use crate::strategy::request::start_threads;
use crate::system::output::OutputFile;
use crate::system::{console, interrupt, progress};
use crate::threads::ThreadFlags;

/// Set strategies side by side
#[derive(Debug, clap::Args)]
#[command(after_help = "Each search stops after 2s, unless --time-limit or --max-expanded is given.")]
pub(crate) struct CompareArgs {
    /// The puzzles to compare on [default: standard input, as for -]
    #[arg(value_name = "FILE", conflicts_with_all = ["sizes", "count", "seed"])]
    files: Vec<PathBuf>,
    /// Also write one page with the tables, charts and a replay of the plans and the searches
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    lineup: LineupFlags,
    #[command(flatten)]
    generate: GenerateFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    threads: ThreadFlags,
}

pub(crate) struct Compare {
    args: CompareArgs,
    lineup: Lineup,
    /// The flags of the generator, if the instances are random.
    generator_flags: Vec<String>,
}

impl Compare {
    /// Refuses whatever is wrong with `args`, before any input is read. It asks for the puzzle's `generator` only
    /// if the instances are to be random.
    pub(crate) fn new<'a>(
        args: CompareArgs,
        names: Names<'_>,
        generator: &dyn Fn() -> Result<&'a Generator>,
        given: &ArgMatches,
    ) -> Result<(Self, Files)> {
        if args.html.is_some() {
            console::save_notes();
        }
        let lineup = Lineup::new(&args.lineup, names)?;
        start_threads(args.threads, names.own, &lineup.strategies)?;
        let (sources, generator_flags) = match args.generate.are_given().then(generator).transpose()? {
            Some(generator) => (args.generate.sources(generator, given)?, generator.flag_names()),
            None => (Source::all(&args.files, args.limits.memory_limit), Vec::new()),
        };
        Ok((Self { args, lineup, generator_flags }, Files(sources)))
    }

    pub(crate) fn run<P: Puzzle>(
        &self,
        definition: &Definition<P>,
        instances: &[Instance<P>],
        inputs: Inputs<'_>,
    ) -> Result<Exit> {
        let shown = (definition.appearance.board.is_some(), definition.appearance.cost_unit);
        self.run_rounds(definition.catalogue(), shown, inputs, &|contest, index| {
            contest.round(definition, &instances[index])
        })
    }

    /// The part that is compiled once for all puzzles. `play` compares on one of the `instances`, given its index.
    fn run_rounds<'a>(
        &self,
        catalogue: &Catalogue,
        (has_board, unit): (bool, Option<&str>),
        instances: Inputs<'_>,
        play: &dyn Fn(&mut Contest<'_>, usize) -> Result<Round<'a>>,
    ) -> Result<Exit> {
        let html = OutputFile::markup(self.args.html.as_deref(), "an HTML page", "html")?;
        if let [(_, Some(error))] = *instances {
            return Err(error.clone());
        }
        let (puzzle, limits) = (catalogue.puzzle, self.args.limits);
        let total = instances.iter().filter(|(_, error)| error.is_none()).count();
        let mut output = Output::new(puzzle, catalogue.objective == Objective::Reward, self.args.form);
        let mut contest = Contest {
            lineup: &self.lineup,
            terms: Terms::new(limits),
            budget: Budget::begin(limits).for_batch(total),
            keeps_plans: self.args.form.json && !self.args.form.summary,
            total,
            replays: html.is_some().then(|| Replays::new(total)),
        };
        let (mut report, mut faults) = (Report::new(), Vec::new());
        for (done, (label, _)) in instances.iter().enumerate() {
            if interrupt::has_happened() || (output.is_closed && html.is_none()) {
                break;
            }
            progress::count(done, instances.len());
            match play(&mut contest, done) {
                Ok(round) => {
                    output.round(label, &round, instances.len() == 1)?;
                    report.append(round.report);
                }
                Err(error) => {
                    console::report(&error);
                    output.failure(&label.name, &error)?;
                    faults.push(error.to_string());
                }
            }
        }
        let is_whole = faults.is_empty();
        let exit = if is_whole { Exit::Success } else { Exit::Refused };
        if report.instances().len() == 0 {
            return Ok(exit);
        }
        let total_name = catalogue.objective.total();
        let counted = unit.map(|unit| format!("The {total_name} counts {unit}. ")).unwrap_or_default();
        let terms = counted + &contest.terms.in_words();
        output.finish(&report, &terms)?;
        self.args.generate.remark(&report, &self.generator_flags);
        if let Some(file) = html {
            let page = Page::of_written(&report).subject(&format!("the {puzzle} puzzle")).terms(&terms);
            let page = unit.into_iter().fold(page, Page::cost_unit);
            let page = page.notes(console::take_notes()).omissions(faults);
            let page = contest.replays.iter().fold(page, Page::replays);
            // A board tells its own size. Other random instances have the size that they were made for.
            let sizes = self.args.generate.sides().take(report.instances().len());
            let is_sized = !has_board && self.args.generate.sides().count() == total && is_whole;
            let page = if is_sized { page.sizes("size", sizes) } else { page };
            let page = if interrupt::has_happened() { page.interrupted(total) } else { page };
            file.write(&page.to_html())?;
        }
        Ok(exit)
    }
}
