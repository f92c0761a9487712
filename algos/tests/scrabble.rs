//! The Scrabble problems through the public library: known answers, large lists and the embedded one.

use tiltyard_algos::Problem;
use tiltyard_algos::scrabble::moves::Moves;
use tiltyard_algos::scrabble::score::Score;
use tiltyard_algos::scrabble::words::Words;
use tiltyard_algos::scrabble::{WordList, french};

/// Every rival gives `expected` for the case written as `text`.
#[track_caller]
fn all_answer<P: Problem>(text: &str, expected: &str) {
    let case = text.parse().unwrap();
    for rival in P::rivals() {
        assert_eq!(rival.solve(&case).to_string(), expected, "{}", rival.name);
    }
}

/// The answer that every rival gives, which must not be trivial.
#[track_caller]
fn agreed<P: Problem>(case: &P::Case) -> P::Answer {
    let rivals = P::rivals();
    let answer = rivals[0].solve(case);
    assert!(!P::is_trivial(case, &answer));
    rivals[1..].iter().for_each(|rival| assert!(rival.solve(case) == answer, "{}", rival.name));
    answer
}

/// A CGP line whose rows are empty but for those given.
fn cgp(rows: &[(usize, &str)], rack: &str) -> String {
    let row = |n| rows.iter().find(|(row, _)| *row == n).map_or("15", |(_, squares)| squares);
    format!("{} {rack}/", (0..15).map(row).collect::<Vec<_>>().join("/"))
}

#[track_caller]
fn moves_are(words: &str, wanted: &str, position: String, expected: &str) {
    let count = words.split(' ').count();
    all_answer::<Moves>(&format!("{count}\n{words}\n{wanted}\n1\n{position}"), expected);
}

#[test]
fn scores_follow_the_values_on_the_tiles() {
    all_answer::<Score>("4\nJEU\nJEU 1 3 1\nJ?U\nABCDEFGHIJKLMNOPQRSTUVWXYZ", "10\n12\n9\n103");
    all_answer::<Score>("tiles english\n2\nQUIZ\nABCDEFGHIJKLMNOPQRSTUVWXYZ", "22\n87");
}

#[test]
fn words_fit_racks_positions_and_patterns() {
    let queries = "6\n- ..B*\n- ..B..\nBAOLELN *\nBAOLELN ..B*\nLB? *\nZZ *";
    let expected = "2 LOBE NOBLE\n1 NOBLE\n5 ANE BAL BALLE LOBE NOBLE\n2 LOBE NOBLE\n1 BAL\n0";
    all_answer::<Words>(&format!("5\nBAL NOBLE ANE BALLE LOBE\n{queries}"), expected);
}

#[test]
fn the_first_move_covers_the_centre_across() {
    moves_are("JEU", "all", cgp(&[], "JEU"), "3\nH6 JEU 20\nH7 JEU 20\nH8 JEU 20");
}

#[test]
fn each_assignment_of_a_blank_is_a_move() {
    moves_are("AA", "all", cgp(&[], "A??"), "6\nH7 Aa 2\nH7 aA 2\nH8 Aa 2\nH8 aA 2\nH7 aa 0\nH8 aa 0");
}

#[test]
fn one_tile_that_makes_two_words_is_one_move() {
    // The E lands on the double letter at I9: 1 + 2 across, and 8 + 2 down.
    moves_are("JE LE", "all", cgp(&[(7, "8J6"), (8, "7L7")], "E"), "3\nI8 LE 13\nH9 JE 9\n8I LE 2");
}

#[test]
fn two_triple_words_make_nine_and_an_old_blank_is_worth_nothing() {
    // 1 + 0 + 1 + 2 x 1 + 1 + 1 + 1 + 1 = 8, times 9, plus 50.
    moves_are("ENTRAINS", "best", cgp(&[(0, "1n13")], "ETRAINS"), "1\nA1 EnTRAINS 122");
}

#[test]
fn a_bad_cross_word_or_an_empty_rack_leaves_no_move() {
    moves_are("ET", "all", cgp(&[(7, "7Z7")], "ET"), "0");
    moves_are("JE JEU", "all", cgp(&[(7, "7JE6")], "-"), "0");
}

#[test]
fn english_tiles_name_the_columns_with_letters() {
    let position = cgp(&[(7, "3Q11")], "I");
    all_answer::<Moves>(&format!("tiles english\n1\nQI\nall\n1\n{position}"), "2\n8D QI 11\nD8 QI 11");
}

#[test]
fn rivals_agree_on_real_games_and_real_words() {
    Moves::workloads().iter().for_each(|workload| _ = agreed::<Moves>(&workload.case(10_000, 1)));
    Words::workloads().iter().for_each(|workload| _ = agreed::<Words>(&workload.case(10_000, 1)));
}

#[test]
fn word_rivals_agree_past_65536_words_of_one_length() {
    let word = |n: u32| [3, 2, 1, 0].map(|place| char::from(b'A' + (n / 26u32.pow(place) % 26) as u8));
    let words: Vec<String> = (0..75_000).map(|n| word(n * 6).into_iter().collect()).collect();
    let case = format!("75000\n{}\n3\n- ...Q\n- Y..C\nYA?? Y*", words.join(" ")).parse().unwrap();
    let answer = agreed::<Words>(&case);
    assert!(answer.sorted().all(|found| found.last().unwrap().as_str() > words[1 << 16].as_str()));
}

#[test]
fn the_embedded_list_has_common_words_but_no_names_or_symbols() {
    let french = french();
    assert_eq!(french.len(), 405_755);
    for word in ["AH", "COEUR", "CHANTASSIONS", "KILOGRAMMES", "ACTRICES", "CHEVAUX", "ZYTHUM"] {
        assert!(french.contains(word.as_bytes()), "{word}");
    }
    for word in ["EPERNAY", "KM", "PPM", "XIV", "JUSQU", "CHEVALS"] {
        assert!(!french.contains(word.as_bytes()), "{word}");
    }
}

#[test]
fn a_list_accounts_for_every_entry() {
    let playable = "Été\r\ne\u{301}te\u{301}\ncœur\nça\nete";
    let odd = "Straße\nnin\u{303}o\nBär\nporte-clé\nl’eau\na\nanticonstitutionnel";
    let list = WordList::read(&format!("{playable}\n{odd}")).unwrap();
    let words: Vec<&str> = list.lexicon.words().map(|word| word.as_str()).collect();
    assert_eq!(words, ["CA", "BAR", "ETE", "COEUR"]);
    let remarks = [
        "skipped 2 entries with a hyphen, apostrophe, space or other sign, such as `porte-clé` on line 9",
        "skipped 2 entries outside 2 to 15 letters, such as `a` on line 11",
        "skipped 2 entries with a letter that the tiles lack (ß ñ), such as `Straße` on line 6",
        "took an accent that is not French (ä) off 1 entry, such as `Bär` on line 8",
    ];
    assert_eq!(list.remarks(), remarks);
}
