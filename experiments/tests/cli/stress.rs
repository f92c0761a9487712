//! `check` and `report` on a problem that is given as a format and programs.

use serde_json::Value;

use crate::support::{Folder, Run};

const READ: &str = "import sys\nn, *a = map(int, sys.stdin.read().split())\n";
const CHECK: &str = "check --format input.txt --reference right.py";

/// A folder with the problem of printing an array's largest value. `programs` are Python, after reading `n` and `a`.
fn problem(programs: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("input.txt", "n:1..5000\na[n]:-1e9..1e9\n");
    for (name, code) in [("right", "print(max(a))"), ("wrong", "print(max(a + [0]))")].iter().chain(programs)
    {
        folder.write(&format!("{name}.py"), format!("{READ}{code}\n"));
    }
    folder
}

#[track_caller]
fn failure(run: Run) -> (String, String) {
    let (finding, text) =
        (&run.json()["disagreement"], |value: &Value| value.as_str().unwrap_or("").to_owned());
    assert_eq!(run.status, Some(1), "{run:?}");
    (text(&finding["verdict"]), text(&finding["input"]))
}

#[track_caller]
fn assert_says(text: &str, wanted: &[&str]) {
    wanted.iter().for_each(|words| assert!(text.contains(words), "no {words:?} in\n{text}"));
}

fn pair(verdict: &str, input: &str) -> (String, String) {
    (verdict.to_owned(), input.to_owned())
}

#[test]
fn each_program_gets_a_verdict_and_a_smallest_case_that_can_be_run_again() {
    let folder =
        problem(&[("crash", "assert n < 3 or a[2] < 50\nprint(max(a))"), ("same", "print(sorted(a)[-1])")]);
    let programs = "--program wrong.py --program mia=crash.py --program same.py";
    let run = folder.run(&format!("{CHECK} {programs} --cases 300"));
    assert_eq!(run.status, Some(1));
    assert_says(
        &run.out,
        &["wrong answer on this case\n\n1\n-1\n", "mia: crash on this case\n\n3\n0 0 50\n"],
    );
    assert_says(&run.out, &["same.py is right on 300 cases", "up to n = 5,000", "\nsame.py   passed"]);

    let command = run.err.lines().find_map(|line| line.strip_prefix("Run it again: tiltyard ")).unwrap();
    assert_eq!(failure(folder.run(&format!("{command} --json"))), pair("wrong-answer", "1\n-1"));
    folder.write("results/cases/other-0123abcd.txt", "a case of another problem");
    let again = folder.run(&format!("{CHECK} {programs} --case results/cases --json")).json();
    let verdicts = [0, 1, 2].map(|at| again["problems"][at]["disagreement"]["verdict"].as_str());
    assert_eq!(
        (verdicts, &again["problems"][2]["cases"]),
        ([Some("wrong-answer"), Some("crash"), None], &2.into())
    );
}

#[test]
fn the_limits_count_where_the_reference_cannot_follow() {
    let folder = problem(&[
        ("brute", "assert n <= 20, 'too many'\nprint(max(a))"),
        ("slow", "import time\ntime.sleep(60 * (n > 20))\nprint(max(a))"),
        ("short", "assert n <= 4000\nprint(max(a))"),
    ]);
    let run = |reference, program| {
        folder.run(&format!("check --format input.txt --reference {reference}.py --program {program}"))
    };
    let out = run("brute", "right.py --cases 100").ok();
    assert_says(&out, &["Not compared: the reference crashed on", "checked up to n = 5,000", "too many"]);
    assert_says(&run("slow", "right.py --cases 10").ok(), &["the reference was too slow for"]);
    assert_says(&run("right", "right.py --seconds 1 --cases 1000000000").ok(), &["is right on"]);

    let (verdict, input) = failure(run("brute", "short.py --cases 100 --json"));
    assert!(verdict == "crash" && input.starts_with("4001\n0 0 0"), "{verdict} {}", &input[..20]);
    assert!(run("brute", "short.py --cases 100").out.len() < 2000);
}

