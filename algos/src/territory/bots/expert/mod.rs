//! Expert: imagine opponents that fit the replies so far, and build the fence that does best against them.
//!
//! ```text
//! replies -> belief -> foes -> search <-> race -> plan -> its first leg -> replies
//!            (stories)                    (shares)
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `legs` | Plans as a few straight walls, so that thinking hardly grows with the board |
//! | `story` | One guess at all that the opponent has done and will do |
//! | `belief` | Keeps a sample of stories true to the replies |
//! | `race` | Plays a plan against one story: whoever reaches a crossing first blocks the other |
//! | `shares` | Judges the end of a race by Voronoi regions |
//! | `search` | Improves the plan by trial and error |
//! | `tighten` | Once there is no race left, builds right up against the opponent |
//!
//! It thinks after each `ENEMY`, at the end of each leg, and every few turns: O(cells + samples^2) each time.

mod belief;
mod legs;
mod race;
mod search;
mod shares;
mod story;
mod tighten;

use self::belief::{Belief, Evidence};
use self::legs::{Bearings, Leg, Root, Run};
use self::race::Course;
use self::search::Search;
use self::shares::{Field, Lattice};
use super::chart::{Chart, Mark, Spot};
use super::{Bot, Builtin, Role, Setting, Spec};
use crate::Random;
use crate::territory::{Move, Point, Reply, Start};

const fn part(name: &'static str, help: &'static str) -> Setting {
    Setting { name, help, default: 1, range: 0..=1, role: Role::Part }
}

const SAMPLES: Setting = Setting {
    name: "samples",
    help: "opponents imagined; the number of plans tried grows with it",
    default: 32,
    range: 1..=256,
    role: Role::Effort,
};
const INFER: Setting = part("infer", "fits the imagined opponents to the replies");
const RACE: Setting =
    part("race", "lets them build on while it does, so that the order of its walls matters");
const BLOCK: Setting = part("block", "counts on cutting their walls off by getting there first");
const RAIDERS: Setting = part("raiders", "lets some of them aim for the land that it has left open");
const CHAINS: Setting = part("chains", "plans several straight walls ahead, not one");
const OPENING: Setting = part("opening", "starts its search from a fence across the middle");
const TIGHTEN: Setting = part("tighten", "ends by building right up against the opponent");

pub(super) const BOT: Builtin = Builtin {
    name: "expert",
    idea: "races whole fences against imagined opponents that fit its replies, then tightens the best",
    settings: &[SAMPLES, INFER, RACE, BLOCK, RAIDERS, CHAINS, OPENING, TIGHTEN],
    make: |start, seed, spec| Box::new(Expert::new(start, seed, spec)),
};

/// The most turns between two thoughts, as a share of the board's width plus height.
const PATIENCE: f32 = 0.12;
/// The turn at which it stops thinking for good, in the same unit.
const LAST_THOUGHT: f32 = 4.5;
/// A plan that would raise its lead by less than this share of the board is not worth following.
const LEAST_GAIN: f32 = 0.01;

struct Expert {
    spec: Spec,
    chart: Chart,
    random: Random,
    turn: u32,
    /// The turn on which each cell was tried.
    tried_on: Vec<u32>,
    lattice: Lattice,
    to_our_walls: Field,
    to_hits: Field,
    belief: Belief,
    /// Its first leg is the one being built, and is rooted where that has got to.
    plan: Vec<Leg>,
    /// Whether the plan is worth following.
    racing: bool,
    /// The cells that are left of the first leg, last first.
    route: Vec<Spot>,
    next_thought: u32,
    finished: bool,
}

impl Expert {
    fn new(start: Start, seed: u64, spec: &Spec) -> Self {
        let (chart, mut random) = (Chart::new(start), crate::random(seed));
        let (lattice, mut to_our_walls) = (Lattice::new(&chart), Field::EMPTY);
        lattice.add(&mut to_our_walls, &Run::dot(start.wall));
        Self {
            spec: spec.clone(),
            belief: Belief::new(spec.value(&SAMPLES) as usize, &mut random),
            plan: if spec.is_on(&OPENING) { opening(&chart, start.wall) } else { Vec::new() },
            tried_on: vec![0; chart.marks().len()],
            to_hits: Field::EMPTY,
            route: Vec::new(),
            turn: 0,
            next_thought: 0,
            racing: false,
            finished: false,
            chart,
            random,
            lattice,
            to_our_walls,
        }
    }

