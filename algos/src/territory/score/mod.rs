//! The final scores of a position: the free cells that one player reaches and the other does not.

mod bitboard;
mod flood;
mod union_find;

use std::fmt;

pub(super) use bitboard::scores as fastest;
pub(super) use flood::owners;

use super::{Snapshot, generate, planted, workloads};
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

/// Each player's score, by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scores(pub [usize; 2]);

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.0[0], self.0[1])
    }
}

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
                |case: &Snapshot| flood::scores(&case.0),
            ),
            Rival::plain(
                "union-find",
                "joins free cells into regions, then asks who touches each",
                |case: &Snapshot| union_find::scores(&case.0),
            ),
            Rival::plain("bitboard", "fills whole runs of a 64-cell row at once", |case: &Snapshot| {
                bitboard::scores(&case.0)
            }),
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
        planted::scorers()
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
