//! Erases what HTML, Markdown, string literals, NumPy and interactive shells put among the rows.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::eraser::Eraser;
use super::lines::{Line, lines};
use super::prose::has_word;
use super::syntax::{is_among, is_blank, pattern};

const HTML: &str = "skipped the HTML markup";
const ESCAPES: &str = "skipped the escapes and the syntax of strings";
const TYPES: &str = "skipped the names of NumPy's types";

/// A pattern whose groups are erased, after a mark without which it need not be tried, and before its note.
/// It is tried on each line, or with `(?s)` on the whole text.
const MARKUP: [(&str, &str, &str); 8] = [
    ("&nbsp;", r"(&nbsp;)", HTML),
    // Only tags at either end of a line go, since within a line they may part two rows.
    ("<", r"^[ \t]*((?:<pre>|<code>|<p>|<div>)+)", HTML),
    ("<", r"((?:</pre>|</code>|</p>|</div>|<br>|<br ?/>)+)[ \t]*$", HTML),
    // Markdown's `\[`.
    ("\\", r"(\\)[\[\]]", ESCAPES),
    // Leaves `"0001"` of `"0001\n" +`, one of several strings that are each a whole line.
    ("\\n", r#"(?:(\\n)["']|(\\n\\))[ \t,;)]*(\+)?[ \t+,;)]*$"#, ESCAPES),
    // The `#` that ends Rust's raw string would pass for a wall.
    ("r#\"", r#"(?s)r#".*?"(#)"#, ESCAPES),
    // Leaves `0` of `np.int64(0)`, and `[0, 1]` of an item `array([0, 1])`.
    ("np.", r"(np\.(?:int|uint|float|str_)\w{0,4}\()[^()]*(\))", TYPES),
    ("array([", r"(?s)[\[,]\s*(array\()\[[^()]*(\))", TYPES),
];

/// What stands above the answer on a judge's page.
const ANSWER_HEADINGS: [&str; 5] = ["output", "sample output", "expected", "answer", "result"];

pub(super) fn erase(eraser: &mut Eraser<'_>) {
    let text = eraser.text;
    for (mark, markup, note) in MARKUP.into_iter().filter(|(mark, ..)| text.contains(mark)) {
        let markup = pattern(markup);
        // Matching is far slower than reading cells, so it looks at no more than it must.
        let mut parts: Vec<_> = lines(text).filter(|line| line.text().contains(mark)).collect();
        if markup.as_str().starts_with("(?s)") {
            parts = vec![Line { number: 1, start: 0, source: text }];
        }
        for part in parts {
            for group in
                markup.captures_iter(part.text()).flat_map(|all| Vec::from_iter(all.iter().skip(1).flatten()))
            {
                eraser.erase(part.start + group.start()..part.start + group.end(), note);
            }
        }
    }
    for at in memchr::memmem::find_iter(text.as_bytes(), "&quot;") {
        eraser.notes.remark(at, HTML);
        eraser.overwrite(at..at + "&quot;".len(), "\"");
    }
    point_decimal_commas(eraser);
    erase_prompts(eraser);
    erase_answers(eraser);
}

/// Makes `0.0;1.0` of `0,0;1,0`. It takes two such lines, as one may be the rows `0,0` and `1,0`.
fn point_decimal_commas(eraser: &mut Eraser<'_>) {
    static ROW: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*[^;]?\d,0+(?:[;\t][^;\t]?\d,0+)+\s*$"));
    let rows = lines(eraser.text).filter(|line| line.text().contains(',') && ROW.is_match(line.text()));
    if rows.clone().nth(1).is_some() {
        for row in rows {
            eraser.notes.remark(row.start, "read the commas as decimal commas");
            for (at, _) in row.text().match_indices(',') {
                eraser.overwrite(row.start + at..row.start + at + 1, ".");
            }
        }
    }
}

/// Erases `In [1]:` and `...`. Only within a command is `...` a prompt, and not a row or an ellipsis.
fn erase_prompts(eraser: &mut Eraser<'_>) {
    let mut in_command = false;
    for line in lines(eraser.text).filter(|line| !is_blank(line.text())) {
        let text = line.text().trim_start();
        let number = text.strip_prefix("In ").unwrap_or(text).strip_prefix('[');
        let numbered =
            number.and_then(|number| number.trim_start_matches(char::is_numeric).strip_prefix("]:"));
        // NumPy's ellipsis has a comma after it, and a row of dots has nothing.
        let continued = (text.strip_prefix("...:").or(text.strip_prefix("...")))
            .filter(|rest| in_command && rest.starts_with(' ') && !is_blank(rest));
        let command = numbered.or(continued);
        if let Some(command) = command {
            eraser.erase(line.first_visible()..line.end() - command.len(), "skipped the prompts");
        }
        in_command = command.is_some() || text.starts_with(">>> ");
    }
}

/// Erases the number under `Output`. A board may be a program's output too, but then it has further rows.
fn erase_answers(eraser: &mut Eraser<'_>) {
    let mut lines = lines(eraser.text).filter(|line| !is_blank(line.text())).peekable();
    let is_answer = |text: &str| {
        text.parse().is_ok_and(|value: i16| (-1..1000).contains(&value) && value.to_string() == text)
    };
    while let Some(line) = lines.next() {
        if line.text().len() <= 64
            && is_among(line.text().trim_matches(|c: char| !c.is_alphabetic()), &ANSWER_HEADINGS)
            && let Some(answer) = lines.next_if(|next| is_answer(next.text().trim()))
            && lines.peek().is_none_or(|next| has_word(next.text(), |_| false))
        {
            eraser.erase(answer.span(), "skipped this number, as the answer to the puzzle");
        }
    }
}
