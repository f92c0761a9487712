//! Each recorded game's number, and its page.

use std::collections::HashMap;

use anyhow::Result;
use tiltyard_reports::Page;

use crate::arena::{GameRecord, Settings};
use crate::pages::Shown;

/// Numbers games from 1 by board, then pairing, then seat. Playing more games renumbers none.
pub struct Numbering(HashMap<[usize; 2], usize>);

impl Numbering {
    pub fn new(settings: &Settings) -> Self {
        Self(settings.pairings().into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).zip(0..).collect())
    }

    pub fn number(&self, game: &GameRecord) -> usize {
        game.board * self.0.len() + self.0[&game.bots] + 1
    }

    pub(super) fn pairing(&self, game: &GameRecord) -> usize {
        self.0[&game.bots] / 2
    }
}

/// A recorded game with its number and its players' names.
#[derive(Clone)]
pub struct Linked {
    pub(super) number: usize,
    pub(super) game: GameRecord,
    names: [String; 2],
}

impl Linked {
    pub fn new(settings: &Settings, number: usize, game: GameRecord) -> Self {
        Self { number, names: game.bots.map(|bot| settings.bots[bot].label.clone()), game }
    }

    /// The game, played again so that it can be shown.
    pub fn shown(&self) -> Result<Shown> {
        let (board, outcome) = self.game.rebuild()?;
        let mut errors = [String::new(), String::new()];
        if let Some(forfeit) = &self.game.forfeit {
            errors[forfeit.player].clone_from(&forfeit.stderr);
        }
        Ok(Shown { board, outcome, names: self.names.clone(), errors })
    }

    pub fn page(&self) -> Result<Page> {
        Ok(self.shown()?.page(&format!("Game {}", self.number)))
    }

    /// What a report calls the file of that page.
    pub fn file(&self) -> String {
        format!("replays/{}.html", self.number)
    }

    /// The size of that page, to within a factor of two.
    pub fn bytes(&self) -> usize {
        12_000 + 200 * self.game.turns as usize + 8 * self.game.size[0] * self.game.size[1]
    }
}
