//! Word lists as people hand them round.

use crate::support::{Folder, Run};

const WORDS: [&str; 8] = ["AA", "ABBEY", "CAT", "DOG", "EMU", "HORSE", "WORD", "ZEBRA"];

fn read(list: &str) -> Run {
    Folder::new().feed("scrabble words --list -", list)
}

#[track_caller]
fn assert_gives_the_words(list: &str) {
    let out = read(list).ok();
    let mut words: Vec<_> = out.lines().map(|line| line.split('\t').next().unwrap()).collect();
    words.sort_unstable();
    assert_eq!(words, WORDS, "{list}");
}

/// A line in `form` for each of `words`: `@` is the word, `_` the same in lower case and `9` its number.
fn lines(form: &str, words: &[&str]) -> String {
    let line = |(number, word): (u32, &&str)| {
        form.replace('9', &number.to_string()).replace('@', word).replace('_', &word.to_lowercase()) + "\n"
    };
    (1..).zip(words).map(line).collect()
}

#[test]
fn a_word_is_found_whatever_else_its_line_holds() {
    for form in [
        "@ a small feline [n]",
        "@ A SMALL FELINE [N]",
        "_ a small, furry feline",
        "@ feline",
        "@\tfeline",
        "_\ta small feline",
        "_: a small feline",
        "_ - a small feline",
        "_ (n.) feline",
        "_ 9",
        "_,9",
        "_;0,9",
        "\"_\",\"a pet, of sorts\"",
        "\"_\",",
        "9,_,noun",
        "9\t_\t9",
        "9. _",
        "9) @ a small feline",
        "    9 _",
        "- _",
        "bcf @ es",
        "bcf@es",
        "BCF\t@\tES",
        "@#",
        "@$+ a small feline",
    ] {
        assert_gives_the_words(&lines(form, &WORDS));
        let plain = if form.contains('@') { "@" } else { "_" };
        assert_gives_the_words(&(lines(plain, &WORDS[..3]) + &lines(form, &WORDS[3..])));
    }
    assert_gives_the_words(&(lines("BCF\t@\tES", &WORDS[..3]) + &lines("\t@\tS", &WORDS[3..])));
}

#[test]
fn a_header_names_the_column_and_is_no_word() {
    for (header, form) in
        [("sep=;\nMot;Fréquence", "_;9"), ("My list\n\nlemma,\"a, b\",word", "pet,\"c, d\",_")]
    {
        assert_gives_the_words(&format!("{header}\n{}", lines(form, &WORDS)));
    }
    assert_gives_the_words(&format!("string,occurrences\n{}", lines("_,9", &WORDS)));
}

#[test]
fn a_line_may_hold_several_words() {
    assert_gives_the_words("AA ABBEY CAT\nDOG\nEMU HORSE# WORD ZEBRA");
    assert_gives_the_words("zebra, cat, word, aa, dog, horse, abbey, emu");
    assert_gives_the_words(&format!("{WORDS:?}"));
    assert_gives_the_words("AA 2 ABBEY 12 CAT 5 DOG 5\nEMU (5), HORSE (8), WORD (8)\nZEBRA 16");
    assert_eq!(read(r#"["dog","aa","cat"]"#).ok().lines().count(), 3);
}

#[test]
fn a_phrase_in_a_plain_list_is_no_word() {
    let phrases = "ad hoc\nice cream\nNew York\npomme de terre\nonce in a while\nrock 'n' roll\nand/or\n";
    assert_gives_the_words(&format!("# A comment\n{}{phrases}DNA test", lines("_", &WORDS)));
    assert_gives_the_words(&(lines("@", &WORDS) + &phrases.to_uppercase()));
    assert_gives_the_words(&(lines("_,9", &WORDS) + "ice cream,9\nad hoc\t10"));
    assert_gives_the_words(&(lines("_", &WORDS).repeat(50) + "catch 22\nParis, Texas"));
}

#[test]
fn a_list_that_would_lose_most_of_its_words_is_refused() {
    for (list, message) in [
        ("3\ncat/SM\ndog/SM\nthe", "line 2: `cat/SM` is a stem of a Hunspell dictionary"),
        ("cat\nice cream\nad hoc", "only 1 of 3 entries are playable"),
        ("кот\nсобака\nok", "skipped 2 entries with a letter that the tiles lack"),
        ("cat,dog,ant", "several columns hold words"),
        ("cat,pet,dog\nzebra,emu,horse", "several columns hold words"),
        (&lines("B @ S", &WORDS).repeat(3), "hooks or alphagrams cannot be told from words"),
        ("12\n13", "no playable word"),
    ] {
        let error = read(list).refused();
        assert!(error.contains(message), "{error}");
    }
}
