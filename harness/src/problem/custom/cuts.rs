//! Shrinks a text of unknown shape. Most steps are not valid, so a validator must vouch for each.

use tiltyard_core::shrink::cuts;

type Rows = Vec<Vec<String>>;

/// A number is taken for a possible count only among the first so many of a case.
const COUNTS: usize = 12;

/// Offers shorter or lower texts to `fails`, going on from each for which it holds.
pub fn shrink(text: &str, fails: &mut dyn FnMut(String) -> bool, go_on: &mut dyn FnMut() -> bool) {
    let mut rows: Rows = text.lines().map(|line| line.split(' ').map(str::to_owned).collect()).collect();
    // The steps before the last one that worked are unlikely to work now, so they wait for the next round.
    let mut resume = 0;
    loop {
        let text = |rows: &Rows| rows.iter().map(|row| row.join(" ") + "\n").collect();
        let found =
            steps(&rows).enumerate().skip(resume).take_while(|_| go_on()).find(|(_, step)| fails(text(step)));
        match found {
            Some((index, smaller)) => (resume, rows) = (index, smaller),
            None if resume > 0 => resume = 0,
            None => return,
        }
    }
}

fn steps(rows: &Rows) -> impl Iterator<Item = Rows> {
    let without_lines = cuts(rows.len()).flat_map(move |cut| {
        with_counts(rows, cut.start, cut.len(), move |rows| drop(rows.drain(cut.clone())))
    });
    // Lines of one length may be arrays of the same count, and lose the same places.
    let without_words = (0..rows.len())
        .filter(|&line| {
            rows[line].len() > 1 && rows[..line].last().is_none_or(|it| it.len() != rows[line].len())
        })
        .flat_map(move |line| {
            let length = rows[line].len();
            cuts(length).flat_map(move |cut| {
                with_counts(rows, line, cut.len(), move |rows| {
                    rows[line..]
                        .iter_mut()
                        .take_while(|row| row.len() == length)
                        .for_each(|row| drop(row.drain(cut.clone())));
                })
            })
        });
    let places = (0..rows.len()).flat_map(|line| (0..rows[line].len()).map(move |word| (line, word)));
    let simpler_words = places.flat_map(move |(line, word)| {
        let old = &rows[line][word];
        let set = move |rows: &mut Rows, new: &str| new.clone_into(&mut rows[line][word]);
        let numbers = old.parse::<i128>().into_iter().flat_map(|number| {
            let lower = [0, 1, number / 100, number / 2, number - number / 8, number - number.signum()];
            lower.into_iter().filter(move |it| it.unsigned_abs() < number.unsigned_abs())
        });
        let lowered = numbers.map(move |number| edited(rows, |rows| set(rows, &number.to_string())));
        let letters = if old.is_ascii() && old.parse::<i128>().is_err() { old.len() } else { 0 };
        lowered.chain(cuts(letters).flat_map(move |cut| {
            with_counts(rows, line, cut.len(), move |rows| {
                set(rows, &[&old[..cut.start], &old[cut.end..]].concat())
            })
        }))
    });
    without_lines.chain(without_words).chain(simpler_words)
}

/// The rows after `cut`, which removes `removed` things from `line` on: first with each earlier number that may
/// have counted them lowered to match, and then as they are.
fn with_counts<'a>(
    rows: &'a Rows,
    line: usize,
    removed: usize,
    cut: impl Fn(&mut Rows) + 'a,
) -> impl Iterator<Item = Rows> {
    let lines = (0..line).rev().take(1).chain(0..line.saturating_sub(1));
    let places = lines
        .filter(|&line| rows[line].len() <= 4)
        .flat_map(|line| (0..rows[line].len()).map(move |word| (line, word)));
    let counts = places.take(COUNTS).filter_map(move |(line, word)| {
        Some((line, word, rows[line][word].parse::<usize>().ok()?.checked_sub(removed)?))
    });
    counts.map(Some).chain([None]).map(move |count| {
        edited(rows, |rows| {
            count.inspect(|&(line, word, left)| rows[line][word] = left.to_string());
            cut(rows);
        })
    })
}

fn edited(rows: &Rows, edit: impl FnOnce(&mut Rows)) -> Rows {
    let mut rows = rows.clone();
    edit(&mut rows);
    rows
}
