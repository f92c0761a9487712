//! The main report, and the pages of timings and of a study.

use serde_json::json;

use super::{assert_says, findings, redrawn, rewrite};
use crate::support::Folder;

#[test]
fn the_report_covers_everything_and_leads_with_any_fault() {
    let folder = Folder::new();
    assert_says(&folder.run("report --quick --games 2").ok(), "Report: results/index.html");
    let clean = redrawn(&folder, "results");
    assert!(clean.starts_with("No fault was found"), "{clean}");
    let page = folder.read("results/index.html");
    for problem in folder.run("list --json").json()["problems"].as_array().unwrap() {
        assert_says(&page, &format!("href=\"{}-ranking.svg\"", problem["name"].as_str().unwrap()));
    }
    for plot in ["ratings", "effort", "parts"] {
        assert_says(&page, &folder.read(&format!("results/{plot}.svg")));
    }
    assert_says(&folder.read("results/game.svg"), "<path");
    folder.run("replay results 1 --set terrain").ok();

    rewrite(&folder, "results/checks.jsonl", |checks| {
        let stage = |name, got| json!({"name": name, "expected": "#x.#", "got": got});
        checks[0]["disagreement"] = json!({
            "culprit": "sweep", "verdict": "wrong-answer", "input": "", "expected": "", "got": "", "detail": "",
            "stages": [stage("the start", "#x.#"), stage("tilt 1 (west)", "#.x#")],
        });
        checks[1]["useful"] = json!(0);
    });
    let faulty = findings(&folder, "results");
    assert!(faulty.starts_with("sweep gives a wrong answer on a case of marbles."), "{faulty}");
    assert_says(&faulty, "first parts from the reference at tilt 1 (west).");
    assert_says(&faulty, "exercised nothing");
    assert_says(
        &folder.read("results/index.html"),
        "data-marks=\"1,2,M1.05 0.05h.9v.9h-.9zM2.05 0.05h.9v.9h-.9z\"",
    );
}

#[test]
fn a_bot_that_wins_only_on_large_boards_is_found_out() {
    let folder = Folder::new();
    folder.run("tournament a=random b=random --games 90 --size 4-12 --out t").ok();
    let records =
        folder.read("t/games.jsonl").replacen(r#""experiment":"tournament""#, r#""experiment":"report""#, 1);
    std::fs::create_dir(folder.path("r")).unwrap();
    folder.write("r/terrain.jsonl", records);
    rewrite(&folder, "r/terrain.jsonl", |games| {
        for game in games {
            let is_large = game["size"][0].as_u64().unwrap() * game["size"][1].as_u64().unwrap() > 60;
            game["score"] = json!(if is_large == (game["bots"][0] == 0) { [1, 0] } else { [0, 1] });
        }
    });
    let findings = findings(&folder, "r");
    assert_says(&findings, "The board size matters:");
    assert_says(&findings, "a took 0% on small boards and 100% on large ones");
    for plot in ["board-size", "rock-density", "distance-between-the-starts"] {
        assert_says(&folder.read("r/index.html"), &folder.read(&format!("r/{plot}.svg")));
    }
}

#[test]
fn the_findings_on_speed_follow_the_samples() {
    let folder = Folder::new();
    folder.run("bench scrabble-score --quick --out b").ok();
    redrawn(&folder, "b");
    let with = |table: f64, twin: f64, disturbed: usize| {
        rewrite(&folder, "b/timings.jsonl", |timings| {
            for timed in timings {
                for rival in timed["rivals"].as_array_mut().unwrap() {
                    rival["solve"] = json!(vec![if rival["name"] == "table" { table } else { 1.0 }; 6]);
                    rival["disturbed"] = json!(disturbed);
                    rival["counts"] = json!({"instructions": 1e6, "branch_misses": 1e3});
                }
                timed["twin"] = json!(vec![twin * table; if timed["usual"] == true { 6 } else { 0 }]);
            }
        });
        findings(&folder, "b")
    };
    let clear = with(0.25, 1.0, 0);
    assert_says(&folder.read("b/scrabble-score-counts.csv"), "plain,1000,words,map,1000,1");
    assert_says(&clear, "table is the fastest at scrabble-score.");
    assert_says(&clear, "4× as fast as map (95% interval 4× to 4×)");
    assert_says(&clear, "The timings are steady.");
    assert_says(&with(0.25, 1.0, 3), "The timings are noisy");
    let level = with(1.0, 1.5, 0);
    assert_says(&level, "could not be told apart at scrabble-score.");
    assert_says(&level, "The timings are noisy");
}

#[test]
fn a_study_draws_survival_curves_and_says_what_it_left_out() {
    let folder = Folder::new();
    folder.run("study scrabble-score --trials 3 --cases 100 --out s").ok();
    assert_says(&redrawn(&folder, "s"), "libFuzzer was left out");
    assert_says(&folder.read("s/survival-cases.svg"), "edge-leaning");
}
