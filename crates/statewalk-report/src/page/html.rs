//! The page's templates. They escape all that they are given, but for our own style and scripts.

use horrorshow::helper::doctype;
use horrorshow::{Raw, Render, html, owned_html};
use statewalk::compare::Table;

use super::content::Content;
use super::frames::{chart, replay, stepper};
use super::growth::Growth;
use super::view::View;
use super::{glossary, picker};
use crate::replay::pack::json;
use crate::text::{grouped, shortened};

const STYLE: &str = concat!(
    include_str!("assets/theme.css"),
    include_str!("assets/page.css"),
    include_str!("assets/replay.css")
);
const SCRIPT: &str = concat!(
    include_str!("assets/data.js"),
    include_str!("assets/common.js"),
    include_str!("assets/measures.js"),
    include_str!("assets/sorting.js"),
    include_str!("assets/plot.js"),
    include_str!("assets/growth.js"),
    include_str!("assets/curves.js"),
    include_str!("assets/listings.js"),
    include_str!("assets/charts.js"),
    include_str!("assets/plan.js"),
    include_str!("assets/brush.js"),
    include_str!("assets/ground.js"),
    include_str!("assets/trail.js"),
    include_str!("assets/pieces.js"),
    include_str!("assets/steps.js"),
    include_str!("assets/panel.js"),
    include_str!("assets/legend.js"),
    include_str!("assets/clock.js"),
    include_str!("assets/transport.js"),
    include_str!("assets/player.js"),
    include_str!("assets/step-board.js"),
    include_str!("assets/stepper.js"),
);
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
const DISAGREEMENT: &str = "These answers disagree. The usual cause is a heuristic that overestimates.";
const LOGARITHMIC: &str = "The scales are logarithmic. ";
const HOLLOW: &str = "A hollow mark includes a search that was stopped, or lacks one that never began.";

const FINISHES: &str = "The instances that a strategy solved, or proved unsolvable, in at most this time each. \
                        Higher and further left is better, but the plan need not be optimal.";
const ANYTIME: &str = "The solid line is the best plan so far, and the dashed one what the search has proved that no plan \
                       beats. They meet at a proof.";
const ESTIMATES: &str = "The nearer an estimate is to the true remaining cost, the fewer states A* expands. One above it \
                         overestimates.";
const BOUNDS: &str =
    "The nearer a bound is to the true remaining value, the more a search can prune. One below it is false.";

/// Of a longer list, the rest is folded away.
const MOST_OPEN_ITEMS: usize = 5;
const MOST_ITEMS: usize = 400;
const MOST_NAME_CHARACTERS: usize = 120;

pub(super) fn page(content: &Content<'_>, view: &View<'_>) -> String {
    let count = view.strategies.len();
    let subject = content.subject.as_ref().map_or("compared".to_owned(), |subject| format!("on {subject}"));
    let title = format!("{count} {} {subject}", if count == 1 { "strategy" } else { "strategies" });
    // Only a `<` can end a script element early.
    let data = json(view).replace('<', "\\u003c");
    let page = html! {
        : doctype::HTML;
        html(lang = "en") {
            head {
                meta(charset = "utf-8");
                meta(name = "viewport", content = "width=device-width, initial-scale=1");
                meta(http-equiv = "Content-Security-Policy", content = POLICY);
                title : &title;
                style : Raw(STYLE);
            }
            body {
                : header(&title, content);
                main {
                    @ if let Some(summary) = &content.summary { : overview(summary, content, view); }
                    : one_by_one(content, view);
                }
                script(id = "data", type = "application/json") : Raw(&data);
                script : Raw(SCRIPT);
            }
        }
    };
    format!("{page}\n")
}

fn header(title: &str, content: &Content<'_>) -> impl Render {
    owned_html! {
        header {
            p(class = "brand") : "statewalk";
            h1 : title;
            @ if !content.verdict.is_empty() { p(id = "verdict") : content.verdict.join(" "); }
            p(class = "hint") : &content.terms;
            : notice("warning", "This comparison was interrupted", Vec::from_iter(content.interruption()));
            : notice("warning", "Left out", content.omissions.clone());
            : notice("warning", DISAGREEMENT, content.conflicts());
            : notice("remark", "Notes", content.distinct_notes());
        }
    }
}

/// The boxes that choose the strategies to draw. They follow the first table, which always has all.
fn choice() -> impl Render {
    owned_html! {
        div(id = "strategies", class = "needs-script", role = "group", aria-label = "Strategies to draw") {}
    }
}

/// A box that lists `items`, or nothing if there are none.
fn notice(class: &str, headline: &str, mut items: Vec<String>) -> impl Render {
    let more = items.len().saturating_sub(MOST_OPEN_ITEMS);
    let unlisted = items.split_off(items.len().min(MOST_ITEMS)).len();
    items.extend((unlisted > 0).then(|| format!("and {} that are not listed", grouped(unlisted))));
    let folded = items.split_off(items.len().min(MOST_OPEN_ITEMS));
    owned_html! {
        @ if !items.is_empty() {
            div(class = class) {
                strong : headline;
                : list(&items);
                @ if more > 0 {
                    details { summary : format!("{} more", grouped(more)); : list(&folded); }
                }
            }
        }
    }
}

fn list(items: &[String]) -> impl Render {
    owned_html! {
        @ if !items.is_empty() {
            ul(class = "notes") { @ for item in items { li : item } }
        }
    }
}