#[test]
fn a_long_answer_is_no_failure_and_its_first_difference_is_shown() {
    let folder = problem(&[
        ("long", "print('123456789\\n' * 200 * n)"),
        ("late", "print('123456789\\n' * (200 * n - (n > 900)) + '7' * (n > 900))"),
    ]);
    let check = "check --format input.txt --reference long.py --cases 5 --shrink-seconds 0 --program";
    folder.run(&format!("{check} long.py")).ok();
    assert_says(
        &folder.run(&format!("{check} late.py")).out,
        &["123456789", "! 7", "They first differ at word"],
    );
}

#[test]
fn a_tools_fault_is_called_that() {
    let folder =
        problem(&[("dies", "1 / (n - 2)\nprint(max(a))"), ("killed", "import os\nos.kill(os.getpid(), 11)")]);
    folder.write("three.sh", "echo broken >&2; exit 3").write("zero.sh", "exit 0").write("one.sh", "exit 1");
    folder.write("unfit.sh", "echo 2; echo 5");
    for (flags, said) in [
        (
            "--reference dies.py",
            &["the reference `dies.py` is at fault", "ZeroDivisionError", "The case:\n  2\n"][..],
        ),
        (
            "--reference right.py --validator killed.py",
            &["the validator `killed.py` is at fault", "signal 11"],
        ),
        (
            "--reference right.py --generator 'sh three.sh'",
            &["the generator `sh three.sh` is at fault", "broken"],
        ),
        ("--reference right.py --generator 'sh unfit.sh'", &["generator", "does not fit the format: line 2"]),
        (
            "--reference right.py --checker 'sh three.sh'",
            &["the checker `sh three.sh` is at fault", "status 3"],
        ),
        ("--reference right.py --checker 'sh one.sh'", &["checker", "refuses the trusted answer"]),
        ("--reference right.py --output-validator 'sh zero.sh'", &["the output validator", "status 0"]),
    ] {
        let run = folder.run(&format!("check --format input.txt --program right.py --json {flags}"));
        assert!(run.json()["disagreement"].is_null() && run.json()["problems"][0]["tool_fault"].is_object());
        assert_says(&run.refused(), said);
    }
}

#[test]
fn a_validator_that_hangs_on_some_cases_is_named_and_the_check_goes_on() {
    let folder = problem(&[("hangs", "import time\ntime.sleep(60 * (n == 2 and a[0] < 0))")]);
    let run =
        |program: &str| folder.run(&format!("{CHECK} --validator hangs.py --cases 200 --program {program}"));
    assert_says(&run("right.py").ok(), &["The validator `hangs.py` runs out of time on the case `2 / -"]);
    assert_eq!(failure(run("wrong.py --json")).1, "1\n-1");
}

#[test]
fn a_check_that_tested_next_to_nothing_fails() {
    let folder = problem(&[("picky", "assert a == [5, 6, 7]")]);
    folder.write("same.sh", "echo 1; echo 5");
    for (flags, said) in [
        ("--format input.txt --validator picky.py", "refused 40 of 40"),
        ("--generator 'sh same.sh'", "same case 40 times"),
    ] {
        let run = folder.run(&format!("check --reference right.py --program right.py --cases 40 {flags}"));
        assert_eq!(run.status, Some(1));
        assert_says(&run.out, &[said]);
    }
    assert_says(&folder.run("check --format input.txt --program right.py").refused(), &["--reference"]);
    assert_says(&folder.run(CHECK).refused(), &["--program"]);
    assert_says(&folder.run("check marbles --format input.txt --program right.py").refused(), &["your own"]);
}

#[test]
fn a_shown_case_is_always_valid() {
    let folder = problem(&[("even", "sys.exit(42 if n == len(a) and n % 2 == 0 and n > 0 else 43)")]);
    let generator = "import random, sys\nrandom.seed(sys.argv[-1])\nn = 2 * int(sys.argv[1])\n\
                     print(n)\nprint(*[random.randint(-99, 9) for _ in range(n)])";
    folder.write("gen.py", generator);
    let shown = |flags| {
        failure(folder.run(&format!("check --reference right.py --program wrong.py --json {flags}"))).1
    };
    assert_eq!(shown("--format input.txt --validator even.py --shrink-seconds 600"), "2\n-1 -1");
    assert_eq!(shown("--generator 'gen.py 6' --validator even.py --shrink-seconds 600"), "2\n-1 -1");
    // With nothing to vouch for a cut, only what the generator prints is shown.
    assert!(shown("--generator 'gen.py 6' --shrink-seconds 1").starts_with("12\n"));
    assert!(shown("--generator 'gen.py {size} {seed}' --shrink-seconds 1").starts_with("2\n"));
}

