//! Writes the linker script that sends a fuzz target's comparisons to `src/fuzz/comparisons.rs`.
//!
//! cargo-fuzz has the compiler call a hook before each comparison. libFuzzer's own hooks take most of a run's
//! time, to feed mutations that we do not use. A linker takes a library that is not an object file for a
//! script, so a target that links `tiltyard_hooks` gets ours without any setting in its crate.

use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(fuzzing, hooks)");
    // Benchmark records name the compiler.
    let version = Command::new(env::var_os("RUSTC").expect("cargo sets it")).arg("--version").output();
    println!("cargo::rustc-env=RUSTC_VERSION={}", String::from_utf8_lossy(&version.expect("it runs").stdout));
    let config = |name| env::var(format!("CARGO_CFG_{name}")).ok();
    if config("TARGET_OS").as_deref() != Some("linux") {
        return;
    }
    let mut script = String::from("/* Written by tiltyard-harness. */\n");
    if config("FUZZING").is_some() && config("TARGET_ARCH").as_deref() == Some("x86_64") {
        println!("cargo::rustc-cfg=hooks");
        for (kind, bytes) in
            ["cmp", "const_cmp"].into_iter().flat_map(|kind| [1, 2, 4, 8].map(|bytes| (kind, bytes)))
        {
            script += &format!("__sanitizer_cov_trace_{kind}{bytes} = tiltyard_{kind}{bytes};\n");
        }
    }
    let folder = env::var("OUT_DIR").expect("cargo sets it");
    fs::write(format!("{folder}/libtiltyard_hooks.so"), script).expect("the folder is ours");
    println!("cargo::rustc-link-search=native={folder}");
}
