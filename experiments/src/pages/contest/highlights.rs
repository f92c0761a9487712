//! Each game's number, and the games worth watching: the closest, the heaviest losses, the forfeits.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use tiltyard_reports::{Cell, Link, Section, Table};

use super::Field;
use crate::arena::{GameRecord, Settings};
use crate::pages::{Draft, Shown};

/// Games are picked out for this many pairings, from the top of the table down.
const MOST_PAIRINGS: usize = 1000;
const FORFEITS_A_PAIRING: usize = 3;
/// About the most that the pages of linked games take together. The rest are given by number.
const LINKED_BYTES: usize = 48 << 20;
/// About the most that the game on the report's own page takes.
const FEATURED_BYTES: usize = 1 << 20;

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

/// A recorded game, played again so that it can be shown.
pub fn shown(settings: &Settings, game: &GameRecord) -> Result<Shown> {
    let (board, outcome) = game.rebuild()?;
    let mut errors = [String::new(), String::new()];
    if let Some(forfeit) = &game.forfeit {
        errors[forfeit.player].clone_from(&forfeit.stderr);
    }
    Ok(Shown { board, outcome, names: game.bots.map(|bot| settings.bots[bot].label.clone()), errors })
}

/// A game with its number.
#[derive(Clone)]
pub struct Highlight {
    pub number: usize,
    pub game: GameRecord,
}

/// The picks so far, by the pairing's higher-rated bot and then its lower-rated one.
pub struct Notable(HashMap<[usize; 2], Picks>);

#[derive(Default)]
struct Picks {
    closest: Option<Highlight>,
    /// Of the higher-rated bot, and of the other.
    heaviest_losses: [Option<Highlight>; 2],
    forfeits: Vec<Highlight>,
}

impl Highlight {
    pub fn file(&self) -> String {
        format!("replays/game-{}.html", self.number)
    }

    /// The size of its page, to within a factor of two.
    fn bytes(&self) -> usize {
        12_000 + 150 * self.game.turns as usize + 8 * self.game.size[0] * self.game.size[1]
    }
}

impl Notable {
    pub fn new(field: &Field) -> Self {
        let pairings = field.pairings().take(MOST_PAIRINGS);
        Self(pairings.map(|(_, matchup)| (matchup.bots, Picks::default())).collect())
    }

    /// Ties go to the lower number, so the order of the records cannot matter.
    pub fn add(&mut self, number: usize, game: &GameRecord) {
        let upper = usize::from(!self.0.contains_key(&game.bots));
        let Some(picks) = self.0.get_mut(&[game.bots[upper], game.bots[1 - upper]]) else { return };
        let this = || Highlight { number, game: game.clone() };
        let Some(scores) = game.score else {
            let place = picks.forfeits.partition_point(|earlier| earlier.number < number);
            if place < FORFEITS_A_PAIRING {
                picks.forfeits.insert(place, this());
                picks.forfeits.truncate(FORFEITS_A_PAIRING);
            }
            return;
        };
        let margin = |game: &GameRecord| game.score.map_or(0, |[first, second]| first.abs_diff(second));
        // A game in which neither fenced anything off is close, but there is nothing to see in it.
        let closeness = |number, game: &GameRecord| (game.score == Some([0, 0]), margin(game), number);
        if picks.closest.as_ref().is_none_or(|it| closeness(number, game) < closeness(it.number, &it.game)) {
            picks.closest = Some(this());
        }
        if scores[0] != scores[1] {
            let loss = &mut picks.heaviest_losses[usize::from(scores[upper] > scores[1 - upper])];
            if loss.as_ref().is_none_or(|it| (margin(game), Reverse(number)) > (margin(&it.game), Reverse(it.number))) {
                *loss = Some(this());
            }
        }
    }
}

/// Gives the draft the games to link. Returns a section with one game, and the table of links.
pub(super) fn add(draft: &mut Draft, field: &Field, notable: Notable) -> Result<(Option<Section>, Table)> {
    let pairings: Vec<_> = field.pairings().filter_map(|(bots, it)| Some((bots, notable.0.get(&it.bots)?))).collect();
    let all = || pairings.iter().map(|(_, picks)| *picks);
    let by_interest = (all().flat_map(|picks| picks.forfeits.first()))
        .chain(all().flat_map(|picks| &picks.closest))
        .chain([1, 0].into_iter().flat_map(|loser| all().flat_map(move |picks| &picks.heaviest_losses[loser])))
        .chain(all().flat_map(|picks| picks.forfeits.iter().skip(1)));
    let mut room = LINKED_BYTES;
    for highlight in by_interest {
        if highlight.bytes() <= room && draft.linked.insert(highlight.number, highlight.clone()).is_none() {
            room -= highlight.bytes();
        }
    }

    let rows = pairings.iter().map(|([upper, lower], picks)| {
        let cell = |games: &[Highlight]| {
            let link = |it: &Highlight| {
                let own = usize::from(it.game.bots[0] != upper.bot);
                let score = it.game.score.map(|scores| format!(" ({}–{})", scores[own], scores[1 - own]));
                let text = format!("game {}{}", it.number, score.unwrap_or_default());
                Link { text, file: draft.linked.contains_key(&it.number).then(|| it.file()) }
            };
            if games.is_empty() { Cell::Empty } else { Cell::Links(games.iter().map(link).collect()) }
        };
        let [upper_loss, lower_loss] = picks.heaviest_losses.each_ref().map(|loss| cell(loss.as_slice()));
        let (closest, forfeits) = (cell(picks.closest.as_slice()), cell(&picks.forfeits));
        [Cell::name(&upper.name), Cell::name(&lower.name), closest, upper_loss, lower_loss, forfeits]
    });
    let columns = ["Bot", "Opponent", "Closest", "Bot's heaviest loss", "Opponent's heaviest loss", "First forfeits"];
    let table = Table::new("games", "", &columns, rows)
        .captioned("Scores are the bot's, then the opponent's. `tiltyard replay DIR NUMBER` opens any game.");

    let closest = all().flat_map(|picks| &picks.closest).map(|it| (it, "closest game"));
    let mut candidates = closest.chain(all().flat_map(|picks| &picks.forfeits).map(|it| (it, "first forfeit")));
    let Some((featured, why)) = candidates.find(|(it, _)| it.bytes() <= FEATURED_BYTES) else {
        return Ok((None, table));
    };
    let game = shown(&field.summary.header.settings, &featured.game)?;
    let introduction = format!("Game {}, the {why} between {} and {}.", featured.number, game.names[0], game.names[1]);
    Ok((Some(Section { introduction, ..game.section("A game") }), table))
}
