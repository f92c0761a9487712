//! A bot wins and loses by its own doing, whatever else runs and wherever tiltyard was started.

use serde_json::json;

use super::*;

/// Plays as `voronoi`, unless its file `$scratch` is overwritten meanwhile. It then does `$fault`.
fn with_scratch(scratch: &str, fault: &str) -> String {
    // Copies that share the file must overlap in most games, even on a busy machine.
    let (play, pause) = (serve("voronoi"), if scratch.starts_with("$HERE") { 0.25 } else { 0.05 });
    format!(
        "echo $$ > {scratch}; sleep {pause}; [ $(cat {scratch}) = $$ ] && [ -e ../outer -a -e data/inner ] && {play}; {fault}"
    )
}

#[test]
fn bots_that_use_a_scratch_file_play_as_they_would_alone() {
    let resign = format!("{START}; {PASS}");
    for (scratch, fault) in [
        ("scratch", "exit 1"),
        ("left-over", &resign),
        ("$TMPDIR/scratch", &resign),
        ("$HERE/scratch", "exit 1"),
        ("$HERE/scratch", &resign),
    ] {
        let folder = Folder::new();
        folder.shell("mkdir -p in/data; touch outer in/data/inner; echo mine > in/left-over").ok();
        folder.script("in/bot", &with_scratch(scratch, fault));
        let run = folder.shell(&format!(
            "cd in; \"$TILTYARD\" tournament ./bot random --games 12 --size 12 --jobs 4 {PATIENT} --json"
        ));
        assert_eq!(tally(&run.json(), "./bot"), [12, 0, 0, 0], "{scratch}: {}", run.err);
        assert_eq!(run.err.contains("one at a time"), scratch.starts_with("$HERE"), "{scratch}: {}", run.err);
        assert_eq!(folder.read("in/left-over"), "mine\n");
    }
}

#[test]
fn a_bot_that_never_repeats_itself_is_still_seen_to_share_a_file() {
    let folder = Folder::new();
    let play = serve("voronoi --seed $$");
    folder.script(
        "bot",
        &format!("echo $$ > $HERE/state; sleep 0.05; [ $(cat $HERE/state) = $$ ] && {play}; {START}; {PASS}"),
    );
    let run = folder
        .run(&format!("tournament ./bot random:budget=0 --games 8 --size 12 --jobs 4 {PATIENT} --json"));
    assert_eq!(tally(&run.json(), "./bot"), [8, 0, 0, 0]);
    assert_says(&run.err, &["state, which its copies share"]);
}

#[test]
fn two_copies_in_one_game_do_not_share_their_files() {
    let folder = Folder::new();
    let keeps_state =
        "echo $x $y > state; echo WALL $x $((1 - y)); read reply; [ \"$(cat state)\" = \"$x $y\" ] || exit 1";
    folder.script("bot", &format!("{START}; {keeps_state}; {PASS}")).write("board", "0..1\n....\n");
    let run =
        folder.run(&format!("tournament ./bot ./bot --board board --games 2 --jobs 1 {PATIENT} --json"));
    assert_eq!(tally(&run.json(), "./bot"), [0, 2, 0, 0]);
    assert_says(&run.err, &["are not kept"]);
    assert!(
        folder.result(&format!("territory play ./bot ./bot --board board {PATIENT}"))["forfeit"].is_null()
    );
}

/// Builds down its column for four moves. It computes for `argv[1]` ms a move, and starts `argv[2]` threads that spin.
const BUSY: &str = r#"#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static void *spin(void *unused) { for (;;) {} return unused; }
static long used(void) { struct timespec t; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); return t.tv_sec * 1000 + t.tv_nsec / 1000000; }
int main(int argc, char **argv) {
    int w, h, x, y; char reply[9]; pthread_t thread;
    if (argc < 3 || scanf("%d %d %d %d", &w, &h, &x, &y) != 4) return 1;
    for (int move = 1; ; move++) {
        if (move == 2) for (int i = atoi(argv[2]); i > 0; i--) pthread_create(&thread, 0, spin, 0);
        for (long end = used() + atoi(argv[1]); used() < end;) {}
        move < 5 ? printf("WALL %d %d\n", x, move) : puts("PASS");
        if (fflush(stdout) || scanf("%8s", reply) != 1 || *reply == 'F' || *reply == 'E') return 0;
    }
}"#;

