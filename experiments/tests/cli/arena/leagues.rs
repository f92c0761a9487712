//! A league keeps the games that still stand when its bots change.

use serde_json::json;

use super::referees::{GAMES, with_referees};
use super::*;

fn origins(result: &Value) -> Value {
    json!([result["reused"], result["played"]])
}

fn tallies(result: &Value, names: &[&str]) -> Vec<[u64; 4]> {
    names.iter().map(|name| tally(result, name)).collect()
}

#[test]
fn adding_dropping_replacing_renaming_and_reordering_keep_the_other_games() {
    let folder = Folder::new();
    let field = "b=random:budget=3 c=random:budget=6 d=random:budget=9 e=cross f=voronoi";
    let command = |bots: &str| format!("tournament {bots} --size 7 --games 4 --json");
    folder.run(&(command(&format!("a=random {field}")) + " --out t")).ok();
    for (bots, expected, news) in [
        (format!("g=random:budget=1 a=random {field}"), [60, 24], "added: `g`"),
        (format!("{field} a=random g=random:budget=1"), [84, 0], "another order"),
        (format!("{field} a=random:budget=2"), [40, 20], "dropped: `g`\nreplaced: `a`"),
    ] {
        let (run, fresh) = (folder.run(&(command(&bots) + " --out t")), folder.run(&command(&bots)).json());
        assert_eq!((origins(&run.json()), &run.json()["pairs"]), (json!(expected), &fresh["pairs"]));
        assert_says(&run.err, &[news]);
    }
    let renamed = folder.run(&(command(&format!("{field} z=random:budget=2")) + " --out t"));
    assert_eq!(origins(&renamed.json()), json!([60, 0]));
    assert_says(&renamed.err, &["renamed: `a` to `z`"]);
    assert_eq!(folder.games("t/earlier-1"), 60);
}

#[test]
fn a_31st_bot_plays_its_own_games_and_a_few_to_confirm_the_others() {
    let folder = with_referees();
    folder.script("counted", "echo >> $HERE/starts; echo ${1##* }; echo ${2##* }");
    let field: String = (1..=30).map(|number| format!(" './say {number}'")).collect();
    folder.result(&format!("tournament {field} --referee './counted {{P1}} {{P2}}' --games 2 --out t"));
    let result = folder.write("starts", "").result("tournament --add './say 31' --out t");
    assert_eq!((origins(&result), tally(&result, "./say 31")), (json!([870, 60]), [60, 0, 0, 0]));
    assert!((60..270).contains(&folder.read("starts").len()), "{}", folder.read("starts").len());
}

#[test]
fn a_league_remembers_its_game_and_its_options() {
    let folder = Folder::new();
    let options = "--size 8 --rocks 20 --seed 5 --games 4 --move-ms 900 --gauntlet";
    folder.result(&format!("tournament voronoi random cross {options} --out t"));
    let result = folder.result("tournament --add random:budget=2 --drop random --out t");
    let fresh = folder.result(&format!("tournament voronoi cross random:budget=2 {options}"));
    assert_eq!((origins(&result), &result["standings"]), (json!([4, 4]), &fresh["standings"]));
    assert_eq!(origins(&folder.result("tournament --games 6 --out t")), json!([8, 4]));
    for (arguments, message) in [
        ("--add random --seed 0 --out t", "--seed is 5 there"),
        ("--add random --size 9 --out t", "different experiment"),
        ("--drop crass --out t", "cross"),
        ("--add random", "--out"),
        ("--add random --out new", "another --add"),
        ("--out absent", "holds no tournament"),
    ] {
        assert_says(&folder.run(&format!("tournament {arguments}")).refused(), &[message]);
    }
}

#[test]
fn a_bot_that_changed_unseen_is_found_under_either_referee_when_another_joins() {
    for (game, seats) in GAMES.into_iter().zip([2, 3]) {
        let folder = with_referees();
        folder.script("bot", "cat $HERE/number").write("number", "0\n");
        let bots = "./bot './say 1' './say 2' './say 3'";
        folder.result(&format!("tournament {bots} {game} --players {seats} --games {seats} --out t"));
        let result = folder.write("number", "9\n").result("tournament --add './say 4' --out t");
        assert_eq!(tally(&result, "./bot")[1..], [0, 0, 0]);
        assert_eq!(result["reused"], if seats == 2 { 6 } else { 3 });
    }
}

#[test]
fn an_added_program_stays_playable_when_its_source_has_changed_or_gone() {
    let folder = with_referees();
    let sources = r#"mkdir -p src/pkg data folder/deep work; cd src
        echo 'import helper; print(helper.number)' > bot.py; echo 'from pkg.inner import number' > helper.py
        echo 'number = int(open("data/w" + "1").read())' > pkg/inner.py
        echo '#define NUMBER "2"' > number.h
        printf '#include <stdio.h>\n#include "number.h"\nint main() { puts(NUMBER); }' > bot.c; cd ..
        echo 1 > data/w1; echo 3 > folder/deep/n; echo 4 > n4; echo 5 > work/n
        echo 'print(open("deep/n").read(), end="")' > folder/main.py"#;
    folder.script("script", "cat n$((2 + 2))").shell(sources).ok();
    let absolute = folder.path("work/n").display().to_string();
    let added =
        format!("--add src/bot.py --add src/bot.c --add folder --add ./script --add 'e=cat {absolute}'");
    let play = |arguments: &str| folder.result(&format!("tournament {arguments}"));
    let first = play(&format!("{added} {} --games 2 --out t", GAMES[1]));
    assert_eq!(origins(&play(&format!("{added} --out t"))), json!([20, 0]));

    let names = ["src/bot.py", "src/bot.c", "folder", "./script", "e"];
    assert_eq!(tallies(&first, &names), Vec::from_iter((0..5).map(|rank| [2 * rank, 0, 8 - 2 * rank, 0])));
    let second = folder.write("data/w1", "6").result("tournament --add src/bot.py --out t");
    assert_eq!((origins(&second), tally(&second, "src/bot.py#2")), (json!([20, 10]), [10, 0, 0, 0]));
    folder.shell("rm -r src data folder work n4 script; mv t moved").ok();
    let third = play("--games 4 --out moved");
    assert_eq!(origins(&third), json!([30, 30]));
    assert_eq!(tallies(&third, &names), Vec::from_iter((0..5).map(|rank| [4 * rank, 0, 20 - 4 * rank, 0])));
}

#[test]
fn a_run_stops_cleanly_when_its_time_is_up() {
    let folder = with_referees();
    folder.script("slow", "sleep 0.2; echo 1; echo 0");
    for command in ["tournament --games 2000", "duel"] {
        let result =
            folder.result(&format!("{command} true false --referee './slow {{PLAYERS}}' --for 3s --jobs 1"));
        assert!(result["games"].as_u64() <= Some(16) && result["missing"].as_u64() > Some(1000), "{result}");
    }
}
