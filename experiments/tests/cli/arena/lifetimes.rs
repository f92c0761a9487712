//! Nothing that a bot starts outlives its game, or tiltyard.

use rustix::process::kill_process_group;

use super::*;

/// Starts a child that ignores every signal that it can and, on Linux, one that leaves the group.
const BROOD: &str = r#"cd $HERE; trap '' INT TERM HUP
sleep 600 & echo $! $$ >> pids
if [ "$(uname)" = Linux ]; then setsid sleep 600 & echo $! >> pids; fi"#;

#[test]
fn a_bot_that_ignores_finish_is_killed_with_its_children() {
    let folder = Folder::new();
    folder.script("bot", &format!("{BROOD}\n{START}; {PASS}; sleep 600"));
    assert_eq!(folder.result(&format!("tournament ./bot random --games 6 {PATIENT}"))["games"], 6);
    assert!(folder.pids().len() >= 12 && folder.pids().iter().all(is_gone));
}

#[test]
fn no_bot_outlives_tiltyard_whatever_stops_it() {
    for (command, stop) in [
        ("tournament ./bot ./bot --jobs 2", Signal::INT),
        ("tournament ./bot ./bot --jobs 2", Signal::TERM),
        ("tournament ./bot ./bot --jobs 2", Signal::KILL),
        ("territory play ./bot random", Signal::INT),
        ("territory test ./bot", Signal::KILL),
    ] {
        let folder = Folder::new();
        folder.script("bot", &format!("{BROOD}\ntouch ready; sleep 600"));
        let mut run = folder.spawn(&format!("{command} --move-ms 600000"));
        wait_until(|| folder.path("ready").exists());
        kill_process_group(Pid::from_child(&run), stop).unwrap();
        let status = run.wait().unwrap();
        assert!(stop != Signal::INT || status.code() == Some(130), "{command}: {status}");
        wait_until(|| folder.pids().iter().all(is_gone));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_watched_while_a_wrappers_child_runs() {
    let folder = Folder::new();
    folder.script("wrapper", "python3 -c 'import time; kept = b\"x\" * 60_000_000; time.sleep(600)'; echo 0");
    let run =
        folder.run("check marbles --memory-mb 32 --time-ms 600000 --cases 1 --shrink-seconds 0 -- ./wrapper");
    assert_eq!(run.status, Some(1));
    assert_says(&run.out, &["memory"]);
}

#[test]
fn many_games_need_few_file_descriptors() {
    let folder = Folder::new();
    folder.script("bot", &format!("{START}; {PASS}"));
    let games = format!("tournament ./bot ./bot false --games 60 --jobs 1 {PATIENT}");
    assert_says(&folder.shell(&format!("ulimit -n 32; \"$TILTYARD\" {games}")).ok(), &["180 games"]);
}

#[test]
fn a_program_that_changes_in_mid_run_stops_it() {
    let folder = Folder::new();
    folder.script("bot", &format!("{START}; [ $w = 9 ] && touch -t 200001010000 bot; {PASS}"));
    let message =
        folder.run(&format!("tournament ./bot random --jobs 1 --size 9 --out t {PATIENT}")).refused();
    assert_says(&message, &["bot was changed during the run"]);
    assert_eq!(folder.games("t"), 1);
}
