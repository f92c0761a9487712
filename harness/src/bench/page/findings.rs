//! Who is fastest, by how much, where it is not, and how far the timings can be trusted.

use tiltyard_core::Verdict;
use tiltyard_reports::number::{count, counted, percent, times};
use tiltyard_reports::{Finding, Tone};

use crate::bench::summary::{Curve, Curves, Race, Ranked, Summary, is_clear};
use crate::bench::terminal::rounded;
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
    let (problem, reference) = (&race.problem.name, &race.baseline);
    let headline = match lead {
        _ if first.unfinished.len() < second.unfinished.len() => {
            let detail =
                format!("{} does not finish {} at full size.", second.name, list(&second.unfinished));
            return Some(Finding::new(format!("{} gets furthest at {problem}.", first.name), detail));
        }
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

/// If preparation changes the winner, that.
pub fn with_preparation(race: &Race) -> Option<Finding> {
    let (winner, [first, second, ..]) = (race.ranking.first()?, &race.ranking_with_preparation[..]) else {
        return None;
    };
    let lead = first.lead.filter(|&lead| first.name != winner.name && lead.value > 1.0 && is_clear(lead))?;
    let detail = format!(
        "Each input then counts with its preparation, and it is {} as fast as {} ({}).",
        times(lead.value),
        second.name,
        interval(lead, times)
    );
    Some(Finding::new(
        format!("With preparation, {} is the fastest at {}.", first.name, race.problem.name),
        detail,
    ))
}

/// From what size one rival is ahead of another, where one of the two is the winner.
pub fn crossovers(race: &Race) -> Option<Finding> {
    let winner = &race.ranking.first()?.name;
    let each = race.workloads.iter().flat_map(|workload| {
        let own = workload.crossovers.iter().filter(|it| it.faster == *winner || it.slower == *winner);
        own.map(|it| {
            format!(
                "{} overtakes {} on {} at about {} {}",
                it.faster,
                it.slower,
                workload.name,
                rounded(it.size),
                workload.unit
            )
        })
    });
    let each = clauses(each);
    (!each.is_empty()).then(|| Finding::new("The order depends on the size.", format!("{each}.")))
}

/// For each program that goes past a limit, the workload on which it does so soonest.
pub fn limits(race: &Race) -> impl Iterator<Item = Finding> {
    (0..race.problem.rivals.len()).filter_map(|rival| {
        let stop = |workload: &'_ Curves| {
            let Curve { exceeded, program, .. } = &workload.rivals[rival];
            let (verdict, size) = exceeded.filter(|_| program.is_some())?;
            let estimate =
                program.as_ref().and_then(|it| it.size_at_time_limit).filter(|_| verdict == Verdict::Time);
            Some((verdict, size, estimate))
        };
        let stops = race.workloads.iter().filter_map(|workload| Some((workload, stop(workload)?)));
        let soonest =
            |(_, size, estimate): (Verdict, u64, Option<f64>)| estimate.map_or(size, |it| it as u64);
        let (Curves { name, unit, rivals, .. }, (verdict, size, estimate)) =
            stops.min_by_key(|&(_, stop)| soonest(stop))?;
        let growth = rivals[rival].exponent.zip(estimate).map(|(power, size)| {
            format!(
                "Its time grows as the size to the power {:.1}, and passes the limit at about {} {unit}.",
                power.value,
                rounded(size)
            )
        });
        let headline =
            format!("{} {} on {name} with {} {unit}.", rivals[rival].name, deed(verdict), count(size));
        Some(Finding::new(headline, growth.unwrap_or_default()).toned(Tone::Caution))
    })
}

/// What the terminal says under a race's tables.
pub fn main_findings(race: &Race) -> impl Iterator<Item = Finding> {
    [winner, with_preparation, crossovers].into_iter().filter_map(|finding| finding(race)).chain(limits(race))
}

/// Whatever limits the trust that the figures deserve.
pub fn cautions(summary: &Summary) -> Vec<Finding> {
    let mut cautions = Vec::new();
    let mut add = |holds: bool, headline: &str, detail: String| {
        cautions.extend(holds.then(|| Finding::new(headline, detail).toned(Tone::Caution)))
    };
    add(summary.noise.is_noisy(), "The timings are noisy: trust only large differences.", noise(summary));
    let detail =
        "The processor learns an input that is repeated, which flatters some rivals up to four times.";
    add(summary.repeats_inputs(), "These timings repeat one input.", detail.to_owned());
    let detail = "Only the smallest sizes were timed, and they stand in for the usual ones.";
    add(summary.header.settings.effort.is_quick(), "These timings are a quick look.", detail.to_owned());
    for race in &summary.problems {
        let unchecked = race.workloads.iter().filter_map(|workload| {
            let (name, size) = workload.unchecked.first()?;
            Some(format!("{name} on {} from {} {}", workload.name, count(*size), workload.unit))
        });
        let unchecked = clauses(unchecked);
        add(
            !unchecked.is_empty(),
            "Some answers could not be checked.",
            format!("No reference or other rival answered beside {unchecked}."),
        );
        let programs =
            || race.workloads.iter().flat_map(|it| &it.rivals).filter_map(|curve| curve.program.as_ref());
        let is_idle = programs().next().is_some()
            && programs().all(|it| it.start_up_seconds.is_some() && it.seconds_beyond_start_up.is_none());
        let detail = "No input is large enough to show more. A generator goes further with --max-size.";
        add(is_idle, "The programs' times are little but start-up.", detail.to_owned());
        let is_rust = |curve: &Curve| curve.seconds.is_some() && curve.program.is_none();
        let is_mixed = race.has_programs() && race.workloads.iter().flat_map(|it| &it.rivals).any(is_rust);
        let detail = "A program's time includes starting, reading and printing. A rival in Rust is timed without them.";
        add(is_mixed, "Programs are at a disadvantage here.", detail.to_owned());
    }
    cautions
}

/// That the machine was quiet, if the records can show it.
pub fn steadiness(summary: &Summary) -> Option<Finding> {
    let is_steady = !summary.noise.is_noisy() && !summary.repeats_inputs() && summary.noise.samples > 0;
    is_steady.then(|| Finding::new("The timings are steady.", noise(summary)))
}

fn noise(Summary { noise, .. }: &Summary) -> String {
    let twins = noise.twin_gap().map(|(gap, within)| {
        let workloads = counted(noise.twins.len() as u64, "workload");
        format!(
            " An implementation raced against itself came within {} on {within} of {workloads}.",
            percent(gap)
        )
    });
    let samples = counted(noise.samples as u64, "sample");
    format!(
        "Other processes disturbed {} of {samples}.{}",
        count(noise.disturbed as u64),
        twins.unwrap_or_default()
    )
}
