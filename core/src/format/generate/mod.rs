//! Makes cases. Each value is a recorded choice, whose usual outcome is drawn in the style of its field.

mod edges;
mod numbers;
mod recipe;
mod rule;
mod style;
mod text;
mod vocabulary;

use rand::RngExt;
use rand::seq::IndexedRandom;

use self::numbers::{Numbers, near_zero};
pub use self::recipe::{Recipe, Recipes};
pub use self::style::{LARGEST_SIZE, Shape, Style};
use self::text::{Letters, Speller};
pub use self::vocabulary::Vocabulary;
use super::expression::{Id, is_prime};
use super::fault::Cause;
use super::graph::Edge;
use super::sizes::Balance;
use super::supplier::{Ask, Part, Supplier};
use super::syntax::{Graph, Kind, Order};
use super::walk::{MOST_STEPS, Walker};
use super::{Case, Format, FormatError, big};
use crate::{Dice, Random};

/// A format is taken to allow no input after this many attempts at a whole case, or this much work on them.
const MOST_ATTEMPTS: usize = 400;
const MOST_WORK: usize = MOST_STEPS;
/// Or after this many cases that could not be read back, which takes far longer to find out than making them.
const MOST_UNREADABLE: usize = 30;
/// After this many refusals of a value, the numbers that follow the last one are tried in turn.
const REDRAWS: usize = 24;
const LONGEST_SCAN: u128 = 2000;
/// How many earlier numbers and texts are kept for [`Style::Familiar`].
const REMEMBERED: usize = 64;

pub fn generate(
    format: &Format,
    dice: &mut Dice,
    wanted: Shape,
    recipe: Option<&Recipe>,
) -> Result<Case, FormatError> {
    let (mut shape, mut work, mut deepest) =
        (Shape { size: wanted.size.clamp(1, LARGEST_SIZE), ..wanted }, 0, None);
    for attempt in 1..=MOST_ATTEMPTS {
        let mut walker =
            Walker::new(format, Generator::new(format, dice, shape, recipe.filter(|_| attempt < 4)));
        let fault = match walker.run() {
            Ok(case) if !format.reads_back(&case.text) => None,
            Ok(case) => return Ok(Case { is_capped: walker.supplier.is_capped, ..case }),
            Err(fault) => Some(fault),
        };
        deepest =
            deepest.into_iter().chain(fault).max_by_key(|fault| (fault.cause != Cause::TooLarge, fault.line));
        work += if fault.is_some() { walker.work } else { walker.work + MOST_WORK / MOST_UNREADABLE };
        if work > MOST_WORK && shape.size <= 64 {
            break;
        }
        // The size or the style may be what leaves no way out.
        shape.size = match shape.size {
            size if attempt < 4 => size,
            _ if attempt > 60 => 1 << (attempt % 12),
            size @ 65.. => size / if work > MOST_WORK { 16 } else { 2 },
            size => size + attempt / 8,
        };
        shape.is_full &= attempt < 3 || attempt % 2 == 0 || shape.size > 64;
        shape.style = shape.style.filter(|_| attempt < 4);
        shape.has_small_numbers = if attempt < 20 { wanted.has_small_numbers } else { attempt % 2 == 0 };
    }
    let (line, cause) = match deepest {
        Some(fault) => {
            (fault.line, format!("no input can be made that fits this line: {}", fault.describe(format)))
        }
        None => (1, "no case of this format can be read back; print the values that `let` hides".to_owned()),
    };
    Err(FormatError { line, column: 1, cause })
}

struct Generator<'a, 'd> {
    format: &'a Format,
    dice: &'a mut Dice<'d>,
    /// Shapes only the usual outcomes of choices.
    random: Random,
    shape: Shape,
    recipe: Option<&'a Recipe>,
    balance: Balance,
    /// The style and the spread of the fields that have none of their own.
    common: Option<(Style, i128)>,
    fields: Vec<Field>,
    familiar_numbers: Vec<i128>,
    earlier_texts: Vec<String>,
    /// The graph that is being printed: its variables, first node and edges.
    graph: Option<([Id; 2], i128, Vec<Edge>)>,
    /// How often the current line has failed.
    line_failures: usize,
    /// How many more values are worth trying for the latest variable.
    tries_left: usize,
    is_capped: bool,
}

