//! `tiltyard marbles`

use crate::support::Folder;

const MAZE: &str = "5 8\n########\n#x.x..O#\n#.#..x.#\n#x...#.#\n########\n3\nSEN\n";
const END: &str = "########\n#x.xx.O#\n#.#....#\n#....#.#\n########\n3\n";

#[test]
fn every_implementation_gives_the_final_board() {
    let folder = Folder::new();
    assert_eq!(folder.feed("marbles", MAZE).ok(), "3\n");
    for algo in folder.run("list --json").json()["problems"][0]["algos"].as_array().unwrap() {
        assert_eq!(folder.feed(&format!("marbles - --show final --algo {algo}"), MAZE).ok(), END);
    }
    assert!(folder.feed("marbles --algo bitbaord", MAZE).refused().contains("did you mean `bitboard`?"));
}

#[test]
fn a_maze_as_people_save_it_gives_the_same_board() {
    let utf16 = format!("\u{feff}{MAZE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = [
        MAZE.replace('\n', "\r\n"),
        MAZE.replace('\n', "\r"),
        MAZE.replace('\n', " \t\n\n  "),
        MAZE.to_lowercase(),
        MAZE.to_uppercase(),
        MAZE.replace("5 8", "\u{feff}# Exercise 2, part 1\nMarbles\n5, 8"),
        MAZE.replace("5 8", "5x8"),
        MAZE.replace("SEN\n", "S E\nN"),
        MAZE.replace("3\nSEN", "3 S,E,N"),
    ];
    for text in typed.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Folder::new().feed("marbles --show final", text).ok(), END);
    }
    for west in ["O", "w"] {
        assert_eq!(
            Folder::new().feed("marbles --show final", format!("1 3\n.xx\n1\n{west}")).ok(),
            "xx.\n2\n"
        );
    }
}

#[test]
fn a_bad_maze_is_refused_with_its_line_and_cause() {
    for (from, to, message) in [
        ("#.#..x.#", "#.#..x#", "line 4: this row has 7 cells, but line 1 promises 8"),
        ("..O#", "..0#", "line 3: `0` is not a cell"),
        ("..O#", "..\x1b#", r"line 3: `\u{1b}` is not a cell"),
        ("5 8", "6 8", "line 7: the board ends after 5 rows, but line 1 promises 6"),
        ("5 8", "4 8", "line 6: this is row 5, but line 1 promises 4"),
        ("5 8", "99999 8", "line 1: expected the number of rows, from 1 to 4096"),
        ("5 8", "5 0", "line 1: expected the number of columns"),
        ("5 8\n", "", "line 1: expected the numbers of rows and columns"),
        ("3\nSEN\n", "", "line 6: the number of tilts should follow"),
        ("3\n", "", "line 7: expected the number of tilts"),
        ("3\n", "10000001\n", "line 7: expected the number of tilts, from 0 to 10000000"),
        ("SEN", "SE", "line 7: this line promises 3 tilts, but 2 follow"),
        ("SEN", "SEN\nS", "line 9: this makes 4 tilts, but line 7 promises 3"),
        ("SEN", "SUN", "line 8: `U` is not a tilt"),
        ("SEN", "SEN\nrepeat 2\nS", "line 10: nothing may follow"),
        (MAZE, "", "line 1: the maze is empty"),
    ] {
        let error = Folder::new().write("maze.txt", MAZE.replace(from, to)).run("marbles maze.txt").refused();
        assert!(error.starts_with(&format!("error: maze.txt, {message}")), "{error}");
    }
    assert!(
        Folder::new().feed("marbles", b"caf\xe9\n1 1\nx\n0").refused().contains("line 1: this is not UTF-8")
    );
    assert!(Folder::new().run("marbles /dev/zero").refused().contains("larger than the limit"));
}

#[test]
fn repeats_are_right_far_beyond_what_can_be_played() {
    // From the third spin on, this board recurs every seven.
    let board = "x..#xxx\n#....#x\nx.xx.x.\n..x#x.x\n.##..x.\n..x.#..\nx.#...#";
    let folder = Folder::new();
    let spun = |times: usize| {
        folder
            .feed("marbles --show final", format!("7 7\n{board}\n{}\n{}", 4 * times, "NWSE".repeat(times)))
            .ok()
    };
    assert!(spun(14) != spun(15));
    folder.write("maze.txt", format!("7 7\n{board}\n4\nNWSE"));
    for times in (0..12).chain(10_u64.pow(18) - 7..=10_u64.pow(18)) {
        let expected = spun(if times < 12 { times } else { 14 + times % 7 } as usize);
        assert_eq!(
            folder.run(&format!("marbles maze.txt --show final --repeat {times}")).ok(),
            expected,
            "{times}"
        );
    }
    folder.run("marbles maze.txt --repeat 1000000000000000001").refused();
    assert!(
        folder.run("marbles maze.txt --repeat 1000000000 --show steps").refused().contains("--show final")
    );
}

