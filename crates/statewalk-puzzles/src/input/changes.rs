//! Finds code that makes another board of a list: before it, after it, or later through its name.
//! No code is run, so such a list is refused.

use std::ops::Range;

use super::error::InputError;
use super::lines::{line_start, lines};
use super::syntax::{in_name, is_commented_out, pattern};

const CHANGED: &str =
    "expected the board as it is, found code that changes it (give the finished board, or delete the code)";

/// How many characters of one expression are looked at, which keeps the time in proportion to the text.
const REACH: usize = 200;

/// The most words of a declaration that may be the list's name.
const MAX_NAMES: usize = 8;

/// Functions and methods that give the cells back in other places, or with other values.
const TRANSFORM: &str = "T|concat|concatenate|flip|fliplr|flipud|hstack|invert|logical_not|pad|repeat|reshape\
    |reverse|reversed|roll|rot90|rotate|slice|sorted|swapaxes|tile|toReversed|transpose|transposed|vstack|zip";

/// Methods that change a list in place.
const MUTATOR: &str = "add|append|clear|extend|fill|insert|pop|pop_back|push|push_back|remove|reverse|set|sort\
    |splice|swap|unshift";

/// Fails at the first code that changes `list`.
pub(super) fn check(text: &str, list: &Range<usize>) -> Result<(), InputError> {
    // The list may open on the line after its name or its function.
    let before = text[..list.start].trim_end();
    let end = if before.ends_with(['=', '(']) { before.len() } else { list.start };
    let (lead, tail) = (&text[line_start(text, end)..end], &text[list.end..]);
    let lead = lead.char_indices().nth_back(REACH).map_or(lead, |(start, _)| &lead[start..]);
    let found = if is_changed(lead, tail) { Some(0) } else { changed_by_name(lead, tail) };
    found.map_or(Ok(()), |at| Err(InputError::at(text, list.end + at, CHANGED)))
}

/// Fails if MATLAB or R transposes `rows`, which are one flat list.
pub(super) fn check_not_transposed(text: &str, rows: &Range<usize>) -> Result<(), InputError> {
    let (before, after) = (&text[..rows.start], text[rows.end..].trim_start());
    if (after.starts_with("]'") || after.starts_with("].'")) && !before.contains("'[") {
        return Err(InputError::at(text, text.len() - after.len() + 1, CHANGED));
    }
    let by_columns = before.rfind("matrix(c(").filter(|&at| !text[at..].contains("byrow"));
    let message = "expected byrow = TRUE, since R fills a matrix by columns";
    by_columns.map_or(Ok(()), |at| Err(InputError::at(text, at, message)))
}

/// Whether the code on either side of a value changes it. In prose, the same signs are dashes, bullets and emphasis.
fn is_changed(lead: &str, tail: &str) -> bool {
    let before = pattern!(&format!(
        r#"(?x) (?: \b(?:{TRANSFORM})\(                       # np.rot90(
                  | \[ .* \ for\ .*\ in\b                     # [row[::-1] for row in
                  | [\](] \s* [-+*^~]                         # zip(*
                  | = (?: .* [\w)] \s* [-+*^] | (?: .* [^~] )? ~ )  # grid = top +
                  | (?: [\w)] \s* [-+*^] | (?: ^ | [^~] ) ~ ) \s* \(* [\w.]* \w \(  # 1 - np.array(
                  | ^ \s* 1 \s* - [\s(\[]* $                  # 1 -
                ) (?: \s* [\w.]* (?: \( | vec! ) )* [\ \["']* $  # any calls that are still open"#
    ));
    let after = pattern!(&format!(
        r"(?x) ^ (?: [,\s]* \) | ,\ dtype [^)]* \) )? [\ )]*  # the end of any calls
               (?: [+\[] | [*^] \ * [[:alnum:]]               # * 3
                 | \. (?:{TRANSFORM}|map) \b )                # .T"
    ));
    // After any other call, these signs work on a solver's answer.
    let after_array = pattern!(r"^(?:[,\s]*|, dtype[^)]*)\) *(?:-|==|!=|<|%) *\d");
    before.is_match(lead) || after.is_match(tail) || (lead.ends_with("array(") && after_array.is_match(tail))
}

/// Where `tail` changes the list that `lead` declares: `grid[i][j] = 1`, `grid.pop()`, `grid = 1 - grid`.
fn changed_by_name(lead: &str, tail: &str) -> Option<usize> {
    let index = r"(?: \[ (?: [^\[\]] | \[ (?: [^\[\]] | \[ [^\[\]]* \] )* \] )* \] )";
    let in_place = pattern!(&format!(
        r"(?x) ^ {index}+ \ * (?: = (?: [^=>] | $ ) | \+\+ | --; )           # [i][j] = 1
             | ^ {index}* \ * (?: [-+*^|&%]= | \. (?i:{MUTATOR}) \( )        # .pop("
    ));
    // Types stand before the name in some languages and after it in others, so each word may be the name.
    let words = lead.rsplit('=').nth(1).unwrap_or(lead).rsplit(|character| !in_name(character));
    let names = words.filter(|word| word.starts_with(|c: char| !c.is_numeric())).take(MAX_NAMES);
    let first_change = |name| {
        lines(tail).filter(|line| !is_commented_out(line.text())).find_map(|line| {
            let (before, _) = mentions(line.text(), name).find(|&(before, after)| {
                before.ends_with("del ") || in_place.is_match(after) || is_assigned_changed(after, name)
            })?;
            Some(line.start + before.len())
        })
    };
    names.filter_map(first_change).min()
}

/// Whether `code` assigns the list `name` with a change, and not just as another type.
fn is_assigned_changed(code: &str, name: &str) -> bool {
    code.trim_start().strip_prefix('=').is_some_and(|value| !value.starts_with(['=', '>']))
        && mentions(code, name).take(3).any(|(lead, tail)| is_changed(lead, tail))
}

/// The code before each mention of `name`, and that within reach after it.
fn mentions<'a>(code: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let within_reach = |code: &'a str| code.char_indices().nth(REACH).map_or(code, |(end, _)| &code[..end]);
    code.match_indices(name)
        .map(move |(at, _)| (&code[..at], &code[at + name.len()..]))
        .filter(|(before, after)| !before.ends_with(in_name) && !after.starts_with(in_name))
        .map(move |(before, after)| (before, within_reach(after)))
}