#[test]
fn answers_are_judged_by_tolerance_or_by_a_program() {
    let folder = problem(&[
        ("near", "print(f'{max(a) * (1 + 1e-8) + 1e-8:.12f}')"),
        ("nan", "print('nan')"),
        ("more", "print(max(a), 0)"),
    ]);
    let judge = "import sys\nfirst = lambda file: float(file.read().split()[0])\n";
    folder.write(
        "testlib.py",
        format!("{judge}sys.exit(0 if abs(first(open(sys.argv[2])) - first(open(sys.argv[3]))) < 99 else 1)"),
    );
    let feedback = "open(sys.argv[3] + 'judgemessage.txt', 'w').write('too far')";
    folder.write(
        "kattis.py",
        format!(
            "{judge}{feedback}\nsys.exit(42 if abs(first(sys.stdin) - first(open(sys.argv[2]))) < 99 else 43)"
        ),
    );
    let run = |flags: &str| folder.run(&format!("{CHECK} --cases 40 --json --program {flags}"));
    for flags in ["--tolerance 1e-6", "--checker testlib.py", "--output-validator kattis.py"] {
        run(&format!("near.py {flags}")).ok();
    }
    for flags in ["near.py", "near.py --tolerance 1e-9", "nan.py --tolerance 1", "more.py --tolerance 1"] {
        assert_eq!(failure(run(flags)), pair("wrong-answer", "1\n0"), "{flags}");
    }
    assert_eq!(failure(run("wrong.py --checker testlib.py --seed 1")).1, "1\n-99");
    assert_says(&run("wrong.py --output-validator kattis.py --seed 1").out, &["too far"]);
}

#[test]
fn capitals_matter_when_asked_and_where_they_may_be_the_task() {
    let folder = problem(&[("upper", "print('YES')"), ("lower", "print('yes')")]);
    let check = "check --format input.txt --reference upper.py --program lower.py --cases 5";
    assert_says(&folder.run(check).ok(), &["capital letters differ"]);
    assert_eq!(failure(folder.run(&format!("{check} --match-case --json"))).0, "wrong-answer");

    folder.write("word.txt", "s:/[a-z]{1,9}/");
    let run = |flags| folder.run(&format!("check --format word.txt --cases 20 --json {flags}"));
    run("--reference 'echo I Give Up' --program 'echo i give up'").ok();
    assert_eq!(failure(run("--reference 'tr a-z A-Z' --program cat")), pair("wrong-answer", "a"));
}

#[test]
fn the_words_in_the_references_source_feed_the_cases() {
    let folder = Folder::new();
    folder.write("word.txt", "s:/[a-z]{1,99}/").write("finds.py", "print(int('needle' in input()))");
    let run =
        folder.run("check --format word.txt --reference finds.py --program 'echo 0' --cases 999 --json");
    assert_eq!(failure(run), pair("wrong-answer", "needle"));
}

#[test]
fn a_reference_that_changes_its_answer_is_the_one_at_fault() {
    let folder = problem(&[]);
    folder.write("flaky.sh", "mkdir $HERE/once 2> /dev/null && echo 99 || cat").write("one.txt", "n:1..9");
    let run =
        folder.run("check --format one.txt --reference 'sh flaky.sh' --program cat --cases 20 --jobs 1");
    assert_says(&run.refused(), &["the reference `sh flaky.sh` is at fault", "two different answers"]);
}

#[test]
fn a_case_with_no_lines_is_an_empty_input_for_everyone() {
    let folder = Folder::new();
    folder.write("lines.txt", "0..1 times: x:1..9");
    let check = "check --format lines.txt --reference 'wc -c' --program 'wc -c' --cases 100";
    assert_says(&folder.run(check).ok(), &["(10 different)"]);
}

