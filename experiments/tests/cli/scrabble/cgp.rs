//! What follows the board in a CGP line is obeyed or refused.

use serde_json::json;

use crate::support::{Folder, Run};

const HOW: &str = "15/15/15/15/15/15/15/7HOW5/15/15/15/15/15/15/15";

/// Runs `moves` on a line for each of `fields`.
fn moves(flags: &str, fields: &[&str]) -> Run {
    let text: String = fields.iter().map(|fields| format!("{HOW} {fields}\n")).collect();
    Folder::new()
        .write("list", "HOW\nHOWK\nKY\n")
        .feed(&format!("scrabble moves --top 1 --json {flags}"), text)
}

#[test]
fn each_line_is_played_with_the_tiles_that_it_names() {
    let english = json!({"moves": [{"at": "K8", "word": "KY", "score": 23}]});
    let french = json!({"moves": [{"at": "11H", "word": "KY", "score": 45}]});
    for (flags, fields, best) in [
        ("", "KY/ 0/0 0 ld english;", &english),
        ("", "KY/AB/ 10/-2/0 5 LD English", &english),
        ("", "KY/ lex CSW21;", &english),
        ("", "KY/ 0/0 0 lex NWL2023; ld french;", &french),
        ("", "KY/ 0/0 0 lex FRA24;", &french),
        ("", "KY/ 0/0 6 bb 50; bdn CrosswordGame; var classic; mcnz 7;", &french),
        ("", "KY/ 0/0 0 cr 5pt; etl 1; gid a1; lm 8h HOW; oru; ti 30; tmr 10/-25; to 60;", &french),
        ("--tiles english", "KY/ 0/0 0 ld english;", &english),
        ("--tiles english", "KY/ 0/0 0 lex Mine;", &english),
        ("--rack KY", "/AB 0/0 0", &french),
    ] {
        assert_eq!(moves(&format!("--list list {flags}"), &[fields]).json(), *best, "{fields}");
    }
    let both = moves("--list list", &["KY/ 0/0 0 ld english;", "KY/ 0/0 0"]).ok();
    assert_eq!(
        Vec::from_iter(both.lines().map(|line| line.parse::<serde_json::Value>().unwrap())),
        [english, french]
    );
}

#[test]
fn a_field_that_cannot_be_obeyed_is_refused() {
    for (fields, message) in [
        ("A E I N R S/ 0/0 0", "write a CGP rack with no spaces"),
        ("K, Y/", "write a CGP rack with no spaces"),
        ("/KY 0/0 0", "the rack of the player on turn"),
        ("KY/ 0/0 0 ld german;", "`ld german` is not supported"),
        ("KY/ 0/0 0 ld;", "`ld` needs a value"),
        ("KY/ 0/0 0 ld english; ld french;", "`ld` is given twice"),
        ("KY/ 0/0 0 gid 7 ld english;", "a `;` is missing before `ld`"),
        ("KY/ 0/0 0 bb 35;", "the bingo bonus must be 50"),
        ("KY/ 0/0 0 bdn WordsWithFriends;", "the board must be CrosswordGame"),
        ("KY/ 0/0 0 var WordSmog;", "the variant must be classic"),
        ("KY/ 0/0 0 lex RD28;", "the tiles of the lexicon `RD28` are not known"),
        ("KY/ 0/0 0 -ld english", "`-ld` is not a CGP opcode"),
        ("KY/ 0/0 6", "the game is over"),
        ("KY/ 0/0 2 mcnz 2;", "the game is over"),
    ] {
        let error = moves("--list list", &[fields]).refused();
        assert!(error.contains("line 1: ") && error.contains(message), "{fields}: {error}");
    }
}

#[test]
fn a_conflict_with_the_flags_or_another_line_is_refused() {
    for (flags, fields, message) in [
        ("--list list --tiles french", &["KY/ 0/0 0 ld english;"][..], "but french tiles were chosen"),
        ("--list list --tiles english", &["KY/ 0/0 0 lex FRA20;"], "but english tiles were chosen"),
        ("--list list", &["KY/ lex CSW21;", "KY/ lex NWL20;"], "line 2: the lexicon `NWL20` follows `CSW21`"),
        ("", &["KY/ 0/0 0 lex FRA20;"], "`FRA20`, which is not embedded"),
        ("", &["KY/ 0/0 0 ld english;"], "the embedded list is French"),
    ] {
        let error = moves(flags, fields).refused();
        assert!(error.contains(message), "{fields:?}: {error}");
    }
    for rule in ["tiles english", "ld english;"] {
        let error = Folder::new().feed("scrabble moves", format!("{rule}\n{HOW} KY/")).refused();
        assert!(error.contains("has no effect here"), "{error}");
    }
}
