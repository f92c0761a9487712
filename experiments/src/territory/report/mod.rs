//! The games of the main report: how strong the built-in bots are, where, and why.
//!
//! Each question is a tournament with a record file of its own. The bots and their settings come from the
//! registry, and the last bot there, the strongest, is the one that is taken apart.
//!
//! That bot's thinking is nearly all of the time, and small differences take hundreds of games to show. So it
//! thinks in full only where the question is what thinking buys, and the close questions get the most games.

mod terrain;
mod terrain_page;
mod variants;

use std::path::Path;

use anyhow::Result;
use rand::RngExt;
use tiltyard_algos::territory::bots::{BUILTINS, Role, Spec};
use tiltyard_algos::territory::{Board, TerritoryScore};
use tiltyard_algos::{Problem, derive_seed, random};
use tiltyard_harness::arena::{Bot, GAMES, Pairings, Summary, Tournament, add_round_robin};
use tiltyard_harness::records::Folder;
use tiltyard_harness::{Draft, ReportOptions, ReportPart, interrupt, output};

use super::boards::Boards;
use super::game::Territory;

pub const PART: ReportPart = ReportPart { run: play, draw };

/// A round robin on boards of many sizes and rock densities.
const TERRAIN: &str = "terrain";
/// The best of the other bots, against the strongest at several efforts.
const EFFORT: &str = "effort";
/// The strongest bot at a low effort, against copies of itself that each lack one part.
const PARTS: &str = "parts";

fn draw(draft: &mut Draft, folder: &Folder) -> Result<()> {
    type Add = fn(&mut Draft, &Path) -> Result<()>;
    let parts: [(&str, Add); 4] = [
        (GAMES, add_round_robin::<Territory>),
        (TERRAIN, terrain_page::add),
        (EFFORT, variants::add_effort),
        (PARTS, variants::add_parts),
    ];
    let mut recorded = parts.into_iter().filter(|(name, _)| folder.records(name).exists());
    recorded.try_for_each(|(name, add)| add(draft, &folder.records(name)))
}

fn play(folder: &Folder, &ReportOptions { games, seed, ref failed }: &ReportOptions) -> Result<()> {
    if failed.iter().any(|problem| problem == TerritoryScore::NAME) {
        output::note("no games are played, since they are scored by an implementation of territory-score");
        return Ok(());
    }
    output::note("playing the bots");
    let mut all: Vec<Spec> = BUILTINS.iter().map(Spec::new).collect();
    let Some(strongest) = all.pop() else { return Ok(()) };
    let hurried = at_effort(&strongest, 6).unwrap_or_else(|| strongest.clone());
    all.push(hurried.clone());
    let run = |name, specs: &[Spec], pairings, boards, games| -> Result<()> {
        if specs.len() > 1 {
            let bots = specs.iter().cloned().map(Bot::builtin).collect();
            let mut tournament = Tournament::new(Territory(boards), bots, games, seed);
            tournament.pairings = pairings;
            tournament.play(folder, name)?;
        }
        Ok(interrupt::check()?)
    };
    let gauntlet = |name, first: &Spec, others: Vec<Spec>, games| {
        run(name, &[vec![first.clone()], others].concat(), Pairings::Gauntlet, Boards::default(), games)
    };

    run(GAMES, &all, Pairings::RoundRobin, Boards::default(), games)?;
    // The simplest bot loses on any board, which would tell nothing.
    let varied = (0..games.div_ceil(2)).map(|board| varied_board(seed, board)).collect();
    run(TERRAIN, &all[1..], Pairings::RoundRobin, Boards::Fixed(varied), games)?;
    let standings = Summary::read::<Territory>(&folder.records(GAMES))?.standings;
    let best_other = standings.iter().find_map(|standing| all[..all.len() - 1].get(standing.bot));
    let efforts = [64, 16, 4, 1].into_iter().filter_map(|divisor| at_effort(&strongest, divisor));
    gauntlet(EFFORT, best_other.unwrap_or(&all[0]), efforts.collect(), games)?;
    // Copies of one bot are closely matched.
    gauntlet(PARTS, &hurried, without_each_part(&hurried), 2 * games)
}

/// From well below the usual sizes to a little above, and from no rocks to three times the usual.
fn varied_board(seed: u64, number: u64) -> Board {
    let mut random = random(derive_seed(!seed, number));
    let side = random.random_range(12..=52);
    let [width, height] = [(); 2].map(|()| random.random_range(side * 3 / 4..=side * 5 / 4));
    Board::random_with(width, height, random.random_range(0..=3 * Board::USUAL_ROCK_PERCENT), &mut random)
}

/// `bot` with its setting of effort at the default over `divisor`, if it has one that goes there.
fn at_effort(bot: &Spec, divisor: u32) -> Option<Spec> {
    let effort = bot.builtin().settings.iter().find(|setting| setting.role == Role::Effort)?;
    bot.clone().with(effort.name, effort.default / divisor).ok()
}

fn without_each_part(bot: &Spec) -> Vec<Spec> {
    let parts =
        bot.builtin().settings.iter().filter(|setting| setting.role == Role::Part && setting.default != 0);
    parts.filter_map(|part| bot.clone().with(part.name, 0).ok()).collect()
}
