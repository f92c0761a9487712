//! Programs named as source files and folders, in the states in which people hand them in.
//!
//! Each program prints a word. That is a wrong answer, so `check` shows it, and we see what really ran.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::support::{Folder, Run};

/// A folder of programs, with a cache of its own.
struct Class(Folder);

impl Class {
    fn with(files: &[(&str, &str)]) -> Self {
        let class = Self(Folder::new());
        files.iter().for_each(|(name, text)| class.write(name, text));
        class
    }

    /// Writes a file, which is executable if it starts with `#!`.
    fn write(&self, name: &str, text: &str) {
        let path = self.0.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        let mode = if text.starts_with("#!") { 0o755 } else { 0o644 };
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    /// `tiltyard`, which looks for compilers in `bin` first.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
        let path = format!("{}:{}", self.0.path("bin").display(), std::env::var("PATH").unwrap());
        command.current_dir(self.0.path("")).args(shlex::split(arguments).unwrap());
        command.env("XDG_CACHE_HOME", self.0.path("cache")).env("PATH", path);
        command
    }

    fn checking(&self, program: &str) -> Command {
        self.command(&format!("check marbles --cases 1 --shrink-seconds 0 --time-ms 60000 -- {program}"))
    }

    fn check(&self, program: &str) -> Run {
        run(&mut self.checking(program))
    }

    #[track_caller]
    fn assert_prints(&self, program: &str, word: &str) {
        let run = self.check(program);
        assert!(run.status == Some(1) && run.out.contains(word), "{program} should print {word}: {run:?}");
    }

    #[track_caller]
    fn assert_refused(&self, program: &str, parts: &[&str]) {
        let message = self.check(program).refused();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }

    /// The names in a folder.
    fn listing(&self, folder: &str) -> Vec<String> {
        let names = fs::read_dir(self.0.path(folder)).unwrap().map(|file| file.unwrap().file_name());
        let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }
}

fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn from_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

fn c_printing(word: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ puts(\"{word}\"); }}\n")
}

