//! Walls as straight lines: a [`Leg`] is the intention, and a [`Run`] is what comes of it.
//!
//! ```text
//!         ^ Tip, north, to the border
//! 0 ----> +
//!         v Fork, south, to the border
//! ```
//!
//! Time is counted in cells built. Rocks slow both players alike, so they are left out.

use crate::territory::Point;
use crate::territory::bots::chart::{Chart, Mark};

/// The most legs in a plan of ours.
pub const MOST_PLANNED: usize = 6;

/// North, east, south or west, in the order of [`Chart::beside`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading(u8);

impl Heading {
    pub const NORTH: Self = Self(0);
    pub const EAST: Self = Self(1);

    /// After so many quarter turns to the right.
    pub fn turned(self, quarters: u8) -> Self {
        Self(self.0.wrapping_add(quarters) % 4)
    }

    /// How far `point` lies in this direction.
    pub fn along(self, point: Point) -> i32 {
        let (dx, dy) = self.step();
        dx * point.x + dy * point.y
    }

    pub fn walk(self, from: Point, steps: i32) -> Point {
        let (dx, dy) = self.step();
        Point::new(from.x + dx * steps, from.y + dy * steps)
    }

    fn index(self) -> usize {
        usize::from(self.0 % 4)
    }

    fn step(self) -> (i32, i32) {
        const STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
        STEPS[self.index()]
    }
}

/// The two headings that lead from one point to another.
pub struct Bearings {
    /// The one in which a fence would cross the board.
    pub short: Heading,
    pub long: Heading,
}

impl Bearings {
    /// For a fence that runs north and south if it is `upright`.
    pub fn towards(from: Point, to: Point, upright: bool) -> Self {
        let [vertical, level] = [Heading::NORTH, Heading::EAST].map(|heading| {
            if heading.along(to) >= heading.along(from) { heading } else { heading.turned(2) }
        });
        if upright { Self { short: vertical, long: level } } else { Self { short: level, long: vertical } }
    }
}

/// Where a leg starts. All but the first refer to the run before it, however that turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    At(Point),
    /// Where that run ended.
    Tip,
    /// Where it began.
    Fork,
    Middle,
}

/// A straight wall that is yet to be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub root: Root,
    pub heading: Heading,
    /// How far [along](Heading::along) its heading it ends, if nothing stops it.
    pub until: i32,
    /// How many of its first cells stand already.
    pub built: i32,
}

impl Leg {
    /// A leg that ends level with `goal`.
    pub fn towards(root: Root, heading: Heading, goal: Point) -> Self {
        Self { root, heading, until: heading.along(goal), built: 0 }
    }

    pub fn to_border(root: Root, heading: Heading) -> Self {
        Self { root, heading, until: i32::from(i16::MAX), built: 0 }
    }
}

/// A straight wall that grows by a cell in each unit of time.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub from: Point,
    pub to: Point,
    pub start: i32,
    /// When its builder is free to begin the next.
    pub end: i32,
}

impl Run {
    pub fn dot(point: Point) -> Self {
        Self { from: point, to: point, start: 0, end: 0 }
    }

    /// Its top left and bottom right cells.
    pub fn corners(&self) -> [Point; 2] {
        let Self { from, to, .. } = self;
        [Point::new(from.x.min(to.x), from.y.min(to.y)), Point::new(from.x.max(to.x), from.y.max(to.y))]
    }

    /// Its cell that is nearest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        let [low, high] = self.corners();
        Point::new(point.x.max(low.x).min(high.x), point.y.max(low.y).min(high.y))
    }

    /// When it reaches `cell`, which is one of its own.
    pub fn arrival(&self, cell: Point) -> i32 {
        self.start + self.from.distance(cell) as i32
    }

    /// As much of it as stands at `time`.
    pub fn at(&self, time: i32) -> Self {
        let grown = (time - self.start).max(0);
        let part = |from: i32, to: i32| from + (to - from).max(-grown).min(grown);
        Self { to: Point::new(part(self.from.x, self.to.x), part(self.from.y, self.to.y)), ..*self }
    }
}

/// How far a player can build from each cell in each direction, by what is on the chart.
pub struct Sight<'a> {
    chart: &'a Chart,
    clear: Vec<[u16; 4]>,
}

impl<'a> Sight<'a> {
    /// For a player that can get past rocks, and that `obstacles` stop.
    pub fn new(chart: &'a Chart, obstacles: [Mark; 2]) -> Self {
        let mut clear = vec![[0; 4]; chart.marks().len()];
        let mut look = |spot, heading: usize| {
            let next = chart.beside(spot)[heading];
            if chart[next] != Mark::Rim && !obstacles.contains(&chart[next]) {
                clear[spot][heading] = clear[next][heading] + 1;
            }
        };
        // Each pass meets a cell's neighbour before the cell: north and west first, then east and south.
        chart.spots().for_each(|spot| [0, 3].into_iter().for_each(|heading| look(spot, heading)));
        chart.spots().rev().for_each(|spot| [1, 2].into_iter().for_each(|heading| look(spot, heading)));
        Self { chart, clear }
    }

    /// The run that comes of `leg` after the run `last`.
    #[inline(always)]
    pub fn lay(&self, leg: &Leg, last: &Run) -> Run {
        let from = match leg.root {
            Root::At(point) => point,
            Root::Tip => last.to,
            Root::Fork => last.from,
            Root::Middle => Point::new(last.from.x.midpoint(last.to.x), last.from.y.midpoint(last.to.y)),
        };
        let clear = self.clear[self.chart.spot(from)][leg.heading.index()];
        let length = (leg.until - leg.heading.along(from)).min(clear.into()).max(0);
        let start = last.end - leg.built.min(length);
        Run { from, to: leg.heading.walk(from, length), start, end: start + length }
    }
}
