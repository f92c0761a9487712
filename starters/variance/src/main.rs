//! The command line: `check`, `bench`, `study`, `list` and `report`.

fn main() -> std::process::ExitCode {
    tiltyard_harness::main_for::<variance::Variance>()
}
