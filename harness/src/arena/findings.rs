//! The results in words, for the terminal, the JSON and the page alike.

use tiltyard_reports::number::{count, counted, percent, short, signed};
use tiltyard_reports::{Finding, Tone};

use super::ranking::Ranking;
use super::summary::{Duel, FEW_BOARDS, Standing, Summary};
use crate::stats::Range;
use crate::stats::strength::best::NEAR_ENOUGH;
use crate::stats::strength::{Estimate, Scale, SequentialTest, Verdict};
use crate::words::{clauses, interval, list, points};

/// The bots of one game, by seat: `a against b`, or `a, b, c`.
pub fn versus(names: &[String]) -> String {
    names.join(if names.len() == 2 { " against " } else { ", " })
}

/// What a duel's two hypotheses are measured in.
pub fn unit(test: SequentialTest) -> &'static str {
    if test.scale == Scale::Normalised { "normalised Elo" } else { "Elo" }
}

/// The answer to the question that a duel's bounds ask.
pub fn duel(summary: &Summary, &Duel { test, estimate, verdict, .. }: &Duel) -> Finding {
    let (new, old, unit) = (summary.name(0), summary.name(1), unit(test));
    let (elo0, elo1) = (short(test.elo0), short(test.elo1));
    let headline = match verdict {
        Verdict::Stronger if test.elo0 < 0.0 => {
            format!("{new} passes: it is not {} {unit} or more behind {old}.", short(-test.elo0))
        }
        Verdict::Stronger if test.elo0 > 0.0 => {
            format!("{new} is stronger than {old}, by more than {elo0} {unit}.")
        }
        Verdict::Stronger => format!("{new} is stronger than {old}."),
        Verdict::NotStronger if test.elo1 <= 0.0 || estimate.score.high < 0.5 => {
            format!("{new} is weaker than {old}.")
        }
        Verdict::NotStronger if test.elo0 > 0.0 => {
            format!("{new} does not lead {old} by {elo1} {unit} or more.")
        }
        Verdict::NotStronger => format!("{new} is not stronger than {old}: any lead is below {elo1} {unit}."),
        Verdict::Undecided => format!("Undecided between {new} and {old}."),
    };
    let rate = |lead: &str, rate| {
        format!("If its lead were {lead} {unit}, only {} of such tests would end this way.", percent(rate))
    };
    let meaning = match verdict {
        Verdict::Stronger => rate(&elo0, test.alpha),
        Verdict::NotStronger => rate(&elo1, test.beta),
        Verdict::Undecided => {
            format!("More games are needed to tell a lead of {elo0} {unit} from one of {elo1}.")
        }
    };
    let detail = match summary.games {
        0 => "No pair of games has been played.".to_owned(),
        games if summary.entrants.len() > 2 => format!(
            "In {}, both played {} on the same boards{}. {meaning}",
            counted(games, "game"),
            list(summary.entrants[2..].iter().map(|it| &it.label)),
            lead(estimate)
        ),
        games => format!(
            "In {} {new} took {}{}. {meaning}",
            counted(games, "game"),
            points(estimate.score),
            lead(estimate)
        ),
    };
    Finding::new(headline, detail).toned(if verdict == Verdict::Undecided {
        Tone::Caution
    } else {
        Tone::Plain
    })
}

/// The lead in Elo after a colon, or as much of it as the games bound.
pub fn lead(Estimate { score, elo, .. }: Estimate) -> String {
    match (score.low > 0.0, score.high < 1.0) {
        (true, true) => format!(": {} Elo ({})", signed(elo.value), interval(elo, signed)),
        (true, false) => format!(": at least {} Elo", signed(elo.low)),
        (false, true) => format!(": at most {} Elo", signed(elo.high)),
        (false, false) => String::new(),
    }
}

