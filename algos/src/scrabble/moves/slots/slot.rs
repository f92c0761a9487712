//! One slot: its bound, which words fit it, and what they score.

use std::array::from_fn;

use super::Sink;
use super::gaps::{Gap, GapLine, RackValues};
use crate::scrabble::Word;
use crate::scrabble::bits::ones;
use crate::scrabble::letters::index;
use crate::scrabble::moves::lines::{LOWER_CASE, cut};
use crate::scrabble::moves::play::{BINGO, RACK};
use crate::scrabble::moves::{Move, Place};

/// A word with the right letters for a slot, though perhaps not in the right order.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub word: Word,
    /// The letters that must be blanks, then zeros.
    pub lacking: [u8; 2],
}

/// `NEW` empty squares in a row, with the tiles between them and at both ends.
pub struct Slot<'a, const NEW: usize> {
    gap_line: &'a GapLine,
    gaps: &'a [Gap],
    before: &'a Gap,
    after: &'a Gap,
}

impl<'a, const NEW: usize> Slot<'a, NEW> {
    pub fn new(gap_line: &'a GapLine, first: usize) -> Self {
        let around = &gap_line.gaps[first - 1..][..NEW + 2];
        Self { gap_line, gaps: &around[1..=NEW], before: &around[0], after: &around[NEW + 1] }
    }

    fn start(&self) -> usize {
        self.before.next.into()
    }

    pub fn len(&self) -> usize {
        usize::from(self.after.next - 1) - self.start()
    }

    /// The key of its fixed letters.
    pub fn key(&self) -> u64 {
        self.after.key_before.wrapping_sub(self.before.key_before)
    }

    /// A move scores a base, plus each new tile's value times a weight. Also gives the word's multiplier.
    #[inline(always)]
    fn scoring(&self) -> (u32, [u32; NEW], u32) {
        let gaps: [&Gap; NEW] = from_fn(|n| &self.gaps[n]);
        let multiplier: u32 = gaps.iter().map(|gap| u32::from(gap.word_premium)).product();
        let cross_points: u32 = gaps.iter().map(|gap| u32::from(gap.cross_points)).sum();
        let fixed = u32::from(self.after.points_before - self.before.points_before);
        let base = fixed * multiplier + cross_points + if NEW == RACK { BINGO } else { 0 };
        let weights =
            gaps.map(|gap| u32::from(gap.letter_premium) * multiplier + u32::from(gap.cross_weight));
        (base, weights, multiplier)
    }

    /// An upper bound on the score here. It supposes that the highest tiles are played, and that each square
    /// with a premium or a cross word gets the highest that fits it.
    #[inline(always)]
    pub fn bound(&self, rack: &RackValues) -> u32 {
        let (base, weights, multiplier) = self.scoring();
        let extra: u32 =
            (0..NEW).map(|n| (weights[n] - multiplier) * u32::from(self.gaps[n].top_value)).sum();
        base + multiplier * rack.best_sums[NEW] + extra
    }

    /// Offers every move that one of `candidates` makes here.
    #[inline(always)]
    pub fn play(&self, candidates: &[Candidate], rack: &RackValues, sink: &mut impl Sink) {
        let (start, length) = (self.start(), self.len());
        let (old, filled) =
            (cut(self.gap_line.squares, start, length), cut(self.gap_line.filled, start, length));
        let offsets: [usize; NEW] = from_fn(|n| (usize::from(self.gaps[n].next) - 1 - start) % 16);
        let allowed: [u32; NEW] = from_fn(|n| self.gaps[n].allowed);
        let fits = |Candidate { word, .. }: &Candidate| {
            let crosses = (0..NEW).fold(1, |all, n| all & allowed[n] >> index(word.0[offsets[n]]));
            u64::from(crosses) & u64::from(u128::from_le_bytes(word.0) & filled == old & !LOWER_CASE)
        };
        for candidates in candidates.chunks(64) {
            let fitting = candidates.iter().rev().fold(0, |set, candidate| set << 1 | fits(candidate));
            if fitting == 0 {
                continue;
            }
            let (base, weights, _) = self.scoring();
            let place = Place::new(self.gap_line.direction, self.gap_line.number, start);
            for Candidate { word, lacking } in ones(fitting).map(|n| &candidates[n]) {
                let letters = offsets.map(|offset| word.0[offset]);
                let points: [u32; NEW] = from_fn(|n| weights[n] * rack.values.of(letters[n]));
                let score = base + points.iter().sum::<u32>();
                if sink.threshold().is_some_and(|threshold| score < threshold) {
                    continue;
                }
                let spelt = u128::from_le_bytes(word.0) | old;
                let blank = |n: usize| (LOWER_CASE & 0xff << (8 * offsets[n]), points[n]);
                place_blanks(letters, *lacking, rack.blanks, blank, |lowered, lost| {
                    sink.offer(Move {
                        word: Word((spelt | lowered).to_le_bytes()),
                        place,
                        score: score - lost,
                    });
                });
            }
        }
    }
}

/// Calls `offer` for each way to play `blanks` or fewer among the new `letters`: one goes on each `lacking`
/// letter, and a spare one may go anywhere. `blank` gives the lower-case bit and the points lost
/// for a place, and `offer` gets their sums.
#[inline(always)]
fn place_blanks<const NEW: usize>(
    letters: [u8; NEW],
    lacking: [u8; 2],
    blanks: usize,
    blank: impl Fn(usize) -> (u128, u32),
    mut offer: impl FnMut(u128, u32),
) {
    if lacking[0] == 0 {
        offer(0, 0);
    }
    if blanks == 0 {
        return;
    }
    let places = |wanted: u8| {
        let suits = |letter: u8| u32::from((wanted == 0) | (letter == wanted));
        letters.iter().rev().fold(0, |set, &letter| set << 1 | suits(letter))
    };
    let (firsts, seconds) = (places(lacking[0]), if blanks == 2 { places(lacking[1]) } else { 0 });
    for n in ones(firsts) {
        let (lowered, lost) = blank(n);
        if lacking[1] == 0 {
            offer(lowered, lost);
        }
        // Where the two blanks could swap places, only the order with the first on the left is offered.
        let repeats = if seconds >> n & 1 == 1 { firsts & ((2 << n) - 1) } else { 0 };
        ones(seconds & !repeats).map(&blank).for_each(|second| offer(lowered | second.0, lost + second.1));
    }
}
