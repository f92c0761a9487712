//! The flags that the commands which play games share.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use tiltyard_algos::territory::{Board, MAX_SIDE};

use crate::arena::{Boards, Clock};
use crate::input::Input;

const HOUR_MS: i64 = 3_600_000;
/// Fixed boards are written into the records' header.
const MOST_FIXED_CELLS: usize = 4_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Boards")]
pub struct BoardFlags {
    /// A board of `.`, `#`, `0` and `1` in place of random ones; repeat it for several, used in turn
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "rocks"])]
    board: Vec<PathBuf>,
    /// The sides of random boards: 30, 40x25, or ranges such as 20-49 and 10-20x30-40 [default: 20-49]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[[usize; 2]; 2]>,
    /// Rocks drawn for each hundred cells
    #[arg(long, value_name = "PERCENT", default_value_t = Board::USUAL_ROCK_PERCENT as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=100))]
    rocks: u8,
}

impl BoardFlags {
    pub fn boards(&self) -> Result<Boards> {
        if self.board.is_empty() {
            let [width, height] =
                self.size.unwrap_or([[*Board::USUAL_SIDES.start(), *Board::USUAL_SIDES.end()]; 2]);
            return Ok(Boards::Random { width, height, rock_percent: self.rocks.into() });
        }
        let (mut boards, mut cells) = (Vec::new(), 0);
        for file in &self.board {
            let board: Board = Input::read(Some(file))?.parse(str::parse)?;
            cells += board.width() * board.height();
            ensure!(cells <= MOST_FIXED_CELLS, "the boards hold over {MOST_FIXED_CELLS} cells in all");
            boards.push(board);
        }
        Ok(Boards::Fixed(boards))
    }
}

fn parse_size(text: &str) -> Result<[[usize; 2]; 2], String> {
    let side = |text: &str| {
        let (least, most) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
        let [least, most] = [least.trim().parse().ok()?, most.trim().parse().ok()?];
        ((1..=most).contains(&least) && most <= MAX_SIDE).then_some([least, most])
    };
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (side(width), side(height)) {
        (Some(width), Some(height)) if width[0] * height[0] >= 2 => Ok([width, height]),
        _ => Err(format!(
            "a size is like 30, 40x25 or 20-49, with sides up to {MAX_SIDE} and two cells or more"
        )),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct ClockFlags {
    /// A program's time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Clock::default().move_ms)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=HOUR_MS))]
    move_ms: u32,
    /// Extra time for its first move, to start up
    #[arg(long, value_name = "MS", default_value_t = Clock::default().start_ms)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=HOUR_MS))]
    start_ms: u32,
    /// Hear programs through a pipe, not a pseudo-terminal: faster, but they must flush each move
    #[arg(long)]
    pipes: bool,
}

impl ClockFlags {
    pub fn clock(&self) -> Clock {
        Clock { move_ms: self.move_ms, start_ms: self.start_ms, pipes: self.pipes }
    }
}
