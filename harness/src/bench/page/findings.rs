//! Who is fastest, by how much, where it is not, and how far the timings can be trusted.

use tiltyard_reports::number::{count, counted, percent, times};
use tiltyard_reports::{Finding, Tone};

use crate::bench::summary::{Race, Ranked, Summary, is_clear};
use crate::failure::deed;
use crate::stats::Range;
use crate::words::{clauses, interval, list};

/// The first two of the ranking, and the first's lead if that is clear.
fn first_two(race: &Race) -> Option<(&Ranked, &Ranked, Option<Range>)> {
    let [first, second, ..] = &race.ranking[..] else { return None };
    Some((first, second, first.lead.filter(|&lead| lead.value > 1.0 && is_clear(lead))))
}

pub fn winner(race: &Race) -> Option<Finding> {
    let (first, second, lead) = first_two(race)?;
    let (problem, reference) = (&race.problem.name, &race.problem.rivals.first()?.name);
    let headline = match lead {
        Some(_) => format!("{} is the fastest at {problem}.", first.name),
        None => format!("{} and {} could not be told apart at {problem}.", first.name, second.name),
    };
    let over = |ratio: Range, other: &str| {
        format!("{} as fast as {other} ({})", times(ratio.value), interval(ratio, times))
    };
    let is_third = ![&first.name, &second.name].contains(&reference);
    let ratios =
        [first.lead.map(|lead| over(lead, &second.name)), is_third.then(|| over(first.speedup, reference))];
    let workloads = counted(race.workloads.len() as u64, "workload");
    Some(Finding::new(
        headline,
        format!("Over {workloads} {} is {}.", first.name, list(ratios.into_iter().flatten())),
    ))
}

/// Every problem's winner in one finding.
pub fn winners(races: &[Race]) -> Option<Finding> {
    let leaders: Vec<_> =
        races.iter().filter_map(|race| Some((&race.problem.name, first_two(race)?))).collect();
    let speedups = || leaders.iter().map(|(_, (first, ..))| first.speedup.value);
    let [least, most] = [speedups().reduce(f64::min)?, speedups().reduce(f64::max)?].map(times);
    let each = leaders.iter().map(|(problem, (first, second, lead))| {
        let tie =
            if lead.is_some() { String::new() } else { format!(", not told apart from {}", second.name) };
        format!("{} at {problem} ({}{tie})", first.name, times(first.speedup.value))
    });
    let headline = format!("The best implementations are {least} to {most} as fast as the plain references.");
    Some(Finding::new(headline, format!("They are: {}.", each.collect::<Vec<_>>().join("; "))))
}

/// The workloads on which the overall winner clearly loses.
pub fn exceptions(race: &Race) -> Option<Finding> {
    let winner = &race.ranking.first()?.name;
    let losses: Vec<String> = (race.workloads.iter())
        .filter_map(|workload| {
            let (name, lead) = workload.clearly_faster_than(winner, &race.ranking)?;
            Some(format!("{name} is {} as fast on {}", times(lead), workload.name))
        })
        .collect();
    let headline = format!("{winner} loses on {} of the {} workloads.", losses.len(), race.workloads.len());
    (!losses.is_empty()).then(|| Finding::new(headline, format!("{}.", clauses(losses))))
}

pub fn wrong_answers(race: &Race) -> Option<Finding> {
    let each = race.workloads.iter().flat_map(|workload| {
        let (name, unit) = (&workload.name, &workload.unit);
        let disputed = workload.disputed.iter().map(move |(rivals, size)| {
            format!(
                "{} disagree on {name} with {} {unit}, where the reference has no answer",
                list(rivals),
                count(*size)
            )
        });
        let wrong = workload.wrong.iter().enumerate().map(move |(index, (rival, size))| {
            let deed = workload.verdicts.get(index).map_or("fails", |&verdict| deed(verdict));
            format!("{rival} {deed} on {name} with {} {unit}", count(*size))
        });
        wrong.chain(disputed)
    });
    let each = clauses(each);
    let headline = format!("An implementation of {} failed, and is not ranked.", race.problem.name);
    (!each.is_empty()).then(|| Finding::new(headline, format!("{each}.")).toned(Tone::Fault))
}

/// How races of an implementation against itself came out.
pub fn noise(summary: &Summary) -> Option<Finding> {
    /// A steady machine keeps nine such races in ten within this.
    const TOLERABLE: f64 = 0.1;
    let (gap, within) = summary.noise()?;
    let detail = format!(
        "An implementation raced against itself came within {} on {within} of {}.",
        percent(gap),
        counted(summary.twins.len() as u64, "workload")
    );
    Some(match gap <= TOLERABLE {
        true => Finding::new("The timings are steady.", detail),
        false => {
            Finding::new("The timings are noisy: trust only large differences.", detail).toned(Tone::Caution)
        }
    })
}
