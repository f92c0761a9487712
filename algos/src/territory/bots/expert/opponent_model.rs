//! One guess at the opponent's own plan: a start, an opening, and a few random segments after that.
//!
//! ```text
//!       3                     2
//! 1 1 1 2             3       2       it goes to a hub and sends an arm to each border,
//! 6 6 6 + 5 5 5       3       2       or it sweeps past the middle and turns
//!       4             1 1 1 1 1
//! ```
//!
//! A model is computed from independent random draws. Drawing some of them again thus keeps the prior
//! distribution, and the sampler in `belief` need only compare how well two models fit the replies.

use rand::RngExt;

use super::plan::{Heading, Origin, Segment};
use crate::Random;
use crate::territory::Point;
use crate::territory::bots::known_map::KnownMap;

/// The chance that it opens with a hub.
const HUB: f32 = 0.58;
/// How far a hub may lie from the centre, as a share of the board's side. Most lie much nearer.
const HUB_SPREAD: f32 = 0.13;
/// The chance that its hub is level with its start, and not in the centre.
const LEVEL: f32 = 0.5;
/// The chances that it sets out along the board's longer side and along its shorter, wherever it starts.
/// Otherwise it takes the way that halves the board sooner.
const LONG_WAY: f32 = 0.6;
const SHORT_WAY: f32 = 0.05;
/// The chance that a sweep begins by drawing nearer to the middle.
const DRAWS_IN: f32 = 0.15;
/// The range of shares of the board's side at which a sweep turns.
const EARLIEST_TURN: f32 = 0.53;
const LATEST_TURN: f32 = 0.98;
/// The chance that a sweep also crosses the board from its start, and the share of those that do so first.
const FROM_START: f32 = 0.6;
const FROM_START_FIRST: f32 = 0.4;
/// The longest step aside on meeting us, as a share of the board's width plus height.
const LONGEST_ASIDE: f32 = 0.14;
/// The cells that it tries in a turn, on average. Rocks take the rest.
const PACE: f32 = 0.78;

const OPENING_SEGMENTS: usize = 6;
const LATER_SEGMENTS: usize = 4;
/// So many of the first draws are places: its start, and its hub or turns.
const PLACES: usize = 4;

#[derive(Clone, Copy)]
pub struct OpponentModel {
    /// Numbers from 0 to 1, which decide its start, its opening and its pace.
    draws: [f32; 13],
    /// The steps aside of the opening's segments.
    asides: [i32; OPENING_SEGMENTS],
    later: [Segment; LATER_SEGMENTS],
}

impl OpponentModel {
    pub fn new(map: &KnownMap, random: &mut Random) -> Self {
        Self {
            draws: std::array::from_fn(|_| random.random()),
            asides: std::array::from_fn(|_| any_aside(map, random)),
            later: std::array::from_fn(|_| any_later_segment(map, random)),
        }
    }

    /// This model with another opening, or a little to the side, or with a few details changed.
    pub fn varied(mut self, map: &KnownMap, random: &mut Random) -> Self {
        match random.random_range(0..4) {
            0 => self.draws = std::array::from_fn(|_| random.random()),
            1 => {
                for draw in &mut self.draws[..PLACES] {
                    let moved = *draw + 1.0 + (random.random::<f32>() - 0.5) / 6.0;
                    *draw = moved - f32::from(moved as u8);
                }
            }
            2 => {
                (0..2).for_each(|_| self.draws[random.random_range(0..self.draws.len())] = random.random());
                self.asides[random.random_range(0..OPENING_SEGMENTS)] = any_aside(map, random);
            }
            _ => self.later[random.random_range(0..LATER_SEGMENTS)] = any_later_segment(map, random),
        }
        self
    }

    pub fn start(&self, map: &KnownMap) -> Point {
        let place = |draw: f32, side: i32| ((draw * side as f32) as i32).min(side - 1);
        Point::new(place(self.draws[0], map.width), place(self.draws[1], map.height))
    }

    /// The cells that it could have tried by `turn`.
    pub fn time(&self, turn: u32) -> i32 {
        let [.., pace] = self.draws;
        (turn as f32 * (PACE + (pace - 0.5) / 6.0)) as i32
    }

