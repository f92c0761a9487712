//! Other people's games: `--referee` and `--relay`.

use serde_json::json;

use super::*;

/// Runs each bot by splitting its command at spaces, from another folder. The highest number wins.
const HIGHEST: &str = "cd /; echo A banner; for bot; do $bot || echo -1; done; echo seed=1";
/// The same game through the relay.
const RELAYED: &str = r####"read _ seed; read _ seats; echo "A banner"
for seat in $(seq 0 $((seats - 1))); do
  printf '###Input %s\n####\n%s\n###Output %s 1\n' $seat $seed $seat; read -r move; all="$all${move:-0} $seat\n"
done
echo "###Fact parity $((seed % 2))"
echo "###End $(printf "$all" | sort -rn | awk '{ printf "%s%s", $1 == last ? "" : " ", $2; last = $1 }')""####;

/// A folder with both referees, and `./say N`, which answers either with N.
pub fn with_referees() -> Folder {
    let folder = Folder::new();
    folder.script("highest", HIGHEST).script("relayed", RELAYED).script("say", "echo $1");
    folder
}

pub const GAMES: [&str; 2] = ["--referee './highest {PLAYERS}'", "--relay ./relayed --move-ms 60000"];

fn records(folder: &Folder, out: &str) -> Vec<Value> {
    folder.read(&format!("{out}/games.jsonl")).lines().skip(1).map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_bot_gets_every_seat_and_ties_are_draws() {
    for (game, (seats, games)) in GAMES.into_iter().flat_map(|game| [(game, (3, 12)), (game, (5, 4))]) {
        let folder = with_referees();
        let bots = "a='./say 3' b='./say 2' c='./say 2' d='./say 1'";
        let result = folder.result(&format!("tournament {bots} {game} --players {seats} --games 3 --out t"));
        assert_eq!(result["games"], games);
        assert_eq!([tally(&result, "a")[2], tally(&result, "d")[0], tally(&result, "a")[1]], [0, 0, 0]);
        assert!(tally(&result, "b") == tally(&result, "c") && tally(&result, "b")[1] > 0);
        for (seat, bot) in (0..seats).flat_map(|seat| (0..4).map(move |bot| (seat, bot))) {
            assert_eq!(
                records(&folder, "t").iter().filter(|game| game["bots"][seat] == bot).count(),
                games / 4
            );
        }
        assert_says(&folder.run("replay t 1").ok(), &["seat"]);
        assert_says(&folder.run("render t").ok(), &["a "]);
    }
}

#[test]
fn duels_and_shards_work_with_more_seats_than_bots() {
    let folder = with_referees();
    for game in GAMES {
        let duel = folder.result(&format!("duel './say 2' './say 1' {game} --players 3 --elo1 300"));
        assert_eq!([&duel["verdict"], &duel["pairs"][0]["losses"]], [&json!("stronger"), &json!(0)]);
    }
    let command = format!("tournament './say 1' './say 2' './say 3' {} --players 3 --games 6", GAMES[1]);
    (1..=2).for_each(|shard| drop(folder.result(&format!("{command} --shard {shard}/2 --out s{shard}"))));
    assert_eq!(folder.result("merge s1 s2 --out whole")["standings"], folder.result(&command)["standings"]);
}

#[test]
fn a_bots_command_works_from_wherever_the_referee_runs_it() {
    let folder = with_referees();
    folder.shell("mkdir 'my bot'; echo 4 > 'my bot/number'; echo 3 > number; echo 2 > 'a b'").ok();
    let reader = "print(open('number').read())";
    folder.write("my bot/main.py", reader).write("bot.py", reader);
    folder.write("bot.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    let bots = "'my bot' bot.py \"cat 'a b'\" bot.c";
    for referee in ["./highest {P1} {P2} {P3} {P4}", "sh -c \"./highest {PLAYERS}\""] {
        folder.result(&format!("tournament {bots} --referee '{referee}' --players 4 --games 4 --out t"));
        for game in records(&folder, "t") {
            assert!(
                (0..4).all(|seat| game["score"][seat] == 4 - game["bots"][seat].as_u64().unwrap()),
                "{game}"
            );
        }
        folder.shell("rm -r t").ok();
    }
}

#[test]
fn copies_of_a_bot_under_a_referee_do_not_share_their_scratch_files() {
    let folder = with_referees();
    folder.script("bot", "[ -e scratch ] && exit 1; touch scratch; echo 2");
    let result = folder.result(&format!("tournament ./bot './say 1' {} --games 6", GAMES[0]));
    assert_eq!(tally(&result, "./bot"), [6, 0, 0, 0]);
}

#[test]
fn a_bot_that_forfeits_comes_last_and_the_others_are_still_ranked() {
    for (game, reason) in GAMES.into_iter().zip(["error", "crash"]) {
        let command =
            format!("tournament a='./say 2' b='./say 1' false c=false {game} --players 4 --games 4");
        let result = with_referees().result(&command);
        let expected = [[12, 0, 0, 0], [8, 0, 4, 0], [0, 4, 8, 4]];
        assert_eq!(["a", "b", "c"].map(|name| tally(&result, name)), expected);
        assert_eq!(result["standings"][3]["forfeits_by_reason"], json!({ reason: 4 }));
        assert_says(&result["cautions"].to_string(), &["\"4 games ended in a forfeit"]);
    }
}

#[test]
fn bots_are_not_compared_in_a_game_that_a_forfeit_cut_short() {
    let folder = with_referees();
    folder.script("strict", &RELAYED.replace("read -r move;", "read -r move; [ \"$move\" ] || exit 1;"));
    let result =
        folder.result("tournament a='./say 2' b='./say 1' false --relay ./strict --players 3 --games 3");
    assert_eq!(
        ["a", "b", "false"].map(|name| tally(&result, name)),
        [[3, 0, 0, 0], [3, 0, 0, 0], [0, 0, 6, 3]]
    );
}

#[test]
fn a_referee_that_fails_scores_no_game_and_loses_no_record() {
    for (game, referee, code) in [(GAMES[0], "highest", HIGHEST), (GAMES[1], "relayed", RELAYED)] {
        for (failure, words) in [
            ("echo out of dice >&2; exit 3", &["exited with status 3", "out of dice"][..]),
            ("echo thinking; sleep 600", &["no answer in 2 s", "thinking"]),
            ("echo 1 2 3 go; exit", &["1 2 3 go"]),
            ("echo '###End 0 0'; echo '{\"ranks\": [0]}'; exit", &["seats"]),
            ("exec yes", &["y\n"]),
        ] {
            let folder = with_referees();
            let is_due = "[ -e $HERE/fail ] && [ $(cat $HERE/t/games.jsonl | wc -l) = 4 ]";
            folder.script(referee, &format!("if {is_due}; then {failure}; fi\n{code}")).write("fail", "");
            let command = format!("tournament './say 1' './say 2' {game} --games 6 --jobs 1 --out t");
            assert_says(&folder.run(&format!("{command} --referee-seconds 2")).refused(), words);
            folder.shell("rm fail").ok();
            let result = folder.result(&command);
            assert_eq!((&result["reused"], tally(&result, "./say 2")), (&json!(3), [6, 0, 0, 0]));
        }
    }
}

#[test]
fn a_changed_referee_is_another_experiment() {
    let folder = with_referees();
    let command = format!("tournament './say 1' './say 2' {} --games 2", GAMES[0]);
    let out = folder.result(&command)["out"].as_str().unwrap().to_owned();
    folder.script("highest", &format!("{HIGHEST} # version 2"));
    assert_says(
        &folder.run(&format!("{command} --out {out}")).refused(),
        &["different experiment: the game is"],
    );
    assert_ne!(folder.result(&command)["out"], out);
    assert_says(
        &folder.run(&format!("tournament random random --out {out}")).refused(),
        &["different experiment"],
    );
}

#[test]
fn a_referee_that_ignores_its_seed_is_not_taken_for_a_changed_bot() {
    let folder = with_referees();
    folder.script("dice", "od -An -N2 -w1 -v -tu1 /dev/urandom");
    let command = |games| {
        format!("tournament './say 1' './say 2' --referee './dice {{PLAYERS}}' --games {games} --json")
    };
    let [first, second] = [40, 44].map(|games| folder.run(&command(games)));
    assert_eq!([&first.json()["played"], &second.json()["reused"], &second.json()["played"]], [40, 40, 4]);
    assert_eq!(second.json()["unverified"], json!(["./say 1", "./say 2"]));
}

#[test]
fn facts_split_the_results_and_a_relayed_game_is_read_turn_by_turn() {
    let folder = with_referees();
    folder.script("odd", "read map; read seed; echo $((seed % 2 * 2))");
    let result = folder.result(&format!("tournament ./odd './say 1' {} --games 60 --out t", GAMES[1]));
    let of_odd = result["facts"].as_array().unwrap().iter().filter(|it| it["name"] == "./odd");
    assert_eq!(
        Value::from_iter(of_odd.map(|it| json!([it["values"], it["score"]]))),
        json!([["0", 0.0], ["1", 1.0]])
    );
    assert_says(
        &folder.read("t/index.html"),
        &["The results depend on the kind of game", "Results by parity"],
    );
    assert_says(
        &folder.run("replay t 2").ok(),
        &["Turn 1: ./say 1 (seat 0) reads\n  ####\n", "and writes\n  1\n"],
    );

    let report =
        r#"{"ranks": [0, 1], "test_data": {"size": '$1'}, "player_data": [{"gold": 1}, {"gold": 4}]}"#;
    folder.script("facts", &format!("echo '{report}'"));
    let result =
        folder.result("tournament true false --referee './facts {SEED} {PLAYERS}' --games 18 --out f");
    assert_eq!(result["facts"].as_array().unwrap().len(), 6);
    assert_says(&folder.read("f/player-facts.csv"), &["Bot,gold", "true,2.5"]);
}

#[test]
fn a_relay_that_takes_the_seed_for_the_start_is_sent_none() {
    let folder = with_referees();
    folder.script("relayed", &RELAYED.replace("read _ seed; read _ seats", "read _; seats=2; seed=0"));
    let run = folder.run(&format!("tournament './say 1' './say 2' {} --games 20 --json", GAMES[1]));
    assert_eq!(tally(&run.json(), "./say 2"), [20, 0, 0, 0]);
    assert_says(&run.err, &["sent no ###Seed", "18 games only repeat others"]);
}

#[test]
fn a_relayed_game_that_is_always_the_same_is_counted_once() {
    for (bots, seats) in [("'./say 2' './say 1'", 2), ("'./say 3' './say 2' './say 1'", 3)] {
        let folder = with_referees();
        folder.script("relayed", &RELAYED.replace("read _ seed; read _ seats", "read _ seats; seed=0"));
        let game = format!("{} --no-seed --players {seats}", GAMES[1]);
        let result = folder.result(&format!("tournament {bots} {game} --games 24"));
        // Three bots can follow each other in two orders.
        assert_eq!(result["repeats"], 24 - seats * (seats - 1));
        assert!(result["pairs"][0]["low"].as_f64() < Some(0.0), "{result}");
        if seats == 2 {
            let duel = folder.result(&format!("duel {bots} {game} --elo1 200"));
            assert_eq!([&duel["verdict"], &duel["games"]], [&json!("undecided"), &json!(2)]);
            assert!(folder.result(&format!("tournament {bots} {game} --find-best"))["best"].is_null());
        }
    }
}

#[test]
fn a_quick_referee_stops_at_the_first_ctrl_c() {
    let folder = Folder::new();
    let mut run = folder.spawn(
        r#"tournament true false --referee "printf '1\n0\n%.0s%.0s' {P1} {P2}" --games 2000000 --out t"#,
    );
    wait_until(|| folder.games("t") > 0);
    signal(&run, Signal::INT);
    let games = folder.games("t");
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert!(folder.games("t") < games + 500);
}

#[test]
fn a_bot_that_the_referee_mentions_is_not_part_of_it() {
    let folder = with_referees();
    folder.script("highest", &format!("{HIGHEST} # Try it with bot.sh")).script("bot.sh", "echo 0");
    folder.result(&format!("tournament './say 1' './say 2' {} --games 2 --out t", GAMES[0]));
    folder.result("tournament --add ./bot.sh --out t");
    assert_eq!(folder.script("bot.sh", "echo 3").result("tournament --add ./bot.sh --out t")["reused"], 6);
}

#[test]
fn options_that_cannot_hold_are_refused() {
    let folder = with_referees();
    for (options, message) in [
        ("--players 3", "Territory has 2 seats"),
        ("--relay ./relayed --players 9", "2..=8"),
        ("--relay ./relayed --size 9", "cannot be used with"),
        ("--relay ./relayed --referee ./highest", "cannot be used with"),
        ("--relay ./absent", "the referee cannot be run"),
        ("--referee './highest {P1} {P2} {P3}'", "give --players"),
        ("--referee './highest {P1} {P2}' --players 3", "lacks {P3}"),
        ("--referee './highest {P1} {P2} | tail -2'", "sh -c"),
        ("--for soon", "--for"),
    ] {
        assert_says(&folder.run(&format!("tournament true false {options}")).refused(), &[message]);
    }
}

#[test]
fn seeds_leave_nothing_in_the_private_folder() {
    let folder = Folder::new();
    folder.script("count", "ls | wc -l; echo 0");
    folder.result("tournament true false --referee './count {SEED} {PLAYERS}' --games 20 --jobs 1 --out t");
    assert!(records(&folder, "t").iter().all(|game| game["score"][0].as_u64() < Some(4)));
}
