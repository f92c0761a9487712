//! The rules of a folder that is measured afresh.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::*;

fn measure(path: &Path, records: &[&str], files: &[&str]) -> Result<()> {
    let mut folder = Folder::afresh(path, "bench")?;
    for name in records {
        folder.create(name, "numbers", 0, &())?.append(&[1])?;
    }
    folder.publish(files.iter().map(|name| (name, name)))
}

fn listing(path: &Path) -> Vec<String> {
    let names = fs::read_dir(path).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name != "tiltyard.manifest").collect();
    names.sort();
    names
}

#[test]
fn a_new_measurement_replaces_only_what_tiltyard_drew() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path();
    measure(path, &["a", "b"], &["index.html", "plots/a.svg", "tables/a.csv"]).unwrap();
    fs::copy(path.join("a.jsonl"), path.join("baseline.jsonl")).unwrap();
    fs::write(path.join("plots/mine.svg"), "mine").unwrap();

    measure(path, &["a"], &["index.html"]).unwrap();
    assert_eq!(listing(path), ["a.jsonl", "baseline.jsonl", "earlier-1", "index.html", "plots"]);
    assert_eq!(listing(&path.join("plots")), ["mine.svg"]);
    assert_eq!(listing(&path.join("earlier-1")), ["a.jsonl", "b.jsonl"]);

    // Drawing again leaves the records where they are.
    Folder::existing(path).unwrap().publish([("index.html", "again")]).unwrap();
    measure(path, &["a"], &["index.html"]).unwrap();
    let history = ["a.jsonl", "earlier-2/a.jsonl", "earlier-1/a.jsonl"].map(|name| path.join(name));
    assert_eq!(Folder::history(path, "a"), history);
}

#[test]
fn earlier_output_stays_until_the_new_is_whole() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path();
    measure(path, &["a"], &["index.html"]).unwrap();
    fs::write(path.join("notes"), "mine").unwrap();
    let before = (listing(path), fs::read(path.join("a.jsonl")).unwrap());

    let unfinished = Folder::afresh(path, "bench").unwrap();
    unfinished.create("a", "numbers", 1, &()).unwrap();
    drop(unfinished);
    for name in ["notes", "notes/a.svg", "../out", "/out", "a/b/c"] {
        let error = measure(path, &["b"], &["index.html", name]).unwrap_err().to_string();
        assert!(error.contains("earlier-1"), "{error}");
        assert_eq!(listing(&path.join("earlier-1")), ["b.jsonl"]);
        fs::remove_dir_all(path.join("earlier-1")).unwrap();
    }
    assert!(Folder::afresh(path, "study").is_err());
    assert_eq!((listing(path), fs::read(path.join("a.jsonl")).unwrap()), before);
}
