//! When each cell was whose land, for a whole game at the cost of one flood fill for each player.
//!
//! Walls only ever close ways, so what a player can reach only shrinks. Played backwards it only grows:
//! take the walls away from last to first, and flood on from each that touches what is already reached.
//! That gives the turn at which each cell was cut off from each player. A cell is the land of one from
//! the other's cut-off until its own.

use std::ops::Range;

use tiltyard_algos::territory::{Cell, Game, Grid, Move, Point, Position, Reply, Seat};

/// For each seat and cell, the first number of turns after which the seat cannot reach the cell.
pub struct Land([Grid<usize>; 2]);

impl Land {
    pub fn of(game: &Game) -> Self {
        Self(Seat::BOTH.map(|seat| cut_offs(game, seat)))
    }

    /// The numbers of turns after which `point` would have scored for `seat`.
    pub fn held(&self, seat: Seat, point: Point) -> Range<usize> {
        self.0[seat.other().index()][point]..self.0[seat.index()][point]
    }
}

fn cut_offs(game: &Game, seat: Seat) -> Grid<usize> {
    let mut position = game.position().clone();
    let mut cut_off = Grid::filled(position.width(), position.height(), 0);
    let beside_walls = position.walls(seat).flat_map(Point::neighbours).collect();
    flood(&position, &mut cut_off, beside_walls, game.turns().len() + 1);
    for (index, turn) in game.turns().iter().enumerate().rev() {
        if let (Move::Wall(point), Reply::Wall) = (turn.played, turn.reply) {
            position[point] = Cell::Free;
            let reached = |next| position.get(next) == Some(Cell::Wall(seat)) || cut_off.get(next) > Some(0);
            if point.neighbours().into_iter().any(reached) {
                flood(&position, &mut cut_off, vec![point], index + 1);
            }
        }
    }
    cut_off
}

fn flood(position: &Position, cut_off: &mut Grid<usize>, mut pending: Vec<Point>, turn: usize) {
    while let Some(point) = pending.pop() {
        if position.get(point) == Some(Cell::Free) && cut_off[point] == 0 {
            cut_off[point] = turn;
            pending.extend(point.neighbours());
        }
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_algos::territory::bots::Spec;
    use tiltyard_algos::territory::{Board, referee};

    use super::*;

    #[test]
    fn it_agrees_with_the_rules_after_every_turn() {
        let mut scored = 0;
        for seed in 0..30 {
            let board = Board::random_with(9, 7, 20, &mut tiltyard_algos::random(seed));
            let [mut first, mut second] =
                ["voronoi", "random"].map(|bot| bot.parse::<Spec>().unwrap().player(seed));
            let game = referee::play(&board, [&mut first, &mut second]).game;
            let land = Land::of(&game);
            for turns in 0..=game.turns().len() {
                let so_far =
                    Game::replay(&board, game.turns()[..turns].iter().map(|turn| turn.played)).unwrap();
                let owner =
                    |point| Seat::BOTH.into_iter().find(|&seat| land.held(seat, point).contains(&turns));
                assert_eq!(Grid::from_fn(9, 7, owner), so_far.territories(), "seed {seed}, turn {turns}");
            }
            scored += game.scores().iter().sum::<usize>();
        }
        assert!(scored > 100);
    }
}
