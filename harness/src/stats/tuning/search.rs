//! Simultaneous perturbation (SPSA) in self-play, with a width for each parameter that sets itself.
//!
//! In a trial, each parameter has a lower and a higher value, and a coin says which side gets which. Every
//! parameter's *centre* then takes a step towards the winner's value. What the other parameters did to the result
//! averages out, so one trial serves them all.
//!
//! ```text
//!            centre
//!       low----+----high            most trials: which way is up?
//!              low-------high       some trials, on either side: how fast does strength fall off?
//! ```
//!
//! Values far apart give a clear result, but on a lopsided hill they lead to a point beside the top. So the
//! distance shrinks while the outer value loses too clearly, and grows while it does not, and what is too
//! clear gets stricter as trials add up. Nothing depends on how many trials are planned, so a search can go on.

use std::ops::Range;

use rand::RngExt;
use tiltyard_core::{derive_seed, random};

use super::{Domain, Trial};

/// The share of trials in which a parameter's two values lie to one side of its centre.
const OUTER_SHARE: f64 = 0.15;
/// What such a trial counts for in moving the centre. It reaches twice as far, so it misleads more.
const OUTER_WEIGHT: f64 = 0.25;
/// The least width. The greatest is in [`Pace`].
const NARROWEST: f64 = 0.0005;
/// Near a bound, the two values come closer together, down to this share of their distance.
const LEAST_SQUEEZE: f64 = 0.7;
/// The share of the trials, from the start, that the answer leaves out.
const WARM_UP: f64 = 0.3;
/// A batch has this many trials, or more once that is a small share of those played.
const SMALLEST_BATCH: usize = 8;
const BATCH_SHARE: usize = 16;

/// The settings that change as trials add up. They were chosen on the landscapes of `simulations::CHOSEN_ON`.
struct Pace {
    /// How far a centre moves after a trial that one side won outright, in reaches.
    step: f64,
    /// How much the logarithm of a width then changes.
    growth: f64,
    /// The lead over an outer value at which a width stays as it is.
    tolerated: f64,
    widest: f64,
}

impl Pace {
    fn after(trials: usize) -> Self {
        let youth = 500.0 / (trials + 10) as f64;
        let fading = youth.powf(0.3);
        let widest = 0.26 * youth.powf(0.35).min(1.0);
        Self { step: 0.038 * fading, growth: 0.06 * fading, tolerated: 0.2 * fading, widest }
    }
}

/// The search for the best values. The same seed and results always give the same trials.
pub struct Search {
    seed: u64,
    now: Vec<Position>,
    /// As it was when the batch began. A batch's trials can thus be played side by side.
    aim: Vec<Position>,
    batch_end: usize,
    /// For each parameter, the sum of its centres after 0, 1, 2 ... trials.
    sums: Vec<Vec<f64>>,
}

#[derive(Clone, Copy)]
struct Position {
    domain: Domain,
    centre: f64,
    /// The reach as a share of the span.
    width: f64,
}

/// What chance decides for one parameter in one trial.
struct Draw {
    /// Where its two values lie: -1 below the centre, 0 around it, 1 above it.
    shift: f64,
    /// Added before an integer is rounded, which keeps its mean where the centre is.
    dither: f64,
    is_first_lower: bool,
    /// From 0 to 1. Says whether an integer whose reach is under half a step is tried at all.
    turn: f64,
}

impl Search {
    /// A search that has seen no trial. There must be a parameter.
    pub fn new(domains: &[Domain], seed: u64) -> Self {
        let width = Pace::after(0).widest;
        let position = |&domain: &Domain| {
            // An integer's centre need not go all the way to a bound to round to it, and would be slow to return.
            let margin = if domain.integer { 0.4 } else { 0.0 };
            Position { domain, centre: domain.start.clamp(domain.low + margin, domain.high - margin), width }
        };
        let now: Vec<_> = domains.iter().map(position).collect();
        Self { seed, aim: now.clone(), now, batch_end: SMALLEST_BATCH, sums: vec![vec![0.0]; domains.len()] }
    }

    /// How many trials it has learnt from.
    pub fn trials(&self) -> usize {
        self.sums[0].len() - 1
    }

