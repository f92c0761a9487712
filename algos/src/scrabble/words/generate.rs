//! Makes cases, and makes them smaller.

use std::cell::LazyCell;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, index};

use super::{Case, Pattern, Placed, Query};
use crate::scrabble::letters::BLANK;
use crate::scrabble::word::{LENGTHS, LONGEST};
use crate::scrabble::{Rack, Word, samples};
use crate::shrink::shorter;
use crate::{Dice, Random};

const MOST_WORDS: usize = 200;
const MOST_QUERIES: usize = 6;
const MOST_TILES: usize = 18;

/// Each letter of a word, rack or pattern is a choice of its own. Those that no fuzzer sets are copied from a [`draft`].
pub fn edge_leaning(dice: &mut Dice) -> Case {
    const SQUARES: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ\0";
    let mut style = dice.unrecorded();
    let draft = LazyCell::new(|| draft(&mut style));
    let lexicon = samples::choose_lexicon(dice, MOST_WORDS, || draft.lexicon.words().copied().collect());
    let count = dice.biased(1..=MOST_QUERIES, || draft.queries.len());
    let queries = dice.repeat(count, |dice, at| {
        let usual = || samples::cyclic(&draft.queries, at);
        let tiles = || usual().rack.unwrap_or_default().tiles();
        let tiles = dice.group(|dice| samples::choose_letters(dice, 0..=MOST_TILES, samples::TILES, tiles));
        let squares = || usual().pattern.squares.letters().to_vec();
        let squares = dice.group(|dice| samples::choose_letters(dice, 0..=LONGEST, SQUARES, squares));
        let closed = !squares.is_empty() && dice.pick_biased(&[false, true], || usual().pattern.closed);
        let rack = (!tiles.is_empty()).then(|| Rack::new(&tiles));
        Query { rack, pattern: Pattern { squares: Word::new(&squares), closed } }
    });
    Case { lexicon, queries }
}

/// The first word is the rack, and the others are the list.
pub fn from_bytes(bytes: &[u8]) -> Option<Case> {
    let mut words = samples::words_of_bytes(bytes);
    let queries = vec![Rack::new(words.next()?.letters()).into(), Query::default()];
    Some(Case { lexicon: Arc::new(words.collect()), queries }).filter(|case| !case.lexicon.is_empty())
}

/// A few words and their near misses, with queries that are cut from those words.
fn draft(dice: &mut Dice) -> Case {
    let alphabet = samples::alphabet(dice);
    let mut words = Vec::new();
    for _ in 0..dice.range(1..=5) {
        let length = if dice.one_in(2) { dice.pick(&[2, 3, 7, 8, 14, 15]) } else { dice.range(LENGTHS) };
        words.push(Word::new(&samples::letters(dice.bulk(), &alphabet, length)));
    }
    for _ in 0..dice.range(1..=16) {
        let word = dice.pick(&words);
        words.push(samples::near_miss(dice.bulk(), &word, &alphabet));
    }
    if dice.one_in(8) {
        // Enough of one length to fill a machine word of bits, or two.
        let length = dice.pick(&words).len();
        let crowd = (0..dice.around(&[64, 128])).map(|_| samples::letters(dice.bulk(), b"ABEZ", length));
        words.extend(crowd.map(|letters| Word::new(&letters)));
    }
    let queries = (0..dice.range(2..=MOST_QUERIES)).map(|_| query(dice, &words, &alphabet)).collect();
    Case { lexicon: Arc::new(words.into_iter().collect()), queries }
}

fn query(dice: &mut Dice, words: &[Word], alphabet: &[u8]) -> Query {
    let word = dice.pick(words);
    let rack = (!dice.one_in(3)).then(|| {
        let mut tiles = word.letters().to_vec();
        for _ in 0..dice.pick(&[0, 0, 1, 1, 2, 2, 3]) {
            tiles[dice.range(0..=word.len() - 1)] = BLANK;
        }
        match dice.range(0..=3) {
            0 => _ = tiles.swap_remove(dice.range(0..=word.len() - 1)),
            1 => tiles.extend((0..dice.range(1..=MOST_TILES - LONGEST)).map(|_| dice.pick(alphabet))),
            _ => {}
        }
        Rack::new(&tiles)
    });
    if rack.is_some() && dice.one_in(2) {
        return Query { rack, pattern: Pattern::default() };
    }
    let (count, closed) = (dice.pick(&[0, 1, 1, 2, 3, LONGEST]), dice.one_in(2));
    let pattern = letters_of_a_word(&word, count, closed, dice.bulk());
    let last = Placed { letter: word.letters()[word.len() - 1], position: word.len() - 1 };
    Query { rack, pattern: pattern.with(last).filter(|_| dice.one_in(4)).unwrap_or(pattern) }
}

