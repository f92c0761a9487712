//! A stranger's command line. Linked under the name `mine`, this program is that command line.

mod problems;

use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use libtest_mimic::{Arguments, Trial};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;
use tiltyard_harness::command::Status;
use tiltyard_harness::{App, Visitor, assert_rivals_agree, interrupt};

use self::problems::{Greatest, Length, Wrong};

/// Never looks for Ctrl-C
#[derive(clap::Args)]
struct Stuck {}

fn main() -> ExitCode {
    // Helper processes have other names, but they inherit the variable.
    if std::env::var_os("FAULT").is_some() {
        let mut app = App::new();
        app.visit::<Length>();
        app.visit::<Greatest>();
        app.command("stuck", |Stuck {}, _| {
            interrupt::defer();
            std::fs::write("ready", "")?;
            std::thread::sleep(Duration::from_secs(600));
            Ok(Status::Done)
        });
        return app.run();
    }
    macro_rules! trials {
        ($($test:ident),+) => { vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),+] };
    }
    let trials = trials![
        it_goes_by_its_own_name_and_has_only_its_own_problems,
        a_rival_that_never_returns_is_a_finding_with_a_saved_case,
        a_kill_that_does_not_repeat_is_nobodys_fault,
        a_failing_rival_is_neither_timed_nor_ranked,
        only_the_reference_shows_which_rival_is_wrong,
        a_report_leads_with_a_rival_that_takes_its_process_down,
        answers_may_be_judged_by_a_function,
        the_one_line_test_fails_with_a_small_case,
        a_second_ctrl_c_ends_any_command
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

struct Mine(TempDir);

impl Mine {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        std::os::unix::fs::symlink(std::env::current_exe().unwrap(), folder.path().join("mine")).unwrap();
        Self(folder)
    }

    fn command(&self, fault: &str, arguments: &str) -> Command {
        let mut command = Command::new(self.0.path().join("mine"));
        command.args(shlex::split(arguments).unwrap()).env("FAULT", fault).current_dir(&self.0);
        command
    }

    /// Standard output and standard error of a run that must end with `status`.
    #[track_caller]
    fn run(&self, fault: &str, arguments: &str, status: i32) -> [String; 2] {
        let output = self.command(fault, arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{fault}: {arguments}\n{out}{err}");
        [out, err]
    }

    /// The case that `messages` say was saved.
    #[track_caller]
    fn saved_case(&self, messages: &str) -> String {
        let again = messages.split_once("Run it again: mine check length --case ").expect(messages).1;
        std::fs::read_to_string(self.0.path().join(again.split_whitespace().next().unwrap())).unwrap()
    }
}

fn it_goes_by_its_own_name_and_has_only_its_own_problems() {
    let mine = Mine::new();
    for arguments in ["--help", "check --help", "bench --help", "study --help", "list", "completions bash"] {
        let [text, _] = mine.run("", arguments, 0);
        assert!(text.contains("mine") || text.contains("length"), "{text}");
        assert!(
            ["tiltyard", "erritory", "{name}", "{problem}"].iter().all(|word| !text.contains(word)),
            "{text}"
        );
    }
    assert!(mine.run("", "bench greatest", 2)[1].contains("no workload"));
    // What a rival prints is no result, and disturbs none.
    let [json, _] = mine.run("print", "report --quick --json", 0);
    assert_eq!(json.parse::<Value>().unwrap()["findings"][0]["fault"], false);
}

fn a_rival_that_never_returns_is_a_finding_with_a_saved_case() {
    for (fault, verdict, detail) in [
        ("loop", "time", "had not finished after 200 ms"),
        ("sleep", "time", "had not finished"),
        ("overflow", "crash", "overflowed its stack"),
        ("abort", "crash", "SIGABRT"),
        ("exit", "crash", "exited with status 0"),
        ("killed", "crash", "SIGKILL"),
        ("panic", "crash", "a seven"),
    ] {
        let mine = Mine::new();
        let [json, messages] = mine.run(fault, "check length --time-ms 200 --json", 1);
        let finding = json.parse::<Value>().unwrap()["disagreement"].take();
        assert_eq!([&finding["culprit"], &finding["verdict"], &finding["input"]], ["faulty", verdict, "7"]);
        assert!(finding["detail"].as_str().unwrap().contains(detail), "{finding}");
        assert_eq!(mine.saved_case(&messages), "7\n");
    }
}

fn a_kill_that_does_not_repeat_is_nobodys_fault() {
    let mine = Mine::new();
    let [out, _] = mine.run("killed-once", "check length --cases 200 --jobs 1", 0);
    assert!(mine.0.path().join("killed").exists() && out.contains("agree on 200 cases"), "{out}");
}

fn a_failing_rival_is_neither_timed_nor_ranked() {
    for (fault, deed) in [
        ("wrong", "gives a wrong answer"),
        ("panic", "crashes"),
        ("overflow", "crashes"),
        ("loop", "runs out of time"),
    ] {
        let mine = Mine::new();
        let [table, messages] = mine.run(fault, "bench length --quick --time-ms 500", 1);
        assert!(
            table.contains("WRONG") && messages.contains(&format!("faulty {deed} on rising with 9 digits"))
        );
        assert_eq!(mine.saved_case(&messages), "012345678\n");
        let page = std::fs::read_to_string(mine.0.path().join("results/bench/index.html")).unwrap();
        assert!(page.contains(&format!("faulty {deed}")));
        let [json, _] = mine.run(fault, "bench length --quick --time-ms 500 --json", 1);
        let ranking = json.parse::<Value>().unwrap()["problems"][0]["ranking"].to_string();
        assert!(ranking.contains("len") && !ranking.contains("faulty"), "{ranking}");
    }
}

fn only_the_reference_shows_which_rival_is_wrong() {
    let disputed = json!([[["faulty", "len"], 9]]);
    for (reference, wrong, disputed) in [
        ("slow", json!([["faulty", 9]]), &json!([])),
        ("far-too-slow", json!([]), &disputed),
        ("panic", json!([["count", 9]]), &disputed),
        ("abort", json!([["count", 9]]), &disputed),
    ] {
        let mine = Mine::new();
        let mut bench = mine.command("wrong", "bench length --time-ms 1000 --json");
        let output = bench.env("REFERENCE", reference).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{reference}: {output:?}");
        let race = serde_json::from_slice::<Value>(&output.stdout).unwrap()["problems"][0].take();
        let workload = &race["workloads"][0];
        assert_eq!([&workload["wrong"], &workload["disputed"]], [&wrong, disputed], "{reference}");
        assert!(!race["ranking"].to_string().contains("faulty"), "{reference}");
    }
}

fn a_report_leads_with_a_rival_that_takes_its_process_down() {
    for (fault, deed) in [("overflow", "crashes"), ("loop", "runs out of time")] {
        let mine = Mine::new();
        let [findings, messages] = mine.run(fault, "report --quick --time-ms 300", 1);
        assert!(findings.starts_with(&format!("faulty {deed} on a case of length.")), "{findings}");
        assert_eq!(mine.saved_case(&messages), "7\n");
    }
}

fn answers_may_be_judged_by_a_function() {
    let mine = Mine::new();
    mine.run("", "check greatest", 0);
    mine.run("", "check greatest --planted zero", 1);
    let last = r#"awk '{ for (i = 1; i <= length; i++) if (substr($0, i, 1) >= m) { m = substr($0, i, 1); at = i - 1 } print at }'"#;
    mine.run("", &format!("check greatest --cases 100 -- {last}"), 0);
    for wrong in ["echo 0", "echo none"] {
        mine.run("", &format!("check greatest -- {wrong}"), 1);
    }
}

fn the_one_line_test_fails_with_a_small_case() {
    assert_rivals_agree::<Greatest>();
    let message = tiltyard_harness::crosscheck::catching(assert_rivals_agree::<Wrong>).unwrap_err();
    assert!(message.contains("sees-sevens: wrong answer on this case\n\n7\n"), "{message}");
}

fn a_second_ctrl_c_ends_any_command() {
    let mine = Mine::new();
    let mut run = mine.command("", "stuck").stdin(Stdio::null()).spawn().unwrap();
    while !mine.0.path().join("ready").exists() {
        std::thread::sleep(Duration::from_millis(5));
    }
    for _ in 0..2 {
        assert!(run.try_wait().unwrap().is_none());
        kill_process(Pid::from_child(&run), Signal::INT).unwrap();
        std::thread::sleep(Duration::from_millis(300));
    }
    assert_eq!(run.wait().unwrap().code(), Some(130));
}
