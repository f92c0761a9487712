//! A tournament's or a duel's figures depend on its games, and on nothing else.

use serde_json::json;

use super::*;

const FIELD: &str = "tournament random few=random:budget=8 voronoi --size 8-12 --seed 5";

fn figures(result: &Value) -> [&Value; 3] {
    [&result["games"], &result["standings"], &result["pairs"]]
}

#[test]
fn threads_shards_and_extension_change_nothing() {
    let folder = Folder::new();
    let whole = folder.result(&format!("{FIELD} --games 40 --jobs 1 --out one"));
    assert_eq!(whole["games"], 120);
    assert_eq!(whole["standings"][0]["name"], "voronoi");
    assert_eq!(figures(&folder.result(&format!("{FIELD} --games 40 --jobs 3 --out three"))), figures(&whole));

    assert_ne!(figures(&folder.result(&format!("{FIELD} --games 10 --out grown"))), figures(&whole));
    assert_eq!(figures(&folder.result(&format!("{FIELD} --games 40 --out grown"))), figures(&whole));
    assert_eq!(folder.games("grown"), 120);

    for shard in 1..=3 {
        assert_eq!(
            folder.result(&format!("{FIELD} --games 40 --shard {shard}/3 --out s{shard}"))["games"],
            40
        );
    }
    assert_eq!(figures(&folder.result("merge s3 s1 s2 --out merged")), figures(&whole));
}

#[test]
fn a_merge_counts_no_game_twice_and_names_what_is_missing() {
    let folder = Folder::new();
    for (shard, out) in [("1/3", "a"), ("3/3", "c"), ("1/2", "half")] {
        folder.result(&format!("{FIELD} --games 12 --shard {shard} --out {out}"));
    }
    let run = folder.run("merge a c a --out part --json");
    assert_eq!([&run.json()["games"], &run.json()["missing"]], [24, 12]);
    assert_says(&run.err, &["12 games were there twice", "shard 2/3 is missing 12 games"]);
    assert_eq!(folder.result("merge half --out part")["games"], 30);

    // The tournament's own command plays what no shard brought.
    let completed = folder.result(&format!("{FIELD} --games 12 --out part"));
    assert_eq!(figures(&completed), figures(&folder.result(&format!("{FIELD} --games 12"))));

    folder.result(&format!("{FIELD} --games 12 --shard 2/3 --rocks 20 --out rocky"));
    assert_says(&folder.run("merge a rocky --out mixed").refused(), &["10% rocks there", "20% rocks here"]);
    assert_says(&folder.run("merge a absent --out mixed").refused(), &["no folder absent"]);
    assert_says(&folder.run("merge a c --out a").refused(), &["--shard is 1/3 there"]);
    assert!(!folder.path("mixed").exists());
}

#[test]
fn a_stopped_run_resumes_to_the_result_of_an_unbroken_one() {
    let folder = Folder::new();
    // The bot stalls in a later game for as long as the file `stall` is there.
    let stall = "cd $HERE; [ -e stall ] && [ $(wc -l < $(cat stall)/games.jsonl) -gt 8 ] && touch stalled && sleep 600";
    folder.script("bot", &format!("{START}; {stall}; {PASS}"));
    let command = format!("{FIELD} ./bot --games 10 {PATIENT}");
    let unbroken = folder.result(&command);
    for (out, stop) in [("interrupted", Signal::INT), ("killed", Signal::KILL)] {
        let run = folder.write("stall", out).spawn(&format!("{command} --out {out} --json"));
        wait_until(|| folder.path("stalled").exists());
        assert_says(&folder.run(&format!("{command} --out {out}")).refused(), &["another run"]);
        signal(&run, stop);
        let output = run.wait_with_output().unwrap();
        let kept = folder.games(out);
        assert!((8..60).contains(&kept));
        if stop == Signal::INT {
            assert_eq!(output.status.code(), Some(130));
            assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["games"], kept);
        }
        folder.shell("rm stall").ok();
        let resumed = folder.run(&format!("{command} --out {out} --json"));
        assert_says(&resumed.err, &[&format!("already holds {kept} games")]);
        assert_eq!(figures(&resumed.json()), figures(&unbroken));
        folder.shell("rm stalled").ok();
    }
}

#[test]
fn a_full_disk_loses_only_the_torn_line() {
    let folder = Folder::new();
    let command = format!("{FIELD} --games 60");
    let message =
        folder.shell(&format!("trap '' XFSZ; ulimit -f 20; \"$TILTYARD\" {command} --out t")).refused();
    assert_says(&message, &["cannot write t/games.jsonl"]);
    let torn = folder.read("t/games.jsonl");
    assert!(folder.games("t") > 10);
    assert_eq!(figures(&folder.result(&format!("{command} --out t"))), figures(&folder.result(&command)));
    assert!(folder.read("t/games.jsonl").starts_with(torn.rsplit_once('\n').unwrap().0));
    assert_eq!(folder.games("t"), 180);
}

