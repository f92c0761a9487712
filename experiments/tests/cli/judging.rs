//! `check` judges a program as a fair judge would, and reports no failure that it has not confirmed.

use serde_json::Value;

use crate::arena::{Arena, TILTYARD, assert_says};
use crate::support::{Folder, Run};

/// Checks the shell code `solution`, in which `right` answers the maze on its standard input.
fn check(folder: &Folder, solution: &str, flags: &str) -> Run {
    folder.script("solution", &format!("right() {{ '{TILTYARD}' marbles \"$@\"; }}\n{solution}"));
    folder.run(&format!("check marbles --json {flags} -- ./solution"))
}

fn disagreement(run: &Run) -> Value {
    assert_eq!(run.status, Some(1), "{run:?}");
    run.json()["disagreement"].take()
}

#[test]
fn a_right_solution_with_a_scratch_file_is_right_on_any_number_of_jobs() {
    for scratch in ["scratch", "left-over", "$TMPDIR/scratch", "data/scratch", "$HERE/scratch"] {
        let folder = Folder::new();
        folder.shell("mkdir data; touch data/table; echo mine > left-over").ok();
        let solution = format!("cat data/table; cat > {scratch}; sleep 0.01; right {scratch}");
        let run = check(&folder, &solution, "--cases 40 --jobs 4 --time-ms 60000");
        assert_eq!((run.status, &run.json()["cases"]), (Some(0), &40.into()), "{run:?}");
        assert_eq!(run.err.contains("one at a time"), ["data/scratch", "$HERE/scratch"].contains(&scratch));
        assert_eq!(folder.read("left-over"), "mine\n");
    }
}

#[test]
fn each_run_finds_its_folder_clean() {
    for file in ["new", "left-over", "$TMPDIR/new"] {
        let folder = Folder::new();
        folder.write("left-over", "");
        check(&folder, &format!("cat >> {file}; right {file}"), "--cases 20 --jobs 1 --time-ms 60000").ok();
        assert_eq!(folder.read("left-over"), "");
    }
}

#[test]
fn a_solution_that_needs_real_files_runs_in_the_real_folder() {
    let folder = Folder::new();
    folder.shell("mkdir data; touch data/table").ok();
    let run = check(&folder, "[ $(find . -name table) ] && right", "--cases 10 --time-ms 60000");
    assert!(run.status == Some(0) && run.err.contains("its own folder"), "{run:?}");
}

#[test]
fn the_stack_may_take_all_the_memory_and_the_input_is_a_file() {
    let folder = Folder::new();
    folder.compile(
        "solution",
        &format!(
            r#"#include <sys/mman.h>
            #include <sys/stat.h>
            #include <unistd.h>
            int main(void) {{
                volatile char deep[12 << 20];
                for (int at = sizeof deep - 1; at >= 0; at -= 4096) deep[at] = 1;
                struct stat input;
                if (fstat(0, &input) || mmap(0, input.st_size, PROT_READ, MAP_PRIVATE, 0, 0) == MAP_FAILED) return 1;
                return execl("{TILTYARD}", "tiltyard", "marbles", "/dev/stdin", NULL);
            }}"#
        ),
    );
    folder.run("check marbles --contest --time-ms 60000 --cases 5 -- ./solution").ok();
}

#[test]
fn a_failure_that_comes_now_and_then_is_unstable_and_says_how_often() {
    let every_fortieth = "echo >> $HERE/runs; [ $(($(wc -l < $HERE/runs) % 40)) = 0 ] && echo 99 || right";
    for jobs in [1, 2] {
        let run = check(&Folder::new(), every_fortieth, &format!("--jobs {jobs} --time-ms 60000"));
        let (finding, seen) = (disagreement(&run), run.json()["problems"][0]["frequency"].take());
        assert_eq!(finding["verdict"], "unstable");
        assert!(seen["failures"].as_u64().unwrap() * 10 < seen["runs"].as_u64().unwrap(), "{seen}");
        assert_says(
            finding["detail"].as_str().unwrap(),
            &[&format!("{} of {} runs", seen["failures"], seen["runs"])],
        );
    }
}

#[test]
fn one_failure_is_never_forgotten_unless_it_was_a_stall_or_a_kill() {
    let once = |fault: &str| {
        let solution = format!("mkdir $HERE/once 2> /dev/null && {fault}; right");
        check(&Folder::new(), &solution, "--cases 10 --jobs 1 --time-ms 1000")
    };
    assert_eq!(disagreement(&once("exit 1"))["verdict"], "unstable");
    once("sleep 60").ok();
    once("kill -KILL $$").ok();
}

/// Checks one maze, whose answer is 1, with shell code in which `$run` counts the runs from 1.
fn check_runs(solution: &str) -> Run {
    let folder = Folder::new();
    folder.write("maze.txt", "3 3\n###\n#x#\n###\n1\nS\n");
    let solution = format!("echo >> $HERE/runs; run=$(wc -l < $HERE/runs); {solution}");
    check(&folder, &solution, "--case maze.txt --shrink-seconds 0 --time-ms 60000")
}

#[test]
fn a_slow_solution_that_is_only_sometimes_wrong_is_unstable() {
    let run = check_runs("[ $run = 2 ] && sleep 1.1; [ $run = 5 ] && echo 1 || echo 0");
    assert_eq!(disagreement(&run)["verdict"], "unstable");
}

#[test]
fn one_lucky_pass_does_not_move_a_solution_to_the_real_folder() {
    // Ten runs confirm the failure, and the next is made in the real folder.
    let run = check_runs("[ $run = 11 ] && echo 1 || echo 0");
    assert!(run.status == Some(1) && !run.err.contains("its own folder"), "{run:?}");
}

#[test]
fn a_solution_that_is_slow_but_ends_is_shrunk_to_a_case_that_is_still_too_slow() {
    // It takes 0.1 s for each marble, so it is late from five marbles on. Start-up may make it four.
    let slow = "cat > maze; sleep $(tr -cd x < maze | wc -c)e-1; right maze";
    let folder = Folder::new();
    folder
        .write("maze.txt", format!("4 12\n{0}\n#xxxxxxxxxx#\n#xxxxxxxxx.#\n{0}\n4\nENSO\n", "#".repeat(12)));
    let finding = disagreement(&check(&folder, slow, "--case maze.txt --time-ms 450 --shrink-seconds 10"));
    let marbles = finding["input"].as_str().unwrap().matches('x').count();
    assert!(finding["verdict"] == "time" && (4..=6).contains(&marbles), "{finding}");
}

#[test]
fn a_failed_check_exits_with_1_when_nobody_reads_it() {
    let folder = Folder::new();
    let run = folder
        .shell("(sleep 0.1; \"$TILTYARD\" check marbles --planted wrong-order; echo $? > status) | true");
    assert_eq!(folder.read("status"), "1\n");
    assert_says(&run.err, &["Run it again"]);
}

#[test]
fn an_executable_node_script_has_the_large_stack_too() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let script = "#!/usr/bin/env node\nconst depth = (n) => (n ? 1 + depth(n - 1) : 0);\nconsole.log(depth(100000));\n";
    folder.write("in.txt", "n:1..1").write("sol.js", script);
    std::fs::set_permissions(folder.path("sol.js"), std::fs::Permissions::from_mode(0o755)).unwrap();
    folder.run("check --format in.txt --reference 'echo 100000' --program ./sol.js --cases 1").ok();
}
