//! The limits and options under which the strategies of a comparison run.

use std::time::Duration;

use indexmap::{IndexMap, IndexSet};

use super::lineup::Entrant;
use crate::limits::LimitFlags;
use crate::text;

/// Without it, one blind search of a large floor would hold up all the others.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

pub(super) struct Terms {
    flags: LimitFlags,
    /// Each option that a row's name does not tell, with the strategies that ran with it.
    options: IndexMap<String, IndexSet<&'static str>>,
}

impl Terms {
    pub(super) fn new(flags: LimitFlags) -> Self {
        Self { flags, options: IndexMap::new() }
    }

    /// A limit on expansions ends a search too, and does so at the same point on every machine.
    pub(super) fn time_limit(&self) -> Option<Duration> {
        self.flags.time_limit.or(self.flags.max_expanded.is_none().then_some(DEFAULT_TIME_LIMIT))
    }

    pub(super) fn add(&mut self, Entrant { name, choice }: &Entrant) {
        let heuristic = choice.heuristic.filter(|_| name == choice.strategy);
        let settings = choice.options.settings().map(|(_, words)| words[..1].to_uppercase() + &words[1..]);
        let options = heuristic.map(|heuristic| format!("Heuristic {heuristic}")).into_iter().chain(settings);
        let options = options.chain((choice.dominance == Some(true)).then(|| "Dominance".to_owned()));
        for option in options.chain(choice.threads.map(|threads| format!("{threads} threads"))) {
            self.options.entry(option).or_default().insert(choice.strategy);
        }
    }

    /// The limits and the options so far, in sentences.
    pub(super) fn in_words(&self) -> String {
        let time = self.time_limit().map(|limit| humantime::format_duration(limit).to_string());
        let expansions = self.flags.max_expanded.map(|count| text::counted(count, "expansion"));
        let limits = [time, expansions, self.flags.memory_limit.map(text::bytes)];
        let limits = text::listed(limits.iter().flatten().map(String::as_str), "and");
        let options = self.options.iter().map(|(option, strategies)| {
            format!(" {option} for {}.", text::listed(strategies.iter().copied(), "and"))
        });
        format!("Each search had at most {limits}.{}", options.collect::<String>())
    }
}
