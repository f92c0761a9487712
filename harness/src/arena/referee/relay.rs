//! `--relay`: a program that knows the rules, and talks to the bots through us.
//!
//! ```text
//! we:  ###Seed 7         it:  ###Input 0      the lines that follow are for seat 0
//!      ###Start 2             ###Output 0 1   send me one line from seat 0
//!                             ###End 1 0      seat 1 came first
//! ```
//!
//! A seat that forfeits comes last. If two seats or more are left, the game goes on with empty lines for its moves.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::Result;
use tiltyard_core::text::quote;

use super::details::{Details, Turn};
use super::process::{Fault, RefereeProcess, RefereeProgram};
use crate::arena::game::Outcome;
use crate::arena::limits::BotLimits;
use crate::arena::players::Players;
use crate::process::{Wiring, WorkingFolder};

const MOST_TURNS: u32 = 1_000_000;
const MOST_LINES_A_MOVE: usize = 1000;
/// Once a game's recorded turns hold this many bytes, no more are recorded.
const MOST_RECORDED: usize = 1 << 20;
/// A recorded turn takes about this many bytes beside its texts.
const TURN_BYTES: usize = 32;
/// A referee that is not written for empty moves may wait for ever on one.
const PATIENCE_AFTER_FORFEIT: Duration = Duration::from_secs(1);

/// What a line from the referee means.
#[derive(Debug, PartialEq)]
pub enum Line<'a> {
    Input {
        seat: usize,
    },
    Output {
        seat: usize,
        lines: usize,
    },
    Fact {
        name: &'a str,
        value: &'a str,
    },
    /// By seat, how many seats it beat.
    End(Vec<u64>),
    /// Anything else, such as a row of a map that starts with `###`.
    Text,
}

impl<'a> Line<'a> {
    pub fn parse(line: &'a str, seats: usize) -> Result<Self, Fault> {
        let first_word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (command, rest) = first_word(line.trim_end());
        let seat = |word: &str| word.trim().parse().ok().filter(|&seat| seat < seats);
        let (first, rest_of_rest) = first_word(rest.trim());
        let (parsed, form) = match command {
            "###Input" => (seat(rest).map(|seat| Self::Input { seat }), "a seat"),
            "###Output" => {
                let lines = rest_of_rest.trim().parse().ok().filter(|&lines| lines <= MOST_LINES_A_MOVE);
                let output = seat(first).zip(lines).map(|(seat, lines)| Self::Output { seat, lines });
                (output, "a seat and a number of lines")
            }
            "###Fact" => {
                let fact = Self::Fact { name: first, value: rest_of_rest.trim() };
                ((!rest_of_rest.is_empty()).then_some(fact), "a name and a value")
            }
            "###End" => (ranking(rest, seats).map(Self::End), "each seat once"),
            _ => return Ok(Self::Text),
        };
        parsed.ok_or_else(|| {
            Fault(format!(
                "printed {}, but {command} takes {form}; the {seats} seats count from 0",
                quote(line)
            ))
        })
    }
}

/// From `2 01`, in which seat 2 came first and the others tied.
fn ranking(text: &str, seats: usize) -> Option<Vec<u64>> {
    let (mut scores, mut beaten) = (vec![None; seats], 0);
    for tied in text.split_whitespace().rev() {
        for digit in tied.chars() {
            if scores.get_mut(digit.to_digit(10)? as usize)?.replace(beaten).is_some() {
                return None;
            }
        }
        beaten += tied.len() as u64;
    }
    scores.into_iter().collect()
}

fn start(referee: &RefereeProgram, seed: Option<u32>, limits: BotLimits) -> Result<RefereeProcess> {
    let mut process =
        referee.start(&referee.external.program, seed, Wiring::Terminal, limits, WorkingFolder::Private)?;
    seed.inspect(|seed| process.answer(&format!("###Seed {seed}\n")));
    Ok(process)
}

/// A game that has been started.
struct Relay {
    process: RefereeProcess,
    /// By seat, the lines that it has yet to be sent.
    inputs: Vec<String>,
    /// The seat of the last `###Input`, until the next command.
    addressee: Option<usize>,
    details: Details,
}

/// What the referee needs next.
enum Request {
    Move { seat: usize, lines: usize },
    End(Vec<u64>),
}

impl Relay {
    fn new(process: RefereeProcess, seats: usize) -> Self {
        Self { process, inputs: vec![String::new(); seats], addressee: None, details: Details::default() }
    }

    fn started(referee: &RefereeProgram, seed: Option<u32>, limits: BotLimits) -> Result<Self> {
        let mut relay = Self::new(start(referee, seed, limits)?, referee.seats);
        relay.process.answer(&format!("###Start {}\n", referee.seats));
        Ok(relay)
    }

    fn request(&mut self) -> Result<Request> {
        loop {
            let line =
                self.process.line()?.ok_or_else(|| Fault("exited before it printed ###End".to_owned()))?;
            let addressee = self.addressee.take();
            match Line::parse(&line, self.inputs.len())? {
                Line::Output { seat, lines } => return Ok(Request::Move { seat, lines }),
                Line::End(scores) => return Ok(Request::End(scores)),
                Line::Fact { name, value } => self.details.add_fact(name, value, None),
                Line::Input { seat } => self.addressee = Some(seat),
                Line::Text => {
                    self.addressee = addressee.inspect(|&seat| self.inputs[seat].extend([&line, "\n"]));
                }
            }
        }
    }

