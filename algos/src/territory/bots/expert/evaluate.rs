//! Judges a position by Voronoi regions, measured at 16 x 16 points whatever the size of the board.
//!
//! ```text
//! a   a 0 b   b     a point is ours if our walls are nearer
//! a   a 0 1 1 b
//! ```
//!
//! No flood fill is needed: a point behind a wall is nearer to that wall than to anything beyond it, so
//! distances may ignore obstacles. Adding a straight wall is then one vector operation for each row.

use super::segments::Run;
use crate::territory::bots::known_map::KnownMap;

const SIDE: usize = 16;
/// Points lie between cells, so distances are kept in quarters of one.
const QUARTERS: i32 = 4;

/// The distance from each point of the grid to one player's walls.
#[derive(Clone, Copy)]
pub struct DistanceField([[i16; SIDE]; SIDE]);

impl DistanceField {
    pub const EMPTY: Self = Self([[i16::MAX; SIDE]; SIDE]);

    /// Our share of the points less the opponent's, from -1 to 1.
    #[inline(always)]
    pub fn lead_over(&self, theirs: &Self) -> f32 {
        let pairs = self.0.as_flattened().iter().zip(theirs.0.as_flattened());
        let lead =
            pairs.fold(0, |lead: i16, (ours, theirs)| lead.wrapping_add(theirs.wrapping_sub(*ours).signum()));
        f32::from(lead) / (SIDE * SIDE) as f32
    }
}

/// Points spread evenly over a board.
pub struct SampleGrid {
    columns: [i16; SIDE],
    rows: [i16; SIDE],
}

impl SampleGrid {
    pub fn new(map: &KnownMap) -> Self {
        let spread = |cells: i32| {
            std::array::from_fn(|i| {
                ((2 * i as i32 + 1) * cells * QUARTERS / (2 * SIDE as i32) - QUARTERS / 2) as i16
            })
        };
        Self { columns: spread(map.width), rows: spread(map.height) }
    }

    /// Counts `run` among the walls of `field`.
    #[inline(always)]
    pub fn add(&self, field: &mut DistanceField, run: &Run) {
        let [low, high] = run.corners();
        let (across, down) = (gaps(self.columns, low.x, high.x), gaps(self.rows, low.y, high.y));
        for (row, down) in field.0.iter_mut().zip(down) {
            // Working on a copy shows the compiler that the row overlaps nothing.
            let mut nearest = *row;
            for (nearest, across) in nearest.iter_mut().zip(&across) {
                *nearest = across.wrapping_add(down).min(*nearest);
            }
            *row = nearest;
        }
    }
}

/// How far each of `points` lies outside the cells from `low` to `high`.
#[inline(always)]
fn gaps(mut points: [i16; SIDE], low: i32, high: i32) -> [i16; SIDE] {
    let (low, high) = ((low * QUARTERS) as i16, (high * QUARTERS) as i16);
    for point in &mut points {
        *point = low.wrapping_sub(*point).max(point.wrapping_sub(high)).max(0);
    }
    points
}
