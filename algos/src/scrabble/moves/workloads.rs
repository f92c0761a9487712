//! Positions from games in which both sides play the top score, on samples of the embedded list.

use rand::seq::{IndexedRandom, SliceRandom};

use super::play::RACK;
use super::{Board, Case, Generator, Moves, Position, Wanted, slots};
use crate::scrabble::letters::BLANK;
use crate::scrabble::{Rack, Tiles, samples};
use crate::{Random, Workload};

const POSITIONS: usize = 12;

pub fn all() -> Vec<Workload<Moves>> {
    // The reference takes seconds on the whole list, so rivals are ranked on an eighth of it.
    let sizes = &[2000, 10_000, 50_000, 400_000];
    let workload = |name, make| Workload { name, unit: "words", sizes, usual: 50_000, make };
    vec![
        workload("all-moves", |size, random| from_games(size, Wanted::All, random)),
        workload("best-move", |size, random| from_games(size, Wanted::Best, random)),
        workload("blanks", |size, random| {
            let mut case = from_games(size, Wanted::All, random);
            case.positions.truncate(POSITIONS / 2);
            for (n, position) in case.positions.iter_mut().enumerate() {
                position.rack = samples::french_rack(random, 1 + n % 2);
            }
            case
        }),
    ]
}

fn from_games(size: usize, wanted: Wanted, random: &mut Random) -> Case {
    let lexicon = samples::french_sample(size, random);
    let generator = slots::ALGO.build(&lexicon);
    let positions =
        (0..POSITIONS).filter_map(|_| game(&*generator, random).choose(random).copied()).collect();
    Case { tiles: Tiles::French, lexicon, wanted, positions }
}

/// The position before each turn, until a player has no move.
fn game(generator: &dyn Generator, random: &mut Random) -> Vec<Position> {
    let mut bag = Tiles::French.bag();
    bag.shuffle(random);
    let (mut board, mut racks, mut positions) = (Board::default(), [Rack::default(); 2], Vec::new());
    loop {
        let rack = &mut racks[positions.len() % 2];
        bag.drain(..bag.len().min(RACK - rack.len())).for_each(|tile| rack.put(tile));
        let position = Position { board, rack: *rack };
        let Some(best) = generator.best(&position, Tiles::French) else { return positions };
        positions.push(position);
        for tile in board.lay(best.place, best.word.letters()) {
            rack.take(if tile.is_ascii_lowercase() { BLANK } else { tile });
        }
    }
}
