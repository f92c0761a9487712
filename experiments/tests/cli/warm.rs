//! Cases are forked from a warm process, and a program cannot tell.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::arena::{Arena, is_gone, wait_until};
use crate::support::{Folder, Run};

/// Solves `marbles`. `log` notes a line, after whether the run was forked.
const PYTHON: &str = r##"
import os, re, sys
with open(f"/proc/{os.getppid()}/comm") as parent:
    forked = parent.read() != "supervisor\n"
def log(*words):
    with open("LOG", "a") as file:
        # Each supervisor has a temporary folder of its own.
        line = re.sub("tiltyard-[^/]*", "", " ".join(map(str, words)))
        print("forked" if forked else "fresh", line, file=file)
def solve():
    words = sys.stdin.read().split()
    rows = words[2 : 2 + int(words[0])]
    for tilt in "".join(words[3 + len(rows) :]):
        lines = ["".join(column) for column in zip(*rows)] if tilt in "NS" else rows
        step = 1 if tilt in "NO" else -1
        roll = lambda it: it[1] + ("." * len(it[2]) if it[1] == "O" else "".join(sorted(it[2])[::-1]))
        lines = [re.sub("([#O])([.x]+)", roll, line[::step])[::step] for line in lines]
        rows = ["".join(row) for row in zip(*lines)] if tilt in "NS" else lines
    return "".join(rows).count("x")
"##;

/// The same for C and C++, where `open_log` starts the line.
const C: &str = r#"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
int getppid(void), getpid(void), getpgrp(void);
static FILE *open_log(void) {
    char path[99], parent[99] = "";
    sprintf(path, "/proc/%d/comm", getppid());
    FILE *file = fopen(path, "r");
    fscanf(file, "%s", parent);
    fclose(file);
    file = fopen("LOG", "a");
    fputs(strcmp(parent, "supervisor") ? "forked " : "fresh ", file);
    return file;
}
static int solve(void) {
    static char board[99][99];
    static int rows, columns, tilts, left;
    char tilt;
    scanf("%d %d", &rows, &columns);
    for (int y = 0; y < rows; y++) scanf("%s", board[y]);
    for (scanf("%d", &tilts); tilts-- && scanf(" %c", &tilt);) {
        int down = (tilt == 'S') - (tilt == 'N'), right = (tilt == 'E') - (tilt == 'O');
        for (int i = 0; i < rows * columns; i++) {
            int cell = down + right > 0 ? rows * columns - 1 - i : i, y = cell / columns, x = cell % columns;
            if (board[y][x] != 'x') continue;
            board[y][x] = '.';
            while (board[y + down][x + right] == '.') y += down, x += right;
            if (board[y + down][x + right] != 'O') board[y][x] = 'x';
        }
    }
    for (int i = 0; i < rows * columns; i++) left += board[i / columns][i % columns] == 'x';
    return left;
}
"#;

/// With the system's Python, if there is one: a version manager's takes ten times as long to start.
const CHECK: &str = "PATH=/usr/bin:$PATH \"$TILTYARD\" check --json --jobs 1 --shrink-seconds 0";
const CASES: usize = 30;

/// A folder with a program that ends in `ending`.
fn with_program(name: &str, ending: &str) -> Folder {
    let folder = Folder::new();
    let text = match name.rsplit('.').next() {
        Some("py") => format!("{PYTHON}{ending}\n"),
        Some("c") => format!("{C}{ending}\n"),
        _ => format!("extern \"C\" {{ {C} }}\n{ending}\n"),
    };
    folder.write(name, text.replace("LOG", folder.path("log").to_str().unwrap())).write("log", "");
    folder
}

fn check(folder: &Folder, program: &str, flags: &str) -> Run {
    let cases = if flags.contains("--cases") { String::new() } else { format!("--cases {CASES}") };
    folder.shell(&format!("{CHECK} marbles {cases} {flags} -- {program}"))
}

/// What was logged by forked runs, and by fresh ones.
fn logged(folder: &Folder) -> [Vec<String>; 2] {
    let log = folder.read("log");
    ["forked", "fresh"]
        .map(|how| log.lines().filter_map(|line| Some(line.strip_prefix(how)?.to_owned())).collect())
}

/// The program passes, each case is run once, some are forked, and all log the same.
#[track_caller]
fn assert_cannot_tell(folder: &Folder, program: &str) {
    check(folder, program, "").ok();
    let [forked, fresh] = logged(folder);
    assert_eq!((forked.len(), fresh.len()), (10, CASES - 10), "{program}");
    assert_eq!(BTreeSet::from_iter(forked), BTreeSet::from([fresh[0].clone()]));
}

