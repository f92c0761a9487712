//! A recorded game with a page of its own.

use anyhow::Result;
use tiltyard_reports::Page;

use super::game::{GamePages, GameView};
use crate::arena::record::GameRecord;
use crate::arena::settings::Entrant;
use crate::draft::LinkedPage;

#[derive(Clone)]
pub struct Linked<G: GamePages> {
    /// Its place in the schedule, from 1.
    pub number: usize,
    pub game: GameRecord<G::Details>,
    /// By seat.
    pub names: Vec<String>,
}

impl<G: GamePages> Linked<G> {
    pub fn new(entrants: &[Entrant], number: usize, game: GameRecord<G::Details>) -> Self {
        Self { number, names: game.bots.iter().map(|&bot| entrants[bot].label.clone()).collect(), game }
    }

    pub fn view(&self) -> Result<G::View> {
        G::view(&self.game, &self.names)
    }
}

impl<G: GamePages> LinkedPage for Linked<G> {
    fn file(&self) -> String {
        format!("replays/{}.html", self.number)
    }

    fn bytes(&self) -> usize {
        G::page_bytes(&self.game)
    }

    fn verify(&self) -> Result<()> {
        self.view().map(drop)
    }

    fn page(&self) -> Result<Page> {
        Ok(self.view()?.page(&format!("Game {}", self.number)))
    }
}
