//! Each name's colour and marker, the same in every plot, table and replay of a page.

use std::collections::{BTreeMap, BTreeSet};

use plotters::style::RGBColor;

/// Six of Okabe and Ito's colours for colour-blind readers, then an olive and a violet. Their black
/// and yellow are left out: one vanishes on a dark page, the other on a light one.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x99, 0x99, 0x33),
    RGBColor(0x80, 0x60, 0xc8),
];

/// Coprime with the number of colours, so 40 names pass before a look comes again.
pub(crate) const MARKERS: usize = 5;

/// The looks of a page's names. Hand one page's palette to another to keep their colours alike.
#[derive(Clone, Debug, Default)]
pub struct Palette(BTreeMap<String, Look>);

/// A colour and a marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Look(usize);

impl Palette {
    /// Gives each new name the first look that no name in a group with it has.
    pub(crate) fn extend(&mut self, groups: &[Vec<&str>]) {
        for &name in groups.iter().flatten() {
            if !self.0.contains_key(name) {
                let beside = groups.iter().filter(|group| group.contains(&name)).flatten();
                let taken: BTreeSet<Look> = beside.filter_map(|&other| self.look(other)).collect();
                let free = (0..).map(Look).find(|look| !taken.contains(look));
                self.0.extend(free.map(|look| (name.to_owned(), look)));
            }
        }
    }

    pub(crate) fn look(&self, name: &str) -> Option<Look> {
        self.0.get(name).copied()
    }
}

impl Look {
    /// Blue and orange, the pair that is easiest to tell apart.
    pub const PAIR: [Self; 2] = [Self(0), Self(1)];

    pub fn colour(self) -> RGBColor {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub fn css(self) -> String {
        let RGBColor(red, green, blue) = self.colour();
        format!("#{red:02X}{green:02X}{blue:02X}")
    }

    pub fn marker(self) -> usize {
        self.0 % MARKERS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_shown_together_differ_and_names_apart_share() {
        let mut palette = Palette::default();
        palette.extend(&[vec!["a", "b"], vec!["c", "d"], vec!["c", "a"]]);
        let looks = ["a", "b", "c", "d"].map(|name| palette.look(name).unwrap().0);
        assert_eq!(looks, [0, 1, 1, 0]);
    }
}
