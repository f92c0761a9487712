//! Numbers and words that are likely to matter to a problem.

use crate::format::expression::Number;

/// A sample gives this many words and lines at most, each no longer than this.
const MOST: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub numbers: Vec<Number>,
    /// Words and whole lines, as often as they were seen.
    pub texts: Vec<String>,
}

impl Vocabulary {
    pub fn add(&mut self, sample: &str) {
        let words = sample.split_whitespace().take(MOST);
        self.numbers.extend(words.clone().filter_map(Number::parse));
        let phrases = sample.lines().take(MOST).map(str::trim).filter(|line| line.contains(' '));
        self.texts.extend(words.chain(phrases).filter(|text| text.len() <= MOST).map(str::to_owned));
    }
}
