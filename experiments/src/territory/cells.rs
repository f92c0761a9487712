//! A list of cells as short text, for the moves and the rocks of a record.
//!
//! A cell is the number `y * width + x` in base 64, and `.` is a pass. Every number has two digits,
//! or three on a board of over 4096 cells.
//!
//! ```text
//! on a board 30 wide:   (2, 0)  pass  (5, 3)   is   AC.Bf
//! ```

use tiltyard_algos::territory::{Move, Point};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const PASS: u8 = b'.';
const VALUES: [Option<u8>; 256] = {
    let (mut values, mut value) = ([None; 256], 0);
    while value < 64 {
        values[DIGITS[value as usize] as usize] = Some(value);
        value += 1;
    }
    values
};

pub fn digits_a_cell([width, height]: [usize; 2]) -> usize {
    if width * height > 64 * 64 { 3 } else { 2 }
}

/// `moves` must be on the board.
pub fn encode(size: [usize; 2], moves: impl Iterator<Item = Move>) -> String {
    let is_wide = digits_a_cell(size) == 3;
    let mut text = Vec::with_capacity(3 * moves.size_hint().0);
    for played in moves {
        let Move::Wall(Point { x, y }) = played else {
            text.push(PASS);
            continue;
        };
        let cell = y as usize * size[0] + x as usize;
        if is_wide {
            text.push(DIGITS[cell >> 12]);
        }
        text.extend([DIGITS[cell >> 6 & 63], DIGITS[cell & 63]]);
    }
    String::from_utf8(text).expect("the digits are ASCII")
}

/// None if `text` is not a list of cells of this board.
pub fn decode(size @ [width, height]: [usize; 2], text: &str) -> Option<Vec<Move>> {
    let (mut moves, mut rest) = (Vec::new(), text.as_bytes());
    while let [first, after @ ..] = rest {
        if *first == PASS {
            moves.push(Move::Pass);
            rest = after;
            continue;
        }
        let (digits, after) = rest.split_at_checked(digits_a_cell(size))?;
        let value = |&digit: &u8| VALUES[usize::from(digit)].map(usize::from);
        let cell = digits.iter().try_fold(0, |cell, digit| Some(cell * 64 + value(digit)?))?;
        moves.push(
            (cell < width * height)
                .then(|| Move::Wall(Point::new((cell % width) as i32, (cell / width) as i32)))?,
        );
        rest = after;
    }
    Some(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corners_of_every_kind_of_board_come_back() {
        for [width, height] in [[2, 1], [64, 64], [65, 64], [512, 512]] {
            let last = Point::new(width as i32 - 1, height as i32 - 1);
            let moves = [Move::Wall(Point::new(0, 0)), Move::Pass, Move::Wall(last)];
            assert_eq!(decode([width, height], &encode([width, height], moves.into_iter())).unwrap(), moves);
        }
    }

    #[test]
    fn the_text_is_as_documented_and_damage_is_noticed() {
        let moves = [Move::Wall(Point::new(2, 0)), Move::Pass, Move::Wall(Point::new(5, 3))];
        assert_eq!(encode([30, 20], moves.into_iter()), "AC.Bf");
        assert!(["A", "A.", "A!", "__"].iter().all(|text| decode([30, 20], text).is_none()));
    }
}
