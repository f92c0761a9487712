//! Territory's two problems, each with its rivals and its laws.

use super::score::{self, Scores};
use super::voronoi::{self, Regions};
use super::{Point, Snapshot, generate, planted, workloads};
use crate::{Dice, Problem, Property, Random, Rival, Scope, Workload};

/// The problem `territory-score`.
///
/// ```
/// use tiltyard_algos::{Problem, territory::TerritoryScore};
///
/// let case = "..0.1.\n..0.1#".parse()?;
/// assert_eq!(TerritoryScore::rivals()[0].solve(&case).to_string(), "4 1");
/// # Ok::<(), tiltyard_algos::text::ParseError>(())
/// ```
pub struct TerritoryScore;

impl Problem for TerritoryScore {
    const NAME: &'static str = "territory-score";
    const SUMMARY: &'static str = "How many free cells can each player reach that the other cannot?";
    const OPERATION: &'static str = "position";

    type Case = Snapshot;
    type Answer = Scores;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::plain(
                "flood",
                "a flood fill from each player's walls, a cell at a time",
                |case: &Snapshot| score::flood::scores(&case.0),
            ),
            Rival::plain(
                "union-find",
                "joins free cells into regions, then asks who touches each",
                |case: &Snapshot| score::union_find::scores(&case.0),
            ),
            Rival::plain("bitboard", "fills whole runs of a 64-cell row at once", |case: &Snapshot| {
                score::bitboard::scores(&case.0)
            }),
        ]
    }

    fn generate(dice: &mut Dice, scope: Scope) -> Snapshot {
        generate::edge_leaning(dice, scope)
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
        planted::scorers()
    }

    fn deep(random: &mut Random) -> Vec<Rival<Self>> {
        planted::deep_scorers(random)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Snapshot> {
        generate::from_bytes(bytes)
    }

    fn properties() -> Vec<Property<Self>> {
        vec![
            Property {
                law: "swapping the players swaps the scores",
                holds: |case, &Scores([first, second]), solve| solve(&case.swapped()).0 == [second, first],
            },
            Property {
                law: "mirroring the board changes no score",
                holds: |case, scores, solve| solve(&case.mirrored()) == *scores,
            },
            Property {
                law: "turning rows into columns changes no score",
                holds: |case, scores, solve| solve(&case.transposed()) == *scores,
            },
        ]
    }

    fn is_trivial(case: &Snapshot, _: &Scores) -> bool {
        case.is_trivial()
    }

    fn fits_contest(case: &Snapshot) -> bool {
        case.fits_contest()
    }
}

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

impl Problem for TerritoryVoronoi {
    const NAME: &'static str = "territory-voronoi";
    const SUMMARY: &'static str = "For each free cell, whose walls are nearer through free cells?";
    const OPERATION: &'static str = "position";

    type Case = Snapshot;
    type Answer = Regions;

    fn rivals() -> Vec<Rival<Self>> {
        vec![
            Rival::plain("flood", "a breadth-first search from each player's walls", |case: &Snapshot| {
                voronoi::flood::regions(&case.0)
            }),
            Rival::plain(
                "bitboard",
                "grows both players' fronts a step at a time, 64 cells a word",
                |case: &Snapshot| voronoi::bitboard::regions(&case.0),
            ),
        ]
    }

    fn generate(dice: &mut Dice, scope: Scope) -> Snapshot {
        generate::edge_leaning(dice, scope)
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
        planted::voronoi_bugs()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Snapshot> {
        generate::from_bytes(bytes)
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