/// What is settled about one variable for a whole case.
#[derive(Default)]
struct Field {
    numbers: Option<Numbers>,
    letters: Option<Letters>,
    /// The values of a list that had to be drawn at once.
    list: Vec<i128>,
    /// For alternatives, how likely each is.
    weights: Vec<usize>,
    /// For alternatives under a recipe, how many have been picked.
    picks: usize,
    /// The latest number, and some that were accepted after a long search.
    latest: i128,
    was_hard: bool,
    found: Vec<i128>,
}

impl<'a, 'd> Generator<'a, 'd> {
    fn new(format: &'a Format, dice: &'a mut Dice<'d>, shape: Shape, recipe: Option<&'a Recipe>) -> Self {
        let mut random = crate::random(dice.bulk().random());
        let balance = match shape.style {
            Some(Style::Random) => Balance::Even,
            Some(Style::Small | Style::Few) => Balance::First,
            Some(_) => Balance::Last,
            None if format.sizes.can_be_dense() && random.random_ratio(1, 5) => Balance::Dense,
            None => dice.pick(&[Balance::Even, Balance::Even, Balance::First, Balance::Batch, Balance::Last]),
        };
        let samples =
            format.vocabulary.numbers.sample(&mut random, REMEMBERED / 8).filter_map(|it| it.floor(0));
        let mut generator = Self {
            familiar_numbers: samples.collect(),
            fields: format.variables.iter().map(|_| Field::default()).collect(),
            format,
            dice,
            random,
            shape,
            recipe,
            balance,
            common: None,
            earlier_texts: Vec::new(),
            graph: None,
            line_failures: 0,
            tries_left: 0,
            is_capped: false,
        };
        generator.common = (shape.style.is_some() || generator.random.random()).then(|| generator.style());
        generator.take_styles_from_recipe();
        generator
    }

    /// A style for a field, and its spread.
    fn style(&mut self) -> (Style, i128) {
        let (random, size) = (&mut self.random, self.shape.size as i128);
        let favourites = [Style::Random, Style::Random, Style::Small, Style::Small, Style::Familiar];
        let any = Style::ALL
            .iter()
            .chain(&favourites)
            .nth(random.random_range(0..Style::ALL.len() + favourites.len()));
        let spreads = if self.shape.style.is_some() { [3; 8] } else { [1, 2, 3, 5, 10, 100, size, 3 * size] };
        self.common.unwrap_or((
            self.shape.style.or(any.copied()).unwrap_or(Style::Random),
            spreads[random.random_range(0..8)],
        ))
    }

    fn room(&self) -> i128 {
        (self.shape.size * if self.shape.is_full { 1 } else { 3 }).min(LARGEST_SIZE) as i128
    }

    /// The top of the range, lowered to what the size and the sums allow.
    fn cap(&mut self, id: Id, [low, high]: [i128; 2], ask: &mut Ask) -> i128 {
        let (format, size) = (self.format, self.shape.size as i128);
        let top = if format.sizes.role(id).is_count && !self.wants_every_edge(id) {
            high.min(size.max(low))
        } else {
            high
        };
        let cap = format.sizes.cap(id, [low, top], self.room(), self.balance, &format.variables, ask.values);
        self.is_capped |= cap < high && cap > LARGEST_SIZE as i128 / 2 && format.sizes.role(id).is_count;
        cap
    }

    fn wants_every_edge(&self, id: Id) -> bool {
        self.balance == Balance::Dense && self.format.sizes.role(id).edges.is_some()
    }

    /// A count: mostly near the top, since small cases have had their turn.
    fn usual_count(&mut self, [low, high]: [i128; 2], is_first_try: bool) -> i128 {
        match self.random.random_range(0..8) {
            _ if self.shape.is_full && is_first_try => high,
            0 | 1 => high,
            2 | 3 => self.random.random_range(low.midpoint(high).clamp(low, high)..=high),
            4 => Numbers::new(Style::Powers, 1, &mut self.random).draw(
                [low, high],
                (0, 0),
                &[],
                &mut self.random,
            ),
            // One count may be far below another, as with many queries about a short array.
            5 => Numbers::new(Style::Magnitudes, 1, &mut self.random).draw(
                [low, high],
                (0, 0),
                &[],
                &mut self.random,
            ),
            _ => self.random.random_range(low..=high),
        }
    }

