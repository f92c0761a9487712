//! Voronoi regions: for each free cell, whose walls are nearer through free cells.

pub(super) mod bitboard;
pub(super) mod flood;
mod tiles;

use std::fmt::{self, Write};

use super::bitmap::Bitmap;
use super::{Point, Position, Seat};

/// Whose walls are nearest to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nearest {
    /// One player's: `0` or `1`
    Player(Seat),
    /// Both are equally near: `=`
    Tie,
    /// Neither reaches it, or it is not free: `.`
    Neither,
}

/// The [`Nearest`] of every cell. It is shown as rows of their characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    width: usize,
    height: usize,
    /// For each player, the cells that it reaches no later than the other.
    pub(super) claimed: [Bitmap; 2],
}

impl Regions {
    /// The regions of `position` in which each cell is `nearest(point)`.
    pub fn from_fn(position: &Position, mut nearest: impl FnMut(Point) -> Nearest) -> Self {
        let (width, height) = (position.width(), position.height());
        let mut claimed = [(); 2].map(|()| Bitmap::empty(width, height));
        for point in position.points() {
            match nearest(point) {
                Nearest::Player(seat) => claimed[seat.index()].insert(point),
                Nearest::Tie => claimed.iter_mut().for_each(|cells| cells.insert(point)),
                Nearest::Neither => {}
            }
        }
        Self { width, height, claimed }
    }

    /// Whose walls are nearest to `point`, which must be on the board.
    pub fn at(&self, point: Point) -> Nearest {
        match self.claimed.each_ref().map(|cells| cells.contains(point)) {
            [true, true] => Nearest::Tie,
            [true, false] => Nearest::Player(Seat::First),
            [false, true] => Nearest::Player(Seat::Second),
            [false, false] => Nearest::Neither,
        }
    }
}

impl fmt::Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for y in 0..self.height as i32 {
            if y > 0 {
                f.write_char('\n')?;
            }
            for x in 0..self.width as i32 {
                f.write_char(match self.at(Point::new(x, y)) {
                    Nearest::Player(Seat::First) => '0',
                    Nearest::Player(Seat::Second) => '1',
                    Nearest::Tie => '=',
                    Nearest::Neither => '.',
                })?;
            }
        }
        Ok(())
    }
}