#[test]
fn steps_are_shown_and_a_page_never_replaces_a_file() {
    let folder = Folder::new();
    let steps = folder.feed("marbles --show steps --page maze.html", "1 3\nx.O\n2\nWE").ok();
    assert_eq!(steps, "Start\nx.O\n\nTilt 1, west\nx.O\n\nTilt 2, east\n..O\n\n0\n");
    assert!(folder.read("maze.html").contains("Tilt 2, east"));
    folder.write("mine.html", "mine").feed("marbles --page mine.html", MAZE).refused();
    assert_eq!(folder.read("mine.html"), "mine");
    assert_eq!(folder.feed("marbles --json", MAZE).json()["marbles"], 3);
}

#[test]
fn a_bare_grid_is_played_with_the_tilts_and_the_marble_of_the_flags() {
    const GRID: &str = "O.O#.\n.#..O\nO...O\n";
    let run = |flags: &str, text: &str| Folder::new().feed(&format!("marbles --show final {flags}"), text);
    for text in [GRID.to_owned(), format!("# Day 14, part 2\r\n\r\n{GRID}"), format!("3 5\n{GRID}")] {
        assert_eq!(run("--marble O --tilts N", &text).ok(), "O.O#O\nO#..O\n.....\n5\n");
    }
    let spin = "--tilts NWSE --repeat 1000000000";
    let contest = format!("3 5\n{}4\nNWSE", GRID.replace('O', "x"));
    let spun = run("--repeat 1000000000", &contest).ok();
    assert_eq!(run(&format!("--marble O {spin}"), GRID).ok(), spun.replace('x', "O"));
    assert_eq!(run(spin, &contest.replace("NWSE", "SSSS")).ok(), spun);
    assert_eq!(run("--marble @ --tilts E", "@.O@.").ok(), "..O.@\n1\n");

    let error = run("", GRID).refused();
    assert!(["--marble O", "--tilts", "--repeat"].iter().all(|flag| error.contains(flag)), "{error}");
    for (flags, text, message) in [
        ("--tilts N", GRID, "if `O` rolls, use --marble O"),
        ("--marble O", GRID, "a bare grid needs its tilts"),
        ("--marble O --tilts N", "O.0#.\n.#..O", "line 1: `0` is not a cell"),
        ("--marble O --tilts N", "O.x\n...", "line 1: `x` is not a cell"),
        ("--tilts N", "@@@.\nx...", "line 1: `@` is not a cell"),
        ("--marble O --tilts N", "O.O\n..", "line 2: this row has 2 cells, but line 1 has 3"),
        ("--marble O --tilts N", &"O\n".repeat(4097), "line 4097: a board is at most 4096 x 4096"),
        ("--marble O --tilts UP", GRID, "`U` is not a tilt"),
        ("--marble . --tilts N", GRID, "other than `#` and `.`"),
    ] {
        let error = run(flags, text).refused();
        assert!(error.contains(message), "{flags}: {error}");
    }
}

#[test]
fn a_page_stays_small_whatever_the_board_and_gives_the_final_count() {
    for (cells, rows, columns) in [("x", 4096, 4096), ("O", 1000, 1000), ("#.", 1000, 1000), ("x.", 20, 4096)]
    {
        let grid = format!("x{}\n", &cells.repeat(columns / cells.len())[1..]).repeat(rows);
        let folder = Folder::new();
        let left: u64 = folder.feed("marbles --tilts NS --page maze.html", grid).ok().trim().parse().unwrap();
        let page = folder.read("maze.html");
        assert!(page.len() < 10_000_000, "{cells}: {} bytes", page.len());
        assert!(page.replace(',', "").contains(&format!("The tilts leave {left} marbles")), "{cells}");
        assert_eq!(page.contains("only the top left 300 x 300"), rows >= 1000);
        assert_eq!(page.contains("This page stops after"), cells.starts_with('x'));
    }
}
