//! A marble maze tilt by tilt, from its boards in text form.

use tiltyard_reports::number::counted;
use tiltyard_reports::replay::{Layer, Paint, Replay, Shape, View};
use tiltyard_reports::{Finding, Page, Section, Tone};

use tiltyard_harness::words::sentence;

/// A replay stops at this many frames, or once it holds this many marbles, to stay quick to open.
const MOST_FRAMES: usize = 5000;
const MOST_MARBLES: usize = 100_000;

/// A stand-alone page that plays `steps`: each a caption and the board after it, the first the start.
/// It takes no more of them than a page can hold, and says so.
pub fn maze_page(title: &str, steps: impl IntoIterator<Item = (String, String)>) -> String {
    let mut steps = steps.into_iter().map(|(caption, board)| (caption, [board])).fuse();
    let replay = replay(["marbles"], &mut steps);
    let last = replay.frames.last().cloned().unwrap_or_default();
    let finding = match steps.next() {
        None => Finding::new(last, ""),
        Some(_) => {
            let headline =
                format!("This page stops after {}.", counted(replay.frames.len() as u64 - 1, "tilt"));
            Finding::new(headline, "The rest would make it too large to open.").toned(Tone::Caution)
        }
    };
    let section = Section { replays: vec![replay], ..Section::default() };
    Page { findings: vec![finding], sections: vec![section], ..Page::new(title) }.html()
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
    let (mut size, mut frames, mut shown) = ((1, 1), Vec::new(), 0);
    for (frame, (caption, boards)) in steps.take(MOST_FRAMES).enumerate() {
        let differs = |&(x, y): &(usize, usize), rows: &[Vec<&[u8]>; N]| {
            let symbol = |rows: &Vec<&[u8]>| rows.get(y).and_then(|row| row.get(x)).copied();
            rows.iter().any(|other| symbol(other) != symbol(&rows[0]))
        };
        let rows = boards.each_ref().map(|board| board.lines().map(str::as_bytes).collect::<Vec<_>>());
        let mut counts = Vec::new();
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
            counts.push(cells(own, b"x").count());
        }
        shown += counts.iter().sum::<usize>();
        let counts: Vec<String> = counts.into_iter().map(|count| counted(count as u64, "marble")).collect();
        frames.push(sentence(&format!("{caption}: {}", counts.join(" against "))));
        if shown >= MOST_MARBLES {
            break;
        }
    }
    let views = names.into_iter().zip(views).map(|(name, layers)| View::new(name, layers.into())).collect();
    Replay { side_by_side: true, ..Replay::new("maze", size, frames, views) }
}

fn cells(rows: &[&[u8]], symbols: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let all = rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (x, y)));
    all.filter(move |&(x, y)| symbols.contains(&rows[y][x]))
}
