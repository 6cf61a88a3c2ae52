//! Tiles as other solvers' sample files write them, and boards that are too large.

use statewalk_puzzles::input::Note;
use statewalk_puzzles::tiles::Layout;

const HARDEST: &str = "8 6 7\n2 5 4\n3 0 1\n";

fn board(text: &str) -> String {
    text.parse::<Layout>().map_or_else(|error| error.to_string(), |layout| layout.to_string())
}

#[test]
fn any_separator_comment_or_blank_gives_the_board() {
    for form in [
        "8-6-7-2-5-4-3-0-1",
        "8.6.7.2.5.4.3.0.1",
        "8/6/7\n2/5/4\n3/0/1",
        "8:6:7\n2:5:4\n3:0:1",
        "8 - 6 - 7\n2 - 5 - 4\n3 - 0 - 1",
        "8 6 7|2 5 4|3 0 1",
        "8,6,7 2,5,4 3,0,1",
        "8 6 7, 2 5 4, 3 0 1",
        "8-6-7/2-5-4/3-0-1",
        "867 254 301",
        "867 254 3b1",
        "8672543x1",
        "# This puzzle is solvable\n3#size\n8 6 7#top\n2 5 4 #1 2 3\n#\n3 0 1   #",
        "3 # size\n8 6 7// top\n2 5 4 % middle\n3 0 1",
        "3x3\n8 6 7\n2 5 4\n3 X 1",
        "8,6,7\n2,5,4\n3,*,1",
        "8 6 7\n2 5 4\n3 - 1",
        "8 6 7\n2 5 4\n3 . 1",
        "8 6 7\n2 5 4\n3 -1 1",
    ] {
        assert_eq!(board(form), HARDEST, "{form:?}");
    }
}

#[test]
fn a_row_is_not_lost_for_a_comment_right_after_it() {
    assert_eq!(board("0 1 2\n3 4 5\n6 7 8#this is the last row"), "0 1 2\n3 4 5\n6 7 8\n");
    let batch = Layout::parse_all("1 2 3 0#the goal itself\n1-2-0-3\n1 2 0 3").unwrap();
    assert_eq!(batch.value().iter().filter(|entry| entry.value().is_ok()).count(), 3);
}

#[test]
fn notes_tell_of_comments_and_of_a_stand_in_for_the_blank() {
    let notes: Vec<_> = Layout::parse("1 2#top\n3 x").unwrap().notes().iter().map(Note::to_string).collect();
    assert_eq!(
        notes,
        [r##"line 1: skipped "#top""##, "line 2: read the cell that is no number as the blank"]
    );
}

#[test]
fn what_only_looks_like_tiles_keeps_its_meaning() {
    assert_eq!(board("2 x 3\n1 2 3\n4 5 0"), "1 2 3\n4 5 0\n");
    assert_eq!(board("[\n[1 2],\n[3 0]]\n8 6 7 / 2 5 4 / 3 0 1"), "1 2\n3 0\n");
    assert_eq!(board("1 2 3 / 4 5 0"), "1 2 3\n4 5 0\n");
    assert_eq!(board(&format!("1 #first\n{HARDEST}31 #moves")), HARDEST);
}

#[test]
fn a_mistake_in_another_spelling_is_named() {
    for (text, mention) in [
        ("8-6-7-2-5-5-3-0-1", "column 11: tile 5 is there twice"),
        ("8 6 7\n2 x 4\n3 x 1", "line 3, column 3: the blank is there twice"),
        ("8 6 7\n2 -5 4\n3 0 1", "\"-5\""),
        ("8,6,7,,2,5,4,3,0,1", "empty cell"),
        ("1 2|3 4|0", "separator"),
    ] {
        assert!(board(text).contains(mention), "{text:?}: {}", board(text));
    }
}

#[test]
fn a_board_that_is_too_large_is_one_error_that_names_the_limit() {
    for (height, width) in [(9, 9), (16, 16), (25, 25), (6, 6), (11, 11), (2, 9), (9, 4)] {
        let tiles: Vec<usize> = (0..height * width).collect();
        let rows: Vec<_> = tiles.chunks(width).collect();
        let lines: String =
            rows.iter().map(|row| format!("{row:?}\n").replace(['[', ',', ']'], "")).collect();
        for text in [format!("{height}\n{lines}"), lines.replacen('7', "6", 1), lines, format!("{rows:?}")] {
            let error = Layout::parse_all(&text).unwrap_err().to_string();
            assert_eq!(error, format!("a board of {height}×{width} passes the limit of 5 cells a side"));
        }
    }
    assert!(board(&format!("{:?}", Vec::from_iter(0..121))).contains("121 tiles; the limit is 5×5"));
}

#[test]
fn nine_boards_under_their_count_are_a_batch() {
    let batch = format!("9\n{}8 6 7 2 5 4 3 0 0\n", "8 6 7 2 5 4 3 0 1\n".repeat(8));
    let good: Vec<_> =
        Layout::parse_all(&batch).unwrap().value().iter().map(|it| it.value().is_ok()).collect();
    assert_eq!(good, [true, true, true, true, true, true, true, true, false]);
}
