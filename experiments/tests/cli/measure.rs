//! `tiltyard bench` and `tiltyard study`. Nothing here depends on how fast the machine is.

use std::process::Command;

use serde_json::Value;

use crate::support::Folder;

#[test]
fn a_bench_ranks_every_rival_and_finds_what_changed_in_saved_records() {
    let folder = Folder::new();
    let first = folder.run("bench scrabble-score --quick --out before --json").json();
    let race = &first["problems"][0];
    assert_eq!(
        race["ranking"].as_array().unwrap().len(),
        race["problem"]["rivals"].as_array().unwrap().len()
    );
    assert!(folder.read("before/index.html").contains("<svg"));

    let saved = folder.read("before/timings.jsonl");
    let scale_reference = |factor: f64| {
        let scaled = saved.lines().enumerate().map(|(line, text)| {
            let mut record: Value = serde_json::from_str(text).unwrap();
            if line == 0 {
                record["settings"]["build"]["kept"].take();
            } else {
                let samples = record["rivals"][0]["solve"].as_array_mut().unwrap();
                samples.iter_mut().for_each(|sample| *sample = (sample.as_f64().unwrap() * factor).into());
            }
            format!("{record}\n")
        });
        folder.write("before/timings.jsonl", scaled.collect::<String>());
    };
    for (factor, status) in [(1e-6, 1), (1e6, 0)] {
        scale_reference(factor);
        let run = folder.run("bench scrabble-score --quick --algo map --compare before --fail-if-slower");
        assert!(run.status == Some(status) && run.out.contains("could not be timed side by side"), "{run:?}");
    }
    assert!(
        folder.run("bench marbles --quick --compare before --fail-if-slower").refused().contains("nothing")
    );
    let second = folder.run("bench scrabble-score --quick --compare before --json").json();
    let faster = |change: &&Value| {
        change["before"]["value"].as_f64().unwrap() > 1e3 * change["after"]["value"].as_f64().unwrap()
    };
    let changed: Vec<&Value> =
        second["changes"]["changed"].as_array().unwrap().iter().filter(faster).collect();
    assert_eq!(changed.len(), race["workloads"].as_array().unwrap().len());
    assert!(changed.iter().all(|change| change["rival"] == race["problem"]["rivals"][0]["name"]));
    assert!(folder.run("bench scrabble-score --compare before --seed 1").refused().contains("--seed 0"));
}

#[test]
fn a_change_of_the_machine_is_told_from_one_of_the_code_by_running_the_earlier_build_again() {
    const BENCH: &str = "bench scrabble-score --quick --algo map --workload plain";
    let folder = Folder::new();
    std::fs::create_dir(folder.path("cache")).unwrap();
    folder.run(&format!("{BENCH} --out before")).ok();
    // As if the machine had been a million times as fast.
    let faster = r#"sed -uE ':a; s/("solve":\[(1e-15,)*)[0-9]*\.[-0-9e]*/\11e-15/; ta'"#;
    let edit = format!("{faster} -i before/timings.jsonl");
    assert!(Command::new("sh").args(["-c", &edit]).current_dir(folder.path(".")).status().unwrap().success());
    let slowdown = || {
        let changes = folder.run(&format!("{BENCH} --compare before --json")).json()["changes"].take();
        assert!(changes["drift"].as_f64() > Some(1e3), "{changes}");
        assert_ne!(changes["changed"][0]["is_side_by_side"], false, "{changes}");
        changes["changed"][0]["ratio"]["value"].as_f64().unwrap_or(1.0)
    };
    assert!(slowdown() < 100.0);

    // As if the code had been.
    let kept = folder.path("cache/tiltyard/timed").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(kept, format!("#!/bin/sh\n'{}' \"$@\" | {faster}\n", env!("CARGO_BIN_EXE_tiltyard")))
        .unwrap();
    assert!(slowdown() > 1e3);
}

#[test]
fn a_study_keeps_the_trials_that_found_nothing() {
    let folder = Folder::new();
    let run = folder.run("study marbles --trials 2 --cases 1 --trial-ms 60000 --json");
    assert!(run.err.contains("libFuzzer is left out"));
    assert!(folder.read("results/study/index.html").contains("no fuzz crate"));
    let study = run.json();
    let bugs = study["bugs"].as_array().unwrap().len();
    let [blind, uniform, edges] = &study["methods"].as_array().unwrap()[..] else { panic!("{study}") };
    assert_eq!((&blind["trials"]["count"], &blind["trials"]["found"]), (&(2 * bugs).into(), &0.into()));
    assert!(uniform["trials"]["found"].as_u64() > Some(0) && edges["trials"]["found"].as_u64() > Some(0));
}

#[test]
fn one_trial_makes_no_claim_and_a_method_that_gave_up_is_a_bound() {
    let folder = Folder::new();
    let study =
        folder.run("study scrabble-score --trials 1 --cases 300 --method blind --out one --json").json();
    assert_eq!(study["methods"].as_array().unwrap().len(), 2);
    assert!(
        study["soonest"].is_null()
            && study["methods"].as_array().unwrap().iter().all(|it| it["slower"].is_null())
    );
    let page = folder.read("one/index.html");
    assert!(page.contains("too few trials") && !page.contains("method finds"));

    let table = folder.run("study scrabble-score --trials 5 --cases 300 --trial-ms 60000 --out five").ok();
    assert!(table.lines().last().unwrap().contains("  at least "), "{table}");
    assert!(folder.read("five/methods.svg").contains("blind bytes (at least)"));
    let page = folder.read("five/index.html");
    assert!(page.contains("The hardest shallow bug was ") && page.contains("random printable characters"));
}
