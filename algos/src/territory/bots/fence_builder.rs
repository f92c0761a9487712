//! What `voronoi` and `mincut` share: a guess at where the opponent is, and the building of a fence.
//!
//! Both start by assuming that the opponent is opposite them, and open with a fence across the
//! middle. They differ in where they put the next, which is planned whenever a fence is finished or runs
//! into the opponent.

use super::Bot;
use super::known_map::{CellIndex, KnownMap};
use crate::territory::{Move, Point, Reply, Start};

/// The share of the board that the first fence keeps on the side of the start.
const OPENING_SHARE: f32 = 0.55;
/// A plan takes time in proportion to the board. So on a large one, running into the opponent brings a new plan
/// only once for every so many cells. On a usual board it always does.
const CELLS_FOR_A_HIT: usize = 4096;

/// What a fence is planned from.
pub struct Distances<'a> {
    pub map: &'a KnownMap,
    /// The steps from our walls to each cell.
    pub ours: Vec<u32>,
    /// The steps from where the opponent is believed to be. They are `UNREACHABLE` outside the contested
    /// region.
    pub theirs: Vec<u32>,
}

/// A bot that builds whatever fence `plan` returns.
pub struct FenceBuilder {
    map: KnownMap,
    plan: fn(&Distances) -> Vec<CellIndex>,
    in_fence: Vec<bool>,
    /// The way to the next cell of the fence, last cell first.
    route: Vec<CellIndex>,
    finished: bool,
}

impl FenceBuilder {
    pub fn new(start: Start, plan: fn(&Distances) -> Vec<CellIndex>) -> Self {
        let map = KnownMap::new(start);
        let mut in_fence = vec![false; map.states().len()];
        middle_line(&map, start.wall).for_each(|target| in_fence[target] = true);
        Self { in_fence, map, plan, route: Vec::new(), finished: false }
    }

    fn next_wall(&mut self) -> Option<CellIndex> {
        let (map, in_fence) = (&self.map, &self.in_fence);
        let adjoining =
            || map.beside(map.newest_wall()).into_iter().find(|&at| in_fence[at] && map.can_try(at));
        self.route.pop().or_else(adjoining).or_else(|| {
            let newest_first: Vec<CellIndex> = map.walls.iter().rev().copied().collect();
            let (steps, target) = map.search(&newest_first, |cell| in_fence[cell]);
            let back = |&cell: &CellIndex| {
                map.beside(cell).into_iter().find(|&next| steps[next] == steps[cell] - 1 && steps[next] > 0)
            };
            self.route.extend(std::iter::successors(target, back));
            self.route.pop()
        })
    }

    fn plan_again(&mut self) {
        self.in_fence.fill(false);
        for target in distances(&self.map).iter().flat_map(self.plan) {
            self.in_fence[target] = true;
        }
    }
}

impl Bot for FenceBuilder {
    fn choose(&mut self) -> Move {
        if self.finished {
            return Move::Pass;
        }
        let wall = self.next_wall().or_else(|| {
            self.plan_again();
            self.next_wall()
        });
        self.finished = wall.is_none();
        self.map.play(wall)
    }

    fn learn(&mut self, point: Point, reply: Reply) {
        self.map.learn(point, reply);
        if reply != Reply::Wall {
            self.route.clear();
        }
        let hits_for_a_plan = ((self.map.width * self.map.height) as usize).div_ceil(CELLS_FOR_A_HIT);
        if reply == Reply::Enemy && (self.map.hits.len() - 1).is_multiple_of(hits_for_a_plan) {
            self.plan_again();
        }
    }
}

/// The shortest line across the board that leaves `wall` a little more than half of it.
fn middle_line(map: &KnownMap, wall: Point) -> impl Iterator<Item = CellIndex> {
    let is_vertical = map.height <= map.width;
    let along = move |point: Point| if is_vertical { point.x } else { point.y };
    let side = map.width.max(map.height);
    let near_line = (side as f32 * OPENING_SHARE) as i32;
    let line = if 2 * along(wall) < side { near_line } else { side - 1 - near_line };
    map.cells().filter(move |&cell| along(map.point(cell)) == line)
}

/// Supposes the opponent to be at its known walls, or with none in the middle of the largest region.
/// Gives nothing once the game is won.
fn distances(map: &KnownMap) -> Option<Distances<'_>> {
    let region = map.contested();
    if map.is_won(&region) {
        return None;
    }
    let ours = map.distances(&map.walls);
    let theirs = match map.hits[..] {
        [] => map.distances(&[weighted_centre(map, &region, &ours)?]),
        _ => map.distances(&map.hits),
    };
    Some(Distances { map, ours, theirs })
}

/// The middle of `region`, where a cell weighs more the farther it is from our walls.
fn weighted_centre(map: &KnownMap, region: &[CellIndex], steps: &[u32]) -> Option<CellIndex> {
    let (mut x, mut y, mut total) = (0, 0, 1);
    for &cell in region {
        let (point, weight) = (map.point(cell), i64::from(steps[cell]));
        (x, y, total) = (x + weight * i64::from(point.x), y + weight * i64::from(point.y), total + weight);
    }
    let middle = Point::new((x / total) as i32, (y / total) as i32);
    region.iter().copied().min_by_key(|&cell| map.point(cell).distance(middle))
}
