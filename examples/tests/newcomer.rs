//! Does what a newcomer does, in a crate of its own: follows the tutorial, and makes the usual mistakes.

mod project;

use project::Project;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

/// The language and the text of each code block.
fn blocks() -> impl Iterator<Item = (&'static str, &'static str)> {
    TUTORIAL.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// Makes the edit that the tutorial asks for with a block.
fn edit(source: &mut String, block: &str) {
    let end_of = |source: &str, start: usize| start + source[start..].find("\n}").unwrap() + 1;
    if block.starts_with(' ') {
        let end = end_of(source, source.find("impl SearchProblem").unwrap());
        return source.insert_str(end, block);
    }
    if let Some(start) = source.find("fn main").filter(|_| block.contains("fn main")) {
        source.replace_range(start..=end_of(source, start), "");
    }
    source.push_str(block);
}

/// Each line of `shown` must begin a line of `printed`, up to an ellipsis.
fn assert_shows(printed: &str, shown: &str) {
    for line in shown.lines().map(|line| line.trim().trim_end_matches('…').trim_end()) {
        assert!(printed.lines().any(|ours| ours.trim().starts_with(line)), "no `{line}` in:\n{printed}");
    }
}

/// What the program of `source` prints on both streams, given `arguments`.
fn run(project: &Project, source: &str, arguments: &str) -> String {
    let output = project.cargo("run", source).arg("--").args(arguments.split_whitespace()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn the_tutorial_works_word_for_word() {
    let project = Project::new("hanoi", &["statewalk", "statewalk-app"]);
    let (mut source, mut arguments) = (String::new(), "");
    let page = project.0.join("hanoi.html");
    std::fs::write(&page, "").unwrap();
    for (language, block) in blocks() {
        match language {
            "rust" => edit(&mut source, block),
            "csv" => std::fs::write(project.0.join("towers.txt"), block).unwrap(),
            "sh" => arguments = block.strip_prefix("cargo run --release -- ").unwrap_or(""),
            "text" => assert_shows(&run(&project, &source, arguments), block),
            "console" => {
                let too_soon = format!("{source}fn both_ends() {{ BidirectionalBfs::new().solve(&TOWER); }}");
                let errors = project.cargo("check", &too_soon).output().unwrap().stderr;
                assert_shows(&String::from_utf8_lossy(&errors), block);
            }
            _ => {}
        }
    }
    assert!(std::fs::read_to_string(page).unwrap().contains("2 strategies on the hanoi puzzle"));
    assert!(project.succeed("test", &source).contains("1 passed"));
}

#[test]
fn the_compiler_says_what_to_implement() {
    let mistakes = [
        ("Bfs::new().solve(&1_u8)", "implement `SearchProblem` for `u8`"),
        ("BidirectionalBfs::new().solve(&unit)", "implement `Reversible` for"),
        ("BidirectionalAStar::without_heuristics().solve(&unit)", "implement `Reversible` for"),
        ("AStar::new(7_u8).solve(&unit)", "something that is not a heuristic"),
        ("AStar::new(|&n: &u32| n).solve(&unit)", "write `statewalk::heuristic::from_state("),
        ("Iddfs::new().pruned_by(dominance::NoDominance)", "dominance"),
        ("BidirectionalBfs::new().pruned_by(dominance::NoDominance)", "dominance"),
        ("statewalk::explore::Explorer::new(&unit).undirected_layers()", "add `impl Undirected for"),
    ];
    let project = Project::new("mistakes", &["statewalk"]);
    for (mistake, advice) in mistakes {
        let main = format!(
            "use statewalk::prelude::*;
            fn main() {{
                let unit = FnProblem::new(0_u32, |&n| [n + 1], |&n| n == 3);
                let _ = {mistake};
            }}"
        );
        let errors =
            String::from_utf8_lossy(&project.cargo("check", &main).output().unwrap().stderr).into_owned();
        assert!(errors.contains(advice), "{mistake} gave:\n{errors}");
    }
}
