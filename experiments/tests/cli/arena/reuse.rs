//! Old games never stand for a changed bot.

use serde_json::json;

use super::*;

const SMALL: &str = "--size 10 --move-ms 60000";
const WEAK: &str = "random:budget=0";

/// A folder with `./bot`, which plays as the built-in bot that the file `lib/style` names. Its text does
/// not mention that file, so only its play can show a change.
fn with_loading_bot(style: &str) -> Folder {
    let folder = Folder::new();
    folder.shell("mkdir lib").ok();
    folder.script("bot", &serve("$(cat li?/st*)")).write("lib/style", style);
    folder
}

fn origins(result: &Value) -> Value {
    json!([result["reused"], result["played"]])
}

#[test]
fn a_finished_duel_is_played_again_and_its_records_are_kept() {
    for out in ["", "--out mine"] {
        let (folder, duel) = (with_loading_bot(WEAK), format!("duel ./bot random --elo1 200 {SMALL} {out}"));
        let before = folder.result(&duel);
        let path = before["out"].as_str().unwrap();
        let records = folder.read(&format!("{path}/games.jsonl"));
        let after = folder.write("lib/style", "voronoi").result(&duel);
        assert_eq!([&before["verdict"], &after["verdict"]], ["not-stronger", "stronger"]);
        assert_eq!((&after["out"], &after["reused"]), (&before["out"], &json!(0)));
        assert_eq!(folder.read(&format!("{path}/earlier-1/games.jsonl")), records);
        assert_says(
            &folder.run(&format!("render {path}/earlier-1")).ok(),
            &["./bot is not stronger than random"],
        );
    }
}

#[test]
fn an_extension_reuses_the_games_of_unchanged_bots_only() {
    let folder = with_loading_bot(WEAK);
    let play =
        |games| folder.result(&format!("tournament ./bot random cross --games {games} {SMALL} --out t"));
    play(4);
    assert_eq!(origins(&play(6)), json!([12, 6]));
    folder.write("lib/style", "voronoi");
    let changed = play(8);
    assert_eq!(origins(&changed), json!([6, 18]));
    assert_eq!(
        changed["pairs"],
        folder.result(&format!("tournament ./bot random cross --games 8 {SMALL}"))["pairs"]
    );
}

#[test]
fn a_data_file_that_was_missing_is_noticed() {
    let folder = Folder::new();
    folder.script("bot", &format!("[ -e data ] || {{ read w; exit 1; }}; {}", serve("voronoi")));
    let play = |games| folder.result(&format!("tournament ./bot random --games {games} {SMALL}"));
    assert_eq!(tally(&play(4), "./bot"), [0, 0, 4, 4]);
    folder.write("data", "");
    assert_eq!(tally(&play(6), "./bot"), [6, 0, 0, 0]);
}

#[test]
fn a_changed_file_among_the_arguments_counts_even_if_no_move_shows_it() {
    let folder = Folder::new();
    folder.script("bot", &serve("voronoi")).write("w.txt", "1");
    let play =
        |games| folder.result(&format!("tournament './bot --weights=w.txt' random --games {games} {SMALL}"));
    play(2);
    folder.write("w.txt", "2");
    assert_eq!(origins(&play(4)), json!([0, 4]));
}

#[test]
fn a_second_java_class_counts_even_if_no_move_shows_it() {
    let folder = Folder::new();
    let helper = |note: &str| {
        format!(
            "class Helper {{ static String note = \"{note}\"; static String move() {{ return \"PASS\"; }} }}"
        )
    };
    folder.write(
        "Bot.java",
        "public class Bot { public static void main(String[] a) { System.out.println(Helper.move()); } }",
    );
    let play = |note: &str, games: u32| {
        folder.write("Helper.java", helper(note)).shell("javac Bot.java Helper.java").ok();
        folder.result(&format!("tournament 'java Bot' random --games {games} {SMALL} --start-ms 60000"))
    };
    play("old", 2);
    assert_eq!(origins(&play("new", 4)), json!([0, 4]));
}

#[test]
fn a_changed_module_or_data_file_counts_even_if_no_move_shows_it() {
    let folder = Folder::new();
    folder.shell("mkdir -p mia/ideas").ok();
    let starter = std::fs::read_to_string(format!("{STARTERS}/bot.py")).unwrap();
    folder.write("mia/bot.py", starter.replace("import sys", "import sys\nfrom ideas import search"));
    folder
        .write("mia/ideas/search.py", "BOOK = 'book.txt'")
        .write("book.txt", "1")
        .write("mia/notes.txt", "1");
    let play =
        |games| folder.result(&format!("tournament 'python3 mia/bot.py' random --games {games} {SMALL}"));
    play(2);
    for (games, file, reused) in [(4, "mia/notes.txt", 2), (6, "book.txt", 0), (8, "mia/ideas/search.py", 0)]
    {
        folder.write(file, "2");
        assert_eq!(play(games)["reused"], reused, "{file}");
    }
}

#[test]
fn a_bot_whose_argument_is_its_own_log_resumes_and_keeps_the_log() {
    for out in ["", "--out t"] {
        let folder = Folder::new();
        folder.script("bot", &format!("echo $$ >> $1; {}", serve("voronoi"))).write("bot.log", "old\n");
        let play = |games| {
            folder.result(&format!("tournament './bot bot.log' random --games {games} {SMALL} {out}"))
        };
        play(2);
        assert_eq!([origins(&play(4)), origins(&play(6))], [json!([2, 2]), json!([4, 2])]);
        assert!(folder.read("bot.log").lines().count() > 6);
    }
}

#[test]
fn games_that_cannot_be_verified_are_said_to_be_reused() {
    for seed in ["$$", "$(date +%s)"] {
        let folder = Folder::new();
        folder.script("bot", &serve(&format!("random --seed {seed}")));
        let command = |games| format!("tournament ./bot cross --games {games} {SMALL} --json");
        folder.run(&command(2)).ok();
        std::thread::sleep(Duration::from_secs(1));
        let run = folder.run(&command(4));
        assert_eq!(
            (&run.json()["unverified"], &run.json()["reused"]),
            (&json!(["./bot"]), &json!(2)),
            "{seed}"
        );
        assert_says(&run.err, &["reused unverified"]);
    }
}

#[test]
fn losses_on_time_are_played_again_before_a_run_goes_on() {
    let folder = with_loading_bot("voronoi");
    let play = |games| folder.result(&format!("tournament ./bot random --games {games} {SMALL} --out t"));
    play(4);
    let mut lines: Vec<Value> =
        folder.read("t/games.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    for game in &mut lines[1..3] {
        game["forfeit"] = json!({"player": game["bots"][0], "reason": "time", "detail": "late"});
        game["score"] = json!(null);
    }
    folder.write("t/games.jsonl", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    let resumed = play(6);
    assert_eq!((origins(&resumed), tally(&resumed, "./bot")), (json!([2, 4]), [6, 0, 0, 0]));
    assert_eq!(folder.games("t/earlier-1"), 4);
}

#[test]
fn a_merge_takes_the_new_games_of_a_shard_that_was_played_again() {
    let folder = with_loading_bot(WEAK);
    let merge = || {
        for shard in 1..=2 {
            folder.result(&format!(
                "tournament ./bot random --games 4 {SMALL} --shard {shard}/2 --out s{shard}"
            ));
        }
        tally(&folder.result("merge s1 s2 --out whole"), "./bot")[0]
    };
    assert_eq!(merge(), 0);
    folder.write("lib/style", "voronoi");
    assert_eq!(merge(), 4);
}