/// A pattern that shows `count` of the letters of `word`, and its length if `closed`.
pub fn letters_of_a_word(word: &Word, count: usize, closed: bool, random: &mut Random) -> Pattern {
    let mut squares = vec![0; word.len()];
    for position in index::sample(random, word.len(), count.min(word.len())) {
        squares[position] = word.letters()[position];
    }
    while !closed && squares.pop_if(|square| *square == 0).is_some() {}
    Pattern { squares: Word::new(&squares), closed }
}

pub fn uniform(random: &mut Random) -> Case {
    let query = |random: &mut Random| {
        let (tiles, length) = (random.random_range(1..=MOST_TILES), random.random_range(1..=LONGEST));
        let rack = Some(Rack::new(&samples::uniform_tiles(random, tiles))).filter(|_| random.random());
        let word = Word::new(&(0..length).map(|_| samples::uniform_letter(random)).collect::<Vec<_>>());
        Query {
            rack,
            pattern: letters_of_a_word(&word, random.random_range(0..=length), random.random(), random),
        }
    };
    let lexicon = samples::uniform_lexicon(random, MOST_WORDS);
    Case { lexicon, queries: (0..random.random_range(1..=MOST_QUERIES)).map(|_| query(random)).collect() }
}

/// Queries on `size` French words. Each is made from its number and a word drawn from the list.
pub fn french_queries(
    size: usize,
    random: &mut Random,
    query: fn(usize, &Word, &mut Random) -> Query,
) -> Case {
    const QUERIES: usize = 24;
    let lexicon = samples::french_sample(size, random);
    let words: Vec<&Word> = lexicon.words().collect();
    let queries = (0..QUERIES).filter_map(|n| Some(query(n, words.choose(random)?, random))).collect();
    Case { lexicon, queries }
}

pub fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let Case { lexicon, queries } = case;
    let with_queries = |queries| Case { lexicon: lexicon.clone(), queries };
    let fewer = shorter(queries).filter(|queries| !queries.is_empty());
    let simpler = queries.iter().enumerate().flat_map(move |(n, &query)| {
        simpler(query).map(move |query| [&queries[..n], &[query], &queries[n + 1..]].concat())
    });
    let lists =
        lexicon.smaller().map(|lexicon| Case { lexicon: Arc::new(lexicon), queries: queries.clone() });
    fewer.map(with_queries).chain(lists).chain(simpler.map(with_queries)).chain(clipped(case))
}

fn simpler(query @ Query { rack, pattern }: Query) -> impl Iterator<Item = Query> {
    let racks = rack.into_iter().flat_map(Rack::smaller).map(Some);
    let freed = (0..pattern.squares.len()).map(move |position| {
        let mut freed = pattern;
        freed.squares.0[position] = 0;
        freed
    });
    let racks = [None].into_iter().chain(racks).map(move |rack| Query { rack, pattern });
    let patterns = [Pattern::default()].into_iter().chain(freed).map(move |pattern| Query { rack, pattern });
    racks.chain(patterns).filter(move |simpler| *simpler != query)
}

/// The case with one position cut from every word and pattern at once, so that they still line up.
fn clipped(case: &Case) -> impl Iterator<Item = Case> {
    let clipped = (0..LONGEST).map(|cut| {
        let clip = |word: &Word, shortest: usize| match word.letters() {
            letters if letters.len() > cut.max(shortest) => {
                Word::new(&[&letters[..cut], &letters[cut + 1..]].concat())
            }
            _ => *word,
        };
        let mut queries = case.queries.clone();
        queries.iter_mut().for_each(|query| query.pattern.squares = clip(&query.pattern.squares, 1));
        Case { lexicon: Arc::new(case.lexicon.words().map(|word| clip(word, 2)).collect()), queries }
    });
    clipped.filter(move |clipped| clipped != case)
}
