//! The case of both Territory problems: a position under a line with its size.

use std::fmt;
use std::str::FromStr;

use super::{Board, Cell, Point, Position};
use crate::shrink::cuts;
use crate::text::{self, ParseError};

/// A position to score, or to divide into Voronoi regions. Either player may have any number of walls,
/// anywhere.
///
/// ```text
/// 4 2      width, then height; this line may be left out
/// .0.1
/// .0#.
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot(pub Position);

impl Snapshot {
    pub(super) fn fits_contest(&self) -> bool {
        self.0.width().max(self.0.height()) <= *Board::USUAL_SIDES.end()
    }

    /// Whether there is no free cell, or a player has no wall.
    pub(super) fn is_trivial(&self) -> bool {
        Cell::ALL.iter().any(|cell| *cell != Cell::Rock && !self.0.values().contains(cell))
    }

    /// With the players swapped.
    pub(super) fn swapped(&self) -> Self {
        self.redrawn(|point| match self.0[point] {
            Cell::Wall(seat) => Cell::Wall(seat.other()),
            other => other,
        })
    }

    /// Where `point` goes when left and right change places.
    pub(super) fn mirror(&self, point: Point) -> Point {
        Point::new(self.0.width() as i32 - 1 - point.x, point.y)
    }

    pub(super) fn mirrored(&self) -> Self {
        self.redrawn(|point| self.0[self.mirror(point)])
    }

    /// With rows for columns.
    pub(super) fn transposed(&self) -> Self {
        Self(Position::from_fn(self.0.height(), self.0.width(), |Point { x, y }| self.0[Point::new(y, x)]))
    }

    /// Fewer rows, fewer columns, then stretches of plainer cells: rocks for walls, free cells for both.
    pub(super) fn smaller(&self) -> impl Iterator<Item = Self> {
        let (width, height) = (self.0.width(), self.0.height());
        let skip = |at: i32, cut: &std::ops::Range<usize>| {
            if (at as usize) < cut.start { at } else { at + cut.len() as i32 }
        };
        let rows = cuts(height).skip(1).map(move |cut| {
            Position::from_fn(width, height - cut.len(), |at| self.0[Point::new(at.x, skip(at.y, &cut))])
        });
        let columns = cuts(width).skip(1).map(move |cut| {
            Position::from_fn(width - cut.len(), height, |at| self.0[Point::new(skip(at.x, &cut), at.y)])
        });
        let plainer = [Cell::Free, Cell::Rock].into_iter().flat_map(move |plain| {
            let changes = move |cell: Cell| cell != Cell::Free && cell != plain;
            let points: Vec<Point> = self.0.points().filter(|&point| changes(self.0[point])).collect();
            cuts(points.len()).map(move |cut| {
                let mut position = self.0.clone();
                points[cut].iter().for_each(|&point| position[point] = plain);
                position
            })
        });
        rows.chain(columns).chain(plainer).map(Self)
    }

    fn redrawn(&self, cell: impl FnMut(Point) -> Cell) -> Self {
        Self(Position::from_fn(self.0.width(), self.0.height(), cell))
    }
}

impl FromStr for Snapshot {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        let mut lines = text::lines(source).peekable();
        let size = lines.peek().and_then(|&(line, words)| {
            let (width, height) = words.split_once([' ', '\t', ','])?;
            Some((
                line,
                width.parse::<usize>().ok()?,
                height.trim_start_matches([' ', '\t', ',']).parse().ok()?,
            ))
        });
        let (position, _) = Position::read(lines.skip(usize::from(size.is_some())))?;
        let found = (position.width(), position.height());
        match size {
            Some((line, width, height)) if (width, height) != found => Err(ParseError::new(
                line,
                format!(
                    "this promises a width of {width} and a height of {height}, but the board is {} wide and {} high",
                    found.0, found.1
                ),
            )),
            _ => Ok(Self(position)),
        }
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}\n{}", self.0.width(), self.0.height(), self.0)
    }
}
