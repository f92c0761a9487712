//! A marble maze tilt by tilt, from its boards in text form.

use tiltyard_reports::number::counted;
use tiltyard_reports::replay::{Layer, Paint, Replay, Shape, View};
use tiltyard_reports::{Finding, Page, Section, Tone};

use tiltyard_harness::words::sentence;

/// A replay stops at this many frames, to stay quick to open.
const MOST_FRAMES: usize = 5000;
/// It also stops before its frames hold more marbles, holes and walls than this, unless it has only one.
const MOST_DRAWN: usize = 100_000;
/// And it stops once its boards add up to this many cells, to stay quick to make.
const MOST_CELLS: usize = 200_000_000;
/// Of a board with more cells than a square of this side, only such a corner is drawn.
const CORNER: usize = 300;

/// A stand-alone page that plays `steps`: each a caption and the board after it, the first the start.
/// It takes no more of them than a page can hold, and says so. After the last, `left` marbles are left.
pub fn maze_page(title: &str, steps: impl Iterator<Item = (String, String)>, left: usize) -> String {
    let mut taken = 0;
    let mut steps = steps.map(|(caption, board)| (caption, [board])).inspect(|_| taken += 1).fuse();
    let replay = replay(["marbles"], &mut steps);
    let is_cut = steps.next().is_some() || taken > replay.frames.len();
    let headline = format!("The tilts leave {}.", counted(left as u64, "marble"));
    let mut findings = vec![Finding::new(headline, "")];
    if is_cut {
        let headline = format!("This page stops after {}.", counted(replay.frames.len() as u64 - 1, "tilt"));
        findings.push(Finding::new(headline, "The rest would make it too large.").toned(Tone::Caution));
    }
    let section = Section { replays: vec![replay], ..Section::default() };
    Page { findings, sections: vec![section], ..Page::new(title) }.html()
}

/// The boards of each of `names` side by side, with the cells marked in which they differ from the first.
pub fn replay<const N: usize>(
    names: [&str; N],
    steps: impl Iterator<Item = (String, [String; N])>,
) -> Replay {
    let mut views = names.map(|name| {
        let meaning = if N == 1 { "marble".to_owned() } else { format!("marble of {name}") };
        [
            Layer::new("wall", Shape::Square, Paint::Muted),
            Layer::new("hole", Shape::Ring, Paint::Ink),
            Layer::new(meaning, Shape::Disc, Paint::Name(name.to_owned())),
            Layer::new("difference", Shape::Outline, Paint::Alert),
        ]
    });
    let (mut size, mut frames, mut drawn, mut read) = ((1, 1), Vec::new(), 0, 0);
    for (frame, (caption, boards)) in steps.take(MOST_FRAMES).enumerate() {
        let differs = |&(x, y): &(usize, usize), rows: &[Vec<&[u8]>; N]| {
            let symbol = |rows: &Vec<&[u8]>| rows.get(y).and_then(|row| row.get(x)).copied();
            rows.iter().any(|other| symbol(other) != symbol(&rows[0]))
        };
        let is_large = boards.iter().any(|board| board.len() - board.lines().count() >= CORNER * CORNER);
        let rows = boards.each_ref().map(|board| corner(board, if is_large { CORNER } else { usize::MAX }));
        let symbols: &[u8] = match (N, frame) {
            (_, 0) => b"#Ox",
            (1, _) => b"x",
            _ => b"Ox",
        };
        drawn += rows.iter().map(|own| cells(own, symbols).count()).sum::<usize>();
        read += boards[0].len();
        if frame > 0 && (drawn > MOST_DRAWN || read > MOST_CELLS) {
            break;
        }
        for (own, [walls, holes, marbles, differences]) in rows.iter().zip(&mut views) {
            if frame == 0 {
                size = (own.first().map_or(1, |row| row.len()), own.len().max(1));
                walls.show(cells(own, b"#"), ..);
            }
            // A wrong solver may fill a hole, so with rivals the holes belong to each frame.
            match (N, frame) {
                (1, 0) => holes.show(cells(own, b"O"), ..),
                (1, _) => {}
                _ => holes.show(cells(own, b"O"), frame..=frame),
            }
            marbles.show(cells(own, b"x"), frame..=frame);
            differences.show(cells(own, b"#.xO").filter(|cell| differs(cell, &rows)), frame..=frame);
        }
        let counts = boards.each_ref().map(|board| counted(board.matches('x').count() as u64, "marble"));
        let cut = format!("; only the top left {} x {} cells are drawn", size.1, size.0);
        let cut = if is_large { &cut } else { "" };
        frames.push(sentence(&format!("{caption}: {}{cut}", counts.join(" against "))));
    }
    let views = names.into_iter().zip(views).map(|(name, layers)| View::new(name, layers.into())).collect();
    Replay { side_by_side: true, ..Replay::new("maze", size, frames, views) }
}

/// The first `side` cells of the first `side` rows.
fn corner(board: &str, side: usize) -> Vec<&[u8]> {
    board.lines().take(side).map(|row| &row.as_bytes()[..row.len().min(side)]).collect()
}

fn cells(rows: &[&[u8]], symbols: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let all = rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (x, y)));
    all.filter(move |&(x, y)| symbols.contains(&rows[y][x]))
}
