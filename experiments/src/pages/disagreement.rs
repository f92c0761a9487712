//! A shrunk case on which two implementations differ, with their answers side by side.

use tiltyard_reports::{Finding, Listing, Page, Section, Tone};

use super::maze;

/// All that is shown of a disagreement.
pub struct Disagreement<'a> {
    /// What went wrong, as a sentence.
    pub verdict: &'a str,
    /// The case, in its text form.
    pub input: &'a str,
    /// Who is trusted, then who is accused.
    pub names: [&'a str; 2],
    /// What each of them answered.
    pub answers: [&'a str; 2],
    /// For a marble maze: the start and each tilt, as a caption and the board that each of them had.
    /// Where only the trusted one's boards are known, give the second as `None`.
    pub boards: Vec<(String, String, Option<String>)>,
    /// The command that shows it again.
    pub command: &'a str,
}

impl Disagreement<'_> {
    /// A stand-alone page.
    pub fn page(&self) -> String {
        Page {
            findings: vec![Finding::new(self.verdict, "").toned(Tone::Fault)],
            sections: vec![self.section("")],
            reproduce: vec![("Command".to_owned(), self.command.to_owned())],
            ..Page::new(format!("{} disagrees with {}", self.names[1], self.names[0]))
        }
        .html()
    }

    pub(super) fn section(&self, title: &str) -> Section {
        let mut section = Section::new(title);
        let steps = self.boards.iter().cloned();
        if steps.clone().any(|(_, _, accused)| accused.is_some()) {
            let both = steps.map_while(|(caption, trusted, accused)| Some((caption, [trusted, accused?])));
            section.replays.push(maze::replay(self.names, both));
        } else if !self.boards.is_empty() {
            section.introduction = "This is how the marbles should move.".to_owned();
            section
                .replays
                .push(maze::replay([self.names[0]], steps.map(|(caption, it, _)| (caption, [it]))));
        }
        section.listings = vec![
            Listing::new("Input", self.input),
            Listing::new(format!("Expected, from {}", self.names[0]), self.answers[0]),
            Listing::new(format!("Got, from {}", self.names[1]), self.answers[1]),
        ];
        section
    }
}
