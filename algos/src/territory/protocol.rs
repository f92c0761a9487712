//! All that passes between the referee and a player.

use std::fmt;

use super::Point;

/// All that a player is told before its first move. It is shown as the protocol's first four lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The player's own first wall.
    pub wall: Point,
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}\n{}\n{}", self.width, self.height, self.wall.x, self.wall.y)
    }
}

/// What a player does with a turn. It is shown as in the protocol, a wall on two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Nothing. Two in a row end the game.
    Pass,
    /// Tries to build on a cell that touches one of the player's walls.
    Wall(Point),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pass => f.write_str("PASS"),
            Self::Wall(Point { x, y }) => write!(f, "WALL\n{x} {y}"),
        }
    }
}

/// The referee's answer to a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The wall was built.
    Wall,
    /// A rock is there. The turn is spent.
    Rock,
    /// The opponent's wall is there. The turn is spent.
    Enemy,
    /// The pass is noted, and the game goes on.
    Pass,
    /// The game is over.
    Finish,
    /// The player has forfeited.
    Error,
}

impl Reply {
    /// Its word in the protocol.
    pub fn word(self) -> &'static str {
        match self {
            Self::Wall => "WALL",
            Self::Rock => "ROCK",
            Self::Enemy => "ENEMY",
            Self::Pass => "PASS",
            Self::Finish => "FINISH",
            Self::Error => "ERROR",
        }
    }

    /// The reply whose [word](Self::word) this is.
    pub fn from_word(word: &str) -> Option<Self> {
        [Self::Wall, Self::Rock, Self::Enemy, Self::Pass, Self::Finish, Self::Error]
            .into_iter()
            .find(|reply| reply.word() == word)
    }

    /// Whether the player hears nothing after it.
    pub fn is_last(self) -> bool {
        matches!(self, Self::Finish | Self::Error)
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.word())
    }
}
