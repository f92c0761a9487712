//! Voronoi regions: for each free cell, whose walls are nearer through free cells.

mod bitboard;
mod flood;

use std::fmt::{self, Write};

use super::bitmap::Bitmap;
use super::{Point, Position, Seat, Snapshot, generate, planted, workloads};
use crate::{Dice, Problem, Property, Random, Rival, Scope, Workload};

/// The problem `territory-voronoi`.
///
/// ```
/// use tiltyard_algos::{Problem, territory::TerritoryVoronoi};
///
/// let case = "0...1#.".parse()?;
/// assert_eq!(TerritoryVoronoi::rivals()[0].solve(&case).to_string(), ".0=1...");
/// # Ok::<(), tiltyard_algos::text::ParseError>(())
/// ```
pub struct TerritoryVoronoi;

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
    claimed: [Bitmap; 2],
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

impl Problem for TerritoryVoronoi {
    const NAME: &'static str = "territory-voronoi";
    const SUMMARY: &'static str = "For each free cell, whose walls are nearer through free cells?";
    const OPERATION: &'static str = "position";

    type Case = Snapshot;
    type Answer = Regions;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::plain("flood", "a breadth-first search from each player's walls", |case: &Snapshot| {
                flood::regions(&case.0)
            }),
            Rival::plain(
                "bitboard",
                "grows both players' fronts a step at a time, 64 cells a word",
                |case: &Snapshot| bitboard::regions(&case.0),
            ),
        ]
    }

    fn generate(dice: &mut Dice, scope: Scope) -> Snapshot {
        generate::edgy(dice, scope)
    }

    fn smaller(case: &Snapshot) -> impl Iterator<Item = Snapshot> {
        case.smaller()
    }

    fn workloads() -> Vec<Workload<Self>> {
        workloads::all()
    }

    fn uniform(random: &mut Random) -> Snapshot {
        generate::uniform(random)
    }

    fn planted() -> Vec<Rival<Self>> {
        planted::dividers()
    }

    fn properties() -> Vec<Property<Self>> {
        vec![
            Property {
                law: "swapping the players swaps the regions",
                holds: |case, regions, solve| {
                    solve(&case.swapped()).claimed.iter().eq(regions.claimed.iter().rev())
                },
            },
            Property {
                law: "mirroring the board mirrors the regions",
                holds: |case, regions, solve| {
                    let mirrored = solve(&case.mirrored());
                    case.0.points().all(|point| mirrored.at(case.mirror(point)) == regions.at(point))
                },
            },
            Property {
                law: "turning rows into columns does the same to the regions",
                holds: |case, regions, solve| {
                    let turned = solve(&case.transposed());
                    case.0.points().all(|point| turned.at(Point::new(point.y, point.x)) == regions.at(point))
                },
            },
        ]
    }

    fn is_trivial(case: &Snapshot, _: &Regions) -> bool {
        case.is_trivial()
    }

    fn fits_contest(case: &Snapshot) -> bool {
        case.fits_contest()
    }
}
