//! `tiltyard scrabble`.

mod cgp;
mod lists;

use serde_json::json;

use crate::support::Folder;

const JEU: &str = "15/15/15/15/15/15/15/7JEU5/15/15/15/15/15/15/15";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("list", "bal\nnoble\nâne\nballe\nlobe\njeu\njeux\nex\n");
    folder
}

/// The rows of [`JEU`] as a grid.
fn grid() -> Vec<String> {
    (0..15).map(|row| if row == 7 { ".......JEU.....".to_owned() } else { ".".repeat(15) }).collect()
}

#[test]
fn score_takes_bonuses_accents_and_either_set_of_tiles() {
    let folder = Folder::new();
    assert_eq!(folder.run("scrabble score JEU").ok(), "10\n");
    assert_eq!(folder.run("scrabble score jeu --bonus 1,3,1 --algo map").ok(), "12\n");
    assert_eq!(folder.run("scrabble score quiz --tiles english").ok(), "22\n");
    assert_eq!(folder.run("scrabble score cœur --json").json(), json!({"word": "COEUR", "score": 7}));
}

#[test]
fn words_come_best_first_and_a_blank_scores_nothing() {
    let folder = folder();
    for algo in ["scan", "trie", "anagrams", "positions"] {
        let run = |query: &str| folder.run(&format!("scrabble words --list list --algo {algo} {query}")).ok();
        assert_eq!(run("--at B:2"), "NOBLE\t7\nLOBE\t6\n");
        assert_eq!(run("--pattern ..b.. --at n:0"), "NOBLE\t7\n");
        assert_eq!(run("--rack AL?EL"), "BALLE\t4\nANE\t2\nBAL\t2\nEX\t1\n");
    }
    let found = folder.run("scrabble words --list list --rack XE --json").json();
    assert_eq!(found, json!({"words": [{"word": "EX", "score": 11}]}));
}

#[test]
fn contradictory_positions_fit_no_word_and_say_so() {
    let run = folder().run("scrabble words --list list --at B:2 --at L:2");
    assert!(run.err.contains("contradict"), "{run:?}");
    assert_eq!(run.ok(), "");
}

#[test]
fn the_embedded_list_is_the_default() {
    assert!(Folder::new().run("scrabble words --rack BAOLELN --at B:2").ok().starts_with("LABEL\t7\n"));
}

