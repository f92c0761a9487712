//! Deliberately wrong implementations, from shallow to deep, with which the fuzzers are measured.
//!
//! Each shallow one is the same breadth-first search with one mistake in it.

use std::array;
use std::cmp::Ordering;
use std::collections::VecDeque;

use rand::RngExt;

use super::score::{self, Scores};
use super::voronoi::{Nearest, Regions};
use super::{Cell, Grid, Point, Position, Seat, Snapshot};
use crate::{Problem, Random, Rival};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Diagonal,
    RowWraps,
    CarryLost,
    TooFewRounds,
    ByteScore,
    ThroughRocks,
    TieToFirst,
    ByteDistance,
    ShortQueue,
}

pub fn scorers<P: Problem<Case = Snapshot, Answer = Scores>>() -> Vec<Rival<P>> {
    let bug = |name, idea, mistake| Rival::plain(name, idea, move |case: &Snapshot| scores(&case.0, mistake));
    vec![
        bug("diagonal-reach", "slips between obstacles that touch at a corner", Mistake::Diagonal),
        bug("row-wraps", "steps from the end of a row to the start of the next", Mistake::RowWraps),
        bug("too-few-rounds", "stops growing after width + height rounds", Mistake::TooFewRounds),
        bug("byte-score", "counts in a byte, which overflows at 256", Mistake::ByteScore),
        bug("carry-lost", "loses the carry from column 63 to column 64", Mistake::CarryLost),
    ]
}

/// Right on every position but those with a rare trigger, which is drawn from `random`.
pub fn deep_scorers<P: Problem<Case = Snapshot, Answer = Scores>>(random: &mut Random) -> Vec<Rival<P>> {
    let pattern: [[Cell; 4]; 4] =
        array::from_fn(|_| array::from_fn(|_| Cell::ALL[random.random_range(0..4)]));
    let fatal = random.random_range(300..=1500);
    vec![
        Rival::plain(
            "pattern-4x4",
            "is wrong if the board holds one 4 x 4 pattern of cells",
            move |case: &Snapshot| {
                let (position, Scores([first, second])) = (&case.0, score::bitboard::scores(&case.0));
                let cell = |at: Point, x, y| position.get(Point::new(at.x + x as i32, at.y + y as i32));
                let is_at = |at| (0..4).all(|y| (0..4).all(|x| cell(at, x, y) == Some(pattern[y][x])));
                Scores([first + usize::from(position.points().any(is_at)), second])
            },
        ),
        Rival::plain("exact-score", "is wrong at one score from 300 to 1,500", move |case: &Snapshot| {
            Scores(score::bitboard::scores(&case.0).0.map(|score| if score == fatal { 0 } else { score }))
        }),
    ]
}

pub fn voronoi_bugs<P: Problem<Case = Snapshot, Answer = Regions>>() -> Vec<Rival<P>> {
    let bug =
        |name, idea, mistake| Rival::plain(name, idea, move |case: &Snapshot| regions(&case.0, mistake));
    vec![
        bug("tie-to-first", "gives a tie to the first player", Mistake::TieToFirst),
        bug("through-rocks", "measures distances through rocks", Mistake::ThroughRocks),
        bug("short-queue", "drops cells when its queue holds a perimeter's worth", Mistake::ShortQueue),
        bug("byte-distance", "keeps distances in a byte, which overflows at 256", Mistake::ByteDistance),
    ]
}

fn scores(position: &Position, mistake: Mistake) -> Scores {
    let reach = Seat::BOTH.map(|seat| distances(position, seat, mistake));
    Scores(Seat::BOTH.map(|seat| {
        let (own, other) = (reach[seat.index()].values(), reach[seat.other().index()].values());
        let score = own.iter().zip(other).filter(|(own, other)| own.is_some() && other.is_none()).count();
        if mistake == Mistake::ByteScore { score % 256 } else { score }
    }))
}

fn regions(position: &Position, mistake: Mistake) -> Regions {
    let [first, second] = Seat::BOTH.map(|seat| distances(position, seat, mistake));
    Regions::from_fn(position, |point| match (first[point], second[point]) {
        _ if position[point] != Cell::Free => Nearest::Neither,
        (None, None) => Nearest::Neither,
        (first, second) => match first.unwrap_or(usize::MAX).cmp(&second.unwrap_or(usize::MAX)) {
            Ordering::Equal if mistake != Mistake::TieToFirst => Nearest::Tie,
            Ordering::Less | Ordering::Equal => Nearest::Player(Seat::First),
            Ordering::Greater => Nearest::Player(Seat::Second),
        },
    })
}

fn distances(position: &Position, seat: Seat, mistake: Mistake) -> Grid<Option<usize>> {
    let (width, height) = (position.width(), position.height());
    let mut distances = Grid::filled(width, height, None);
    let mut queue: VecDeque<_> = position.walls(seat).map(|wall| (wall, 0)).collect();
    while let Some((point, distance)) = queue.pop_front() {
        if mistake == Mistake::TooFewRounds && distance == width + height {
            break;
        }
        for next in steps(point, width as i32, mistake) {
            let passable = match position.get(next) {
                Some(Cell::Free) => true,
                Some(Cell::Rock) => mistake == Mistake::ThroughRocks,
                _ => false,
            };
            if passable && distances[next].is_none() {
                let distance =
                    if mistake == Mistake::ByteDistance { (distance + 1) % 256 } else { distance + 1 };
                distances[next] = Some(distance);
                if mistake != Mistake::ShortQueue || queue.len() < 2 * (width + height) {
                    queue.push_back((next, distance));
                }
            }
        }
    }
    distances
}

fn steps(point: Point, width: i32, mistake: Mistake) -> impl Iterator<Item = Point> {
    let Point { x, y } = point;
    let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(dx, dy)| Point::new(x + dx, y + dy));
    (point.neighbours().into_iter())
        .chain(corners.into_iter().filter(move |_| mistake == Mistake::Diagonal))
        .filter(move |next| !(mistake == Mistake::CarryLost && x == 63 && next.x == 64))
        .map(move |next| match mistake {
            Mistake::RowWraps => Point::new(next.x.rem_euclid(width), next.y + next.x.div_euclid(width)),
            _ => next,
        })
}