#[test]
fn a_program_that_misses_a_file_beside_it_is_told_to_name_its_folder() {
    let folder = problem(&[]);
    std::fs::create_dir(folder.path("cy")).unwrap();
    folder.write("cy/sol.py", format!("{READ}open('table.txt')\nprint(max(a))")).write("cy/table.txt", "");
    let run = |program| folder.run(&format!("{CHECK} --cases 3 --shrink-seconds 0 --program {program}"));
    assert_says(&run("cy/sol.py").out, &["name that folder: --program cy\n"]);
    run("cy").ok();
}

#[test]
fn samples_come_first_test_the_format_and_the_reference_and_feed_the_cases() {
    let folder = problem(&[("magic", "print(0 if a[0] == 31415926 else max(a))")]);
    std::fs::create_dir(folder.path("samples")).unwrap();
    folder
        .write("samples/1.in", "\u{feff}2 \r\n-4\t-3")
        .write("samples/1.out", "\u{feff}-3\r\n")
        .write("samples/2.in", "2\n1 31415926\n");
    let run = |flags: &str| folder.run(&format!("check --format input.txt --samples samples --json {flags}"));
    assert_eq!(run("--reference right.py --program wrong.py").json()["cases"], 1);
    assert_eq!(failure(run("--reference right.py --program magic.py")).1, "1\n31415926");
    assert_says(
        &run("--reference wrong.py --program right.py").refused(),
        &["1.in", "the reference `wrong.py` is at fault"],
    );
    folder.write("samples/3.in", "2\n5\n");
    assert_says(
        &run("--reference right.py --program right.py").refused(),
        &["3.in, line 2", "line 2 of the format"],
    );
    folder.write("input.txt", "n:1..9\r\na[m]:1..9\r\n");
    assert_says(
        &run("--reference right.py --program right.py").refused(),
        &["input.txt, line 2, column 3", "a[m]:1..9\n    ^"],
    );
}

#[test]
fn a_format_exports_cases_with_or_without_answers() {
    let folder = problem(&[]);
    folder.run(&format!("{CHECK} --export set --cases 20")).ok();
    assert!(folder.read("set/20.in").starts_with("5000\n"));
    folder.run("check --samples set --program right.py").ok();
    assert_eq!(folder.run("check --samples set --program wrong.py").status, Some(1));
    folder.run("check --format input.txt --export bare --cases 20").ok();
    assert!(folder.read("bare/20.in") == folder.read("set/20.in") && !folder.path("bare/20.out").exists());
}

#[test]
fn a_folder_saves_the_flags_and_gives_a_report() {
    let folder = problem(&[]);
    std::fs::create_dir(folder.path("top value")).unwrap();
    for name in ["input.txt", "right.py", "wrong.py"] {
        std::fs::rename(folder.path(name), folder.path(&format!("top value/{name}"))).unwrap();
    }
    let settings = "\u{feff}format = 'input.txt'\r\nreference = 'python3 right.py'\r\nprograms = ['<b>=wrong.py', 'right.py']\r\n";
    folder.write("top value/problem.toml", settings);
    let run = folder.run("report 'top value' --quick");
    assert_eq!(run.status, Some(1));
    let page = folder.read("results/index.html");
    assert_says(&page, &["&lt;b&gt; gives a wrong answer", "right.py is right on 100 cases"]);
    folder.run("render results").ok();
    assert_eq!(folder.read("results/index.html"), page);
    let command = run.err.lines().find_map(|line| line.strip_prefix("Run it again: tiltyard ")).unwrap();
    assert_eq!(failure(folder.run(&format!("{command} --json"))).1, "1\n-1");
    folder.write("top value/problem.toml", "format = 'input.txt'\nrefrence = 'right.py'\n");
    assert_says(
        &folder.run("check 'top value'").refused(),
        &["problem.toml, line 2", "refrence", "`reference`"],
    );
}

#[test]
fn a_long_answer_is_shown_from_its_first_wrong_word_and_not_from_one_that_is_close_enough() {
    let folder = Folder::new();
    folder.write("in.txt", "n:1..1").write("right.py", "for i in range(900): print(i)");
    folder.write("close.py", "for i in range(900): print(i + 1e-9 + (i == 700))");
    let run = folder.run("check --format in.txt --reference right.py --program close.py --tolerance 1e-6");
    assert!(
        run.out.contains("The first wrong word is number 701.") && run.out.contains("701.000000001"),
        "{run:?}"
    );
}
