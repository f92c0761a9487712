//! The parsers that read what other programs wrote, as functions of any bytes. A panic is a finding.

use tiltyard_algos::territory::bots::{BUILTINS, Spec};
use tiltyard_harness::arena::{GameReader, Summary};

use super::game::Territory;
use super::protocol::{self, moves_in};
use super::record::rebuild;

/// Reads `bytes` as a bot's output, whole and in pieces, which must give the same moves.
/// Then reads them as a referee's output.
///
/// ```
/// tiltyard::fuzzing::bot_protocol(b"WALL\n3 4\nPASS\n\xff");
/// ```
pub fn bot_protocol(bytes: &[u8]) {
    let moves = moves_in(bytes, bytes.len());
    assert_eq!(moves, moves_in(bytes, 1 + bytes.len() % 7));
    if let Some(Err(forfeit)) = moves.last() {
        assert!(!forfeit.detail.contains(char::is_control), "{forfeit:?}");
    }
    // Bad input is an error, which is no finding.
    let _ = protocol::serve(&Spec::new(&BUILTINS[0]), 0, bytes, std::io::sink());
}

/// Reads `bytes` as a record file of games, replays each, and checks that the summary adds up.
///
/// ```
/// tiltyard::fuzzing::game_records(b"{\"format\": 1}");
/// ```
pub fn game_records(bytes: &[u8]) {
    let open = || GameReader::<Territory, _>::from_bytes(bytes);
    let Ok(games) = open() else { return };
    // A header may plan millions of games, which is slow and finds nothing more.
    let is_small = (1..=30_000).contains(&games.planned());
    for game in games.map_while(Result::ok) {
        let _ = rebuild(&game);
    }
    let Some(Ok(summary)) = is_small.then(|| Summary::from_reader(open)) else { return };
    assert_eq!(
        summary.standings.iter().map(|standing| standing.tally.games()).sum::<u64>(),
        2 * summary.games
    );
    let ratings = summary.standings.iter().map(|standing| standing.elo);
    for elo in ratings.chain(summary.matchups.iter().map(|matchup| matchup.estimate().elo)) {
        assert!(elo.low.is_finite() && elo.high.is_finite() && (elo.low..=elo.high).contains(&elo.value));
    }
    assert!(summary.duel.is_none_or(|duel| duel.llr.is_finite()));
}
