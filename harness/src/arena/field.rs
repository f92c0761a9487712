//! How the list of bots has changed since an earlier run.

use tiltyard_core::text::quote;

use super::record::GameRecord;
use super::settings::Entrant;
use crate::words::list;

/// For each earlier bot its place now, if it is still there. A bot is known by how it is run, and then by its label.
pub struct FieldChange {
    places: Vec<Option<usize>>,
    is_none: bool,
}

impl FieldChange {
    pub fn between(earlier: &[Entrant], now: &[Entrant]) -> Self {
        let (mut places, mut is_taken) = (vec![None; earlier.len()], vec![false; now.len()]);
        for needs_label in [true, false] {
            for (old, place) in earlier.iter().zip(&mut places).filter(|(_, place)| place.is_none()) {
                let is_same = |new: &Entrant| {
                    // Versions of one program that were kept at different times are different bots.
                    let is_same_copy = old.copy.is_none() || new.copy.is_none() || old.copy == new.copy;
                    new.bot == old.bot
                        && if needs_label {
                            new.label == old.label && is_same_copy
                        } else {
                            new.copy == old.copy
                        }
                };
                *place = (0..now.len()).find(|&at| !is_taken[at] && is_same(&now[at]));
                place.inspect(|&at| is_taken[at] = true);
            }
        }
        let is_unmoved = |(at, old): (usize, &Entrant)| places[at] == Some(at) && old.label == now[at].label;
        Self { is_none: earlier.len() == now.len() && earlier.iter().enumerate().all(is_unmoved), places }
    }

    pub fn is_none(&self) -> bool {
        self.is_none
    }

    /// The earlier and the present place of each bot that is still there.
    pub fn staying(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.places.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)?)))
    }

    /// The present places of some earlier `bots`, if they are all still there.
    pub fn places(&self, bots: &[usize]) -> Option<Vec<usize>> {
        bots.iter().map(|&bot| self.places[bot]).collect()
    }

    /// An earlier `game` as it is recorded now, if its bots are all still there.
    pub fn renumber<D>(&self, game: GameRecord<D>) -> Option<GameRecord<D>> {
        Some(GameRecord { bots: self.places(&game.bots)?, ..game })
    }

    /// A line for each kind of change.
    pub fn describe(&self, earlier: &[Entrant], now: &[Entrant]) -> Vec<String> {
        let gone = earlier.iter().zip(&self.places).filter(|(_, place)| place.is_none());
        let gone: Vec<String> = gone.map(|(bot, _)| quote(&bot.label)).collect();
        let come = now.iter().enumerate().filter(|&(at, _)| !self.places.contains(&Some(at)));
        let (replaced, added): (Vec<_>, Vec<_>) =
            come.map(|(_, bot)| quote(&bot.label)).partition(|it| gone.contains(it));
        let dropped = gone.into_iter().filter(|label| !replaced.contains(label)).collect();
        let labels = self.staying().map(|(old, new)| [&earlier[old], &now[new]].map(|bot| quote(&bot.label)));
        let renamed =
            labels.filter(|[old, new]| old != new).map(|[old, new]| format!("{old} to {new}")).collect();
        let changes = [("added", added), ("dropped", dropped), ("replaced", replaced), ("renamed", renamed)];
        let lines = changes.into_iter().filter(|(_, bots)| !bots.is_empty());
        let is_reordered = !self.staying().is_sorted_by_key(|(_, new)| new);
        (lines.map(|(change, bots)| format!("{change}: {}", list(bots))))
            .chain(is_reordered.then(|| "the bots are in another order".to_owned()))
            .collect()
    }
}
