//! How close each comparison in the code under test came to being true.
//!
//! Branches say nothing about `score == 347` until it holds. The operands do: 340 is closer than 12, and
//! some choice may be off by 7. This works on x86-64 Linux; elsewhere there are only the branches.

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use tiltyard_core::Hint;
use tiltyard_core::guide::Progress;

/// Comparisons are told apart by this many bits of their address.
const ADDRESS_BITS: usize = 18;
/// Tracing is slow, so it stops after this many comparisons by one rival.
const MOST_TRACED: u32 = 40_000;
const LONGEST_STREAK: u8 = 32;

static IS_TRACING: AtomicBool = AtomicBool::new(false);
thread_local!(static TRACE: RefCell<Trace> = const { RefCell::new(Trace { sites: Vec::new(), seen: Vec::new(), left: 0, is_wanted: false }) });

struct Trace {
    sites: Vec<Site>,
    /// The sites of this run.
    seen: Vec<usize>,
    left: u32,
    is_wanted: bool,
}

/// What one comparison did in one run.
#[derive(Clone, Copy, Default)]
struct Site {
    is_seen: bool,
    /// Its operands when they were closest, and the fewest bits in which they differed.
    closest: Hint,
    wrong_bits: u8,
    /// How many times in a row they were equal: now, and at most. A loop that matches a pattern gets further.
    streak: u8,
    longest: u8,
    /// The operands that ended the longest streak.
    after_longest: Hint,
}

/// Goes on tracing, if this run is traced, however many comparisons the last rival made.
pub fn next_rival() {
    IS_TRACING.store(false, Relaxed);
    let is_wanted = TRACE.with_borrow_mut(|trace| {
        trace.left = MOST_TRACED;
        trace.is_wanted
    });
    IS_TRACING.store(is_wanted, Relaxed);
}

/// Runs `work`, tracing this thread's comparisons from each call of [`next_rival`].
pub fn traced<T>(work: impl FnOnce() -> T) -> (T, Vec<Progress>) {
    TRACE.with_borrow_mut(|trace| {
        trace.sites.resize(1 << ADDRESS_BITS, Site::default());
        trace.is_wanted = true;
    });
    let result = work();
    IS_TRACING.store(false, Relaxed);
    let progress = TRACE.with_borrow_mut(|Trace { sites, seen, is_wanted, .. }| {
        *is_wanted = false;
        let mut progress = Vec::with_capacity(2 * seen.len());
        seen.drain(..).for_each(|index| std::mem::take(&mut sites[index]).report(3 * index, &mut progress));
        progress
    });
    (result, progress)
}

impl Site {
    fn report(self, goal: usize, progress: &mut Vec<Progress>) {
        let gap = self.closest.gap();
        // Exact for a small gap, and by its number of bits for a large one.
        let distance = if gap < 32 { gap as u8 } else { 27 + gap.ilog2() as u8 };
        progress.push(Progress { goal, level: Progress::DONE - distance, hint: self.closest });
        if gap > u8::MAX.into() || gap == 0 {
            progress.push(Progress {
                goal: goal + 1,
                level: Progress::DONE - self.wrong_bits,
                hint: Hint::default(),
            });
        }
        if self.longest > 0 {
            let level = Progress::DONE - LONGEST_STREAK.saturating_sub(self.longest);
            progress.push(Progress { goal: goal + 2, level, hint: self.after_longest });
        }
    }
}

/// Notes one comparison, and says whether to go on tracing. The compiler adds no hooks to a function whose
/// name starts like this one's.
#[cfg_attr(hooks, expect(unsafe_code), unsafe(export_name = "__sanitizer_tiltyard_note"))]
#[cfg_attr(not(hooks), expect(dead_code))]
extern "C" fn note(left: u64, right: u64, address: usize) -> bool {
    let note = |trace: &mut Trace| {
        let index = (address >> 2) % (1 << ADDRESS_BITS);
        let site = trace.sites.get_mut(index)?;
        if !site.is_seen {
            *site = Site { is_seen: true, closest: Hint(0, u64::MAX), wrong_bits: u8::MAX, ..*site };
            trace.seen.push(index);
        }
        let gap = left.abs_diff(right);
        if gap < site.closest.gap() {
            site.closest = Hint(left, right);
        }
        site.wrong_bits = site.wrong_bits.min((left ^ right).count_ones() as u8);
        if gap == 0 {
            site.streak = site.streak.saturating_add(1);
            if site.streak > site.longest {
                (site.longest, site.after_longest) = (site.streak, Hint::default());
            }
        } else if std::mem::take(&mut site.streak) == site.longest {
            site.after_longest = Hint(left, right);
        }
        trace.left = trace.left.checked_sub(1)?;
        Some(())
    };
    TRACE.try_with(|trace| note(&mut *trace.try_borrow_mut().ok()?)).is_ok_and(|noted| noted.is_some())
}

/// The hooks, by the width of their operands. They are in assembly because Rust cannot read a return address,
/// and because any Rust that they called would call them back. For that reason tracing is off during `note`.
macro_rules! hooks {
    ($($name:ident: $widen:literal;)*) => {$(
        // SAFETY: the compiler calls it as a C function of two integers. It changes only registers that the
        // caller saves, and its push aligns the stack for the call. A move of one byte is atomic.
        #[cfg(hooks)]
        #[allow(unsafe_code)]
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            std::arch::naked_asm!(
                "cmp byte ptr [rip + {is_tracing}], 0",
                "jne 2f",
                "ret",
                "2: mov byte ptr [rip + {is_tracing}], 0",
                $widen,
                "mov rdx, [rsp]",
                "push rax",
                "call {note}",
                "mov byte ptr [rip + {is_tracing}], al",
                "pop rax",
                "ret",
                is_tracing = sym IS_TRACING,
                note = sym note,
            )
        }
    )*};
}

hooks! {
    tiltyard_compare1: "movzx edi, dil; movzx esi, sil";
    tiltyard_compare2: "movzx edi, di; movzx esi, si";
    tiltyard_compare4: "mov edi, edi; mov esi, esi";
    tiltyard_compare8: "";
}
