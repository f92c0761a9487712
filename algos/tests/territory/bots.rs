use tiltyard_algos::random;
use tiltyard_algos::territory::bots::{BUILTINS, Spec, SpecError};
use tiltyard_algos::territory::{Board, Outcome, referee};

use crate::board;

#[test]
fn a_spec_is_shown_in_one_form_and_its_mistakes_are_explained() {
    let read = |text: &str| text.parse::<Spec>().map(|spec| spec.to_string());
    assert_eq!(read("random:budget=25").unwrap(), "random");
    assert!(matches!(read("voronio"), Err(SpecError::UnknownBot(hint)) if hint.ends_with("mean `voronoi`?")));
    for (text, message) in [
        ("random:budgit=3", "no setting of `random` named `budgit`; did you mean `budget`?"),
        ("cross:a=1", "no setting of `cross` named `a`; there are none"),
        ("random:budget=101", "the setting `budget` takes a whole number from 0 to 100, but was given `101`"),
        ("random:budget", "the setting `budget` takes a whole number from 0 to 100, but was given nothing"),
        ("random:budget=1,budget=2", "the setting `budget` is given twice"),
    ] {
        assert_eq!(read(text), Err(SpecError::BadSetting(message.to_owned())));
    }
}

fn play(board: &Board, names: [&str; 2], seed: u64) -> Outcome {
    let [mut first, mut second] = names.map(|name| name.parse::<Spec>().unwrap().player(seed));
    referee::play(board, [&mut first, &mut second])
}

#[test]
fn a_seed_gives_the_same_game() {
    let board = Board::random(&mut random(3));
    for bot in BUILTINS {
        assert_eq!(play(&board, [bot.name, "cross"], 5), play(&board, [bot.name, "cross"], 5));
    }
    assert_ne!(play(&board, ["random", "cross"], 5), play(&board, ["random", "cross"], 6));
}

#[test]
fn cross_goes_round_a_rock() {
    let outcome = play(&board("...0... ....... .....#. ....... ......1"), ["cross", "random:budget=0"], 0);
    assert_eq!(outcome.game.position().to_string(), "...0...\n...0000\n00000#.\n...0...\n...0..1\n");
}
