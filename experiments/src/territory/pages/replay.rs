//! A game as a replay with three views: the true board, and what each player knew.

use std::collections::BTreeMap;
use std::ops::Range;

use tiltyard_algos::territory::{Cell, Move, Point, Reply, Seat, Turn};
use tiltyard_reports::replay::{Layer, Paint, Replay, Shape, View};

use super::land::Land;
use super::shown::ShownGame;

/// In a longer game each frame takes several turns, or the page would be too large to open.
const MOST_FRAMES: usize = 5000;

/// The cells of one layer, grouped by the frames in which they show.
#[derive(Default)]
struct Marks(BTreeMap<(usize, usize), Vec<(usize, usize)>>);

/// What one player did and learnt.
#[derive(Default)]
struct Side {
    land: Marks,
    walls: Marks,
    rocks_met: Marks,
    enemies_met: Marks,
    refused: Marks,
    latest: Marks,
}

/// Which turns fall in which frame. Frame 0 is the start, and the last one holds the result.
#[derive(Clone, Copy)]
struct Pace {
    turns_a_frame: usize,
    turns: usize,
}

pub fn of(shown: &ShownGame) -> Replay {
    let (board, turns) = (shown.board.position(), shown.outcome.game.turns());
    let pace = Pace { turns_a_frame: turns.len().div_ceil(MOST_FRAMES).max(1), turns: turns.len() };
    let land = Land::of(&shown.outcome.game);
    let sides = Seat::BOTH.map(|seat| Side::of(shown, seat, &land, pace));
    let mut rocks = Marks::default();
    board
        .points()
        .filter(|&point| board[point] == Cell::Rock)
        .for_each(|point| rocks.add(point, pace.from(0)));

    // Shapes differ as well as colours, for print.
    let wall = |marks: &Marks, seat: Seat| {
        let (name, shape) = (shown.name(seat), [Shape::Square, Shape::Disc][seat.index()]);
        marks.layer(format!("wall of {name}"), shape, Paint::Name(name.to_owned()))
    };
    let rock = |marks: &Marks| marks.layer("rock", Shape::Square, Paint::Muted);
    let latest = |side: &Side| side.latest.layer("latest move", Shape::Outline, Paint::Ink);

    let mut truth = vec![rock(&rocks)];
    for (seat, side) in Seat::BOTH.into_iter().zip(&sides) {
        let name = shown.name(seat);
        truth.push(side.land.layer(format!("land of {name}"), Shape::Wash, Paint::Name(name.to_owned())));
        truth.push(wall(&side.walls, seat));
    }
    truth.extend(sides.iter().map(|side| side.refused.layer("refused move", Shape::Cross, Paint::Ink)));
    truth.extend(sides.iter().map(latest));

    let mut views = vec![View::new("True board", truth)];
    for (seat, side) in Seat::BOTH.into_iter().zip(&sides) {
        let known = [rock(&side.rocks_met), wall(&side.walls, seat), wall(&side.enemies_met, seat.other())];
        views.push(View::new(
            format!("What {} knew", shown.name(seat)),
            [&known[..], &[latest(side)]].concat(),
        ));
    }
    Replay::new("game", (board.width(), board.height()), captions(shown, &sides, pace), views)
}

fn captions(shown: &ShownGame, sides: &[Side; 2], pace: Pace) -> Vec<String> {
    let [first, second] = sides.each_ref().map(|side| side.land.counts(pace.end()));
    let mut captions = vec![format!("The start. {} moves first.", shown.names[0])];
    for frame in 1..=pace.frame(pace.turns) {
        let index = (frame * pace.turns_a_frame).min(pace.turns) - 1;
        let Turn { played, reply } = shown.outcome.game.turns()[index];
        let deed = match (played, reply) {
            (Move::Pass, _) => "passes".to_owned(),
            (Move::Wall(point), Reply::Rock) => format!("hits a rock at {point}"),
            (Move::Wall(point), Reply::Enemy) => format!("hits the enemy's wall at {point}"),
            (Move::Wall(point), _) => format!("builds at {point}"),
        };
        let (turn, name) = (index + 1, &shown.names[index % 2]);
        captions.push(format!("Turn {turn}: {name} {deed}. Land: {}–{}.", first[frame], second[frame]));
    }
    captions.push(shown.ending());
    captions
}

impl Side {
    fn of(shown: &ShownGame, seat: Seat, land: &Land, pace: Pace) -> Self {
        let mut side = Self::default();
        side.walls.add(shown.board.start(seat).wall, pace.from(0));
        for (number, turn) in (1..).zip(shown.outcome.game.turns()).skip(seat.index()).step_by(2) {
            let Move::Wall(point) = turn.played else { continue };
            if number % pace.turns_a_frame == 0 {
                side.latest.add(point, pace.frame(number)..pace.frame(number) + 1);
            }
            match turn.reply {
                Reply::Rock => side.rocks_met.add(point, pace.from(number)),
                Reply::Enemy => side.enemies_met.add(point, pace.from(number)),
                _ => side.walls.add(point, pace.from(number)),
            }
            if turn.reply != Reply::Wall {
                side.refused.add(point, pace.from(number));
            }
        }
        for point in shown.board.position().points() {
            let held = land.held(seat, point);
            side.land.add(point, pace.frame(held.start)..pace.frame(held.end));
        }
        side
    }
}

impl Pace {
    /// The first frame that shows `turns` turns. More than were played is after the end.
    fn frame(self, turns: usize) -> usize {
        if turns > self.turns { self.end() } else { turns.div_ceil(self.turns_a_frame) }
    }

    fn end(self) -> usize {
        self.frame(self.turns) + 2
    }

    fn from(self, turns: usize) -> Range<usize> {
        self.frame(turns)..self.end()
    }
}

impl Marks {
    fn add(&mut self, Point { x, y }: Point, frames: Range<usize>) {
        if !frames.is_empty() {
            self.0.entry((frames.start, frames.end)).or_default().push((x as usize, y as usize));
        }
    }

    /// How many cells show in each frame.
    fn counts(&self, frames: usize) -> Vec<usize> {
        let mut counts = vec![0; frames];
        for (&(start, end), cells) in &self.0 {
            counts[start..end].iter_mut().for_each(|count| *count += cells.len());
        }
        counts
    }

    fn layer(&self, meaning: impl Into<String>, shape: Shape, paint: Paint) -> Layer {
        let mut layer = Layer::new(meaning, shape, paint);
        self.0.iter().for_each(|(&(start, end), cells)| layer.show(cells.iter().copied(), start..end));
        layer
    }
}
