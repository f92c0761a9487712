//! Wrong ways to tilt, each a mistake that people make. They measure the fuzzers, and are never rivals.

use super::{Board, Cell, Direction, Marbles, Maze};
use crate::Rival;

pub(super) fn all() -> Vec<Rival<Marbles>> {
    let by_line = |name, idea, settle: fn(&mut [Cell], Direction)| {
        Rival::plain(name, idea, move |maze: &Maze| play(&maze.board, maze.played(), settle))
    };
    vec![
        by_line("wrong-order", "rolls the marbles in reading order, whichever way they go", |line, tilt| {
            let mut order: Vec<usize> = (0..line.len()).collect();
            order.sort_by_key(|&at| if tilt.is_backward() { at } else { line.len() - at });
            order.into_iter().for_each(|at| roll(line, at, Cell::Hole));
        }),
        by_line("hole-fills", "a hole takes one marble, and is floor after that", |line, _| {
            (0..line.len()).for_each(|at| roll(line, at, Cell::Free));
        }),
        by_line(
            "hole-through-wall",
            "forgets that a wall shields a marble from a hole beyond it",
            |line, tilt| {
                let beyond = line.iter_mut().skip_while(|cell| **cell != Cell::Hole);
                beyond.filter(|cell| **cell == Cell::Marble).for_each(|cell| *cell = Cell::Free);
                settle(line, tilt);
            },
        ),
        by_line(
            "forty-steps",
            "rolls a marble 40 cells at most, as the contest's boards allow",
            |line, _| {
                (0..line.len())
                    .for_each(|at| roll(&mut line[at.saturating_sub(40)..], at.min(40), Cell::Hole));
            },
        ),
        by_line("carry-at-64", "loses the carry between the words of a row, at column 64", |line, tilt| {
            let split = if tilt.is_backward() { 64.min(line.len()) } else { line.len().saturating_sub(64) };
            let (low, high) = line.split_at_mut(if tilt.is_vertical() { 0 } else { split });
            settle(low, tilt);
            settle(high, tilt);
        }),
        by_line("count-wraps-at-256", "counts the marbles of a run in one byte", |line, tilt| {
            settle(line, tilt);
            for run in line.split_mut(|&cell| cell != Cell::Marble) {
                let count = usize::from(run.len() as u8);
                run[count..].fill(Cell::Free);
            }
        }),
        Rival::plain(
            "skips-opposite",
            "takes north then south for south alone, holes or not",
            |maze: &Maze| {
                let tilts: Vec<Direction> = maze.played().collect();
                let last_of_each_axis =
                    tilts.chunk_by(|a, b| a.is_vertical() == b.is_vertical()).flat_map(<[_]>::last);
                play(&maze.board, last_of_each_axis.copied(), settle)
            },
        ),
        Rival::plain("thirty-two-tilts", "packs the tilts into one 64-bit word", |maze: &Maze| {
            let tilts = (0..maze.tilts.len()).map(|index| maze.tilts[index % 32]).collect();
            play(&maze.board, Maze { tilts, ..maze.clone() }.played(), settle)
        }),
        Rival::plain(
            "cycle-off-by-one",
            "plays one repeat too many when the rest is whole cycles",
            |maze: &Maze| {
                let mut seen = vec![maze.board.clone()];
                for played in 1..=maze.repeats as usize {
                    let board = play(&seen[played - 1], maze.tilts.iter().copied(), settle);
                    let left = maze.repeats as usize - played;
                    if let Some(first) =
                        seen.iter().position(|earlier| *earlier == board).filter(|_| left > 0)
                    {
                        let period = played - first;
                        return seen.swap_remove(first + (left % period).max(1) % period);
                    }
                    seen.push(board);
                }
                seen.swap_remove(maze.repeats as usize)
            },
        ),
    ]
}

/// The right board after `tilts`, by no rival: shrinking must work even when a rival hangs.
pub(super) fn tilted(board: &Board, tilts: &[Direction]) -> Board {
    play(board, tilts.iter().copied(), settle)
}

/// Hands `settle` each line of each tilt, with its low end first.
fn play(board: &Board, tilts: impl Iterator<Item = Direction>, settle: fn(&mut [Cell], Direction)) -> Board {
    tilts.fold(board.clone(), |board, tilt| {
        let mut lying = if tilt.is_vertical() { board.transposed() } else { board };
        for line in lying.cells.chunks_mut(lying.columns) {
            let face = if tilt.is_backward() { |_: &mut [Cell]| () } else { <[Cell]>::reverse };
            face(line);
            settle(line, tilt);
            face(line);
        }
        if tilt.is_vertical() { lying.transposed() } else { lying }
    })
}

fn settle(line: &mut [Cell], _: Direction) {
    (0..line.len()).for_each(|at| roll(line, at, Cell::Hole));
}

/// Rolls the marble at `at`, if there is one. A hole that takes it becomes `used_hole`.
fn roll(line: &mut [Cell], at: usize, used_hole: Cell) {
    if line[at] == Cell::Marble {
        line[at] = Cell::Free;
        match line[..at].iter().rposition(|&cell| cell != Cell::Free) {
            Some(hole) if line[hole] == Cell::Hole => line[hole] = used_hole,
            obstacle => line[obstacle.map_or(0, |obstacle| obstacle + 1)] = Cell::Marble,
        }
    }
}
