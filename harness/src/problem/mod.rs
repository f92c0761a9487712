//! A problem as the commands see it. Its types are erased, so it can be picked, or made, at run time.

mod about;
mod any;
mod typed;

pub use self::about::{About, Named, WorkloadSizes};
pub use self::any::{Answered, AnyCase, AnyPrepared, AnyProblem, Illustrate, Problems, Source};
pub use self::typed::Typed;
