//! What a study found, in words.

use tiltyard_reports::number::{counted, seconds, times};
use tiltyard_reports::{Finding, Tone};

use super::summary::{BASE, Bound, FEWEST_TRIALS, Group, Overall, Summary};
use crate::words::{interval, list, sentence};

pub fn all(summary: &Summary) -> Vec<Finding> {
    let mut findings = Vec::from_iter(summary.groups().flat_map(of_group));
    let left_out = summary.header.settings.left_out.iter();
    findings.extend(left_out.map(|why| {
        let detail = format!("{} Deep bugs and coverage need it too.", sentence(why));
        Finding::new("libFuzzer was left out.", detail).toned(Tone::Caution)
    }));
    findings
}

fn of_group(group: &Group) -> Vec<Finding> {
    let (kind, bugs) = (group.depth.name(), group.bugs.len());
    let found = group.methods.iter().map(|it| format!("{} {}", it.method.name(), it.bugs_found));
    let found = format!("Of the {bugs}, found in at least half the trials: {}.", list(found));
    let mut findings = vec![match group.soonest {
        Some(method) => {
            Finding::new(format!("The {} method finds {kind} bugs soonest.", method.name()), found)
        }
        None if group.methods.iter().all(|it| it.slower.is_none()) => Finding::new(
            format!("There are too few trials to compare the methods on {kind} bugs."),
            format!("That takes {FEWEST_TRIALS} of each. {found}"),
        )
        .toned(Tone::Caution),
        None => Finding::new(format!("No method is clearly the soonest on {kind} bugs."), found),
    }];
    findings.extend(group.methods.iter().filter_map(|overall| of_method(overall, kind)));
    findings.extend(group.hardest.as_ref().map(|hardest| {
        let detail = match hardest.median_seconds {
            Some(time) => format!("The best method for it took a median of {}.", seconds(time)),
            None => "No method found it in half its trials.".to_owned(),
        };
        Finding::new(format!("The hardest {kind} bug was {} of {}.", hardest.name, hardest.problem), detail)
    }));
    let unfound = group.bugs.iter().filter(|bug| bug.methods.iter().all(|trials| trials.found == 0));
    let unfound = list(unfound.map(|bug| format!("{} of {}", bug.name, bug.problem)));
    findings.extend((!unfound.is_empty()).then(|| {
        Finding::new(format!("Some {kind} bugs were never found."), format!("No trial found {unfound}."))
            .toned(Tone::Caution)
    }));
    findings
}

fn of_method(overall: &Overall, kind: &str) -> Option<Finding> {
    let (name, base, trials) = (overall.method.name(), BASE.name(), &overall.trials);
    if trials.found == 0 {
        let detail = format!("It ran out of its budget in {}.", counted(trials.count as u64, "trial"));
        return Some(Finding::new(format!("With {name} no {kind} bug was found."), detail));
    }
    let (slower, bound) = (overall.slower?, overall.bound);
    let headline = match bound {
        _ if slower.holds(1.0) => format!("On {kind} bugs, {name} could not be told from {base}."),
        Bound::Neither => {
            format!("On {kind} bugs, {name} spent {} as long as {base} did.", times(slower.value))
        }
        Bound::Exact | Bound::AtMost if slower.value < 1.0 => {
            let at_least = if bound == Bound::AtMost { "at least " } else { "" };
            format!("With {name} a {kind} bug is found {at_least}{} sooner.", times(slower.value.recip()))
        }
        _ => format!("With {name} a {kind} bug takes {} as long to find.", bound.show(slower.value)),
    };
    let cases =
        overall.more_cases.map(|it| format!(", and in cases {}", bound.show(it.value))).unwrap_or_default();
    let mut detail = format!(
        "The ratio to {base} in time is {} ({}){cases}.",
        bound.show(slower.value),
        match bound {
            Bound::AtLeast => format!("with 95% confidence, at least {}", times(slower.low)),
            Bound::AtMost => format!("with 95% confidence, at most {}", times(slower.high)),
            Bound::Exact | Bound::Neither => interval(slower, times),
        }
    );
    if bound != Bound::Exact {
        detail += " A trial that gave up counts only what it spent.";
    }
    Some(Finding::new(headline, detail))
}
