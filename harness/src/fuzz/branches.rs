//! Which branches a run took, from the counters that cargo-fuzz has the compiler add.

use std::ptr;

use tiltyard_core::guide::Progress;

/// Where the counters are, one byte for each branch. There are none outside a fuzz build for Linux.
fn counters() -> (*mut u8, usize) {
    #[cfg(all(fuzzing, target_os = "linux"))]
    {
        #[expect(unsafe_code)]
        // SAFETY: the linker defines these at the two ends of the counters' section. LLVM drops the `\x01`,
        // which keeps them apart from its own declarations: it would rename those, and libFuzzer see nothing.
        unsafe extern "C" {
            #[link_name = "\x01__start___sancov_cntrs"]
            static mut START: u8;
            #[link_name = "\x01__stop___sancov_cntrs"]
            static mut STOP: u8;
        }
        let (start, stop) = (&raw mut START, &raw mut STOP);
        (start, stop.addr() - start.addr())
    }
    #[cfg(not(all(fuzzing, target_os = "linux")))]
    (ptr::dangling_mut(), 0)
}

/// The counters of the last run.
#[derive(Default)]
pub struct Branches(Vec<u64>);

impl Branches {
    /// Runs `work`, and keeps the counts of its branches alone.
    pub fn count<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (start, length) = counters();
        self.0.resize(length.div_ceil(8), 0);
        clear();
        let result = work();
        #[expect(unsafe_code)]
        // SAFETY: as in `clear`, and the vector is at least as long.
        unsafe {
            ptr::copy_nonoverlapping(start, self.0.as_mut_ptr().cast(), length)
        };
        result
    }

    /// A goal for each branch that was taken. Its level is the number of bits in the count.
    #[inline(always)]
    pub fn taken(&self) -> impl Iterator<Item = Progress> {
        let (mut words, mut first, mut word) = (self.0.iter().enumerate(), 0, 0_u64);
        std::iter::from_fn(move || {
            while word == 0 {
                (first, word) = words.next().map(|(index, word)| (8 * index, word.to_le()))?;
            }
            let byte = word.trailing_zeros() / 8;
            let level = ((word >> (8 * byte)) as u8).ilog2() as u8;
            word &= !(0xff << (8 * byte));
            Some(Progress { goal: first + byte as usize, level, ..Progress::default() })
        })
    }
}

/// Forgets the branches taken so far, which libFuzzer would otherwise look through after the run.
#[expect(unsafe_code)]
pub fn clear() {
    let (start, length) = counters();
    // SAFETY: the section is writable, any value is a valid count, and no reference to it exists.
    unsafe { ptr::write_bytes(start, 0, length) };
}
