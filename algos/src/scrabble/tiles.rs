//! What each tile is worth, and how many a set holds.

use std::fmt;
use std::str::FromStr;

use super::letters::{BLANK, index};
use crate::text::unknown;

/// A language's set of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tiles {
    /// 102 tiles.
    #[default]
    French,
    /// 100 tiles.
    English,
}

type Groups = &'static [(u8, &'static str)];

const FRENCH: Groups = &[(1, "AEILNORSTU"), (2, "DGM"), (3, "BCP"), (4, "FHV"), (8, "JQ"), (10, "KWXYZ")];
const ENGLISH: Groups =
    &[(1, "AEILNORSTU"), (2, "DG"), (3, "BCMP"), (4, "FHVWY"), (5, "K"), (8, "JX"), (10, "QZ")];

/// The blanks in a set.
pub const BLANKS: usize = 2;

/// The value of each tile, by the low six bits of its byte. Lower case and `?` land on zeros.
pub struct Values([u8; 64]);

impl Values {
    const fn new(mut groups: Groups) -> Self {
        let mut values = [0; 64];
        while let [(value, letters), later @ ..] = groups {
            let mut letters = letters.as_bytes();
            while let [letter, rest @ ..] = letters {
                values[index(*letter)] = *value;
                letters = rest;
            }
            groups = later;
        }
        Self(values)
    }

    pub fn of(&self, tile: u8) -> u32 {
        self.0[usize::from(tile & 63)].into()
    }
}

impl Tiles {
    pub(super) const ALL: [Self; 2] = [Self::French, Self::English];

    /// The points on a capital letter's tile. A blank, written `?` or in lower case, has none.
    pub fn value(self, tile: u8) -> u32 {
        self.values().of(tile)
    }

    pub(super) fn values(self) -> &'static Values {
        match self {
            Self::French => &const { Values::new(FRENCH) },
            Self::English => &const { Values::new(ENGLISH) },
        }
    }

    /// Each value with its letters, as the rules list them.
    pub(super) fn groups(self) -> Groups {
        match self {
            Self::French => FRENCH,
            Self::English => ENGLISH,
        }
    }

    /// Every tile of the set.
    pub(super) fn bag(self) -> Vec<u8> {
        let counts = match self {
            Self::French => [9, 2, 2, 3, 15, 2, 2, 2, 8, 1, 1, 5, 3, 6, 6, 2, 1, 6, 6, 6, 6, 2, 1, 1, 1, 1],
            Self::English => [9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1],
        };
        let letters = (b'A'..).zip(counts).flat_map(|(letter, count)| std::iter::repeat_n(letter, count));
        letters.chain([BLANK; BLANKS]).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::French => "french",
            Self::English => "english",
        }
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Tiles {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|tiles| tiles.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("set of tiles", name, Self::ALL.map(Self::name)))
    }
}
