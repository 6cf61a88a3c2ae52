//! The page of `compare --html`, and the picture of `solve --svg`.

use std::fs;

use crate::run::{command, finish, run};

/// The file that `arguments` write, given that they end with the flag which takes its path.
#[track_caller]
fn written(input: &str, arguments: &str, code: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let ran = finish(command(arguments).arg(&path), input);
    assert_eq!(ran.code, code, "{}", ran.err);
    fs::read_to_string(path).unwrap()
}

/// The text of an SVG file, which must be well-formed.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(str::to_owned)).collect()
}

#[test]
fn the_page_stays_small_for_a_huge_board_and_for_thousands_of_instances() {
    let huge =
        written("", "compare grid --sizes 1000 --count 1 -s bfs,dfs,greedy --max-expanded 2e6 --html", 0);
    let many = written("", "compare snake --sizes 3..42:1 --count 60 --max-expanded 20 --summary --html", 0);
    assert!(many.contains("All 2,400 instances") && many.contains("instances, evenly spread"));
    assert!(huge.len().max(many.len()) < 2_000_000, "{} and {} bytes", huge.len(), many.len());
}

#[test]
fn a_page_of_threaded_searches_says_so() {
    let page = written("", "compare snake snake.txt -s bfs,dfs --threads 2 --html", 0);
    assert!(page.contains("2 threads for bfs."));
}

#[test]
fn the_page_has_the_notes_that_the_terminal_gets() {
    let page = written("Kitchen\n000\n000\n", "compare snake -s bfs,dfs --threads 2 --html", 0);
    assert!(page.contains("stdin: line 1: skipped") && page.contains("run on one thread"));
}

#[test]
fn the_page_names_the_files_that_it_leaves_out() {
    let page = written("", "compare snake snake.txt <missing> -s bfs --html", 2);
    assert!(page.contains("<li>&lt;missing&gt;: cannot read"));
}

#[cfg(unix)]
#[test]
fn a_name_stays_text_in_the_page_and_in_the_picture() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "<img src=x>\"&\x07<!--");
    fs::write(folder.path().join(name), "Bd\n").unwrap();
    let output = |arguments: &str| {
        assert_eq!(finish(command(arguments).arg(name).current_dir(&folder), "").code, 0);
        fs::read_to_string(folder.path().join(arguments.rsplit(' ').next().unwrap())).unwrap()
    };
    let page = output("compare robot --html page");
    assert!(!page.contains("<img") && !page.contains("<!--") && !page.contains('\x07'));
    assert!(page.contains(r"<h2>&lt;img src=x&gt;&quot;&amp;\u{7}&lt;!--</h2>"));
    assert_eq!(texts(&output("solve robot --svg out"))[0], r#"<img src=x>"&\u{7}<!--"#);
}

#[test]
fn each_puzzle_is_drawn_with_its_result() {
    let snake = written("0 0 0\n0 0 0\n1 0 0\n", "solve snake -s astar --svg", 0);
    assert_eq!(texts(&snake), ["stdin", "astar: cost 3 in 3 steps, proved cheapest"]);
    assert!(snake.contains("M0 2h1v1H0z"), "the wall is missing");
    let grid = written("type octile\nheight 2\nwidth 3\nmap\n...\n@@.\n", "solve grid --svg", 0);
    assert!(grid.contains("L0,0 2,0 2,1\""), "the route is missing");
    assert_eq!(texts(&written("d--Bd\n", "solve robot --svg", 0))[2..], ["2", "1"]);
    let tiles = texts(&written("1 2\n0 3\n", "solve tiles --svg", 0));
    assert_eq!(tiles[2..], ["1", "2", "3", "start", "1", "2", "3", "1"]);
}

#[test]
fn a_puzzle_with_no_plan_is_drawn_too() {
    assert_eq!(texts(&written("B#d\n", "solve robot -s bfs --svg", 1))[1], "bfs: unsolvable");
    assert!(texts(&written("", "solve snake snake.txt --max-expanded 1 --svg", 3))[1].contains("stopped"));
}

#[test]
fn a_huge_board_or_plan_makes_a_picture_of_under_a_megabyte() {
    let floor = run("generate robot --size 400").out;
    for (input, arguments) in
        [(&*floor, "solve robot -s nearest --svg"), ("867254301", "solve tiles -s dfs --svg")]
    {
        let svg = written(input, arguments, 0);
        assert!(svg.len() < 1_000_000 && texts(&svg)[1].contains("cost"), "{} bytes", svg.len());
    }
}

#[test]
fn a_path_that_cannot_take_the_picture_is_refused_before_any_search() {
    for flag in ["solve snake snake.txt --svg", "compare snake snake.txt --html"] {
        run(&format!("{flag} no/such/folder")).assert_refused("cannot write to no/such/folder");
        run(&format!("{flag} -")).assert_refused("name a file");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), "123456078\n123456708\n").unwrap();
    let beside = |arguments| finish(command(arguments).current_dir(&folder), "");
    beside("compare tiles in --html ./in").assert_refused("it is also an input");
    beside("solve tiles in --svg out").assert_refused("one instance, but there are 2");
}
