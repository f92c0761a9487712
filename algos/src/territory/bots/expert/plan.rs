//! A plan is a list of [`Segment`]s: straight walls, each with what to do if the other player is in the way.
//!
//! ```text
//!         ^ from the End of the first: north, to the border
//! 0 ----> +
//!         v from the Start of the second: south, to the border
//! ```

use rand::RngExt;

use crate::Random;
use crate::territory::Point;
use crate::territory::bots::known_map::{CellIndex, KnownMap};

/// North, east, south or west, in the order of [`KnownMap::beside`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading(u8);

impl Heading {
    pub const NORTH: Self = Self(0);
    pub const EAST: Self = Self(1);
    pub const SOUTH: Self = Self(2);

    pub fn any(random: &mut Random) -> Self {
        Self::NORTH.turned(random.random())
    }

    /// After so many quarter turns to the right.
    #[inline(always)]
    pub fn turned(self, quarters: i32) -> Self {
        Self(self.0.wrapping_add(quarters as u8) % 4)
    }

    /// After a quarter turn to the left or the right.
    pub fn any_sideways(self, random: &mut Random) -> Self {
        self.turned(random.random::<i32>() | 1)
    }

    /// This heading or its opposite, whichever leads from `from` towards `to`.
    pub fn towards(self, from: Point, to: Point) -> Self {
        if self.along(to) >= self.along(from) { self } else { self.turned(2) }
    }

    /// How far `point` lies in this direction.
    #[inline(always)]
    pub fn along(self, point: Point) -> i32 {
        let step = self.step();
        step.x * point.x + step.y * point.y
    }

    pub fn walk(self, from: Point, steps: i32) -> Point {
        Point::new(from.x + self.step().x * steps, from.y + self.step().y * steps)
    }

    #[inline(always)]
    pub fn step(self) -> Point {
        const STEPS: [Point; 4] = [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)];
        STEPS[self.index()]
    }

    /// The cell that lies this way from `cell`.
    #[inline(always)]
    pub fn next(self, cell: CellIndex, map: &KnownMap) -> CellIndex {
        map.beside(cell)[self.index()]
    }

    /// The cells after `cell` in this direction, without end.
    pub fn line(self, cell: CellIndex, map: &KnownMap) -> impl Iterator<Item = CellIndex> {
        let stride = self.next(cell, map).wrapping_sub(cell);
        (1..).map(move |steps| cell.wrapping_add(stride.wrapping_mul(steps)))
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0 % 4)
    }
}

/// Where a segment starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The player's wall at this point, or else the nearest that the plan has built.
    Near(Point),
    /// Where the segment before it ended.
    End,
    /// Where that segment began.
    Start,
}

/// A straight wall that is yet to be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub origin: Origin,
    pub heading: Heading,
    /// How far [along](Heading::along) its heading it ends, if nothing stops it.
    pub until: i32,
    /// On meeting the other player it goes so many cells to the right, or if negative to the left, and tries
    /// again. With 0 it ends there, as all of ours do.
    pub aside: i32,
}

impl Segment {
    pub fn new(origin: Origin, heading: Heading, until: i32) -> Self {
        Self { origin, heading, until, aside: 0 }
    }

    pub fn to_border(origin: Origin, heading: Heading) -> Self {
        Self::new(origin, heading, i32::from(i16::MAX))
    }

    /// A segment of a random length.
    pub fn any(origin: Origin, heading: Heading, map: &KnownMap, random: &mut Random) -> Self {
        match random.random() {
            true => Self::to_border(origin, heading),
            false => Self::new(origin, heading, heading.along(map.anywhere(random))),
        }
    }
}
