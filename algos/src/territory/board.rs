//! The position from which a game starts.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::RngExt;

use super::{Cell, MAX_SIDE, Point, Position, Seat, Start};
use crate::Random;
use crate::text::{self, ParseError};

/// Rocks, and one first wall for each player.
///
/// ```
/// use tiltyard_algos::territory::{Board, Point, Seat};
///
/// let board: Board = "0.#\n..1".parse()?;
/// assert_eq!(board.start(Seat::Second).wall, Point::new(2, 1));
/// # Ok::<(), tiltyard_algos::text::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    position: Position,
    first_walls: [Point; 2],
}

impl Board {
    /// The widths and heights of a usual board.
    pub const USUAL_SIDES: RangeInclusive<usize> = 20..=49;
    /// The rocks drawn for each hundred cells of a usual board.
    pub const USUAL_ROCK_PERCENT: usize = 10;

    /// A usual board, made as the contest's server makes one.
    pub fn random(random: &mut Random) -> Self {
        let [width, height] = [(); 2].map(|()| random.random_range(Self::USUAL_SIDES));
        Self::random_with(width, height, Self::USUAL_ROCK_PERCENT, random)
    }

    /// A board on which `rock_percent` rocks are drawn for each hundred cells. A cell may be drawn twice,
    /// and two are always left for the first walls.
    ///
    /// # Panics
    /// If a side is over [`MAX_SIDE`], or there are fewer than two cells.
    pub fn random_with(width: usize, height: usize, rock_percent: usize, random: &mut Random) -> Self {
        let area = width * height;
        assert!(width.max(height) <= MAX_SIDE && area >= 2, "no board is {width} x {height}");
        let mut position = Position::filled(width, height, Cell::Free);
        let mut draw =
            || Point::new(random.random_range(0..width as i32), random.random_range(0..height as i32));
        for _ in 0..(area.saturating_mul(rock_percent) / 100).min(area - 2) {
            position[draw()] = Cell::Rock;
        }
        let first_walls = Seat::BOTH.map(|seat| {
            loop {
                let point = draw();
                if position[point] == Cell::Free {
                    position[point] = Cell::Wall(seat);
                    break point;
                }
            }
        });
        Self { position, first_walls }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.position.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.position.height()
    }

    /// What stands on each cell.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// All that the player in `seat` is told.
    pub fn start(&self, seat: Seat) -> Start {
        Start { width: self.width(), height: self.height(), wall: self.first_walls[seat.index()] }
    }

    /// The number of rocks.
    pub fn rocks(&self) -> usize {
        self.position.values().iter().filter(|&&cell| cell == Cell::Rock).count()
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        let (position, lines) = Position::read(text::lines(source))?;
        let line_of = |point: Point| lines[point.y as usize];
        let only_wall = |seat| {
            let mut walls = position.walls(seat);
            let (line, fault) = match (walls.next(), walls.next()) {
                (Some(wall), None) => return Ok(wall),
                (Some(wall), Some(extra)) => {
                    (line_of(extra), format!("a second `{seat}`, after the one on line {}", line_of(wall)))
                }
                (None, _) => (lines[lines.len() - 1], format!("the board ends with no `{seat}`")),
            };
            Err(ParseError::new(line, format!("{fault}; each player starts with exactly one wall")))
        };
        let first_walls = [only_wall(Seat::First)?, only_wall(Seat::Second)?];
        Ok(Self { position, first_walls })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.position.fmt(f)
    }
}
