//! The inputs on which one size of a workload is timed.
//!
//! A processor that meets one input again and again learns its branches, and runs it up to four times as fast as
//! it would run a new one. So rivals go through many inputs in turn, and through more the shorter those are.

use std::fmt::{self, Display, Write};

use tiltyard_core::derive_seed;

use crate::process::Resources;
use crate::stats::median::FEWEST_SAMPLES;

/// Inputs with this much text between them are more than a processor can learn.
const ENOUGH_BYTES: usize = 128 << 10;
const USUAL_INPUTS: usize = 64;
pub const MOST_INPUTS: usize = 2048;

/// The seed of the input at `place` in a run with `seed`.
pub fn input_seed(seed: u64, place: usize) -> u64 {
    derive_seed(seed, place as u64)
}

/// As many inputs as are needed, or as `make` can give in about so many `seconds`. It is given their places.
pub fn inputs<Case: Display>(seconds: f64, mut make: impl FnMut(usize) -> Case) -> Vec<Case> {
    let (start, mut inputs) = (Resources::own().processor, vec![make(0)]);
    let mut length = Length(0);
    // The error only says that the text is long.
    let _ = write!(length, "{}", inputs[0]);
    let wanted = (ENOUGH_BYTES / length.0.max(1)).next_power_of_two().clamp(USUAL_INPUTS, MOST_INPUTS);
    while inputs.len() < wanted
        && goes_on(inputs.len(), (Resources::own().processor - start).as_secs_f64(), seconds)
    {
        inputs.push(make(inputs.len()));
    }
    inputs
}

/// Whether to take another input after `count` of them. It stops only at a few round numbers, so that two runs
/// mostly take the same.
pub fn goes_on(count: usize, spent: f64, allowed: f64) -> bool {
    count < FEWEST_SAMPLES || spent < allowed / 2.0 || count > FEWEST_SAMPLES && !count.is_power_of_two()
}

/// Counts the bytes of a text, as far as they matter.
struct Length(usize);

impl Write for Length {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        if self.0 < ENOUGH_BYTES { Ok(()) } else { Err(fmt::Error) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_inputs_are_many_and_costly_ones_few() {
        let count = |bytes: usize, seconds| inputs(seconds, |_| "x".repeat(bytes)).len();
        assert_eq!([10, 1700, 1_000_000].map(|bytes| count(bytes, 1e9)), [2048, 128, 64]);
        assert_eq!(count(10, 0.0), FEWEST_SAMPLES);
    }
}
