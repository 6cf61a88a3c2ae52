//! Every way of writing a board gives the board, and notes name what was skipped.

use statewalk_puzzles::Cell;
use statewalk_puzzles::grid::Map;
use statewalk_puzzles::input::{self, Note};
use statewalk_puzzles::robot::Robot;
use statewalk_puzzles::snake::Snake;

const GRID: &str = "0001\n1000\n0100\n";
const FLOOR: &str = "-d-#\n-B--\n#--d\n";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.W@\n..@\n";

#[track_caller]
fn assert_all_read_as<T>(expected: &str, forms: &[&str])
where
    T: std::str::FromStr<Err = input::InputError> + ToString,
{
    let read =
        |form: &str| form.parse::<T>().map_or_else(|error| error.to_string(), |puzzle| puzzle.to_string());
    let wrong: Vec<_> =
        forms.iter().map(|form| (form, read(form))).filter(|(_, got)| got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn notes(text: &str) -> Vec<String> {
    Snake::parse(text).unwrap().notes().iter().map(Note::to_string).collect()
}

#[test]
fn typed_rows_give_the_grid() {
    assert_all_read_as::<Snake>(
        GRID,
        &[
            "0001\n1000\n0100",
            "0001\r1000\r0100\r",
            "0001\r\r\n1000\r\r\n0100\r\r\n\u{1A}",
            "\n\n  0 0 0 1  \n  1 0 0 0\n\n\t0 1  0 0\n\n",
            "...#\n#...\n.#..\n",
            ". . . #\n# . . .\n. # . .\n",
            "3 4\n0001\n1000\n0100\n",
            "3\n4\n0001\n1000\n0100\n",
            "Level 1\n=======\n4x3\n0001\n1000\n0100\nThe end\n",
            "rows: 3\ncolumns: 4\n0001\n1000\n0100\n",
            "# 0 is free, 1 a wall\n4 x 3 grid\n0001\n1000\n0100\n",
            "Maze\n0001\n1000\n0100\n",
            "迷宫\n０００１\n１０００\n０１００\n",
            "# my level\n...#\n#...\n# the last row\n.#..\n",
            "0 0 0 1  # the top\n1 0 0 0 // the middle\n0 1 0 0\n",
            "+---+---+---+---+\n| 0 | 0 | 0 | 1 |\n+---+---+---+---+\n| 1 | 0 | 0 | 0 |\n| 0 | 1 | 0 | 0 |\n",
            "┌────┐\n│...#│\n│#...│\n│.#..│\n└────┘\n",
        ],
    );
}

#[test]
fn spreadsheets_give_the_grid() {
    assert_all_read_as::<Snake>(
        GRID,
        &[
            "sep=;\r\n0;0;0;1\r\n1;0;0;0\r\n0;1;0;0\r\n;;;\r\n",
            "\"0\",\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\",\"0\"\n\"0\",\"1\",\"0\",\"0\"\n",
            "\"0,0,0,1\"\n\"1,0,0,0\"\n\"0,1,0,0\"\n",
            "My level,,,,,\n,,,,,\n,0,0,0,1,\n,1,0,0,0,\n,0,1,0,0,\n",
            "3,4,,\n0,0,0,1\n1,0,0,0\n0,1,0,0\n",
            "\t0\t0\t0\t1\t\n\t1\t0\t0\t0\t\n\t0\t1\t0\t0\t\n",
            "A,B,C,D\n0,0,0,1\n1,0,0,0\n0,1,0,0\n",
            "\"V1\",\"V2\",\"V3\",\"V4\"\n0,0,0,1\n1,0,0,0\n0,1,0,0\n",
            "Exported 2024-01-10\n0.00,0.00,0.00,1.00\n1.00,0.00,0.00,0.00\n0.00,1.00,0.00,0.00\n",
            "0E+00,0E+00,0E+00,1E+00\n1,0,0,0\n0,1,0,0\nSaved 2024-01-10 10:00:00\n",
            "'0001\n'1000\n'0100\n",
        ],
    );
}

#[test]
fn pages_chats_and_notebooks_give_the_grid() {
    let savetxt =
        GRID.chars().map(|c| if c == '\n' { c.to_string() } else { format!("{c}.000000000000000000e+00 ") });
    assert_all_read_as::<Snake>(
        GRID,
        &[
            "Example 1:\n\nInput: grid = [[0,0,0,1],\n               [1,0,0,0],\n               [0,1,0,0]]\n\
             Output: 11\nExplanation:\nOne way is [right, down], from (0, 0) and (0, 1).\n\n\
             Constraints:\n2 <= n <= 100\n0 <= grid[i][j] <= 1\n",
            "<strong>Input:</strong> grid = [[0,0,0,1],[1,0,0,0],[0,1,0,0]]<br>",
            "**Input:** `[[0,0,0,1],[1,0,0,0],[0,1,0,0]]` Output: 4",
            "Can you solve this one?\n```text\n0001\n1000\n0100\n```\nThanks!",
            "> 0001\n> 1000\n> 0100\n",
            "{“grid”:\u{A0}[[0,\u{A0}0,0,1],\u{200B}[1,0,0,0],[0,1,0,0]]}",
            "\u{FEFF}00\u{200B}01\u{2028}1000\u{2028}0100",
            "| A | B | C | D |\n|---|:-:|---|---|\n| 0 | 0 | 0 | 1 |\n| 1 | 0 | 0 | 0 |\n| 0 | 1 | 0 | 0 |\n",
            "Out[3]:\narray([[0, 0, 0, 1],\n       [1, 0, 0, 0],\n       [0, 1, 0, 0]], dtype=int8)",
            "tensor([[0., 0., 0., 1.],\n        [1., 0., 0., 0.],\n        [0., 1., 0., 0.]])",
            "[[0 0 0 1]\n [1 0 0 0]\n [0 1 0 0]]",
            "[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 1, 0, 0]\n",
            "grid:\n  - [0, 0, 0, 1]\n  - [1, 0, 0, 0]\n  - [0, 1, 0, 0]\n",
            &savetxt.collect::<String>(),
        ],
    );
}

#[test]
fn source_code_gives_the_grid() {
    assert_all_read_as::<Snake>(
        GRID,
        &[
            "# old = [[0,0],[0,0]]\ngrid = [  # level [1]\n    [0, 0, 0, 1],  # 1st\n    [1, 0, 0, 0],\n    \
             # [1, 1, 1, 1],\n    [0, 1, 0, 0],\n]\nqueue = deque([(0, 0, 0)])\nprint(solve(grid))\n",
            "grid = ((0, 0, 0, 1), (1, 0, 0, 0), (0, 1, 0, 0))",
            "grid = \"\"\"\n0001\n1000\n0100\n\"\"\"\n",
            "grid = '''0001\n1000\n0100'''\n",
            "const grid = [\n  [0, 0, 0, 1], // top\n  [1, /* wall */ 0, 0, 0],\n  [0, 1, 0, 0]\n];\n",
            "#include <stdio.h>\nint main(void) {\n  int grid[3][4] = {{0,0,0,1},{1,0,0,0},{0,1,0,0}};\n  \
             if (grid[0][1] == 1) return 1;\n}\n",
            "vector<vector<int>> grid{{0,0,0,1},{1,0,0,0},{0,1,0,0}};",
            "int[][] grid = new int[][]{new int[]{0,0,0,1}, new int[] {1,0,0,0}, new int[]{0,1,0,0}};",
            "var grid = List.of(List.of(0,0,0,1), List.of(1,0,0,0), List.of(0,1,0,0));",
            "grid := [][]int{\n\t[]int{0, 0, 0, 1},\n\t{1, 0, 0, 0},\n\t{0, 1, 0, 0},\n}\n",
            "let grid = vec![vec![0,0,0,1], vec![1,0,0,0], vec![0,1,0,0]];",
            "const GRID: [[u8; 4]; 3] = [[0,0,0,1], [1,0,0,0], [0,1,0,0]];",
            "grid = [0 0 0 1;\n        1 0 0 0;\n        0 1 0 0];",
            "{\n  \"name\": \"one\",\n  \"start\": [\n 0,\n 0\n ],\n  \"grid\": [\"0001\", \"1000\", \"0100\"],\n  \"moves\": 4\n}",
        ],
    );
}

#[test]
fn code_and_words_that_leave_the_list_as_it_is_are_skipped() {
    let forms = [
        "Input: n = 3, grid = @",
        "m = 3, n = 4, grid = @, k = 7",
        r#"{"width": 4, "grid": @, "height": 3, "solvable": true}"#,
        "grid = @\ngrid = np.array(grid)\nself.grid = grid\nsubgrid[0][0] = 1\nseen[grid[0][0]] = 1",
        "grid = @\n# grid[i][j] = 1\nif grid[i][j] == 1 or grid[i][j] != 0: pass",
        "assert Solution().minimumMoves(@) == 11",
        "- @",
        "Example 1 - @ - 11 moves",
        "**grid =** @",
    ];
    let forms = forms.map(|form| form.replace('@', "[[0,0,0,1],[1,0,0,0],[0,1,0,0]]"));
    assert_all_read_as::<Snake>(GRID, &forms.each_ref().map(String::as_str));
}

#[test]
fn true_is_a_wall_where_the_start_is_false() {
    let json = "[[false,false,false,true],[true,false,false,false],[false,true,false,false]]";
    let csv = "FALSE,FALSE,FALSE,TRUE\nTRUE,FALSE,FALSE,FALSE\nFALSE,TRUE,FALSE,FALSE\n";
    let numpy = "[[False False False  True]\n [ True False False False]\n [False  True False False]]";
    assert_all_read_as::<Snake>(GRID, &[json, csv, numpy]);
    assert_eq!(notes(csv), ["line 1: read false as a free cell, and true as a wall"]);
}

#[test]
fn tables_lose_their_row_numbers_and_column_names() {
    assert_all_read_as::<Snake>(
        GRID,
        &[
            "   0  1  2  3\n0  0  0  0  1\n1  1  0  0  0\n2  0  1  0  0\n\n[3 rows x 4 columns]",
            ",0,1,2,3\n0,0,0,0,1\n1,1,0,0,0\n2,0,1,0,0\n",
            "Unnamed: 0,0,1,2,3\n0,0,0,0,1\n1,1,0,0,0\n2,0,1,0,0\n",
            "0,1,2,3\n0,0,0,1\n1,0,0,0\n0,1,0,0\n",
            "\tA\tB\tC\tD\n1\t0\t0\t0\t1\n2\t1\t0\t0\t0\n3\t0\t1\t0\t0\n",
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,0,0,1\n\"2\",1,0,0,0\n\"3\",0,1,0,0\n",
            "     [,1] [,2] [,3] [,4]\n[1,]  0 0 0 1\n[2,]  1 0 0 0\n[3,]  0 1 0 0\n",
            "|   | 0 | 1 | 2 | 3 |\n|--:|--:|--:|--:|--:|\n| 0 | 0 | 0 | 0 | 1 |\n| 1 | 1 | 0 | 0 | 0 |\n| 2 | 0 | 1 | 0 | 0 |",
            "     1\t0001\n     2\t1000\n     3\t0100\n",
            "Row 1: 0001\nRow 2: 1000\nRow 3: 0100\n",
        ],
    );
    assert_all_read_as::<Snake>("001\n000\n", &["   A  B  C\n0  0  0  1\n1  0  0  0"]);
    assert_all_read_as::<Robot>("-d\nB-\n", &["   0  1\n0  -  d\n1  B  -"]);
    assert_eq!(
        notes("My level\n,A,B,C\n1,0,0,0\n2,0,0,0\n"),
        [
            r#"line 1: skipped "My level""#,
            "line 2: skipped the names of the columns",
            "line 3: skipped the numbers of the rows"
        ]
    );
}

#[test]
fn markup_and_prompts_among_the_rows_are_skipped() {
    assert_all_read_as::<Snake>(
        GRID,
        &[
            "<pre><code>0001<br>\n1000<br/>\n0100</code></pre>",
            "[&quot;0001&quot;,&nbsp;&quot;1000&quot;,&nbsp;&quot;0100&quot;]",
            r"grid = \[\[0,0,0,1\],\[1,0,0,0\],\[0,1,0,0\]\]",
            ">>> grid = [[0,0,0,1],\n...         [1,0,0,0],\n...         [0,1,0,0]]\n>>> solve(grid)\n4",
            "In [1]: grid = [[0,0,0,1],\n   ...:   [1,0,0,0],\n   ...:   [0,1,0,0]]",
            "[1]:\n0001\n1000\n0100",
            "[array([0, 0, 0, 1]), array([1, 0, 0, 0]), [np.int64(0), np.int64(1), np.int64(0), np.int64(0)]]",
            "String grid =\n  \"0001\\n\" +\n  \"1000\\n\" +\n  \"0100\\n\";",
            "let grid = r#\"\n0001\n1000\n0100\n\"#;",
            "let grid = vec![vec![0u8,0,0,1], vec![1,0,0,0], vec![0,1,0,0]];",
            "Sample Input 0\n\n0001\n1000\n0100\n\nSample Output 0\n\n11\n",
            "Output\n0001\n1000\n0100\n",
            "Input: 0001\n1000\n0100\nOutput: 4",
            "2024-01-10\n---\nn = 3, m = 4\n0001\n1000\n0100\n0 = free, 1 = wall\nEND",
            "0,00;0,00;0,00;1,00\n1,00;0,00;0,00;0,00\n0,00;1,00;0,00;0,00\n",
            "dirs = [(0,1),(1,0)]\ngrid = [[0,0,0,1],[1,0,0,0],[0,1,0,0]]\npath = [[0,0],[0,1]]",
        ],
    );
}

#[test]
fn rows_may_share_a_line() {
    assert_all_read_as::<Snake>(
        GRID,
        &[
            "grid = [0 0 0 1; 1 0 0 0; 0 1 0 0];",
            "0,0,0,1;1,0,0,0;0,1,0,0",
            "0001/1000/0100",
            "0001<br>1000<br>0100",
            r#"{"grid": "0001\n1000\n0100\n"}"#,
            r"grid = '0001\r\n1000\r\n0100'",
        ],
    );
}

#[test]
fn a_size_line_that_reads_as_cells_is_still_a_size() {
    let open = "0000000000\n".repeat(10);
    assert_all_read_as::<Snake>(&open, &[&format!("10\n{open}"), &format!("10 10\n{open}")]);
}

#[test]
fn floors_come_in_the_same_forms() {
    assert_all_read_as::<Robot>(
        FLOOR,
        &[
            "Initial Grid:\n-D-#\n-b--\n#--D\n",
            "Initial Grid:\n-------------\n-d-#\n-B--\n#--d\n",
            "Board\n. d . #\n. B . .\n# . . d\n",
            "– d – #\n– B – –\n# – – d\n",
            "[“-d-#”, “-B--”, “#--d”]",
            "floor = [list('-d-#'), list('-B--'), list('#--d')]",
            "[['-','d','-','#'], ['-','B','-','-'], ['#','-','-','d']]",
            "['-', 'd', '-', '#']\n['-', 'B', '-', '-']\n['#', '-', '-', 'd']\n",
            "[[-, d, -, #], [-, B, -, -], [#, -, -, d]]",
            "char floor[3][5] = {\"-d-#\", \"-B--\", \"#--d\"};",
            "char[][] floor = {\"-d-#\".toCharArray(), \"-B--\".toCharArray(), \"#--d\".toCharArray()};",
            "| - | d | - | # |\n|---|---|---|---|\n| - | B | - | - |\n| # | - | - | d |\n",
            "Sample Input\n\n1 1\n-d-#\n-b--\n#--d\n\nSample Output\n\nUP\n",
            "1 1\n3 4\n-d-#\n-b--\n#--d\n",
            "1 1\n[\"-d-#\", \"-b--\", \"#--d\"]",
            "3x4\n-d-#\n-b--\n#--d\n",
        ],
    );
    assert_all_read_as::<Robot>("B\n-\nd\n", &["[\"B\", \"-\", \"d\"]", "[['B'], ['-'], ['d']]"]);
}

#[test]
fn a_robot_on_dirt_is_placed_by_its_position() {
    let robot: Robot = "0 1\n2 3\n-d-\n--d\n".parse().unwrap();
    assert_eq!(robot.origin(), Cell::new(0, 1));
    assert_eq!(robot.to_string(), "0 1\n-d-\n--d\n");
}

#[test]
fn maps_come_in_the_same_forms() {
    assert_all_read_as::<Map>(
        MAP,
        &[
            "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\nGWT\r\nS.O\r\n",
            "A pond\nType Octile\nWidth 3\nHeight 2\nMap\n\n  .W@\n  ..@\n",
            "type,octile,\nheight,2,\nwidth,3,\nmap,,\n.,W,@\n.,.,@\n",
            ".W@\n..@",
        ],
    );
    assert_eq!(Map::parse(MAP).unwrap().notes(), []);
}

#[test]
fn a_title_in_an_older_encoding_does_no_harm() {
    let read = String::from_utf8_lossy(b"\xC9t\xE9\r\n");
    assert_all_read_as::<Snake>(GRID, &[&format!("{read}{GRID}")]);
}

#[test]
fn dashes_and_ellipses_that_can_be_no_row_are_skipped() {
    let forms = [
        "Level 1 — easy\n@",
        "Rooms\n———————\n@",
        "Loading…\n@",
        "@Output: …",
        "—\n3x4\n@",
        "3x4\n@…",
        "@The end\n—",
    ];
    assert_all_read_as::<Robot>(
        FLOOR,
        &forms.map(|form| form.replace('@', FLOOR)).each_ref().map(String::as_str),
    );
    assert_all_read_as::<Snake>(GRID, &[&format!("—\n{GRID}"), &format!("{GRID}\u{1A}\n")]);
}

#[test]
fn notes_name_what_was_skipped() {
    assert_eq!(notes("{\"grid\": [[0, 0]]}"), [""; 0]);
    assert_eq!(notes("0,0,\n0,0,\n"), ["line 1: skipped the empty cells beside the rows"]);
    assert_eq!(notes("0,0\n,\n0,0\n"), ["line 2: skipped the empty cells between the rows"]);
    assert_eq!(notes("2 2\n\n00\n00\n,,\n"), [""; 0]);
    assert_eq!(
        notes("Level \u{1B}[31mone\n000 // top\n000\nOutput: 3\n\nWell done\n"),
        [
            r#"line 1: skipped "Level \u{1b}[31mone""#,
            r#"line 2: skipped "// top""#,
            r#"line 4: skipped "Output: 3" and the next 2 lines"#,
        ]
    );
    assert_eq!(
        notes("level = [\n[0,0], # top\n[0,0]] # end"),
        [r#"line 1: skipped "level =""#, r##"line 2: skipped "# top""##, r##"line 3: skipped "# end""##]
    );
    assert_eq!(
        notes("0000\n0000\n\n0000\n0000\n"),
        ["line 4: read these rows and those above the gap as one board"]
    );
}

#[test]
fn notes_stay_few_however_much_is_skipped() {
    let notes = notes(&"00 // a remark\n".repeat(1000));
    assert_eq!(notes.len(), 13);
    assert_eq!(notes[12], r#"line 13: skipped "// a remark" and any further text of the kind"#);
}
