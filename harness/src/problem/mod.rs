//! A problem as the commands see it. Its types are erased, so it can be picked, or made, at run time.

mod about;
mod any;
mod custom;
mod extent;
mod typed;

pub use self::about::{About, Named, WorkloadSizes};
pub use self::any::{Answered, AnyCase, AnyPrepared, AnyProblem, Checkable, Illustrate, Problems, Source};
pub use self::custom::{Custom, Need, Options, SETTINGS, ToolFault, files};
pub use self::extent::{Extent, Gap, Origin};
pub use self::typed::Typed;
