//! The result that a `--referee` command prints, among any other lines.
//!
//! ```text
//! {"ranks": [1, 0], "errors": [0, 0]}     rank 0 is best
//!
//! 17                                      or a score a line: the highest wins,
//! -1                                      and a negative one is a forfeit
//! ```

use serde::Deserialize;
use serde_json::{Map, Value};
use tiltyard_core::game::{Forfeit, Reason};

use super::details::Details;
use super::process::Fault;
use crate::arena::game::Outcome;

/// So many of the last lines that start with a brace are tried as the start of the result.
const MOST_TRIED: usize = 2000;

#[derive(Deserialize)]
struct Report {
    ranks: Vec<f64>,
    errors: Option<Vec<Value>>,
    attributes: Option<Vec<Attribute>>,
    test_data: Option<Map<String, Value>>,
    player_data: Option<Vec<Map<String, Value>>>,
}

#[derive(Deserialize)]
struct Attribute {
    name: String,
    value: Value,
    player: Option<usize>,
}

pub fn parse(text: &str, seats: usize) -> Result<Outcome<Details>, Fault> {
    let text = text.trim_start_matches('\u{feff}');
    let starts = text.rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]);
    let objects =
        starts.map(|at| text[at..].trim_start_matches([' ', '\t'])).filter(|it| it.starts_with('{'));
    let first_value = |text| serde_json::Deserializer::from_str(text).into_iter::<Value>().next()?.ok();
    match objects.take(MOST_TRIED).filter_map(first_value).find(|object| object.get("ranks").is_some()) {
        Some(object) => {
            let report = Report::deserialize(object);
            ranks(
                report.map_err(|error| Fault(format!("printed a result that cannot be read: {error}")))?,
                seats,
            )
        }
        None => scores(text, seats),
    }
}

fn check_count(what: &str, count: usize, seats: usize) -> Result<(), Fault> {
    let fault = || Fault(format!("printed {count} {what} for {seats} seats; --players sets the seats"));
    (count == seats).then_some(()).ok_or_else(fault)
}

fn ranks(report: Report, seats: usize) -> Result<Outcome<Details>, Fault> {
    let Report { ranks, errors, attributes, test_data, player_data } = report;
    check_count("ranks", ranks.len(), seats)?;
    check_count("errors", errors.as_ref().map_or(seats, Vec::len), seats)?;
    let mut forfeits = Vec::new();
    for (seat, error) in errors.into_iter().flatten().enumerate() {
        let is_error = error.as_bool().or(error.as_f64().map(|number| number != 0.0));
        if is_error.ok_or_else(|| Fault("printed an error that is not a number".to_owned()))? {
            forfeits
                .push((seat, Forfeit::new(Reason::Error, format!("the referee reported the error {error}"))));
        }
    }

    let attributes = attributes.into_iter().flatten().map(|it| (it.name, it.value, it.player));
    let maps = test_data.into_iter().map(|map| (map, None));
    let maps = maps.chain(player_data.into_iter().flatten().zip((0..).map(Some)));
    let data = maps.flat_map(|(map, player)| map.into_iter().map(move |(name, value)| (name, value, player)));
    let mut details = Details::default();
    for (name, value, player) in attributes.chain(data) {
        if let Some(seat) = player.filter(|&seat| seat >= seats) {
            return Err(Fault(format!(
                "printed a fact about seat {seat}, and the {seats} seats count from 0"
            )));
        }
        details.add_fact(&name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned), player);
    }
    let beaten = |rank: &f64| ranks.iter().filter(|&other| other > rank).count() as u64;
    Ok(Outcome { scores: Some(ranks.iter().map(beaten).collect()), forfeits, turns: 0, details })
}

/// The last run of lines that are each an integer.
fn scores(text: &str, seats: usize) -> Result<Outcome<Details>, Fault> {
    let lines = text.lines().rev().map(str::trim).filter(|line| !line.is_empty());
    let numbers = lines.map(|line| line.parse::<i64>().ok()).skip_while(Option::is_none);
    let mut numbers: Vec<i64> = numbers.map_while(|number| number).collect();
    if numbers.is_empty() {
        return Err(Fault(
            "printed no result: neither JSON with `ranks`, nor a score on a line for each seat".into(),
        ));
    }
    check_count("scores", numbers.len(), seats)?;
    numbers.reverse();
    let forfeit =
        |(seat, score)| (seat, Forfeit::new(Reason::Error, format!("the referee gave it the score {score}")));
    Ok(Outcome {
        scores: Some(numbers.iter().map(|&score| score.max(0).unsigned_abs()).collect()),
        forfeits: numbers.iter().enumerate().filter(|(_, score)| **score < 0).map(forfeit).collect(),
        turns: 0,
        details: Details::default(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_found_among_other_lines() {
        for (text, scores, offenders) in [
            (r#"{"ranks": [1, 0, 1], "errors": [0, 0, 0]}"#, [0, 2, 0], vec![]),
            (
                "7\n{oops\n {\n\"ranks\": [0, 1, 2],\n\"errors\": [2, false, true]}\n{\"a\": 1}\n",
                [2, 1, 0],
                vec![0, 2],
            ),
            (
                "\u{feff}2023\nWARNING: slow\r\n 17\r\n-1\r\n\r\n5000000000\r\nseed=4\r\n",
                [17, 0, 5_000_000_000],
                vec![1],
            ),
        ] {
            let outcome = parse(text, 3).unwrap();
            assert_eq!(outcome.scores.unwrap(), scores);
            assert_eq!(Vec::from_iter(outcome.forfeits.iter().map(|(seat, _)| *seat)), offenders);
        }
    }

    #[test]
    fn nonsense_is_no_result() {
        for text in [
            "",
            "1\n",
            "1\n2\n3\n",
            "1.5\n2.5\n",
            r#"{"ranks": [0]}"#,
            r#"{"ranks": [0, "first"]}"#,
            r#"{"ranks": [0, 1], "errors": [0]}"#,
            r#"{"ranks": [0, 1], "errors": [0, "no"]}"#,
            r#"{"ranks": [0, 1], "attributes": [{"name": "a", "value": 1, "player": 2}]}"#,
            r#"{"ranks": [0, 1"#,
        ] {
            assert!(parse(text, 2).is_err(), "{text}");
            super::super::read_any_output(text.as_bytes());
        }
    }
}
