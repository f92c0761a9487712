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
const ADDRESS_BITS: usize = 20;
/// Tracing is slow, so it stops after so many comparisons by one rival, and looks at each only so many times.
const MOST_TRACED: u32 = 40_000;
const MOST_TIMES: u16 = 400;
const LONGEST_STREAK: u8 = 32;
/// Of four widths, with a constant or without.
const KINDS: usize = 8;

static IS_TRACING: AtomicBool = AtomicBool::new(false);
thread_local!(static TRACE: RefCell<Trace> = const { RefCell::new(Trace { numbers: Vec::new(), sites: Vec::new(), seen: Vec::new(), left: 0, mismatches: [0; KINDS], rival: 0, wanted: None }) });

/// Whose comparisons to trace.
#[derive(Clone, Copy, PartialEq)]
pub enum Whose {
    All,
    /// Those of the rival that makes the comparison behind this goal.
    Goal(usize),
}

struct Trace {
    /// By address, the place in `sites` plus one, or 0.
    numbers: Vec<u32>,
    sites: Vec<Site>,
    /// The sites of this run.
    seen: Vec<usize>,
    /// How many more comparisons of this rival to trace.
    left: u32,
    /// For each kind of comparison, how many were unequal.
    mismatches: [u32; KINDS],
    /// How many rivals have started in this run.
    rival: usize,
    wanted: Option<Whose>,
}

/// What one comparison of one rival did in one run.
#[derive(Clone, Copy, Default)]
struct Site {
    rival: usize,
    /// Whether its left operand has ever been the less, and ever the greater.
    sides: [bool; 2],
    times: u16,
    /// Its operands when they were closest, and the fewest bits in which they differed.
    closest: Hint,
    wrong_bits: u8,
    streak: Streak,
    /// A streak that also ends at a mismatch in any comparison of the same kind. A pattern that is matched a row
    /// at a time has a comparison for each column, and two first rows must not pass for two rows.
    strict: Streak,
    /// The mismatches of its kind when it was last made.
    mismatches: u32,
}

/// How many times in a row the operands were equal. A loop that matches a pattern gets further.
#[derive(Clone, Copy, Default)]
struct Streak {
    now: u8,
    longest: u8,
    /// The operands that ended the longest.
    after_longest: Hint,
}

impl Streak {
    #[inline(always)]
    fn note(&mut self, left: u64, right: u64) {
        if left == right {
            self.now = self.now.saturating_add(1);
            if self.now > self.longest {
                (self.longest, self.after_longest) = (self.now, Hint::default());
            }
        } else if std::mem::take(&mut self.now) == self.longest {
            self.after_longest = Hint(left, right);
        }
    }
}

/// What a run's comparisons achieved. A goal's number is twice that of its comparison, or one more.
#[derive(Default)]
pub struct Compared {
    /// How near the operands came as numbers, and as patterns of bits.
    pub gaps: Vec<Progress>,
    pub bits: Vec<Progress>,
    /// How many times in a row they were equal.
    pub streaks: Vec<Progress>,
}

/// Starts to trace, if the next rival's comparisons are wanted.
pub fn next_rival() {
    IS_TRACING.store(false, Relaxed);
    let is_wanted = TRACE.with_borrow_mut(|trace| {
        (trace.left, trace.rival) = (MOST_TRACED, trace.rival + 1);
        trace.wanted.is_some_and(|whose| match whose {
            Whose::All => true,
            Whose::Goal(goal) => trace.sites[goal / 2].rival == trace.rival,
        })
    });
    IS_TRACING.store(is_wanted, Relaxed);
}

/// Runs `work`, tracing this thread's comparisons from each call of [`next_rival`].
pub fn traced<T>(whose: Whose, work: impl FnOnce() -> T) -> (T, Compared) {
    TRACE.with_borrow_mut(|trace| {
        if trace.numbers.is_empty() {
            trace.numbers = vec![0; 1 << ADDRESS_BITS];
        }
        (trace.rival, trace.wanted, trace.mismatches) = (0, Some(whose), [0; KINDS]);
    });
    let result = work();
    IS_TRACING.store(false, Relaxed);
    let mut compared = Compared::default();
    TRACE.with_borrow_mut(|Trace { sites, seen, wanted, .. }| {
        *wanted = None;
        for index in seen.drain(..) {
            let site = sites[index];
            site.report(2 * index, &mut compared);
            sites[index] = Site { rival: site.rival, sides: site.sides, ..Site::default() };
        }
    });
    (result, compared)
}

