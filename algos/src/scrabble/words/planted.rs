//! Wrong on purpose. Each is the scan with one mistake in its question or its answer.

use std::collections::HashSet;

use super::{Case, Query, Words, scan};
use crate::scrabble::letters::BLANK;
use crate::scrabble::word::LONGEST;
use crate::scrabble::{Lexicon, Rack, WordId, samples};
use crate::{Random, Rival};

pub fn all() -> Vec<Rival<Words>> {
    vec![
        bug(
            "tile-reused",
            "Checks that each letter is on the rack, but never takes it off",
            |lexicon, query| {
                with_counts(
                    lexicon,
                    query,
                    |tile, count| if tile == BLANK || count == 0 { count } else { LONGEST },
                )
            },
        ),
        bug("one-blank", "Remembers whether there is a blank, not how many", |lexicon, query| {
            with_counts(lexicon, query, |tile, count| if tile == BLANK { count.min(1) } else { count })
        }),
        bug("counts-in-three-bits", "Packs each letter's count into 3 bits", |lexicon, query| {
            with_counts(lexicon, query, |_, count| count % 8)
        }),
        bug("pattern-as-prefix", "Lets a word run on past the end of its pattern", |lexicon, mut query| {
            query.pattern.closed = false;
            scan::find(lexicon, &query)
        }),
        bug("last-square-ignored", "Indexes positions 0 to 13 only", |lexicon, mut query| {
            query.pattern.squares.0[LONGEST - 1] = 0;
            scan::find(lexicon, &query)
        }),
        bug("anagrams-overwritten", "Keeps one word for each set of letters", |lexicon, query| {
            let (mut found, mut seen) = (scan::find(lexicon, &query), HashSet::new());
            found.retain(|&id| query.rack.is_none() || seen.insert(Rack::new(lexicon[id].letters()).tiles()));
            found
        }),
        bug("bit-63-lost", "Reads only 63 bits of each 64 in a set of words", |lexicon, query| {
            let mut found = scan::find(lexicon, &query);
            let rank = |id: WordId| lexicon.of_length(lexicon[id].len()).binary_search(&lexicon[id]);
            found.retain(|&id| query.rack.is_some() || rank(id).is_ok_and(|rank| rank % 64 != 63));
            found
        }),
    ]
}

/// Right but for a rare trigger, which is drawn from `random`.
pub fn deep(random: &mut Random) -> Vec<Rival<Words>> {
    let lost: [u8; 6] = std::array::from_fn(|_| samples::uniform_letter(random));
    vec![Rival::plain("given-word", "Never finds one word of 6 letters", move |case: &Case| {
        case.answer(|lexicon, query| {
            let mut found = scan::find(lexicon, query);
            found.retain(|&id| !lexicon[id].letters().iter().eq(&lost));
            found
        })
    })]
}

fn bug(name: &'static str, idea: &'static str, find: fn(&Lexicon, Query) -> Vec<WordId>) -> Rival<Words> {
    Rival::plain(name, idea, move |case: &Case| case.answer(|lexicon, query| find(lexicon, *query)))
}

/// Scans with a rack that holds `count(tile, true count)` of each tile.
fn with_counts(lexicon: &Lexicon, query: Query, count: fn(u8, usize) -> usize) -> Vec<WordId> {
    let miscounted = |rack: Rack| {
        let tiles = (b'A'..=b'Z').chain([BLANK]).flat_map(|tile| vec![tile; count(tile, rack.count(tile))]);
        Rack::new(&tiles.collect::<Vec<_>>())
    };
    scan::find(lexicon, &Query { rack: query.rack.map(miscounted), ..query })
}
