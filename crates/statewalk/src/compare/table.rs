//! A table of text, and its aligned form.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::text::printable;

/// The columns that a narrow table does without, the least useful first.
const DISPENSABLE: [&str; 6] = ["spread", "generated", "steps", "setup", "guarantee", "memory"];

/// A column of a [`Table`].
#[derive(Clone, Debug)]
pub struct Column {
    pub(super) heading: &'static str,
    pub(super) is_numeric: bool,
}

impl Column {
    /// Its heading.
    pub fn heading(&self) -> &str {
        self.heading
    }

    /// Whether it holds figures, which are best aligned to the right.
    pub fn is_numeric(&self) -> bool {
        self.is_numeric
    }
}

/// Part of a [`Report`](super::Report) as text for people, to print or to render in another form.
///
/// Control characters in names are escaped. The columns and the wording may change in any release, so a
/// program should read the [`Row`](super::Row)s.
#[derive(Clone, Debug)]
pub struct Table {
    title: String,
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
    notes: Vec<String>,
}

impl Table {
    /// Leaves out each column whose cells are all empty.
    pub(super) fn new(title: &str, mut columns: Vec<(Column, Vec<String>)>, notes: &[String]) -> Self {
        columns.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
        let height = columns.first().map_or(0, |(_, cells)| cells.len());
        Self {
            title: printable(title).into(),
            rows: (0..height)
                .map(|row| columns.iter().map(|(_, cells)| printable(&cells[row]).into()).collect())
                .collect(),
            columns: columns.into_iter().map(|(column, _)| column).collect(),
            notes: notes.iter().map(|note| printable(note).into()).collect(),
        }
    }

    /// The instance's name, or what is summarised.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The columns. The first is the strategy's name.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// For each strategy, a cell for each column.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[String]> {
        self.rows.iter().map(Vec::as_slice)
    }

    /// Errors and conflicts, as sentences.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Without as many of its lesser columns as it takes to fit lines `width` cells wide. The status, the
    /// cost, the expansions and the time stay, even if they do not fit.
    #[must_use]
    pub fn narrowed(mut self, width: usize) -> Self {
        for heading in DISPENSABLE {
            let is_wide =
                self.widths().iter().map(|width| width + 2).sum::<usize>() > width.saturating_add(2);
            if let Some(index) = self.columns.iter().position(|column| is_wide && column.heading == heading) {
                self.columns.remove(index);
                self.rows.iter_mut().for_each(|cells| drop(cells.remove(index)));
            }
        }
        self
    }

    fn widths(&self) -> Vec<usize> {
        let width = |(index, column): (usize, &Column)| {
            self.rows.iter().map(|cells| cells[index].width()).fold(column.heading.len(), usize::max)
        };
        self.columns.iter().enumerate().map(width).collect()
    }
}

/// The title, the aligned rows and the notes, with no line end after the last.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings: Vec<String> = self.columns.iter().map(|column| column.heading.to_owned()).collect();
        let widths = self.widths();
        let aligned = [&headings].into_iter().chain(&self.rows).map(|cells| {
            let padded = cells.iter().zip(&self.columns).zip(&widths).map(|((cell, column), width)| {
                let padding = " ".repeat(width - cell.width());
                if column.is_numeric { padding + cell } else { format!("{cell}{padding}") }
            });
            padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        });
        let title = Some(self.title.clone()).filter(|title| !title.is_empty());
        let text: Vec<String> = title.into_iter().chain(aligned).chain(self.notes.iter().cloned()).collect();
        f.write_str(&text.join("\n"))
    }
}
