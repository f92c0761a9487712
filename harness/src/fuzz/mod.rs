//! A problem's fuzz target: [`fuzz_problem!`](crate::fuzz_problem).

mod branches;
mod comparisons;
mod report;
mod steering;
mod target;
pub(crate) mod trial;
mod watchdog;

pub use self::report::Location;
pub use self::target::Target;

/// The fuzz target of a problem. The fuzz crate must also depend on `libfuzzer-sys`.
///
/// ```ignore
/// #![no_main]
/// tiltyard_harness::fuzz_problem!(my_crate::MyProblem);
/// ```
///
/// Given `--bug=NAME`, or `bug = "NAME"` after the problem, it hunts that planted bug. Given `--case=FILE`, it
/// checks that one case.
#[macro_export]
macro_rules! fuzz_problem {
    ($problem:ty $(, bug = $bug:literal)?) => {
        #[cfg_attr(target_os = "linux", link(name = "tiltyard_hooks"))]
        unsafe extern "C" {}

        thread_local!(static TARGET: ::std::cell::RefCell<$crate::fuzz::Target<$problem>> = {
            let location = $crate::fuzz::Location { folder: env!("CARGO_MANIFEST_DIR"), target: env!("CARGO_BIN_NAME") };
            $crate::fuzz::Target::new(location, None$(.or(Some($bug)))?).into()
        });
        ::libfuzzer_sys::fuzz_target!(init: TARGET.with(|_| ()), |bytes: &[u8]| {
            TARGET.with_borrow_mut(|target| target.run(bytes))
        });
        ::libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
            TARGET.with_borrow_mut(|target| target.mutate(bytes, size, most, seed, ::libfuzzer_sys::fuzzer_mutate))
        });
    };
}
