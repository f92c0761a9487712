//! Carries out a plan on an imagined board, a cell at a time.
//!
//! ```text
//! 0 0 0 !     a segment that heads east meets a wall at each !,
//! . . 0 1     and steps aside by 2 until it can go on
//! . . 0 !
//! . . 0 . .
//! . . 0 0 0
//! ```
//!
//! Time is counted in cells tried. Unknown rocks slow both players alike, so they are left out.

use super::plan::{Heading, Origin, Segment};
use crate::territory::bots::known_map::{CellIndex, Known, KnownMap};

/// What is on a cell of an imagined board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Free,
    /// Our wall, or a rock beside one.
    Ours,
    Theirs,
    /// Off the board, or land that is ours for good.
    Closed,
}

/// An imagined board, indexed as the map is, from which imagined walls are quickly wiped.
#[derive(Clone)]
pub struct Sketch {
    pub cells: Vec<Ground>,
    /// The imagined walls, oldest first.
    pub drawn: Vec<CellIndex>,
}

impl Sketch {
    /// The board before the first move.
    pub fn new(map: &KnownMap) -> Self {
        let ground = |state: &Known| match state {
            Known::Untried => Ground::Free,
            Known::Own => Ground::Ours,
            _ => Ground::Closed,
        };
        Self { cells: map.states().iter().map(ground).collect(), drawn: Vec::new() }
    }

    /// Leaves only the cells of `region` free.
    pub fn close_all_but(&mut self, region: &[CellIndex]) {
        self.cells
            .iter_mut()
            .filter(|ground| **ground == Ground::Free)
            .for_each(|ground| *ground = Ground::Closed);
        region.iter().for_each(|&cell| self.cells[cell] = Ground::Free);
    }

    #[inline(always)]
    pub fn is_free(&self, cell: CellIndex) -> bool {
        self.cells[cell] == Ground::Free
    }

    #[inline(always)]
    pub fn draw(&mut self, cell: CellIndex, owner: Ground) {
        self.cells[cell] = owner;
        self.drawn.push(cell);
    }

    #[inline(always)]
    pub fn wipe(&mut self) {
        let cells = &mut self.cells[..];
        self.drawn.drain(..).for_each(|cell| cells[cell] = Ground::Free);
    }
}

/// What came of a unit of time.
pub enum Step {
    Built(CellIndex),
    /// The other player's wall is there.
    Blocked(CellIndex),
    Finished,
}

/// One player on its way through a plan.
pub struct Builder<'a> {
    map: &'a KnownMap,
    owner: Ground,
    /// The segment being built, where it began, and those after it.
    segment: Segment,
    segment_start: CellIndex,
    rest: &'a [Segment],
    /// The quarter turns by which walls have forced it off that segment's heading.
    turns: i32,
    tip: CellIndex,
    /// What a step adds to a cell's index, and the steps that are left in that direction.
    stride: usize,
    left: i32,
}

impl<'a> Builder<'a> {
    /// A builder that starts from its wall at `tip`.
    #[inline(always)]
    pub fn new(map: &'a KnownMap, owner: Ground, tip: CellIndex, plan: &'a [Segment]) -> Self {
        let segment = Segment::to_border(Origin::End, Heading::NORTH);
        Self { map, owner, segment, segment_start: tip, rest: plan, turns: 0, tip, stride: 0, left: 0 }
    }

    /// Tries one cell. Passing along its own walls takes no time.
    #[inline(always)]
    pub fn step(&mut self, sketch: &mut Sketch) -> Step {
        loop {
            if self.left > 0 {
                let ahead = self.tip.wrapping_add(self.stride);
                let ground = sketch.cells[ahead];
                if ground == Ground::Free {
                    sketch.draw(ahead, self.owner);
                    (self.tip, self.left) = (ahead, self.left - 1);
                    return Step::Built(ahead);
                } else if ground == self.owner && self.turns == 0 {
                    (self.tip, self.left) = (ahead, self.left - 1);
                } else if ground == self.owner || ground == Ground::Closed {
                    (self.turns, self.left) = (0, 0);
                } else {
                    if self.segment.aside == 0 || self.turns == 2 {
                        (self.turns, self.left) = (0, 0);
                    } else {
                        self.face(self.turns + 1);
                    }
                    return Step::Blocked(ahead);
                }
            } else if self.turns > 0 {
                self.face(self.turns - 1);
            } else if let Some((&next, rest)) = self.rest.split_first() {
                self.tip = self.find(next.origin, sketch);
                (self.segment, self.segment_start, self.rest) = (next, self.tip, rest);
                self.face(0);
            } else {
                return Step::Finished;
            }
        }
    }

    /// Rewrites our `plan` so that its first segment starts from a fixed cell, and has a free one ahead.
    pub fn skip_done(plan: &mut Vec<Segment>, map: &KnownMap, sketch: &mut Sketch) {
        let mut builder = Builder::new(map, Ground::Ours, map.newest_wall(), plan);
        loop {
            match builder.step(sketch) {
                Step::Built(_) => break sketch.wipe(),
                Step::Blocked(_) => {}
                Step::Finished => return plan.clear(),
            }
        }
        let [from, start] = [builder.tip.wrapping_sub(builder.stride), builder.segment_start];
        plan.drain(..plan.len() - builder.rest.len() - 1);
        plan[0].origin = Origin::Near(map.point(from));
        if let Some(next) = plan.get_mut(1).filter(|next| next.origin == Origin::Start) {
            next.origin = Origin::Near(map.point(start));
        }
    }

    #[inline(always)]
    fn find(&self, origin: Origin, sketch: &Sketch) -> CellIndex {
        match origin {
            Origin::End => self.tip,
            Origin::Start => self.segment_start,
            Origin::Near(point) if sketch.cells[self.map.cell(point)] == self.owner => self.map.cell(point),
            Origin::Near(point) => {
                let walls = sketch.drawn.iter().copied();
                walls.min_by_key(|&wall| self.map.point(wall).distance(point)).unwrap_or(self.tip)
            }
        }
    }

    #[inline(always)]
    fn face(&mut self, turns: i32) {
        let heading = self.segment.heading.turned(turns * self.segment.aside.signum());
        self.turns = turns;
        self.stride = heading.next(self.tip, self.map).wrapping_sub(self.tip);
        self.left = match turns {
            0 => self.segment.until - heading.along(self.map.point(self.tip)),
            _ => self.segment.aside.abs(),
        };
    }
}
