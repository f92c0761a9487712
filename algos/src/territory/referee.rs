//! The one referee, for built-in bots and outside programs alike.

use std::cmp::Ordering;

use super::{Board, Game, Illegal, Move, Reply, Seat, Start};
pub use crate::game::{Forfeit, Reason};

/// One side of a game, as the referee sees it.
pub trait Player {
    /// Called once, on both players, before either moves.
    fn start(&mut self, start: Start);

    /// The next move, or why there is none.
    fn choose(&mut self) -> Result<Move, Forfeit>;

    /// The answer to the last move. The last call of a game, and no other, brings [`Reply::Finish`] or
    /// [`Reply::Error`]; that one may come out of turn.
    fn hear(&mut self, reply: Reply);
}

impl From<Illegal> for Forfeit {
    fn from(illegal: Illegal) -> Self {
        Self::new(Reason::Illegal, illegal.to_string())
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It was played out, with these scores by seat.
    Scored([usize; 2]),
    /// The player in this seat lost at once.
    Forfeit(Seat, Forfeit),
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Every legal move with its reply, and the final position.
    pub game: Game,
    /// The result.
    pub ending: Ending,
}

impl Outcome {
    /// The scores by seat, unless the game was forfeited.
    pub fn scores(&self) -> Option<[usize; 2]> {
        match self.ending {
            Ending::Scored(scores) => Some(scores),
            Ending::Forfeit(..) => None,
        }
    }

    /// Who forfeited and why, if anyone did.
    pub fn forfeit(&self) -> Option<(Seat, &Forfeit)> {
        match &self.ending {
            Ending::Scored(_) => None,
            Ending::Forfeit(seat, forfeit) => Some((*seat, forfeit)),
        }
    }

    /// The winner, unless it is a draw.
    pub fn winner(&self) -> Option<Seat> {
        match self.ending {
            Ending::Forfeit(offender, _) => Some(offender.other()),
            Ending::Scored([first, second]) => match first.cmp(&second) {
                Ordering::Greater => Some(Seat::First),
                Ordering::Less => Some(Seat::Second),
                Ordering::Equal => None,
            },
        }
    }
}

/// Plays one game on `board`, with `players` in seat order.
pub fn play(board: &Board, mut players: [&mut dyn Player; 2]) -> Outcome {
    for seat in Seat::BOTH {
        players[seat.index()].start(board.start(seat));
    }
    let mut game = Game::new(board);
    while !game.is_over() {
        let seat = game.to_move();
        let player = &mut players[seat.index()];
        match player.choose().and_then(|played| Ok(game.apply(played)?)) {
            Ok(Reply::Finish) => {}
            Ok(reply) => player.hear(reply),
            Err(forfeit) => {
                player.hear(Reply::Error);
                players[seat.other().index()].hear(Reply::Finish);
                return Outcome { game, ending: Ending::Forfeit(seat, forfeit) };
            }
        }
    }
    for player in players {
        player.hear(Reply::Finish);
    }
    Outcome { ending: Ending::Scored(game.scores()), game }
}
