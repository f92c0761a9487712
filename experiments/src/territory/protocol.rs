//! Both ends of the line protocol: reading a program's moves, and playing as a program.

use std::io::{BufRead, Write};

use anyhow::{Context, Result, ensure};
use tiltyard_algos::territory::bots::Spec;
use tiltyard_algos::territory::{Forfeit, MAX_SIDE, Move, Player, Point, Reason, Reply, Start};
use tiltyard_algos::text::quote;
use tiltyard_harness::arena::{Lines, quote_line};

const LONGEST_LINE: usize = Lines::LONGEST;

/// Turns a program's lines into moves.
///
/// Like the contest's server, it looks at the first four bytes of a command and ignores whatever
/// follows the coordinates. It also takes `WALL x y` on one line.
#[derive(Default)]
pub struct MoveParser {
    awaits_coordinates: bool,
}

impl MoveParser {
    /// The move that `line` completes, if it does.
    pub fn parse(&mut self, line: &[u8]) -> Result<Option<Move>, Forfeit> {
        let refuse =
            |due| Forfeit::new(Reason::Protocol, format!("wrote {} where {due} was due", quote_line(line)));
        let wall = if std::mem::take(&mut self.awaits_coordinates) {
            Some(coordinates(line).ok_or_else(|| refuse("`x y`, two numbers and a space,"))?)
        } else if line.starts_with(b"PASS") {
            return Ok(Some(Move::Pass));
        } else {
            coordinates(line.strip_prefix(b"WALL").ok_or_else(|| refuse("`WALL` or `PASS`"))?)
        };
        self.awaits_coordinates = wall.is_none();
        Ok(wall.map(Move::Wall))
    }

    /// Adds to `forfeit` that it came in the middle of a move, if it did.
    pub fn explain(&self, mut forfeit: Forfeit) -> Forfeit {
        if self.awaits_coordinates && !forfeit.detail.contains("newline") {
            forfeit.detail += ", having written `WALL` but no coordinates";
        }
        forfeit
    }
}

/// The moves in `output`, read in pieces of `piece` bytes, up to the first that loses the game.
pub fn moves_in(output: &[u8], piece: usize) -> Vec<Result<Move, Forfeit>> {
    let (mut lines, mut parser, mut moves) = (Lines::default(), MoveParser::default(), Vec::new());
    for piece in output.chunks(piece.max(1)) {
        lines.push(piece);
        while let Some(line) = lines.take().transpose() {
            moves.extend(line.and_then(|line| parser.parse(line)).transpose());
            if let Some(Err(_)) = moves.last() {
                return moves;
            }
        }
    }
    moves
}

fn coordinates(text: &[u8]) -> Option<Point> {
    let (x, rest) = number(text)?;
    let (y, _) = number(rest).filter(|_| rest[0].is_ascii_whitespace())?;
    Some(Point::new(x, y))
}

/// One too large for 32 bits stays too large, and so off the board.
fn number(text: &[u8]) -> Option<(i32, &[u8])> {
    let (sign, text) = match text.trim_ascii_start() {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let append = |value: i32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    (!digits.is_empty()).then(|| (sign * digits.iter().fold(0, append), rest))
}

/// Plays one game as `spec` for the referee at the other end of `input` and `output`.
pub fn serve(spec: &Spec, seed: u64, input: impl BufRead, mut output: impl Write) -> Result<()> {
    let mut referee = RefereeLines { input, number: 0 };
    let width = referee.number("the width", 1, MAX_SIDE)?;
    let height = referee.number("the height", if width == 1 { 2 } else { 1 }, MAX_SIDE)?;
    let wall =
        Point::new(referee.number("x", 0, width - 1)? as i32, referee.number("y", 0, height - 1)? as i32);
    let mut player = spec.player(seed);
    player.start(Start { width, height, wall });
    while let Ok(played) = player.choose() {
        output.write_all(format!("{played}\n").as_bytes())?;
        output.flush()?;
        let Some(line) = referee.line()? else { break };
        let reply = Reply::from_word(&line);
        match reply.with_context(|| referee.fault(&line, "WALL, ROCK, ENEMY, PASS, FINISH or ERROR"))? {
            reply if reply.is_last() => break,
            reply => player.hear(reply),
        }
    }
    Ok(())
}

struct RefereeLines<R> {
    input: R,
    number: usize,
}

impl<R: BufRead> RefereeLines<R> {
    /// The next line that holds something.
    fn line(&mut self) -> Result<Option<String>> {
        loop {
            let mut line = Vec::new();
            self.number += 1;
            let limit = LONGEST_LINE as u64 + 1;
            let length = std::io::Read::take(&mut self.input, limit).read_until(b'\n', &mut line)?;
            ensure!(
                length <= LONGEST_LINE,
                "standard input, line {}: over {LONGEST_LINE} bytes",
                self.number
            );
            match tiltyard_algos::text::lines(&String::from_utf8_lossy(&line)).next() {
                None if length > 0 => {}
                found => return Ok(found.map(|(_, text)| text.to_owned())),
            }
        }
    }

    fn number(&mut self, name: &str, least: usize, most: usize) -> Result<usize> {
        let line = self.line()?.with_context(|| format!("standard input ended where {name} was due"))?;
        let number = line.parse().ok().filter(|number| (least..=most).contains(number));
        number.with_context(|| self.fault(&line, &format!("{name}, from {least} to {most}")))
    }

    fn fault(&self, line: &str, due: &str) -> String {
        format!("standard input, line {}: expected {due}, but found {}", self.number, quote(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_move(output: &[u8]) -> Result<Option<Move>, Forfeit> {
        moves_in(output, output.len()).into_iter().next().transpose()
    }

    #[test]
    fn what_the_contest_accepts_is_accepted() {
        for output in
            ["WALL\n3 4\n", "WALL\r\n3 4\r\n", "WALLS 9\n  +3\t04 go\n", "WALL 3 4\n", "WALL\n3 4x\n"]
        {
            assert_eq!(first_move(output.as_bytes()), Ok(Some(Move::Wall(Point::new(3, 4)))), "{output:?}");
        }
        assert_eq!(first_move(b"PASSE 3 4\r\n"), Ok(Some(Move::Pass)));
        let far = Move::Wall(Point::new(i32::MAX, -1));
        assert_eq!(first_move(b"WALL\n4294967299 -1\n"), Ok(Some(far)));
    }

    #[test]
    fn anything_else_is_quoted_in_the_forfeit() {
        for (output, quoted) in [
            (&b"pass\n"[..], "`pass`"),
            (b"\nPASS\n", "an empty line"),
            (b"WALL\n3,4\n", "`3,4`"),
            (b"WALL\n3-4\n", "`3-4`"),
            (b"WALL\n3\n4\n", "`3`"),
            (b"\xff\x1b[2J\n", r"`\xff\x1b[2J`"),
            (&[b'x'; 5000], "no newline: `xxx"),
        ] {
            let forfeit = first_move(output).unwrap_err();
            assert!(forfeit.reason == Reason::Protocol && forfeit.detail.contains(quoted), "{forfeit}");
            assert!(forfeit.detail.len() < 150);
        }
    }
}
