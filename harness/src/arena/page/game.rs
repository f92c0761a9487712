//! What the pages need to know of a game.

use anyhow::Result;
use tiltyard_reports::plot::Plot;
use tiltyard_reports::{Page, Section};

use crate::arena::game::Game;
use crate::arena::record::GameRecord;
use crate::arena::summary::{Standing, Summary};

/// A game that can be drawn.
pub trait GamePages: Game {
    /// One game, ready to be shown.
    type View: GameView;
    /// What the game's own plots are made from, gathered in one pass over the records.
    type Survey: Default;

    /// A recorded game between players with these `names`. It fails if the record is damaged.
    fn view(record: &GameRecord<Self::Details>, names: &[String]) -> Result<Self::View>;

    /// The game's own part of a record as a JSON object, in the form that is easiest to use.
    fn decoded(record: &GameRecord<Self::Details>) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(&record.details)?)
    }

    /// Takes out of a record whatever the author of `bot` should not read, beyond the forfeits of others.
    fn hide_others(_record: &mut GameRecord<Self::Details>, _bot: usize) {}

    /// The size of that game's page, to within a factor of two.
    fn page_bytes(record: &GameRecord<Self::Details>) -> usize;

    /// Takes in one game. Those whose `stripe` is a multiple of any number are an even sample of the
    /// pairings and the boards.
    fn survey(
        survey: &mut Self::Survey,
        summary: &Summary,
        stripe: usize,
        record: &GameRecord<Self::Details>,
    ) -> Result<()>;

    /// The game's own plots of how `bots` play.
    fn plots(survey: Self::Survey, bots: &[&Standing]) -> Vec<Plot>;
}

/// One finished game.
pub trait GameView {
    /// How it ended, as a sentence.
    fn result(&self) -> String;

    /// Its last position, for the terminal.
    fn position(&self) -> String;

    /// Its replay, for a page that has other things to say.
    fn section(&self, title: &str) -> Section;

    /// A page about nothing else.
    fn page(&self, title: &str) -> Page;
}