#[test]
#[cfg(target_os = "linux")]
fn nobody_is_made_late_by_an_opponent_or_by_other_games() {
    let folder = Folder::new();
    folder.compile("bot", BUSY).write("board", "0.1\n...\n...\n...\n...\n");
    let play = |bots: &str| folder.run(&format!("tournament {bots} --board board --move-ms 100 --json"));
    let crowded = play("'a=./bot 25 0' 'b=./bot 25 0' --games 16 --jobs 16");
    assert_eq!(tally(&crowded.json(), "a"), [0, 16, 0, 0], "{}", crowded.err);
    let spun = play("'a=./bot 25 0' 'b=./bot 0 32' --games 2 --jobs 2");
    assert_eq!(tally(&spun.json(), "a")[3], 0, "{}", spun.err);
    assert!(!crowded.err.contains("forfeited") && !spun.err.contains("a forfeited"));
    assert_eq!(tally(&play("'a=./bot 160 0' 'b=./bot 0 0' --games 4 --jobs 4").json(), "a"), [0, 0, 4, 4]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_is_paused_between_its_turns() {
    let folder = Folder::new();
    folder.script("first", &format!("echo $$ > $HERE/pids; {START}; sleep 0.01; {PASS}"));
    folder.script(
        "second",
        &format!(
            "{START}; until grep -q 'State:.T' /proc/$(cat $HERE/pids)/status; do sleep 0.01; done; {PASS}"
        ),
    );
    assert!(folder.result("territory play ./first ./second")["forfeit"].is_null());
}

#[test]
fn a_bot_sees_nothing_of_the_users_terminal() {
    let folder = Folder::new();
    folder.script(
        "bot",
        &format!(
            "{START}; echo \"$TERM/$NO_COLOR/$FORCE_COLOR$COLORTERM$COLUMNS/$LC_ALL/$LANGUAGE_MODEL\" >&2; exit 1"
        ),
    );
    let terminal = "TERM=xterm FORCE_COLOR=1 COLORTERM=truecolor COLUMNS=80 LC_ALL=de_DE LANGUAGE_MODEL=kept";
    let game = folder
        .shell(&format!("{terminal} \"$TILTYARD\" territory play ./bot random {PATIENT} --json"))
        .json();
    assert_eq!(game["forfeit"]["stderr"], "dumb/1//C.UTF-8/kept\n");
}

#[test]
fn a_node_bot_that_logs_numbers_plays() {
    let folder = Folder::new();
    folder.write("board", "0..1\n....\n").write(
        "bot.js",
        "let n = 0; require('readline').createInterface({input: process.stdin}).on('line', () => {
            if (++n == 4) { console.log('WALL'); console.log(0, 1); } else if (n > 4) console.log('PASS');
        });",
    );
    let game = folder
        .shell(&format!(
            "TERM=xterm \"$TILTYARD\" territory play bot.js random --board board {PATIENT} --json"
        ))
        .json();
    assert_eq!((&game["forfeit"], &game["moves"][0]), (&Value::Null, &json!([0, 1])), "{game}");
}

