//! Straight walls. A [`Segment`] is one that is planned. A [`Run`] is the cells that it gets, and when.
//!
//! ```text
//!         ^ from the End of the first: north, to the border
//! 0 ----> +
//!         v from the Start of the second: south, to the border
//! ```
//!
//! Time is counted in cells built. Rocks slow both players alike, so they are left out.

use crate::territory::Point;
use crate::territory::bots::known_map::{Known, KnownMap};

/// The most segments in a plan of ours.
pub const MOST_PLANNED: usize = 6;

/// North, east, south or west, in the order of [`KnownMap::beside`].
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

/// The vertical and the horizontal heading that lead from one point towards another.
pub struct Headings {
    /// The one that is parallel to the first fence.
    pub short: Heading,
    /// The other.
    pub long: Heading,
}

impl Headings {
    /// `is_vertical` says whether the first fence runs north and south.
    pub fn towards(from: Point, to: Point, is_vertical: bool) -> Self {
        let [vertical, horizontal] = [Heading::NORTH, Heading::EAST].map(|heading| {
            if heading.along(to) >= heading.along(from) { heading } else { heading.turned(2) }
        });
        if is_vertical {
            Self { short: vertical, long: horizontal }
        } else {
            Self { short: horizontal, long: vertical }
        }
    }
}

/// Where a segment starts. All but `At` refer to the run before it, however that turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    At(Point),
    /// Where that run ended.
    End,
    /// Where it began.
    Start,
    /// Halfway along it.
    Middle,
}

/// A straight wall that is yet to be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub origin: Origin,
    pub heading: Heading,
    /// How far [along](Heading::along) its heading it ends, if nothing stops it.
    pub until: i32,
    /// How many of its first cells stand already.
    pub built: i32,
}

impl Segment {
    /// A segment that ends level with `goal`.
    pub fn towards(origin: Origin, heading: Heading, goal: Point) -> Self {
        Self { origin, heading, until: heading.along(goal), built: 0 }
    }

    pub fn to_border(origin: Origin, heading: Heading) -> Self {
        Self { origin, heading, until: i32::from(i16::MAX), built: 0 }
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

/// How far a player can build from each cell in each direction, by what is on the map.
pub struct Clearance<'a> {
    map: &'a KnownMap,
    clear: Vec<[u16; 4]>,
}

impl<'a> Clearance<'a> {
    /// For a player that can get past rocks, and that `obstacles` stop.
    pub fn new(map: &'a KnownMap, obstacles: [Known; 2]) -> Self {
        let mut clear = vec![[0; 4]; map.states().len()];
        let mut look = |cell, heading: usize| {
            let next = map.beside(cell)[heading];
            if map[next] != Known::Outside && !obstacles.contains(&map[next]) {
                clear[cell][heading] = clear[next][heading] + 1;
            }
        };
        // Each pass meets a cell's neighbour before the cell: north and west first, then east and south.
        map.cells().for_each(|cell| [0, 3].into_iter().for_each(|heading| look(cell, heading)));
        map.cells().rev().for_each(|cell| [1, 2].into_iter().for_each(|heading| look(cell, heading)));
        Self { map, clear }
    }

    /// The run that `segment` makes when it is built after the run `last`.
    #[inline(always)]
    pub fn lay(&self, segment: &Segment, last: &Run) -> Run {
        let from = match segment.origin {
            Origin::At(point) => point,
            Origin::End => last.to,
            Origin::Start => last.from,
            Origin::Middle => Point::new(last.from.x.midpoint(last.to.x), last.from.y.midpoint(last.to.y)),
        };
        let clear = self.clear[self.map.cell(from)][segment.heading.index()];
        let length = (segment.until - segment.heading.along(from)).min(clear.into()).max(0);
        let start = last.end - segment.built.min(length);
        Run { from, to: segment.heading.walk(from, length), start, end: start + length }
    }
}
