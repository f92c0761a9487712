//! Reports and replays. What needs a browser is in `reports/browser`.

mod contests;
mod replays;
mod report;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::Folder;

/// The records and all that was drawn in the folder `name`, with their text.
fn files(folder: &Folder, name: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for inner in ["", "replays/"] {
        for file in std::fs::read_dir(folder.path(name).join(inner)).into_iter().flatten() {
            let path = file.unwrap().path();
            let file = format!("{inner}{}", path.file_name().unwrap().display());
            if path.is_file() && file != "tiltyard.manifest" {
                files.insert(file, std::fs::read_to_string(path).unwrap());
            }
        }
    }
    assert!(!files.is_empty(), "{name} is empty");
    files
}

/// Deletes all that was drawn in the folder `name`, and checks that `render` brings back the same bytes.
/// Gives the findings.
#[track_caller]
fn redrawn(folder: &Folder, name: &str) -> String {
    let before = files(folder, name);
    for file in before.keys().filter(|file| !file.ends_with(".jsonl")) {
        std::fs::remove_file(folder.path(name).join(file)).unwrap();
    }
    let findings = findings(folder, name);
    assert!(files(folder, name) == before, "{name} was drawn differently");
    for (file, text) in before {
        assert!(
            !text.split(|c: char| !c.is_alphanumeric()).any(|word| ["NaN", "inf"].contains(&word))
                || file.ends_with(".jsonl"),
            "{file}"
        );
    }
    findings
}

/// The findings on the folder `name`, a line each.
fn findings(folder: &Folder, name: &str) -> String {
    let drawn = folder.run(&format!("render {name} --json")).json();
    let line =
        |it: &Value| format!("{} {}\n", it["headline"].as_str().unwrap(), it["detail"].as_str().unwrap());
    drawn["findings"].as_array().unwrap().iter().map(line).collect()
}

/// The lines of a record file after its header.
fn records(folder: &Folder, path: &str) -> Vec<Value> {
    folder.read(path).lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Replaces the lines of a record file after its header.
fn rewrite(folder: &Folder, path: &str, change: impl FnOnce(&mut Vec<Value>)) {
    let mut lines = records(folder, path);
    change(&mut lines);
    let lines: String = lines.iter().map(|line| format!("{line}\n")).collect();
    folder.write(path, format!("{}\n{lines}", folder.read(path).lines().next().unwrap()));
}

#[track_caller]
fn assert_says(text: &str, expected: &str) {
    assert!(text.contains(expected), "no `{expected}` in:\n{text}");
}
