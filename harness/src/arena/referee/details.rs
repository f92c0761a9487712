//! What a record keeps of a referee's game.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::arena::facts::Fact;
use crate::arena::game::Divergence;
use crate::arena::record::GameRecord;

/// Of one game.
const MOST_FACTS: usize = 200;
/// Of a fact's name, and of its value.
const MOST_LETTERS: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Details {
    /// What the referee was given, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<Fact>,
    /// In a relayed game, how often each seat was asked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<u32>,
    /// Its turns, or the first of them if it was very long.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exchange: Vec<Turn>,
}

/// One move of a relayed game. Each line of its texts ends in a newline.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Turn {
    pub seat: usize,
    /// What the seat was sent since its last move.
    pub input: String,
    pub output: String,
}

impl Details {
    pub fn add_fact(&mut self, name: &str, value: &str, player: Option<usize>) {
        let [name, value] = [name, value].map(|text| text.chars().take(MOST_LETTERS).collect());
        self.facts.retain(|fact| (&fact.name, fact.player) != (&name, player));
        if self.facts.len() < MOST_FACTS {
            self.facts.push(Fact { name, value, player });
        }
    }

    pub fn is_sound(&self, seats: usize) -> bool {
        let named = self.facts.iter().filter_map(|fact| fact.player);
        named.chain(self.exchange.iter().map(|turn| turn.seat)).all(|seat| seat < seats)
    }
}

/// The seed and the facts, which may hold times, say nothing of whether two games went alike.
impl Hash for Details {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.exchange.hash(hasher);
    }
}

pub fn divergence(one: &GameRecord<Details>, other: &GameRecord<Details>) -> Option<Divergence> {
    let [ones, others] = [one, other].map(|game| &game.details.exchange);
    for (turn, (a, b)) in ones.iter().zip(others).enumerate() {
        if (a.seat, &a.input) != (b.seat, &b.input) {
            return Some(Divergence { turn, seat: None });
        } else if a.output != b.output {
            return Some(Divergence { turn, seat: Some(a.seat) });
        }
    }
    (one.digest() != other.digest()).then_some(Divergence { turn: ones.len().min(others.len()), seat: None })
}
