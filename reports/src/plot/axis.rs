//! An axis: its range, and ticks at round numbers that never crowd each other.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::{number, text};

/// A value beyond this is drawn at the end of its axis, since working out ticks for it could overflow.
const LARGEST: f64 = 1e100;

/// What an axis measures.
#[derive(Clone)]
pub struct Axis {
    pub(super) label: String,
    pub(super) unit: Unit,
    log: bool,
    included: Vec<f64>,
}

/// How an axis writes its numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// As they are.
    Plain,
    /// Whole numbers, with thousands as `k` and millions as `M`.
    Count,
    /// Whole numbers with their sign.
    Signed,
    /// Shares of 1, as percentages.
    Percent,
    /// Ratios.
    Times,
    /// Seconds, in the unit that suits each.
    Seconds,
}

impl Axis {
    /// An axis on which equal differences look equal.
    pub fn linear(label: impl Into<String>, unit: Unit) -> Self {
        Self { label: label.into(), unit, log: false, included: Vec::new() }
    }

    /// An axis on which equal ratios look equal. What is not above 0 goes at its low end.
    pub fn log(label: impl Into<String>, unit: Unit) -> Self {
        Self { log: true, ..Self::linear(label, unit) }
    }

    /// The same axis, reaching at least to each of `values`.
    pub fn including(mut self, values: impl IntoIterator<Item = f64>) -> Self {
        self.included.extend(values);
        self
    }

    /// A scale that holds `values`, to be drawn `pixels` long, across the page or up it.
    pub(super) fn fit(&self, values: impl IntoIterator<Item = f64>, pixels: i32, across: bool) -> Scale {
        let usable = |value: &f64| value.abs() < LARGEST && (!self.log || *value > LARGEST.recip());
        let values = values.into_iter().chain(self.included.iter().copied()).filter(usable);
        let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or((1.0, 1.0));
        let (low, high) = match (high - low > (high.abs() * 1e-9).max(LARGEST.recip()), self.log) {
            (true, _) => (low, high),
            (false, true) => (low / 2.0, high * 2.0),
            (false, false) => (low - low.abs().max(1.0) / 2.0, high + high.abs().max(1.0) / 2.0),
        };
        let (low, high) = if self.log { round_outwards(low, high) } else { (low, high) };
        let mut scale = Scale { low, high, log: self.log, unit: self.unit, ticks: Vec::new() };
        let choices = if self.log { log_ticks(low, high) } else { linear_ticks(low, high, self.unit) };
        for ticks in choices {
            scale.ticks = ticks;
            if scale.is_legible(pixels, across) {
                break;
            }
        }
        scale
    }
}

impl Unit {
    pub(super) fn show(self, value: f64) -> String {
        match self {
            Self::Plain => number::short(value),
            Self::Count => number::scaled(value, &["", "k", "M", "G"]),
            Self::Signed => number::signed(value),
            Self::Percent => number::percent(value),
            Self::Times => number::times(value),
            Self::Seconds => number::seconds(value),
        }
    }
}

/// 1, 2 and 5 times each power of ten, from below `start` upwards.
fn round_numbers(start: f64) -> impl Iterator<Item = f64> {
    (start.log10().floor() as i32 - 1..).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f64.powi(power)))
}

fn round_outwards(low: f64, high: f64) -> (f64, f64) {
    let below = round_numbers(low).take_while(|&round| round <= low * 1.0001).last();
    (below.unwrap_or(low), round_numbers(high).find(|&round| round >= high / 1.0001).unwrap_or(high))
}

/// Sets of ticks, from the finest to the coarsest.
fn log_ticks(low: f64, high: f64) -> Vec<Vec<f64>> {
    let inside = round_numbers(low).skip_while(|&round| round < low).take_while(|&round| round <= high);
    let all: Vec<f64> = inside.collect();
    let every = |decades: f64| {
        let on_step = |tick: &&f64| (tick.log10() / decades - (tick.log10() / decades).round()).abs() < 1e-6;
        all.iter().filter(on_step).copied().collect()
    };
    vec![all.clone(), every(1.0), every(2.0), every(3.0), every(6.0)]
}

fn linear_ticks(low: f64, high: f64, unit: Unit) -> Vec<Vec<f64>> {
    let finest = if matches!(unit, Unit::Count | Unit::Signed) { 1.0 } else { 0.0 };
    let multiples = |step: f64| {
        let (first, last) = ((low / step - 1e-6).ceil() as i64, (high / step + 1e-6).floor() as i64);
        (first..=last).map(|multiple| multiple as f64 * step).collect()
    };
    let finest = ((high - low) / 9.0).max(finest);
    round_numbers(finest).skip_while(|&step| step < finest).take(4).map(multiples).collect()
}

/// An axis fitted to its data.
#[derive(Clone)]
pub(super) struct Scale {
    low: f64,
    high: f64,
    log: bool,
    unit: Unit,
    ticks: Vec<f64>,
}

impl Scale {
    /// The share of the length left free at each end, so that no marker sits on the frame.
    const MARGIN: f64 = 0.03;

    /// A scale from 0 to 1 without ticks, for the side of a plot along which its rows lie.
    pub fn blank() -> Self {
        Self { low: 0.0, high: 1.0, log: false, unit: Unit::Plain, ticks: Vec::new() }
    }

    pub fn labels(&self) -> Vec<String> {
        self.ticks.iter().map(|&tick| self.unit.show(tick)).collect()
    }

    fn share(&self, value: f64) -> f64 {
        let stretch = |value: f64| if self.log { value.max(self.low).ln() } else { value };
        let share = (stretch(value) - stretch(self.low)) / (stretch(self.high) - stretch(self.low));
        Self::MARGIN + share.clamp(0.0, 1.0) * (1.0 - 2.0 * Self::MARGIN)
    }

    fn is_legible(&self, pixels: i32, across: bool) -> bool {
        let labels = self.labels();
        let needed = f64::from(if across { text::widest(&labels) + 12 } else { 24 });
        let apart = |pair: &[f64]| (self.share(pair[1]) - self.share(pair[0])) * f64::from(pixels) >= needed;
        self.ticks.windows(2).all(apart) && labels.windows(2).all(|pair| pair[0] != pair[1])
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.share(*value) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        self.unit.show(*value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_carry_their_unit() {
        let times = Axis::log("", Unit::Seconds).fit([3e-8, 0.0, 2e-4], 300, true);
        assert_eq!(times.labels(), ["100 ns", "1 µs", "10 µs", "100 µs"]);
        let shares = Axis::linear("", Unit::Percent).including([0.0, 1.0]).fit([f64::NAN], 300, true);
        assert_eq!(shares.labels(), ["0%", "20%", "40%", "60%", "80%", "100%"]);
    }

    #[test]
    fn any_range_gets_two_legible_ticks() {
        for axis in [Axis::linear("", Unit::Plain), Axis::log("", Unit::Times)] {
            for ends in [[0.0, 0.0], [7.0, 7.0], [1.0, 1.3], [0.002, 9e6], [-900.0, 35.0], [3.0, 4.0]] {
                let scale = axis.fit(ends, 260, true);
                assert!(scale.ticks.len() >= 2 && scale.is_legible(260, true), "{ends:?}: {:?}", scale.ticks);
            }
        }
    }
}
