//! The boards of a tournament, and the options that choose them.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use tiltyard_algos::territory::{Board, MAX_SIDE};
use tiltyard_harness::input::Input;
use tiltyard_harness::records::Digest;

/// Fixed boards are written into the records' header.
const MOST_FIXED_CELLS: usize = 4_000_000;
const USUAL_SIDES: [usize; 2] = [*Board::USUAL_SIDES.start(), *Board::USUAL_SIDES.end()];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Boards {
    /// Each side is drawn between its least and its most.
    Random { width: [usize; 2], height: [usize; 2], rock_percent: usize },
    /// These boards, in turn.
    Fixed(#[serde(with = "board_texts")] Vec<Board>),
}

#[derive(clap::Args)]
#[command(next_help_heading = "Boards")]
pub struct BoardOptions {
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

impl BoardOptions {
    pub fn boards(&self) -> Result<Boards> {
        if self.board.is_empty() {
            let [width, height] = self.size.unwrap_or([USUAL_SIDES; 2]);
            return Ok(Boards::Random { width, height, rock_percent: self.rocks.into() });
        }
        let (mut boards, mut seen, mut cells) = (Vec::new(), std::collections::HashSet::new(), 0);
        for file in &self.board {
            let board: Board = Input::read(Some(file))?.parse(str::parse)?;
            cells += board.width() * board.height();
            ensure!(cells <= MOST_FIXED_CELLS, "the boards hold over {MOST_FIXED_CELLS} cells in all");
            // A board that is given twice is no more evidence.
            if seen.insert(board.to_string()) {
                boards.push(board);
            }
        }
        Ok(Boards::Fixed(boards))
    }
}

fn parse_size(text: &str) -> Result<[[usize; 2]; 2], String> {
    let side = |text: &str| {
        let (least, most) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
        Some([least.trim().parse().ok()?, most.trim().parse().ok()?])
    };
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (side(width), side(height)) {
        (Some(width), Some(height)) if is_possible(width, height) => Ok([width, height]),
        _ => Err(format!(
            "a size is like 30, 40x25 or 20-49, with sides up to {MAX_SIDE} and two cells or more"
        )),
    }
}

fn is_possible(width: [usize; 2], height: [usize; 2]) -> bool {
    [width, height].iter().all(|&[least, most]| (1..=most).contains(&least) && most <= MAX_SIDE)
        && width[0] * height[0] >= 2
}

impl Boards {
    /// False only for damaged records.
    pub fn can_be_made(&self) -> bool {
        match *self {
            Self::Random { width, height, rock_percent } => is_possible(width, height) && rock_percent <= 100,
            Self::Fixed(ref boards) => !boards.is_empty(),
        }
    }

    /// Board number `index`, whose own seed is `seed`.
    pub fn board(&self, index: usize, seed: u64) -> Board {
        match self {
            Self::Fixed(boards) => boards[index % boards.len()].clone(),
            Self::Random { width, height, rock_percent } => {
                let mut random = tiltyard_algos::random(seed);
                let [width, height] = [width, height].map(|&[least, most]| random.random_range(least..=most));
                Board::random_with(width, height, *rock_percent, &mut random)
            }
        }
    }
}

impl Default for Boards {
    /// As the contest's server makes them.
    fn default() -> Self {
        Self::Random { width: USUAL_SIDES, height: USUAL_SIDES, rock_percent: Board::USUAL_ROCK_PERCENT }
    }
}

impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = |&[least, most]: &[usize; 2]| {
            if least == most { least.to_string() } else { format!("{least}-{most}") }
        };
        match self {
            Self::Random { width, height, rock_percent } => {
                write!(f, "random boards of {} x {} with {rock_percent}% rocks", side(width), side(height))
            }
            Self::Fixed(boards) => {
                let digest = Digest::of(boards.iter().map(Board::to_string).collect::<String>());
                write!(f, "{} given boards (digest {:08x})", boards.len(), digest.0 >> 32)
            }
        }
    }
}

mod board_texts {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use tiltyard_algos::territory::Board;

    pub fn serialize<S: Serializer>(boards: &[Board], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(boards.iter().map(Board::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Board>, D::Error> {
        Vec::<String>::deserialize(from)?.iter().map(|text| text.parse().map_err(D::Error::custom)).collect()
    }
}
