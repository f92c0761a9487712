//! Keeps a sample of opponent models that fit the replies, each by its own Metropolis chain.
//!
//! The chains are independent. Copying the models that fit best would make the sample sure of itself too soon.

use fearless_simd::Simd;
use rand::RngExt;

use super::evidence::Evidence;
use super::opponent_model::OpponentModel;
use crate::Random;
use crate::territory::bots::known_map::KnownMap;

/// Until the opponent is found it could be anywhere, which takes this many times the samples.
const MORE_BEFORE_CONTACT: usize = 2;
/// After that, the steps of each chain in an update: with no new hit, after the first hit, and after another.
const STEPS: u32 = 3;
const STEPS_ON_CONTACT: u32 = 40;
const STEPS_ON_HIT: u32 = 16;

/// A sample of what the opponent may be doing.
pub struct Belief {
    models: Vec<OpponentModel>,
    samples: usize,
    hits_seen: usize,
}

impl Belief {
    pub fn new(map: &KnownMap, samples: usize, random: &mut Random) -> Self {
        Self {
            models: (0..samples * MORE_BEFORE_CONTACT).map(|_| OpponentModel::new(map, random)).collect(),
            samples,
            hits_seen: 0,
        }
    }

    /// The models that are in use.
    pub fn models(&mut self, map: &KnownMap) -> &mut [OpponentModel] {
        if !map.hits.is_empty() {
            self.models.truncate(self.samples);
        }
        &mut self.models
    }

    #[inline(always)]
    pub fn update(&mut self, evidence: &mut Evidence<impl Simd>, random: &mut Random) {
        let map = evidence.judge.map;
        let steps = match std::mem::replace(&mut self.hits_seen, map.hits.len()) {
            _ if map.hits.is_empty() => 1,
            seen if seen == map.hits.len() => STEPS,
            0 => STEPS_ON_CONTACT,
            _ => STEPS_ON_HIT,
        };
        for model in self.models(map) {
            let mut misfit = evidence.misfit(model);
            for _ in 0..steps {
                let other = model.varied(map, random);
                let other_misfit = evidence.misfit(&other);
                if random.random::<f32>() < likelihood_ratio(other_misfit - misfit) {
                    (*model, misfit) = (other, other_misfit);
                }
            }
        }
    }
}

/// About e to the power `-misfit`, in arithmetic that gives the same bits on every machine.
fn likelihood_ratio(misfit: f32) -> f32 {
    (0..5).fold((1.0 - misfit / 32.0).max(0.0), |power, _| power * power)
}
