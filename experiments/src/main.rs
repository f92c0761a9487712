//! The `tiltyard` command.

/// With glibc's allocator, threads that free each other's blocks end up waiting for one lock.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tiltyard::main()
}
