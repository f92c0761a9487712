//! Tries a bot on ordinary and awkward boards, for its author.

use std::time::Duration;

use anyhow::Result;
use tiltyard_algos::territory::{Board, Forfeit, Move, Reason, Seat};

use super::table::Conduct;
use super::{Boards, Bot, Clock, Played, Table, board_seed};
use crate::output;

/// The bot has the `0` when it moves first, and the `1` when it moves second.
const AWKWARD: [(&str, Seat, &str); 5] = [
    ("the top left corner", Seat::First, "0....... ........ ...#.... ......1. ........"),
    ("the bottom right corner", Seat::Second, "..... .0... ..... ..#.. ..... ..... ..... ....1"),
    ("walled in by rocks", Seat::First, "...... ..#... .#0#.. ..#... .....1"),
    ("next to the opponent", Seat::Second, "....... ...#... ..01#.. ...#... ......."),
    ("a board of 2 x 3", Seat::First, "0. .. .1"),
];

/// One game of the exam.
pub struct Trial {
    pub name: &'static str,
    pub board: Board,
    pub seat: Seat,
    pub played: Played,
}

/// It stops at the first forfeit.
pub struct Exam {
    pub trials: Vec<Trial>,
    /// Whether it also plays through a pipe. Only a bot without a fault is asked.
    pub flushes: Option<bool>,
}

impl Trial {
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.played.outcome.forfeit().filter(|&(seat, _)| seat == self.seat).map(|(_, forfeit)| forfeit)
    }

    pub fn conduct(&self) -> &Conduct {
        &self.played.seats[self.seat.index()]
    }

    fn tried_a_wall(&self) -> bool {
        let turns = self.played.outcome.game.turns().iter();
        turns.skip(self.seat.index()).step_by(2).any(|turn| turn.played != Move::Pass)
    }
}

impl Exam {
    pub fn run(bot: &Bot, clock: Clock, seed: u64) -> Result<Self> {
        let opponent = Bot::builtin("random".parse()?);
        let play = |clock, (name, seat, board): (&'static str, Seat, Board)| -> Result<Trial> {
            let bots = if seat == Seat::First { [bot, &opponent] } else { [&opponent, bot] };
            let played = Table { clock, keeps_transcripts: true }.play(bots, &board, seed)?;
            Ok(Trial { name, board, seat, played })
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
        let mut exam = Self { trials: Vec::new(), flushes: None };
        let progress = output::progress("games", boards.len() as u64);
        for board in progress.wrap_iter(boards.into_iter()) {
            exam.trials.push(play(clock, board)?);
            if exam.failure().is_some() {
                return Ok(exam);
            }
        }
        if let Some(start_up) = exam.longest(|conduct| conduct.start_up) {
            let start_ms = clock.start_ms.min(3 * start_up.as_millis() as u32);
            let trial = play(Clock { pipes: true, start_ms, ..clock }, small)?;
            exam.flushes = Some(trial.forfeit().is_none_or(|forfeit| forfeit.reason != Reason::Time));
        }
        Ok(exam)
    }

    /// The game that the bot forfeited.
    pub fn failure(&self) -> Option<(&Trial, &Forfeit)> {
        self.trials.last().and_then(|trial| Some((trial, trial.forfeit()?)))
    }

    pub fn only_passes(&self) -> bool {
        self.failure().is_none() && !self.trials.iter().any(Trial::tried_a_wall)
    }

    pub fn longest(&self, time: fn(&Conduct) -> Option<Duration>) -> Option<Duration> {
        self.trials.iter().filter_map(|trial| time(trial.conduct())).max()
    }
}
