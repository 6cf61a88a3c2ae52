//! The progress line: on a terminal's standard error, once the work has taken a second.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use statewalk::{Progress, ScalarCost, Stats};

use super::locked;
use crate::text;

const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(80);

struct Line {
    /// When it may next be drawn, if ever.
    due: Option<Instant>,
    /// The instances that are done, and all of them.
    batch: (u64, u64),
    shown: Option<ProgressBar>,
}

/// There is one terminal, and whoever prints to it must first clear the line.
static LINE: Mutex<Line> = Mutex::new(Line { due: None, batch: (0, 1), shown: None });

/// Starts the second after which the line appears.
pub(crate) fn begin() {
    locked(&LINE).due = Some(Instant::now() + DELAY);
}

/// Says how many instances are `done`, of a `total`.
pub(crate) fn count(done: usize, total: usize) {
    locked(&LINE).batch = (done as u64, total as u64);
}

/// Shows how far the search called `label` has come.
pub(crate) fn show<C: ScalarCost>(label: &str, progress: &Progress<C>) {
    show_text(&|| describe(label, progress.stats(), progress.lower_bound().map(C::to_f64)));
}

fn describe(label: &str, stats: Stats, lower_bound: Option<f64>) -> String {
    let seconds = stats.elapsed().as_secs_f64();
    format!(
        "{label}: {} states, {}/s, {}{}, {seconds:.0} s",
        text::grouped(stats.expanded()),
        text::grouped((stats.expanded() as f64 / seconds.max(1e-9)) as u64),
        text::bytes(stats.peak_bytes()),
        lower_bound.map(|bound| format!(", bound {}", text::cost(bound))).unwrap_or_default(),
    )
}

/// Shows any text. `describe` is called only if the line is due, so calling this often costs little.
pub(crate) fn show_text(describe: &dyn Fn() -> String) {
    let mut line = locked(&LINE);
    if line.due.is_none_or(|due| Instant::now() < due) {
        return;
    }
    line.due = Some(Instant::now() + INTERVAL);
    let (done, total) = line.batch;
    let bar = line.shown.get_or_insert_with(|| {
        let template = if total > 1 { "{bar:12} {pos}/{len} {wide_msg}" } else { "{wide_msg}" };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        ProgressBar::new(total).with_style(style).with_position(done)
    });
    bar.set_position(done);
    bar.set_message(text::printable(&describe()).into_owned());
}

pub(crate) fn clear() {
    if let Some(bar) = locked(&LINE).shown.take() {
        bar.finish_and_clear();
    }
}
