//! `tiltyard scrabble words`.

use std::cmp::Reverse;
use std::fmt;

use anyhow::Result;
use serde::Serialize;
use tiltyard_algos::Problem;
use tiltyard_algos::scrabble::words::{Case, Pattern, Placed, Query, Words};
use tiltyard_algos::scrabble::{Rack, Word};

use super::{Common, ListFlag, TilesFlag, choose};
use tiltyard_harness::output;

/// Print the words that fit a rack, letters at given positions or a pattern, best first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltyard scrabble words --rack 'BAOLEL?' --at B:2
  tiltyard scrabble words --list english.txt --tiles english --pattern ..B..")]
pub struct Args {
    /// The tiles that must spell the whole word; `?` is a blank, worth 0
    #[arg(long, value_name = "LETTERS")]
    rack: Option<Rack>,
    /// A letter and its position, from 0; may be repeated
    #[arg(long, value_name = "B:2", value_delimiter = ',')]
    at: Vec<Placed>,
    /// The whole word, with `.` for any letter; a `*` at the end allows more letters
    #[arg(long, value_name = "..B..")]
    pattern: Option<Pattern>,
    #[command(flatten)]
    list: ListFlag,
    #[command(flatten)]
    tiles: TilesFlag,
    /// The implementation; for one query, no index repays its building
    #[arg(long, value_name = "NAME", default_value = "scan")]
    algo: String,
}

#[derive(Serialize)]
struct Found<'a> {
    words: Vec<Scored<'a>>,
}

#[derive(Serialize)]
struct Scored<'a> {
    word: &'a str,
    score: u32,
}

pub fn run(
    Args { rack, at, pattern, list, tiles: TilesFlag { tiles }, algo }: Args,
    common: &Common,
) -> Result<()> {
    let rival = choose(Words::rivals(), |rival| rival.name, &algo)?;
    let pattern = at.into_iter().try_fold(pattern.unwrap_or_default(), Pattern::with);
    let queries = pattern.map(|pattern| Query { rack, pattern }).into_iter().collect();
    let matches = rival.solve(&Case { lexicon: list.read(tiles)?, queries });
    let words: Vec<Word> = matches.sorted().next().unwrap_or_default();

    let score = |word: &Word| match rack {
        Some(rack) => rack.score(word, tiles),
        None => word.letters().iter().map(|&letter| tiles.value(letter)).sum(),
    };
    let mut words: Vec<_> =
        words.iter().map(|word| Scored { word: word.as_str(), score: score(word) }).collect();
    words.sort_by_key(|word| Reverse(word.score));
    if common.json {
        output::print_json(&Found { words })?;
    } else if !words.is_empty() {
        output::print(Found { words })?;
    } else if pattern.is_some() {
        output::note("no word fits");
    } else {
        output::note("no word fits: the positions contradict each other or the pattern");
    }
    Ok(())
}

impl fmt::Display for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (n, Scored { word, score }) in self.words.iter().enumerate() {
            write!(f, "{}{word}\t{score}", if n == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}
