//! Which rivals, programs and workloads a race has.

use anyhow::{Result, bail, ensure};
use tiltyard_core::format::Style;
use tiltyard_core::text;

use super::build::commit;
use super::programs::workloads::{Kind, Workload};
use super::samples::Effort;
use crate::check::{Job, Plan, Solution};
use crate::problem::{About, AnyProblem, Checkable, Named};

/// What to time, and how thoroughly.
pub struct Selection {
    pub effort: Effort,
    /// The names of rivals and programs. If there are none, all.
    pub rivals: Vec<String>,
    /// The names of workloads. If there are none, the usual ones.
    pub workloads: Vec<String>,
}

/// One problem's part of that.
pub(super) struct Entry<'a> {
    pub problem: &'a dyn Checkable,
    pub in_rust: Option<&'a dyn AnyProblem>,
    /// With only the rivals that are timed, and then the programs.
    pub about: About,
    pub solutions: Vec<&'a Solution>,
    /// Each with its usual size.
    pub workloads: Vec<(Workload, usize)>,
}

impl Selection {
    pub(super) fn entries<'a>(&self, job: &'a Job, seed: u64) -> Result<Vec<Entry<'a>>> {
        let is_wanted =
            |wanted: &[String], name: &str| wanted.is_empty() || wanted.iter().any(|it| it == name);
        let (mut entries, mut known_rivals, mut known_workloads) = (Vec::new(), Vec::new(), Vec::new());
        for problem in job.problems() {
            let in_rust = job.built_in.iter().copied().find(|it| it.name() == problem.name());
            let (mut about, mut solutions) =
                (problem.about(), Vec::from_iter(job.plans.iter().filter_map(Plan::solution)));
            if let Some(twin) =
                solutions.iter().find(|it| about.rivals.iter().any(|rival| rival.name == it.name))
            {
                bail!("{} is a rival's name; give the program another label", text::quote(&twin.name));
            }
            about.rivals.extend(solutions.iter().map(|solution| described(solution)));
            known_rivals.extend(about.rivals.iter().map(|rival| rival.name.clone()));
            about.rivals.retain(|rival| is_wanted(&self.rivals, &rival.name));
            solutions.retain(|solution| is_wanted(&self.rivals, &solution.name));
            let mut workloads = Vec::new();
            for (index, listed) in in_rust.into_iter().flat_map(AnyProblem::workloads).enumerate() {
                known_workloads.push(listed.name.clone());
                let mut workload = Workload {
                    name: listed.name,
                    unit: listed.unit,
                    kind: Kind::Listed(index),
                    sizes: listed.sizes,
                };
                workload.sizes.sort_unstable();
                workload.sizes.dedup();
                workload.sizes.truncate(self.effort.most_sizes);
                if let Some(problem) = in_rust.filter(|_| !solutions.is_empty() && self.workloads.is_empty())
                {
                    // A program need not take more than the problem's statement allows.
                    let fits = |&size: &usize| {
                        problem.case(&workload.source(size, seed, 0)).is_ok_and(|it| it.fits_contest())
                    };
                    workload.sizes = workload.sizes.iter().copied().filter(fits).collect();
                }
                let usual = workload
                    .sizes
                    .iter()
                    .rfind(|&&size| size <= listed.usual)
                    .or(workload.sizes.first())
                    .copied();
                workloads.extend(
                    usual
                        .filter(|_| is_wanted(&self.workloads, &workload.name))
                        .map(|usual| (workload, usual)),
                );
            }
            if let Some(custom) = problem.as_custom() {
                let styles = custom.format().into_iter().flat_map(|_| Style::ALL).map(Kind::Styled);
                for kind in styles.chain(custom.has_generator().then_some(Kind::Generated)) {
                    known_workloads.push(kind.name().to_owned());
                    if self.workloads.is_empty() && kind.is_usual(self.effort)
                        || self.workloads.iter().any(|it| it == kind.name())
                    {
                        workloads.push((Workload::of_custom(custom, kind, self.effort, seed)?, usize::MAX));
                    }
                }
            }
            entries.push(Entry { problem, in_rust, about, solutions, workloads });
        }
        for (kind, wanted, known) in
            [("rival", &self.rivals, &known_rivals), ("workload", &self.workloads, &known_workloads)]
        {
            if let Some(name) = wanted.iter().find(|name| !known.contains(name)) {
                bail!(text::unknown(kind, name, known.iter().map(String::as_str)));
            }
        }
        entries.retain(|entry| !entry.workloads.is_empty() && !entry.about.rivals.is_empty());
        ensure!(
            !entries.is_empty(),
            "there is no workload to time; see `Problem::workloads`, or give --format"
        );
        Ok(entries)
    }
}

fn described(solution: &Solution) -> Named {
    let program = solution.runner.program();
    let commit = program.own_files().last().and_then(|file| commit(file.parent()?));
    let facts =
        [Some("A program".to_owned()), program.compiler_version(), commit.map(|it| format!("commit {it}"))];
    Named { name: solution.name.clone(), idea: Vec::from_iter(facts.into_iter().flatten()).join("; ") }
}
