//! `tiltyard check`, on our implementations and on real programs.

use serde_json::Value;

use crate::support::Folder;

/// A right solution to `marbles`, for `sh`.
const RIGHT: &str = concat!("'", env!("CARGO_BIN_EXE_tiltyard"), "' marbles");

fn check_script(script: &str, flags: &str) -> (Option<i32>, Value) {
    let run = Folder::new()
        .write("my solution.sh", script)
        .run(&format!("check marbles --json {flags} -- sh 'my solution.sh'"));
    (run.status, run.json())
}

#[test]
fn our_implementations_agree() {
    let folder = Folder::new();
    let run = folder.run("check --cases 50 --json");
    let problems = folder.run("list --json").json()["problems"].as_array().unwrap().len();
    assert_eq!(
        (run.status, &run.json()["cases"], &run.json()["disagreement"]),
        (Some(0), &(50 * problems).into(), &Value::Null)
    );
    assert!(folder.run("check marbels").refused().contains("did you mean `marbles`?"));
}

#[test]
fn a_check_of_nothing_is_no_pass() {
    let folder = Folder::new();
    folder.run("check --cases 0").refused();
    let mut runs = (0..100).map(|seed| folder.run(&format!("check marbles --cases 1 --seed {seed}")));
    let trivial = runs.find(|run| run.out.contains("(0 not trivial)")).unwrap();
    assert_eq!(trivial.status, Some(1));
}

#[test]
fn a_failure_is_shrunk_saved_and_replayed_alike_on_any_threads() {
    let folder = Folder::new();
    let [one, many] =
        [1, 5].map(|jobs| folder.run(&format!("check marbles --planted carry-at-64 --jobs {jobs}")));
    assert_eq!((one.status, &one.out), (Some(1), &many.out));
    assert!(one.out.contains("\n1 65\n") && one.out.contains("They first part at tilt 1"), "{}", one.out);
    let command = one.err.lines().find_map(|line| line.strip_prefix("Run it again: tiltyard ")).unwrap();
    let again = folder.run(command);
    assert_eq!(
        (again.status, again.out.split_once('\n').unwrap().1),
        (Some(1), one.out.split_once('\n').unwrap().1)
    );
    folder.run(&command.replace("--planted carry-at-64", "")).ok();
}

#[test]
fn an_artifact_replays_as_its_fuzz_target_saw_it() {
    use tiltyard::algos::{Dice, Problem, Scope, crosscheck::Oracle, marbles::Marbles};
    let oracle = Oracle::<Marbles>::planted("hole-fills").unwrap();
    let (byte, finding) = (0..=255)
        .find_map(|byte| {
            Some((byte, oracle.check(&Marbles::generate(&mut Dice::new(&[byte; 9]), Scope::Full)).err()?))
        })
        .unwrap();
    let run = Folder::new()
        .write("crash", [byte; 9])
        .run("check marbles --artifact crash --planted hole-fills --shrink-seconds 0 --json");
    assert_eq!(run.json()["disagreement"]["input"], finding.input);
}

#[test]
fn a_right_program_passes_whatever_its_spacing() {
    let (status, json) =
        check_script(&format!("printf ' %s \\r\\n\\n' $({RIGHT}); echo chatter >&2"), "--cases 40");
    assert_eq!((status, &json["cases"], &json["disagreement"]), (Some(0), &40.into(), &Value::Null));
    assert!(Folder::new().run("check marbles -- ./missing").refused().contains("no program named"));
}

#[test]
fn a_wrong_program_gets_the_smallest_contest_case() {
    let (status, json) = check_script("tr -cd x | wc -c", "");
    let finding = &json["disagreement"];
    assert_eq!(
        (status, &finding["verdict"], &finding["expected"]),
        (Some(1), &"wrong-answer".into(), &"0".into())
    );
    let input = finding["input"].as_str().unwrap();
    assert_eq!(["#", "x", "."].map(|cell| input.matches(cell).count()), [10, 1, 0], "{input}");
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    for (script, flags, verdict, detail) in [
        (
            &*format!("{RIGHT}; echo oops >&2; exit 3"),
            "",
            "crash",
            "status 3.\nThe end of its standard error:\noops",
        ),
        ("kill -SEGV $$", "", "crash", "segmentation fault"),
        ("sleep 60", "--time-ms 100", "time", "100 ms"),
        ("yes", "--time-ms 60000", "too-much-output", "printed more than"),
        (
            "x=$(head -c 90000000 /dev/zero | tr '\\0' a)",
            "--contest --time-ms 60000",
            "memory",
            "used more than",
        ),
        (&format!("echo Answer:; {RIGHT}"), "", "wrong-answer", "ends with the right answer"),
    ] {
        let (status, json) = check_script(script, &format!("--shrink-seconds 0 {flags}"));
        assert_eq!((status, &json["disagreement"]["verdict"]), (Some(1), &verdict.into()), "{json}");
        assert!(json["disagreement"]["detail"].as_str().unwrap().contains(detail), "{json}");
    }
}

#[test]
fn what_a_program_prints_stays_text() {
    let run = Folder::new()
        .run(r#"check marbles --shrink-seconds 0 -- sh -c 'printf "\033[2J"; printf "\033[H" >&2'"#);
    assert!(run.out.contains(r"\u{1b}[2J") && !(run.out + &run.err).contains('\x1b'));
}

#[test]
fn exported_cases_have_right_answers_and_replace_nothing() {
    let folder = Folder::new();
    for _ in 0..2 {
        folder.run("check marbles --export set --cases 12").ok();
    }
    for number in 1..=12 {
        assert_eq!(
            folder.run(&format!("marbles set/{number:02}.in")).ok(),
            folder.read(&format!("set/{number:02}.out"))
        );
    }
    let before = folder.read("set/12.in");
    assert!(folder.run("check marbles --export set --cases 12 --seed 1").refused().contains("is in the way"));
    assert_eq!(folder.read("set/12.in"), before);
}

#[test]
fn a_program_that_forgets_the_marbles_after_the_32nd_shrinks_to_a_small_square() {
    let forgets = "awk 'NR > 1 { for (i = 1; i <= length; i++) if (substr($0, i, 1) == \"x\" && ++seen > 32) \
                   $0 = substr($0, 1, i - 1) \".\" substr($0, i + 1) } 1'";
    let (status, found) = check_script(&format!("{forgets} | {RIGHT}"), "--shrink-seconds 200");
    let maze = found["disagreement"]["input"].as_str().unwrap();
    let cells: usize = maze.split_whitespace().take(2).map(|side| side.parse::<usize>().unwrap()).product();
    assert!(status == Some(1) && cells <= 64 && maze.matches('x').count() == 33, "{maze}");
}