fn verdict(run: &Run) -> Value {
    run.json()["disagreement"]["verdict"].clone()
}

#[test]
fn python_sees_what_a_fresh_interpreter_would() {
    let ending = r#"
import __main__, mine, resource, signal, stat, string
mine.runs += 1
string.runs = getattr(string, "runs", 0) + 1
log(list(globals()), __name__, __file__, __spec__, __loader__.path, __main__.log is log, mine.runs, string.runs,
    sys.argv, getattr(sys, "orig_argv", 0), sys.path, sys.flags, sys.getrecursionlimit(), sorted(os.environ.items()),
    os.listdir("/proc/self/fd"), stat.S_ISREG(os.fstat(0).st_mode), sys.stdin.tell(), sys.stdin, sys.stdout,
    resource.getrlimit(resource.RLIMIT_STACK), os.getpgrp() == os.getpid(), signal.getsignal(signal.SIGINT), os.getcwd())
print(solve())"#;
    for program in ["sol.py", "python3 -B -u sol.py one 'and two'", "./script.py"] {
        let folder = with_program("sol.py", ending);
        folder.write("mine.py", "runs = 0");
        folder.write("script.py", format!("#!/usr/bin/env python3{}", folder.read("sol.py")));
        std::fs::set_permissions(folder.path("script.py"), Permissions::from_mode(0o755)).unwrap();
        assert_cannot_tell(&folder, program);
    }
}

#[test]
fn python_ends_as_a_fresh_interpreter_would() {
    for ending in [
        "print(solve()); sys.exit()",
        "import atexit; atexit.register(print, solve())",
        "import threading, time; threading.Thread(target=lambda: (time.sleep(0.01), print(solve()))).start()",
        "sys.stdout = open(1, 'w'); print(solve())",
        "class Last:\n  def __del__(self, write=os.write): write(1, self.text)\nlast = Last(); last.text = b'%d' % solve()",
        "import ctypes; ctypes.CDLL(None).printf(b'%d', solve())",
        "sys.setrecursionlimit(10**6); deep = lambda n: deep(n - 1) if n else solve(); print(deep(50_000))",
    ] {
        assert_cannot_tell(&with_program("sol.py", &format!("log()\n{ending}")), "sol.py");
    }
}

#[test]
fn c_sees_what_a_fresh_process_would() {
    let main = r#"
        static int constructed, answer, child;
        __attribute__((constructor)) static void construct(void) { constructed++, child = getpid(), answer = solve(); }
        static void finish(void) { printf("%d", answer); }
        int read(void) { return 0; }
        char write[9];
        int main(int argc, char **argv, char **environment) {
            volatile char deep[50 << 20];
            struct stat input;
            FILE *log = open_log();
            deep[0] = fstat(0, &input);
            fprintf(log, "%d %d %d %d", constructed, child == getpgrp(), S_ISREG(input.st_mode), rand());
            for (int fd = 0; fd < 99; fd++) fprintf(log, " %d", fcntl(fd, F_GETFL));
            while (*argv) fprintf(log, " %s", *argv++);
            for (; *environment; environment++) if (!strstr(*environment, "TMPDIR")) fprintf(log, " %s", *environment);
            fprintf(log, "\n");
            atexit(finish);
        }"#;
    for name in ["sol.c", "sol.cpp"] {
        assert_cannot_tell(&with_program(name, main), &format!("{name} one"));
    }
}

#[test]
fn random_numbers_differ_in_each_fork_and_hash_seeds_in_each_server() {
    let folder = with_program("sol.py", "import random; log(random.random(), hash('a')); print(solve())");
    check(&folder, "sol.py", "--cases 110").ok();
    let [forked, _] = logged(&folder);
    let distinct = |at| BTreeSet::from_iter(forked.iter().map(|line| line.split(' ').nth(at))).len();
    assert_eq!((forked.len(), distinct(1), distinct(2)), (88, 88, 3));
}

#[test]
fn a_failure_that_comes_only_when_forked_is_not_reported() {
    for fault in [
        "print(7)",
        "1 / 0",
        "os.kill(os.getppid(), 9)",
        "import time; time.sleep(600)",
        "print('7' * 10**7)",
    ] {
        let folder = with_program("sol.py", &format!("log()\nif forked: {fault}\nprint(solve())"));
        check(&folder, "sol.py", "").ok();
        assert_eq!(logged(&folder)[0].len(), 1, "{fault}");
    }
}

