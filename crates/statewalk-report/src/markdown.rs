//! A table as GitHub's Markdown.

use statewalk::compare::Table;

/// One of a report's [`tables`](statewalk::compare::Report::tables) as GitHub's Markdown, with its title
/// and its notes. Every line has its end.
///
/// ```
/// # use statewalk::{compare::Comparison, prelude::*};
/// # let problem = FnProblem::new(1, |&n| [n + 1, n * 2], |&n| n == 100);
/// let report = Comparison::new().strategy("bfs", Bfs::new()).run(&problem);
/// let tables: Vec<String> = report.tables().iter().map(statewalk_report::markdown).collect();
/// assert!(tables.join("\n").contains("| bfs | solved |"));
/// ```
pub fn markdown(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let columns = || table.columns().iter();
    let mut text = match table.title() {
        "" => String::new(),
        title => format!("### {}\n\n", escaped(title)),
    };
    text += &line(columns().map(|column| escaped(column.heading())).collect());
    text += &line(columns().map(|column| if column.is_numeric() { "--:" } else { "---" }.into()).collect());
    text.extend(table.rows().map(|cells| line(cells.iter().map(|cell| escaped(cell)).collect())));
    if !table.notes().is_empty() {
        text.push('\n');
    }
    text.extend(table.notes().iter().map(|note| format!("- {}\n", escaped(note))));
    text
}

/// A `sentence` as GitHub's Markdown, such as one of a report's [`verdict`](statewalk::compare::Report::verdict).
pub fn markdown_text(sentence: &str) -> String {
    escaped(&crate::text::printable(sentence))
}

/// A table's text has no line ends, so only what is markup within a line matters.
fn escaped(text: &str) -> String {
    let backslash = |character| r"\`*_~[]<>|&#$@".contains(character).then_some('\\');
    text.chars().flat_map(|character| backslash(character).into_iter().chain([character])).collect()
}
