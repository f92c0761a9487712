//! A page with everything on it, drawn through the public interface.

use std::collections::BTreeMap;

use tiltyard_reports::plot::*;
use tiltyard_reports::replay::{Layer, Paint, Replay, Shape, View};
use tiltyard_reports::{Cell, Finding, Listing, Page, Section, Table, number};

/// Every kind of plot, a table, a listing and a replay, all about `names`, and all showing `value`.
fn everything(names: &[&str], value: f64) -> BTreeMap<String, String> {
    let title = names.join(" and ");
    let owned: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
    let axis = || Axis::log(&title, Unit::Seconds);
    let estimate = Estimate::new(value, value / 2.0, value * 2.0);
    let counts = || owned.iter().map(|name| (name.clone(), vec![0, 3, 1, 0])).collect();
    let series = owned
        .iter()
        .map(|name| Series { name: name.clone(), points: vec![(1.0, estimate), (value, estimate)] });
    let shades = |_| names.iter().map(|&name| Some(Shade { depth: value, text: name.into() })).collect();
    let heat_map = HeatMap {
        rows: owned.clone(),
        columns: owned.clone(),
        cells: names.iter().map(shades).collect(),
        key: [title.clone(), title.clone()],
    };
    let layers = owned.iter().map(|name| {
        let mut layer = Layer::new(name, Shape::Square, Paint::Name(name.clone()));
        layer.show([(0, 0), (1, 0)], 0..1);
        layer.show([(2, 1)], 1..);
        layer
    });
    let rows = names.iter().map(|&name| [Cell::name(name), Cell::number(-value, number::short)]);
    let section = Section {
        plots: vec![
            Plot::new(
                "a",
                &title,
                Intervals::new(axis(), names.iter().map(|&name| Interval::of(name, estimate))),
            ),
            Plot::new("b", &title, Curves::new(axis(), axis(), Stroke::Line, series).guide(1.0, &title)),
            Plot::new("c", &title, Histograms { axis: axis(), start: 1.0, step: value, rows: counts() }),
            Plot::new("d", &title, Densities { side: 2, maps: counts() }),
            Plot::new("../d", &title, heat_map),
        ],
        replays: vec![Replay::new(
            "r",
            (3, 2),
            vec![title.clone(); 2],
            vec![View::new(&title, layers.collect())],
        )],
        listings: vec![Listing::new(&title, &title)],
        tables: vec![Table::new("t", &title, &["Name", "Value"], rows)],
        ..Section::new(&title)
    };
    let page =
        Page { findings: vec![Finding::new(&title, &title)], sections: vec![section], ..Page::new(&title) };
    page.files().into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
}

#[test]
fn each_plot_and_table_is_a_file_of_its_own_inside_the_folder() {
    let files = everything(&["ada", "bob"], 1.5);
    let plots = ["a", "b", "c", "d-2", "d"].map(|name| format!("{name}.svg"));
    assert!(
        files.keys().eq(plots.iter().chain(&["index.html", "r.svg", "t.csv"].map(String::from))),
        "{:?}",
        files.keys()
    );
    assert!(plots.iter().all(|plot| files["index.html"].contains(&files[plot])));
    assert_eq!(files["t.csv"], "Name,Value\nada,-1.5\nbob,-1.5\n");
}

#[test]
fn strangers_text_stays_text() {
    let files = everything(&["<img>", "\"onload=\"", "=1+1", " @x;=2", "a\u{1b}[2J\u{202e}\0"], 1.0);
    for (name, text) in &files {
        assert!(!text.contains(['\u{1b}', '\u{202e}', '\0']), "{name}");
        assert!(name.ends_with(".csv") || !text.contains("<img") && !text.contains("\"onload"), "{name}");
    }
    assert!(files["a.svg"].contains("&lt;img&gt;"));
    assert!(files["t.csv"].contains("\n'=1+1,-1\n' @x;'=2,-1\n"));
}

#[test]
fn a_name_keeps_its_colour() {
    let files = everything(&["ada", "bob"], 2.0);
    for name in ["a.svg", "b.svg", "c.svg", "d.svg"] {
        let first = |colour| files[name].find(colour).unwrap();
        assert!(first("#0072B2") < first("#E69F00"), "{name}");
    }
    assert!(files["index.html"].contains("background:#E69F00\"></i>bob"));
}

#[test]
fn no_data_and_odd_numbers_draw_without_nan() {
    for value in [0.0, -1.0, 5e-324, 1e-12, 1e15, 8e307, f64::NAN, f64::INFINITY] {
        for names in [&[][..], &["ada"]] {
            for (name, text) in everything(names, value) {
                assert!(!text.contains("NaN") && !text.contains("inf\n"), "{name} for {value}");
            }
        }
    }
}

#[test]
fn without_the_script_a_replay_shows_its_last_frame() {
    let page = &everything(&["ada"], 1.0)["index.html"];
    assert!(
        page.contains(r##"d="M2 1h1v1h-1z" fill="#0072B2" data-marks="0,1,M0 0h2v1h-2z;1,2,M2 1h1v1h-1z""##)
    );
}
