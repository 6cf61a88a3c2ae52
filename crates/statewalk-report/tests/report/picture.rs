//! Plans as SVG.

use statewalk::prelude::*;
use statewalk_report::{Board, Picture, Square};

use crate::shed::Shed;

/// The text of a picture, which must be well-formed.
fn texts(picture: &Picture) -> Vec<String> {
    let svg = picture.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(str::to_owned)).collect()
}

fn solved(rows: &str) -> Picture {
    let shed = Shed::new(rows);
    Picture::on_board(&shed, Bfs::new().solve(&shed).unwrap().solution().unwrap().states(), Shed::draw)
}

#[test]
fn a_lone_mover_has_a_route_and_its_items_are_numbered_in_turn() {
    let picture = solved("o--@o\n#----");
    assert_eq!(texts(&picture), ["2", "1"]);
    assert!(picture.to_svg().contains("L3,0 4,0 0,0\"") && picture.to_svg().contains("M0 1h1v1H0z"));
}

#[test]
fn pieces_get_a_board_for_each_step() {
    assert_eq!(texts(&solved("@$-.").title("shed").caption("cost 2")), ["shed", "cost 2", "start", "1", "2"]);
}

#[test]
fn the_cells_of_one_piece_are_joined_and_those_of_two_are_not() {
    let widths = |draw: fn(&mut Board)| {
        let picture = Picture::on_board(&Shed::new("@"), &[], |_, _, board| {
            board.squares(1, 2, |_, _| Square::Floor);
            draw(board);
        });
        picture.to_svg().matches(r#"width="20""#).count()
    };
    assert_eq!(widths(|board| board.piece([(0, 0), (0, 1)])), 1);
    assert_eq!(widths(|board| (0..2).for_each(|column| board.piece([(0, column)]))), 2);
}

#[test]
fn a_plan_with_no_board_is_a_chain_of_its_steps() {
    assert_eq!(texts(&Picture::of_steps(["fill", "pour"])), ["fill", "1", "→", "pour", "2"]);
    let long = texts(&Picture::of_steps(0..5000));
    assert!(long.contains(&"4,001 more".to_owned()) && long.ends_with(&["4999".into(), "5,000".into()]));
}

#[test]
fn titles_labels_and_steps_stay_text() {
    let hostile = "<a>\"&\x07\u{ffff}";
    let shown = r#"<a>"&\u{7}\u{ffff}"#;
    assert_eq!(texts(&Picture::of_steps([hostile]).title(hostile).caption(hostile))[..3], [shown; 3]);
    let tile = Picture::on_board(&Shed::new("@"), &[], |_, _, board: &mut Board| {
        board.squares(1, 1, |_, _| Square::Floor);
        board.tile("<b>&more", [(0, 0)]);
    });
    assert_eq!(texts(&tile), ["<b>&", "start"]);
}

#[test]
fn a_drawing_that_does_not_fit_its_board_is_named_and_not_drawn() {
    let shed = Shed::new("@");
    let fault =
        |draw: fn(&mut Board)| texts(&Picture::on_board(&shed, &[], |_, _, board| draw(board))).concat();
    assert!(fault(|board| board.mover([(0, 0)])).contains("`Board::squares`"));
    assert!(fault(|board| board.squares(usize::MAX, 2, |_, _| Square::Floor)).contains("2^26"));
    let outside = fault(|board| {
        board.squares(2, 5, |_, _| Square::Floor);
        board.mover([(4, 1)]);
    });
    assert!(outside.contains("row 4 and column 1, but the board is 2 high and 5 wide"), "{outside}");
}

#[test]
fn a_long_plan_on_a_full_board_makes_a_picture_of_under_a_megabyte() {
    let counter = FnProblem::new(0_usize, |&n| [n + 1], |_| false);
    let picture = Picture::on_board(&counter, &Vec::from_iter(0..5000), |_, &n, board: &mut Board| {
        board.squares(12, 12, |_, _| Square::Floor);
        (0..144).for_each(|index| board.tile(1000 + (n + index) % 144, [(index / 12, index % 12)]));
    });
    assert!(picture.to_svg().len() < 1_000_000 && texts(&picture).contains(&"4,999".to_owned()));
}
