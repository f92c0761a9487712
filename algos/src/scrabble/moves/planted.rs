//! Wrong on purpose. Each takes the reference's moves and makes one mistake with them.

use rand::RngExt;

use super::board::{EMPTY, PREMIUMS, SIDE};
use super::play::{BINGO, RACK};
use super::{Case, Direction, Generator, Move, Moves, Place, Position, naive, slots};
use crate::scrabble::{Tiles, Word};
use crate::{Random, Rival};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    PremiumsReused,
    OldBlankScores,
    BingoByLength,
    WordPremiumsAdded,
    CrossWordOfBlanks,
    BlankAsLastResort,
    SingleTileTwice,
    WholeLineMissed,
}

pub fn all() -> Vec<Rival<Moves>> {
    [
        (Bug::PremiumsReused, "premiums-reused", "Counts the letter premiums under old tiles again"),
        (Bug::OldBlankScores, "old-blank-scores", "Forgets that a tile on the board was a blank"),
        (Bug::BingoByLength, "bingo-by-length", "Gives 50 points for seven letters, not for seven tiles"),
        (
            Bug::WordPremiumsAdded,
            "word-premiums-added",
            "Adds word premiums, so two triples make 6 and not 9",
        ),
        (
            Bug::CrossWordOfBlanks,
            "cross-word-of-blanks",
            "Takes old tiles worth 0 to mean that there is no cross word",
        ),
        (Bug::BlankAsLastResort, "blank-as-last-resort", "Plays a blank only for a letter that has run out"),
        (Bug::SingleTileTwice, "single-tile-twice", "Lists a tile that makes words both ways as two moves"),
        (Bug::WholeLineMissed, "whole-line-missed", "Stops a letter short of the 15 in a line"),
    ]
    .map(|(bug, name, idea)| {
        Rival::plain(name, idea, move |case: &Case| {
            case.answer(&Planted { bug, right: naive::ALGO.build(&case.lexicon) })
        })
    })
    .into()
}

/// Right but for a rare trigger, which is drawn from `random`.
pub fn deep(random: &mut Random) -> Vec<Rival<Moves>> {
    let fatal = random.random_range(200..=600);
    vec![Rival::plain("exact-score", "Loses the moves with one score from 200 to 600", move |case: &Case| {
        let mut answer = case.answer(&*slots::ALGO.build(&case.lexicon));
        answer.lists.iter_mut().for_each(|moves| moves.retain(|play| play.score != fatal));
        answer
    })]
}

struct Planted {
    bug: Bug,
    right: Box<dyn Generator>,
}

impl Generator for Planted {
    fn all(&self, position: &Position, tiles: Tiles) -> Vec<Move> {
        let mut moves = self.right.all(position, tiles);
        match self.bug {
            Bug::BlankAsLastResort => moves.retain(|play| !wastes_a_blank(position, play)),
            Bug::WholeLineMissed => moves.retain(|play| play.word.len() < SIDE),
            Bug::SingleTileTwice => {
                moves.extend(moves.clone().iter().filter_map(|play| other_way(position, play)))
            }
            bug => moves.iter_mut().for_each(|play| play.score = misscore(bug, position, play, tiles)),
        }
        moves
    }
}

fn wastes_a_blank(&Position { mut board, mut rack }: &Position, play: &Move) -> bool {
    let laid = board.lay(play.place, play.word.letters());
    laid.iter().filter(|tile| tile.is_ascii_uppercase()).for_each(|&tile| _ = rack.take(tile));
    laid.iter().any(|tile| tile.is_ascii_lowercase() && rack.count(tile.to_ascii_uppercase()) > 0)
}

/// The same move read downwards, if it is one tile across that makes words both ways.
fn other_way(Position { board, .. }: &Position, play: &Move) -> Option<Move> {
    let squares = play.place.squares().zip(play.word.letters());
    let new: Vec<_> = squares.filter(|&((row, column), _)| board.rows[row][column] == EMPTY).collect();
    let (Direction::Across, &[((row, column), &tile)]) = (play.place.direction, &new[..]) else {
        return None;
    };
    let (above, below) = board.neighbours((row, column), Direction::Down);
    let place = Place::new(Direction::Down, column, row - above.len());
    let word = Word::new(&[above, vec![tile], below].concat());
    (word.len() > 1).then_some(Move { word, place, score: play.score })
}

fn misscore(bug: Bug, Position { board, .. }: &Position, play: &Move, tiles: Tiles) -> u32 {
    let old_value =
        |tile: u8| tiles.value(if bug == Bug::OldBlankScores { tile.to_ascii_uppercase() } else { tile });
    let (mut main, mut cross_words, mut word_premiums) = (0, 0, Vec::new());
    for ((row, column), &tile) in play.place.squares().zip(play.word.letters()) {
        let (letter, word) = (u32::from(PREMIUMS[row][column].letter), u32::from(PREMIUMS[row][column].word));
        if board.rows[row][column] != EMPTY {
            main += old_value(tile) * if bug == Bug::PremiumsReused { letter } else { 1 };
            continue;
        }
        main += tiles.value(tile) * letter;
        word_premiums.push(word);
        let crossing = <[_; 2]>::from(board.neighbours((row, column), play.place.direction.other())).concat();
        let old: u32 = crossing.iter().copied().map(old_value).sum();
        let crosses = if bug == Bug::CrossWordOfBlanks { old > 0 } else { !crossing.is_empty() };
        if crosses {
            cross_words += (old + tiles.value(tile) * letter) * word;
        }
    }
    let multiplier = match bug {
        Bug::WordPremiumsAdded => word_premiums.iter().filter(|&&word| word > 1).sum::<u32>().max(1),
        _ => word_premiums.iter().product(),
    };
    let counted = if bug == Bug::BingoByLength { play.word.len() } else { word_premiums.len() };
    main * multiplier + cross_words + if counted == RACK { BINGO } else { 0 }
}
