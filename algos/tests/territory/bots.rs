use tiltyard_algos::random;
use tiltyard_algos::territory::bots::{BUILTINS, Spec, SpecError};
use tiltyard_algos::territory::{Board, Outcome, Reply, Seat, referee};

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

/// Whether `bot` leads `rival` by three standard errors, which an equal bot does about once in 700 tries.
/// Each small board is played from both seats and counts once, for the bot that won more of the two games.
fn is_stronger(bot: &str, rival: &str, boards: u64) -> bool {
    let (mut lead, mut decided) = (0, 0);
    for seed in 0..boards {
        let board = Board::random_with(26, 22, Board::USUAL_ROCK_PERCENT, &mut random(seed));
        let first_leads = |names, seed| {
            play(&board, names, seed).winner().map_or(0, |seat| if seat == Seat::First { 1 } else { -1 })
        };
        let result = i32::signum(first_leads([bot, rival], seed) - first_leads([rival, bot], boards + seed));
        (lead, decided) = (lead + result, decided + result.abs());
    }
    println!("{bot} leads {rival} by {lead} of {decided} decided boards");
    f64::from(lead) > 3.0 * f64::from(decided).sqrt()
}

#[test]
fn each_bot_is_significantly_stronger_than_the_one_below() {
    for (bot, rival, boards) in [
        ("cross", "random", 12),
        ("voronoi", "random", 12),
        ("mincut", "random", 12),
        ("voronoi", "cross", 200),
        ("mincut", "voronoi", 100),
        ("expert:samples=32", "mincut", 30),
    ] {
        assert!(is_stronger(bot, rival, boards), "{bot} against {rival}");
    }
    assert!(!is_stronger("random:budget=26", "random", 200));
}

#[test]
fn every_setting_changes_the_play() {
    let board = Board::random_with(20, 20, Board::USUAL_ROCK_PERCENT, &mut random(1));
    for bot in BUILTINS {
        let usual = play(&board, [bot.name, "cross"], 0);
        for setting in bot.settings {
            let least = Spec::new(bot).with(setting.name, *setting.range.start()).unwrap().to_string();
            assert!(play(&board, [&least, "cross"], 0) != usual, "{least} plays as {} does", bot.name);
        }
    }
}

#[test]
fn a_part_is_switched_by_word_or_number() {
    let read =
        |text: &str| text.parse::<Spec>().map(|spec| spec.to_string()).map_err(|error| error.to_string());
    assert_eq!(read("expert: Tighten=0, race=ON, samples=64").unwrap(), "expert:samples=64,tighten=off");
    assert_eq!(
        read("expert:race=2").unwrap_err(),
        "the setting `race` takes `on` or `off`, but was given `2`"
    );
}

#[test]
fn the_expert_takes_most_of_the_board_from_an_idle_opponent_and_then_stops() {
    let board = Board::random_with(30, 30, 0, &mut random(0));
    let outcome = play(&board, ["expert", "random:budget=0"], 0);
    let [ours, theirs] = outcome.scores().unwrap();
    assert!(ours > 450 && theirs == 0, "{ours} to {theirs}");
    assert_eq!(outcome.game.turns().last().map(|turn| turn.reply), Some(Reply::Finish));
}

#[test]
fn the_expert_leaves_most_of_its_land_free_on_a_small_board() {
    let (mut land, mut walls) = (0, 0);
    for seed in 0..20 {
        let outcome =
            play(&Board::random_with(8, 8, 0, &mut random(seed)), ["expert:samples=32", "cross"], seed);
        land += outcome.scores().unwrap()[0];
        walls += outcome.game.position().walls(Seat::First).count();
    }
    assert!(land > walls, "{land} cells of land, and {walls} walls");
}

#[test]
fn no_bot_forfeits_on_the_smallest_boards_or_the_longest() {
    for (width, height) in [(2, 1), (1, 2), (2, 2), (1, 9), (3, 3), (512, 1), (2, 512)] {
        let board = Board::random_with(width, height, Board::USUAL_ROCK_PERCENT, &mut random(0));
        for bot in BUILTINS {
            assert_eq!(
                play(&board, [bot.name, "cross"], 0).forfeit(),
                None,
                "{} on {width} x {height}",
                bot.name
            );
        }
    }
}
