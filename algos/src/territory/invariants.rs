//! The oracle of the game fuzz target: plays on an awkward board, and audits the game from outside.

use super::bots::{BUILTINS, Role, Spec};
use super::{
    Board, Cell, Ending, Forfeit, Game, Move, Outcome, Player, Point, Position, Reason, Reply, Seat, Start,
    Turn, referee,
};
use crate::{Dice, Random};
use rand::RngExt;

/// Plays the game that `bytes` describe, between built-in bots or erratic players, and returns it.
///
/// # Panics
/// With the board, the players and the cause, if a rule is broken, or a built-in bot makes an illegal
/// move or does not stop by itself.
pub fn check_game(bytes: &[u8]) -> Outcome {
    let mut dice = Dice::new(bytes);
    let [mut first, mut second] = [(); 2].map(|()| RecordingPlayer::new(&mut dice));
    let board = awkward_board(&mut dice);
    let outcome = referee::play(&board, [&mut first, &mut second]);
    if let Err(cause) = audit(&board, &outcome, [&first, &second]) {
        panic!("{cause}\nplayer 0: {}\nplayer 1: {}\n{board}", first.name, second.name);
    }
    outcome
}

fn awkward_board(dice: &mut Dice) -> Board {
    let (long, short) = match dice.range(0..=15) {
        0..=9 => (dice.range(2..=8), dice.range(1..=8)),
        10..=13 => (dice.range(2..=20), dice.range(1..=20)),
        _ => (dice.around(&[32, 64, 128]), dice.range(1..=5)),
    };
    let (width, height) = if dice.one_in(2) { (short, long) } else { (long, short) };
    let mut style = dice.unrecorded();
    let draft = Board::random_with(width, height, style.pick(&[0, 10, 10, 30, 60, 100]), style.bulk());
    let mut points = Vec::from_iter(draft.position().points());
    let starts = Seat::BOTH.map(|_| points.swap_remove(dice.range(0..=points.len() - 1)));
    let position =
        Position::from_fn(width, height, |point| match starts.iter().position(|&start| start == point) {
            Some(seat) => Cell::Wall(Seat::BOTH[seat]),
            None => dice.pick_biased(&[Cell::Free, Cell::Rock], || draft.position()[point]),
        });
    position.to_string().parse().expect("each player has one wall")
}

/// A player, and all that it said and heard.
struct RecordingPlayer {
    name: String,
    builtin: bool,
    player: Box<dyn Player>,
    last_move: Option<Move>,
    heard: Vec<Reply>,
}

impl RecordingPlayer {
    fn new(dice: &mut Dice) -> Self {
        let seed = dice.range(0..=255) as u64;
        let builtin = BUILTINS.get(dice.range(0..=BUILTINS.len()));
        let (name, player): (String, Box<dyn Player>) = match builtin {
            Some(builtin) => {
                let spec = builtin.settings.iter().fold(Spec::new(builtin), |spec, setting| {
                    let (low, high) = (*setting.range.start() as usize, *setting.range.end() as usize);
                    let value = match setting.role {
                        Role::Effort => dice.range(low..=low + 7),
                        _ if dice.one_in(4) => dice.range(low..=high),
                        _ => setting.default as usize,
                    };
                    spec.with(setting.name, value as u32).expect("the value is in range")
                });
                (spec.to_string(), Box::new(spec.player(seed)))
            }
            None => {
                let (passes, blunders) = (dice.pick(&[0, 10, 60]), dice.pick(&[0, 0, 5]));
                let player = Erratic {
                    random: crate::random(seed),
                    passes,
                    blunders,
                    size: [0; 2],
                    walls: vec![],
                    tried: None,
                };
                (format!("{passes}% passes, {blunders}% blunders"), Box::new(player))
            }
        };
        Self {
            name: format!("{name}, seed {seed}"),
            builtin: builtin.is_some(),
            player,
            last_move: None,
            heard: vec![],
        }
    }
}

impl Player for RecordingPlayer {
    fn start(&mut self, start: Start) {
        self.player.start(start);
    }

    fn choose(&mut self) -> Result<Move, Forfeit> {
        self.player.choose().inspect(|&played| self.last_move = Some(played))
    }

    fn hear(&mut self, reply: Reply) {
        self.heard.push(reply);
        self.player.hear(reply);
    }
}

/// Does what no sensible bot does: knocks on the same rock again, plays on after a pass, builds anywhere.
struct Erratic {
    random: Random,
    passes: u32,
    blunders: u32,
    size: [i32; 2],
    walls: Vec<Point>,
    tried: Option<Point>,
}

