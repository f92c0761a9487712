//! The docs and the help say what the binary does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::Folder;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = [repository(), repository().join("docs")]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

/// A line `...` stands for any lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => {
            printed.first().is_some_and(|first| first.trim_end() == *line) && matches(rest, &printed[1..])
        }
    }
}

/// Each page runs in a new folder that holds `starters`, `examples` and `docs/examples`.
#[test]
fn console_blocks_print_what_they_show() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_tiltyard")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    for page in pages() {
        let folder = Folder::new();
        fs::create_dir(folder.path("docs")).unwrap();
        for copied in ["starters", "examples", "docs/examples"] {
            assert!(
                Command::new("cp")
                    .arg("-R")
                    .arg(repository().join(copied))
                    .arg(folder.path(copied))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().collect();
            let output = Command::new("sh")
                .args(["-c", lines[0]])
                .env("PATH", &path)
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
            // A page may leave the messages out, or show them where they fall.
            let views = [out.clone(), format!("{out}{err}"), format!("{err}{out}")];
            assert!(
                views.iter().any(|view| matches(&lines[1..], &Vec::from_iter(view.lines()))),
                "{page:?}: {}\n{out}{err}",
                lines[0]
            );
            commands += 1;
        }
    }
    assert!(commands > 10);
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            assert!(
                target.contains("://") || page.parent().unwrap().join(target).exists(),
                "{page:?}: {target}"
            );
        }
    }
}

#[test]
fn every_help_has_an_example() {
    let folder = Folder::new();
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = folder.run(&format!("{command} --help")).ok();
        assert!(help.contains("Example"), "tiltyard{command} --help");
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .map_while(|line| line.split_whitespace().next());
        commands.extend(listed.filter(|name| *name != "help").map(|name| format!("{command} {name}")));
    }
    assert!(folder.run("completions bash").ok().contains("tournament"));
    assert_eq!(folder.run("--version").ok(), concat!("tiltyard ", env!("CARGO_PKG_VERSION"), "\n"));
}
