//! One implementation of a problem, with its preparation as a step of its own.

use crate::Problem;

type Prepare<P> = dyn for<'a> Fn(&'a <P as Problem>::Case) -> Prepared<'a, P> + Send + Sync;

/// One implementation of the problem `P`.
pub struct Rival<P: Problem> {
    /// The name that `--algo` takes.
    pub name: &'static str,
    /// How it works, in a line.
    pub idea: &'static str,
    prepare: Box<Prepare<P>>,
    prepares: bool,
}

/// A rival that is ready to answer one case, any number of times.
pub struct Prepared<'a, P: Problem> {
    solve: Box<dyn FnMut() -> P::Answer + 'a>,
    /// The memory that the preparation holds, or 0 if there is none to speak of.
    pub bytes: usize,
}

impl<P: Problem> Rival<P> {
    /// A rival that needs no preparation.
    pub fn plain(
        name: &'static str,
        idea: &'static str,
        solve: impl Fn(&P::Case) -> P::Answer + Copy + Send + Sync + 'static,
    ) -> Self {
        let rival = Self::indexed(name, idea, |_| (), |()| 0, move |(), case| solve(case));
        Self { prepares: false, ..rival }
    }

    /// A rival that first builds an index, which holds `bytes` of memory.
    pub fn indexed<Index: 'static>(
        name: &'static str,
        idea: &'static str,
        prepare: impl Fn(&P::Case) -> Index + Send + Sync + 'static,
        bytes: impl Fn(&Index) -> usize + Send + Sync + 'static,
        solve: impl Fn(&mut Index, &P::Case) -> P::Answer + Copy + Send + Sync + 'static,
    ) -> Self {
        let prepare: Box<Prepare<P>> = Box::new(move |case| {
            let mut index = prepare(case);
            Prepared { bytes: bytes(&index), solve: Box::new(move || solve(&mut index, case)) }
        });
        Self { name, idea, prepare, prepares: true }
    }

    /// Whether it has a preparation worth timing apart.
    pub fn prepares(&self) -> bool {
        self.prepares
    }

    /// Does the preparation for `case`.
    pub fn prepare<'a>(&self, case: &'a P::Case) -> Prepared<'a, P> {
        (self.prepare)(case)
    }

    /// Prepares and answers.
    pub fn solve(&self, case: &P::Case) -> P::Answer {
        self.prepare(case).solve()
    }
}

impl<P: Problem> Prepared<'_, P> {
    /// Answers the case.
    pub fn solve(&mut self) -> P::Answer {
        (self.solve)()
    }
}
