//! Mazes, maps with costs and scenarios, as people write them.

use proptest::prelude::*;
use statewalk_puzzles::grid::{Legend, Map, Maze, Scenario, Terrain};
use statewalk_puzzles::{Board, Cell};

/// The maze in its plainest spelling with `/` between the rows, or its error. Notes follow after `!`.
fn read(text: &str) -> String {
    read_with(text, &Legend::new())
}

fn read_with(text: &str, legend: &Legend) -> String {
    let show = || -> Result<String, Box<dyn std::error::Error>> {
        let parsed = Maze::parse_with(text, legend)?;
        let (maze, printed) = (parsed.value(), parsed.value().map().to_string());
        let mut rows: Vec<String> = printed.lines().skip(4).map(|row| row.replace('@', "#")).collect();
        for (cell, mark) in [(maze.origin()?, "S"), (maze.destination()?, "G")] {
            rows[cell.row()].replace_range(cell.column()..=cell.column(), mark);
        }
        Ok(parsed.notes().iter().fold(rows.join("/"), |all, note| format!("{all} ! {note}")))
    };
    show().unwrap_or_else(|error| error.to_string())
}

fn assert_read(cases: &[(&str, &str, &str)]) {
    let is_right =
        |got: &str, maze: &str, note: &str| got.split(" ! ").next() == Some(maze) && got.contains(note);
    let read = cases.iter().map(|&(text, maze, note)| (text, read(text), maze, note));
    let wrong: Vec<_> = read.filter(|(_, got, maze, note)| !is_right(got, maze, note)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_maze_reads_the_same_however_it_is_typed() {
    let forms = [
        "#####\n#S#G#\n#...#\n#####\n",
        "@@@@@\r\n@s@e@\r\n@   @\r\n@@@@@",
        "    #####  \n    #S#E#\n    # . # \n    #####\n\n",
        "Level one\n4 5\n```\n#####\n#S#G#\n#   #\n#####\n```\nGood luck\n",
        "*****\n*S*E*\n*   *\n*****\n",
        "+++++\n+S+E+\n+   +\n+++++\n",
        "Maze 1\n4\n5\nXXXXX\nXSXEX\nX   X\nXXXXX\n",
        "n = 4\n-----\n@@@@@\n@S@G@\n@   @\n@@@@@\nEND\n",
        "```csv\nsep=,\n#,#,#,#,#\n#,S,#,G,#\n#,.,.,.,#\n#,#,#,#,#\n```\nEND\n",
        "5 4\nxxxxx\nxSxGx\nx...x\nxxxxx\n",
        "Q1\n█████\n█A█B█\n█   █\n█████\n",
        "*** My maze ***\n.....\n.S.G.\n.   .\n.....\n",
        "11111\n1S1G1\n1   1\n11111\n",
        "X,X,X,X,X\nX,S,X,G,X\nX,.,.,.,X\nX,X,X,X,X\n",
        "* * * * *\n* A * B *\n*       *\n* * * * *\n",
        "maze = ['%%%%%', '%S%G%', '%   %', '%%%%%']",
        "#####\n\n#S#G#\n\n#   #\n\n#####\n",
        "#####\n#S#G#\n#\u{a0}\u{a0}\u{a0}#\n#####\n",
        "#####\t\n#S#G#\t\n#   #\t\n#####\t\n",
        "> #####\n> #S#G#\n> #   #\n> #####\n",
        "# # # # #\n# S # G #\n# . . . #\n# # # # #\n",
        "# # # # #\n# S # G #\n#       #\n# # # # #\n",
        "#,#,#,#,#\n#,S,#,G,#\n#,.,1,.,#\n#,#,#,#,#\n",
        "maze = [\n    \"#####\",\n    \"#S#G#\",\n    \"#   #\",\n    \"#####\",\n]\n",
        "maze = \"\"\"#####\n#S#G#\n#   #\n#####\"\"\"\n",
        "[['#','#','#','#','#'], ['#','S','#','G','#'], ['#', ' ', ' ', ' ', '#'], ['#','#','#','#','#']]",
    ];
    assert_read(&forms.map(|form| (form, "#####/#S#G#/#...#/#####", "")));
}

#[test]
fn spaces_at_the_edges_are_floor_or_get_a_note() {
    assert_read(&[
        ("S  \n @ \n  G\n", "S../.#./..G", ""),
        ("S    \n# ## \n#  #G\n", "S..../#.##./#..#G", ""),
        ("#####\n     \nS # G\n#####\n", "#####/...../S.#.G/#####", ""),
        ("S.#\n   \n#.G\n", "S.#/.../#.G", ""),
        ("S9 \n 9G\n #9\n", "S9./.9G/.#9", ""),
        ("2024-01-10\n```\nS \n #\n G\n```\n", "S./.#/.G", ""),
        ("S#G\n   \n", "S#G/...", ""),
        ("S  \n# #\n  G\n", "S../#.#/..G", ""),
        (" S#G\n  # \n", ".S#G/..#.", "columns at the edge as floor"),
        ("#####\nS\n# # #\n#   G\n#####\n", "#####/S..../#.#.#/#...G/#####", "line 2: filled the short rows"),
        ("  S #\n  #  G\n", "S.#./#..G", "as an indent"),
    ]);
}

#[test]
fn digits_are_costs() {
    assert_read(&[
        ("S#.#. // top\n..... // middle\n##.5G // bottom", "S#.#./...../##.5G", ""),
        ("S23\n4#6\n78G\n", "S23/4#6/78G", ""),
        ("1 2 3\n4 5 6\n7 8 1\n", "S23/456/78G", ""),
        ("[[1, 9], [2, 1]]", "S9/2G", ""),
        ("#####\n#S 9#\n# 2G#\n#####\n", "#####/#S.9#/#.2G#/#####", ""),
    ]);
}

#[test]
fn moving_ais_letters_keep_their_meaning() {
    assert_read(&[
        ("type octile\nheight 1\nwidth 4\nmap\n.GS.\n", "S..G", ""),
        ("height 1\nwidth 4\nmap\n.GS.\n", "S..G", ""),
        ("type octile\nheight 2\nwidth 6\nmap\n.gsEeW\nto#w7.\n", "S....W/###W7G", ""),
        (".SS\nGT.\n", "S../.#G", "read S and G as ground"),
        (".S.\n...\n", "S../..G", "read S and G as ground"),
        (".GT\nS.O\n", ".G#/S.#", ""),
        ("G  G\nG  G\n", "S.../...G", "read S and G as ground"),
        (". @ .\n. . .\n", "S#./..G", ""),
        ("1 . @\n2 . .\n3 . .\n", "S#/../.G", "numbers of the rows"),
        ("+---+---+\n| . | @ |\n+---+---+\n| . | . |\n+---+---+\n", "S#/.G", "skipped"),
        ("##########\n.@.\n...\n", "S#./..G", "skipped"),
        (". . # .\n. . # .\n", "S.#./..#G", ""),
    ]);
}

#[test]
fn a_doubtful_maze_is_refused_with_its_cause() {
    for (text, cause) in [
        ("S.S\n#.G\n", "line 1, column 3: expected one start"),
        ("S.E\n#.G\n", "line 2, column 3: expected one goal"),
        ("S..\n#..\n", "no goal"),
        ("...\n#.G\n", "no start"),
        ("010\n000\n", "--walls 0 or --walls 1"),
        ("0 1 0\n0 1 0\n0 0 0\n", "--walls 0 or --walls 1"),
        ("soxoo\nxoxox\nxoooe\n", "--walls x"),
        ("%%%%%\n%P .%\n%%%%%\n", "--ends 'P.'"),
        ("999\nS G\n999\n", "--walls 9"),
        ("S    \n# # #\n    G\n", "--walls '#'"),
        ("o---o---o\n|       |\no   o---o\n| S   G |\no---o---o\n", "between cells"),
        ("+-----+\n|S . .|\n|.|.|G|\n+-----+\n", "between cells"),
        ("#####\n\nS # G\n#####\n", "may be a row of floor"),
        ("XXXXX\nXS GX\nXXXXX\nSecond\nXXX\nS G\nXXX\n", "line 4, column 1: expected a row"),
        ("3\n6\n#####\n#S G#\n#####\n", "read as a size"),
        ("#####\n#S T#\n#####\n", "line 2, column 4"),
        ("+--+--+\n|S    |\n+  +--+\n|    G|\n+--+--+\n", "write each wall as #"),
        ("+-+-+\n|S|.|\n+ + +\n|.|G|\n+-+-+\n", "write each wall as #"),
        ("4 3\nInput: GST<br>W.W<br>.S@<br>O.O", "line "),
        ("S..#\n.x.#\n..G#\n", "line 2, column 2"),
        ("S..#\n..#\n..G#\n", "line 2"),
        ("S 12 3\n4 15 G\n", "\"12\""),
        ("S #\n\n## G\n", "may be a row of floor"),
        ("S.T\n.x.\n..G\n", "--walls x"),
    ] {
        assert!(read(text).contains(cause), "{text:?} gave {}", read(text));
    }
}

#[test]
fn a_legend_names_the_walls_and_the_ends() {
    let walls = |walls| Legend::new().walls(walls);
    for (text, legend, maze) in [
        ("0 1 0\n0 0 0\n", walls("1"), "S#./..G"),
        ("[[1, 0, 1], [1, 1, 1]]", walls("0"), "S#./..G"),
        ("0,1,2,3\n0.0,1.0,0.0,0.0\n0.0,0.0,0.0,0.0\n", walls("1"), "S#../...G"),
        ("2\n3\n213\n000\n", walls("1").ends('2', '3'), "S#G/..."),
        ("sxe\no-9\n", walls("x"), "S#G/..."),
        ("P,T,Q\nL,L,L\n", walls("T").ends('P', 'Q'), "S#G/..."),
        ("P%.\n   \n", Legend::new().ends('P', '.'), "S#G/..."),
        ("S│G\n   \n", walls("│"), "S#G/..."),
        ("S    \n# # #\n    G\n", walls("#"), "S..../#.#.#/....G"),
    ] {
        assert_eq!(read_with(text, &legend).split(" ! ").next(), Some(maze), "{text}");
    }
    assert!(read_with("0213\n0000\n", &walls("1")).contains("give --ends"));
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_drawn_maze_gives_its_cells_whatever_its_symbols(
        (height, width) in (2..7_usize, 5..13_usize),
        walls in prop::collection::vec(prop::bool::weighted(0.3), 72),
        (wall, floor) in (prop::sample::select(&["#", "@", "*", "+", "X", "%", "█"][..]), prop::sample::select(&[" ", "."][..])),
        (ends, is_walled) in (prop::sample::select(&[["S", "G"], ["s", "e"], ["A", "B"]][..]), any::<bool>()),
        above in prop::sample::select(&["", "My maze\n", "H W\n", "W H\n", "H\nW\n"][..]),
    ) {
        let mut cells: Vec<_> = walls[..height * width].iter().map(|&wall| if wall { "#" } else { "." }).collect();
        (cells[0], cells[height * width - 1]) = ("S", "G");
        let mut rows: Vec<_> = cells.chunks(width).map(<[_]>::concat).collect();
        if is_walled {
            rows = [vec!["#".repeat(width)], rows, vec!["#".repeat(width)]].concat();
        }
        let drawn = rows.join("\n").replace('#', wall).replace('.', floor).replace('S', ends[0]).replace('G', ends[1]);
        let above = above.replace('H', &rows.len().to_string()).replace('W', &width.to_string());
        let got = read(&format!("{above}{drawn}\n"));
        // Without a frame, a few walls may leave a doubt.
        prop_assert!(got.split(" ! ").next() == Some(&rows.join("/")) || (!is_walled && got.contains("--walls")), "{}\n{}", drawn, got);
    }

    #[test]
    fn a_printed_map_with_costs_reads_back(
        (height, width) in (1..5_usize, 1..5_usize),
        codes in prop::array::uniform16(0..=10_u8),
    ) {
        let mut map = Map::new(Board::from_fn(height, width, |_| Terrain::Water)?);
        for (index, &code) in codes.iter().enumerate().take(height * width) {
            let cell = Cell::new(index / width, index % width);
            match code {
                0 => map.set_terrain(cell, Terrain::Blocked)?,
                10 => {}
                cost => map.set_ground(cell, cost)?,
            }
        }
        let read = Map::parse(&map.to_string())?;
        prop_assert_eq!((read.value(), read.notes()), (&map, &[][..]));
    }
}

#[test]
fn a_scenario_of_seven_fields_states_no_size() {
    for text in
        ["0 a.map 1 2 3 4 2.83\n", "version 0\n0\ta.map\t1\t2\t3\t4\t2.83", "0 my big a.map 1 2 3 4 2.83"]
    {
        let scenario: Scenario = text.parse().unwrap();
        let query = scenario.queries()[0].value().unwrap();
        assert_eq!((query.origin(), query.destination()), (Cell::new(2, 1), Cell::new(4, 3)));
        assert_eq!((query.map_width(), query.map_height(), query.length()), (0, 0, 2.83));
    }
}

#[test]
fn a_line_of_seven_fields_among_lines_of_nine_has_lost_two() {
    let scenario: Scenario = "0 a.map 9 9 1 2 3\n0 a.map 9 9 1 2 3 4 2.83\n".parse().unwrap();
    assert!(scenario.queries()[0].value().unwrap_err().message().contains("found 7 fields"));
}

#[test]
fn a_scenario_tells_which_map_each_query_is_for() {
    let scenario: Scenario = "0 a b.map 0 0 1 1 1\n0 c.map 0 0 1 1 1\n0 a b.map 0 0 1 1 1\n".parse().unwrap();
    let indices: Vec<_> = scenario.queries().iter().map(|entry| entry.value().unwrap().map_index()).collect();
    assert_eq!((scenario.map_names().join("|"), indices), ("a b.map|c.map".to_owned(), vec![0, 1, 0]));
}

#[test]
fn a_size_is_not_taken_for_a_row_of_costs() {
    let error = Maze::parse("(2, 2)\n..\n..\n").unwrap_err();
    assert!(error.to_string().contains("could be a size"), "{error}");
    assert_eq!(Maze::parse("22\nS#\n.G\n").unwrap().value().map().terrain().height(), 3);
}