/// What a search for the best bot found, if this is one.
pub fn best(summary: &Summary) -> Option<Finding> {
    let leader = summary.leader?;
    let (name, games) = (summary.name(leader.bot), counted(summary.games, "game"));
    Some(match leader.is_known() {
        true => Finding::new(
            format!("{name} is the best of the {} bots, or within {NEAR_ENOUGH} Elo of the best.", summary.standings.len()),
            format!("The search stopped after {games}, once that was 95% likely. Bots that fell behind early have wide intervals."),
        ),
        false => Finding::new(
            "The best bot is not known yet.",
            format!(
                "After {games} {name} leads, and is {} likely to be within {NEAR_ENOUGH} Elo of the best. The same command \
                 goes on; if it plays nothing, raise --games.",
                percent(leader.chance)
            ),
        )
        .toned(Tone::Caution),
    })
}

/// The winner, the order of the rest, and any result that goes against that order.
pub fn ranking(ranking: &Ranking) -> Vec<Finding> {
    let [first, second, ..] = ranking.ranked[..] else { return Vec::new() };
    let level: Vec<&Standing> =
        ranking.ranked[1..].iter().copied().filter(|other| !ranking.is_ahead(first, other)).collect();
    let headline = match (level.is_empty(), ranking.ranked.len()) {
        (true, 2) => format!("{} is stronger than {}.", first.name, second.name),
        (true, bots) => format!("{} is the strongest of the {bots} bots.", first.name),
        (false, _) => {
            format!("{} could not be told apart from {}.", first.name, list(level.iter().map(|it| &it.name)))
        }
    };
    let rival = level.first().copied().unwrap_or(second);
    let detail = match ranking.matchup(first, rival).filter(|matchup| matchup.boards() > 0) {
        Some(matchup) => {
            let (estimate, boards) = (matchup.estimate(), matchup.boards());
            let evidence = match ranking.seats {
                2 => format!("In {}", counted(2 * boards, "game")),
                _ => format!("On {}", counted(boards, "board")),
            };
            format!("{evidence} against {} it took {}{}.", rival.name, points(estimate.score), lead(estimate))
        }
        None => {
            let lead = short((first.elo.value - rival.elo.value).round());
            format!(
                "It is rated {lead} Elo above {}, with no whole board played between the two.",
                rival.name
            )
        }
    };
    [Some(Finding::new(headline, detail)), order(ranking, first), upsets(ranking)]
        .into_iter()
        .flatten()
        .collect()
}

/// The bots of which the `leader` is clearly ahead.
fn order(ranking: &Ranking, leader: &Standing) -> Option<Finding> {
    let ranked = (1..).zip(ranking.ranked.iter().copied()).skip(1);
    let ranked: Vec<(usize, &Standing)> =
        ranked.filter(|(_, other)| ranking.is_ahead(leader, other)).collect();
    if ranked.len() < 2 {
        return None;
    }
    let runs = ranked.chunk_by(|upper, lower| !ranking.is_ahead(upper.1, lower.1));
    let level = clauses(runs.filter_map(|run| match run {
        [(_, upper), (_, lower)] => Some(format!("{} and {}", upper.name, lower.name)),
        [(first, _), .., (last, _)] => Some(format!("each from the next in ranks {first} to {last}")),
        _ => None,
    }));
    let detail = match level.is_empty() {
        true => "Each is clearly ahead of the next.".to_owned(),
        false => format!("Neighbours that could not be told apart: {level}."),
    };
    Some(Finding::new(format!("Then come {}.", list(ranked.iter().map(|(_, it)| &it.name))), detail))
}

fn upsets(ranking: &Ranking) -> Option<Finding> {
    let upsets = clauses(ranking.upsets().map(|([lower, upper], share)| {
        format!("{} took {} from {}", lower.name, percent(share), upper.name)
    }));
    let detail = format!("Against a higher-rated bot, {upsets}.");
    (!upsets.is_empty()).then(|| Finding::new("One rating does not tell the whole story.", detail))
}

/// Whether moving first helps.
pub fn first_mover(summary: &Summary) -> Option<Finding> {
    let (score, boards) = summary.first_mover.filter(|_| summary.duel.is_none())?;
    let headline = match score {
        Range { low, .. } if low > 0.5 => "Moving first is an advantage.",
        Range { high, .. } if high < 0.5 => "Moving first is a handicap.",
        _ if summary.seats > 2 => "Moving first could not be told from moving later.",
        _ => "Moving first could not be told from moving second.",
    };
    let boards = counted(boards as u64, "board");
    Some(Finding::new(headline, format!("The first mover took {} on {boards}.", points(score))))
}

