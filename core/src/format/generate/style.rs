//! What kind of case to make.

use serde::{Deserialize, Serialize};

/// The most items in a generated case, whatever its format allows.
pub const LARGEST_SIZE: usize = 5_000_000;

/// How large a case is, and what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shape {
    /// About how many values, lines or characters its longest list has. The format's own limits come first.
    pub size: usize,
    /// Whether each count is as large as the size allows, and not just any number up to that.
    pub is_full: bool,
    /// Whether numbers stay near zero, or near the low end of their range, so that a brute force can follow.
    pub has_small_numbers: bool,
    /// None gives each field a style of its own, at random.
    pub style: Option<Style>,
}

impl Shape {
    /// A case of just this style and size, as a benchmark wants it.
    pub fn full(style: Option<Style>, size: usize) -> Self {
        Self { size, is_full: true, has_small_numbers: false, style }
    }

    /// Any case up to this size.
    pub fn up_to(size: usize) -> Self {
        Self { is_full: false, ..Self::full(None, size) }
    }
}

/// A family of values, which means something for numbers, for text and for graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// Uniform numbers and letters; a random tree.
    Random,
    /// Rising numbers and letters; a path.
    Sorted,
    /// Falling numbers and letters; a caterpillar.
    Reversed,
    /// One value; a star.
    Equal,
    /// Two to five values or letters; cliques.
    Few,
    /// Numbers at or near the top of their range; text with one rare letter; a deep tree.
    High,
    /// Numbers at both ends of their range; palindromes; a path that ends in a star.
    Extremes,
    /// Numbers near zero; text that repeats a short word; a grid.
    Small,
    /// Powers of two and of ten, and their neighbours; text in runs; a binary tree.
    Powers,
    /// Numbers with any number of digits; text in the samples' letters.
    Magnitudes,
    /// Numbers and words from the samples and from earlier in the case.
    Familiar,
}

impl Style {
    /// Every style, the likeliest to show a fault at the limits first.
    pub const ALL: [Self; 11] = [
        Self::Random,
        Self::High,
        Self::Sorted,
        Self::Small,
        Self::Equal,
        Self::Reversed,
        Self::Extremes,
        Self::Few,
        Self::Powers,
        Self::Magnitudes,
        Self::Familiar,
    ];

    /// As a workload is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Sorted => "sorted",
            Self::Reversed => "reversed",
            Self::Equal => "equal",
            Self::Few => "few",
            Self::High => "high",
            Self::Extremes => "extremes",
            Self::Small => "small",
            Self::Powers => "powers",
            Self::Magnitudes => "magnitudes",
            Self::Familiar => "familiar",
        }
    }
}