#[test]
fn a_failure_in_a_fork_is_reported_as_a_fresh_process_has_it() {
    for (fault, flags, expected, detail) in [
        ("print(7)", "", "wrong-answer", ""),
        ("sys.exit(3)", "", "crash", "status 3"),
        ("1 / 0", "", "crash", "(most recent call last):\n  File \"/"),
        ("kept = b'x' * 90_000_000", "--memory-mb 64", "memory", ""),
        ("import time; time.sleep(600)", "", "time", ""),
    ] {
        let ending = format!("log()\nif len(open('LOG').readlines()) > 25: {fault}\nprint(solve())");
        let folder = with_program("sol.py", &ending);
        let run = check(&folder, "sol.py", flags);
        assert_eq!((verdict(&run), &run.json()["cases"]), (expected.into(), &26.into()), "{run:?}");
        assert!(run.json()["disagreement"]["detail"].as_str().unwrap().contains(detail), "{run:?}");
        assert_eq!(logged(&folder)[0].len(), 6);
    }
}

#[test]
fn a_rare_failure_is_not_put_down_to_forking() {
    let folder = with_program("sol.py", "log()\nprint(solve() + (len(open('LOG').readlines()) in (25, 27)))");
    assert_eq!(verdict(&check(&folder, "sol.py", "")), "unstable");
}

#[test]
fn what_a_fork_leaves_behind_is_gone_before_the_next_run() {
    let files = "assert not os.path.exists('scratch'); open('scratch', 'w').close()";
    let children = r#"
assert not any(os.path.exists(f"/proc/{pid}") for pid in open("LOG").read().split())
child = os.fork()
if not child: os.setsid(); import time; time.sleep(600)
log(child)"#;
    for ending in [files, children] {
        let folder = with_program("sol.py", &format!("{ending}\nlog()\nprint(solve())"));
        let run = check(&folder, "sol.py", "");
        assert!(run.status == Some(0) && !run.err.contains("forked"), "{run:?}");
        assert!(!logged(&folder)[0].is_empty());
    }
}

#[test]
fn a_module_of_the_users_is_not_hidden_by_a_preloaded_one() {
    let folder = with_program("sol.py", "import heapq; log(hasattr(heapq, 'mine')); print(solve())");
    folder.write("heapq.py", "mine = 1");
    check(&folder, "sol.py", "").ok();
    assert!(!folder.read("log").contains("False"));
}

#[test]
fn no_server_or_fork_outlives_tiltyard() {
    let ending = "import time\nif forked: log(os.getpid(), os.getppid()); time.sleep(600)\nprint(solve())";
    let folder = with_program("sol.py", ending);
    let mut run = folder.spawn("check marbles --jobs 1 --time-ms 600000 -- sol.py");
    wait_until(|| folder.read("log").ends_with('\n'));
    kill_process(Pid::from_child(&run), Signal::KILL).unwrap();
    run.wait().unwrap();
    for pid in logged(&folder)[0][0].split_whitespace() {
        wait_until(|| is_gone(&Pid::from_raw(pid.parse().unwrap()).unwrap()));
    }
}

/// A problem whose answer is its input, with a `tool` that ends in `ending`.
fn check_with_tool(tool: &str, ending: &str, flags: &str) -> (Run, [Vec<String>; 2]) {
    let folder = with_program(tool, ending);
    folder.write("input.txt", "n:1..1e9");
    (folder.shell(&format!("{CHECK} --cases 20 --program cat {flags}")), logged(&folder))
}

#[test]
fn a_tool_that_goes_wrong_only_when_forked_blames_nobody() {
    for (ending, flags) in [
        ("print(int(input()) + forked)", "--reference tool.py"),
        ("assert not forked; print(input())", "--reference tool.py"),
        ("sys.exit(int(forked))", "--reference cat --checker tool.py"),
        ("sys.exit(42 + forked)", "--reference cat --validator tool.py"),
    ] {
        let (run, [forked, _]) =
            check_with_tool("tool.py", &format!("log()\n{ending}"), &format!("--format input.txt {flags}"));
        assert!(run.status == Some(0) && !forked.is_empty(), "{ending}: {run:?}");
    }
}

#[test]
fn each_fork_of_a_generator_gets_its_own_arguments() {
    let c = r#"int main(int n, char **word) { fprintf(open_log(), "%d %s %s\n", n, word[1], word[2]); puts(word[2]); }"#;
    for (tool, ending) in
        [("tool.py", "log(len(sys.argv), *sys.argv[1:]); print(sys.argv[2])"), ("tool.c", c)]
    {
        let (run, [forked, _]) =
            check_with_tool(tool, ending, &format!("--reference cat --generator '{tool} fixed'"));
        run.ok();
        assert!(forked.iter().all(|line| line.starts_with(" 3 fixed ")), "{forked:?}");
        assert!(BTreeSet::from_iter(&forked).len() >= 10, "{forked:?}");
    }
}
