use rand::Rng;
use tiltyard_algos::random;
use tiltyard_algos::territory::{
    Board, Ending, Forfeit, Game, Illegal, Move, Outcome, Player, Point, Reason, Reply, Seat, Start,
    invariants, referee,
};

use crate::board;

fn wall(x: i32, y: i32) -> Move {
    Move::Wall(Point::new(x, y))
}

#[test]
fn a_refused_wall_costs_the_turn_and_is_not_a_pass() {
    let moves =
        [wall(1, 0), Move::Pass, wall(1, 0), Move::Pass, wall(0, 1), wall(0, 1), Move::Pass, Move::Pass];
    let game = Game::replay(&board("0#. .1."), moves).unwrap();
    let replies: Vec<_> = game.turns().iter().map(|turn| turn.reply.to_string()).collect();
    assert_eq!(replies, ["ROCK", "PASS", "ROCK", "PASS", "WALL", "ENEMY", "PASS", "FINISH"]);
    assert_eq!((game.position().to_string().as_str(), game.scores()), ("0#.\n01.\n", [0, 2]));
    assert_eq!(game.clone().apply(Move::Pass), Err(Illegal::GameOver));
}

#[test]
fn an_illegal_wall_names_its_cause_and_changes_nothing() {
    let fresh = Game::new(&board("0.# ..1"));
    for (x, y, cause) in [
        (-1, 0, "(-1, 0) is off the board"),
        (3, 0, "(3, 0) is off the board"),
        (0, 2, "(0, 2) is off the board"),
        (i32::MAX, i32::MIN, "(2147483647, -2147483648) is off the board"),
        (0, 0, "(0, 0) already holds the player's own wall"),
        (1, 1, "(1, 1) does not touch any of the player's walls"),
        (2, 0, "(2, 0) does not touch any of the player's walls"),
        (2, 1, "(2, 1) does not touch any of the player's walls"),
    ] {
        let mut game = fresh.clone();
        assert_eq!(game.apply(wall(x, y)).unwrap_err().to_string(), cause);
        assert_eq!(game, fresh);
    }
}

/// Gives the same answer for ever, and keeps what it hears.
struct FixedPlayer(Result<Move, Forfeit>, Vec<Reply>);

impl Player for FixedPlayer {
    fn start(&mut self, _: Start) {}

    fn choose(&mut self) -> Result<Move, Forfeit> {
        self.0.clone()
    }

    fn hear(&mut self, reply: Reply) {
        self.1.push(reply);
    }
}

fn play_fixed(rows: &str, answers: [Result<Move, Forfeit>; 2]) -> (Outcome, [Vec<Reply>; 2]) {
    let [mut first, mut second] = answers.map(|answer| FixedPlayer(answer, Vec::new()));
    (referee::play(&board(rows), [&mut first, &mut second]), [first.1, second.1])
}

#[test]
fn a_game_is_stopped_and_scored_at_the_turn_limit() {
    let (outcome, heard) = play_fixed("0#1. ####", [Ok(wall(1, 0)), Ok(Move::Pass)]);
    assert_eq!((outcome.game.turns().len(), outcome.scores()), (4 * 4 * 2 + 2, Some([0, 1])));
    assert_eq!((outcome.winner(), outcome.forfeit()), (Some(Seat::Second), None));
    assert_eq!(heard[0], [vec![Reply::Rock; 17], vec![Reply::Finish]].concat());
}

#[test]
fn a_forfeit_loses_whatever_the_score() {
    let late = Forfeit::new(Reason::Time, "no move in 500 ms");
    let (outcome, heard) = play_fixed("01..", [Ok(Move::Pass), Err(late.clone())]);
    assert_eq!(late.to_string(), "time: no move in 500 ms");
    assert_eq!(outcome.forfeit(), Some((Seat::Second, &late)));
    assert_eq!((outcome.winner(), outcome.scores()), (Some(Seat::First), None));
    assert_eq!(heard, [vec![Reply::Pass, Reply::Finish], vec![Reply::Error]]);
}

#[test]
fn the_higher_score_wins_and_equal_scores_draw() {
    let winner = |rows| play_fixed(rows, [Ok(Move::Pass), Ok(Move::Pass)]).0.winner();
    assert_eq!(
        ["01", ".0.1.", "..01.", ".01.."].map(winner),
        [None, None, Some(Seat::First), Some(Seat::Second)]
    );
}

#[test]
fn the_protocol_is_written_as_bots_read_it() {
    assert_eq!(board("... .1. 0.. ...").start(Seat::First).to_string(), "3\n4\n0\n2");
    assert_eq!([wall(3, 14), Move::Pass].map(|played| played.to_string()), ["WALL\n3 14", "PASS"]);
    for word in ["WALL", "ROCK", "ENEMY", "PASS", "FINISH", "ERROR"] {
        let reply = Reply::from_word(word).unwrap();
        assert_eq!((reply.word(), reply.is_last()), (word, word == "FINISH" || word == "ERROR"));
    }
}

#[test]
fn usual_boards_follow_the_contest() {
    let boards: Vec<_> = (0..500).map(|seed| Board::random(&mut random(seed))).collect();
    for side in [Board::width, Board::height] {
        assert_eq!((boards.iter().map(side).min(), boards.iter().map(side).max()), (Some(20), Some(49)));
    }
    let total = |count: fn(&Board) -> usize| boards.iter().map(count).sum::<usize>() as f64;
    // Drawing a tenth of the cells with repeats covers 1 - e^-0.1 of them.
    let density = total(Board::rocks) / total(|board| board.width() * board.height());
    assert!((0.094..0.096).contains(&density), "{density}");
    assert!(boards.iter().all(|board| board.to_string().parse().as_ref() == Ok(board)));
    for seed in 0..50 {
        assert_eq!(Board::random_with(3, 1, 1000, &mut random(seed)).rocks(), 1);
    }
}

#[test]
fn a_board_file_is_read_as_people_save_it_or_refused_by_line() {
    assert_eq!("\u{feff}\r\n 0.# \r\n\r\n..1".parse(), Ok(board("0.# ..1")));
    let largest = format!("01{}\n{}", ".".repeat(510), format!("{}\n", ".".repeat(512)).repeat(511));
    assert_eq!(largest.parse::<Board>().unwrap().height(), 512);
    for (text, message) in [
        ("", "line 1: there is no board"),
        ("0.\n\n.1.", "line 3: this row has 3 cells, but the row on line 1 has 2"),
        ("0.\nx1", "line 2: `x` is not a cell"),
        ("0.\n..", "line 2: the board ends with no `1`"),
        ("0.\n.1\n0.", "line 3: a second `0`, after the one on line 1"),
        (&format!(".{largest}"), "line 1: a board is at most 512 x 512"),
        (&format!("{largest}."), "line 513: a board is at most 512 x 512"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_invariants_hold_on_seeded_bytes() {
    let (mut forfeits, mut stopped, mut contacts) = (0, 0, 0);
    for seed in 0..1500 {
        let mut bytes = [0; 24];
        random(seed).fill_bytes(&mut bytes);
        let Outcome { game, ending } = invariants::check_game(&bytes);
        forfeits += usize::from(matches!(ending, Ending::Forfeit(..)));
        stopped += usize::from(game.turns().len() == game.turn_limit());
        contacts += usize::from(game.turns().iter().any(|turn| turn.reply == Reply::Enemy));
    }
    assert!(forfeits > 10 && stopped > 10 && contacts > 300, "{forfeits}, {stopped}, {contacts}");
}
