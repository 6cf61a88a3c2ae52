//! The empty frames of the parts that the scripts fill.

use horrorshow::{Render, owned_html};

/// The frame of a chart, which the scripts fill and show where there is something to draw.
pub(super) fn chart(id: &'static str, heading: &'static str, hint: &'static str) -> impl Render {
    owned_html! {
        section(id = id, class = "needs-script", hidden) {
            h3 : heading;
            p(class = "hint") : hint;
            div(class = "charts") { figure {} }
        }
    }
}

/// The frame of the player and of the plans as text.
pub(super) fn replay() -> impl Render {
    owned_html! {
        section(id = "replay", class = "needs-script") {
            h3 : "Replay";
            ul(id = "replay-notes", class = "notes") {}
            div(id = "player", hidden) {
                p(id = "replay-hint", class = "hint") {}
                div(class = "controls") {
                    : transport(["play", "position", "clock"], "Moment of the replay");
                    select(id = "mode", autocomplete = "off", aria-label = "What to play") {
                        option(value = "plans") : "Plans";
                        option(value = "order") : "Searches, by order";
                        option(value = "visits") : "Searches, by visits";
                    }
                    label { input(id = "enlarge", type = "checkbox", autocomplete = "off"); : " Large"; }
                }
                p(id = "legend", class = "legend") {}
                div(id = "panels") {}
            }
            details(id = "listings", hidden) { summary : "The plans as text"; div {} }
        }
    }
}

/// The frame in which a reader goes through one search.
pub(super) fn stepper() -> impl Render {
    owned_html! {
        section(id = "stepper", class = "needs-script", hidden) {
            h3 : "Step by step";
            p(id = "step-hint", class = "hint") {}
            div(class = "controls") {
                : transport(["step-play", "step-position", "step-clock"], "Expansion");
                select(id = "step-strategy", autocomplete = "off", aria-label = "Strategy to step through") {}
            }
            p(id = "step-legend", class = "legend") {}
            div(class = "step") {
                figure(id = "step-state") {}
                figure(id = "step-successors") {}
                figure(id = "step-frontier") {}
            }
        }
    }
}

/// The controls that `transport.js` drives.
fn transport([play, position, clock]: [&'static str; 3], label: &'static str) -> impl Render {
    owned_html! {
        button(class = "back", type = "button", aria-label = "One step back", title = "One step back (←)") : "‹";
        button(id = play, class = "play", type = "button", title = "Play or pause (Space)") : "Play";
        button(class = "forward", type = "button", aria-label = "One step on", title = "One step on (→)") : "›";
        input(id = position, type = "range", autocomplete = "off", aria-label = label);
        span(id = clock, class = "clock") {}
        select(class = "speed", autocomplete = "off", aria-label = "Speed", title = "Speed (− and +)") {
            @ for speed in [0.25, 0.5, 1.0, 2.0, 4.0, 16.0] {
                option(value = speed, selected ?= speed == 1.0) : format!("{speed}×");
            }
        }
    }
}