#[test]
fn a_source_file_from_windows_runs_in_every_language_and_leaves_nothing_beside_it() {
    let programs = [
        (
            "c",
            "#include <math.h>\n#include <stdio.h>\nint main(int n, char **a) { printf(\"ran-%.0f\", cbrt(n * 343)); }\n",
        ),
        ("cpp", "#include <cstdio>\nint main() { std::puts(\"ran-7\"); }\n"),
        ("rs", "fn main() {\n    println!(\"ran-7\");\n}\n"),
        ("go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ran-7\") }\n"),
        (
            "java",
            "package a.b;\n// class Other {\npublic class Main {\n public static void main(String[] a) { System.out.println(\"ran-7\"); }\n}\n",
        ),
        ("py", "print('ran-7')\n"),
        ("js", "console.log('ran-7');\n"),
    ];
    let class = Class::with(&[]);
    for (extension, text) in programs {
        class.write(&format!("week 1/mia o'neil.{extension}"), &from_windows(text));
        class.assert_prints(&format!("\"week 1/mia o'neil.{extension}\""), "ran-7");
    }
    assert_eq!(class.listing("week 1").len(), programs.len());
    assert_eq!(fs::metadata(class.0.path("cache/tiltyard")).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_folder_runs_its_one_program_and_follows_changes_to_any_part() {
    // The first file of each holds the word.
    let folders: [&[(&str, &str)]; 6] = [
        &[
            ("include/my word.h", "#define WORD \"word-1\"\n"),
            ("src/bot.cpp", "#include \"more.cpp\"\nvoid say();\nint main() { say(); }\n"),
            ("src/more.cpp", "int more;\n"),
            (
                "src/say.cpp",
                "#include <cstdio>\n#include \"my word.h\"\n// int main() {}\nvoid say() { puts(WORD); }\n",
            ),
            ("tests/all.cpp", "int main() {}\n"),
        ],
        &[
            ("src/parts/mod.rs", "pub const WORD: &str = \"word-1\";\n"),
            (
                "src/main.rs",
                "mod parts;\nfn main() { if let Some(word) = Some(parts::WORD) && true { println!(\"{word}\") } }\n",
            ),
            ("build.rs", "fn main() {}\n"),
        ],
        &[
            ("parts/word.go", "package parts\nconst Word = \"word-1\"\n"),
            ("go.mod", "module bot\ngo 1.18\n"),
            ("bot.go", "package main\nfunc main() { say() }\n"),
            (
                "say.go",
                "package main\nimport (\"fmt\"; \"bot/parts\")\nfunc say() { fmt.Println(parts.Word) }\n",
            ),
        ],
        &[
            (
                "src/parts/Word.java",
                "package parts;\npublic class Word { public static final String IT = \"word-1\"; }\n",
            ),
            (
                "src/Bot.java",
                "import parts.*;\nclass First {}\nclass Bot { public static void main(String[] a) { System.out.println(Word.IT); } }\n",
            ),
        ],
        &[
            ("parts/word.py", "WORD = 'word-1'\n"),
            ("parts/__init__.py", "from .word import (\n WORD)\n"),
            ("board.py", "if __name__ == '__main__':\n    print('a test')\n"),
            ("bot.py", "import board\nfrom parts import WORD\nprint(WORD)\n"),
            ("test_bot.py", "import bot\n"),
        ],
        &[
            ("the-word.js", "exports.word = 'word-1';\n"),
            ("bot.js", "console.log(require('./the-word').word);\n"),
        ],
    ];
    for files in folders {
        let class =
            Class::with(&[("mia/README.md", "Mine"), ("mia/Makefile", "all:"), ("mia/._bot.c", "\0")]);
        class.write("mia/stale", "#!/bin/sh\necho stale\n");
        files.iter().for_each(|(name, text)| class.write(&format!("mia/{name}"), text));
        let before = class.listing("mia");
        class.assert_prints("mia", "word-1");
        class.write(&format!("mia/{}", files[0].0), &files[0].1.replace("word-1", "word-2"));
        class.assert_prints("mia/", "word-2");
        assert_eq!(class.listing("mia"), before);
    }
}

#[test]
fn a_file_takes_the_neighbours_that_it_refers_to_and_nobody_elses_program() {
    let java = |body: &str| {
        format!(
            "public class Main {{ public static void main(String[] a) {{ System.out.println({body}); }} }}"
        )
    };
    let class = Class::with(&[
        ("Main.java", &java("\"by-main\"")),
        ("ann.java", &format!("import java.util.*;\n{}", java("\"by-ann\" + new Random().nextInt(1)"))),
        ("bob.java", &java("Board.NAME")),
        (
            "Board.java",
            "class Board { static String NAME = \"by-bob\"; public static void main(String[] a) {} }",
        ),
        ("Random.java", "public class Random { public static void main(String[] a) {} }"),
        ("cy.c", "#include \"say.h\"\nint main(void) { say(); }\n"),
        ("say.h", "void say(void);\n"),
        ("say.c", "#include <stdio.h>\nvoid say(void) { puts(\"by-cy\"); }\n"),
        ("broken.c", "this is no program"),
    ]);
    for name in ["ann.java", "bob.java", "cy.c"] {
        class.assert_prints(name, &format!("by-{}", name.split_once('.').unwrap().0));
    }
}

#[test]
fn a_module_is_not_run_in_place_of_a_program_that_is_named_like_a_test() {
    let class = Class::with(&[
        ("ann/test.py", "import helper\nprint('by-ann')\n"),
        ("ann/helper.py", ""),
        ("bob/test.py", "import bot\nprint('by-the-test')\nexit(1)\n"),
        ("bob/bot.py", "print('by-bob' if __name__[0] == '_' else '')\n"),
    ]);
    class.assert_refused("ann", &["helper.py and test.py"]);
    class.assert_prints("bob", "by-bob");
}

#[test]
fn commands_scripts_and_arguments_are_taken_in_every_form() {
    let class = Class::with(&[
        ("sol.py", "import sys\nprint('got-' + '-'.join(sys.argv[1:]) + '-end')\n"),
        ("shell.py", "#!/bin/sh\necho by-its-first-line\n"),
        ("windows.py", "#!/usr/bin/env python3\r\nprint('by-python')\r\n"),
        ("only/run", "#!/bin/sh\necho by-the-executable\n"),
        ("only/README", ""),
    ]);
    for (program, word) in [
        ("'python3 sol.py'", "got--end"),
        ("python3 sol.py a", "got-a-end"),
        ("sol.py a b", "got-a-b-end"),
        ("'sol.py a absent.py'", "got-a-absent.py-end"),
        ("shell.py", "by-its-first-line"),
        ("windows.py", "by-python"),
        ("only", "by-the-executable"),
        ("only/run -cp .:gson.jar Main", "by-the-executable"),
    ] {
        class.assert_prints(program, word);
    }
}

#[test]
fn the_option_program_takes_a_label_and_is_part_of_the_command_that_repeats_a_failure() {
    let class = Class::with(&[("sol.py", "print('ran-7')")]);
    let failed = run(&mut class.command("check marbles --shrink-seconds 0 --program 'mine=python3 sol.py'"));
    assert!(failed.out.contains("mine: wrong answer"), "{failed:?}");
    let again = failed.err.split_once("Run it again: tiltyard ").unwrap().1;
    assert!(run(&mut class.command(again)).out.contains("ran-7"));
    run(&mut class.command("check marbles --program sol.py -- sol.py")).refused();
}

#[test]
fn a_class_plays_without_the_entries_that_do_not_build() {
    let bot = include_str!("../../../starters/bot.c");
    let class = Class::with(&[
        ("class/ann/src/bot.c", bot),
        ("class/bo li.c", bot),
        ("class/cy.c", "int main(void) { return undeclared; }"),
        ("class/marks.txt", ""),
    ]);
    let command = "tournament class/ann 'class/bo li.c' class/cy.c class/marks.txt --games 2 --size 8 --json";
    let played = run(&mut class.command(&format!("{command} --skip-broken")));
    assert_eq!(played.json()["standings"].as_array().unwrap().len(), 2, "{played:?}");
    for message in [played.err, run(&mut class.command(command)).refused()] {
        assert!(
            message.contains("undeclared") && message.contains("marks.txt` is not a program"),
            "{message}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_may_use_huge_pages_although_tiltyard_does_not() {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let Some(setting) = status.lines().find_map(|line| line.strip_prefix("THP_enabled:")) else { return };
    let class = Class::with(&[("sol", "#!/bin/sh\ngrep THP_enabled /proc/self/status | tr -d '\\t'\n")]);
    class.assert_prints("sol", &format!("THP_enabled:{}", setting.trim()));
}

#[test]
fn what_cannot_run_is_refused_with_the_cause() {
    let class = Class::with(&[
        ("wrong.c", "int main(void) {\n\treturn undeclared;\r\n}\n"),
        ("wrong.py", "print(\n"),
        ("notes.txt", "Marks"),
        ("two/new.c", &c_printing("new")),
        ("two/old.py", "print('old')"),
        ("trained/mine.py", "if __name__ == '__main__':\n    print('mine')\n"),
        ("trained/train.py", "import mine\n"),
        ("fine.go", "package main\nfunc main() {}\n"),
    ]);
    class.assert_refused("wrong.c", &["wrong.c:2:", "undeclared"]);
    class.assert_refused("wrong.py", &["SyntaxError"]);
    class.assert_refused("notes.txt", &["`notes.txt` is not a program"]);
    class.assert_refused("trained", &["mine.py and train.py"]);
    class.assert_refused("two", &["new.c and old.py"]);
    assert!(run(class.checking("fine.go").env("PATH", "/absent")).refused().contains("needs `go`"));
}

#[test]
fn a_build_is_reused_until_a_header_or_the_compiler_changes_or_it_is_damaged() {
    let compiler = |word: &str| {
        let log = "case \"$*\" in *-M|--version) ;; *) echo >> \"${0%/*}/builds\" ;; esac";
        format!("#!/bin/sh\n{log}\nPATH=${{PATH#*:}} exec cc -DBY='\"{word}\"' \"$@\"\n")
    };
    let source = "#include <stdio.h>\n#define HEADER \"../word.h\"\n#include HEADER\nint main(void) { puts(WORD BY); }\n";
    let class = Class::with(&[
        ("bin/cc", &compiler("-old")),
        ("a/sol.c", source),
        ("b/sol.c", source),
        ("word.h", "#define WORD \"one\"\n"),
    ]);
    class.assert_prints("a/sol.c", "one-old");
    class.assert_prints("a/sol.c", "one-old");
    class.assert_prints("b/sol.c", "one-old");
    assert_eq!(class.0.read("bin/builds").len(), 1);

    class.write("word.h", "#define WORD \"two\"\n");
    class.assert_prints("a/sol.c", "two-old");
    class.write("bin/cc", &compiler("-new"));
    class.assert_prints("a/sol.c", "two-new");

    for key in class.listing("cache/tiltyard") {
        for build in class.listing(&format!("cache/tiltyard/{key}")) {
            class.write(&format!("cache/tiltyard/{key}/{build}/program"), "#!/bin/sh\necho damaged\n");
        }
    }
    class.assert_prints("a/sol.c", "two-new");
}

#[test]
fn a_header_that_is_saved_during_the_build_is_read_again_next_time() {
    let class = Class::with(&[
        (
            "bin/cc",
            "#!/bin/sh\nPATH=${PATH#*:} cc \"$@\" && if [ $1 != --version ]; then cp new.h word.h; fi\n",
        ),
        (
            "sol.c",
            "#include <stdio.h>\n#define HEADER \"word.h\"\n#include HEADER\nint main(void) { puts(WORD); }\n",
        ),
        ("word.h", "#define WORD \"word-1\"\n"),
        ("new.h", "#define WORD \"word-2\"\n"),
    ]);
    class.assert_prints("sol.c", "word-1");
    class.assert_prints("sol.c", "word-2");
}

#[test]
fn runs_at_the_same_time_share_a_cache() {
    let class = Class::with(&[("sol.c", &c_printing("shared"))]);
    let start = |_| class.checking("sol.c").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    for child in Vec::from_iter((0..4).map(start)) {
        let output = child.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("shared"), "{output:?}");
    }
}

#[test]
fn a_run_that_dies_during_a_build_leaves_no_compiler_and_no_half_built_program() {
    // The first build starts its output, kills tiltyard and would then go on.
    let compiler = "#!/bin/sh\n\
        if [ $1 != --version ] && mkdir once; then echo half > \"$3\"; kill -9 $PPID; sleep 1; touch survived; fi\n\
        PATH=${PATH#*:} exec cc \"$@\"\n";
    let class = Class::with(&[("bin/cc", compiler), ("sol.c", &c_printing("whole"))]);
    assert_eq!(class.check("sol.c").status, None);
    class.assert_prints("sol.c", "whole");
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert!(!class.0.path("survived").exists());
}
