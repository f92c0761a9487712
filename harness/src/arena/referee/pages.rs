//! A referee's game, shown as text: who came where, the facts, and a relayed game's turns.

use anyhow::Result;
use tiltyard_core::text::{printable, quote};
use tiltyard_reports::plot::Plot;
use tiltyard_reports::{Cell, Finding, Listing, Page, Section, Table, Tone};

use super::Referee;
use super::details::{Details, Turn};
use crate::arena::findings::versus;
use crate::arena::page::{GamePages, GameView};
use crate::arena::record::GameRecord;
use crate::arena::summary::{Standing, Summary};
use crate::output::indented;
use crate::words::list;

pub struct RefereedGame {
    game: GameRecord<Details>,
    /// By seat.
    names: Vec<String>,
}

impl GamePages for Referee {
    type View = RefereedGame;
    type Survey = ();

    fn view(record: &GameRecord<Details>, names: &[String]) -> Result<RefereedGame> {
        Ok(RefereedGame { game: record.clone(), names: names.to_vec() })
    }

    fn hide_others(record: &mut GameRecord<Details>, bot: usize) {
        let Details { exchange, facts, .. } = &mut record.details;
        // A referee's facts may hold the bots' commands.
        facts.retain(|fact| fact.player.is_some_and(|seat| record.bots[seat] == bot));
        for turn in exchange.iter_mut().filter(|turn| record.bots[turn.seat] != bot) {
            (turn.input, turn.output) = ("not shown\n".to_owned(), "not shown\n".to_owned());
        }
    }

    fn page_bytes(record: &GameRecord<Details>) -> usize {
        12_000
            + record
                .details
                .exchange
                .iter()
                .map(|turn| 250 + turn.input.len() + turn.output.len())
                .sum::<usize>()
    }

    fn survey((): &mut (), _: &Summary, _: usize, _: &GameRecord<Details>) -> Result<()> {
        Ok(())
    }

    fn plots((): (), _: &[&Standing]) -> Vec<Plot> {
        Vec::new()
    }
}

impl RefereedGame {
    fn player(&self, seat: usize) -> String {
        format!("{} (seat {seat})", self.names[seat])
    }

    /// Each turn's title, and the turn.
    fn turns(&self) -> impl Iterator<Item = (String, &Turn)> {
        let turns = (1..).zip(&self.game.details.exchange);
        turns.map(|(number, turn)| (format!("Turn {number}: {}", self.player(turn.seat)), turn))
    }

    /// The seed, the facts about the whole game, and whether its end is missing, a sentence each.
    fn notes(&self) -> Vec<String> {
        let Details { seed, facts, exchange, .. } = &self.game.details;
        let facts = facts.iter().filter(|fact| fact.player.is_none());
        let is_cut = exchange.len() < self.game.turns as usize;
        (seed.iter().map(|seed| format!("The seed was {seed}.")))
            .chain(facts.map(|fact| format!("{} was {}.", fact.name, fact.value)))
            .chain(is_cut.then(|| format!("Only the first {} turns were recorded.", exchange.len())))
            .collect()
    }

    fn seats(&self) -> Table {
        let columns = if self.game.details.facts.iter().any(|fact| fact.player.is_some()) { 4 } else { 3 };
        let rows = self.names.iter().enumerate().map(|(seat, name)| {
            let facts = self.game.details.facts.iter().filter(|fact| fact.player == Some(seat));
            let facts: Vec<String> = facts.map(|fact| format!("{} {}", fact.name, fact.value)).collect();
            let score = self.game.score.as_ref().map_or(Cell::Empty, |scores| Cell::count(scores[seat]));
            [Cell::count(seat as u64), Cell::name(name), score, Cell::text(facts.join(", "))][..columns]
                .to_vec()
        });
        Table::new("seats", "", &["Seat", "Bot", "Score", "Facts"][..columns], rows)
            .captioned("Where a referee gives only a ranking, a score is the number of seats beaten.")
    }
}

impl GameView for RefereedGame {
    fn result(&self) -> String {
        let (game, seats) = (&self.game, 0..self.names.len());
        let best = seats.clone().map(|seat| game.finish(seat)).max();
        let first: Vec<usize> = seats.filter(|&seat| Some(game.finish(seat)) == best).collect();
        let verb = match first.len() {
            1 => "wins",
            _ if game.score.is_none() => "were still playing",
            all if all == self.names.len() => "draw",
            _ => "share first place",
        };
        let forfeits = game.forfeits().map(|forfeit| {
            format!(
                " {} forfeits ({}: {}).",
                self.player(forfeit.player),
                forfeit.reason.word(),
                forfeit.detail
            )
        });
        format!(
            "{} {verb}.{}",
            list(first.iter().map(|&seat| self.player(seat))),
            String::from_iter(forfeits)
        )
    }

    fn position(&self) -> String {
        let turns = self.turns().map(|(title, Turn { input, output, .. })| {
            format!("{} reads\n{}\nand writes\n{}\n", printable(&title), indented(input), indented(output))
        });
        Vec::from_iter(turns.chain(self.notes().iter().map(|note| printable(note)))).join("\n")
    }

    fn section(&self, title: &str) -> Section {
        let turns = self.turns().map(|(title, Turn { input, output, .. })| Section {
            listings: vec![Listing::new("It read", input), Listing::new("It wrote", output)],
            ..Section::folded(format!("{title} wrote {}", quote(&output.trim_end().replace('\n', " | "))))
        });
        let turns =
            Section { folded: !title.is_empty(), parts: turns.collect(), ..Section::new("Turn by turn") };
        let errors = self.game.forfeits().filter(|forfeit| !forfeit.stderr.is_empty());
        Section {
            tables: vec![self.seats()],
            listings: errors
                .map(|it| {
                    Listing::new(
                        format!("Standard error, when {} forfeited", self.player(it.player)),
                        &it.stderr,
                    )
                })
                .collect(),
            parts: Vec::from_iter(Some(turns).filter(|turns| !turns.parts.is_empty())),
            ..Section::new(title)
        }
    }

    fn page(&self, title: &str) -> Page {
        let tone = if self.game.forfeit.is_some() { Tone::Caution } else { Tone::Plain };
        Page {
            findings: vec![Finding::new(self.result(), self.notes().join(" ")).toned(tone)],
            sections: vec![self.section("")],
            ..Page::new(format!("{title}: {}", versus(&self.names)))
        }
    }
}
