//! Expert: imagine opponents that fit the replies so far, and build the fence that does best against them.
//!
//! ```text
//! replies -> imagined opponents -> the plan that races best against them -> its first segment -> replies
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `plan`, `builder` | A plan is a few straight walls, and is carried out on an imagined board |
//! | `opponent_model` | One guess at the opponent's own plan |
//! | `evidence`, `belief` | How well a model fits the replies, and a sample of models that do |
//! | `imagine`, `paths` | All the walls of such an opponent, past and future |
//! | `race`, `judge` | What a plan is worth against them, by Voronoi regions |
//! | `search`, `changes` | Improves the plan by hill climbing |
//! | `follow` | Builds it on the real board |
//! | `tighten` | Once no plan gains land, builds right up against the opponent |
//!
//! Whatever handles vectors is inlined into one `dispatch!`, which picks the processor's instructions.
//!
//! It replans after each `ENEMY`, at the end of a segment, and every few turns: about O(cells x samples) each time.

mod belief;
mod builder;
mod changes;
mod evidence;
mod follow;
mod imagine;
mod judge;
mod opponent_model;
mod paths;
mod plan;
mod race;
mod search;
mod tighten;

use fearless_simd::{Level, Simd, dispatch};

use self::belief::Belief;
use self::builder::{Builder, Ground, Sketch};
use self::changes::Changes;
use self::evidence::Evidence;
use self::follow::Follower;
use self::imagine::Imagination;
use self::judge::Judge;
use self::race::Races;
use self::search::Search;
use super::known_map::{CellIndex, KnownMap};
use super::{Bot, Builtin, Role, Setting, Spec};
use crate::Random;
use crate::territory::{Move, Point, Reply, Start};

const fn part(name: &'static str, help: &'static str) -> Setting {
    Setting { name, help, default: 1, range: 0..=1, role: Role::Part }
}

const SAMPLES: Setting = Setting {
    name: "samples",
    help: "opponents imagined; the number of plans tried grows with it",
    default: 192,
    range: 1..=1024,
    role: Role::Effort,
};
const INFER: Setting = part("infer", "fits the imagined opponents to the replies");
const RACE: Setting =
    part("race", "lets them build on while it does, so that the order of its walls matters");
const RAIDERS: Setting = part("raiders", "lets them go round its walls to the land that it has left open");
const CHAINS: Setting = part("chains", "plans several straight walls ahead, not one");
const TIGHTEN: Setting = part("tighten", "ends by building right up against the opponent");

pub(super) const BOT: Builtin = Builtin {
    name: "expert",
    idea: "races whole fences against imagined opponents that fit its replies, then tightens the best",
    settings: &[SAMPLES, INFER, RACE, RAIDERS, CHAINS, TIGHTEN],
    make: |start, seed, spec| Box::new(Expert::new(start, seed, spec)),
};

/// The most turns between two plans, as a share of the board's width plus height.
const REPLAN_INTERVAL: f32 = 0.1;
/// In the same unit, how old a plan must be for the end of a segment to bring a new one.
const STALE: f32 = 0.06;
/// In the same unit, the turn at which it stops planning for good.
const LAST_REPLAN: f32 = 2.5;
/// A plan that is worth less than this more than doing nothing is not followed.
const LEAST_GAIN: f32 = 0.008;
/// The changes to a plan that are tried, for each sample.
const TRIES: f32 = 5.0;
/// Every later plan is grown from the first, so that one gets this many times the tries.
const FIRST_EFFORT: f32 = 2.0;
const MOST_SEGMENTS: usize = 6;
/// Memory and the time for a move grow with cells times samples, so huge boards get fewer samples.
const MOST_CELL_SAMPLES: usize = 8 << 20;

struct Expert {
    spec: Spec,
    map: KnownMap,
    /// The map as plans see it.
    sketch: Sketch,
    random: Random,
    samples: usize,
    turn: u32,
    /// The turn on which each cell was tried.
    tried_on: Vec<u32>,
    belief: Belief,
    follower: Follower,
    /// Whether the plan is worth following.
    racing: bool,
    last_replan: u32,
    next_replan: u32,
    finished: bool,
}

impl Expert {
    fn new(start: Start, seed: u64, spec: &Spec) -> Self {
        let (map, mut random) = (KnownMap::new(start), crate::random(seed));
        let samples = (spec.value(&SAMPLES) as usize).min(MOST_CELL_SAMPLES / (start.width * start.height));
        Self {
            spec: spec.clone(),
            sketch: Sketch::new(&map),
            belief: Belief::new(&map, samples, &mut random),
            tried_on: vec![0; map.states().len()],
            follower: Follower::default(),
            turn: 0,
            last_replan: 0,
            next_replan: 0,
            racing: false,
            finished: false,
            map,
            random,
            samples,
        }
    }

