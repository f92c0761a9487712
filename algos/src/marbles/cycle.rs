//! Applies a step any number of times by finding where the states recur.
//!
//! ```text
//! step   1 2 3 4 5 6 7 8 9 10 ...
//! state  a b c d e f d e f d      kept: the states of steps 1, 2, 3, 5, 7, 10, 14...
//! ```
//!
//! This is Brent's method with closer checkpoints, of which the last few are kept: it plays little
//! more than the lead-in and two cycles, in the memory of a few states. States are compared whole,
//! never by hash.

use std::collections::VecDeque;

const CHECKPOINTS: usize = 4;

/// The search for a cycle was cancelled before the repeats were done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has not recurred after {played} repeats")]
pub struct GaveUp {
    /// How many repeats were played.
    pub played: u64,
}

pub(super) fn repeat<State: Clone + PartialEq>(
    state: &mut State,
    times: u64,
    mut step: impl FnMut(&mut State),
    go_on: &mut dyn FnMut() -> bool,
) -> Result<(), GaveUp> {
    let mut checkpoints: VecDeque<(u64, State)> = VecDeque::new();
    for played in 1..=times {
        step(state);
        if played == times {
            break;
        }
        if let Some((then, _)) = checkpoints.iter().rev().find(|(_, earlier)| earlier == state) {
            for _ in 0..(times - played) % (played - then) {
                step(state);
            }
            break;
        }
        if !go_on() {
            return Err(GaveUp { played });
        }
        if checkpoints.back().is_none_or(|(then, _)| played > then + then / 3) {
            if checkpoints.len() == CHECKPOINTS {
                checkpoints.pop_front();
            }
            checkpoints.push_back((played, state.clone()));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts up, and goes back to `lead_in` after `period` more steps. Gives the state and the steps taken.
    fn run(lead_in: u64, period: u64, times: u64) -> (u64, u64) {
        let (mut state, mut steps) = (0, 0);
        let step = |state: &mut u64| {
            steps += 1;
            assert!(steps <= 2 * lead_in + 4 * period + 2, "the cycle was missed");
            *state = if *state + 1 == lead_in + period { lead_in } else { *state + 1 };
        };
        repeat(&mut state, times, step, &mut || true).unwrap();
        (state, steps)
    }

    #[test]
    fn is_right_on_both_sides_of_every_boundary() {
        for (lead_in, period) in (0..30).flat_map(|lead_in| (1..30).map(move |period| (lead_in, period))) {
            for times in (0..150).chain(10_u64.pow(18) - 30..=10_u64.pow(18)) {
                let expected = if times < lead_in { times } else { lead_in + (times - lead_in) % period };
                assert_eq!(run(lead_in, period, times).0, expected, "{lead_in} {period} {times}");
            }
        }
    }

    #[test]
    fn finds_a_long_cycle() {
        assert_eq!(run(5, 100_003, u64::MAX).0, 5 + (u64::MAX - 5) % 100_003);
    }

    #[test]
    fn can_be_cancelled() {
        let mut allowed = 0..9;
        let result = repeat(&mut 0_u64, u64::MAX, |state| *state += 1, &mut || allowed.next().is_some());
        assert_eq!(result, Err(GaveUp { played: 10 }));
    }
}
