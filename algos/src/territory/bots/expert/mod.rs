//! Expert: sample opponents that fit the replies so far, and build the fence that does best against them.
//!
//! ```text
//! replies -> sampled opponents -> the plan that races best against them -> its first segment -> replies
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `segments` | A plan is a few straight walls, so that planning hardly grows with the board |
//! | `opponent_model` | One guess at all that the opponent has done and will do |
//! | `belief` | Keeps a sample of models consistent with the replies |
//! | `race` | Simulates a plan against one opponent: whoever reaches a crossing first blocks the other |
//! | `evaluate` | Scores the end of a race by Voronoi regions |
//! | `search` | Improves the plan by hill climbing |
//! | `tighten` | Once no plan gains land, builds right up against the opponent |
//!
//! It replans after each `ENEMY`, at the end of each segment, and every few turns: O(cells + samples^2) each
//! time.

mod belief;
mod evaluate;
mod opponent_model;
mod race;
mod search;
mod segments;
mod tighten;

use self::belief::{Belief, Evidence};
use self::evaluate::{DistanceField, SampleGrid};
use self::race::Simulator;
use self::search::Search;
use self::segments::{Headings, Origin, Run, Segment};
use super::known_map::{CellIndex, Known, KnownMap};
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

/// The most turns between two plans, as a share of the board's width plus height.
const REPLAN_INTERVAL: f32 = 0.12;
/// The turn at which it stops planning for good, in the same unit.
const LAST_REPLAN: f32 = 4.5;
/// A plan that would raise its lead by less than this share of the board is not worth following.
const LEAST_GAIN: f32 = 0.01;

struct Expert {
    spec: Spec,
    map: KnownMap,
    random: Random,
    turn: u32,
    /// The turn on which each cell was tried.
    tried_on: Vec<u32>,
    grid: SampleGrid,
    to_our_walls: DistanceField,
    to_hits: DistanceField,
    belief: Belief,
    /// Its first segment is the one being built, and starts from the last wall built of it.
    plan: Vec<Segment>,
    /// Whether the plan is worth following.
    racing: bool,
    /// The cells that are left of the first segment, last first.
    route: Vec<CellIndex>,
    next_replan: u32,
    finished: bool,
}

impl Expert {
    fn new(start: Start, seed: u64, spec: &Spec) -> Self {
        let (map, mut random) = (KnownMap::new(start), crate::random(seed));
        let (grid, mut to_our_walls) = (SampleGrid::new(&map), DistanceField::EMPTY);
        grid.add(&mut to_our_walls, &Run::dot(start.wall));
        Self {
            spec: spec.clone(),
            belief: Belief::new(spec.value(&SAMPLES) as usize, &mut random),
            plan: if spec.is_on(&OPENING) { opening(&map, start.wall) } else { Vec::new() },
            tried_on: vec![0; map.states().len()],
            to_hits: DistanceField::EMPTY,
            route: Vec::new(),
            turn: 0,
            next_replan: 0,
            racing: false,
            finished: false,
            map,
            random,
            grid,
            to_our_walls,
        }
    }

