//! One finished game with its players' names.

use tiltyard_algos::territory::{Board, Ending, Outcome, Seat};

/// A finished game, with all that is shown of it.
pub struct ShownGame {
    pub board: Board,
    pub outcome: Outcome,
    /// The players, by seat.
    pub names: [String; 2],
    /// The end of what each wrote to standard error, by seat.
    pub errors: [String; 2],
}

impl ShownGame {
    /// How it ended, as a sentence.
    pub fn ending(&self) -> String {
        match (&self.outcome.ending, self.outcome.winner()) {
            (Ending::Forfeit(seat, forfeit), _) => {
                format!("{} wins: {} forfeits ({forfeit}).", self.name(seat.other()), self.name(*seat))
            }
            (Ending::Scored(scores), Some(seat)) => {
                let (own, other) = (scores[seat.index()], scores[seat.other().index()]);
                format!("{} beats {}, {own} to {other}.", self.name(seat), self.name(seat.other()))
            }
            (Ending::Scored([score, _]), None) => {
                format!("{} and {} draw, {score} to {score}.", self.names[0], self.names[1])
            }
        }
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }
}
