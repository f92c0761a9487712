//! Union-find: join each free cell to those west and north of it, then ask whose walls touch each region.
//!
//! ```text
//! ..0..1.    regions  aa.bb.c    a touches 0, b both, c only 1
//! ```
//!
//! One pass in reading order, with no queue. O(cells log cells) at worst, and near O(cells) in practice.

use super::Scores;
use crate::territory::{Cell, Position};

struct Regions {
    parent: Vec<u32>,
}

impl Regions {
    fn root(&mut self, mut cell: usize) -> usize {
        while self.parent[cell] as usize != cell {
            self.parent[cell] = self.parent[self.parent[cell] as usize];
            cell = self.parent[cell] as usize;
        }
        cell
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parent[one.max(other)] = one.min(other) as u32;
    }
}

pub fn scores(position: &Position) -> Scores {
    let (cells, width) = (position.values(), position.width());
    let mut regions = Regions { parent: (0..cells.len() as u32).collect() };
    // Bit 0 for the first player's walls, bit 1 for the second's.
    let mut touched_by = vec![0u8; cells.len()];
    let mut meet = |earlier: usize, later: usize| match (cells[earlier], cells[later]) {
        (Cell::Free, Cell::Free) => regions.join(earlier, later),
        (Cell::Free, Cell::Wall(seat)) => touched_by[earlier] |= 1 << seat.index(),
        (Cell::Wall(seat), Cell::Free) => touched_by[later] |= 1 << seat.index(),
        _ => {}
    };
    for y in 0..position.height() {
        for x in 0..width {
            let cell = y * width + x;
            if x > 0 {
                meet(cell - 1, cell);
            }
            if y > 0 {
                meet(cell - width, cell);
            }
        }
    }
    // A parent comes before its children, so one pass backwards gathers each region in its root.
    let (mut sizes, mut by_touch) = (vec![1u32; cells.len()], [0; 4]);
    for cell in (0..cells.len()).rev() {
        let parent = regions.parent[cell] as usize;
        if parent == cell {
            by_touch[usize::from(touched_by[cell])] += sizes[cell] as usize;
        } else {
            sizes[parent] += sizes[cell];
            touched_by[parent] |= touched_by[cell];
        }
    }
    Scores([by_touch[0b01], by_touch[0b10]])
}
