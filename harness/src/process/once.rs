//! Running a program on one input, as a contest's judge does.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Ended, Event, Program, Wiring};

/// How often a program's memory is looked at. Most have finished before the first look.
const WATCH_EVERY: Duration = Duration::from_millis(10);

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// By the clock on the wall.
    pub time: Duration,
    /// Resident bytes. Address space that is reserved and never touched is free.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

/// The limit that a program went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

/// How one run went.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// If none, the program ended by itself and `ended.exit` says how.
    pub exceeded: Option<Limit>,
    /// Standard output, cut at its limit.
    pub output: Vec<u8>,
    pub ended: Ended,
}

impl Program {
    /// Runs the program to its end on `input`. An error is ours or the system's, never the program's.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Outcome> {
        let mut running = self.start(Wiring::Pipe, None)?;
        let start = Instant::now();
        running.send(input);
        running.close_input();
        let (mut output, mut seen_memory) = (Vec::new(), 0);
        let mut next_look = start + WATCH_EVERY.min(limits.time);
        let exceeded = loop {
            let is_late = start.elapsed() >= limits.time;
            let event = running.receive(next_look)?;
            if let Event::Output(bytes) = event {
                output.extend_from_slice(bytes);
                if output.len() > limits.output {
                    output.truncate(limits.output);
                    break Some(Limit::Output);
                }
            } else if event == Event::Closed && running.wait(next_look)?.is_some() {
                break None;
            } else if is_late {
                break Some(Limit::Time);
            }
            if Instant::now() >= next_look {
                seen_memory = running.memory();
                if seen_memory > limits.memory {
                    break Some(Limit::Memory);
                }
                next_look = Instant::now() + WATCH_EVERY.min(limits.time.saturating_sub(start.elapsed()));
            }
        };
        let mut ended = running.stop()?;
        // The system's figure leaves out a wrapper's child that we killed.
        ended.peak_memory = ended.peak_memory.max(seen_memory);
        let exceeded = (ended.peak_memory > limits.memory).then_some(Limit::Memory).or(exceeded);
        Ok(Outcome { exceeded, output, ended })
    }
}
