//! Plots, tables, replays and the stand-alone pages that hold them.
//!
//! Describe a [`Page`], and [`Page::files`] gives the bytes of `index.html`, of an SVG file for each
//! plot and of a CSV file for each table. The same page always gives the same bytes, and any text may
//! come from a stranger: it stays text in all three formats.
//!
//! ```
//! use tiltyard_reports::plot::{Axis, Estimate, Interval, Intervals, Plot, Unit};
//! use tiltyard_reports::{Finding, Page, Section};
//!
//! let speeds = Intervals::new(
//!     Axis::linear("Speed (km/h)", Unit::Plain),
//!     [
//!         Interval::of("hare", Estimate::new(56.0, 51.0, 61.0)),
//!         Interval::of("tortoise", Estimate::new(0.3, 0.2, 0.4)),
//!     ],
//! );
//! let mut race = Section::new("The race");
//! race.plots.push(Plot::new("speed", "Top speed", speeds));
//! let page = Page {
//!     findings: vec![Finding::new("The hare is faster.", "The intervals are far apart.")],
//!     sections: vec![race],
//!     ..Page::new("Hare against tortoise")
//! };
//! let names: Vec<String> = page.files().into_iter().map(|(name, _)| name).collect();
//! assert_eq!(names, ["speed.svg", "index.html"]);
//! ```

mod html;
pub mod number;
mod page;
mod palette;
pub mod plot;
pub mod replay;
mod table;
mod text;

pub use page::{File, Finding, Listing, Page, Section, Tone};
pub use palette::Palette;
pub use table::{Cell, Link, Table};
