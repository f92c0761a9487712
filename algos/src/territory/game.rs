//! The rules: what a move does, when a game ends, and who owns what.

use super::{Board, Cell, Grid, Move, Point, Position, Reply, Seat, score};

/// A move that loses the game at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    /// The cell does not exist.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The player has already built there.
    #[error("{0} already holds the player's own wall")]
    OwnWall(Point),
    /// None of the cell's four neighbours is a wall of the player's.
    #[error("{0} does not touch any of the player's walls")]
    Detached(Point),
    /// The game had ended.
    #[error("the game is already over")]
    GameOver,
}

/// A legal move and its answer. Turns alternate, from [`Seat::First`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// What the player did.
    pub played: Move,
    /// What it was told.
    pub reply: Reply,
}

/// A game in progress. A move costs the same on any board.
///
/// ```
/// use tiltyard_algos::territory::{Game, Move, Point, Reply};
///
/// let mut game = Game::new(&".0.1\n....".parse()?);
/// assert_eq!(game.apply(Move::Wall(Point::new(1, 1)))?, Reply::Wall);
/// assert_eq!(game.scores(), [2, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    turns: Vec<Turn>,
}

impl Game {
    /// A game in which nobody has moved.
    pub fn new(board: &Board) -> Self {
        Self { position: board.position().clone(), turns: Vec::new() }
    }

    /// The game after `moves`, or the first of them that is illegal.
    pub fn replay(board: &Board, moves: impl IntoIterator<Item = Move>) -> Result<Self, Illegal> {
        let mut game = Self::new(board);
        moves.into_iter().try_for_each(|played| game.apply(played).map(drop))?;
        Ok(game)
    }

    /// What stands on each cell now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The legal moves so far, with their replies.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Seat {
        Seat::BOTH[self.turns.len() % 2]
    }

    /// The number of turns after which the game is stopped and scored.
    pub fn turn_limit(&self) -> usize {
        4 * self.position.width() * self.position.height() + 2
    }

    /// Whether two passes in a row, or the turn limit, have ended it.
    pub fn is_over(&self) -> bool {
        self.last_reply() == Some(Reply::Finish) || self.turns.len() >= self.turn_limit()
    }

    /// Plays for the seat [to move](Self::to_move). An illegal move changes nothing.
    pub fn apply(&mut self, played: Move) -> Result<Reply, Illegal> {
        let reply = match played {
            _ if self.is_over() => return Err(Illegal::GameOver),
            Move::Pass if self.last_reply() == Some(Reply::Pass) => Reply::Finish,
            Move::Pass => Reply::Pass,
            Move::Wall(point) => self.build(point)?,
        };
        self.turns.push(Turn { played, reply });
        Ok(reply)
    }

    /// Each player's score if the game ended now.
    pub fn scores(&self) -> [usize; 2] {
        score::bitboard::scores(&self.position).0
    }

    /// Who would score each cell if the game ended now.
    pub fn territories(&self) -> Grid<Option<Seat>> {
        score::flood::owners(&self.position)
    }

    fn last_reply(&self) -> Option<Reply> {
        self.turns.last().map(|turn| turn.reply)
    }

    fn build(&mut self, point: Point) -> Result<Reply, Illegal> {
        let own = Cell::Wall(self.to_move());
        let cell = self.position.get(point).ok_or(Illegal::OffBoard(point))?;
        if cell == own {
            return Err(Illegal::OwnWall(point));
        }
        if !point.neighbours().iter().any(|&next| self.position.get(next) == Some(own)) {
            return Err(Illegal::Detached(point));
        }
        Ok(match cell {
            Cell::Rock => Reply::Rock,
            Cell::Wall(_) => Reply::Enemy,
            Cell::Free => {
                self.position[point] = own;
                Reply::Wall
            }
        })
    }
}
