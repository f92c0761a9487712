//! What `voronoi` and `mincut` share: a guess at where the opponent is, and the building of a fence.
//!
//! Knowing nothing, both take the opponent for their mirror image, and open with a fence across the
//! middle. They differ in where they put the next, which is planned whenever a fence is finished or runs
//! into the opponent.

use super::Bot;
use super::chart::{Chart, Spot};
use crate::territory::{Move, Point, Reply, Start};

/// The share of the board that the first fence keeps on the side of the start.
const OPENING_SHARE: f32 = 0.55;

/// What a fence is planned from.
pub struct Outlook<'a> {
    pub chart: &'a Chart,
    /// The steps from our walls to each cell.
    pub ours: Vec<u32>,
    /// The steps from where the opponent is believed to be. They are `FAR` outside the contested region.
    pub theirs: Vec<u32>,
}

/// A bot that builds whatever fence `plan` draws.
pub struct Fencer {
    chart: Chart,
    plan: fn(&Outlook) -> Vec<Spot>,
    is_post: Vec<bool>,
    /// The way to the next post, last cell first.
    route: Vec<Spot>,
    resting: bool,
}

impl Fencer {
    pub fn new(start: Start, plan: fn(&Outlook) -> Vec<Spot>) -> Self {
        let chart = Chart::new(start);
        let mut is_post = vec![false; chart.marks().len()];
        middle_line(&chart, start.wall).for_each(|post| is_post[post] = true);
        Self { is_post, chart, plan, route: Vec::new(), resting: false }
    }

    fn next_wall(&mut self) -> Option<Spot> {
        let (chart, is_post) = (&self.chart, &self.is_post);
        let adjoining = || chart.beside(chart.tip()).into_iter().find(|&at| is_post[at] && chart.can_try(at));
        self.route.pop().or_else(adjoining).or_else(|| {
            let newest_first: Vec<Spot> = chart.walls.iter().rev().copied().collect();
            let (steps, post) = chart.search(&newest_first, |spot| is_post[spot]);
            let back = |&spot: &Spot| {
                chart.beside(spot).into_iter().find(|&next| steps[next] == steps[spot] - 1 && steps[next] > 0)
            };
            self.route.extend(std::iter::successors(post, back));
            self.route.pop()
        })
    }

    fn plan_again(&mut self) {
        self.is_post.fill(false);
        for post in outlook(&self.chart).iter().flat_map(self.plan) {
            self.is_post[post] = true;
        }
    }
}

impl Bot for Fencer {
    fn choose(&mut self) -> Move {
        if self.resting {
            return Move::Pass;
        }
        let wall = self.next_wall().or_else(|| {
            self.plan_again();
            self.next_wall()
        });
        self.resting = wall.is_none();
        self.chart.play(wall)
    }

    fn learn(&mut self, point: Point, reply: Reply) {
        self.chart.learn(point, reply);
        if reply != Reply::Wall {
            self.route.clear();
        }
        if reply == Reply::Enemy {
            self.plan_again();
        }
    }
}

/// The shortest line across the board that leaves `wall` a little more than half of it.
fn middle_line(chart: &Chart, wall: Point) -> impl Iterator<Item = Spot> {
    let upright = chart.height <= chart.width;
    let along = move |point: Point| if upright { point.x } else { point.y };
    let side = chart.width.max(chart.height);
    let near_line = (side as f32 * OPENING_SHARE) as i32;
    let line = if 2 * along(wall) < side { near_line } else { side - 1 - near_line };
    chart.spots().filter(move |&spot| along(chart.point(spot)) == line)
}

/// Supposes the opponent to be at its known walls, or with none in the heart of the largest region.
/// There is no outlook once the game is won.
fn outlook(chart: &Chart) -> Option<Outlook<'_>> {
    let region = chart.contested();
    if chart.is_won(&region) {
        return None;
    }
    let ours = chart.distances(&chart.walls);
    let theirs = match chart.hits[..] {
        [] => chart.distances(&[heart(chart, &region, &ours)?]),
        _ => chart.distances(&chart.hits),
    };
    Some(Outlook { chart, ours, theirs })
}

/// The middle of `region`, where a cell weighs more the farther it is from our walls.
fn heart(chart: &Chart, region: &[Spot], steps: &[u32]) -> Option<Spot> {
    let (mut x, mut y, mut total) = (0, 0, 1);
    for &spot in region {
        let (point, weight) = (chart.point(spot), i64::from(steps[spot]));
        (x, y, total) = (x + weight * i64::from(point.x), y + weight * i64::from(point.y), total + weight);
    }
    let middle = Point::new((x / total) as i32, (y / total) as i32);
    region.iter().copied().min_by_key(|&spot| chart.point(spot).distance(middle))
}
