//! `tiltyard scrabble moves`.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use serde::Serialize;
use tiltyard_algos::scrabble::moves::{Algo, Generator, Move, Overrides, Position, PositionFile};
use tiltyard_algos::scrabble::{Rack, Tiles};
use tiltyard_algos::text::{printable, quote};

use super::{Common, ListFlag, choose};
use tiltyard_harness::input::Input;
use tiltyard_harness::output;

/// Positions that each thread answers before any is printed. It keeps memory flat however many there are.
const BATCH: usize = 32;

/// Print the legal moves in each position, best first
#[derive(clap::Args)]
#[command(after_help = "Example:
  echo '15/15/15/15/15/15/15/7JEU5/15/15/15/15/15/15/15 AEINRS?/' | tiltyard scrabble moves --top 5")]
pub struct Args {
    /// CGP lines, or grids: 15 rows of capitals, dots and lower case for blanks, then the rack
    /// [default: standard input]
    file: Option<PathBuf>,
    /// Only the N best moves [default: all]
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// The rack to play, in place of the file's; `?` is a blank
    #[arg(long, value_name = "LETTERS", value_parser = |text: &str| text.parse().and_then(Position::check_rack))]
    rack: Option<Rack>,
    #[command(flatten)]
    list: ListFlag,
    /// Whose letter values count: french or english [default: as a CGP line says, or french]
    #[arg(long, value_name = "LANGUAGE")]
    tiles: Option<Tiles>,
    /// The implementation [default: the fastest for so many positions]
    #[arg(long, value_name = "NAME")]
    algo: Option<String>,
}

pub fn run(Args { file, top, rack, list, tiles, algo }: Args, common: &Common) -> Result<()> {
    let algo = algo.map(|name| choose(Algo::ALL.to_vec(), |algo| algo.name, &name)).transpose()?;
    let paths = [list.list.as_deref(), file.as_deref().or(Some(Path::new("-")))];
    ensure!(paths != [Some(Path::new("-")); 2], "the list and the positions cannot both be standard input");
    let positions = read_positions(file.as_deref(), Overrides { rack, tiles }, &list)?;
    let generator =
        algo.unwrap_or(Algo::fastest_for(positions.len())).build(&list.read(tiles.unwrap_or_default())?);

    let answer = |(number, &(position, tiles)): (usize, &(Position, Tiles))| {
        let moves = top_moves(&*generator, &position, tiles, top);
        Ok(match positions.len() {
            _ if common.json => json(&moves, tiles)?,
            1 => {
                let picture = position.board().picture(moves.first(), tiles);
                format!("{picture}\n\nrack {}\n{}", position.rack(), table(&moves, tiles)?)
            }
            _ => {
                let gap = if number == 0 { "" } else { "\n" };
                format!("{gap}position {}, rack {}\n{}", number + 1, position.rack(), table(&moves, tiles)?)
            }
        })
    };
    if let [position] = &positions[..] {
        return Ok(output::print(answer((0, position))?)?);
    }
    let progress = output::progress("positions", positions.len() as u64);
    let size = BATCH * rayon::current_num_threads();
    for (first, batch) in (0..).step_by(size).zip(positions.chunks(size)).take_while(|_| !output::is_closed())
    {
        let numbered = (first..first + batch.len()).into_par_iter().zip(batch);
        let answers = numbered.map(answer).inspect(|_| progress.inc(1)).collect::<Result<Vec<String>>>()?;
        progress.suspend(|| output::print(answers.join("\n")))?;
    }
    Ok(())
}

/// Refuses a file that asks for other words than the embedded ones, unless there is a `list`.
fn read_positions(
    file: Option<&Path>,
    overrides: Overrides,
    list: &ListFlag,
) -> Result<Vec<(Position, Tiles)>> {
    let input = Input::read(file)?;
    let PositionFile { positions, lexicon, title } =
        input.parse(|text| PositionFile::read(text, overrides))?;
    let name = printable(&input.name);
    if let Some(title) = title.as_deref().map(quote) {
        output::note(format_args!("note: {name}: skipped the title above the first position, {title}"));
    }
    let english = overrides.tiles.is_none() && positions.iter().any(|&(_, tiles)| tiles == Tiles::English);
    match (lexicon.as_deref().map(quote), &list.list) {
        (Some(lexicon), None) => {
            bail!("{name} is played with the lexicon {lexicon}, which is not embedded; give it with --list")
        }
        (Some(lexicon), Some(_)) => {
            output::note(format_args!("note: {name}: --list stands for the lexicon {lexicon}"))
        }
        (None, None) if english => {
            bail!("{name} says `ld english`, but the embedded list is French; give your own with --list")
        }
        (None, _) => {}
    }
    Ok(positions)
}

fn top_moves(
    generator: &dyn Generator,
    position: &Position,
    tiles: Tiles,
    top: Option<NonZeroUsize>,
) -> Vec<Move> {
    let top = top.map_or(usize::MAX, NonZeroUsize::get);
    if top == 1 {
        return generator.best(position, tiles).into_iter().collect();
    }
    let mut moves = generator.all(position, tiles);
    if top < moves.len() {
        moves.select_nth_unstable(top);
        moves.truncate(top);
    }
    moves.sort_unstable();
    moves
}

fn table(moves: &[Move], tiles: Tiles) -> Result<String> {
    let Some(width) = moves.iter().map(|play| play.word.letters().len().max(4)).max() else {
        return Ok("no legal move".to_owned());
    };
    let mut table = format!("at   {:width$}  score", "word");
    for Move { place, word, score } in moves {
        write!(table, "\n{:3}  {word:width$}  {score:5}", place.name(tiles))?;
    }
    Ok(table)
}

fn json(moves: &[Move], tiles: Tiles) -> Result<String> {
    #[derive(Serialize)]
    struct Document<'a> {
        moves: Vec<Entry<'a>>,
    }
    #[derive(Serialize)]
    struct Entry<'a> {
        at: String,
        word: &'a str,
        score: u32,
    }
    let entries = moves.iter().map(|play| Entry {
        at: play.place.name(tiles),
        word: play.word.as_str(),
        score: play.score,
    });
    Ok(serde_json::to_string(&Document { moves: entries.collect() })?)
}