    /// Makes a new plan, and tells whether it is worth following.
    fn replan(&mut self) -> bool {
        let (map, span) = (&self.map, self.map.span() as f32);
        (self.last_replan, self.next_replan) = (self.turn, u32::MAX);
        // Until it is found, the opponent may be in any region.
        if !map.hits.is_empty() {
            let contested = map.contested();
            if map.is_won(&contested) {
                return false;
            }
            self.sketch.close_all_but(&contested);
        }
        let has_room = |&wall: &CellIndex| map.beside(wall).iter().any(|&next| self.sketch.is_free(next));
        let origins: Vec<CellIndex> = map.walls.iter().copied().filter(has_room).collect();
        if origins.is_empty() || self.turn as f32 > LAST_REPLAN * span {
            return false;
        }
        self.next_replan = self.turn + (REPLAN_INTERVAL * span) as u32 + 1;
        Builder::skip_done(&mut self.follower.plan, map, &mut self.sketch);
        let gain = dispatch!(Level::new(), simd => self.improve_plan(simd, &origins));
        self.follower.begin_segment(&self.map, &mut self.sketch);
        gain >= LEAST_GAIN
    }

    /// Tells how much more the plan is now worth than doing nothing.
    #[inline(always)]
    fn improve_plan<S: Simd>(&mut self, simd: S, origins: &[CellIndex]) -> f32 {
        let (map, spec, random) = (&self.map, &self.spec, &mut self.random);
        let judge = Judge::new(simd, map, &self.sketch);
        let mut evidence = Evidence::new(&judge, &self.sketch, self.turn, &self.tried_on);
        if spec.is_on(&INFER) {
            self.belief.update(&mut evidence, random);
        }
        let mut imagination = Imagination::new(evidence, spec.is_on(&RAIDERS), random);
        let ahead = if spec.is_on(&RACE) { race::length(map) } else { 0 };
        let mut opponents = Vec::new();
        for model in self.belief.models(map) {
            opponents.extend(imagination.opponent(model, ahead, random));
        }
        if opponents.is_empty() {
            return 0.0;
        }
        let races = Races::new(&judge, &opponents);
        let most_segments = if spec.is_on(&CHAINS) { MOST_SEGMENTS } else { 1 };
        let mut search =
            Search { races, changes: Changes { map, origins, most_segments }, sketch: &mut self.sketch };
        let tries = TRIES * (self.samples + 4) as f32 * if self.turn == 0 { FIRST_EFFORT } else { 1.0 };
        search.improve(&mut self.follower.plan, tries as u32, random) / opponents.len() as f32
    }

    /// The next wall of a plan that is still good.
    fn planned_wall(&mut self) -> Option<CellIndex> {
        if !self.racing || self.turn >= self.next_replan {
            return None;
        }
        let is_fresh = (self.turn - self.last_replan) as f32 <= STALE * self.map.span() as f32;
        self.follower.next_wall(&self.map).or_else(|| {
            is_fresh.then(|| self.follower.begin_segment(&self.map, &mut self.sketch))?;
            self.follower.next_wall(&self.map)
        })
    }
}

impl Bot for Expert {
    fn choose(&mut self) -> Move {
        if self.finished {
            return Move::Pass;
        }
        let mut wall = self.planned_wall();
        if wall.is_none() && (self.racing || self.turn >= self.next_replan) {
            self.racing = self.replan();
            wall = self.planned_wall();
            self.racing = wall.is_some();
        }
        if wall.is_none() && self.spec.is_on(&TIGHTEN) {
            wall = tighten::next_wall(&self.map);
        }
        self.finished = wall.is_none();
        self.map.play(wall)
    }

    fn learn(&mut self, point: Point, reply: Reply) {
        let cell = self.map.cell(point);
        self.map.learn(point, reply);
        self.turn += 1;
        self.tried_on[cell] = self.turn;
        self.sketch.cells[cell] = if reply == Reply::Enemy { Ground::Theirs } else { Ground::Ours };
        if reply != Reply::Wall {
            self.follower.forget_route();
        }
        if reply == Reply::Enemy && (self.racing || self.map.hits.len() == 1) {
            self.next_replan = self.turn;
        }
    }
}
