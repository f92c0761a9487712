//! Where a generator's choices come from: a seed, a fuzzer's bytes, or the choices of an earlier case.

use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::panic::Location;

use rand::{Rng, RngExt};

use crate::choices::{Choices, Entry, Kind, Replay, width};
use crate::seeds::{Random, mostly_small, random};

/// Choices for a case generator.
///
/// The fuzzer can change each choice, and the shrinker lowers each towards the start of its range, so
/// put the simplest option first. A generator must make the same case from the same choices.
///
/// ```
/// use tiltyard_core::Dice;
///
/// let generate = |dice: &mut Dice| dice.list(1..=50, |dice| dice.integer(-9..=9));
/// let (case, choices) = Dice::seeded(7).record(generate);
/// assert_eq!(generate(&mut Dice::new(&choices.to_bytes())), case);
/// ```
pub struct Dice<'a> {
    source: Source<'a>,
    /// Makes the choices that the source does not.
    random: Random,
    bulk: Option<Random>,
    record: Option<Vec<Entry>>,
}

enum Source<'a> {
    Bytes(&'a [u8]),
    Replay(Replay<'a>),
}

/// The caller's place in its source. One call may make up to four kinds of entry, told apart by `part`.
#[track_caller]
fn site(part: u32) -> u32 {
    let place = Location::caller();
    (place.file().len() as u32) << 26 ^ place.line() << 10 ^ place.column() << 2 ^ part
}

impl<'a> Dice<'a> {
    /// Dice that read their choices from a fuzzer's input, and go on at random when it runs out.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::with(Source::Bytes(bytes), little_endian(&bytes[..bytes.len().min(8)]))
    }

    /// Dice that draw everything from `seed`.
    pub fn seeded(seed: u64) -> Self {
        Self::with(Source::Bytes(&[]), seed)
    }

    /// Dice that make these `choices` again, and draw any others from `seed`.
    pub fn replaying(choices: &'a Choices, seed: u64) -> Self {
        Self::with(Source::Replay(Replay::new(&choices.entries, 0)), seed)
    }

    /// The same, but the others are 0. Only so many are, or a loop that waits for a 1 would never end.
    pub(crate) fn simplest(entries: &'a [Entry]) -> Self {
        Self::with(Source::Replay(Replay::new(entries, entries.len() + 1000)), 0)
    }

    fn with(source: Source<'a>, seed: u64) -> Self {
        Self { source, random: random(seed), bulk: None, record: None }
    }

    /// What `generate` makes with these dice, and the choices behind it.
    pub fn record<T>(mut self, generate: impl FnOnce(&mut Self) -> T) -> (T, Choices) {
        self.record = Some(Vec::with_capacity(128));
        (generate(&mut self), Choices::new(self.record.unwrap_or_default()))
    }

    /// A number in `range`, which must not be empty.
    #[track_caller]
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        self.number(site(0), range.clone(), |random| random.random_range(range))
    }

    /// A number in `range`, most often a small one: 1 is as likely as all of 512 to 1023 together.
    #[track_caller]
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        let (low, high) = range.clone().into_inner();
        self.number(site(0), range, |random| low + mostly_small(random, (high - low) as u64) as usize)
    }

    /// What `usual` gives, brought into `range`, unless the fuzzer or the shrinker chooses another number
    /// in `range`. This is how to have a distribution of your own and leave every value within reach.
    #[track_caller]
    pub fn biased(&mut self, range: RangeInclusive<usize>, usual: impl FnOnce() -> usize) -> usize {
        let (low, high) = range.clone().into_inner();
        self.number(site(0), range, |_| usual().clamp(low, high))
    }

    /// An integer in `range`, which must not be empty. It shrinks towards 0.
    #[track_caller]
    pub fn integer(&mut self, range: RangeInclusive<i128>) -> i128 {
        let uniform = self.random.random_range(range.clone());
        self.biased_integer(range, || uniform)
    }

    /// As [`biased`](Self::biased), for an [`integer`](Self::integer).
    #[track_caller]
    pub fn biased_integer(&mut self, range: RangeInclusive<i128>, usual: impl FnOnce() -> i128) -> i128 {
        let (low, high) = range.into_inner();
        let origin = 0.clamp(low, high);
        let (above, below) = (high.abs_diff(origin), low.abs_diff(origin));
        let usual = LazyCell::new(|| usual().clamp(low, high));
        // The distance from the origin takes one choice or two, and then comes the side.
        let farthest = above.max(below);
        let offset = u16::try_from(origin).unwrap_or(u16::MAX);
        let mut part = |part, offset, most: u128, usual: &dyn Fn() -> u128| {
            let entry = Entry { kind: Kind::Number, offset, site: part, value: 0, most: most as u64 };
            u128::from(self.choose(entry, |_| usual() as u64))
        };
        let top = match farthest >> 64 {
            0 => 0,
            most => part(site(1), 0, most, &|| usual.abs_diff(origin) >> 64) << 64,
        };
        let most = (farthest - top).min(u64::MAX.into());
        let distance = top + part(site(0), offset, most, &|| usual.abs_diff(origin));
        let has_two_sides = (1..=above.min(below)).contains(&distance);
        let is_flipped =
            above.min(below) > 0 && part(site(2), 0, has_two_sides.into(), &|| (*usual < origin).into()) == 1;
        if is_flipped || distance > above {
            origin.wrapping_sub_unsigned(distance)
        } else {
            origin.wrapping_add_unsigned(distance)
        }
    }

    /// True once in `times`.
    #[track_caller]
    pub fn one_in(&mut self, times: usize) -> bool {
        self.number(site(0), 0..=usize::from(times > 1), |random| {
            (random.random_range(1..=times) == times).into()
        }) == usize::from(times > 1)
    }

    /// One of `options`, which must not be empty.
    #[track_caller]
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.range(0..=options.len() - 1)]
    }

    /// As [`biased`](Self::biased), for one of `options`.
    #[track_caller]
    pub fn pick_biased<T: Copy + PartialEq>(&mut self, options: &[T], usual: impl FnOnce() -> T) -> T {
        let index = |usual: T| options.iter().position(|&option| option == usual).unwrap_or(0);
        options[self.biased(0..=options.len() - 1, || index(usual()))]
    }

    /// One of `edges`, or the number just below or above it.
    #[track_caller]
    pub fn around(&mut self, edges: &[usize]) -> usize {
        (self.pick(edges) + self.number(site(1), 0..=2, |random| random.random_range(0..=2_usize)))
            .saturating_sub(1)
    }

    /// A list whose length is a [`size`](Self::size) in `lengths`.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let length = self.size(lengths);
        self.repeat(length, |dice, _| item(dice))
    }

    /// `count` items, each made from its index in a [`group`](Self::group) of its own.
    #[track_caller]
    pub fn repeat<T>(&mut self, count: usize, mut item: impl FnMut(&mut Self, usize) -> T) -> Vec<T> {
        let site = site(3);
        (0..count).map(|index| self.group_at(site, |dice| item(dice, index))).collect()
    }

    /// Keeps the choices of `make` together, to be cut, copied or moved as one. Plain loops need no groups.
    /// They help with a row of a grid, and with each node of a recursive case.
    #[track_caller]
    pub fn group<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        self.group_at(site(3), make)
    }

    /// Dice whose choices are not recorded. What they give may only shape the `usual` values of
    /// [`biased`](Self::biased) choices, or the case could not be made again.
    pub fn unrecorded(&mut self) -> Dice<'static> {
        Dice::seeded(self.random.next_u64())
    }

    /// A random generator whose seed is one choice. What comes from it can be neither steered nor shrunk.
    #[track_caller]
    pub fn bulk(&mut self) -> &mut Random {
        let entry = Entry { most: u64::MAX, ..Entry::marker(Kind::Seed, site(0)) };
        let seed = self.choose(entry, Random::next_u64);
        self.bulk.insert(random(seed))
    }

    fn group_at<T>(&mut self, site: u32, make: impl FnOnce(&mut Self) -> T) -> T {
        self.note(Entry::marker(Kind::Open, site));
        if let Source::Replay(replay) = &mut self.source {
            replay.open(site);
        }
        let made = make(self);
        if let Source::Replay(replay) = &mut self.source {
            replay.close();
        }
        self.note(Entry::marker(Kind::Close, site));
        made
    }

    fn number(
        &mut self,
        site: u32,
        range: RangeInclusive<usize>,
        fresh: impl FnOnce(&mut Random) -> usize,
    ) -> usize {
        let (low, high) = range.into_inner();
        let most = high.checked_sub(low).expect("the range of a choice is empty") as u64;
        let offset = u16::try_from(low).unwrap_or(u16::MAX);
        let entry = Entry { kind: Kind::Number, offset, site, value: 0, most };
        low + self.choose(entry, |random| (fresh(random) - low) as u64) as usize
    }

    /// Fills in the value of `entry`.
    fn choose(&mut self, entry: Entry, fresh: impl FnOnce(&mut Random) -> u64) -> u64 {
        let given = match &mut self.source {
            Source::Replay(replay) => replay.value(entry.site),
            Source::Bytes([]) => None,
            Source::Bytes(bytes) => {
                let taken;
                (taken, *bytes) = bytes.split_at(width(entry.most).min(bytes.len()));
                let value = little_endian(taken);
                Some(if value > entry.most { value % (entry.most + 1) } else { value })
            }
        };
        let value = given.unwrap_or_else(|| fresh(&mut self.random)).min(entry.most);
        self.note(Entry { value, ..entry });
        value
    }

    fn note(&mut self, entry: Entry) {
        if let Some(record) = &mut self.record {
            record.push(entry);
        }
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
