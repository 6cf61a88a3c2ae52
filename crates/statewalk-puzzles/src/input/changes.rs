//! Finds code that makes another board of a list: before it, after it, or later through its name.
//! No code is run, so such a list is refused.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::error::InputError;
use super::lines::{Line, lines};
use super::syntax::{in_name, is_commented_out, pattern};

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

/// The end of code that changes the value after it. In prose, the same signs are dashes, bullets and emphasis.
static BEFORE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r#"(?x) (?: \b(?:{TRANSFORM})\(                       # np.rot90(
                  | \[ .* \ for\ .*\ in\b                     # [row[::-1] for row in
                  | [\](] \s* [-+*^~]                         # zip(*
                  | = (?: .* [\w)] \s* [-+*^] | (?: .* [^~] )? ~ )  # grid = top +
                  | (?: [\w)] \s* [-+*^] | (?: ^ | [^~] ) ~ ) \s* \(* [\w.]* \w \(  # 1 - np.array(
                  | ^ \s* 1 \s* - [\s(\[]* $                  # 1 -
                ) (?: \s* [\w.]* (?: \( | vec! ) )* [\ \["']* $  # any calls that are still open"#
    ))
});

/// The start of code that changes the value before it.
static AFTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?x) ^ (?: [,\s]* \) | ,\ dtype [^)]* \) )? [\ )]*  # the end of any calls
               (?: [+\[] | [*^] \ * [[:alnum:]]               # * 3
                 | \. (?:{TRANSFORM}|map) \b )                # .T"
    ))
});

/// The same for `array(` alone. After any other call, these signs work on a solver's answer.
static AFTER_ARRAY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[,\s]*|, dtype[^)]*)\) *(?:-|==|!=|<|%) *\d"));

/// The start of code that changes the list whose name is before it.
static IN_PLACE: LazyLock<Regex> = LazyLock::new(|| {
    let index = r"(?: \[ (?: [^\[\]] | \[ (?: [^\[\]] | \[ [^\[\]]* \] )* \] )* \] )";
    pattern(&format!(
        r"(?x) ^ {index}+ \ * (?: = (?: [^=>] | $ ) | \+\+ | --; )           # [i][j] = 1
             | ^ {index}* \ * (?: [-+*^|&%]= | \. (?i:{MUTATOR}) \( )        # .pop("
    ))
});

/// Fails at the first code that changes `list`.
pub(super) fn check(text: &str, list: &Range<usize>) -> Result<(), InputError> {
    // The list may open on the line after its name or its function.
    let before = text[..list.start].trim_end();
    let end = if before.ends_with(['=', '(']) { before.len() } else { list.start };
    let line = &text[Line::containing(text, end).start.min(end)..end];
    let start = end - line.chars().rev().take(REACH).map(char::len_utf8).sum::<usize>();
    let (lead, tail) = (&text[start..end], &text[list.end..]);
    let found = (BEFORE.find(lead).map(|code| start + code.start()))
        .or_else(|| is_changed_after(lead, tail).then_some(list.end))
        .or_else(|| changed_by_name(lead, tail).map(|at| list.end + at));
    found.map_or(Ok(()), |at| Err(changed(text, at)))
}

pub(super) fn changed(text: &str, at: usize) -> InputError {
    InputError::at(text, at, "expected the board as it is, found code that changes it")
        .with_advice("give the finished board, or delete the code")
}

fn is_changed_after(lead: &str, tail: &str) -> bool {
    AFTER.is_match(tail) || (lead.ends_with("array(") && AFTER_ARRAY.is_match(tail))
}

/// Where `tail` changes the list that `lead` declares: `grid[i][j] = 1`, `grid.pop()`, `grid = 1 - grid`.
fn changed_by_name(lead: &str, tail: &str) -> Option<usize> {
    // Types stand before the name in some languages and after it in others, so each word may be the name.
    let words = lead.rsplit('=').nth(1).unwrap_or(lead).rsplit(|character| !in_name(character));
    let names = words.filter(|word| word.starts_with(|c: char| !c.is_numeric())).take(MAX_NAMES);
    let first_change = |name| {
        lines(tail).filter(|line| !is_commented_out(line.text())).find_map(|line| {
            let (before, _) = mentions(line.text(), name).find(|&(before, after)| {
                before.ends_with("del ") || IN_PLACE.is_match(after) || is_assigned_changed(after, name)
            })?;
            Some(line.start + before.len())
        })
    };
    names.filter_map(first_change).min()
}

/// Whether `code` assigns the list `name` with a change, and not just as another type.
fn is_assigned_changed(code: &str, name: &str) -> bool {
    let is_assignment =
        code.trim_start().strip_prefix('=').is_some_and(|value| !value.starts_with(['=', '>']));
    is_assignment
        && mentions(code, name)
            .take(3)
            .any(|(lead, tail)| BEFORE.is_match(lead) || is_changed_after(lead, tail))
}

/// The code before each mention of `name`, and that within reach after it.
fn mentions<'a>(code: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let within_reach = |code: &'a str| code.char_indices().nth(REACH).map_or(code, |(end, _)| &code[..end]);
    code.match_indices(name)
        .map(move |(at, _)| (&code[..at], &code[at + name.len()..]))
        .filter(|(before, after)| !before.ends_with(in_name) && !after.starts_with(in_name))
        .map(move |(before, after)| (before, within_reach(after)))
}