    /// Fills `plan` with all that it means to build.
    pub fn plan(&self, map: &KnownMap, plan: &mut Vec<Segment>) {
        let [x, y, first, second, flip_x, flip_y, style, way, one, two, three, four, _] = self.draws;
        let (horizontal, vertical) = (inwards(Heading::EAST, x, flip_x), inwards(Heading::SOUTH, y, flip_y));
        let (long, short) =
            if map.height <= map.width { (horizontal, vertical) } else { (vertical, horizontal) };
        let to_middle = |heading: Heading| heading.along(map.centre()) - heading.along(self.start(map));
        let is_quicker = to_middle(long) - to_middle(short) <= (map.width - map.height).abs();
        let (out, across) = match way < LONG_WAY || way < 1.0 - SHORT_WAY && is_quicker {
            true => (long, short),
            false => (short, long),
        };
        // A segment that ends when `share` of the board lies behind it.
        let leg = |origin, heading: Heading, share: f32| {
            let corner = heading.along(Point::new(map.width - 1, map.height - 1));
            Segment::new(origin, heading, corner.min(0) + (share * corner.abs() as f32 + 0.5) as i32)
        };
        plan.clear();
        if style < HUB {
            let central = |draw: f32| 0.52 + 4.0 * HUB_SPREAD * (draw - 0.5) * (draw - 0.5).abs();
            let spine = if two < 0.8 { out } else { out.turned(2) };
            plan.extend([
                leg(Origin::End, out, central(first)),
                leg(Origin::End, across, if one < LEVEL { 0.0 } else { central(second) }),
                Segment::to_border(Origin::End, across),
                Segment::to_border(Origin::Start, across.turned(2)),
                Segment::to_border(Origin::Start, spine),
                Segment::to_border(Origin::Start, spine.turned(2)),
            ]);
        } else {
            let turn = EARLIEST_TURN + (LATEST_TURN - EARLIEST_TURN) * first * (1.0 + three) / 2.0;
            let (outward, start) = (leg(Origin::End, out, turn), self.start(map));
            let (origin, heading) = match (two - FROM_START) / (1.0 - FROM_START) {
                ..0.0 => (Origin::Near(start), across),
                ..0.5 => (Origin::Start, across.turned(2)),
                ..0.75 => (Origin::End, out),
                _ => (Origin::End, out.turned(2)),
            };
            plan.extend([
                leg(Origin::End, across, if one < DRAWS_IN { 0.3 + 0.25 * one / DRAWS_IN } else { 0.0 }),
                outward,
                leg(Origin::End, across, 0.55 + 0.9 * second),
                leg(origin, heading, 0.6 + 0.7 * four),
            ]);
            if two < FROM_START * FROM_START_FIRST {
                plan[2].origin = Origin::Near(start);
                plan[3].origin = Origin::Near(out.walk(start, (outward.until - out.along(start)).max(0)));
            }
        }
        plan.iter_mut().zip(self.asides).for_each(|(segment, aside)| segment.aside = aside);
        plan.extend(self.later);
    }
}

/// `heading` or its opposite, whichever has more room ahead of a place that lies `share` of the way along it.
/// Near the middle that is up to chance, by `draw`.
fn inwards(heading: Heading, share: f32, draw: f32) -> Heading {
    let centrality = 2.0 * share.min(1.0 - share);
    let is_contrary = 2.0 * draw < (centrality * centrality) * (centrality * centrality);
    if (share < 0.5) != is_contrary { heading } else { heading.turned(2) }
}

/// Short steps aside are likelier than long ones.
fn any_aside(map: &KnownMap, random: &mut Random) -> i32 {
    let draw = 2.0 * random.random::<f32>() - 1.0;
    (draw * draw.abs() * LONGEST_ASIDE * map.span() as f32 + draw.signum()) as i32
}

/// Most lead outwards, since that is where land is gained.
fn any_later_segment(map: &KnownMap, random: &mut Random) -> Segment {
    let (goal, heading) = (map.anywhere(random), Heading::any(random));
    let (origin, heading) = match random.random_range(0..6) {
        0 => (Origin::End, heading),
        1 => (Origin::Near(goal), heading),
        _ => (Origin::Near(goal), heading.towards(map.centre(), goal)),
    };
    Segment { aside: any_aside(map, random), ..Segment::any(origin, heading, map, random) }
}
