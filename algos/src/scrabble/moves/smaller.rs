//! Cases a step smaller: fewer positions, words, tiles and blanks.

use std::sync::Arc;

use super::board::{EMPTY, SIDE};
use super::{Board, Case, Position};
use crate::scrabble::letters::{BLANK, members};
use crate::scrabble::{Rack, Tiles};
use crate::shrink::{cuts, shorter};

pub fn cases(case: &Case) -> impl Iterator<Item = Case> {
    let with_positions = |positions| Case { positions, ..case.clone() };
    let fewer = shorter(&case.positions).filter(|positions| !positions.is_empty());
    let lists = case.lexicon.smaller().map(|lexicon| Case { lexicon: Arc::new(lexicon), ..case.clone() });
    let simpler = case.positions.iter().enumerate().flat_map(move |(n, &Position { board, rack })| {
        let boards = boards(board).map(move |board| Position { board, rack });
        let positions = boards.chain(racks(case, rack).map(move |rack| Position { board, rack }));
        positions.map(move |position| [&case.positions[..n], &[position], &case.positions[n + 1..]].concat())
    });
    let french = (case.tiles != Tiles::French).then(|| Case { tiles: Tiles::French, ..case.clone() });
    fewer.map(with_positions).chain(lists).chain(simpler.map(with_positions)).chain(french)
}

/// With a tile less, then with a letter for a blank, which leaves far fewer moves to read.
fn racks(case: &Case, rack: Rack) -> impl Iterator<Item = Rack> {
    let lettered = members(case.lexicon.alphabet()).filter_map(move |letter| {
        let mut lettered = rack;
        lettered.put(letter);
        lettered.take(BLANK).then_some(lettered)
    });
    rack.smaller().chain(lettered)
}

fn boards(board: Board) -> impl Iterator<Item = Board> {
    let squares = (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column)));
    let filled: Vec<_> = squares.filter(|&(row, column)| board.rows[row][column] != EMPTY).collect();
    let emptier = cuts(filled.len()).map(move |cut| {
        let mut emptier = board;
        filled[cut].iter().for_each(|&(row, column)| emptier.rows[row][column] = EMPTY);
        emptier
    });
    let mut capitals = board;
    capitals.rows.as_flattened_mut().make_ascii_uppercase();
    emptier.chain((capitals != board).then_some(capitals))
}
