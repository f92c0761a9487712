//! The main report, and the pages of timings and of a study.

use serde_json::json;

use super::{assert_says, findings, redrawn, rewrite};
use crate::support::Folder;

#[test]
fn the_report_covers_everything_and_leads_with_any_fault() {
    let folder = Folder::new();
    assert_says(&folder.run("report --quick").ok(), "Report: results/index.html");
    let clean = redrawn(&folder, "results");
    assert!(clean.starts_with("No fault was found"), "{clean}");
    let page = folder.read("results/index.html");
    for problem in folder.run("list --json").json()["problems"].as_array().unwrap() {
        assert_says(&page, &format!("href=\"{}-ranking.svg\"", problem["name"].as_str().unwrap()));
    }
    for plot in ["ratings", "effort", "parts", "board-size", "rock-density", "distance-between-the-starts"] {
        assert_says(&page, &folder.read(&format!("results/{plot}.svg")));
    }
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
fn the_findings_on_speed_follow_the_samples() {
    let folder = Folder::new();
    folder.run("bench marbles --quick --out b").ok();
    redrawn(&folder, "b");
    let with = |sweep: f64, twin: f64| {
        rewrite(&folder, "b/timings.jsonl", |timings| {
            for timed in timings {
                for rival in timed["rivals"].as_array_mut().unwrap() {
                    rival["solve"] = json!(vec![if rival["name"] == "sweep" { sweep } else { 1.0 }; 6]);
                }
                timed["twin"] = json!(vec![twin; if timed["usual"] == true { 6 } else { 0 }]);
            }
        });
        findings(&folder, "b")
    };
    let clear = with(0.25, 1.0);
    assert_says(&clear, "sweep is the fastest at marbles.");
    assert_says(&clear, "4× as fast as naive (95% interval 4× to 4×)");
    assert_says(&clear, "The timings are steady.");
    let level = with(1.0, 1.5);
    assert_says(&level, "could not be told apart at marbles.");
    assert_says(&level, "The timings are noisy");
}

#[test]
fn a_study_draws_survival_curves_and_says_what_it_left_out() {
    let folder = Folder::new();
    folder.run("study scrabble-score --trials 3 --cases 100 --out s").ok();
    assert_says(&redrawn(&folder, "s"), "libFuzzer was left out");
    assert_says(&folder.read("s/survival-cases.svg"), "edge-leaning");
}
