//! Maps of where each bot builds, from a sample of its games.

use std::collections::HashMap;

use anyhow::Result;
use tiltyard_algos::territory::Seat;
use tiltyard_harness::arena::{Standing, Summary};
use tiltyard_reports::plot::{Densities, Plot};

use crate::territory::record::{Record, rebuild};

/// The cells along the side of a map.
const MAP_SIDE: usize = 12;
/// The cells of the boards that are played again to make the maps: about 600 usual games.
const SAMPLED_CELLS: usize = 720_000;

/// For each bot, its walls in each cell of its map.
#[derive(Default)]
pub struct WallMaps(HashMap<usize, Vec<u64>>);

impl WallMaps {
    pub fn sample(&mut self, summary: &Summary, stripe: usize, game: &Record) -> Result<()> {
        // Each pairing is sampled at least once.
        let games_a_round = 2 * summary.matchups.len();
        let rounds = (summary.games as usize / games_a_round).max(1);
        let stride = (rounds * games_a_round * game.details.cells() / SAMPLED_CELLS).clamp(1, rounds);
        if stripe.is_multiple_of(stride) { self.add(game) } else { Ok(()) }
    }

    pub fn plot(mut self, bots: &[&Standing]) -> Plot {
        let maps = bots.iter().map(|bot| (bot.name.clone(), self.map(bot.bot).clone())).collect();
        Plot::new("walls", "Where each bot builds", Densities { side: MAP_SIDE, maps }).captioned(
            "Walls in a sample of its games. Each board is stretched to a square, and mirrored so that the bot \
             starts in the upper left quarter.",
        )
    }

    fn map(&mut self, bot: usize) -> &mut Vec<u64> {
        self.0.entry(bot).or_insert_with(|| vec![0; MAP_SIDE * MAP_SIDE])
    }

    fn add(&mut self, game: &Record) -> Result<()> {
        let (board, outcome) = rebuild(game)?;
        for seat in Seat::BOTH {
            let start = board.start(seat).wall;
            // Mirrored so that the bot starts in the upper left quarter.
            let place = |at: i32, start: i32, side: usize| {
                let at = if 2 * start as usize >= side { side - 1 - at as usize } else { at as usize };
                (2 * at + 1) * MAP_SIDE / (2 * side)
            };
            for wall in outcome.game.position().walls(seat).filter(|&wall| wall != start) {
                let (x, y) = (place(wall.x, start.x, board.width()), place(wall.y, start.y, board.height()));
                self.map(game.bots[seat.index()])[y * MAP_SIDE + x] += 1;
            }
        }
        Ok(())
    }
}
