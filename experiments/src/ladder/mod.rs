//! The games of the main report: how strong the built-in bots are, where, and why.
//!
//! Each question is a contest with a record file of its own. The bots and their settings come from the
//! registry, and the last bot there, the strongest, is the one that is taken apart.

use anyhow::Result;
use rand::RngExt;
use tiltyard_algos::territory::Board;
use tiltyard_algos::territory::bots::{BUILTINS, Role, Spec};
use tiltyard_algos::{derive_seed, random};

use crate::arena::{Boards, Bot, Contest, GAMES, Pairings};
use crate::interrupt;
use crate::records::Folder;

/// A round robin on boards of many sizes and rock densities.
pub const TERRAIN: &str = "terrain";
/// The bot below the strongest, against the strongest at several efforts.
pub const EFFORT: &str = "effort";
/// The strongest bot, against copies of itself that each lack one part.
pub const PARTS: &str = "parts";

/// Plays every contest, with `games` for each pairing of the round robin and fewer for the others.
pub fn play(folder: &Folder, games: u64, seed: u64) -> Result<()> {
    let all: Vec<Spec> = BUILTINS.iter().map(Spec::new).collect();
    let [.., runner_up, strongest] = &all[..] else { return Ok(()) };
    let contest =
        |specs: &[Spec], games| Contest::new(specs.iter().cloned().map(Bot::builtin).collect(), games, seed);
    let gauntlet = |first: &Spec, others: Vec<Spec>, games| {
        let mut gauntlet = contest(&[std::slice::from_ref(first), &others].concat(), games);
        gauntlet.pairings = Pairings::Gauntlet;
        (!others.is_empty()).then_some(gauntlet)
    };
    // The simplest bot loses on any board, which would tell nothing.
    let mut terrain = contest(&all[usize::from(all.len() > 2)..], games);
    terrain.boards = Boards::Fixed((0..games.div_ceil(2)).map(|board| varied_board(seed, board)).collect());

    let contests = [
        (GAMES, Some(contest(&all, games))),
        (TERRAIN, Some(terrain)),
        (EFFORT, gauntlet(runner_up, at_each_effort(strongest), games)),
        (PARTS, gauntlet(strongest, without_each_part(strongest), games)),
    ];
    for (name, contest) in contests {
        contest.map(|contest| contest.play(folder, name)).transpose()?;
        interrupt::check()?;
    }
    Ok(())
}

/// From well below the usual sizes to a little above, and from no rocks to three times the usual.
fn varied_board(seed: u64, number: u64) -> Board {
    let mut random = random(derive_seed(!seed, number));
    let side = random.random_range(12..=52);
    let [width, height] = [(); 2].map(|()| random.random_range(side * 3 / 4..=side * 5 / 4));
    Board::random_with(width, height, random.random_range(0..=3 * Board::USUAL_ROCK_PERCENT), &mut random)
}

/// `bot` with its first setting of effort from a sixteenth of the default to twice the default.
fn at_each_effort(bot: &Spec) -> Vec<Spec> {
    let Some(effort) = bot.builtin().settings.iter().find(|setting| setting.role == Role::Effort) else {
        return Vec::new();
    };
    let sixteenths = [1, 4, 16, 32].map(|part| (effort.default * part / 16).max(*effort.range.start()));
    let values = std::collections::BTreeSet::from(sixteenths);
    values.into_iter().filter_map(|value| bot.clone().with(effort.name, value).ok()).collect()
}

fn without_each_part(bot: &Spec) -> Vec<Spec> {
    let parts =
        bot.builtin().settings.iter().filter(|setting| setting.role == Role::Part && setting.default != 0);
    parts.filter_map(|part| bot.clone().with(part.name, 0).ok()).collect()
}
