//! One guess at the opponent's whole game: from its start to a hub, from there to each border, then more.
//!
//! ```text
//!       3
//! 1 1 1 2           the approach to the hub (1, 2), then four arms in some order;
//! 5 5 5 + 4 4 4     an arm that meets a wall of ours ends there
//!       6
//! ```
//!
//! Any good fence crosses the middle, so most hubs are near the centre, and the rest are spread widely.
//! A model is computed from independent uniform numbers. Drawing some of them again thus keeps the prior
//! distribution, and the sampler in `belief` need only compare how well two models fit the replies.

use rand::RngExt;

use super::segments::{Heading, Headings, Origin, Segment};
use crate::Random;
use crate::territory::Point;
use crate::territory::bots::known_map::KnownMap;

/// The chance that its first fence crosses the board the short way.
const SHORT_WAY: f32 = 0.9;
/// The chance that its hub is near the centre.
const CENTRAL: f32 = 0.56;
/// The chance that its hub is where a straight wall from its start meets the middle line.
const LEVEL: f32 = 0.16;
/// How far from the centre is near, as a share of the board's width plus height.
const NEAR: f32 = 0.036;
/// The chance that its approach ends along its first fence, and so builds part of it.
const APPROACH_ALONG_FENCE: f32 = 0.7;
/// The chance that of two opposite arms the one on the side of its start comes first.
const NEAR_ARM_FIRST: f32 = 0.27;
/// The chance that it begins the second fence before the first is whole.
const INTERLEAVED: f32 = 0.12;
/// The cells that it builds in a turn, on average. Rocks take the rest.
const PACE: f32 = 0.8;
/// The most time that it loses on meeting a wall, as a share of the board's width plus height.
const LONGEST_DELAY: f32 = 0.25;

/// The numbers, each from 0 to 1, that decide a model. The first [`PLACES`] are its start and its hub.
#[derive(Clone, Copy)]
pub struct Parameters([f32; 16]);

const PLACES: usize = 4;

/// What an imagined opponent does.
pub struct OpponentModel {
    pub segments: [Segment; 10],
    /// Cells built in a turn.
    pace: f32,
    /// The time that it loses on meeting a wall.
    pub delay: i32,
}

impl OpponentModel {
    /// The cells that it could have built by `turn`.
    pub fn time(&self, turn: u32) -> i32 {
        (turn as f32 * self.pace) as i32
    }
}

impl Parameters {
    pub fn new(random: &mut Random) -> Self {
        Self(std::array::from_fn(|_| random.random()))
    }

    /// A wholly new model, this one a little to the side, or this one with a few details changed.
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

    pub fn model(&self, map: &KnownMap) -> OpponentModel {
        let [x, y, hub_x, hub_y, style, way, approach, short_order, long_order, mix, pace, delay, later @ ..] =
            self.0;
        let (width, height, span) = (map.width as f32, map.height as f32, map.span() as f32);
        let on_board = |x: f32, y: f32| {
            Point::new((x as i32).clamp(0, map.width - 1), (y as i32).clamp(0, map.height - 1))
        };
        let (x, y) = (x * width, y * height);
        let is_vertical = (height <= width) == (way < SHORT_WAY);
        let near = |side: f32, draw: f32| side / 2.0 + (2.0 * draw - 1.0) * NEAR * span;
        let wide = |side: f32, draw: f32, start: f32| 0.7 * side * (0.2 + 0.6 * draw) + 0.3 * start;
        let hub = match style {
            _ if style < CENTRAL => on_board(near(width, hub_x), near(height, hub_y)),
            _ if style < CENTRAL + LEVEL && is_vertical => on_board(near(width, hub_x), y),
            _ if style < CENTRAL + LEVEL => on_board(x, near(height, hub_y)),
            _ => on_board(wide(width, hub_x, x), wide(height, hub_y, y)),
        };
        let start = on_board(x, y);

        let Headings { short, long } = Headings::towards(start, hub, is_vertical);
        let (out, inward) = if approach < APPROACH_ALONG_FENCE { (long, short) } else { (short, long) };
        let mut arms = [short, short.turned(2), long, long.turned(2)];
        for (swap, one) in
            [(short_order < NEAR_ARM_FIRST, 0), (long_order < NEAR_ARM_FIRST, 2), (mix < INTERLEAVED, 1)]
        {
            if swap {
                arms.swap(one, one + 1);
            }
        }
        let arm = |origin, heading| Segment {
            built: if heading == inward.turned(2) { inward.along(hub) - inward.along(start) } else { 0 },
            ..Segment::to_border(origin, heading)
        };
        let extra = |origin, draw: f32| Segment::to_border(origin, Heading::NORTH.turned((draw * 4.0) as u8));
        let segments = [
            Segment::towards(Origin::At(start), out, hub),
            Segment::towards(Origin::End, inward, hub),
            arm(Origin::End, arms[0]),
            arm(Origin::Start, arms[1]),
            arm(Origin::Start, arms[2]),
            arm(Origin::Start, arms[3]),
            extra(Origin::Middle, later[0]),
            extra(Origin::End, later[1]),
            extra(Origin::Middle, later[2]),
            extra(Origin::End, later[3]),
        ];
        OpponentModel {
            segments,
            pace: PACE + (pace - 0.5) / 4.0,
            delay: (delay * LONGEST_DELAY * span) as i32,
        }
    }
}
