//! What a bot knows of the board, and the searches over it that all the thinking bots need.
//!
//! The opponent's walls are all joined, so they lie in one region of the cells that are neither ours nor
//! rock. That region is *contested*. Every other is ours for good.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Index;

use rand::RngExt;

use crate::Random;
use crate::territory::{Move, Point, Reply, Start};

/// A cell, as its index in a chart. The chart has a rim, so every cell of the board has eight neighbours.
pub type Spot = usize;

/// The distance to a cell that cannot be reached.
pub const FAR: u32 = u32::MAX;

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Untried,
    Own,
    Rock,
    Enemy,
    Rim,
}

/// A bot's own replies, on a map.
pub struct Chart {
    pub width: i32,
    pub height: i32,
    /// Our walls, oldest first.
    pub walls: Vec<Spot>,
    /// The opponent's walls that we have run into, oldest first.
    pub hits: Vec<Spot>,
    marks: Vec<Mark>,
    /// A row takes 2 to this power spots, so that a spot becomes a point without a division.
    row_shift: u32,
}

impl Chart {
    pub fn new(Start { width, height, wall }: Start) -> Self {
        let row_shift = (width + 1).next_power_of_two().ilog2();
        let marks = vec![Mark::Rim; ((height + 2) << row_shift) + 1];
        let mut chart = Self {
            width: width as i32,
            height: height as i32,
            walls: vec![],
            hits: vec![],
            marks,
            row_shift,
        };
        for y in 0..chart.height {
            let first = chart.spot(Point::new(0, y));
            chart.marks[first..first + width].fill(Mark::Untried);
        }
        chart.learn(wall, Reply::Wall);
        chart
    }

    /// Notes the reply to a wall at `point`.
    pub fn learn(&mut self, point: Point, reply: Reply) {
        let spot = self.spot(point);
        self.marks[spot] = match reply {
            Reply::Wall => {
                self.walls.push(spot);
                Mark::Own
            }
            Reply::Enemy => {
                self.hits.push(spot);
                Mark::Enemy
            }
            _ => Mark::Rock,
        };
    }

