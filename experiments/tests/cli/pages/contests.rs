//! The pages of tournaments and duels.

use serde_json::json;

use super::{assert_says, files, findings, redrawn, rewrite};
use crate::support::Folder;

#[test]
fn a_tournament_says_who_won_and_who_could_not_be_told_apart() {
    let folder = Folder::new();
    folder.run("tournament a=random b=random voronoi --games 20 --out t").ok();
    let findings = redrawn(&folder, "t");
    assert_says(&findings, "voronoi is the strongest of the 3 bots. In 20 games against a it took 100%");
    assert_says(&findings, "at least +140 Elo");
    assert_says(&findings, "could not be told apart: a and b.");

    let before = files(&folder, "t");
    for file in ["ratings.svg", "pairs.svg", "thinking.svg", "margins.svg", "walls.svg", "pairings.csv"] {
        assert!(before.contains_key(file), "{file}");
    }
    assert_says(&before["ratings.svg"], "≥ +");
    rewrite(&folder, "t/games.jsonl", |games| games.reverse());
    folder.run("render t").ok();
    assert!(
        files(&folder, "t").into_iter().all(|(name, text)| name == "games.jsonl" || before[&name] == text)
    );
}

/// The findings once each game's winner is `winner(bots by seat)`, a seat.
fn findings_with(winner: fn([u64; 2]) -> usize) -> String {
    let folder = Folder::new();
    folder.run("tournament a=random b=random c=random --games 24 --size 4 --out t").ok();
    rewrite(&folder, "t/games.jsonl", |games| {
        for game in games {
            let loser = 1 - winner([0, 1].map(|seat| game["bots"][seat].as_u64().unwrap()));
            game["score"] = json!(null);
            game["forfeit"] = json!({"player": loser, "reason": "time", "detail": "late"});
        }
    });
    findings(&folder, "t")
}

#[test]
fn a_circle_of_wins_has_no_strongest_bot() {
    let findings = findings_with(|[first, second]| usize::from((first + 1) % 3 != second));
    assert!(!findings.contains("strongest"), "{findings}");
    assert_says(&findings, "One rating does not tell the whole story.");
    assert_says(&findings, "72 games ended in a forfeit.");
    assert_says(&findings, "72 of 72 games were lost on time");
}

#[test]
fn the_first_movers_advantage_is_measured() {
    assert_says(&findings_with(|_| 0), "Moving first is an advantage. The first mover took 100%");
    assert_says(&findings_with(|_| 1), "Moving first is a handicap.");
    assert_says(
        &findings_with(|[first, second]| usize::from(first > second)),
        "Moving first could not be told",
    );
}

#[test]
fn an_unfinished_tournament_says_so() {
    let folder = Folder::new();
    folder.run("tournament random voronoi --games 4 --out t").ok();
    for played in [3, 1, 0] {
        rewrite(&folder, "t/games.jsonl", |games| games.truncate(played));
        assert_says(&findings(&folder, "t"), &format!("Only {played} of the 4 games have been played."));
        redrawn(&folder, "t");
    }
}

#[test]
fn a_duel_gives_its_verdict_and_draws_its_test() {
    let folder = Folder::new();
    folder.run("duel voronoi random --out up").ok();
    assert_says(&redrawn(&folder, "up"), "voronoi is stronger than random.");
    assert_says(&folder.read("up/sequential-test.svg"), "not stronger");
    folder.run("duel random voronoi --out down").ok();
    assert_says(&redrawn(&folder, "down"), "random is weaker than voronoi.");
    folder.run("duel random voronoi --max-games 2 --out short").ok();
    assert_says(&redrawn(&folder, "short"), "Undecided between random and voronoi.");
}

#[test]
fn labels_and_standard_error_stay_text_in_every_file() {
    let folder = Folder::new();
    folder.write("bot.sh", "read w; printf '<img src=x>\\033[2J' >&2; exit 3");
    folder.run("tournament '<img>=sh bot.sh' '@sum=random' '../x=voronoi' --games 2 --out t").ok();
    let files = files(&folder, "t");
    for (name, text) in files.iter().filter(|(name, _)| !name.ends_with(".jsonl")) {
        assert!(!text.contains('\u{1b}') && (name.ends_with(".csv") || !text.contains("<img")), "{name}");
    }
    assert_says(&files["standings.csv"], ",'@sum,");
    for page in ["index.html", "replays/1.html"] {
        assert_says(&files[page], "&lt;img src=x&gt;");
    }
}