    fn usual_number(&mut self, ask: &Ask, mut range: [i128; 2]) -> i128 {
        let (variable, role) = (ask.variable, self.format.sizes.role(ask.id));
        let is_first_try = ask.failures == 0 && self.line_failures == 0;
        if let Some((ends, first, edges)) = &self.graph
            && let Some(side) = ends.iter().position(|&end| end == ask.id)
            && self.line_failures < 2
        {
            // The second attempt turns the edge round, for a condition such as `u<v`.
            let round = ask.values.now[variable.owner.unwrap_or(0)].units as usize - 1;
            return first + edges[round][side ^ self.line_failures] as i128;
        } else if is_first_try && self.wants_every_edge(ask.id) {
            return range[1];
        } else if role.is_count && ask.failures < REDRAWS {
            return self.usual_count(range, is_first_try);
        } else if role.is_limit
            && variable.owner.is_none()
            && self.shape.is_full
            && is_first_try
            && (self.shape.style.is_some() || self.random.random())
        {
            return range[1];
        }
        if self.fields[ask.id].numbers.is_none() {
            let (style, spread) = self.style();
            self.fields[ask.id].numbers = Some(Numbers::new(style, spread, &mut self.random));
        }
        let (field, random) = (&mut self.fields[ask.id], &mut self.random);
        let Some(numbers) = &mut field.numbers else { return range[0] };
        let index = variable.owner.map(|index| {
            (ask.values.now[index].units - 1, self.format.variables[index].high.integer(ask.values))
        });
        let (place, length) = index.map_or((0, 0), |(place, length)| (place, length.unwrap_or(0)));
        // Whole numbers are the small ones among decimals.
        let unit = if numbers.style == Style::Small || self.shape.has_small_numbers {
            10_i128.pow(variable.places())
        } else {
            1
        };
        let whole = [
            range[0].div_euclid(unit) + i128::from(range[0].rem_euclid(unit) > 0),
            range[1].div_euclid(unit),
        ];
        let unit = if whole[0] < whole[1].saturating_sub(1) && is_first_try { unit } else { 1 };
        if unit > 1 {
            range = whole;
        }
        if self.shape.has_small_numbers && ask.failures < REDRAWS / 2 {
            range = near_zero(
                range,
                if variable.is_distinct { length + 8 } else { 8 }.max(2 * self.shape.size as i128),
            );
        }
        let is_listed = (variable.is_distinct || variable.order.is_some()) && variable.spans_rounds;
        if is_listed && place == 0 && ask.failures == 0 {
            field.list = numbers.draw_list(
                range,
                length as usize,
                variable.is_distinct,
                &self.familiar_numbers,
                random,
            );
            match variable.order {
                Some(Order::Rising) => field.list.sort_unstable(),
                Some(Order::Falling) => field.list.sort_unstable_by(|a, b| b.cmp(a)),
                None => {}
            }
            field.list.iter_mut().for_each(|value| *value *= unit);
        }
        let place = place as usize;
        match ask.failures {
            failures if place < field.list.len() && failures < REDRAWS => {
                // A refused value changes places with a later one, so a permutation stays one.
                if failures > 0 && variable.order.is_none() {
                    let other = random.random_range(place..field.list.len());
                    field.list.swap(place, other);
                }
                field.list[place]
            }
            0 if is_first_try => {
                unit * numbers.draw(range, (place as i128, length), &self.familiar_numbers, random)
            }
            failures @ ..REDRAWS => match field.found.choose(random) {
                Some(&found) if failures > 3 => found,
                _ if failures % 3 == 1 => {
                    Numbers::new(Style::Magnitudes, 1, random).draw(range, (0, 0), &[], random)
                }
                _ => random.random_range(range[0]..=range[1]),
            },
            _ if field.latest < range[1] => field.latest + 1,
            _ => range[0],
        }
    }

