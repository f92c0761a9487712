//! One game as a line of the records. It stands alone: the board is in it, not only a seed.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tiltyard_algos::territory::{
    Board, Cell, Ending, Forfeit, Game, MAX_SIDE, Move, Outcome, Point, Position, Reason, Seat,
};

use super::ledger::Ledger;
use super::{GAMES, Played, Settings, cells};
use crate::records::{Header, Reader};

/// Every pair of values is by seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    /// The board's number. Every pairing meets the same boards.
    pub board: usize,
    /// Places in the settings' list of bots.
    pub bots: [usize; 2],
    /// None after a forfeit.
    pub score: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<ForfeitRecord>,
    /// The legal moves played.
    pub turns: u32,
    /// Microseconds spent on all moves.
    pub think_us: [u64; 2],
    /// Microseconds spent on the slowest move. A program's first move, with its start-up, is left out.
    pub slowest_us: [u64; 2],
    /// Width and height.
    pub size: [usize; 2],
    /// The first walls, as x and y.
    pub starts: [[u16; 2]; 2],
    rocks: String,
    moves: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ForfeitRecord {
    /// The offender's seat, 0 or 1.
    pub player: usize,
    pub reason: Reason,
    pub detail: String,
    /// The end of the offender's standard error: escape it wherever it is shown.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

impl GameRecord {
    pub(super) fn new(number: usize, bots: [usize; 2], board: &Board, played: &Played) -> Self {
        let Played { outcome, seats } = played;
        let size @ [width, _] = [board.width(), board.height()];
        let rocks = board.position().values().iter().enumerate().filter(|(_, cell)| **cell == Cell::Rock);
        let rocks =
            rocks.map(|(cell, _)| Move::Wall(Point::new((cell % width) as i32, (cell / width) as i32)));
        let micros = |time: Duration| time.as_micros() as u64;
        Self {
            board: number,
            bots,
            score: outcome.scores().map(|scores| scores.map(|score| score as u32)),
            forfeit: outcome.forfeit().map(|(seat, forfeit)| ForfeitRecord {
                player: seat.index(),
                reason: forfeit.reason,
                detail: forfeit.detail.clone(),
                stderr: seats[seat.index()].errors.clone(),
            }),
            turns: outcome.game.turns().len() as u32,
            think_us: seats.each_ref().map(|seat| micros(seat.thinking)),
            slowest_us: seats.each_ref().map(|seat| micros(seat.slowest)),
            size,
            starts: Seat::BOTH.map(|seat| board.start(seat).wall).map(|wall| [wall.x as u16, wall.y as u16]),
            rocks: cells::encode(size, rocks),
            moves: cells::encode(size, outcome.game.turns().iter().map(|turn| turn.played)),
        }
    }

    /// What each seat took: 2 for a win, 1 for a draw.
    pub fn half_points(&self) -> [u8; 2] {
        let first = match (&self.forfeit, self.score) {
            (Some(forfeit), _) => 2 * forfeit.player as u8,
            (None, Some([first, second])) => u8::from(first >= second) + u8::from(first > second),
            (None, None) => 1,
        };
        [first, 2 - first]
    }

    /// The number of rocks on the board.
    pub fn rocks(&self) -> usize {
        self.rocks.len() / cells::digits_a_cell(self.size)
    }

    /// The board, and the game played again under the rules.
    pub fn rebuild(&self) -> Result<(Board, Outcome)> {
        let damaged = || format!("the record of a game on board {} is damaged", self.board);
        let board = self.rebuild_board().with_context(damaged)?;
        let moves = cells::decode(self.size, &self.moves).with_context(damaged)?;
        let game = Game::replay(&board, moves).with_context(damaged)?;
        let ending = match &self.forfeit {
            Some(lost) => Ending::Forfeit(Seat::BOTH[lost.player], Forfeit::new(lost.reason, &lost.detail)),
            None => Ending::Scored(game.scores()),
        };
        let outcome = Outcome { game, ending };
        ensure!(outcome.scores() == self.score.map(|scores| scores.map(|score| score as usize)), damaged());
        Ok((board, outcome))
    }

    fn rebuild_board(&self) -> Option<Board> {
        let mut position = Position::filled(self.size[0], self.size[1], Cell::Free);
        for rock in cells::decode(self.size, &self.rocks)? {
            let Move::Wall(point) = rock else { return None };
            position[point] = Cell::Rock;
        }
        for (seat, [x, y]) in Seat::BOTH.into_iter().zip(self.starts) {
            position[Point::new(x.into(), y.into())] = Cell::Wall(seat);
        }
        position.to_string().parse().ok()
    }

    /// Whether the other methods can trust its numbers.
    fn is_sound(&self) -> bool {
        let [width, height] = self.size;
        let has_one_ending = match (&self.forfeit, self.score) {
            (Some(forfeit), None) => forfeit.player < 2,
            (None, Some(scores)) => {
                scores.iter().all(|&score| score as usize <= width.saturating_mul(height))
            }
            _ => false,
        };
        has_one_ending
            && width.max(height) <= MAX_SIDE
            && self.starts.iter().all(|&[x, y]| usize::from(x) < width && usize::from(y) < height)
    }
}

/// The games of a record file, in the order in which they ended. One that is there twice comes once.
pub struct GameReader<R = BufReader<File>> {
    pub header: Header<Settings>,
    pub(super) ledger: Ledger,
    lines: Reader<R>,
}

impl GameReader {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(Reader::open(path)?)
    }
}

impl<R: BufRead> GameReader<R> {
    pub(super) fn new((header, lines): (Header<Settings>, Reader<R>)) -> Result<Self> {
        ensure!(header.kind == GAMES, lines.error("these records are not of games"));
        header.settings.check().map_err(|cause| lines.error(cause))?;
        Ok(Self { ledger: Ledger::new(&header.settings), header, lines })
    }

    fn read(&mut self) -> Result<Option<GameRecord>> {
        while let Some(game) = self.lines.read::<GameRecord>()? {
            ensure!(game.is_sound(), self.lines.error("this game's board or result is impossible"));
            match self.ledger.enter(&game) {
                Some(true) => return Ok(Some(game)),
                Some(false) => {}
                None => return Err(self.lines.error("the header plans no such game")),
            }
        }
        Ok(None)
    }
}

impl<R: BufRead> Iterator for GameReader<R> {
    type Item = Result<GameRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