    /// The numbers of the trials that can be played now.
    pub fn batch(&self) -> Range<usize> {
        self.trials()..self.batch_end
    }

    /// Each side's values in trial `number` of the batch.
    pub fn propose(&self, number: usize) -> [Vec<f64>; 2] {
        let values = self.aim.iter().zip(self.draws(number)).map(|(position, draw)| position.propose(draw));
        let (first, second) = values.unzip();
        [first, second]
    }

    /// Takes in the next trial. They must come in the order of their numbers.
    pub fn learn(&mut self, Trial { values: [first, second], lead }: &Trial) {
        let trials = self.trials() + 1;
        let pace = Pace::after(trials);
        for (index, Draw { shift, .. }) in self.draws(trials - 1).take(self.now.len()).enumerate() {
            let (now, reach) = (&mut self.now[index], self.aim[index].reach());
            if first[index] != second[index] {
                let lead_of_higher = lead * (first[index] - second[index]).signum();
                let step = pace.step * reach * if shift == 0.0 { 1.0 } else { OUTER_WEIGHT };
                now.centre = (now.centre + step * lead_of_higher).clamp(now.domain.low, now.domain.high);
                let growth = pace.growth * shift * (lead_of_higher + shift * pace.tolerated);
                now.width = (now.width * growth.exp()).min(pace.widest).max(NARROWEST);
            }
            let sum = self.sums[index][trials - 1] + now.centre;
            self.sums[index].push(sum);
        }
        if trials == self.batch_end {
            self.aim.clone_from(&self.now);
            self.batch_end += SMALLEST_BATCH.max(trials / BATCH_SHARE);
        }
    }

    /// The best values as far as the first so many `trials` tell: the mean of the later centres.
    pub fn values_after(&self, trials: usize) -> Vec<f64> {
        let from = (trials as f64 * WARM_UP) as usize;
        let value = |(Position { domain, .. }, sums): (&Position, &Vec<f64>)| match trials {
            0 => domain.start,
            _ => domain.nearest((sums[trials] - sums[from]) / (trials - from) as f64),
        };
        self.now.iter().zip(&self.sums).map(value).collect()
    }

    /// For each parameter in turn.
    fn draws(&self, trial: usize) -> impl Iterator<Item = Draw> + use<> {
        let mut random = random(derive_seed(self.seed, trial as u64));
        let has_others = self.now.len() > 1;
        std::iter::repeat_with(move || {
            let side = if random.random() { 1.0 } else { -1.0 };
            Draw {
                shift: if random.random_bool(OUTER_SHARE) { side } else { 0.0 },
                dither: random.random_range(-0.5..0.5),
                is_first_lower: random.random(),
                // With no other parameter, a trial between equal values would tell nothing.
                turn: random.random::<f64>() * f64::from(has_others),
            }
        })
    }
}

impl Position {
    /// Half the distance between a trial's two values.
    fn reach(self) -> f64 {
        (self.width * self.domain.span()).max(self.least_reach())
    }

    fn least_reach(self) -> f64 {
        if self.domain.integer { 0.5 } else { 0.0 }
    }

    fn propose(self, draw: Draw) -> (f64, f64) {
        let Self { domain, centre, .. } = self;
        // Two values of an integer cannot come closer, so they differ in fewer trials instead. Otherwise the other
        // parameters would settle on what suits their mean.
        if draw.turn * self.least_reach() > self.width * domain.span() {
            return [domain.nearest(centre); 2].into();
        }
        // Values that a bound cuts off on one side only would push the centre towards that bound.
        let room = (centre - domain.low).min(domain.high - centre);
        let reach = room.clamp(LEAST_SQUEEZE * self.reach(), self.reach()).max(self.least_reach());
        let middle = centre + draw.shift * reach + if domain.integer { draw.dither } else { 0.0 };
        let [mut lower, mut higher] = [middle - reach, middle + reach].map(|value| domain.nearest(value));
        if domain.integer && lower == higher {
            lower = lower.min(domain.high - 1.0);
            higher = lower + 1.0;
        }
        if draw.is_first_lower { (lower, higher) } else { (higher, lower) }
    }
}
