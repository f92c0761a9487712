//! What a bot knows of the board, and the searches over it that all the planning bots need.
//!
//! The opponent's walls are all joined, so they lie in one region of the cells that are neither ours nor
//! rock. That region is *contested*. Every other is ours for good.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Index;

use rand::RngExt;

use crate::Random;
use crate::territory::{Move, Point, Reply, Start};

/// A cell, as its index in a map. The map has an extra ring of cells, so every cell of the board has eight
/// neighbours.
pub type CellIndex = usize;

/// The distance to a cell that cannot be reached.
pub const UNREACHABLE: u32 = u32::MAX;

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Untried,
    Own,
    Rock,
    Enemy,
    Outside,
}

/// A bot's own replies, on a map.
pub struct KnownMap {
    pub width: i32,
    pub height: i32,
    /// Our walls, oldest first.
    pub walls: Vec<CellIndex>,
    /// The opponent's walls that we have run into, oldest first.
    pub hits: Vec<CellIndex>,
    states: Vec<Known>,
    /// A row takes 2 to this power indices, so that an index becomes a point without a division.
    row_shift: u32,
}

impl KnownMap {
    pub fn new(Start { width, height, wall }: Start) -> Self {
        let row_shift = (width + 1).next_power_of_two().ilog2();
        let states = vec![Known::Outside; ((height + 2) << row_shift) + 1];
        let mut map = Self {
            width: width as i32,
            height: height as i32,
            walls: vec![],
            hits: vec![],
            states,
            row_shift,
        };
        for y in 0..map.height {
            let first = map.cell(Point::new(0, y));
            map.states[first..first + width].fill(Known::Untried);
        }
        map.learn(wall, Reply::Wall);
        map
    }

    /// Notes the reply to a wall at `point`.
    pub fn learn(&mut self, point: Point, reply: Reply) {
        let cell = self.cell(point);
        self.states[cell] = match reply {
            Reply::Wall => {
                self.walls.push(cell);
                Known::Own
            }
            Reply::Enemy => {
                self.hits.push(cell);
                Known::Enemy
            }
            _ => Known::Rock,
        };
    }

    /// The state of every cell, those outside the board included.
    pub fn states(&self) -> &[Known] {
        &self.states
    }

    pub fn cell(&self, Point { x, y }: Point) -> CellIndex {
        (((y + 1) as usize) << self.row_shift) + (x + 1) as usize
    }

    pub fn point(&self, cell: CellIndex) -> Point {
        Point::new((cell & ((1 << self.row_shift) - 1)) as i32 - 1, (cell >> self.row_shift) as i32 - 1)
    }

    /// Every cell of the board.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = CellIndex> {
        (0..self.height).flat_map(|y| self.cell(Point::new(0, y))..self.cell(Point::new(self.width, y)))
    }

    pub fn centre(&self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    /// The width plus the height: the unit of lengths and times.
    pub fn span(&self) -> i32 {
        self.width + self.height
    }

    pub fn anywhere(&self, random: &mut Random) -> Point {
        Point::new(random.random_range(0..self.width), random.random_range(0..self.height))
    }

    /// Our newest wall.
    pub fn newest_wall(&self) -> CellIndex {
        self.walls[self.walls.len() - 1]
    }

    /// North, east, south and west of `cell`.
    pub fn beside(&self, cell: CellIndex) -> [CellIndex; 4] {
        let row = 1 << self.row_shift;
        [cell - row, cell + 1, cell + row, cell - 1]
    }

    /// The eight cells round `cell`.
    pub fn around(&self, cell: CellIndex) -> [CellIndex; 8] {
        let [north, east, south, west] = self.beside(cell);
        [north, east, south, west, north - 1, north + 1, south - 1, south + 1]
    }

    /// Whether a wall at `cell` is legal, and has not been tried.
    pub fn can_try(&self, cell: CellIndex) -> bool {
        self[cell] == Known::Untried && self.beside(cell).iter().any(|&next| self[next] == Known::Own)
    }

    /// A wall at `cell`, or with none a pass.
    pub fn play(&self, cell: Option<CellIndex>) -> Move {
        cell.map_or(Move::Pass, |cell| Move::Wall(self.point(cell)))
    }

    /// The untried cells of the contested region. Until the opponent is found, those of the largest region.
    pub fn contested(&self) -> Vec<CellIndex> {
        let mut open: Vec<bool> = self.states.iter().map(|&state| state == Known::Untried).collect();
        let mut flood = |seeds: &mut dyn Iterator<Item = CellIndex>| {
            let mut region: Vec<CellIndex> = seeds.filter(|&cell| std::mem::take(&mut open[cell])).collect();
            let mut done = 0;
            while let Some(&cell) = region.get(done) {
                done += 1;
                for next in self.beside(cell) {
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
    pub fn is_won(&self, contested: &[CellIndex]) -> bool {
        let ours = self.states.iter().filter(|&&state| state == Known::Untried).count() - contested.len();
        // The margin is for the rocks in our land.
        3 * ours > 4 * contested.len()
    }

    /// The steps from `sources` to each cell, through untried ones.
    pub fn distances(&self, sources: &[CellIndex]) -> Vec<u32> {
        self.search(sources, |_| false).0
    }

    /// The untried cell nearest to `sources` that is `wanted`, and the distances measured on the way to it.
    pub fn search(
        &self,
        sources: &[CellIndex],
        wanted: impl Fn(CellIndex) -> bool,
    ) -> (Vec<u32>, Option<CellIndex>) {
        let mut distances = vec![UNREACHABLE; self.states.len()];
        let mut queue = Vec::with_capacity(self.states.len() / 2);
        for &source in sources {
            distances[source] = 0;
            queue.push(source);
        }
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for next in self.beside(cell) {
                if distances[next] == UNREACHABLE && self[next] == Known::Untried {
                    distances[next] = distances[cell] + 1;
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
    /// cell first. This is A*, so `left` must never overestimate the steps. Ties go to low `deviation`.
    pub fn route(
        &self,
        from: CellIndex,
        left: impl Fn(Point) -> u32,
        deviation: impl Fn(Point) -> u32,
    ) -> Option<Vec<CellIndex>> {
        const UNSEEN: u8 = 4;
        let mut way_back = vec![UNSEEN; self.states.len()];
        let start = left(self.point(from));
        let mut open = BinaryHeap::from([Reverse((start, start, false, 0, from, 0))]);
        while let Some(Reverse((total, to_go, _, _, mut cell, back))) = open.pop() {
            if way_back[cell] != UNSEEN {
                continue;
            }
            way_back[cell] = back;
            if to_go == 0 {
                let mut route = Vec::new();
                while cell != from {
                    route.push(cell);
                    cell = self.beside(cell)[usize::from(way_back[cell])];
                }
                return Some(route);
            }
            for (back, next) in [2, 3, 0, 1].into_iter().zip(self.beside(cell)) {
                if way_back[next] == UNSEEN && matches!(self[next], Known::Untried | Known::Own) {
                    let (point, costs_a_turn) = (self.point(next), self[next] == Known::Untried);
                    let left = left(point);
                    open.push(Reverse((
                        total - to_go + 1 + left,
                        left,
                        costs_a_turn,
                        deviation(point),
                        next,
                        back,
                    )));
                }
            }
        }
        None
    }
}

impl Index<CellIndex> for KnownMap {
    type Output = Known;

    fn index(&self, cell: CellIndex) -> &Known {
        &self.states[cell]
    }
}
