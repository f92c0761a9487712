//! One pass over the games for what the summary lacks. It keeps a few bytes a board, and no more
//! whole games than the report can link.

use std::path::Path;

use anyhow::Result;
use tiltyard_algos::territory::Seat;

use super::highlights::Notable;
use super::terrain::ByBoard;
use super::{Field, Numbering};
use crate::arena::{GameReader, GameRecord};

/// The cells along the side of a map of where a bot builds.
pub const MAP_SIDE: usize = 12;
/// The cells of the boards that are played again to make those maps: about 600 usual games.
const SAMPLED_CELLS: usize = 720_000;

pub struct Survey {
    pub notable: Notable,
    pub boards: ByBoard,
    /// For each bot, its walls in each cell of its map.
    pub walls: Vec<Vec<u64>>,
}

impl Survey {
    pub fn read(records: &Path, field: &Field) -> Result<Self> {
        let summary = field.summary;
        let settings = &summary.header.settings;
        let numbering = Numbering::new(settings);
        let mut survey = Self {
            notable: Notable::new(field),
            boards: ByBoard::new(settings),
            walls: vec![vec![0; MAP_SIDE * MAP_SIDE]; settings.bots.len()],
        };
        // Games that ended after a duel's verdict do not count.
        let counted = summary.duel.as_ref().map_or(usize::MAX, |duel| duel.path.len());
        for game in GameReader::open(records)? {
            let game = game?;
            if game.board >= counted {
                continue;
            }
            // Each pairing is sampled at least once, and on other boards than the pairing before it.
            let pairings = summary.matchups.len();
            let boards = (summary.games as usize / (2 * pairings)).max(1);
            let stride =
                (boards * 2 * pairings * game.size[0] * game.size[1] / SAMPLED_CELLS).clamp(1, boards);
            if (game.board + numbering.pairing(&game)).is_multiple_of(stride) {
                survey.map_walls(&game)?;
            }
            survey.boards.add(&game);
            survey.notable.add(settings, numbering.number(&game), &game);
        }
        Ok(survey)
    }

    fn map_walls(&mut self, game: &GameRecord) -> Result<()> {
        let (board, outcome) = game.rebuild()?;
        for seat in Seat::BOTH {
            let start = board.start(seat).wall;
            // Mirrored so that the bot starts in the upper left quarter.
            let place = |at: i32, start: i32, side: usize| {
                let at = if 2 * start as usize >= side { side - 1 - at as usize } else { at as usize };
                (2 * at + 1) * MAP_SIDE / (2 * side)
            };
            for wall in outcome.game.position().walls(seat).filter(|&wall| wall != start) {
                let (x, y) = (place(wall.x, start.x, board.width()), place(wall.y, start.y, board.height()));
                self.walls[game.bots[seat.index()]][y * MAP_SIDE + x] += 1;
            }
        }
        Ok(())
    }
}
