//! Games of Territory, drawn for the browser and for the terminal.

mod land;
mod replay;
mod shown;
mod terminal;
mod walls;

use anyhow::Result;
use tiltyard_harness::arena::{GamePages, GameView, Standing, Summary};
use tiltyard_reports::number::counted;
use tiltyard_reports::plot::Plot;
use tiltyard_reports::{Finding, Listing, Page, Section, Tone};

use self::shown::ShownGame;
pub use self::terminal::terminal_board;
use self::walls::WallMaps;
use super::game::Territory;
use super::record::{Record, rebuild};

impl GamePages for Territory {
    type View = ShownGame;
    type Survey = WallMaps;

    fn view(record: &Record, names: &[String]) -> Result<ShownGame> {
        let (board, outcome) = rebuild(record)?;
        let errors =
            |seat| record.forfeit.as_ref().filter(|lost| lost.player == seat).map(|lost| lost.stderr.clone());
        let errors = [0, 1].map(|seat| errors(seat).unwrap_or_default());
        Ok(ShownGame { board, outcome, names: [0, 1].map(|seat| names[seat].clone()), errors })
    }

    fn decoded(record: &Record) -> Result<serde_json::Value> {
        let (board, outcome) = rebuild(record)?;
        Ok(super::record::decoded(&board, &outcome.game))
    }

    fn page_bytes(record: &Record) -> usize {
        12_000 + 200 * record.turns as usize + 8 * record.details.cells()
    }

    fn survey(maps: &mut WallMaps, summary: &Summary, stripe: usize, record: &Record) -> Result<()> {
        maps.sample(summary, stripe, record)
    }

    fn plots(maps: WallMaps, bots: &[&Standing]) -> Vec<Plot> {
        vec![maps.plot(bots)]
    }
}

impl GameView for ShownGame {
    fn result(&self) -> String {
        self.ending()
    }

    fn position(&self) -> String {
        terminal_board(&self.outcome.game)
    }

    /// The replay, and whatever the players wrote to standard error.
    fn section(&self, title: &str) -> Section {
        let errors = self.names.iter().zip(&self.errors).filter(|(_, errors)| !errors.is_empty());
        Section {
            replays: vec![replay::of(self)],
            listings: errors
                .map(|(name, text)| Listing::new(format!("Standard error of {name}"), text))
                .collect(),
            ..Section::new(title)
        }
    }

    fn page(&self, title: &str) -> Page {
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
}