#[test]
fn a_list_in_utf_16_is_read_and_a_letter_with_no_tile_is_reported() {
    let units = "\u{feff}Niño\r\nNino\r\nAño\r\nnino\r\n".encode_utf16();
    let run =
        Folder::new().feed("scrabble words --list -", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert!(run.err.contains("skipped 2 entries with a letter that the tiles lack (ñ)"), "{run:?}");
    assert_eq!(run.ok(), "NINO\t4\n");
}

#[test]
fn one_position_is_drawn_with_its_best_move() {
    let out = folder().feed("scrabble moves --list list", format!("{JEU} X/ 0/0 0")).ok();
    assert!(
        out.contains(" J  E  U  .  .  .  .  .\n I  .  .  .  .  .  .  .  . [X] .  .  .  .  .  .\n"),
        "{out}"
    );
    assert!(out.ends_with("\n\nrack X\nat   word  score\n9H   EX       21\nH8   JEUX     20\n"), "{out}");
}

#[test]
fn grids_as_people_type_them_give_the_cgp_result() {
    let folder = folder();
    let moves =
        |flags: &str, text: String| folder.feed(&format!("scrabble moves --list list {flags}"), text).ok();
    let expected = moves("", format!("{JEU} XEL?/ABC 10/0 0 lex FRA;"));
    let spaced: Vec<String> = grid().iter().map(|row| row.replace("", " ").replace('.', "-")).collect();
    assert_eq!(moves("", format!("{}\nXEL?", grid().join("\n"))), expected);
    assert_eq!(
        moves("", format!("\u{feff}Game of 1/2/2025\r\n\r\n{}\r\nRack: x é l ?", spaced.join("\r\n"))),
        expected
    );
    assert_eq!(moves("--rack XEL?", format!("# no rack\n{}", grid().join("\n"))), expected);
}

#[test]
fn a_skipped_title_is_mentioned() {
    let run = folder().feed("scrabble moves --list list --json", format!("15/15\n{JEU} Z/"));
    assert!(run.err.contains("skipped the title above the first position, `15/15`"), "{run:?}");
    assert_eq!(run.json(), json!({"moves": []}));
}

#[test]
fn many_positions_keep_their_order_on_any_number_of_threads() {
    let folder = folder();
    // The racks follow no period, so that swapped batches would show.
    let kinds = (0..600_u32).map(|number| number.count_ones() as usize % 3);
    let text: String = kinds.clone().map(|kind| format!("{JEU} {}/\n", ["X", "Z", "X?"][kind])).collect();
    let run =
        |flags: &str| folder.feed(&format!("scrabble moves --list list --json {flags}"), text.clone()).ok();
    let best = run("--top 1 --jobs 3");
    let lines: Vec<&str> = best.lines().collect();
    assert_eq!(lines[..2], [r#"{"moves":[{"at":"9H","word":"EX","score":21}]}"#, r#"{"moves":[]}"#]);
    assert_eq!(lines, Vec::from_iter(kinds.map(|kind| [lines[0], lines[1], lines[3]][kind])));
    let top = run("--top 3 --jobs 1");
    for algo in ["dawg", "gaddag", "slots", "sieve"] {
        assert_eq!(run(&format!("--top 3 --algo {algo}")), top, "{algo}");
    }
}

#[test]
fn a_malformed_position_names_the_line_the_row_and_the_cause() {
    let second = |from, to| format!("{JEU} A/\n{} A/", JEU.replace(from, to));
    for (text, message) in [
        (second("7JEU5", "7JEU4"), "line 2: row 8 has 14 squares, not 15"),
        (second("7JEU5", "99999999999999999999"), "line 2: row 8 has far more than 15 squares"),
        (second("JEU", "JÑU"), "line 2: row 8 has `Ñ`, which is on no tile"),
        (second("JEU", "jeu"), "line 2: row 8 has a third blank"),
        (second("7JEU5/", ""), "line 2: the board has 14 rows, not 15"),
        (format!("{JEU} ABCDEFGH/"), "line 1: the rack has 8 tiles"),
        (format!("{JEU} ???/"), "line 1: the rack has 3 blanks"),
        (JEU.to_owned(), "line 1: the 15 rows must be followed by the rack"),
        (grid().join("\n").replace("JEU", "JEUX"), "line 8: row 8 has 16 squares, not 15"),
        (grid()[1..].join("\n"), "line 14: the text ends before row 15"),
        ("///\n".repeat(1_000_001), "line 1000001: a file is limited to 1000000 CGP lines"),
        (String::new(), "line 1: no position"),
    ] {
        let error = folder().feed("scrabble moves --list list", text).refused();
        assert!(error.contains(&format!("standard input, {message}")), "{error}");
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let folder = folder();
    for (arguments, message) in [
        ("score Straße", "`ß`, which is on no tile"),
        ("score JEU --bonus 1,3", "a multiplier for each letter: 3, not 2"),
        ("score JEU --bonus -1,3,1", "from 1 to 100, not `-1`"),
        ("score JEU --tiles englsh", "did you mean `english`?"),
        ("words --rack AB3", "`3`, which is on no tile"),
        ("words --at B:15", "from 0 to 14"),
        ("words --pattern A*B", "a `*` at the end"),
        ("words --algo tree", "did you mean `trie`?"),
        ("words --list missing", "cannot open missing"),
        ("moves --list -", "cannot both be standard input"),
    ] {
        let error = folder.run(&format!("scrabble {arguments}")).refused();
        assert!(error.contains(message), "{arguments}: {error}");
    }
}
