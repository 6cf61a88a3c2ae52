//! Erases what HTML, Markdown, string literals, NumPy and interactive shells put among the rows.

use memchr::memmem;
use regex_lite::Regex;

use super::lines::{line_end, line_start, lines};
use super::prose::has_word;
use super::source::Source;
use super::syntax::{is_among, is_blank, number, pattern};

const HTML: &str = "skipped the HTML markup";
const ESCAPES: &str = "skipped the escapes and the syntax of strings";
const TYPES: &str = "skipped the names of NumPy's types";

/// What stands above the answer on a judge's page.
const ANSWER_HEADINGS: [&str; 5] = ["output", "sample output", "expected", "answer", "result"];

pub(super) fn erase(source: &mut Source<'_>) {
    rewrite(source, "&", pattern!("(&nbsp;)"), "", HTML);
    rewrite(source, "&", pattern!("(&quot;)"), "\"", HTML);
    // Only tags at either end of a line go, since within a line they may part two rows.
    rewrite(source, "<", pattern!(r"^[ \t]*((?:<pre>|<code>|<p>|<div>)+)"), "", HTML);
    rewrite(source, "<", pattern!(r"((?:</pre>|</code>|</p>|</div>|<br>|<br ?/>)+)[ \t]*$"), "", HTML);
    // Markdown's `\[`.
    rewrite(source, "\\", pattern!(r"(\\)[\[\]]"), "", ESCAPES);
    // Leaves `"0001"` of `"0001\n" +`, one of several strings that are each a whole line.
    rewrite(source, "\\n", pattern!(r#"(?:(\\n)["']|(\\n\\))[ \t,;)]*(\+)?[ \t+,;)]*$"#), "", ESCAPES);
    // The `#` that ends Rust's raw string would pass for a wall.
    rewrite(source, "r#\"", pattern!(r#"(?s)r#".*?"(#)"#), "", ESCAPES);
    // Leaves `0` of `np.int64(0)`, and `[0, 1]` of an item `array([0, 1])`.
    rewrite(source, "np.", pattern!(r"(np\.(?:int|uint|float|str_)[\w.]{0,5}\()[^()]*(\))"), "", TYPES);
    rewrite(source, "array([", pattern!(r"(?s)[\[,]\s*(array\()\[[^()]*(\))"), "", TYPES);
    point_decimal_commas(source);
    erase_prompts_and_answers(source);
}

/// Puts `new` over the groups of `pattern`, in each line that has `mark`, or with `(?s)` in the whole text.
/// Matching is far slower than reading cells, so it begins at the mark unless `^` or `(?s)` asks for more.
fn rewrite(source: &mut Source<'_>, mark: &str, pattern: &Regex, new: &str, note: &'static str) {
    let (text, mut end) = (source.original, 0);
    while let Some(at) = memmem::find(&text.as_bytes()[end..], mark.as_bytes()).map(|distance| end + distance)
    {
        let start;
        (start, end) = match pattern.as_str() {
            whole if whole.starts_with("(?s)") => (0, text.len()),
            anchored if anchored.starts_with('^') => (line_start(text, at), line_end(text, at)),
            _ => (at, line_end(text, at)),
        };
        for groups in pattern.captures_iter(&text[start..end]) {
            for group in groups.iter().skip(1).flatten() {
                source.notes.remark(start + group.start(), note);
                source.overwrite(start + group.start()..start + group.end(), new);
            }
        }
    }
}

/// Makes `0.0;1.0` of `0,0;1,0`. It takes two such lines, as one may be the rows `0,0` and `1,0`.
fn point_decimal_commas(source: &mut Source<'_>) {
    let row = pattern!(r"^\s*[^;]?\d,0+(?:[;\t][^;\t]?\d,0+)+\s*$");
    let rows = lines(source.original).filter(|line| line.text().contains(',') && row.is_match(line.text()));
    if rows.clone().nth(1).is_some() {
        for row in rows {
            source.notes.remark(row.start, "read the commas as decimal commas");
            source.overwrite(row.span(), &source.text[row.span()].replace(',', "."));
        }
    }
}

fn erase_prompts_and_answers(source: &mut Source<'_>) {
    let mut lines = lines(source.original).filter(|line| !is_blank(line.text())).peekable();
    let (mut in_command, mut above) = (false, "");
    while let Some(line) = lines.next() {
        let text = line.text().trim_start();
        let command = after_prompt(text, in_command);
        if let Some(command) = command {
            source.erase(line.first_visible()..line.end() - command.len(), "skipped the prompts");
        }
        // A board may be a program's output too, but then it has further rows.
        if is_answer(text.trim_end())
            && is_among(above.trim_matches(|c: char| !c.is_alphabetic()), &ANSWER_HEADINGS)
            && lines.peek().is_none_or(|next| has_word(next.text(), |_| false))
        {
            source.erase(line.span(), "skipped this number, as the answer to the puzzle");
        }
        (in_command, above) = (command.is_some() || text.starts_with(">>> "), text);
    }
}

/// What follows `In [1]:` or `...`. Only within a command is `...` a prompt, and not a row or an ellipsis.
fn after_prompt(line: &str, in_command: bool) -> Option<&str> {
    if let Some(number) = line.strip_prefix("In ").unwrap_or(line).strip_prefix('[') {
        return number.trim_start_matches(char::is_numeric).strip_prefix("]:");
    }
    // NumPy's ellipsis has a comma after it, and a row of dots has nothing.
    let command = line.strip_prefix("...:").or(line.strip_prefix("..."))?;
    (in_command && command.starts_with(' ') && !is_blank(command)).then_some(command)
}

fn is_answer(text: &str) -> bool {
    text == "-1" || (text.len() <= 3 && number(text).is_some())
}
