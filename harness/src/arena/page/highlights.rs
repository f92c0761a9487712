//! The games worth watching: the closest, the heaviest losses, the forfeits.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use anyhow::Result;
use tiltyard_reports::{Cell, Link, Section, Table};

use super::{GamePages, GameView, Linked};
use crate::arena::ranking::Ranking;
use crate::arena::record::GameRecord;
use crate::arena::settings::Entrant;
use crate::draft::{Draft, LinkedPage};
use crate::words::list;

/// Games are picked out for this many pairings, from the top of the table down.
const MOST_PAIRINGS: usize = 1000;
const FORFEITS_A_PAIRING: usize = 3;
/// About the most that the pages of linked games take together. The rest are given by number.
const LINKED_BYTES: usize = 160 << 20;
/// About the most that the game on the report's own page takes.
const FEATURED_BYTES: usize = 1 << 20;

/// The picks so far, by the pairing's higher-rated bot and then its lower-rated one.
pub struct Notable<G: GamePages>(HashMap<[usize; 2], Picks<G>>);

struct Picks<G: GamePages> {
    closest: Option<Linked<G>>,
    /// Of the higher-rated bot, and of the other.
    heaviest_losses: [Option<Linked<G>>; 2],
    forfeits: Vec<Linked<G>>,
}

impl<G: GamePages> Notable<G> {
    pub fn new(ranking: &Ranking) -> Self {
        let pairings = ranking.pairings().take(MOST_PAIRINGS);
        Self(
            pairings
                .map(|(_, matchup)| {
                    (
                        matchup.bots,
                        Picks { closest: None, heaviest_losses: [None, None], forfeits: Vec::new() },
                    )
                })
                .collect(),
        )
    }

    /// Ties go to the lower number, so the order of the records cannot matter.
    pub fn add(&mut self, entrants: &[Entrant], number: usize, game: &GameRecord<G::Details>) {
        for (seats, half_points) in game.results() {
            let bots = seats.map(|seat| game.bots[seat]);
            if let Some(picks) = self.0.get_mut(&bots) {
                picks.add(bots, half_points, || Linked::new(entrants, number, game.clone()), number, game);
            }
        }
    }
}

impl<G: GamePages> Picks<G> {
    /// Takes in a game in which the first of `bots` took `half_points` from the second.
    fn add(
        &mut self,
        bots: [usize; 2],
        half_points: u8,
        this: impl Fn() -> Linked<G>,
        number: usize,
        game: &GameRecord<G::Details>,
    ) {
        if game.offenders().any(|(offender, _)| bots.contains(&offender)) {
            if let Err(place @ ..FORFEITS_A_PAIRING) =
                self.forfeits.binary_search_by_key(&number, |it| it.number)
            {
                self.forfeits.insert(place, this());
                self.forfeits.truncate(FORFEITS_A_PAIRING);
            }
            return;
        }
        let margin =
            |game: &GameRecord<G::Details>| scores(game, bots).map_or(0, |[own, other]| own.abs_diff(other));
        // A game in which neither scored is close, but there is nothing to see in it.
        let closeness = |number, game: &GameRecord<G::Details>| {
            (scores(game, bots) == Some([0, 0]), margin(game), number)
        };
        if self.closest.as_ref().is_none_or(|it| closeness(number, game) < closeness(it.number, &it.game)) {
            self.closest = Some(this());
        }
        let loss = &mut self.heaviest_losses[usize::from(half_points == 2)];
        let is_heavier =
            |it: &Linked<G>| (margin(game), Reverse(number)) > (margin(&it.game), Reverse(it.number));
        if half_points != 1 && loss.as_ref().is_none_or(is_heavier) {
            *loss = Some(this());
        }
    }
}

/// The scores of two `bots`, each in its first seat, if the game was scored.
fn scores<D>(game: &GameRecord<D>, bots: [usize; 2]) -> Option<[u64; 2]> {
    let scores = game.score.as_ref()?;
    let score = |bot| Some(scores[game.bots.iter().position(|&seated| seated == bot)?]);
    Some([score(bots[0])?, score(bots[1])?])
}

/// Gives the draft the games to link. Returns a section with one game, and the table of links.
pub(super) fn add<G: GamePages>(
    draft: &mut Draft,
    ranking: &Ranking,
    notable: Notable<G>,
) -> Result<(Option<Section>, Table)> {
    let pairings: Vec<_> =
        ranking.pairings().filter_map(|(bots, it)| Some((bots, notable.0.get(&it.bots)?))).collect();
    let all = || pairings.iter().map(|(_, picks)| *picks);
    let by_interest = (all().flat_map(|picks| picks.forfeits.first()))
        .chain(all().flat_map(|picks| &picks.closest))
        .chain(
            [1, 0].into_iter().flat_map(|loser| all().flat_map(move |picks| &picks.heaviest_losses[loser])),
        )
        .chain(all().flat_map(|picks| picks.forfeits.iter().skip(1)));
    let (mut room, mut linked) = (LINKED_BYTES, HashSet::new());
    for highlight in by_interest {
        if highlight.bytes() <= room && linked.insert(highlight.number) {
            draft.linked.push(Box::new(highlight.clone()));
            room -= highlight.bytes();
        }
    }

    let rows = pairings.iter().map(|([upper, lower], picks)| {
        let cell = |games: &[Linked<G>]| {
            let link = |it: &Linked<G>| {
                let score =
                    scores(&it.game, [upper.bot, lower.bot]).map(|[own, other]| format!(" ({own}–{other})"));
                let text = format!("game {}{}", it.number, score.unwrap_or_default());
                Link { text, file: linked.contains(&it.number).then(|| it.file()) }
            };
            if games.is_empty() { Cell::Empty } else { Cell::Links(games.iter().map(link).collect()) }
        };
        let [upper_loss, lower_loss] = picks.heaviest_losses.each_ref().map(|loss| cell(loss.as_slice()));
        let (closest, forfeits) = (cell(picks.closest.as_slice()), cell(&picks.forfeits));
        [Cell::name(&upper.name), Cell::name(&lower.name), closest, upper_loss, lower_loss, forfeits]
    });
    let columns =
        ["Bot", "Opponent", "Closest", "Bot's heaviest loss", "Opponent's heaviest loss", "First forfeits"];
    let table = Table::new("games", "", &columns, rows).captioned(
        "Scores are the bot's, then the opponent's. To open any game by its number, use the command replay.",
    );

    let closest = all().flat_map(|picks| &picks.closest).map(|it| (it, "closest game"));
    let mut candidates =
        closest.chain(all().flat_map(|picks| &picks.forfeits).map(|it| (it, "first forfeit")));
    let Some((featured, why)) = candidates.find(|(it, _)| it.bytes() <= FEATURED_BYTES) else {
        return Ok((None, table));
    };
    let game = featured.view()?;
    let introduction = format!("Game {}, the {why} between {}.", featured.number, list(&featured.names));
    Ok((Some(Section { introduction, ..game.section("A game") }), table))
}
