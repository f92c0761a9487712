//! Random changes to our plan.

use rand::RngExt;

use super::builder::Sketch;
use super::plan::{Heading, Origin, Segment};
use crate::Random;
use crate::territory::Point;
use crate::territory::bots::known_map::{CellIndex, KnownMap};

/// The chance that a change is followed by another.
const ANOTHER_CHANGE: f32 = 0.3;

pub struct Changes<'a> {
    pub map: &'a KnownMap,
    /// Our walls from which a segment may start, oldest first. There is at least one.
    pub origins: &'a [CellIndex],
    pub most_segments: usize,
}

impl Changes<'_> {
    /// Makes one change to `plan`, or a few.
    pub fn vary(&self, plan: &mut Vec<Segment>, sketch: &Sketch, random: &mut Random) {
        self.change(plan, sketch, random);
        while random.random::<f32>() < ANOTHER_CHANGE {
            self.change(plan, sketch, random);
        }
        plan.truncate(self.most_segments);
    }

    fn change(&self, plan: &mut Vec<Segment>, sketch: &Sketch, random: &mut Random) {
        if plan.is_empty() {
            return plan.push(self.any_segment(sketch, random));
        }
        let map = self.map;
        // Early segments are changed more often: they are the ones that will be built.
        let index = random.random_range(0..plan.len()).min(random.random_range(0..=plan.len()));
        let Segment { origin, heading, .. } = plan[index];
        let turn = |heading: Heading, random: &mut Random| {
            Segment::any(Origin::End, heading.any_sideways(random), map, random)
        };
        match random.random_range(0..13) {
            0 | 1 => plan.insert(index, self.any_segment(sketch, random)),
            2 => plan[index] = self.any_segment(sketch, random),
            3 => drop(plan.remove(index)),
            4 => {
                let other = random.random_range(0..plan.len());
                plan.swap(index, other);
            }
            5 => plan[index] = Segment::any(origin, heading, map, random),
            6 => plan[index].until += random.random_range(-1 - map.span() / 16..=1 + map.span() / 16),
            7 => {
                plan.truncate(index + 1);
                let last =
                    if random.random() { turn(heading, random) } else { self.any_segment(sketch, random) };
                plan.push(last);
            }
            8 => {
                plan[index].until = heading.along(map.anywhere(random));
                plan.insert(index + 1, turn(heading, random));
            }
            9 => plan.insert(index + 1, turn(heading, random)),
            10 => plan.insert(0, self.any_segment(sketch, random)),
            kind => {
                // A step aside and then on, as round the end of a wall that was just hit.
                let from = if kind == 11 { self.recent_origin(random) } else { self.outer_origin(random) };
                let aside = self.open_heading(from, sketch, random);
                let until = aside.along(from) + random.random_range(1..=1 + map.span() / 4);
                let first = Segment::new(Origin::Near(from), aside, until);
                plan.splice(..random.random_range(0..=1), [first, turn(aside, random)]);
            }
        }
    }

    fn any_segment(&self, sketch: &Sketch, random: &mut Random) -> Segment {
        let from = match random.random_range(0..8) {
            0 => return Segment::any(Origin::End, Heading::any(random), self.map, random),
            1 => return Segment::any(Origin::Start, Heading::any(random), self.map, random),
            2 | 3 => self.recent_origin(random),
            4 | 5 => self.outer_origin(random),
            _ => self.map.point(self.origins[random.random_range(0..self.origins.len())]),
        };
        Segment::any(Origin::Near(from), self.open_heading(from, sketch, random), self.map, random)
    }

    /// A heading in which the next cell is free, if one is soon found.
    fn open_heading(&self, from: Point, sketch: &Sketch, random: &mut Random) -> Heading {
        let mut headings = (0..4).map(|_| Heading::any(random));
        headings.find(|it| sketch.is_free(it.next(self.map.cell(from), self.map))).unwrap_or(Heading::NORTH)
    }

    fn recent_origin(&self, random: &mut Random) -> Point {
        let back = random.random_range(0..4).min(random.random_range(0..4)).min(self.origins.len() - 1);
        self.map.point(self.origins[self.origins.len() - 1 - back])
    }

    /// The origin that is nearest to a random point, which is often an end or a corner.
    fn outer_origin(&self, random: &mut Random) -> Point {
        let goal = self.map.anywhere(random);
        let origins = self.origins.iter().map(|&origin| self.map.point(origin));
        origins.min_by_key(|origin| origin.distance(goal)).unwrap_or(goal)
    }
}
