//! One game of Territory, for the browser and for the terminal.

mod land;
mod replay;
mod terminal;

use tiltyard_algos::territory::{Board, Ending, Outcome, Seat};
use tiltyard_reports::number::counted;
use tiltyard_reports::{Finding, Listing, Page, Section, Tone};

pub use terminal::terminal_board;

/// A finished game, with all that is shown of it.
pub struct Shown {
    pub board: Board,
    pub outcome: Outcome,
    /// The players, by seat.
    pub names: [String; 2],
    /// The end of what each wrote to standard error, by seat.
    pub errors: [String; 2],
}

impl Shown {
    /// How it ended, as a sentence.
    pub fn result(&self) -> String {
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

    /// The replay, and whatever the players wrote to standard error.
    pub fn section(&self, title: &str) -> Section {
        let errors = self.names.iter().zip(&self.errors).filter(|(_, errors)| !errors.is_empty());
        Section {
            replays: vec![replay::of(self)],
            listings: errors
                .map(|(name, text)| Listing::new(format!("Standard error of {name}"), text))
                .collect(),
            ..Section::new(title)
        }
    }

    /// A page about nothing else.
    pub fn page(&self, title: &str) -> Page {
        let tone = if self.outcome.forfeit().is_some() { Tone::Caution } else { Tone::Plain };
        let (board, turns) = (&self.board, counted(self.outcome.game.turns().len() as u64, "turn"));
        let detail = format!(
            "{turns} on a {} × {} board; {} moved first.",
            board.width(),
            board.height(),
            self.names[0]
        );
        let mut board_file = Section::folded("The board, as a file for --board");
        board_file.listings.push(Listing::new("", board.to_string()));
        Page {
            findings: vec![Finding::new(self.result(), detail).toned(tone)],
            sections: vec![self.section(""), board_file],
            ..Page::new(format!("{title}: {} against {}", self.names[0], self.names[1]))
        }
    }

    fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }
}