impl Site {
    fn report(self, goal: usize, Compared { gaps, bits, streaks }: &mut Compared) {
        // What has been too low and too high can most likely be just right.
        let (gap, is_likely) = (self.closest.gap(), self.sides == [true; 2]);
        // Exact for a small gap, and by its number of bits and the next bit for a large one.
        let distance = if gap < 32 {
            gap as u8
        } else {
            20 + (2 * gap.ilog2() as u8) + (gap >> (gap.ilog2() - 1)) as u8
        };
        gaps.push(Progress { goal, level: Progress::DONE - distance, hint: self.closest, is_likely });
        if gap > u8::MAX.into() || gap == 0 {
            bits.push(Progress { goal, level: Progress::DONE - self.wrong_bits, ..Progress::default() });
        }
        for (goal, Streak { longest, after_longest, .. }) in [(goal, self.streak), (goal + 1, self.strict)] {
            if longest > 0 {
                let level = Progress::DONE - LONGEST_STREAK.saturating_sub(longest);
                streaks.push(Progress { goal, level, hint: after_longest, is_likely });
            }
        }
    }
}

/// Whether both look like places in the heap or on the stack, whose distance no choice can steer.
#[inline(always)]
fn are_pointers(left: u64, right: u64) -> bool {
    (1..0x80).contains(&(left >> 40)) && (left ^ right) >> 32 == 0
}

/// Notes one comparison, and says whether to go on tracing.
/// The compiler adds no hooks to a function whose name starts like this one's.
#[cfg_attr(hooks, expect(unsafe_code), unsafe(export_name = "__sanitizer_tiltyard_note"))]
#[cfg_attr(not(hooks), expect(dead_code))]
extern "C" fn note(left: u64, right: u64, address: usize, kind: usize) -> bool {
    let note = |trace: &mut Trace| {
        // Another thread has none left.
        trace.left = trace.left.checked_sub(1)?;
        if !are_pointers(left, right) {
            trace.note(left, right, address, kind);
        }
        Some(())
    };
    TRACE.try_with(|trace| note(&mut *trace.try_borrow_mut().ok()?)).is_ok_and(|noted| noted.is_some())
}

impl Trace {
    #[inline(always)]
    fn note(&mut self, left: u64, right: u64, address: usize, kind: usize) {
        // Rivals share library code, but not their progress in it.
        let number = &mut self.numbers[((address >> 2) + 7919 * self.rival) % (1 << ADDRESS_BITS)];
        if *number == 0 {
            self.sites.push(Site { rival: self.rival, ..Site::default() });
            *number = self.sites.len() as u32;
        }
        let index = *number as usize - 1;
        let site = &mut self.sites[index];
        if site.times == MOST_TIMES {
            return;
        }
        site.times += 1;
        if site.times == 1 {
            *site = Site { closest: Hint(0, u64::MAX), wrong_bits: u8::MAX, ..*site };
            self.seen.push(index);
        }
        let gap = left.abs_diff(right);
        site.sides[usize::from(left > right)] |= gap > 0;
        if gap < site.closest.gap() {
            site.closest = Hint(left, right);
        }
        site.wrong_bits = site.wrong_bits.min((left ^ right).count_ones() as u8);
        let mismatches = &mut self.mismatches[kind];
        if std::mem::replace(&mut site.mismatches, *mismatches) != *mismatches {
            site.strict.now = 0;
        }
        *mismatches += u32::from(gap > 0);
        site.streak.note(left, right);
        site.strict.note(left, right);
    }
}

/// The hooks, one for each kind. They are in assembly because Rust cannot read a return address,
/// and because any Rust that they called would call them back. For that reason tracing is off during `note`.
macro_rules! hooks {
    ($($name:ident, $kind:literal: $widen:literal;)*) => {$(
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
                concat!("mov ecx, ", $kind),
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
    tiltyard_cmp1, 0: "movzx edi, dil; movzx esi, sil";
    tiltyard_cmp2, 1: "movzx edi, di; movzx esi, si";
    tiltyard_cmp4, 2: "mov edi, edi; mov esi, esi";
    tiltyard_cmp8, 3: "";
    tiltyard_const_cmp1, 4: "movzx edi, dil; movzx esi, sil";
    tiltyard_const_cmp2, 5: "movzx edi, di; movzx esi, si";
    tiltyard_const_cmp4, 6: "mov edi, edi; mov esi, esi";
    tiltyard_const_cmp8, 7: "";
}