/// The section on all instances together.
fn overview(summary: &Table, content: &Content<'_>, view: &View<'_>) -> impl Render {
    owned_html! {
        section(id = "overview") {
            h2 : content.coverage();
            : table(summary, &content.coverage(), None);
            : meanings(glossary::used(glossary::OF_THE_SUMMARY, &[summary], content.is_reward));
            : choice();
            div(class = "needs-script") {
                : chart("finishes", "Solved within each time", FINISHES);
                @ if let Some(growth) = &view.growth { : curves(growth, &view.absences); }
                h3 : "Total work";
                p(class = "hint") { : "Of every instance, with a plan or not. "; : LOGARITHMIC; : HOLLOW; }
                : list(&view.absences);
                div(id = "totals", class = "charts") {}
            }
        }
    }
}

fn curves(growth: &Growth<'_>, absences: &[String]) -> impl Render {
    owned_html! {
        section(id = "growth") {
            h3 : "Growth";
            p(class = "hint") { : &growth.hint; @ if growth.has_curves() { : " "; : HOLLOW; } }
            : list(absences);
            div(id = "curves", class = "charts") {}
            @ for group in &growth.apart {
                h4 : &group.heading;
                p(class = "hint") { : &group.hint; : " "; : LOGARITHMIC; : HOLLOW; }
                div(class = "charts apart") {}
            }
        }
    }
}

fn one_by_one(content: &Content<'_>, view: &View<'_>) -> impl Render {
    let tables: Vec<&Table> = view.instances.iter().map(|instance| instance.table).collect();
    let (shown, all) = (tables.len(), content.instances.len());
    let name = |table: &Table| shortened(table.title(), MOST_NAME_CHARACTERS);
    owned_html! {
        section {
            @ if all > 1 { h2 : "One by one"; }
            @ if shown < all { p(class = "hint") : format!("{} of the {} instances, evenly spread.", grouped(shown), grouped(all)); }
            p(id = "picker", class = "needs-script", hidden ?= all < 2) { : options(view); }
            @ if let [table] = &tables[..] { h2 : name(table); } else { p(id = "name", class = "hint") {} }
            @ if all > 1 { h3 : "Results"; }
            div(id = "tables") {
                @ for one in &tables {
                    section { h4 : name(one); : table(one, "Results", content.unit.as_deref()); }
                }
            }
            : meanings(glossary::used(glossary::OF_AN_INSTANCE, &tables, content.is_reward));
            @ if all < 2 { : choice(); }
            : chart("anytime", "Best plan and bound over time", ANYTIME);
            : replay();
            : stepper();
            : chart("estimates", "Estimates along the optimal plan", if content.is_reward { BOUNDS } else { ESTIMATES });
            section(class = "needs-script") {
                h3 : "Work";
                p(class = "hint") { : LOGARITHMIC; : HOLLOW; }
                ul(id = "absences", class = "notes") {}
                div(id = "work", class = "charts") {}
            }
        }
    }
}

/// The page opens on the last replay that has a plan, which in a range of sizes is the largest.
fn options(view: &View<'_>) -> impl Render {
    let labels =
        picker::labels(&view.instances.iter().map(|instance| instance.table.title()).collect::<Vec<_>>());
    let replays =
        view.instances.iter().filter_map(|instance| Some((instance.packed?.has_plans(), instance.index)));
    let opening = replays.max().map(|(_, index)| index);
    let are_marked = view.instances.iter().any(|instance| instance.packed.is_none());
    owned_html! {
        select(id = "instance", autocomplete = "off", aria-label = "Instance") {
            @ for (instance, label) in view.instances.iter().zip(&labels) {
                option(selected ?= opening == Some(instance.index)) {
                    : format!("{}. ", grouped(instance.index + 1));
                    @ if are_marked && instance.packed.is_some() { : "▶ "; }
                    : label;
                }
            }
        }
    }
}

/// `unit` is what the cost counts.
fn table(table: &Table, label: &str, unit: Option<&str>) -> impl Render {
    let class = |index: usize| table.columns()[index].is_numeric().then_some("number");
    let heading = move |heading: &str| match unit {
        Some(unit) if ["cost", "value"].contains(&heading) => format!("{heading} ({unit})"),
        _ => heading.to_owned(),
    };
    owned_html! {
        // A box that scrolls must take the focus, or the keyboard cannot scroll it.
        div(class = "table", tabindex = 0, role = "region", aria-label = label) {
            table {
                thead { tr {
                    @ for (index, column) in table.columns().iter().enumerate() {
                        th(class ?= class(index)) : heading(column.heading());
                    }
                } }
                tbody { @ for (row, cells) in table.rows().enumerate() { tr {
                    @ for (index, cell) in cells.iter().enumerate() {
                        @ if index == 0 { th : cell; } else {
                            td(class ?= class(index), data-key ?= table.number(row, index).map(sort_key)) : cell;
                        }
                    }
                } } }
            }
        }
        : list(table.notes());
    }
}

/// As JavaScript reads a number.
fn sort_key(number: f64) -> String {
    number.to_string().replace("inf", "Infinity")
}

fn meanings(meanings: Vec<(&'static str, &'static str)>) -> impl Render {
    owned_html! {
        details(class = "glossary") {
            summary : "What the columns mean";
            dl(class = "meanings") {
                @ for (heading, meaning) in &meanings { div { dt : heading; dd : meaning; } }
            }
        }
    }
}
