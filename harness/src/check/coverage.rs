//! What the cases of a user's own problem have and have not tested.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tiltyard_core::Finding;
use tiltyard_core::format::LARGEST_SIZE;
use tiltyard_reports::number::{count, counted};

use crate::failure;
use crate::problem::{Extent, Gap, Origin};
use crate::words::sentence;

/// A check fails if fewer than one generated case in this many is valid.
const RAREST_VALID: u64 = 20;
/// So many cases from a generator, all the same, are no accident.
const ALL_ALIKE: u64 = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Coverage {
    /// The cases whose answer was judged, and how many of them differ from each other.
    pub compared: u64,
    pub different: u64,
    /// Generated cases that were not valid. They are not counted as cases.
    pub refused: u64,
    /// Valid cases for which the reference was too slow, and on which it crashed.
    pub reference_late: u64,
    pub reference_crashed: u64,
    /// The smallest of those crashes.
    pub reference_crash: Option<Finding>,
    /// The first case on which the validator crashed or hung. Such cases count as refused.
    pub validator_fault: Option<Finding>,
    pub largest_compared: Option<Extent>,
    pub largest: Option<Extent>,
    /// The digits of the longest number in a compared case, and in any.
    pub digits_compared: usize,
    pub digits: usize,
    /// Whether the format allows larger cases than can be made.
    pub is_capped: bool,
    /// Whether an answer was right but for its capital letters.
    pub differs_in_capitals: bool,
    /// Valid cases that were not given as files, and how many of them were compared.
    generated: u64,
    generated_compared: u64,
    /// How many came from the user's generator, and whether any two of them differ.
    from_generator: u64,
    generator_varies: bool,
    #[serde(skip)]
    generator_digest: Option<u64>,
    #[serde(skip)]
    seen: HashSet<u64>,
}

impl Coverage {
    /// Takes in a case that has passed, or None for one that was not valid.
    pub fn add(&mut self, note: Option<(Extent, Option<Gap>)>) {
        let Some((extent, gap)) = note else { return self.refused += 1 };
        let keep_larger = |largest: &mut Option<Extent>| {
            if largest.as_ref().is_none_or(|it| it.bytes < extent.bytes) {
                *largest = Some(extent.clone());
            }
        };
        keep_larger(&mut self.largest);
        (self.digits, self.is_capped) = (self.digits.max(extent.digits), self.is_capped || extent.is_capped);
        let is_generated = u64::from(extent.origin != Origin::Given);
        self.generated += is_generated;
        if extent.origin == Origin::Generator {
            self.from_generator += 1;
            self.generator_varies |= *self.generator_digest.get_or_insert(extent.digest) != extent.digest;
        }
        match gap {
            None => {
                keep_larger(&mut self.largest_compared);
                self.digits_compared = self.digits_compared.max(extent.digits);
                (self.compared, self.generated_compared) =
                    (self.compared + 1, self.generated_compared + is_generated);
                self.different += u64::from(self.seen.insert(extent.digest));
            }
            Some(Gap::Crashed(crash)) => {
                self.reference_crashed += 1;
                if self.reference_crash.as_ref().is_none_or(|it| it.input.len() > crash.input.len()) {
                    self.reference_crash = Some(*crash);
                }
            }
            Some(Gap::Late) => self.reference_late += 1,
            Some(Gap::NotAsked) => {}
        }
    }

    /// Why these cases, though none has failed, are no pass.
    pub fn flaw(&self) -> Option<String> {
        let made = self.generated + self.refused;
        if self.generated * RAREST_VALID < made {
            let refused = count(self.refused);
            Some(format!(
                "the validator refused {refused} of {}; make the format or the generator fit it better",
                counted(made, "generated case")
            ))
        } else if self.from_generator >= ALL_ALIKE && !self.generator_varies {
            Some(format!(
                "the generator printed the same case {} times; it must use its seed",
                count(self.from_generator)
            ))
        } else if self.compared == 0 || self.generated > 0 && self.generated_compared == 0 {
            Some(format!(
                "no answer to a {}case could be compared",
                if self.generated > 0 { "generated " } else { "" }
            ))
        } else {
            None
        }
    }

    /// What was compared, to follow "is right on".
    pub fn compared(&self) -> String {
        let largest = self.largest_compared.as_ref().map(|it| format!(", up to {it}")).unwrap_or_default();
        let digits = match self.digits_compared < self.digits {
            true => format!(", with numbers of up to {}", counted(self.digits_compared as u64, "digit")),
            false => String::new(),
        };
        format!("{} ({} different){largest}{digits}", counted(self.compared, "case"), count(self.different))
    }

    /// What was not, in sentences.
    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        let causes = [(self.reference_late, "was too slow for"), (self.reference_crashed, "crashed on")];
        let causes = Vec::from_iter(
            causes
                .iter()
                .filter(|it| it.0 > 0)
                .map(|(cases, cause)| format!("{cause} {}", counted(*cases, "case"))),
        );
        if let Some(largest) = self.largest.as_ref().filter(|_| !causes.is_empty()) {
            let causes = causes.join(" and ");
            gaps.push(format!(
                "Not compared: the reference {causes}. Crashes, time and memory were checked up to {largest}."
            ));
        }
        for fault in self.reference_crash.iter().chain(&self.validator_fault) {
            let (deed, cause) = (failure::deed(fault.verdict), fault.detail.lines().last().unwrap_or(""));
            let case = match fault.input.len() {
                ..=200 => format!("the case `{}`", fault.input.replace('\n', " / ")),
                _ => format!("a case of {}", Extent::of(&fault.input)),
            };
            gaps.push(sentence(&format!("{} {deed} on {case}: {cause}", fault.culprit)));
        }
        if self.refused > 0 && self.flaw().is_none() {
            gaps.push(format!("{} more were not valid, and were left out.", count(self.refused)));
        }
        if self.differs_in_capitals {
            gaps.push(
                "Its capital letters differ from the reference's. If they matter, give --match-case."
                    .to_owned(),
            );
        }
        if self.is_capped {
            gaps.push(format!(
                "The format allows larger cases, but none is made with more than {} items.",
                count(LARGEST_SIZE as u64)
            ));
        }
        gaps
    }
}
