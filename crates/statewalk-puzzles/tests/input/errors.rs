//! Mistakes, doubts and excess are refused, at the right place and in plain words.

use std::str::FromStr;

use statewalk_puzzles::grid::Map;
use statewalk_puzzles::input::InputError;
use statewalk_puzzles::robot::Robot;
use statewalk_puzzles::snake::Snake;
use statewalk_puzzles::tiles::Layout;

/// Each case is a text and a part of the error that it must give.
#[track_caller]
fn assert_refused<T: FromStr<Err = InputError> + ToString>(cases: &[(&str, &str)]) {
    let outcome =
        |text: &str| text.parse::<T>().map(|puzzle| puzzle.to_string()).map_err(|error| error.to_string());
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(text, mention)| (text.get(..200).unwrap_or(text), mention, outcome(text)))
        .filter(|(_, mention, outcome)| !outcome.as_ref().is_err_and(|error| error.contains(mention)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn an_error_has_its_place_its_text_and_what_was_expected() {
    let error = Snake::parse("000\r\n000\r\n0é0\r\n").unwrap_err();
    assert_eq!((error.line(), error.column(), error.excerpt()), (Some(3), Some(2), Some("0é0")));
    assert_eq!(error.to_string(), r#"line 3, column 2: expected 0 or 1 (or . or #), found "é", in "0é0""#);
}

#[test]
fn an_error_quotes_the_line_as_it_was_typed() {
    assert_refused::<Snake>(&[("1: 000\n2: 0x0<br>\n", r#"in "2: 0x0<br>""#), ("“000”\n“0x0”", "“0x0”")]);
    assert_refused::<Layout>(&[("1-2-3\n4-5-5\n7-8-x\n", r#"in "4-5-5""#)]);
    assert_refused::<Map>(&[("*****\n*S G*\n*  �*\n*****\n", r#"in "*  �*""#)]);
    let batch = Layout::parse_all("1-2-3-4-5-6-7-8-0\n1-2-3-4-5-6-7-7-0\n").unwrap().into_value();
    assert_eq!(batch[1].value().unwrap_err().excerpt(), Some("1-2-3-4-5-6-7-7-0"));
}

#[test]
fn errors_can_cross_threads_as_boxed_errors() {
    let boxed: [Box<dyn std::error::Error + Send + Sync>; 2] =
        [Snake::parse("").unwrap_err().into(), Snake::generate(0, 0, 0.0, 0).unwrap_err().into()];
    let messages = std::thread::spawn(move || boxed.map(|error| error.to_string())).join().unwrap();
    assert_eq!(messages, ["the input is empty", "the board is empty"]);
}

#[test]
fn an_error_escapes_control_characters_and_cuts_long_lines() {
    let side = "0".repeat(500);
    let error = Snake::parse(&format!("{side}\u{1B}\u{9B}{side}")).unwrap_err();
    assert_eq!(error.column(), Some(501));
    assert_eq!(error.excerpt().unwrap(), format!(r"…{}\u{{1b}}\u{{9b}}{}…", &side[..21], &side[..17]));
    assert!(!error.to_string().contains(char::is_control));
}

#[test]
fn a_damaged_first_or_last_row_is_never_a_title() {
    let damaged = [
        "00O0",
        "OOOO",
        "OOlO",
        "xxxx",
        "2222",
        "00x",
        "0000x",
        "0000 top row",
        "Row 1: 0000",
        "0000first",
        "****",
        "0 0 O 0",
        "0,0,NaN,0",
        "wall,0,0,0",
        "#N/A,0,#N/A,0",
        "S..T",
        "0,0,0,?",
        "[0,0,O,0]",
        "00—0",
        "NaN,NaN,NaN,NaN",
        "free free wall free",
    ];
    for row in damaged {
        assert_refused::<Snake>(&[
            (&format!("{row}\n0000\n0000\n"), "line 1,"),
            (&format!("0000\n0000\n{row}\n"), "line 3,"),
            (&format!("0000\n{row}\n0000\n"), "line 2,"),
        ]);
    }
    assert_refused::<Robot>(&[
        ("-dx-\n-B--\n", "line 1,"),
        ("-B--\n_d__\n", "line 2,"),
        ("#NAME?\n-B--\n--d-", "formula"),
        ("-B--\n--d-\nErr:510", "line 3,"),
        ("B--\n# x #", "line 2,"),
        ("B---d\n--|--\n-----", "line 2,"),
    ]);
}

#[test]
fn rows_of_different_lengths_blame_the_odd_one() {
    assert_refused::<Snake>(&[
        ("000\n00\n000\n", "line 2, column 3: expected a row of 3 cells, like line 1, found 2"),
        ("00\n000\n000\n", "line 1, column 3"),
        ("0 0\n0 0 0\n0 0 0\n", "line 1, column 4: expected a row"),
        ("[[0,0],\n[0,0,0],\n[0,0,0]]", "line 1,"),
        ("[[0,0],[0,0,1]]", "column 13"),
    ]);
}

#[test]
fn what_is_not_a_cell_is_refused() {
    assert_refused::<Snake>(&[
        ("0,0,0\n0,,0\n0,0,0\n", "line 2, column 3: expected 0 or 1 (or . or #), found an empty cell"),
        ("0\t0\t\t0\n0\t\t0\t0\n", "empty cell"),
        ("0,0,\n,0,0\n", "line 2,"),
        ("0,0,0.5\n0,0,0\n", "\"0.5\""),
        ("0,10\n0,10\n", "\"10\""),
        ("0,0,-1\n0,0,0\n", "\"-1\""),
        ("00.0\n0000\n", "line 1, column 3"),
        ("0,0;0,0\n1,0;0,5\n", "decimal commas"),
        ("0,0;1,0\n", "decimal commas"),
        ("\"0,0\",\"0,0\"\n\"1,0\",\"0,0\"\n", "decimal commas"),
        ("[[O,0,0],[0,0,0]]", "column 3"),
        ("grid = [[2,2,2],\n[0,0,0],\n[0,0,0],\n]", "line 1,"),
        ("grid = [[x,x,x],\n[0,0,0],\n[0,0,0],\n]", "line 1,"),
    ]);
}

#[test]
fn labels_that_may_be_cells_or_that_skip_rows_are_refused() {
    assert_refused::<Snake>(&[
        (",0,1\n0,0,0\n1,0,0\n", "line 1,"),
        ("0,1,2\n0,0,0\n0,0,0\n", "line 1,"),
        ("0,0,0\n1,0,0\n2,0,0\n", "line 3,"),
        ("   0  1  2\n0  0  0  0\n1  0  0  0\n3  0  0  0\n", "line 4,"),
        ("   0  1  2\n0  0  0  0\n1  0  0  0\n2  0  x  0\n", "line 4, column 7"),
        (",A,B,C\n1,0,0,0\n2,,0,0\n", "line 3,"),
        ("    0   1  ...  99\n0   0   0  ...   0\n1   0   0  ...   0\n", "line 1,"),
        ("    0  1  2\n0   0  0  0\n1   0  0  0\n.. .. .. ..\n99  0  0  0\n", "line 4,"),
    ]);
}

#[test]
fn a_damaged_row_after_a_label_or_in_brackets_is_never_skipped() {
    assert_refused::<Robot>(&[
        ("Input: -d-x\n-B--\n---d\n", "line 1,"),
        ("Floor: -d-\n-B--\n---d\n", "line 1,"),
        ("0: qq--\n1: -B--\n2: ---d\n", "line 1,"),
        ("{'-','B','-','-'},\n{'x','-','-','d'} -- the end\n", "line 2,"),
    ]);
    // Without its first row, this is a board too.
    assert_refused::<Layout>(&[("Mine: 867\n254\n301\n", "line 1,")]);
}

#[test]
fn what_may_be_a_row_or_a_rule_is_refused() {
    assert_refused::<Robot>(&[
        ("Grid\n----\n-d--\n-B--\n---d\n----\n", "line 2, column 1: this may be a row"),
        ("---\n\n-d-\n-B-\n--d\n", "line 1,"),
        ("-d-\n-B-\n--d\n\n---\n", "line 5,"),
    ]);
    assert_refused::<Snake>(&[("00\n00\n\n11\n", "line 4,")]);
}

#[test]
fn rows_on_one_line_are_checked_like_others() {
    assert_refused::<Snake>(&[
        ("grid = [0 0 2; 0 0 0]", "column 13"),
        ("grid = [0 0 0; 0 0 0; 0 0]", "expected a row of 3 cells"),
        ("grid = [0 0 0; 0 0 0", "cut short"),
        ("a = [0 0; 0 0]\nb = [0 0; 1 0]", "line 1,"),
        ("0 0; 0 0\n0 O; 0 0", "line 1,"),
        ("grid = [0 0 0; 0 0 1]';", "code that changes"),
        ("grid = [0 0 0;\n 0 0 1]';", "code that changes"),
        ("matrix(c(\n0,0,0,\n0,0,1\n), nrow = 2)", "byrow"),
    ]);
}

#[test]
fn too_many_lines_are_refused() {
    assert_refused::<Snake>(&[(&"y\n".repeat(4_000_001), "limit of 4,000,000 lines")]);
}

#[test]
fn a_second_board_is_refused() {
    assert_refused::<Snake>(&[
        ("Input: [[0,0],[0,0]]\nOutput: 1\nInput: [[0,0],[1,0]]\n", "line 3, column 8: expected one board"),
        ("00\n00\n\n00\n10\n", "line 4, column 1: expected one board"),
        ("# First\n0000\n0000\n# Second\n0000\n0000\n", "line 5,"),
        ("First\n00\n00\nSecond\n00\n10\n", "line 4,"),
        ("000\n000\n[[0,0],[0,0]]", "line 1,"),
        ("[[0,0,0],[0,0,0]]\n00\n00\n", "line 3,"),
    ]);
}

#[test]
fn a_list_that_is_broken_or_not_written_out_is_refused() {
    assert_refused::<Snake>(&[
        ("[[0,0,0],[0,0,0],[0,0", "cut short"),
        ("[[0,0,0],[0,0,0],\n", "cut short"),
        ("grid = [\n0,0,0,\n0,0,0,\n", "cut short"),
        ("[0,0,0],\n[0,0,0]]", "cut short"),
        ("[[0,0],[0,0]],[0,0]]", "outside"),
        ("[0,0],[[0,0],[0,0]]", "outside"),
        ("[[0,0},[0,0]]", "column 6"),
        ("[[0,0],[],[0,0]]", "column 9"),
        ("[[0,0],[,0,0]]", "column 9"),
        ("[[0,0],[0,[0]]]", "column 11"),
        ("[[0 0 ... 0 0]\n [0 0 ... 0 0]]", "ellipsis"),
        ("[[0,0,0],\n ...,\n [0,0,0]]", "ellipsis"),
        ("[[0,0,0]] * 3", "code that changes"),
        ("np.array([[0,0],[0,1]]).T", "code that changes"),
        ("grid = [[0,0],[0,0]]\ngrid[1][0] = 1", "line 2, column 1: expected the board as it is"),
        ("grid = [[0,0],[0,0]]\ngrid.append([0,0])", "line 2,"),
        ("grid = [[0,0],[0,1]]\ngrid = grid[::-1]", "line 2,"),
        ("vec![vec![0,0], vec![0; 1]]", "written out"),
        ("[[0] * 3 for _ in range(3)]", "line 1,"),
    ]);
}

#[test]
fn code_that_changes_the_list_is_refused() {
    let changes = [
        "grid = @\nfor i, j in walls:\n    grid[i][j] = 1",
        "grid = @\ngrid[w[0], w[1]] ^= 1",
        "grid: list[list[int]] = @\ngrid[-1].append(0)",
        "let mut grid: Vec<Vec<u8>> = @;\ngrid[r][c + 1] = 1;",
        "int grid[N][N] =\n@;\ngrid[i][j]++;",
        "grid = @\ndel grid[0]",
        "grid = @\ngrid = 1 - np.array(grid)",
        "grid = @\ngrid = np.rot90(grid)",
        "grid = @\ngrid = [row[::-1] for row in grid]",
        "grid = @\ngrid *= 2",
        "1 - np.array(@)",
        "grid = 1 - np.array(\n@\n)",
        "free = ~np.array(@)",
        "np.flipud(np.array(@))",
        "list(zip(*@))",
        "grid = top + @",
        "np.array(@, dtype=int).T",
        "np.array(\n@\n).T",
        "np.array(@) == 0",
    ];
    for code in changes {
        assert_refused::<Snake>(&[(&code.replace('@', "[[0,0],[0,1]]"), "code that changes")]);
    }
}

#[test]
fn booleans_are_refused_where_the_start_leaves_the_wall_in_doubt() {
    assert_refused::<Snake>(&[
        ("[[true,true],[false,true]]", "either the start is blocked, or true is a free cell"),
        ("[[false,true],[false,false]]", "column 9: the start is blocked"),
        ("0,0,0\n0,true,0", "line 2, column 3: expected 0 or 1, like the other cells"),
        ("False False\nFalse Ture\nFalse False", "line 2,"),
        ("False False False\nFalse False False\nFalse Ture False", "line 3,"),
        ("Flase,True\nFalse,False\nFalse,False", "line 1,"),
    ]);
}

#[test]
fn a_size_that_disagrees_is_an_error_at_its_line() {
    assert_refused::<Snake>(&[
        ("4\n000\n000\n000\n", "line 1, column 1: read as a size, this line promises 4 rows"),
        ("Title\n3 2\n000\n000\n", "line 2,"),
        ("int grid[2][2] = {\n0,0,0,1\n};", "line 1,"),
        ("rows = 3, cols = 2\n00\n00", "line 1,"),
        ("3x3 grid\n000\n000", "line 1, column 1: read as a size"),
        ("Grid (3 by 3):\n000\n000", "read as a size"),
        ("3 rows, 3 columns\n000\n000", "read as a size"),
        ("shape: (3, 2)\n000\n000", "read as a size"),
        ("n = 3\n[[0,0],[0,0]]", "line 1,"),
        ("Input: n = 3, grid = [[0,0],[0,0]]", "promises 3 rows"),
        ("grid = [[0,0],\n[0,0]], n = 3", "line 2,"),
        ("m = 2, n = 3, grid = [[0,0],[0,0]]", "read as a size"),
        (r#"{"rows": 2, "cols": 3, "grid": [[0,0],[0,0]]}"#, "promises 3 columns"),
        ("int grid[3][3] = {\n{0,0,0},\n{0,0,0}};", "line 1,"),
    ]);
    assert_refused::<Map>(&[
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "line 2,"),
        ("type octile\nheight 2\nwidth 3\nmap\n..\n..\n", "line 3,"),
    ]);
}

#[test]
fn a_puzzle_that_breaks_its_rules_is_refused_in_plain_words() {
    assert_refused::<Snake>(&[
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("[]", "empty"),
        (&"[".repeat(1_000_000), "empty"),
        ("0\n0\n", "at least 2 columns"),
        ("010\n000\n", "column 2: the start"),
    ]);
    assert_refused::<Robot>(&[
        ("B –\n–\n", "line 2, column 2: expected a row of 2 cells"),
        ("--d\n---\n", "no robot"),
        ("B-d\n--B\n", "line 2, column 3: expected one robot"),
        ("0 0\n-b-\n--d\n", "line 1,"),
        ("2 3\n-d-\n--d\n", "off the floor"),
        ("0 0\n#d\n", "start"),
        ("0 0\n3 3\nb--\n--d\n", "line 2,"),
        ("|B|d|\n|-|-|\n|-|d|\n", "Markdown"),
        ("B\t\td\n\td\td\n", "empty cell"),
    ]);
    assert_refused::<Map>(&[
        ("type hex\nheight 1\nwidth 2\nmap\n..\n", "octile"),
        ("type octile\nheight 2\nwidth 2\nmap\n.x\n..\n", "line 5, column 2"),
        ("version 1\n0 a.map 2 2 0 0 1 1 1.41\n", "scenario"),
    ]);
}

#[test]
fn the_longest_side_is_read_and_one_more_is_refused() {
    let (wide, tall) = (|cells| "0 ".repeat(cells), |rows| "00\n".repeat(rows));
    assert_eq!(wide(8192).parse::<Snake>().unwrap().walls().width(), 8192);
    assert_eq!("0".repeat(8192).parse::<Snake>().unwrap().walls().width(), 8192);
    assert_eq!(tall(8192).parse::<Snake>().unwrap().walls().height(), 8192);
    let limit = "limit of 8,192";
    assert_refused::<Snake>(&[
        (&wide(8193), limit),
        (&"0".repeat(8193), limit),
        (&tall(8193), limit),
        (&format!("[{}]", "[0,0],".repeat(8193)), limit),
    ]);
    assert_refused::<Map>(&[(
        "type octile\nheight 999999999\nwidth 99999999999999999999999\nmap\n..\n",
        limit,
    )]);
}

#[test]
fn what_cannot_be_decoded_is_never_a_cell_nor_skipped_in_the_place_of_a_row() {
    for (bytes, mention) in [
        (&b"\x96 d \x96\n\x96 B \x96\n"[..], "UTF-8"),
        (b"\x85B\x85\n\x85d\x85\n", "UTF-8"),
        (b"[\x85B\x85]\n[\x85d\x85]\n", "UTF-8"),
        (b",\x85B.\n,\x85d.\n", "UTF-8"),
        (b"[\"B,\x96\", \"d,\x96\"]", "UTF-8"),
        (b"[\"B,\x96\".to_string(), \"d,\x96\".to_string()]", "UTF-8"),
        (b"\\[B,\x96\\]", "UTF-8"),
        (b"grid = '''\n.B.\n..d\n\x85'''", "UTF-8"),
        (b"grid = [[\x96,\x96,\x96], // top\n[B,#,d]]", "line 1,"),
        (b"B,d,\x96\nd,#,\x96\n", "UTF-8"),
        (b"[[B,d],\n\x85\n[d,d]]", "UTF-8"),
        (b"\x85\n.B.\n..d\n", "UTF-8"),
    ] {
        assert_refused::<Robot>(&[(&String::from_utf8_lossy(bytes), mention)]);
    }
    assert_refused::<Snake>(&[("00�\n�00\n", "UTF-8"), ("0 0 � 0\n0 � 0 0\n", "UTF-8")]);
    assert_refused::<Map>(&[
        ("1�1\n1�1\n", "line 1,"),
        ("2\n[List.of(.�@�.�T), List.of(.�.�.�T)]", "line 2,"),
        ("#1\nThe rows are missing", "a size or a title"),
    ]);
    assert_refused::<Snake>(&[("0u8 0u8\n� 0u8 1u8", "line 2,")]);
    assert_refused::<Map>(&[(r#"[�".", "@"�, �".", "."�]"#, "line 1,")]);
    // With its quotes, this is one row of four, and without them a square.
    assert_refused::<Layout>(&[("[�3 2 0 1�]", "UTF-8")]);
}

#[test]
fn a_first_or_last_row_that_an_editor_contracted_is_never_skipped() {
    for row in ["…", "……", "….", "…#", "—", "–-", "——", "—d—", "> …", "\"…\",", "… // top", "Input: —"]
    {
        assert_refused::<Robot>(&[
            (&format!("{row}\n-B----\n-----d\n"), "line 1,"),
            (&format!("-B----\n-----d\n\n{row}\n"), "line 4,"),
        ]);
    }
    assert_refused::<Map>(&[("…\n.@.\n…\n", "found an ellipsis"), ("grid = \"…\n.@.\n...\"", "line 1,")]);
    assert_refused::<Snake>(&[("...\n.#.\n…", "line 3,"), ("000\n010\n⋯", "line 3,")]);
}