    /// Plays to the end, and gives the scores unless forfeits cut the game short.
    fn play(&mut self, players: &Players<Infallible>, outcome: &mut Outcome<()>) -> Result<Option<Vec<u64>>> {
        let (seats, mut recorded) = (self.inputs.len(), 0);
        self.details.moves = vec![0; seats];
        for _ in 0..MOST_TURNS {
            let (seat, lines) = match self.request() {
                Ok(Request::Move { seat, lines }) => (seat, lines),
                Ok(Request::End(scores)) => return Ok(Some(scores)),
                // It need not have been written for an empty move.
                Err(error) if error.is::<Fault>() && !outcome.forfeits.is_empty() => return Ok(None),
                Err(error) => return Err(error),
            };
            let (input, mut output) = (std::mem::take(&mut self.inputs[seat]), String::new());
            if outcome.forfeits.iter().any(|&(offender, _)| offender == seat) {
                self.process.answer(&"\n".repeat(lines));
                continue;
            }
            input.strip_suffix('\n').map_or(Ok(()), |input| players.tell(seat, input))?;
            let mut missing = lines;
            let take_line = |line: &[u8]| {
                output.extend([String::from_utf8_lossy(line).trim_end_matches('\r'), "\n"]);
                missing -= 1;
                Ok((missing == 0).then_some(()))
            };
            let moved = if lines == 0 { Ok(()) } else { players.ask(seat, take_line)? };
            self.details.moves[seat] += u32::from(lines > 0);
            recorded += TURN_BYTES + input.len() + output.len();
            if recorded <= MOST_RECORDED {
                self.details.exchange.push(Turn { seat, input, output: output.clone() });
            }
            if let Err(forfeit) = moved {
                outcome.forfeits.push((seat, forfeit));
                if outcome.forfeits.len() + 1 == seats {
                    return Ok(None);
                }
                self.process.patience = self.process.patience.min(PATIENCE_AFTER_FORFEIT);
                output = "\n".repeat(lines);
            } else {
                outcome.turns += 1;
            }
            self.process.answer(&output);
        }
        Err(Fault(format!("did not end the game within {MOST_TURNS} turns")).into())
    }
}

pub fn play(
    referee: &RefereeProgram,
    seed: Option<u32>,
    players: &Players<Infallible>,
) -> Result<Outcome<Details>> {
    let mut relay = Relay::started(referee, seed, players.limits())?;
    let mut outcome = Outcome { scores: None, forfeits: Vec::new(), turns: 0, details: () };
    let ending = relay.play(players, &mut outcome);
    let (scores, _) = relay.process.finish(ending)?;
    for (seat, input) in relay.inputs.iter().enumerate() {
        input.strip_suffix('\n').map_or(Ok(()), |input| players.tell(seat, input))?;
    }
    let Outcome { forfeits, turns, .. } = outcome;
    Ok(Outcome { scores, forfeits, turns, details: Details { seed, ..relay.details } })
}

/// What the first bot to move is sent, if it is sent anything.
pub fn opening(referee: &RefereeProgram, seed: Option<u32>, limits: BotLimits) -> Result<Option<String>> {
    let mut relay = Relay::started(referee, seed, limits)?;
    let request = relay.request();
    Ok(match relay.process.finish(request)?.0 {
        Request::Move { seat, .. } => Some(relay.inputs.swap_remove(seat)).filter(|input| !input.is_empty()),
        Request::End(_) => None,
    })
}

/// Whether it asks for a move when it has read only `###Seed`. It would take `###Start` for that move.
pub fn misreads_seed(referee: &RefereeProgram, limits: BotLimits) -> Result<bool> {
    const STEP: Duration = Duration::from_millis(50);
    /// Its time to ask, once it has read the line.
    const STEPS_TO_ASK: usize = 10;
    let mut relay = Relay::new(start(referee, Some(0), limits)?, referee.seats);
    let mut steps_since_read = 0;
    for _ in 0..referee.patience.div_duration_f64(STEP) as usize {
        relay.process.running.allow(STEP);
        let request = relay.request();
        let has_read = relay.process.running.unread() == Some(0);
        steps_since_read += usize::from(has_read);
        match request {
            Ok(request) => return Ok(has_read && matches!(request, Request::Move { .. })),
            Err(error) if !error.is::<Fault>() => return Err(error),
            Err(_) if relay.process.running.is_late() && steps_since_read < STEPS_TO_ASK => {}
            // Any other fault shows again when it is started in earnest.
            Err(_) => break,
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_and_other_lines_are_text() {
        for (line, expected) in [
            ("###Input 2 ", Line::Input { seat: 2 }),
            ("###Output 0  3", Line::Output { seat: 0, lines: 3 }),
            ("###Fact map wide open", Line::Fact { name: "map", value: "wide open" }),
            ("###End 2 01", Line::End(vec![0, 0, 2])),
            ("###End 12 0", Line::End(vec![0, 1, 1])),
            ("###..#", Line::Text),
        ] {
            assert_eq!(Line::parse(line, 3).unwrap(), expected);
        }
        for line in [
            "###Input 3",
            "###Input",
            "###Output 0",
            "###Output 0 -1",
            "###End 0 1",
            "###End 0 1 12",
            "###End é",
        ] {
            assert!(Line::parse(line, 3).is_err(), "{line}");
        }
    }
}
