//! A game's last position in the terminal.

use std::io::IsTerminal;

use tiltyard_algos::territory::{Cell, Game, Seat};

/// The board for standard output, without a last newline. On a terminal it is in colour, with each
/// player's land shaded, unless `NO_COLOR` is set. Anywhere else it is the position's text form.
pub fn terminal_board(game: &Game) -> String {
    let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if std::io::stdout().is_terminal() && !refused && !dumb {
        coloured(game)
    } else {
        game.position().to_string().trim_end().to_owned()
    }
}

fn coloured(game: &Game) -> String {
    let (position, owners) = (game.position(), game.territories());
    // Blue and orange as on the pages, from the 256 colours of xterm.
    let style = |(cell, owner): (&Cell, &Option<Seat>)| match (cell, owner) {
        (Cell::Wall(Seat::First), _) => "38;5;231;48;5;25",
        (Cell::Wall(Seat::Second), _) => "38;5;16;48;5;172",
        (Cell::Rock, _) => "38;5;252;48;5;242",
        (Cell::Free, Some(Seat::First)) => "38;5;25;48;5;153",
        (Cell::Free, Some(Seat::Second)) => "38;5;130;48;5;223",
        (Cell::Free, None) => "0;2",
    };
    // Two columns make a cell square, where 100 columns hold them.
    let gap = if position.width() <= 50 { " " } else { "" };
    let row = |(cells, owners): (&[Cell], &[Option<Seat>])| {
        cells
            .iter()
            .zip(owners)
            .map(|it| format!("\x1b[{}m{}{gap}\x1b[0m", style(it), it.0.symbol()))
            .collect()
    };
    position.rows().zip(owners.rows()).map(row).collect::<Vec<String>>().join("\n")
}
