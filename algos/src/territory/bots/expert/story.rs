//! A story is one guess at the opponent's whole game: from a start to a hub, arms to the borders, then more.
//!
//! ```text
//!       3
//! 1 1 1 2           the stem (1, 2), then four arms in some order; an arm that
//! 5 5 5 + 4 4 4     meets a wall of ours ends there
//!       6
//! ```
//!
//! Any good fence needs a way across the middle, so most stories have one, and the rest are spread widely.
//! A story is drawn from uniform numbers, so that any of them can be drawn again without upsetting the odds.

use rand::RngExt;

use super::legs::{Bearings, Heading, Leg, Root};
use crate::Random;
use crate::territory::Point;
use crate::territory::bots::chart::Chart;

/// The chance that its first fence crosses the board the short way.
const SHORT_WAY: f32 = 0.9;
/// The chance that its hub is near the centre, and that it is on the middle line, level with its start.
const CENTRAL: f32 = 0.56;
const LEVEL: f32 = 0.16;
/// How far from the centre is near, as a share of the board's width plus height.
const NEAR: f32 = 0.036;
/// The chance that its stem ends along its first fence.
const THRIFTY_STEM: f32 = 0.7;
/// The chance that of two opposite arms the one on the side of its start comes first.
const NEAR_ARM_FIRST: f32 = 0.27;
/// The chance that it begins the second fence before the first is whole.
const INTERLEAVED: f32 = 0.12;
/// The cells that it builds in a turn, on average. Rocks take the rest.
const PACE: f32 = 0.8;
/// The most time that it loses on meeting a wall, as a share of the board's width plus height.
const LONGEST_DELAY: f32 = 0.25;

/// The numbers, each from 0 to 1, that decide a story. The first [`PLACES`] are its start and its hub.
#[derive(Clone, Copy)]
pub struct Draws([f32; 16]);

const PLACES: usize = 4;

/// What an imagined opponent does.
pub struct Story {
    pub legs: [Leg; 10],
    /// Cells built in a turn.
    pace: f32,
    /// The time that it loses on meeting a wall.
    pub delay: i32,
}

impl Story {
    /// The cells that it could have built by `turn`.
    pub fn time(&self, turn: u32) -> i32 {
        (turn as f32 * self.pace) as i32
    }
}

impl Draws {
    pub fn new(random: &mut Random) -> Self {
        Self(std::array::from_fn(|_| random.random()))
    }

    /// A wholly new story, this one a little to the side, or this one with a few details changed.
    pub fn varied(mut self, random: &mut Random) -> Self {
        match random.random_range(0..4) {
            0 => return Self::new(random),
            1 => {
                for draw in &mut self.0[..PLACES] {
                    let moved = *draw + 1.0 + (random.random::<f32>() - 0.5) / 6.0;
                    *draw = moved - moved as u8 as f32;
                }
            }
            _ => (0..3).for_each(|_| self.0[random.random_range(0..self.0.len())] = random.random()),
        }
        self
    }

    pub fn story(&self, chart: &Chart) -> Story {
        let [x, y, hub_x, hub_y, style, way, stem, short_order, long_order, mix, pace, delay, later @ ..] =
            self.0;
        let (width, height, span) = (chart.width as f32, chart.height as f32, chart.span() as f32);
        let on_board = |x: f32, y: f32| {
            Point::new((x as i32).clamp(0, chart.width - 1), (y as i32).clamp(0, chart.height - 1))
        };
        let (x, y) = (x * width, y * height);
        let upright = (height <= width) == (way < SHORT_WAY);
        let near = |side: f32, draw: f32| side / 2.0 + (2.0 * draw - 1.0) * NEAR * span;
        let wide = |side: f32, draw: f32, start: f32| 0.7 * side * (0.2 + 0.6 * draw) + 0.3 * start;
        let hub = match style {
            _ if style < CENTRAL => on_board(near(width, hub_x), near(height, hub_y)),
            _ if style < CENTRAL + LEVEL && upright => on_board(near(width, hub_x), y),
            _ if style < CENTRAL + LEVEL => on_board(x, near(height, hub_y)),
            _ => on_board(wide(width, hub_x, x), wide(height, hub_y, y)),
        };
        let start = on_board(x, y);

        let Bearings { short, long } = Bearings::towards(start, hub, upright);
        let (out, inward) = if stem < THRIFTY_STEM { (long, short) } else { (short, long) };
        let mut arms = [short, short.turned(2), long, long.turned(2)];
        for (swap, one) in
            [(short_order < NEAR_ARM_FIRST, 0), (long_order < NEAR_ARM_FIRST, 2), (mix < INTERLEAVED, 1)]
        {
            if swap {
                arms.swap(one, one + 1);
            }
        }
        let arm = |root, heading| Leg {
            built: if heading == inward.turned(2) { inward.along(hub) - inward.along(start) } else { 0 },
            ..Leg::to_border(root, heading)
        };
        let stray = |root, draw: f32| Leg::to_border(root, Heading::NORTH.turned((draw * 4.0) as u8));
        let legs = [
            Leg::towards(Root::At(start), out, hub),
            Leg::towards(Root::Tip, inward, hub),
            arm(Root::Tip, arms[0]),
            arm(Root::Fork, arms[1]),
            arm(Root::Fork, arms[2]),
            arm(Root::Fork, arms[3]),
            stray(Root::Middle, later[0]),
            stray(Root::Tip, later[1]),
            stray(Root::Middle, later[2]),
            stray(Root::Tip, later[3]),
        ];
        Story { legs, pace: PACE + (pace - 0.5) / 4.0, delay: (delay * LONGEST_DELAY * span) as i32 }
    }
}