    fn usual_text(&mut self, ask: &Ask, length: usize, longest: usize) -> String {
        let Kind::Text { pattern, alphabet } = &ask.variable.kind else { return String::new() };
        let samples = &self.format.vocabulary.texts;
        if self.fields[ask.id].letters.is_none() {
            // Words matter more to text than numbers do to numbers.
            let is_wordy =
                self.shape.style.is_none() && !self.shape.is_full && self.random.random_ratio(1, 4);
            let style = if is_wordy { Style::Familiar } else { self.style().0 };
            self.fields[ask.id].letters = Some(Letters::new(style, alphabet, samples, &mut self.random));
        }
        let random = &mut self.random;
        let plain = (ask.failures > 2 || self.line_failures > 2)
            .then(|| Letters::new(Style::Random, alphabet, &[], random));
        let Some(letters) = plain.as_ref().or(self.fields[ask.id].letters.as_ref()) else {
            return String::new();
        };
        let Some(pattern) = pattern else {
            let Some([low, high]) = ask.digits else { return String::new() };
            let digits = String::from_iter(
                letters.wish(length, random).into_iter().map(|it| if it == '-' { '9' } else { it }),
            );
            let sign =
                if high.starts_with('-') || low.starts_with('-') && random.random() { "-" } else { "" };
            let number = match digits.strip_prefix('0') {
                Some("") => digits,
                Some(rest) => format!("{sign}1{rest}"),
                None => format!("{sign}{digits}"),
            };
            return std::cmp::min_by(
                std::cmp::max_by(&number, low, |a, b| big::compare(a, b)),
                high,
                |a, b| big::compare(a, b),
            )
            .clone();
        };
        let is_whole_word = letters.style == Style::Familiar
            && (!self.shape.is_full || longest < 200)
            && random.random_ratio(3, 4);
        let word = is_whole_word.then(|| letters.familiar(&self.earlier_texts, random)).flatten();
        word.filter(|word| word.len() <= longest.max(20) && pattern.matches(word, ask.values)).unwrap_or_else(
            || {
                let mut speller = Speller {
                    wish: &letters.wish(length, random),
                    text: Vec::new(),
                    values: ask.values,
                    random,
                };
                speller.spell(pattern, length);
                speller.text.into_iter().collect()
            },
        )
    }

    #[track_caller]
    fn choose(&mut self, [low, high]: [i128; 2], usual: i128) -> i128 {
        self.dice.biased_integer(low..=high, || usual)
    }
}

fn remember<T>(memory: &mut Vec<T>, value: T, random: &mut Random) {
    if memory.len() < REMEMBERED {
        memory.push(value);
    } else {
        memory[random.random_range(0..REMEMBERED)] = value;
    }
}

impl Supplier for Generator<'_, '_> {
    type Mark = ();

    fn number(&mut self, mut ask: Ask) -> Option<i128> {
        let mut range = [ask.low, ask.high];
        if let Some([fewest, most]) = self
            .format
            .sizes
            .role(ask.id)
            .edges
            .as_ref()
            .map(|it| it.each_ref().map(|it| it.integer(ask.values)))
        {
            range = [ask.low.max(fewest.unwrap_or(0)), ask.high.min(most.unwrap_or(i128::MAX))];
            range = if range[0] <= range[1] { range } else { [ask.low, ask.high] };
        }
        self.tries_left = 0;
        if range[0] > range[1] {
            return None;
        }
        range[1] = self.cap(ask.id, range, &mut ask);
        let field = &mut self.fields[ask.id];
        if field.was_hard && ask.failures == 0 {
            remember(&mut field.found, field.latest, &mut self.random);
        }
        let planned = self.planned_number(&ask, range);
        let mut usual = planned.unwrap_or_else(|| self.usual_number(&ask, range)).clamp(range[0], range[1]);
        if ask.variable.is_prime {
            let (above, below) = (usual.max(2)..=range[1], (range[0].max(2)..usual).rev());
            usual = above
                .take(LONGEST_SCAN as usize)
                .chain(below.take(LONGEST_SCAN as usize))
                .find(|&it| is_prime(it))
                .unwrap_or(usual);
        }
        let value = self.choose(range, usual);
        let is_end = self.graph.as_ref().is_some_and(|(ends, ..)| ends.contains(&ask.id));
        let width = range[1].abs_diff(range[0]);
        let tries = if is_end || width == 0 { 1 } else { REDRAWS + 1 + width.min(LONGEST_SCAN) as usize };
        self.tries_left = tries.saturating_sub(ask.failures + 1);
        (self.fields[ask.id].latest, self.fields[ask.id].was_hard) = (value, ask.failures >= REDRAWS);
        remember(&mut self.familiar_numbers, value, &mut self.random);
        Some(value)
    }

