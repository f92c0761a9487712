//! Builds the first segment of our plan on the real board, round the rocks that turn up.

use super::builder::{Builder, Ground, Sketch};
use super::plan::{Origin, Segment};
use crate::territory::Point;
use crate::territory::bots::known_map::{CellIndex, Known, KnownMap};

/// Our plan, and how far it has got.
#[derive(Default)]
pub struct Follower {
    /// Its first segment is the one being built, and starts from the last wall built of it.
    pub plan: Vec<Segment>,
    /// How far along its heading that segment can get, by what is known.
    goal: i32,
    /// The cells that are left of it, last first.
    route: Vec<CellIndex>,
}

impl Follower {
    /// Goes on to the first segment that has anything left to build.
    pub fn begin_segment(&mut self, map: &KnownMap, sketch: &mut Sketch) {
        self.forget_route();
        Builder::skip_done(&mut self.plan, map, sketch);
        if let Some(&Segment { origin: Origin::Near(tip), heading, until, .. }) = self.plan.first() {
            let line = heading.line(map.cell(tip), map);
            let clear = line.take_while(|&cell| matches!(sketch.cells[cell], Ground::Free | Ground::Ours));
            self.goal = until.min(heading.along(tip) + clear.count() as i32);
        }
    }

    pub fn forget_route(&mut self) {
        self.route.clear();
    }

    /// The next wall of the segment, unless it is finished.
    pub fn next_wall(&mut self, map: &KnownMap) -> Option<CellIndex> {
        let &Segment { origin: Origin::Near(mut tip), heading, .. } = self.plan.first()? else { return None };
        if self.route.is_empty() {
            // Round a rock, on the side to which the next segment will turn, or else that of the centre.
            let right = heading.turned(1);
            let side = match self.plan.get(1) {
                Some(next) if next.origin == Origin::End => right.along(next.heading.step()),
                _ => (right.along(map.centre()) - right.along(tip)).signum(),
            };
            let left = |at: Point| (self.goal - heading.along(at)).max(0) as u32;
            let deviation = |at: Point| (3 * (right.along(at) - right.along(tip))).abs_diff(side);
            // A sketch does not tell our walls from the rocks beside them, so the tip may be a rock.
            let mut near_tip = [map.cell(tip)].into_iter().chain(map.beside(map.cell(tip)));
            self.route = map.route(near_tip.find(|&cell| map[cell] == Known::Own)?, left, deviation)?;
        }
        while let Some(cell) = self.route.pop_if(|cell| map[*cell] == Known::Own) {
            tip = map.point(cell);
        }
        self.plan[0].origin = Origin::Near(tip);
        self.route.last().copied()
    }
}