impl Player for Erratic {
    fn start(&mut self, start: Start) {
        self.size = [start.width as i32, start.height as i32];
        self.walls.push(start.wall);
    }

    fn choose(&mut self) -> Result<Move, Forfeit> {
        let [width, height] = self.size;
        self.tried = if self.random.random_ratio(self.passes, 100) {
            None
        } else if self.random.random_ratio(self.blunders, 100) {
            Some(Point::new(self.random.random_range(-1..=width), self.random.random_range(-1..=height)))
        } else {
            let from = self.random.random_range(0..self.walls.len());
            let on_board = |at: &Point| (0..width).contains(&at.x) && (0..height).contains(&at.y);
            let mut beside = self.walls[from..].iter().chain(&self.walls).flat_map(|wall| wall.neighbours());
            beside.find(|point| on_board(point) && !self.walls.contains(point))
        };
        Ok(self.tried.map_or(Move::Pass, Move::Wall))
    }

    fn hear(&mut self, reply: Reply) {
        self.walls.extend(self.tried.filter(|_| reply == Reply::Wall));
    }
}

fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.to_owned()) }
}

/// What the rules answer to a wall, or `None` if it is illegal.
fn due_reply(position: &Position, seat: Seat, point: Point) -> Option<Reply> {
    point.neighbours().into_iter().find(|&next| position.get(next) == Some(Cell::Wall(seat)))?;
    match position.get(point)? {
        Cell::Free => Some(Reply::Wall),
        Cell::Rock => Some(Reply::Rock),
        Cell::Wall(owner) => (owner != seat).then_some(Reply::Enemy),
    }
}

fn audit(board: &Board, outcome: &Outcome, witnesses: [&RecordingPlayer; 2]) -> Result<(), String> {
    let turns = outcome.game.turns();
    let mut position = board.position().clone();
    let (mut passes, mut due_replies) = (0, [vec![], vec![]]);
    for (number, &Turn { played, reply }) in turns.iter().enumerate() {
        require(passes < 2, "the game went on after two passes")?;
        let seat = Seat::BOTH[number % 2];
        passes = if played == Move::Pass { passes + 1 } else { 0 };
        let due = match played {
            Move::Pass => Some(if passes == 2 { Reply::Finish } else { Reply::Pass }),
            Move::Wall(point) => due_reply(&position, seat, point),
        };
        if due != Some(reply) {
            return Err(format!("turn {number}, {played:?}, was answered {reply}; the rules say {due:?}"));
        }
        if let (Move::Wall(point), Reply::Wall) = (played, reply) {
            position[point] = Cell::Wall(seat);
        }
        due_replies[seat.index()].extend((reply != Reply::Finish).then_some(reply));
    }
    require(position == *outcome.game.position(), "the final position is not what the moves built")?;
    let replayed = Game::replay(board, turns.iter().map(|turn| turn.played));
    require(replayed.as_ref() == Ok(&outcome.game), "a replay of the moves gives another game")?;

    let limit = 4 * board.width() * board.height() + 2;
    match &outcome.ending {
        Ending::Scored(scores) => {
            require(
                turns.len() == limit || passes == 2 && turns.len() < limit,
                "the game ended at the wrong turn",
            )?;
            let owners = outcome.game.territories();
            let owned = |seat| owners.values().iter().filter(|&&owner| owner == Some(seat)).count();
            require(*scores == Seat::BOTH.map(owned), "the scores are not the sizes of the territories")?;
        }
        Ending::Forfeit(seat, forfeit) => {
            let offender = witnesses[seat.index()];
            require(!offender.builtin, &format!("the built-in bot in seat {seat} forfeited, {forfeit}"))?;
            let illegal = matches!(offender.last_move, Some(Move::Wall(point)) if due_reply(&position, *seat, point).is_none());
            require(illegal && forfeit.reason == Reason::Illegal, "a legal move was punished")?;
            require(outcome.winner() == Some(seat.other()), "a forfeit did not lose the game")?;
        }
    }
    for (seat, mut due) in Seat::BOTH.into_iter().zip(due_replies) {
        let witness = witnesses[seat.index()];
        let tries = due.iter().filter(|&&reply| reply != Reply::Pass).count();
        // A bot with more tries than there are cells has tried one twice, and might do so for ever.
        require(!witness.builtin || tries < board.width() * board.height(), "a built-in bot does not stop")?;
        let offended = outcome.forfeit().is_some_and(|(offender, _)| offender == seat);
        due.push(if offended { Reply::Error } else { Reply::Finish });
        require(witness.heard == due, "a player was not told exactly its own replies")?;
    }
    Ok(())
}
