//! Times one thing that one rival does, on all its inputs in turn.
//!
//! The inputs are dealt into groups, and a *sample* is the time for one group. So samples differ as inputs do. A
//! *round* takes each group once; later rounds only serve to get the machine's noise out of each sample.

use super::clock::Clock;
use super::counters;
use crate::bench::samples::{Counts, Take};
use crate::stats::Range;

const MOST_GROUPS: usize = 16;
/// A round longer than this gains nothing from a warm-up, and its worker must be seen to make progress.
const LONG_ROUND: f64 = 0.005;

pub struct Sampler<'a> {
    /// Does it for the input at a place.
    call: Box<dyn FnMut(usize) + 'a>,
    inputs: usize,
    /// For each group, the take from when its answers were checked, which stands if there is no other.
    first: Vec<Take>,
    later: Vec<Vec<Take>>,
}

impl<'a> Sampler<'a> {
    /// `first` has a take for each input.
    pub fn new(first: &[Take], call: impl FnMut(usize) + 'a) -> Self {
        let groups = first.len().min(MOST_GROUPS);
        let total = |group: usize| {
            first.iter().skip(group).step_by(groups).fold(Take::default(), |sum, &take| sum + take)
        };
        Self {
            call: Box::new(call),
            inputs: first.len(),
            first: (0..groups).map(total).collect(),
            later: vec![Vec::new(); groups],
        }
    }

    /// About how long a round takes.
    pub fn round_seconds(&self) -> f64 {
        self.takes().map(|take| take.seconds).sum()
    }

    /// Takes each group again. `announce` is told the first input of each, if that costs nothing.
    pub fn round(&mut self, announce: impl Fn(usize)) {
        let (groups, is_long) = (self.later.len(), self.round_seconds() > LONG_ROUND);
        announce(0);
        if !is_long {
            // The others have had the caches since its last turn.
            (0..groups).for_each(|group| (group..self.inputs).step_by(groups).for_each(&mut self.call));
        }
        let mut clock = Clock::start();
        for (group, takes) in self.later.iter_mut().enumerate() {
            if is_long {
                announce(group);
            }
            takes.push(clock.time(|| (group..self.inputs).step_by(groups).for_each(&mut self.call)).1);
        }
    }

    pub fn counts(&mut self) -> Option<Counts> {
        counters::count(self.inputs, || (0..self.inputs).for_each(&mut self.call))
    }

    /// How many groups have no undisturbed take.
    pub fn disturbed(&self) -> usize {
        self.takes().filter(|take| take.is_disturbed).count()
    }

    /// The seconds for a call in each group, where the input at a place counts as `weight` calls.
    pub fn samples(&self, weight: impl Fn(usize) -> f64) -> Vec<f64> {
        let calls = |group: usize| (group..self.inputs).step_by(self.later.len()).map(&weight).sum::<f64>();
        self.takes().enumerate().map(|(group, take)| take.seconds / calls(group)).collect()
    }

    /// For each group, the median of its undisturbed takes, or failing those of all.
    fn takes(&self) -> impl Iterator<Item = Take> {
        self.first.iter().zip(&self.later).map(|(&first, later)| {
            let is_disturbed = later.iter().all(|take| take.is_disturbed);
            let usable =
                later.iter().filter(|take| take.is_disturbed == is_disturbed).map(|take| take.seconds);
            Range::median_of(usable).map_or(first, |median| Take { seconds: median.value, is_disturbed })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disturbed_take_counts_only_where_there_is_no_other() {
        let take = |seconds, is_disturbed| Take { seconds, is_disturbed };
        let mut sampler = Sampler::new(&[take(9.0, false); 3], |_| {});
        sampler.later[0] = vec![take(5.0, true), take(1.0, false), take(6.0, true)];
        sampler.later[1] = vec![take(5.0, true), take(7.0, true)];
        assert_eq!((sampler.samples(|_| 1.0), sampler.disturbed()), (vec![1.0, 6.0, 9.0], 1));
    }

    #[test]
    fn no_input_comes_again_before_all_the_others() {
        let mut seen = Vec::new();
        Sampler::new(&[Take::default(); 64], |input| seen.push(input)).round(|_| {});
        assert!(seen.len() == 128 && seen.windows(64).all(|window| !window[1..].contains(&window[0])));
    }
}
