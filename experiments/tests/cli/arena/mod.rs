//! Games between bots, with real programs and real signals.

mod evidence;
mod fairness;
mod fewer_games;
mod leagues;
mod lifetimes;
mod looking;
mod programs;
mod protocol_test;
mod records;
mod referees;
mod results;
mod reuse;
mod tuning;

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

use crate::support::{Folder, Run};

pub const TILTYARD: &str = env!("CARGO_BIN_EXE_tiltyard");
const STARTERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../starters");
/// For games in which no bot should lose on time, however busy the machine.
const PATIENT: &str = "--move-ms 60000";

/// Shell code that reads the start of a game, and shell code that then passes to its end.
const START: &str = "read w; read h; read x; read y";
const PASS: &str = "while echo PASS && read reply && [ $reply = PASS ]; do :; done";

pub trait Arena {
    fn script(&self, name: &str, code: &str) -> &Self;
    fn compile(&self, name: &str, source: &str) -> &Self;
    fn result(&self, arguments: &str) -> Value;
    fn spawn(&self, arguments: &str) -> Child;
    fn shell(&self, code: &str) -> Run;
    fn games(&self, out: &str) -> usize;
    fn pids(&self) -> Vec<Pid>;
}

impl Arena for Folder {
    fn script(&self, name: &str, code: &str) -> &Self {
        // Were we to open it, a child that another test is starting could hold it open, and it could not be run.
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod 755 "$0""#;
        assert!(
            Command::new("sh").args(["-c", write]).arg(self.path(name)).arg(code).status().unwrap().success()
        );
        self
    }

    fn compile(&self, name: &str, source: &str) -> &Self {
        self.write(&format!("{name}.c"), source).shell(&format!("cc -Wall -Werror -o {name} {name}.c")).ok();
        self
    }

    /// The JSON of a run that must succeed.
    #[track_caller]
    fn result(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).ok()).unwrap()
    }

    /// Starts `tiltyard` in a process group of its own, as a shell would.
    fn spawn(&self, arguments: &str) -> Child {
        use std::os::unix::process::CommandExt;
        let mut command = Command::new(TILTYARD);
        command
            .current_dir(self.path(""))
            .args(shlex::split(arguments).unwrap())
            .process_group(0)
            .env("HERE", self.path(""));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs shell code, in which `$TILTYARD` is the binary.
    fn shell(&self, code: &str) -> Run {
        let mut command = Command::new("sh");
        let output = command
            .args(["-c", code])
            .env("TILTYARD", TILTYARD)
            .env("HERE", self.path(""))
            .current_dir(self.path(""))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The whole lines below the header in the records of `out`.
    fn games(&self, out: &str) -> usize {
        let records = std::fs::read(self.path(out).join("games.jsonl")).unwrap_or_default();
        records.iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1)
    }

    /// The processes that wrote their numbers to the file `pids`.
    fn pids(&self) -> Vec<Pid> {
        let pids = std::fs::read_to_string(self.path("pids")).unwrap_or_default();
        pids.split_whitespace().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
    }
}

/// Shell code that plays as the built-in bot whose name the shell code `name` gives.
fn serve(name: &str) -> String {
    format!("exec '{TILTYARD}' territory bot {name}")
}

/// The wins, draws, losses and forfeits of the bot called `name`.
#[track_caller]
fn tally(result: &Value, name: &str) -> [u64; 4] {
    let bot = result["standings"].as_array().unwrap().iter().find(|bot| bot["name"] == name).unwrap();
    ["wins", "draws", "losses", "forfeits"].map(|field| bot[field].as_u64().unwrap())
}

/// The helper processes from which `run` starts programs.
#[cfg(target_os = "linux")]
pub fn supervisors(run: &Child) -> Vec<Pid> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", run.id())).unwrap();
    let lists: String =
        threads.map(|it| std::fs::read_to_string(it.unwrap().path().join("children")).unwrap()).collect();
    lists.split_whitespace().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
}

#[track_caller]
pub fn wait_until(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

pub fn is_gone(pid: &Pid) -> bool {
    test_kill_process(*pid).is_err()
}

#[track_caller]
pub fn assert_says(text: &str, pieces: &[&str]) {
    assert!(pieces.iter().all(|piece| text.contains(piece)), "expected {pieces:?} in:\n{text}");
}
