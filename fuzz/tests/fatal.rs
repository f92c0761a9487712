//! A rival that never returns is a finding with a saved case.

use std::process::Command;
use std::{env, fs};

#[test]
fn the_rival_is_named_and_its_case_saved() {
    // `cargo test` builds the examples beside the tests.
    let target = env::current_exe().unwrap().parent().unwrap().with_file_name("examples/fatal");
    let run = |flags: &[&str]| {
        let output =
            Command::new(&target).args(flags).arg("-exact_artifact_path=/dev/null").output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    for (bug, verdict, limit) in [
        ("loops", "time", "-seed=1"),
        ("aborts", "crash", "-seed=1"),
        ("overflows", "crash", "-seed=1"),
        ("hoards", "memory", "-rss_limit_mb=500"),
    ] {
        let (is_fine, errors) = run(&[&format!("--bug={bug}"), limit]);
        assert!(!is_fine && errors.contains(&format!("{bug}: {verdict} on this case\n\n7\n")), "{errors}");
        let command =
            errors.lines().find_map(|line| line.strip_prefix("Or with the command line: ")).unwrap();
        let (_, case) = command.split_once("check fatal --case ").unwrap();
        let case = case.rsplit_once(' ').unwrap().0.trim_matches('\'');
        assert_eq!(fs::read_to_string(case).unwrap(), "7\n");
        assert!(run(&[&format!("--case={case}")]).0);
        fs::remove_file(case).unwrap();
    }
}