    fn replan(&mut self) {
        let (map, spec) = (&self.map, &self.spec);
        let (span, contested) = (map.span() as f32, map.contested());
        self.route.clear();
        if self.turn as f32 > LAST_REPLAN * span || contested.is_empty() || map.is_won(&contested) {
            (self.racing, self.next_replan) = (false, u32::MAX);
            return;
        }
        self.next_replan = self.turn + (REPLAN_INTERVAL * span) as u32 + 1;

        // Until it is found, the opponent may be in any region.
        let mut may_be_theirs = vec![map.hits.is_empty(); map.states().len()];
        contested.iter().chain(&map.hits).for_each(|&cell| may_be_theirs[cell] = true);
        map.walls.iter().for_each(|&wall| may_be_theirs[wall] = false);
        let has_room = |&&wall: &&CellIndex| {
            map.beside(wall).iter().any(|&next| may_be_theirs[next] && map[next] == Known::Untried)
        };
        let origins: Vec<Point> = map.walls.iter().filter(has_room).map(|&wall| map.point(wall)).collect();

        let simulator = Simulator::new(map, &self.grid, &self.to_our_walls, spec.is_on(&BLOCK));
        let evidence = Evidence::new(&simulator, self.turn, &self.tried_on, &may_be_theirs);
        if spec.is_on(&INFER) {
            self.belief.update(&evidence, &mut self.random);
        }
        let mut opponents = self.belief.opponents(&evidence, &self.to_hits, &mut self.random);
        for opponent in &mut opponents {
            if !spec.is_on(&RACE) {
                opponent.halt();
            } else if spec.is_on(&RAIDERS) {
                opponent.perhaps_raid(&simulator, !map.hits.is_empty(), &mut self.random);
            }
        }
        let most_segments = if spec.is_on(&CHAINS) { segments::MOST_PLANNED } else { 1 };
        let search =
            Search { simulator: &simulator, opponents: &opponents, origins: &origins, most_segments };
        // Every later plan is grown from the first, so that one gets more effort.
        let rounds = if self.turn == 0 { 3 } else { 1 };
        self.racing =
            !origins.is_empty() && search.improve(&mut self.plan, rounds, &mut self.random) >= LEAST_GAIN;
    }

    /// The next wall of the first segment. If there is none, the segment is dropped.
    fn follow_plan(&mut self) -> Option<CellIndex> {
        let map = &self.map;
        let (true, Some(&Segment { origin: Origin::At(mut tip), heading, until, .. })) =
            (self.racing, self.plan.first())
        else {
            return None;
        };
        if self.route.is_empty() {
            // Round a rock, on the side to which the next segment will turn, or else that of the centre.
            let right = heading.turned(1);
            let side = match self.plan.get(1) {
                Some(next) if next.origin == Origin::End => {
                    right.along(next.heading.walk(Point::new(0, 0), 1))
                }
                _ => (right.along(map.centre()) - right.along(tip)).signum(),
            };
            let left = |at: Point| (until - heading.along(at)).max(0) as u32;
            let deviation = |at: Point| (3 * (right.along(at) - right.along(tip))).abs_diff(side);
            self.route = map.route(map.cell(tip), left, deviation).unwrap_or_default();
        }
        while let Some(cell) = self.route.pop_if(|cell| map[*cell] == Known::Own) {
            tip = map.point(cell);
        }
        self.plan[0].origin = Origin::At(tip);
        if self.route.is_empty() {
            self.plan.remove(0);
            if let Some(next) = self.plan.first_mut().filter(|next| next.origin == Origin::End) {
                next.origin = Origin::At(tip);
            }
            self.next_replan = self.turn;
        }
        self.route.last().copied()
    }
}

/// Along the board to its middle, then across it both ways: the shortest fence that takes half.
fn opening(map: &KnownMap, wall: Point) -> Vec<Segment> {
    let Headings { short, long } = Headings::towards(wall, map.centre(), map.height <= map.width);
    vec![
        Segment::towards(Origin::At(wall), long, map.centre()),
        Segment::to_border(Origin::End, short),
        Segment::to_border(Origin::Start, short.turned(2)),
    ]
}

impl Bot for Expert {
    fn choose(&mut self) -> Move {
        if self.finished {
            return Move::Pass;
        }
        let mut wall = self.follow_plan();
        if self.turn >= self.next_replan {
            self.replan();
            wall = self.follow_plan();
        }
        if wall.is_none() && self.spec.is_on(&TIGHTEN) {
            wall = tighten::next_wall(&self.map);
        }
        self.finished = wall.is_none();
        self.map.play(wall)
    }

    fn learn(&mut self, point: Point, reply: Reply) {
        self.map.learn(point, reply);
        self.turn += 1;
        self.tried_on[self.map.cell(point)] = self.turn;
        if reply == Reply::Wall {
            return self.grid.add(&mut self.to_our_walls, &Run::dot(point));
        }
        self.route.clear();
        if reply == Reply::Enemy {
            self.grid.add(&mut self.to_hits, &Run::dot(point));
            if std::mem::take(&mut self.racing) {
                self.next_replan = self.turn;
            }
        }
    }
}
