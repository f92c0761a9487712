//! What a record keeps of a game of Territory. It stands alone: the board is in it, not only a seed.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tiltyard_algos::territory::{
    Board, Cell, Ending, Forfeit, Game, MAX_SIDE, Move, Outcome, Point, Position, Seat,
};
use tiltyard_harness::arena::GameRecord;

use super::cells;

pub type Record = GameRecord<Details>;

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Details {
    /// Width and height.
    pub size: [usize; 2],
    /// The first walls by seat, as x and y.
    pub starts: [[u16; 2]; 2],
    rocks: String,
    moves: String,
}

impl Details {
    pub fn new(board: &Board, game: &Game) -> Self {
        let size @ [width, _] = [board.width(), board.height()];
        let rocks = board.position().values().iter().enumerate().filter(|(_, cell)| **cell == Cell::Rock);
        let rocks =
            rocks.map(|(cell, _)| Move::Wall(Point::new((cell % width) as i32, (cell / width) as i32)));
        Self {
            size,
            starts: Seat::BOTH.map(|seat| board.start(seat).wall).map(|wall| [wall.x as u16, wall.y as u16]),
            rocks: cells::encode(size, rocks),
            moves: cells::encode(size, game.turns().iter().map(|turn| turn.played)),
        }
    }

    pub fn cells(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// The number of rocks on the board.
    pub fn rocks(&self) -> usize {
        self.rocks.len() / cells::digits_a_cell(self.size)
    }

    /// None if the record is damaged.
    pub fn moves(&self) -> Option<Vec<Move>> {
        cells::decode(self.size, &self.moves)
    }

    /// Whether the other methods can trust its numbers.
    pub fn is_sound(&self) -> bool {
        let [width, height] = self.size;
        width.max(height) <= MAX_SIDE
            && self.starts.iter().all(|&[x, y]| usize::from(x) < width && usize::from(y) < height)
    }

    fn board(&self) -> Option<Board> {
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
}

/// The board, and the game played again under the rules.
pub fn rebuild(record: &Record) -> Result<(Board, Outcome)> {
    let damaged = || format!("the record of a game on board {} is damaged", record.board);
    let board = record.details.board().with_context(damaged)?;
    let game = Game::replay(&board, record.details.moves().with_context(damaged)?).with_context(damaged)?;
    let ending = match &record.forfeit {
        Some(lost) => Ending::Forfeit(Seat::BOTH[lost.player], Forfeit::new(lost.reason, &lost.detail)),
        None => Ending::Scored(game.scores()),
    };
    let outcome = Outcome { game, ending };
    let is_whole = outcome.game.turns().len() == record.turns as usize;
    ensure!(is_whole && outcome.scores().map(scores) == record.score, damaged());
    Ok((board, outcome))
}

/// A game's `board`, `moves` and `replies`, as `--json` gives them.
pub fn decoded(board: &Board, game: &Game) -> serde_json::Value {
    let turns = game.turns();
    let point = |played| if let Move::Wall(point) = played { Some([point.x, point.y]) } else { None };
    serde_json::json!({
            "board": board.to_string().lines().collect::<Vec<_>>(),
            "moves": turns.iter().map(|turn| point(turn.played)).collect::<Vec<_>>(),
            "replies": turns.iter().map(|turn| turn.reply.word()).collect::<Vec<_>>(),
    })
}

/// Scores as a record holds them.
pub fn scores(by_seat: [usize; 2]) -> Vec<u64> {
    by_seat.map(|score| score as u64).into()
}
