//! The inputs on which programs are timed: a problem's own workloads, a format's styles, or a generator's cases.

use anyhow::Result;
use tiltyard_core::Dice;
use tiltyard_core::format::{LARGEST_SIZE, Shape, Style};

use crate::bench::rotation::input_seed;
use crate::bench::samples::Effort;
use crate::problem::{Checkable, Custom, Need, Source};

/// The styles that are timed unless others are named.
const USUAL_STYLES: [Style; 5] = [Style::Random, Style::Sorted, Style::Reversed, Style::Equal, Style::Few];
/// Larger inputs take long to make, and show nothing new.
const MOST_TIMED: usize = 1_000_000;
const MOST_WHEN_QUICK: usize = 2000;
const SMALLEST_TIMED: usize = 4;

pub struct Workload {
    pub name: String,
    pub unit: String,
    pub kind: Kind,
    /// Rising.
    pub sizes: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// Its place in the list of a problem in Rust.
    Listed(usize),
    Styled(Style),
    Generated,
}

/// A valid input.
pub struct Input {
    pub source: Source,
    /// Without its last line feed.
    pub text: String,
    /// What came of the size that was asked for. None if that is not known.
    pub size: Option<usize>,
}

impl Workload {
    /// Sizes halve from the largest that the problem allows.
    pub fn of_custom(custom: &Custom, kind: Kind, effort: Effort, seed: u64) -> Result<Self> {
        let most = custom.max_size().unwrap_or(if effort.is_quick() { MOST_WHEN_QUICK } else { MOST_TIMED });
        let largest = largest_size(custom, kind, most, seed)?;
        let halves = std::iter::successors(Some(largest), |size| {
            Some(size.div_ceil(2)).filter(|&half| half >= SMALLEST_TIMED)
        });
        Ok(Self {
            name: kind.name().to_owned(),
            unit: "items".to_owned(),
            kind,
            sizes: Vec::from_iter(halves).into_iter().rev().collect(),
        })
    }

    /// The source of its input at `place`.
    pub fn source(&self, size: usize, seed: u64, place: usize) -> Source {
        self.kind.source(Shape::full(None, size), input_seed(seed, place))
    }

    /// The same for an input that takes no time to speak of.
    pub fn trivial(&self, seed: u64, place: usize) -> Source {
        let shape = Shape { has_small_numbers: true, ..Shape::full(None, 1) };
        let kind = if let Kind::Listed(_) = self.kind { Kind::Generated } else { self.kind };
        kind.source(shape, input_seed(seed, place))
    }
}

impl Kind {
    /// As a workload of the user's own problem.
    pub fn name(self) -> &'static str {
        if let Self::Styled(style) = self { style.name() } else { "generated" }
    }

    /// Whether it is timed when no workload is named. Less than a full `bench` has time for one style.
    pub fn is_usual(self, effort: Effort) -> bool {
        let styles = if effort.is_thorough() { &USUAL_STYLES } else { &USUAL_STYLES[..1] };
        if let Self::Styled(style) = self { styles.contains(&style) } else { true }
    }

    /// A problem with both a format and a generator tells them apart by the seed's last bit.
    pub fn source(self, shape: Shape, seed: u64) -> Source {
        match self {
            Self::Listed(index) => Source::Workload { index, size: shape.size, seed },
            Self::Styled(style) => {
                Source::Shaped { shape: Shape { style: Some(style), ..shape }, seed: seed & !1 }
            }
            Self::Generated => Source::Shaped { shape, seed: seed | 1 },
        }
    }
}

/// The size of the largest input of this kind, up to `most`.
pub fn largest_size(custom: &Custom, kind: Kind, most: usize, seed: u64) -> Result<usize> {
    let most = most.min(LARGEST_SIZE);
    if let (Kind::Styled(style), Some(format)) = (kind, custom.format()) {
        return Ok(format.generate(&mut Dice::seeded(seed), Shape::full(Some(style), most))?.size.min(most));
    }
    // A generator need not manage every size.
    for size in std::iter::successors(Some(most), |&size| (size > 1).then_some(size / 10)) {
        if let Some(input) = Input::valid(custom, kind.source(Shape::full(None, size), seed))? {
            return Ok(input.size.unwrap_or(1));
        }
    }
    Ok(1)
}

impl Input {
    /// None if there is no such case, or the validator refuses it.
    pub fn valid(problem: &dyn Checkable, source: Source) -> Result<Option<Self>> {
        Ok(match problem.as_custom() {
            Some(custom) => (custom.answer(&source, Need::Nothing)?).map(|case| Self {
                source,
                text: case.input,
                size: case.extent.map(|extent| extent.size),
            }),
            None => Some(Self { text: problem.text(&source)?, source, size: None }),
        })
    }
}
