//! Makes cases. The board comes first; the words are then made to fit it, or nearly to.

use std::cell::LazyCell;
use std::sync::Arc;

use rand::RngExt;

use super::board::{CENTRE, EMPTY, SIDE};
use super::play::RACK;
use super::{Board, Case, Direction, Place, Position, Wanted};
use crate::scrabble::letters::BLANK;
use crate::scrabble::tiles::BLANKS;
use crate::scrabble::{Rack, Tiles, Word, samples};
use crate::{Dice, Random, Scope};

const MOST_WORDS: usize = 100;
const MOST_POSITIONS: usize = 2;
/// The edges, with their triple words, and the lines next to them and through the centre.
const NOTABLE_LINES: [usize; 7] = [0, 0, 1, CENTRE, SIDE - 2, SIDE - 1, SIDE - 1];

/// Each tile and each letter is a choice of its own. Those that no fuzzer sets are copied from a [`draft`].
pub fn edge_leaning(dice: &mut Dice, scope: Scope) -> Case {
    let tiles = samples::tiles(dice, scope);
    let wanted = if dice.one_in(3) { Wanted::Best } else { Wanted::All };
    let mut style = dice.unrecorded();
    let draft = LazyCell::new(|| draft(&mut style));
    let lexicon = samples::choose_lexicon(dice, MOST_WORDS, || draft.0.clone());
    let count = dice.biased(1..=MOST_POSITIONS, || draft.1.len());
    let positions = dice.repeat(count, |dice, at| {
        let usual = || &draft.1[at % draft.1.len()];
        let mut rack = samples::choose_letters(dice, 1..=RACK, samples::TILES, || usual().rack.tiles());
        rack.iter_mut().filter(|tile| **tile == BLANK).skip(BLANKS).for_each(|tile| *tile = b'A');
        Position { board: choose_board(dice, || usual().board), rack: Rack::new(&rack) }
    });
    Case { tiles, lexicon, wanted, positions }
}

/// A list of tiles, since most boards are nearly empty.
fn choose_board(dice: &mut Dice, usual: impl FnOnce() -> Board) -> Board {
    let usual = LazyCell::new(|| {
        let rows = usual().rows;
        let squares = (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column, rows[row][column])));
        Vec::from_iter(squares.filter(|square| square.2 != EMPTY))
    });
    let (mut board, mut blanks) = (Board::default(), 0);
    for at in 0..dice.biased(0..=SIDE * SIDE, || usual.len()) {
        let usual = || samples::cyclic(&usual, at);
        let (row, column) =
            (dice.biased(0..=SIDE - 1, || usual().0), dice.biased(0..=SIDE - 1, || usual().1));
        let letter = dice.pick_biased(samples::CAPITALS, || usual().2.to_ascii_uppercase());
        let is_blank = dice.pick_biased(&[false, true], || usual().2.is_ascii_lowercase()) && blanks < BLANKS;
        blanks += usize::from(is_blank);
        board.rows[row][column] = if is_blank { letter.to_ascii_lowercase() } else { letter };
    }
    board
}

/// The first word is the rack, the second lies across the centre, and the others are the list.
pub fn from_bytes(bytes: &[u8]) -> Option<Case> {
    let mut words = samples::words_of_bytes(bytes);
    let (rack, laid, mut board) = (words.next()?, words.next()?, Board::default());
    board.lay(Place::new(Direction::Across, CENTRE, (SIDE - laid.len()) / 2), laid.letters());
    let positions = vec![Position { board, rack: Rack::new(&rack.letters()[..rack.len().min(RACK)]) }];
    let case =
        Case { tiles: Tiles::French, lexicon: Arc::new(words.collect()), wanted: Wanted::All, positions };
    (!case.lexicon.is_empty()).then_some(case)
}

/// Positions, and words that can be played in them or nearly.
fn draft(dice: &mut Dice) -> (Vec<Word>, Vec<Position>) {
    let alphabet = samples::alphabet(dice);
    let (mut words, mut positions) = (Vec::new(), Vec::new());
    for _ in 0..if dice.one_in(8) { MOST_POSITIONS } else { 1 } {
        let (board, places) = board(dice, &alphabet);
        let position = Position { board, rack: rack(dice, &alphabet) };
        for _ in 0..dice.range(2..=8) {
            let place = dice.pick(&places);
            words.extend(words_of_a_move(dice, &position, place, &alphabet));
        }
        positions.push(position);
    }
    words.push(Word::new(&samples::letters(dice.bulk(), &alphabet, 2)));
    for _ in 0..dice.range(0..=8) {
        let word = dice.pick(&words);
        words.push(samples::near_miss(dice.bulk(), &word, &alphabet));
    }
    words.sort_unstable();
    words.dedup();
    (words, positions)
}

fn line(dice: &mut Dice) -> usize {
    if dice.one_in(2) { dice.pick(&NOTABLE_LINES) } else { dice.range(0..=SIDE - 1) }
}

