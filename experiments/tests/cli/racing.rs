//! `tiltyard bench` on programs. A slow program here never ends, so nothing depends on how fast the machine is.

use serde_json::{Value, json};

use crate::support::Folder;

/// Prints the sum of an array, after `twist`, which sees `n`, `a`, `sum` and `rising`.
fn program(twist: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nlong a[5000], n, sum, rising = 1; volatile int spin = 1;
        int main() {{ scanf(\"%ld\", &n);
        for (int i = 0; i < n; i++) {{ scanf(\"%ld\", a + i); sum += a[i]; rising &= !i || a[i] > a[i - 1]; }}
        {twist}; printf(\"%ld\\n\", sum); }}"
    )
}

fn problem() -> Folder {
    let folder = Folder::new();
    folder.write("sum.txt", "n:1..64\na[n]:0..1e9\n").write("right.c", program(""));
    folder
}

fn names(ranking: &Value) -> Vec<&str> {
    ranking.as_array().unwrap().iter().map(|ranked| ranked["name"].as_str().unwrap()).collect()
}

#[test]
fn programs_are_checked_and_one_that_is_too_slow_comes_last() {
    let folder = problem();
    folder.write("stuck.c", program("while (n > 40 && spin) {}")).write("wrong.c", program("sum += n == 64"));
    let run = folder.run(
        "bench --format sum.txt --reference right.c --program stuck.c --program wrong.c --program new=right.c \
         --quick --time-ms 300 --json",
    );
    assert_eq!(run.status, Some(1), "{run:?}");
    assert!(run.err.contains("wrong.c gives a wrong answer on random with 64 items"), "{}", run.err);
    let race = run.json()["problems"][0].take();
    assert_eq!(names(&race["ranking"]), ["new", "stuck.c"]);
    let [stuck, _, right] = &race["workloads"][0]["rivals"].as_array().unwrap()[..] else { panic!("{race}") };
    assert_eq!((&stuck["exceeded"], &right["program"]["size"]), (&json!(["time", 64]), &json!(64)));
    assert!(
        right["program"]["start_up_seconds"].as_f64() > Some(0.0)
            && right["program"]["peak_bytes"].as_u64() > Some(0)
    );
    assert!(
        folder.read("results/bench/index.html").contains("stuck.c runs out of time on random with 64 items.")
    );

    let again = run.err.split_once("Run it again: tiltyard ").unwrap().1.lines().next().unwrap();
    assert!(folder.run(again).out.contains("wrong answer"));
}

#[test]
fn a_program_that_stops_finishing_is_slower_and_one_that_never_did_has_failed() {
    let folder = problem();
    folder
        .write("stuck.c", program("while (n > 40 && spin) {}"))
        .write("never.c", program("while (spin) {}"));
    let bench = |more: &str| folder.run(&format!("bench --format sum.txt --quick --time-ms 300 {more}"));
    bench("--program mine=right.c --out before").ok();
    let run = bench("--program mine=stuck.c --compare before --fail-if-slower");
    assert!(run.status == Some(1) && run.out.contains("no longer finishes"), "{run:?}");
    assert_eq!(bench("--program never.c").status, Some(1));
    assert!(bench("--program right.c --reference false").refused().contains("the reference `false`"));
}

#[test]
fn sleep_is_time_and_little_memory_is_a_bound() {
    let folder = problem();
    folder.write("sleeps.c", program("system(\"sleep 0.15\")"));
    let json = folder.run("bench --format sum.txt --max-size 4 --quick --program sleeps.c --json").json();
    let figures = &json["problems"][0]["workloads"][0]["rivals"][0]["program"];
    assert!(figures["seconds"].as_f64() >= Some(0.15) && figures["is_peak_a_bound"] == true, "{figures}");
}

#[test]
fn without_a_reference_nobody_is_called_wrong() {
    let folder = problem();
    folder
        .write("wrong.c", program("sum += n == 64"))
        .write("near.c", program("printf(\"%ld.0000001\\n\", sum); exit(0)"));
    let run = folder.run("bench --format sum.txt --program wrong.c --program right.c --quick");
    assert!(run.status == Some(1) && run.out.contains("DISPUTED") && !run.out.contains("WRONG"), "{run:?}");
    folder.run("bench --format sum.txt --program near.c --program right.c --quick --tolerance 1e-6").ok();
    assert!(
        folder.run("bench --format sum.txt --program wrong.c --quick").ok().contains("could not be checked")
    );
}

#[test]
fn a_program_meets_a_built_in_problem_only_inside_its_limits() {
    let folder = Folder::new();
    let arguments =
        format!("bench marbles --program 'mine={} marbles' --quick --json", env!("CARGO_BIN_EXE_tiltyard"));
    let race = folder.run(&arguments).json()["problems"][0].take();
    assert_eq!(names(&race["workloads"]), ["contest"]);
    assert!(names(&race["ranking"]).contains(&"mine") && names(&race["ranking"]).contains(&"bitboard"));
    let run = folder.run("bench marbles --quick --algo 'echo 77' -- echo 77");
    assert!(run.status == Some(1) && run.out.contains("WRONG") && !run.out.contains("bitboard"), "{run:?}");
}

#[test]
fn filters_choose_what_is_timed_and_a_mistyped_one_is_refused() {
    let folder = problem();
    let json = folder.run("bench --quick --algo scan --algo sweep --workload sparse --json").json();
    let [race] = &json["problems"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!(
        (names(&race["workloads"]), names(&race["problem"]["rivals"])),
        (vec!["sparse"], vec!["scan", "sweep"])
    );
    assert!(json["noisy"].is_boolean() && json["build"]["compiler"].as_str().unwrap().starts_with("rustc"));
    assert!(folder.run("bench marbles --algo scna").refused().contains("scan"));
    assert!(
        folder.run("bench --format sum.txt --program right.c --workload sortd").refused().contains("sorted")
    );
    assert!(folder.run("bench marbles --worst").refused().contains("--program"));
}

#[test]
fn the_worst_input_is_found_is_valid_and_is_saved() {
    let folder = problem();
    folder.write("order.c", program("while (n > 10 && rising && spin) {}"));
    folder.write(
        "table.c",
        program("while (n > 10 && a[7] != a[8] && a[7] % 7717 == 0 && a[8] % 7717 == 0 && spin) {}"),
    );
    let json = folder.run("bench --format sum.txt --program order.c --program table.c --worst --time-ms 300 --seconds 600 --json").json();
    let values = |place: usize| -> Vec<u64> {
        assert_eq!(json["worst"][place]["is_lower_bound"], true, "{json}");
        let text = folder.read(json["worst"][place]["input"].as_str().unwrap());
        text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
    };
    assert!(values(0).is_sorted() && values(0).len() > 10);
    assert_eq!(values(1)[8] % 7717, 0);
    assert!(folder.run("render results/worst").ok().contains("order.c has an input that takes at least"));
}

#[test]
fn the_search_keeps_to_the_validator_and_reports_a_crash() {
    let folder = problem();
    folder
        .write("order.c", program("while (n > 10 && rising && spin) {}"))
        .write("valid.c", program("return n > 10 && rising"));
    let json = folder.run("bench --format sum.txt --validator valid.c --program order.c --worst --time-ms 200 --seconds 3 --json").json();
    assert_eq!(json["worst"][0]["is_lower_bound"], false, "{json}");

    let run = folder.run("bench --format sum.txt --program valid.c --worst --seconds 3");
    assert!(run.status == Some(1) && run.err.contains("valid.c crashes on a valid input"), "{run:?}");
}
