//! The plots of one problem's race.

use tiltyard_reports::number::{counted, times};
use tiltyard_reports::plot::{Axis, Curves, HeatMap, Interval, Intervals, Plot, Series, Shade, Stroke, Unit};

use crate::bench::summary::{self, Curve, Race};

pub fn ranking(race: &Race) -> Plot {
    let axis = Axis::log(format!("Times as fast as {} (log scale)", race.baseline), Unit::Times);
    let rows = race
        .ranking
        .iter()
        .filter(|ranked| ranked.unfinished.is_empty())
        .map(|ranked| Interval::of(&ranked.name, ranked.speedup.into()));
    let (name, workloads) = (&race.problem.name, counted(race.workloads.len() as u64, "workload"));
    Plot::new(format!("{name} ranking"), format!("{name}: speed-up"), Intervals::new(axis, rows).against(1.0))
        .captioned(format!("The geometric mean over {workloads}, each at its usual size."))
}

/// Time against size, with the crossovers marked.
pub fn growth(race: &Race, workload: &summary::Curves) -> Plot {
    let series = workload.rivals.iter().map(|curve| Series {
        name: curve.name.clone(),
        points: curve.points.iter().map(|&(size, time)| (size as f64, time.into())).collect(),
    });
    let x = Axis::log(format!("Size in {} (log scale)", workload.unit), Unit::Count);
    let y = Axis::log(format!("Time for one {} (log scale)", race.problem.operation), Unit::Seconds);
    let crossovers = workload.crossovers.iter().map(|crossover| (crossover.size, crossover.seconds));
    let chart = Curves::new(x, y, Stroke::Line, series).ringed("crossover", crossovers);
    let sizes = workload.rivals.iter().map(|curve| curve.points.len());
    let is_ragged = sizes.clone().min() < sizes.max();
    let title = format!("{}: {}", race.problem.name, workload.name);
    Plot::new(&title, &title, chart).captioned(match is_ragged {
        true => "Lower is faster. A line stops where it was too slow to go on.",
        false => "Lower is faster.",
    })
}

/// Each rival's speed-up on each workload.
pub fn speedups(race: &Race) -> Plot {
    let rivals = || {
        race.workloads
            .iter()
            .map(|workload| workload.rivals.iter().filter(|curve| curve.name != race.baseline))
    };
    let logs = rivals().flatten().filter_map(|curve| Some(curve.speedup?.value.ln().abs()));
    let widest = logs.fold(2_f64.ln(), f64::max);
    let shade = |curve: &Curve| {
        curve.speedup.map(|it| Shade { depth: it.value.ln() / widest, text: times(it.value) })
    };
    let chart = HeatMap {
        rows: race.workloads.iter().map(|workload| workload.name.clone()).collect(),
        columns: race
            .problem
            .rivals
            .iter()
            .map(|rival| rival.name.clone())
            .filter(|name| *name != race.baseline)
            .collect(),
        cells: rivals().map(|curves| curves.map(shade).collect()).collect(),
        key: ["slower", "faster"].map(String::from),
    };
    let name = &race.problem.name;
    Plot::new(format!("{name} speed-ups"), format!("{name}: speed-up over {}", race.baseline), chart)
        .captioned("At each workload's usual size.")
}