    fn think(&mut self) {
        let (chart, spec) = (&self.chart, &self.spec);
        let (span, contested) = (chart.span() as f32, chart.contested());
        self.route.clear();
        if self.turn as f32 > LAST_THOUGHT * span || contested.is_empty() || chart.is_won(&contested) {
            (self.racing, self.next_thought) = (false, u32::MAX);
            return;
        }
        self.next_thought = self.turn + (PATIENCE * span) as u32 + 1;

        // Until it is found, the opponent may be in any region.
        let mut may_be_theirs = vec![chart.hits.is_empty(); chart.marks().len()];
        contested.iter().chain(&chart.hits).for_each(|&spot| may_be_theirs[spot] = true);
        chart.walls.iter().for_each(|&wall| may_be_theirs[wall] = false);
        let has_room = |&&wall: &&Spot| {
            chart.beside(wall).iter().any(|&next| may_be_theirs[next] && chart[next] == Mark::Untried)
        };
        let roots: Vec<Point> = chart.walls.iter().filter(has_room).map(|&wall| chart.point(wall)).collect();

        let course = Course::new(chart, &self.lattice, &self.to_our_walls, spec.is_on(&BLOCK));
        let evidence = Evidence::new(&course, self.turn, &self.tried_on, &may_be_theirs);
        if spec.is_on(&INFER) {
            self.belief.update(&evidence, &mut self.random);
        }
        let mut foes = self.belief.foes(&evidence, &self.to_hits, &mut self.random);
        for foe in &mut foes {
            if !spec.is_on(&RACE) {
                foe.halt();
            } else if spec.is_on(&RAIDERS) {
                foe.perhaps_raid(&course, !chart.hits.is_empty(), &mut self.random);
            }
        }
        let most_legs = if spec.is_on(&CHAINS) { legs::MOST_PLANNED } else { 1 };
        let search = Search { course: &course, foes: &foes, roots: &roots, most_legs };
        // The first plan starts from the least, and all the others start from it.
        let rounds = if self.turn == 0 { 3 } else { 1 };
        self.racing =
            !roots.is_empty() && search.improve(&mut self.plan, rounds, &mut self.random) >= LEAST_GAIN;
    }

    /// The next wall of the first leg. If there is none, the leg is dropped.
    fn follow_plan(&mut self) -> Option<Spot> {
        let chart = &self.chart;
        let (true, Some(&Leg { root: Root::At(mut tip), heading, until, .. })) =
            (self.racing, self.plan.first())
        else {
            return None;
        };
        if self.route.is_empty() {
            // Round a rock, on the side to which the next leg will turn, or else that of the centre.
            let right = heading.turned(1);
            let lean = match self.plan.get(1) {
                Some(next) if next.root == Root::Tip => right.along(next.heading.walk(Point::new(0, 0), 1)),
                _ => (right.along(chart.centre()) - right.along(tip)).signum(),
            };
            let left = |at: Point| (until - heading.along(at)).max(0) as u32;
            let stray = |at: Point| (3 * (right.along(at) - right.along(tip))).abs_diff(lean);
            self.route = chart.route(chart.spot(tip), left, stray).unwrap_or_default();
        }
        while let Some(spot) = self.route.pop_if(|spot| chart[*spot] == Mark::Own) {
            tip = chart.point(spot);
        }
        self.plan[0].root = Root::At(tip);
        if self.route.is_empty() {
            self.plan.remove(0);
            if let Some(next) = self.plan.first_mut().filter(|next| next.root == Root::Tip) {
                next.root = Root::At(tip);
            }
            self.next_thought = self.turn;
        }
        self.route.last().copied()
    }
}

/// Along the board to its middle, then across it both ways: the shortest fence that takes half.
fn opening(chart: &Chart, wall: Point) -> Vec<Leg> {
    let Bearings { short, long } = Bearings::towards(wall, chart.centre(), chart.height <= chart.width);
    vec![
        Leg::towards(Root::At(wall), long, chart.centre()),
        Leg::to_border(Root::Tip, short),
        Leg::to_border(Root::Fork, short.turned(2)),
    ]
}

impl Bot for Expert {
    fn choose(&mut self) -> Move {
        if self.finished {
            return Move::Pass;
        }
        let mut wall = self.follow_plan();
        if self.turn >= self.next_thought {
            self.think();
            wall = self.follow_plan();
        }
        if wall.is_none() && self.spec.is_on(&TIGHTEN) {
            wall = tighten::next_wall(&self.chart);
        }
        self.finished = wall.is_none();
        self.chart.play(wall)
    }

    fn learn(&mut self, point: Point, reply: Reply) {
        self.chart.learn(point, reply);
        self.turn += 1;
        self.tried_on[self.chart.spot(point)] = self.turn;
        if reply == Reply::Wall {
            return self.lattice.add(&mut self.to_our_walls, &Run::dot(point));
        }
        self.route.clear();
        if reply == Reply::Enemy {
            self.lattice.add(&mut self.to_hits, &Run::dot(point));
            if std::mem::take(&mut self.racing) {
                self.next_thought = self.turn;
            }
        }
    }
}
