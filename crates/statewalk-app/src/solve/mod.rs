//! `solve`: one strategy on each instance.

mod advice;
mod batch;
mod earlier;
mod report;
mod solver;

use std::path::PathBuf;

use statewalk::Status;

use self::advice::Adviser;
use self::batch::Batch;
use self::earlier::EarlierRun;
pub(crate) use self::report::write_actions;
use self::solver::Solver;
use crate::answer::Answer;
use crate::cluster::flags::ClusterFlags;
use crate::cluster::member::Member;
use crate::definition::Definition;
use crate::error::{Error, Exit, Result};
use crate::input::files::Files;
use crate::input::instance::{Inputs, Instance, Label};
use crate::input::source::Source;
use crate::limits::{Budget, LimitFlags};
use crate::puzzle::Puzzle;
use crate::record::{self, Record};
use crate::strategy::catalogue::Catalogue;
use crate::strategy::names::Names;
use crate::strategy::request::{Request, StrategyFlags, start_threads};
use crate::system::output::OutputFile;
use crate::system::{console, progress};
use crate::threads::ThreadFlags;

/// Find a plan, and say what it is worth
#[derive(Debug, clap::Args)]
pub(crate) struct SolveArgs {
    /// The puzzles to solve [default: standard input, as for -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each instance
    #[arg(long, conflicts_with_all = ["cost_only", "full"])]
    json: bool,
    /// Print only the cost, or -1 if there is provably no plan; for a reward, the value or none
    #[arg(long, conflicts_with = "full")]
    cost_only: bool,
    /// Show the whole board and plan, however large, and for every instance
    #[arg(long)]
    full: bool,
    /// Also draw the solution of the one instance as an SVG picture
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Look only for better plans than those in this file, which an earlier run printed with --json
    #[arg(long, value_name = "FILE", conflicts_with = "peers")]
    start_from: Option<PathBuf>,
    #[command(flatten)]
    strategy: StrategyFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    cluster: ClusterFlags,
}

type SolveOne<'f, 'a> = dyn Fn(&mut Solver<'_>, Option<&EarlierRun>, usize) -> Result<Answer<'a>> + 'f;

pub(crate) struct Solve {
    args: SolveArgs,
    request: Request,
}

impl Solve {
    /// Refuses whatever is wrong with `args`, before any input is read.
    pub(crate) fn new(args: SolveArgs, names: Names<'_>) -> Result<(Self, Files)> {
        let request = Request::new(&args.strategy, names)?;
        Member::check(&args.cluster, names.own, args.threads)?;
        let request = args.cluster.narrow(request, names.own)?;
        start_threads(args.threads, names.own, request.strategy.as_slice())?;
        let files = Files(Source::all(&args.files, args.limits.memory_limit));
        Ok((Self { args, request }, files))
    }

    pub(crate) fn run<P: Puzzle>(
        &self,
        definition: &Definition<P>,
        instances: &[Instance<P>],
        inputs: Inputs<'_>,
    ) -> Result<Exit> {
        self.print_all(definition.catalogue(), inputs, &|solver, earlier, index| {
            let (problem, name) = (instances[index].problem()?, &instances[index].label.name);
            let plan = earlier.map_or(Ok(None), |it| it.best_plan(name, (&definition.appearance, problem)));
            plan.and_then(|plan| solver.solve((definition, problem), plan))
                .map_err(|error| error.within(name))
        })
    }

    /// Prints each answer before it asks `solve` for the next, by the index of its instance.
    fn print_all(&self, catalogue: &Catalogue, inputs: Inputs<'_>, solve: &SolveOne<'_, '_>) -> Result<Exit> {
        let (total, labels) = (inputs.len(), &Vec::from_iter(inputs.iter().map(|input| input.0)));
        let mut svg = OutputFile::markup(self.args.svg.as_deref(), "an SVG picture", "svg")?;
        if svg.is_some() && total > 1 {
            return Err(Error::new(format!("--svg draws one instance, but there are {total}")));
        }
        let read = |path| EarlierRun::read(path, catalogue.puzzle, total);
        let earlier = self.args.start_from.as_deref().map(read).transpose()?;
        let member = Member::join(&self.args.cluster, total)?;
        let (member, budget) = (member.as_ref(), &Budget::begin(self.args.limits).for_batch(total));
        let mut solver = Solver { request: self.request, budget, member, total, tried: 0 };
        let mut adviser = Adviser { catalogue, budget, has_advised: false };
        let mut batch = (labels.len() > 1).then(|| Batch::new(labels, catalogue.objective));
        let mut exit = Exit::Success;
        for (done, label) in labels.iter().enumerate().take_while(|_| !Member::is_interrupted(member)) {
            progress::count(done, total);
            let answer = solve(&mut solver, earlier.as_ref(), done);
            exit = exit.max(answer.as_ref().map_or_else(|error| error.exit(), |answer| answer.status.into()));
            if let (Exit::ClusterFailed, Err(error)) = (exit, &answer) {
                return Err(error.clone());
            }
            if let (Some(file), Ok(answer)) = (svg.take().filter(|_| console::gives_results()), &answer) {
                let picture =
                    answer.view.picture().title(&label.for_people()).caption(&report::caption(answer));
                file.write(&picture.to_svg())?;
            }
            match self.print(catalogue.puzzle, label, &answer, batch.as_mut()) {
                Err(error) if error.is_closed_pipe() => return Ok(exit),
                printed => printed?,
            }
            adviser.remark(label, &answer);
        }
        match batch {
            Some(batch) if self.args.json || self.args.cost_only => batch.note_published(),
            Some(batch) => match console::print(|out| batch.write_summary(out)) {
                Err(error) if error.is_closed_pipe() => {}
                printed => printed?,
            },
            None => {}
        }
        Ok(exit)
    }

    fn print(
        &self,
        puzzle: &'static str,
        label: &Label,
        answer: &Result<Answer<'_>>,
        mut batch: Option<&mut Batch>,
    ) -> Result {
        let SolveArgs { json, cost_only, full, .. } = self.args;
        if let Some(batch) = &mut batch {
            batch.count(label, answer);
        }
        match (answer, batch) {
            (Err(_), None) => Ok(()),
            (Err(error), _) if json => record::print_failure(puzzle, &label.name, None, error),
            (Ok(answer), _) if json => console::print_json(&Record::new(puzzle, label, answer)),
            _ if cost_only => console::print(|out| writeln!(out, "{}", bare_cost(answer))),
            (_, Some(batch)) if !full => console::print(|out| batch.write_line(out, label, answer)),
            (Err(_), _) => Ok(()),
            (Ok(answer), batch) => console::print(|out| {
                report::write(out, puzzle, label, answer, self.request.strategy.is_none(), full)?;
                if batch.is_some() { writeln!(out) } else { Ok(()) }
            }),
        }
    }
}

/// The cost, -1 for a proof that there is none, and `?` where it is not known. A value can be -1, so with rewards the
/// proof is a word.
fn bare_cost(answer: &Result<Answer<'_>>) -> String {
    match answer {
        Ok(Answer { plan: Some((cost, _)), .. }) => cost.to_string(),
        Ok(Answer { status: Status::Unsolvable, objective, .. }) => objective.either("-1", "none").to_owned(),
        _ => "?".to_owned(),
    }
}
