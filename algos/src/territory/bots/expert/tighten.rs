//! The endgame: always try the cell that is nearest to the opponent's known walls.
//!
//! ```text
//! 0 . . 1         0 . 0 1
//! 0 . . 1   ->    0 . 0 1     the column between is now ours
//! 0 0 0 !         0 0 0 !
//! ```
//!
//! This feels its way along the opponent's outline, and all that is outside becomes ours. It builds only
//! in the contested region, where a wall costs nothing, and stops when our walls touch none of it: any
//! further wall would stand on our own land and lose a point. One short search for each move.

use crate::territory::bots::chart::{Chart, Spot};

/// A region is searched for the opponent while it is more than one part in so many of the board.
const WORTH_SEARCHING: usize = 5;

pub fn next_wall(chart: &Chart) -> Option<Spot> {
    let mut targets: Vec<Spot> = chart.hits.iter().rev().copied().collect();
    if targets.is_empty() {
        let region = chart.contested();
        if region.len() * WORTH_SEARCHING >= (chart.width * chart.height) as usize {
            let steps = chart.distances(&chart.walls);
            targets.extend(region.into_iter().max_by_key(|&spot| steps[spot]));
        }
    }
    chart.search(&targets, |spot| chart.can_try(spot)).1
}
