//! Tries a bot on ordinary and awkward boards, for its author.

use std::time::Duration;

use anyhow::Result;
use tiltyard_algos::territory::{Board, Ending, Forfeit, Move, Outcome, Reason, Seat};
use tiltyard_harness::arena::{Bot, BotLimits, PlayerStats, board_seed};
use tiltyard_harness::output;

use super::boards::Boards;
use super::game::Territory;
use super::seats;

/// The bot has the `0` when it moves first, and the `1` when it moves second.
const AWKWARD: [(&str, Seat, &str); 5] = [
    ("the top left corner", Seat::First, "0....... ........ ...#.... ......1. ........"),
    ("the bottom right corner", Seat::Second, "..... .0... ..... ..#.. ..... ..... ..... ....1"),
    ("walled in by rocks", Seat::First, "...... ..#... .#0#.. ..#... .....1"),
    ("next to the opponent", Seat::Second, "....... ...#... ..01#.. ...#... ......."),
    ("a board of 2 x 3", Seat::First, "0. .. .1"),
];

/// One game of the test.
pub struct Trial {
    pub name: &'static str,
    pub board: Board,
    pub seat: Seat,
    pub outcome: Outcome,
    pub stats: PlayerStats,
}

/// It stops at the first forfeit.
pub struct ProtocolTest {
    pub trials: Vec<Trial>,
    /// Whether it also plays through a pipe. Only a bot without a fault is asked.
    pub flushes: Option<bool>,
    /// Whether the game that it forfeited goes well with a pipe in place of a terminal, or the reverse.
    pub passes_with_pipes_toggled: bool,
}

/// One game outside any tournament, with how each player behaved.
pub fn play_once(
    bots: [&Bot<Territory>; 2],
    board: &Board,
    limits: BotLimits,
    seed: u64,
) -> Result<(Outcome, Vec<PlayerStats>)> {
    let (mut outcome, stats) = Bot::play_once(&bots, limits, seed, |players| seats::play(board, players))?;
    if let Some((seat, forfeit)) = PlayerStats::out_of_memory(&stats) {
        outcome.ending = Ending::Forfeit(Seat::BOTH[seat], forfeit);
    }
    Ok((outcome, stats))
}

impl Trial {
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.outcome.forfeit().filter(|&(seat, _)| seat == self.seat).map(|(_, forfeit)| forfeit)
    }

    fn tried_a_wall(&self) -> bool {
        let turns = self.outcome.game.turns().iter();
        turns.skip(self.seat.index()).step_by(2).any(|turn| turn.played != Move::Pass)
    }
}

impl ProtocolTest {
    pub fn run(bot: &Bot<Territory>, limits: BotLimits, seed: u64) -> Result<Self> {
        let opponent = Bot::builtin("random".parse()?);
        let play = |limits, (name, seat, board): (&'static str, Seat, Board)| -> Result<Trial> {
            let bots = if seat == Seat::First { [bot, &opponent] } else { [&opponent, bot] };
            let (outcome, mut stats) = play_once(bots, &board, limits, seed)?;
            Ok(Trial { name, board, seat, outcome, stats: stats.swap_remove(seat.index()) })
        };
        let random = |index, width, height| {
            let rock_percent = Board::USUAL_ROCK_PERCENT;
            Boards::Random { width: [width; 2], height: [height; 2], rock_percent }
                .board(0, board_seed(seed, index))
        };
        let mut boards = vec![
            ("a wide board, moving first", Seat::First, random(0, 49, 20)),
            ("a tall board, moving second", Seat::Second, random(1, 20, 49)),
            ("the largest usual board", Seat::First, random(2, 49, 49)),
        ];
        for (name, seat, rows) in AWKWARD {
            boards.push((name, seat, rows.replace(' ', "\n").parse()?));
        }
        let small = boards[boards.len() - 1].clone();
        let mut test = Self { trials: Vec::new(), flushes: None, passes_with_pipes_toggled: false };
        let progress = output::progress("games", boards.len() as u64);
        for board in progress.wrap_iter(boards.into_iter()) {
            test.trials.push(play(limits, board.clone())?);
            if test.failure().is_some() {
                // Failing again as before shows that the wiring is the cause, and not luck.
                test.passes_with_pipes_toggled =
                    play(BotLimits { pipes: !limits.pipes, ..limits }, board.clone())?.forfeit().is_none()
                        && play(limits, board)?.forfeit().is_some();
                return Ok(test);
            }
        }
        if let Some(start_up) = test.longest(|stats| stats.start_up) {
            let start_ms = limits.start_ms.min(3 * start_up.as_millis() as u32);
            let trial = play(BotLimits { pipes: true, start_ms, ..limits }, small)?;
            test.flushes =
                trial.forfeit().map_or(Some(true), |it| (it.reason == Reason::Time).then_some(false));
        }
        Ok(test)
    }

    /// The game that the bot forfeited.
    pub fn failure(&self) -> Option<(&Trial, &Forfeit)> {
        self.trials.last().and_then(|trial| Some((trial, trial.forfeit()?)))
    }

    pub fn only_passes(&self) -> bool {
        self.failure().is_none() && !self.trials.iter().any(Trial::tried_a_wall)
    }

    pub fn longest(&self, time: fn(&PlayerStats) -> Option<Duration>) -> Option<Duration> {
        self.trials.iter().filter_map(|trial| time(&trial.stats)).max()
    }
}
