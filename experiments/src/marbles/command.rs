//! `tiltyard marbles`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde_json::json;
use tiltyard_algos::marbles::{
    Board, Direction, ENGINES, Fastest, MarbleSymbol, Maze, Overrides, Simulation,
};
use tiltyard_reports::number::count;

use tiltyard_harness::command::Status;
use tiltyard_harness::command::{Common, choose};
use tiltyard_harness::input::Input;
use tiltyard_harness::output;

/// The search for a cycle stops after tilting this many cells: about a minute with `bitboard`.
const MOST_WORK: u64 = 2_000_000_000_000;
/// A tilt of a small board costs about as much as one of this many cells.
const LEAST_WORK: u64 = 4096;
/// The most cells that `--show steps` prints.
const MOST_SHOWN: u64 = 100_000_000;

/// Tilt a maze and count the marbles left
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltyard marbles maze.txt --show final
  tiltyard marbles grid.txt --marble O --tilts NWSE --repeat 1000000000 --show final")]
pub struct Args {
    /// The maze [default: standard input]
    file: Option<PathBuf>,
    /// The character that rolls; with `O`, the board has no holes
    #[arg(long, value_name = "CHARACTER", default_value_t)]
    marble: MarbleSymbol,
    /// The tilts to play, in place of the file's; the file may then be a bare grid
    #[arg(long, value_name = "NWSE", value_parser = Direction::read_all)]
    tilts: Option<Tilts>,
    /// The implementation, from `tiltyard list` [default: the fastest for this maze]
    #[arg(long, value_name = "NAME")]
    algo: Option<String>,
    /// Play the whole sequence of tilts N times, up to 10^18
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=10_u64.pow(18)))]
    repeat: Option<u64>,
    /// Print the board, or every board, before the count
    #[arg(long, value_name = "WHAT")]
    show: Option<Show>,
    /// Also write a page that plays the maze tilt by tilt
    #[arg(long, value_name = "FILE.html")]
    page: Option<PathBuf>,
}

/// One value, where clap would take a plain `Vec` for many.
type Tilts = Vec<Direction>;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Show {
    Final,
    Steps,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let named = args.algo.map(|name| choose(ENGINES.to_vec(), |engine| engine.name, &name)).transpose()?;
    let input = Input::read(args.file.as_deref())?;
    let overrides = Overrides { marble: args.marble, tilts: args.tilts };
    let mut maze = input.parse(|text| Maze::read(text, &overrides))?;
    let title = Path::new(&input.name).file_name().unwrap_or_default().to_string_lossy().into_owned();
    drop(input);
    maze.repeats = args.repeat.unwrap_or(maze.repeats);
    let start =
        || named.map_or_else(|| Box::new(Fastest::new(&maze)) as _, |engine| engine.start(&maze.board));
    let shows_steps = args.show == Some(Show::Steps);
    ensure!(
        !shows_steps || work(&maze, 16).saturating_mul(maze.repeats) <= MOST_SHOWN,
        "--show steps would print more than {} cells; use --show final",
        count(MOST_SHOWN)
    );

    let end = play(start(), &maze)?;
    if let Some(path) = args.page {
        let steps = steps(start(), &maze, MarbleSymbol::default());
        output::save_new(&[(path, super::page::maze_page(&title, steps, end.marbles()))])?;
    }
    let steps = || steps(start(), &maze, args.marble);
    if common.json {
        let boards = shows_steps.then(|| Vec::from_iter(steps().map(|(_, board)| board)));
        let board = args.show.map(|_| args.marble.write(&end));
        output::print_json(&json!({ "marbles": end.marbles(), "board": board, "steps": boards }))?;
        return Ok(Status::Done);
    }
    match args.show {
        Some(Show::Steps) => steps()
            .take_while(|_| !output::is_closed())
            .try_for_each(|(name, board)| output::print(format!("{name}\n{board}\n")))?,
        Some(Show::Final) => output::print(args.marble.write(&end))?,
        None => {}
    }
    output::print(end.marbles())?;
    Ok(Status::Done)
}

/// The cells that one repeat tilts, counting a board as at least `least` of them.
fn work(maze: &Maze, least: u64) -> u64 {
    maze.tilts.len() as u64 * least.max((maze.board.rows() * maze.board.columns()) as u64)
}

fn play(mut simulation: Box<dyn Simulation>, maze: &Maze) -> Result<Board> {
    /// The work between two looks at the progress bar, which a quick job never makes.
    const STRIDE: u64 = 100_000_000;
    let each = work(maze, LEAST_WORK).max(1);
    let bar = std::cell::LazyCell::new(|| {
        output::progress("tilts", maze.tilts.len() as u64 * maze.repeats.min(MOST_WORK.div_ceil(each)))
    });
    if maze.repeats == 1 {
        for (earlier, tilts) in
            maze.tilts.chunks((STRIDE * maze.tilts.len() as u64 / each).max(1) as usize).enumerate()
        {
            simulation.tilt(tilts);
            if earlier > 0 {
                bar.inc(tilts.len() as u64);
            }
        }
        return Ok(simulation.board());
    }
    let mut spent = 0;
    let mut go_on = || {
        spent += each;
        if spent % STRIDE < each {
            bar.set_position(spent / each * maze.tilts.len() as u64);
        }
        spent < MOST_WORK
    };
    simulation.repeat(&maze.tilts, maze.repeats, &mut go_on).map_err(|gave_up| {
        anyhow!(
            "{gave_up}, which is the limit for a maze of this size; ask for no more than that with --repeat"
        )
    })?;
    Ok(simulation.board())
}

/// The board at the start and after each tilt, with a caption.
fn steps(
    mut simulation: Box<dyn Simulation>,
    maze: &Maze,
    marble: MarbleSymbol,
) -> impl Iterator<Item = (String, String)> {
    let tilted = (1..).zip(maze.played()).map(move |(number, tilt): (u64, _)| {
        simulation.tilt(&[tilt]);
        (format!("Tilt {number}, {}", tilt.name()), marble.write(&simulation.board()))
    });
    std::iter::once(("Start".to_owned(), marble.write(&maze.board))).chain(tilted)
}