    fn text(&mut self, mut ask: Ask) -> Option<String> {
        self.tries_left = REDRAWS.saturating_sub(ask.failures);
        let Kind::Text { alphabet, .. } = &ask.variable.kind else { return None };
        let range = Some([ask.low, ask.high]).filter(|[low, high]| low <= high)?;
        let longest = self.cap(ask.id - 1, range, &mut ask).min(MOST_STEPS as i128);
        // Too short a text may leave nothing distinct.
        let longest = longest.saturating_add(ask.failures as i128 / 2).min(ask.high);
        let usual = self.planned_text(&ask, longest).unwrap_or_else(|| {
            let length = self.usual_count([ask.low, longest], ask.failures == 0);
            self.usual_text(&ask, length as usize, longest as usize).chars().collect()
        });
        let length = self.choose([0, longest.max(usual.len() as i128)], usual.len() as i128) as usize;
        let last = alphabet.letters.len().saturating_sub(1) as i128;
        let letter = |at: usize| {
            let place = usual.get(at).and_then(|letter| alphabet.letters.iter().position(|it| it == letter));
            alphabet.letters.get(self.choose([0, last], place.unwrap_or(0) as i128) as usize)
        };
        let text: String = (0..length).filter_map(letter).collect();
        if text.len() <= 200 {
            remember(&mut self.earlier_texts, text.clone(), &mut self.random);
        }
        Some(text)
    }

    fn pick(&mut self, id: Id, options: usize) -> usize {
        if let Some(planned) = self.planned_pick(id, options) {
            return planned;
        }
        let (weights, random) = (&mut self.fields[id].weights, &mut self.random);
        if weights.is_empty() {
            let is_even = self.shape.style.is_some() || random.random();
            weights
                .extend((0..options).map(|_| if is_even { 1 } else { 1 << (3 * random.random_range(0..3)) }));
        }
        let mut left = random.random_range(0..weights.iter().sum());
        let usual = weights.iter().position(|&weight| left.checked_sub(weight).map(|it| left = it).is_none());
        let usual = if self.line_failures > 0 { random.random_range(0..options) } else { usual.unwrap_or(0) };
        self.choose([0, options as i128 - 1], usual as i128) as usize
    }

    fn end_line(&mut self) -> bool {
        self.line_failures = 0;
        true
    }

    fn start_graph(&mut self, graph: &Graph, first: i128, nodes: usize, count: usize) -> bool {
        let style = self
            .recipe
            .and_then(|it| it.rules.get(graph.ends[0]))
            .map_or_else(|| self.style().0, |it| it.style);
        self.line_failures = 0;
        self.graph =
            edges::edges(graph, nodes, count, style, self.is_graph_shuffled(graph), &mut self.random)
                .map(|edges| (graph.ends, first, edges));
        self.graph.is_some()
    }

    fn again(&mut self, (): (), part: Part, failures: usize) -> bool {
        self.line_failures = match part {
            Part::Value => self.line_failures,
            _ => failures.max(self.line_failures + 1),
        };
        match part {
            Part::Value => std::mem::take(&mut self.tries_left) > 0,
            Part::Line | Part::Choice => failures < 6,
            // Rounds that have worked show that another can, and the last distinct one takes many tries.
            Part::Round(round) => failures < 2 + 12 * round,
            Part::Whole => false,
        }
    }
}
