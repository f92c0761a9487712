//! A search's results in words, for the terminal, the JSON and the page alike.

use tiltyard_reports::number::{count, counted};
use tiltyard_reports::{Finding, Tone};

use super::summary::{Forfeits, Summary, Tuned};
use crate::arena::{self, findings};
use crate::words::{list, points};

/// What the tuned values gain. Only the measurement speaks for that, never the search's own games.
pub fn answer(summary: &Summary) -> Finding {
    let Some(gain) = summary.gain() else {
        let advice = "The same command goes on, and ends by measuring it.";
        return Finding::new("The gain has not been measured.", advice).toned(Tone::Caution);
    };
    let (headline, tone) = match gain.score {
        _ if summary.has_gained() => ("The tuned values are stronger than the start values.", Tone::Plain),
        score if score.high < 0.5 => ("The tuned values are weaker: keep the start values.", Tone::Caution),
        _ => ("No gain over the start values has been shown.", Tone::Caution),
    };
    let games = counted(summary.measuring_games(), "fresh game");
    let detail = format!(
        "In {games} against them, the tuned values took {}{}.",
        points(gain.score),
        findings::lead(gain)
    );
    Finding::new(headline, detail).toned(tone)
}

/// Which parameters have been shown to change results.
pub fn matters(summary: &Summary) -> Finding {
    let (shown, others): (Vec<&Tuned>, Vec<&Tuned>) =
        summary.parameters.iter().partition(|it| it.effect.is_shown());
    let names = |tuned: &[&Tuned]| list(tuned.iter().map(|it| &it.parameter.name));
    let headline = match shown.len() {
        0 => "No parameter has been shown to matter.".to_owned(),
        1 => format!("{} matters.", names(&shown)),
        _ => format!("{} matter.", names(&shown)),
    };
    let detail = match others.len() {
        0 => String::new(),
        _ => format!(
            "No effect was shown for {}. Such a value may be mere chance: the effect is small, or the bot does not read it.",
            names(&others)
        ),
    };
    Finding::new(headline, detail)
}

/// What should make a reader careful.
pub fn cautions(summary: &Summary) -> Vec<Finding> {
    let mut cautions = Vec::new();
    if let Some(Forfeits { games, first, values }) = &summary.forfeits {
        let headline =
            format!("{} of the search's {} games had a forfeit.", count(*games), count(summary.games));
        let detail = format!("A forfeit counts as a loss. The first, with {values}: {}.", first.detail);
        cautions.push(Finding::new(headline, detail));
    }
    if summary.games > 0 && summary.decided == 0 {
        cautions.push(Finding::new(
            "The values never changed a result.",
            "Does the bot read them? {NAME} in its command stands for a value, which is also in its environment as NAME.",
        ));
    }
    if summary.games < summary.planned {
        let headline = format!("The search stopped after {}.", counted(summary.games, "game"));
        cautions.push(Finding::new(headline, "The same command goes on from there."));
    }
    if summary.has_given_boards {
        cautions.push(Finding::new(
            "The gain holds only for the given boards.",
            "The values were both found and measured on them.",
        ));
    }
    if let Some(measurement) = &summary.measurement {
        // Games that time did not allow only widen the interval.
        let of_games = findings::cautions(&arena::Summary { missing: 0, ..measurement.clone() });
        let named = |it: Finding| Finding::new(format!("In measuring the gain: {}", it.headline), it.detail);
        cautions.extend(of_games.into_iter().map(named));
    }
    cautions.into_iter().map(|finding| finding.toned(Tone::Caution)).collect()
}