    /// The mark of every spot, the rim included.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn spot(&self, Point { x, y }: Point) -> Spot {
        (((y + 1) as usize) << self.row_shift) + (x + 1) as usize
    }

    pub fn point(&self, spot: Spot) -> Point {
        Point::new((spot & ((1 << self.row_shift) - 1)) as i32 - 1, (spot >> self.row_shift) as i32 - 1)
    }

    /// Every cell of the board.
    pub fn spots(&self) -> impl DoubleEndedIterator<Item = Spot> {
        (0..self.height).flat_map(|y| self.spot(Point::new(0, y))..self.spot(Point::new(self.width, y)))
    }

    pub fn centre(&self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    /// The width plus the height: the yardstick for lengths and times.
    pub fn span(&self) -> i32 {
        self.width + self.height
    }

    pub fn anywhere(&self, random: &mut Random) -> Point {
        Point::new(random.random_range(0..self.width), random.random_range(0..self.height))
    }

    /// Our newest wall.
    pub fn tip(&self) -> Spot {
        self.walls[self.walls.len() - 1]
    }

    /// North, east, south and west of `spot`.
    pub fn beside(&self, spot: Spot) -> [Spot; 4] {
        let row = 1 << self.row_shift;
        [spot - row, spot + 1, spot + row, spot - 1]
    }

    /// The eight cells round `spot`.
    pub fn around(&self, spot: Spot) -> [Spot; 8] {
        let [north, east, south, west] = self.beside(spot);
        [north, east, south, west, north - 1, north + 1, south - 1, south + 1]
    }

    /// Whether a wall at `spot` is legal, and has not been tried.
    pub fn can_try(&self, spot: Spot) -> bool {
        self[spot] == Mark::Untried && self.beside(spot).iter().any(|&next| self[next] == Mark::Own)
    }

    /// A wall at `spot`, or with none a pass.
    pub fn play(&self, spot: Option<Spot>) -> Move {
        spot.map_or(Move::Pass, |spot| Move::Wall(self.point(spot)))
    }

    /// The untried cells of the contested region. Until the opponent is found, those of the largest region.
    pub fn contested(&self) -> Vec<Spot> {
        let mut open: Vec<bool> = self.marks.iter().map(|&mark| mark == Mark::Untried).collect();
        let mut flood = |seeds: &mut dyn Iterator<Item = Spot>| {
            let mut region: Vec<Spot> = seeds.filter(|&spot| std::mem::take(&mut open[spot])).collect();
            let mut done = 0;
            while let Some(&spot) = region.get(done) {
                done += 1;
                for next in self.beside(spot) {
                    if std::mem::take(&mut open[next]) {
                        region.push(next);
                    }
                }
            }
            region
        };
        if self.hits.is_empty() {
            let regions = self.walls.iter().flat_map(|&wall| self.beside(wall));
            return regions
                .map(|seed| flood(&mut [seed].into_iter()))
                .max_by_key(Vec::len)
                .unwrap_or_default();
        }
        flood(&mut self.hits.iter().flat_map(|&hit| self.beside(hit)))
    }

    /// Whether our land outweighs the `contested` region, which is all that the opponent can still score.
    pub fn is_won(&self, contested: &[Spot]) -> bool {
        let ours = self.marks.iter().filter(|&&mark| mark == Mark::Untried).count() - contested.len();
        // The margin is for the rocks in our land.
        3 * ours > 4 * contested.len()
    }

    /// The steps from `sources` to each cell, through untried ones.
    pub fn distances(&self, sources: &[Spot]) -> Vec<u32> {
        self.search(sources, |_| false).0
    }

    /// The untried cell nearest to `sources` that is `wanted`, and the distances measured on the way to it.
    pub fn search(&self, sources: &[Spot], wanted: impl Fn(Spot) -> bool) -> (Vec<u32>, Option<Spot>) {
        let mut distances = vec![FAR; self.marks.len()];
        let mut queue = Vec::with_capacity(self.marks.len() / 2);
        for &source in sources {
            distances[source] = 0;
            queue.push(source);
        }
        let mut done = 0;
        while let Some(&spot) = queue.get(done) {
            done += 1;
            for next in self.beside(spot) {
                if distances[next] == FAR && self[next] == Mark::Untried {
                    distances[next] = distances[spot] + 1;
                    if wanted(next) {
                        return (distances, Some(next));
                    }
                    queue.push(next);
                }
            }
        }
        (distances, None)
    }

    /// A shortest way from `from` to a cell where `left` is 0, over untried cells and our own walls, last
    /// cell first. `left` must never overestimate the steps. Among equal ways it leans to low `stray`.
    pub fn route(
        &self,
        from: Spot,
        left: impl Fn(Point) -> u32,
        stray: impl Fn(Point) -> u32,
    ) -> Option<Vec<Spot>> {
        const UNSEEN: u8 = 4;
        let mut way_back = vec![UNSEEN; self.marks.len()];
        let start = left(self.point(from));
        let mut open = BinaryHeap::from([Reverse((start, start, false, 0, from, 0))]);
        while let Some(Reverse((total, to_go, _, _, mut spot, back))) = open.pop() {
            if way_back[spot] != UNSEEN {
                continue;
            }
            way_back[spot] = back;
            if to_go == 0 {
                let mut route = Vec::new();
                while spot != from {
                    route.push(spot);
                    spot = self.beside(spot)[usize::from(way_back[spot])];
                }
                return Some(route);
            }
            for (back, next) in [2, 3, 0, 1].into_iter().zip(self.beside(spot)) {
                if way_back[next] == UNSEEN && matches!(self[next], Mark::Untried | Mark::Own) {
                    let (point, costs_a_turn) = (self.point(next), self[next] == Mark::Untried);
                    let left = left(point);
                    open.push(Reverse((
                        total - to_go + 1 + left,
                        left,
                        costs_a_turn,
                        stray(point),
                        next,
                        back,
                    )));
                }
            }
        }
        None
    }
}

impl Index<Spot> for Chart {
    type Output = Mark;

    fn index(&self, spot: Spot) -> &Mark {
        &self.marks[spot]
    }
}
