//! Estimates each engine's time for a job, as a weighted sum of kinds of work.
//!
//! `cargo run --release --example fit-engines` times the engines and prints new weights for [`FITTED`].

use super::bitboard::Cuts;
use super::{Board, Cell};

/// An amount for each kind of work, or the nanoseconds that one unit of each takes.
pub type Work = [f64; 17];

/// The engines that can be chosen by default. Only the ratios between them matter.
#[rustfmt::skip]
pub const FITTED: [(&str, Work); 4] = [
    ("scan", [68.3, 0.0816, 4.01, 2.55, 0.0, 0.0, 0.0, 1.52, 0.828, 0.228, 5.67, 0.0, 0.0, 3.78, 0.0, 0.0, 0.0]),
    ("sweep", [190.0, 0.153, 34.1, 0.0, 0.676, 0.0, 1.57, 0.0, 8.46, 1.65, 0.0, 0.138, 0.0, 9.22, 0.0, 0.0991, 0.0]),
    ("segments", [562.0, 7.15, 18.0, 30.5, 0.0, 0.0, 13.9, 0.0, 0.746, 0.0178, 0.0653, 0.0, 0.319, 0.0, 0.0, 0.0, 0.0]),
    ("bitboard", [2170.0, 0.248, 0.447, 0.0517, 9.01, 60.0, 47.2, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.89, 3.39, 4.0]),
];

/// The work of preparing `board`, playing so many `tilts`, and giving the board back.
pub fn work(board: &Board, tilts: usize) -> Work {
    // A sample is enough, and counting them all would slow the shortest jobs down.
    let stride = board.cells.len().isqrt() / 2 * 2 + 3;
    let obstacles =
        board.cells.iter().step_by(stride).filter(|cell| matches!(cell, Cell::Wall | Cell::Hole)).count();
    // Stretches of floor along one axis.
    let runs = obstacles * stride + board.rows.midpoint(board.columns);
    let cuts = Cuts::of(board);
    let [rows, columns] = cuts.map_or([board.rows, board.columns], Cuts::size);
    let [rows, columns, cells, marbles, runs, tilts] =
        [rows, columns, board.cells.len(), board.marbles(), runs, tilts].map(|count| count as f64);
    let rolled = (marbles * cells / runs).min(cells);
    // `bitboard` works on blocks of 128 by 128 cells, a line of a block at a time.
    let [down, across] = [rows, columns].map(|side| (side / 128.0).ceil());
    let (lines, turning) = (across * rows + down * columns, down * across * rows.max(columns).min(80.0));
    // A stack has a cut in nearly every row.
    let cut = if cuts.is_some() { rows } else { 0.0 };
    let once = [1.0, cells, marbles, runs, lines, cut];
    let sorting = marbles * (marbles + 1.0).log2();
    let each = [
        1.0,
        cells,
        marbles,
        sorting,
        runs,
        rolled,
        rolled.min(4.0 * marbles),
        marbles.min(runs),
        lines,
        turning,
        cut,
    ];
    std::array::from_fn(|kind| once.get(kind).copied().unwrap_or_else(|| tilts * each[kind - once.len()]))
}

/// The name of the engine that should do `work` soonest, by these `weights`.
pub fn cheapest<'a>(weights: &[(&'a str, Work)], work: &Work) -> &'a str {
    let estimates = weights.iter().map(|(name, weights)| (*name, estimate(weights, work)));
    estimates.min_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |(name, _)| name)
}

/// In nanoseconds.
pub fn estimate(weights: &Work, work: &Work) -> f64 {
    weights.iter().zip(work).map(|(weight, amount)| weight * amount).sum()
}