#[test]
fn perfect_scores_and_all_draws_give_finite_figures() {
    let folder = Folder::new();
    for bots in ["random false", "random:budget=0 random:budget=0"] {
        for command in ["tournament --games 1", "tournament --games 2 --shard 2/2", "duel --max-games 6"] {
            // JSON has no NaN or infinity: they would come out as null.
            let result = folder.result(&format!("{command} {bots} {PATIENT}")).to_string();
            let text = folder.run(&format!("{command} {bots} {PATIENT}")).ok();
            assert!(
                !result.contains("null") && !text.contains("NaN") && !text.contains("inf"),
                "{result}\n{text}"
            );
        }
    }
    assert_says(
        &folder.run(&format!("tournament random false --games 10 {PATIENT}")).ok(),
        &["or more", "or less"],
    );
}

#[test]
fn a_duel_stops_at_the_same_pair_on_any_number_of_threads() {
    let folder = Folder::new();
    let duel = |flags: &str| {
        let mut result = folder.result(&format!("duel --size 10 --elo1 60 {flags}"));
        ["verdict", "games", "llr", "elo", "low", "high"].map(|field| result[field].take())
    };
    let alone = duel("voronoi random --jobs 1 --out one");
    assert!(alone[0] == "stronger" && alone[2].as_f64() > Some(2.94) && alone[4].as_f64() > Some(0.0));
    assert_eq!(duel("voronoi random --jobs 8 --out eight"), alone);
    assert_eq!(duel("voronoi random --max-games 4 --out short")[..2], [json!("undecided"), json!(4)]);
    assert_eq!(duel("voronoi random --out short"), alone);
    assert_eq!(duel("random voronoi")[0], "not-stronger");
    assert_eq!(duel("random random")[0], "not-stronger");
    let text = folder.run("duel new=voronoi old=random --size 10 --elo1 60").ok();
    assert_says(&text, &["new is stronger than old", "for new against old"]);
}

#[test]
fn a_gauntlet_pairs_only_the_first_bot() {
    let result =
        Folder::new().result("tournament voronoi random random random --gauntlet --games 4 --size 9");
    let pairs = result["pairs"].as_array().unwrap();
    assert!(pairs.iter().all(|pair| pair["bot"] == "voronoi") && result["games"] == 12);
    assert_eq!(
        Vec::from_iter(pairs.iter().map(|pair| &pair["opponent"])),
        ["random", "random#2", "random#3"]
    );
}

#[test]
fn labels_stay_text() {
    let folder = Folder::new();
    let labels = ["<script>alert(1)</script>", "=1+1", "../x", "\u{1b}[2J"];
    let command = format!(
        "tournament --games 2 --out in/t {}",
        labels.map(|label| format!("'{label}=random'")).join(" ")
    );
    let result = folder.result(&command);
    assert!(
        labels.iter().all(|label| result["standings"]
            .as_array()
            .unwrap()
            .iter()
            .any(|bot| bot["name"] == *label))
    );
    assert!(!folder.run(&command).ok().contains('\u{1b}'));
    assert_eq!(folder.shell("ls . in").ok(), ".:\nin\n\nin:\nt\n");
    for file in folder.shell("find in -type f").ok().lines() {
        let text = folder.read(file);
        match file.rsplit('.').next().unwrap() {
            "html" | "svg" => assert!(!text.contains("<script>alert"), "{file:?}"),
            "csv" => assert!(text.split([',', '\n', '"']).all(|cell| !cell.starts_with('=')), "{file:?}"),
            _ => {}
        }
    }
}

#[test]
fn absurd_requests_are_refused_at_once() {
    let folder = Folder::new();
    folder.write("ragged", "0..\n.1\n");
    let crowd = format!("tournament {}", "random ".repeat(501));
    for (command, message) in [
        ("tournament random", "2 to 500 bots, not 1"),
        (&crowd, "2 to 500 bots, not 501"),
        ("tournament random random --games 18446744073709551615", "the limit is 20000000"),
        ("tournament random random --games 0", "--games"),
        ("tournament random random --shard 0/3", "I from 1 to N"),
        ("tournament random random --shard 4/3", "I from 1 to N"),
        ("tournament random random --size 513", "up to 512"),
        ("tournament random random --size 1", "two cells"),
        ("tournament random random --board ragged", "ragged, line 2"),
        ("tournament random random --out ragged", "is a file"),
        ("duel random random --max-games 99999999999", "the limit is 20000000"),
        ("duel random random --elo0 5 --elo1 -5", "must be above"),
        ("duel random random --elo1 nan", "between -800 and 800"),
        ("duel random random --alpha 0", "error rates"),
    ] {
        assert_says(&folder.run(command).refused(), &[message]);
    }
    assert!(!folder.path("results").exists());
}

#[test]
fn a_gauntlet_of_500_bots_is_rated_and_drawn() {
    let (folder, bots) =
        (Folder::new(), Vec::from_iter((0..500).map(|bot| format!("b{bot}=random"))).join(" "));
    let result = folder.result(&format!("tournament {bots} --gauntlet --games 2 --size 4 --out t"));
    assert_eq!(result["pairs"].as_array().unwrap().len(), 499);
    assert!(folder.read("t/index.html").contains("b499"));
}
