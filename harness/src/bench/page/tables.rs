//! The tables of one problem's race.

use tiltyard_reports::number::{bytes, seconds, short, times};
use tiltyard_reports::{Cell, Table};

use crate::bench::summary::{Curve, Curves, Race};
use crate::bench::terminal::{peak, rounded};
use crate::stats::Range;
use crate::words::cells;

pub fn tables(race: &Race) -> Vec<Table> {
    let (problem, operation) = (&race.problem, &race.problem.operation);
    let time = format!("Time for one {operation}");
    let ideas = problem.rivals.iter().map(|rival| [Cell::name(&rival.name), Cell::text(&rival.idea)]);
    let usual = rows(race, |workload, curve| {
        let figures = [
            &[plain(curve.seconds, seconds)][..],
            &ranged(curve.speedup, times),
            &ranged(curve.exponent, power),
            &[Cell::count(curve.inputs as u64)],
        ];
        [(workload.usual, figures.concat())]
    });
    let preparation = rows(race, |workload, curve| {
        let (repaid, other) = curve.repaid_after.clone().unzip();
        let figures = vec![
            plain(curve.prepare_seconds, seconds),
            figure((curve.index_bytes > 0).then_some(curve.index_bytes as f64), bytes),
            plain(curve.seconds, seconds),
            plain(curve.seconds_with_preparation, seconds),
            figure(repaid, rounded),
            other.map_or(Cell::Empty, Cell::name),
        ];
        curve.prepare_seconds.map(|_| (workload.usual, figures))
    });
    let counts = rows(race, |workload, curve| {
        curve.instructions.map(|_| {
            (workload.usual, vec![figure(curve.instructions, short), figure(curve.branch_misses, short)])
        })
    });
    let crossovers = rows(race, |workload, curve| {
        let own = workload.crossovers.iter().filter(|it| it.faster == curve.name);
        Vec::from_iter(own.map(|it| (it.size.round() as u64, vec![Cell::name(&it.slower)])))
    });
    let sizes = rows(race, |_, curve| {
        Vec::from_iter(curve.points.iter().map(|&(size, time)| (size, cells(time, seconds).to_vec())))
    });
    let mut tables = vec![
        Table::new(format!("{} implementations", problem.name), "Implementations", &["Name", "Idea"], ideas),
        table(race, "workloads", "At each workload's usual size", &[&time, "Speed-up", "Low", "High", "Growth", "Growth low", "Growth high", "Inputs"], usual)
            .captioned(format!("Speed-ups are over {}. The time grows as the size to the power under Growth.", race.baseline)),
        table(race, "preparation", "Preparation", &["Preparation", "Index", &time, "With preparation", "Repaid after", "Against"], preparation)
            .captioned(format!("Repaid after: how many times a {operation} must be done for the preparation to pay, against the fastest rival that needs none.")),
        table(race, "counts", "What the processor counted", &["Instructions", "Branch misses"], counts).captioned(format!("For one {operation}.")),
        table(race, "crossovers", "Crossovers", &["Overtakes"], crossovers).captioned("Each size is interpolated between two at which the order was clear."),
        table(race, "times", "At every size", &[&time, "Low", "High"], sizes),
    ];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

pub fn programs(race: &Race) -> Option<Table> {
    let rows = rows(race, |_, curve| {
        curve.program.as_ref().map(|it| {
            let times = [Some(it.seconds), it.start_up_seconds, it.seconds_beyond_start_up]
                .map(|it| figure(it, seconds));
            let rest = [
                Cell::number(it.peak_bytes as f64, peak(it)),
                plain(curve.exponent, power),
                figure(it.size_at_time_limit, rounded),
            ];
            (it.size, [times, rest].concat())
        })
    });
    let columns = ["Processor time", "Start-up", "The rest", "Peak memory", "Growth", "Time limit at size"];
    let caption = "One run, at the largest size that it finished. Start-up is its time on the smallest input. The rest grows \
        as the size to the power under Growth, and is left empty where it is too short to measure.";
    (!rows.is_empty()).then(|| table(race, "programs", "Programs", &columns, rows).captioned(caption))
}

/// For each rival on each workload, a row for each size and figures that `more` gives.
fn rows<More: IntoIterator<Item = (u64, Vec<Cell>)>>(
    race: &Race,
    more: impl Fn(&Curves, &Curve) -> More,
) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for workload in &race.workloads {
        for curve in &workload.rivals {
            rows.extend(more(workload, curve).into_iter().map(|(size, figures)| {
                [
                    vec![
                        Cell::text(&workload.name),
                        Cell::count(size),
                        Cell::text(&workload.unit),
                        Cell::name(&curve.name),
                    ],
                    figures,
                ]
                .concat()
            }));
        }
    }
    rows
}

fn table(race: &Race, file: &str, title: &str, more: &[&str], rows: Vec<Vec<Cell>>) -> Table {
    let columns = [&["Workload", "Size", "Unit", "Implementation"], more].concat();
    Table::new(format!("{} {file}", race.problem.name), title, &columns, rows)
}

fn figure(value: Option<f64>, show: fn(f64) -> String) -> Cell {
    value.map_or(Cell::Empty, |value| Cell::number(value, show))
}

fn plain(median: Option<Range>, show: fn(f64) -> String) -> Cell {
    figure(median.map(|it| it.value), show)
}

fn ranged(median: Option<Range>, show: fn(f64) -> String) -> [Cell; 3] {
    median.map_or([const { Cell::Empty }; 3], |it| cells(it, show))
}

fn power(exponent: f64) -> String {
    short((exponent * 100.0).round() / 100.0)
}
