//! A failing maze tilt by tilt, with the reference's boards beside the culprit's.

use tiltyard_algos::{Finding, Stage};
use tiltyard_harness::About;
use tiltyard_reports::Section;

use super::page::replay;

pub fn illustrate(section: &mut Section, problem: &About, Finding { stages, culprit, .. }: &Finding) {
    let reference = problem.rivals.first().map_or("the reference", |rival| &rival.name);
    if stages.iter().any(|stage| stage.got.is_some()) {
        let both =
            stages.iter().cloned().map_while(|Stage { name, expected, got }| Some((name, [expected, got?])));
        section.replays.push(replay([reference, culprit], both));
    } else if !stages.is_empty() {
        section.introduction = "This is how the marbles should move.".to_owned();
        section
            .replays
            .push(replay([reference], stages.iter().cloned().map(|stage| (stage.name, [stage.expected]))));
    }
}