#[test]
fn the_protocol_test_names_a_terminal_or_a_buffer_as_the_cause() {
    let folder = Folder::new();
    folder.script("colours", &format!("[ -t 1 ] && printf '\\033[1m'; {}", serve("voronoi")));
    assert_says(
        &folder.run(&format!("territory test ./colours {PATIENT}")).out,
        &["its output is a terminal"],
    );
    folder.compile(
        "buffers",
        "#include <stdio.h>\nint main(void) { static char all[4096]; setvbuf(stdout, all, _IOFBF, 4096); puts(\"PASS\"); while (getchar() != EOF) {} }",
    );
    assert_says(&folder.run("territory test ./buffers --start-ms 0").out, &["stays in its output"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_bot_that_takes_too_much_memory_forfeits_even_in_several_processes() {
    let hog =
        |megabytes| format!("python3 -c 'import time; kept = b\"x\" * {megabytes}_000_000; time.sleep(600)'");
    for code in [hog(150), format!("{0} & {0} & {0}", hog(40))] {
        let folder = Folder::new();
        folder.script("bot", &format!("{START}; {code}"));
        let result = folder.result(&format!("tournament ./bot random --games 2 --memory-mb 100 {PATIENT}"));
        assert_eq!(result["standings"][1]["forfeits_by_reason"], json!({"memory": 2}));
    }
}

#[test]
fn a_bot_that_cannot_start_plays_no_game() {
    let folder = Folder::new();
    folder.script("wrapper", "exec ./absent 2> /dev/null").write("imports.py", "import absent_module\n");
    let broken = r#"./wrapper 'python3 -m absent_module' imports.py "sh -c 'echo usage; exit 1'" "sh -c './absent | cat'""#;
    let message = folder.run(&format!("tournament random cross {broken} {PATIENT}")).refused();
    assert_says(
        &message,
        &["5 bots cannot be run", "`./wrapper` cannot start", "status 127", "No module named"],
    );
    assert_says(&folder.run(&format!("duel random imports.py {PATIENT}")).refused(), &["cannot start"]);
    assert!(!folder.path("results").exists());
    assert_eq!(
        folder.result(&format!("tournament random cross {broken} --games 2 --skip-broken {PATIENT}"))["games"],
        2
    );
    folder.run(&format!("tournament ./wrapper random cross --gauntlet --skip-broken {PATIENT}")).refused();
}

#[test]
#[cfg(target_os = "linux")]
fn a_lost_helper_is_replaced_or_the_run_fails_aloud() {
    for is_idle in [true, false] {
        let folder = Folder::new();
        // The first bot waits in the second game, in which the other has not started yet.
        let waits = "[ $w = 9 ] && [ $x = 8 ] && echo $PPID > $HERE/pids && until [ -e $HERE/go ]; do sleep 0.01; done";
        folder
            .script("bot", &format!("{START}; {waits}; {PASS}"))
            .write("one", "0.1")
            .write("two", "1.......0");
        let run = folder.spawn(&format!(
            "tournament ./bot ./bot --board one --board two --games 4 --jobs 1 {PATIENT} --json"
        ));
        wait_until(|| !folder.pids().is_empty());
        let victims = Vec::from_iter(
            supervisors(&run).into_iter().filter(|pid| is_idle != folder.pids().contains(pid)),
        );
        assert!(!victims.is_empty());
        victims.iter().for_each(|&pid| kill_process(pid, Signal::KILL).unwrap());
        folder.write("go", "");
        let output = run.wait_with_output().unwrap();
        let (out, err) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        assert_eq!(output.status.code(), Some(if is_idle { 0 } else { 2 }), "{err}");
        assert!(
            if is_idle { out.contains("\"games\":4") } else { err.contains("has been killed") },
            "{out}{err}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_descriptor_leaks_into_a_bot_however_many_start_at_once() {
    let folder = Folder::new();
    folder.compile(
        "bot",
        "#include <unistd.h>\n#include <stdio.h>\nint main(void) { for (int fd = 3; fd < 999; fd++) if (isatty(fd)) return 9; puts(\"PASS\"); }",
    );
    for _ in 0..3 {
        let run = folder.run(&format!("tournament ./bot ./bot --games 96 --jobs 48 --size 4 {PATIENT}"));
        assert!(run.status == Some(0) && !run.err.contains("forfeit"), "{run:?}");
    }
}