/// The bots that clearly do better in some kinds of game than in others.
pub fn facts(summary: &Summary) -> Option<Finding> {
    let changes = clauses(summary.facts.clear_changes().map(|(split, bot, [best, worst])| {
        let [best, worst] = [best, worst]
            .map(|(group, share)| format!("{} where {} is {}", percent(share), split.fact, group.values));
        format!("{} took {best}, and {worst}", summary.name(bot))
    }));
    (!changes.is_empty()).then(|| Finding::new("The results depend on the kind of game.", changes + "."))
}

/// What should make a reader careful, each with what to do about it.
pub fn cautions(summary: &Summary) -> Vec<Finding> {
    let (played, missing, boards) = (summary.games, summary.missing, summary.boards_met);
    let mut cautions = Vec::from_iter(forfeits(summary));
    let mut caution = |applies: bool, headline: String, advice: &str| {
        cautions.extend(applies.then(|| Finding::new(headline, advice)))
    };
    let more_boards =
        if summary.given_boards == Some(boards) { "Give more boards." } else { "Raise --games." };
    caution(
        summary.repeats > 0,
        format!(
            "{} only repeat others move for move, and are counted once.",
            counted(summary.repeats, "game")
        ),
        match summary.given_boards {
            Some(_) => "Bots that use no randomness play one game on each board, so give more boards.",
            None => {
                "The referee starts them alike and the bots use no randomness, so let its seed choose the start."
            }
        },
    );
    caution(
        (1..FEW_BOARDS).contains(&boards)
            && (summary.given_boards.is_some() || summary.duel.is_none() && summary.repeats == 0),
        format!("With {} the intervals may be too narrow.", counted(boards as u64, "board")),
        more_boards,
    );
    caution(
        summary.is_monotonous,
        "The games went the same way on every board.".to_owned(),
        "If the referee ignores its seed and the bots use no randomness, one game has been counted over and over, and \
         the intervals and any verdict mean nothing.",
    );
    match &summary.duel {
        Some(duel) => caution(
            duel.verdict == Verdict::Undecided && missing == 0 && summary.repeats == 0,
            "The duel reached its limit of games.".to_owned(),
            "Raise --max-games to go on.",
        ),
        None => caution(
            missing > 0,
            format!("Only {} of the {} games have been played.", count(played), count(played + missing)),
            "The tournament's own command, with --out on this folder, plays the rest.",
        ),
    }
    if let Some(given) =
        summary.given_boards.filter(|&given| boards < given && missing == 0 && summary.shard.is_none())
    {
        let advice = format!("It takes {} games a pairing to play them all.", summary.set_size * given);
        caution(
            summary.duel.is_none(),
            format!("Only {boards} of the {given} given boards were played."),
            &advice,
        );
    }
    if let Some(shard) = summary.shard {
        caution(true, format!("This is shard {shard} alone."), "The command merge joins the shards.");
    }
    cautions.into_iter().map(|finding| finding.toned(Tone::Caution)).collect()
}

fn forfeits(summary: &Summary) -> Option<Finding> {
    let mut offenders: Vec<&Standing> =
        summary.standings.iter().filter(|standing| standing.forfeited() > 0).collect();
    offenders.sort_by_key(|standing| std::cmp::Reverse(standing.forfeited()));
    let each = offenders.iter().map(|standing| {
        let reasons = list(standing.forfeits.iter().map(|forfeits| forfeits.first.reason.word()));
        let (lost, games) = (count(standing.forfeited()), count(standing.games));
        format!("{} forfeited {lost} of its {games} ({reasons})", standing.name)
    });
    let mut detail = format!("{}. A forfeit counts as a loss.", clauses(each));
    let (total, late) = (summary.forfeited, summary.late);
    if late > 0 {
        detail += &format!(
            " {} of {} games were lost on time; --move-ms allows more.",
            count(late),
            count(summary.games)
        );
    }
    (total > 0).then(|| Finding::new(format!("{} ended in a forfeit.", counted(total, "game")), detail))
}
