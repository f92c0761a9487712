//! The flags that commands share.

use anyhow::{Error, Result};
use tiltyard_algos::text;

use crate::catalogue::Catalogue;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Fixes everything random
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Threads to use; never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print the result as JSON, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(skip)]
    pub problems: Catalogue,
}

impl Common {
    /// Without `--jobs` the pool starts on first use, so a quick command pays for no thread.
    pub fn limit_threads(&self) -> Result<()> {
        if let Some(jobs) = self.jobs {
            rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global()?;
        }
        Ok(())
    }
}

/// The one of `algos` that `--algo` names.
pub fn choose<T>(algos: Vec<T>, name_of: fn(&T) -> &'static str, name: &str) -> Result<T> {
    let names: Vec<&str> = algos.iter().map(name_of).collect();
    let chosen = algos.into_iter().find(|algo| name_of(algo) == name);
    chosen.ok_or_else(|| Error::msg(text::unknown("implementation", name, names)))
}