/// Runs of tiles, and places on or beside them through which a move may pass.
fn board(dice: &mut Dice, alphabet: &[u8]) -> (Board, Vec<Place>) {
    let (mut board, mut places) = (Board::default(), Vec::new());
    let mut blanks = dice.range(0..=BLANKS);
    for _ in 0..dice.pick(&[0, 1, 1, 2, 2, 3, 4, 6, 12, 30]) {
        let (direction, number) = (dice.pick(&Direction::BOTH), line(dice));
        let length = dice.pick(&[1, 1, 2, 2, 3, 4, 5, 8, SIDE - 1, SIDE]);
        let start = dice.range(0..=SIDE - length);
        let mut letters = samples::letters(dice.bulk(), alphabet, length);
        if blanks > 0 && dice.one_in(2) {
            letters[dice.range(0..=length - 1)].make_ascii_lowercase();
            blanks -= 1;
        }
        board.lay(Place::new(direction, number, start), &letters);
        let on = start + dice.range(0..=length - 1);
        let beside = (number + dice.pick(&[0, 2])).clamp(1, SIDE) - 1;
        places.extend([
            Place::new(direction, number, on),
            Place::new(direction, beside, on),
            Place::new(direction.other(), on, number),
            Place::new(direction.other(), (start + length).min(SIDE - 1), number),
            Place::new(direction.other(), start.saturating_sub(1), number),
        ]);
    }
    places.extend(board.is_empty().then_some(Place::new(Direction::Across, CENTRE, CENTRE)));
    (board, places)
}

fn rack(dice: &mut Dice, alphabet: &[u8]) -> Rack {
    let size = dice.pick(&[1, 2, 3, 5, 6, RACK, RACK, RACK, RACK]);
    let mut tiles = samples::letters(dice.bulk(), alphabet, size);
    tiles.iter_mut().take(dice.pick(&[0, 0, 0, 1, 1, BLANKS])).for_each(|tile| *tile = BLANK);
    Rack::new(&tiles)
}

/// The word that some of the rack makes through `through`, and most of its cross words.
fn words_of_a_move(
    dice: &mut Dice,
    Position { board, rack }: &Position,
    through: Place,
    alphabet: &[u8],
) -> Vec<Word> {
    let direction = through.direction;
    let (row, column) = (through.row.into(), through.column.into());
    let (number, at): (usize, usize) =
        if direction == Direction::Across { (row, column) } else { (column, row) };
    let line = Place::new(direction, number, 0).squares();
    let gaps: Vec<(usize, usize)> = line.filter(|&(row, column)| board.rows[row][column] == EMPTY).collect();
    let mut tiles = rack.tiles();
    let most = tiles.len().min(gaps.len());
    if most == 0 {
        return Vec::new();
    }
    let new = if dice.one_in(2) { dice.pick(&[1, most, most]) } else { dice.range(1..=most) };
    let nearest = gaps.iter().filter(|&&(row, column)| row + column - number < at).count();
    let first = nearest.saturating_sub(dice.range(0..=new - 1)).min(gaps.len() - new);

    let (mut after, squares) = (*board, &gaps[first..first + new]);
    for &(row, column) in squares {
        let tile = tiles.swap_remove(dice.range(0..=tiles.len() - 1));
        after.rows[row][column] = if tile == BLANK { dice.pick(alphabet) } else { tile };
    }
    let word = |(square, direction): ((usize, usize), Direction)| {
        let (left, right) = after.neighbours(square, direction);
        Word::new(&[left, vec![after.rows[square.0][square.1]], right].concat().to_ascii_uppercase())
    };
    let crossing = squares.iter().filter(|_| !dice.one_in(12)).map(|&square| (square, direction.other()));
    crossing.chain([(squares[0], direction)]).map(word).filter(|word| word.len() > 1).collect()
}

pub fn uniform(random: &mut Random) -> Case {
    let position = |random: &mut Random| {
        let mut board = Board::default();
        let blanks = random.random_range(0..=BLANKS);
        for n in 0..random.random_range(0..=100) {
            let letter = samples::uniform_letter(random);
            let tile = if n < blanks { letter.to_ascii_lowercase() } else { letter };
            board.rows[random.random_range(0..SIDE)][random.random_range(0..SIDE)] = tile;
        }
        loop {
            let size = random.random_range(1..=RACK);
            if let Ok(rack) = Position::check_rack(Rack::new(&samples::uniform_tiles(random, size))) {
                return Position { board, rack };
            }
        }
    };
    Case {
        tiles: Tiles::ALL[random.random_range(0..Tiles::ALL.len())],
        lexicon: samples::uniform_lexicon(random, MOST_WORDS),
        wanted: if random.random() { Wanted::Best } else { Wanted::All },
        positions: (0..random.random_range(1..=MOST_POSITIONS)).map(|_| position(random)).collect(),
    }
}
