//! The endgame: always try the cell that is nearest to the opponent's known walls.
//!
//! ```text
//! 0 . . 1         0 . 0 1
//! 0 . . 1   ->    0 . 0 1     the column between is now ours
//! 0 0 0 !         0 0 0 !
//! ```
//!
//! This follows the opponent's outline, and all that is outside becomes ours. It builds only
//! in the contested region, where a wall costs nothing, and stops when our walls touch none of it: any
//! further wall would stand on our own land and lose a point. One short search for each move.

use crate::territory::bots::known_map::{CellIndex, KnownMap};

/// An opponent that is not yet found is looked for while its region is at least a fifth of the board.
const WORTH_SEARCHING: usize = 5;

pub fn next_wall(map: &KnownMap) -> Option<CellIndex> {
    let mut targets: Vec<CellIndex> = map.hits.iter().rev().copied().collect();
    if targets.is_empty() {
        let region = map.contested();
        if region.len() * WORTH_SEARCHING >= (map.width * map.height) as usize {
            let steps = map.distances(&map.walls);
            targets.extend(region.into_iter().max_by_key(|&cell| steps[cell]));
        }
    }
    map.search(&targets, |cell| map.can_try(cell)).1
}
