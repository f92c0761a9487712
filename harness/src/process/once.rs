//! Running a program on one input, as a contest's judge does.

use std::time::Duration;

use anyhow::Result;

use super::{Ended, Event, Launch, Limit, Running, WorkingFolder};
use crate::program::Program;

/// What a program may use on one input.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The time that it spends computing or sleeping.
    pub time: Duration,
    /// Resident bytes, its stack included.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

/// How one run went.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// If none, the program ended by itself and `ended.exit` says how.
    pub exceeded: Option<Limit>,
    /// Standard output, cut at its limit.
    pub output: Vec<u8>,
    /// Its exit, memory and standard error.
    pub ended: Ended,
}

impl Outcome {
    /// Runs `program` to its end on `input`. An error is ours or the system's, never the program's.
    pub fn of(program: &Program, input: &[u8], limits: Limits, folder: WorkingFolder) -> Result<Self> {
        let launch = Launch { input: Some(input), ..Launch::new(limits.memory, folder) };
        let mut running = Running::start(program, launch, limits.time)?;
        let (output, exceeded) = read_output(&mut running, limits.output)?;
        let exceeded = if exceeded.is_none() { running.wait()?.err() } else { exceeded };
        Ok(Self::new(output, exceeded, running.stop()?, limits))
    }

    pub(super) fn new(output: Vec<u8>, exceeded: Option<Limit>, ended: Ended, limits: Limits) -> Self {
        let exceeded = (ended.peak_memory > limits.memory).then_some(Limit::Memory).or(exceeded);
        Self { exceeded, output, ended }
    }
}

/// Its output, up to the end or to the limit that it went past.
pub(super) fn read_output(running: &mut Running, most: usize) -> Result<(Vec<u8>, Option<Limit>)> {
    let mut output = Vec::new();
    let exceeded = loop {
        let was_late = running.is_late();
        match running.receive()? {
            Event::Output(_) if was_late => break Some(Limit::Time),
            Event::Output(bytes) => output.extend_from_slice(bytes),
            Event::Closed => break None,
            Event::Exceeded(limit) => break Some(limit),
        }
        if output.len() > most {
            output.truncate(most);
            break Some(Limit::Output);
        }
    };
    Ok((output, exceeded))
}
