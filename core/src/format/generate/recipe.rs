//! A recipe makes a case of any size, with a [`Rule`] for each field. So a search for slow inputs can
//! try recipes on small cases, where runs are cheap, and then grow the best.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::numbers::Numbers;
use super::rule::{Rule, Sequence};
use super::text::{Letters, Speller};
use super::{Generator, Style};
use crate::Random;
use crate::format::Format;
use crate::format::expression::Id;
use crate::format::supplier::Ask;
use crate::format::syntax::{Graph, Item, Kind, Order};

/// Sizes that people give a hash table, and then those that GCC's `unordered_map` goes through.
const MODULI: [i128; 31] = [
    1 << 8,
    1 << 10,
    1 << 12,
    1 << 14,
    1 << 16,
    1 << 20,
    1 << 32,
    1000,
    10_000,
    100_000,
    1_000_000,
    1009,
    9973,
    10_007,
    65_537,
    99_991,
    100_003,
    131_071,
    200_003,
    999_983,
    1_000_003,
    1_000_000_007,
    (1 << 61) - 1,
    5087,
    10_273,
    20_753,
    42_043,
    85_229,
    172_933,
    107_897,
    126_271,
];

/// How to make a case of any size. [`Format::follow`] makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// For all that the rules leave to chance.
    pub seed: u64,
    /// Decides how nested lists share the size.
    pub(in crate::format) style: Style,
    /// By variable.
    pub(super) rules: Vec<Rule>,
}

/// All the recipes for one format.
pub struct Recipes {
    variables: usize,
    /// Those of them that a rule can affect.
    fields: Vec<Id>,
    moduli: Vec<i128>,
}

impl Recipes {
    /// Without a format, recipes differ only in their seeds. `constants` are numbers that a program may divide by.
    pub fn new(format: Option<&Format>, constants: impl IntoIterator<Item = i128>) -> Self {
        let variables = format.map_or(&[][..], |format| &format.variables);
        let mut fields = Vec::new();
        format.inspect(|format| find_fields(&format.items, &mut fields));
        let most = variables.iter().map(|variable| variable.most).max().unwrap_or(0);
        let mut seen = HashSet::new();
        let moduli = constants
            .into_iter()
            .chain(MODULI)
            .filter(|&it| (100..most / 100).contains(&it) && seen.insert(it));
        Self { variables: variables.len(), fields, moduli: moduli.collect() }
    }

    /// Every field in one style.
    pub fn styled(&self, style: Style, seed: u64) -> Recipe {
        Recipe { seed, style, rules: vec![Rule::plain(style); self.variables] }
    }

    /// Those worth trying first: each style, and the multiples of each modulus.
    pub fn usual(&self, random: &mut Random) -> Vec<Recipe> {
        let mut recipes = Vec::from_iter(Style::ALL.map(|style| self.styled(style, random.next_u64())));
        recipes.extend(self.moduli.iter().map(|&modulus| {
            let rule =
                Rule { sequences: [Some(Sequence::Multiples(modulus)), None], ..Rule::plain(Style::Random) };
            Recipe { rules: vec![rule; self.variables], ..self.styled(Style::Random, random.next_u64()) }
        }));
        recipes
    }

    /// Any recipe. Half the time its fields start from one rule, since many traps need them to match.
    pub fn any(&self, random: &mut Random) -> Recipe {
        let common = random.random::<bool>().then(|| Rule::draw(&self.moduli, random));
        let style = [Style::Random, Style::High, Style::High, Style::Small][random.random_range(0..4)];
        let mut recipe = self.styled(style, random.next_u64());
        for rule in &mut recipe.rules {
            let own = Rule::draw(&self.moduli, random);
            *rule =
                common.as_ref().map_or(own.clone(), |common| Rule { divisor: own.divisor, ..common.clone() });
        }
        recipe
    }

    /// `recipe` after a change or two.
    pub fn near(&self, recipe: &Recipe, random: &mut Random) -> Recipe {
        let mut changed = recipe.clone();
        while changed == *recipe || random.random_ratio(1, 3) {
            match (self.fields.choose(random), self.fields.choose(random), random.random_range(0..12)) {
                (Some(&to), Some(&from), 0) => changed.rules[to] = changed.rules[from].clone(),
                (Some(_), _, 1) => {
                    changed.style = [Style::Random, Style::High, Style::Small][random.random_range(0..3)]
                }
                (Some(&field), _, 3..) => changed.rules[field].change(&self.moduli, random),
                _ => changed.seed = random.next_u64(),
            }
        }
        changed
    }
}

fn find_fields(items: &[Item], fields: &mut Vec<Id>) {
    for item in items {
        match item {
            Item::Value(id) => fields.push(*id),
            Item::Line { items, .. } => find_fields(items, fields),
            Item::Loop(repeat) => find_fields(&repeat.body, fields),
            Item::Choice(id, options) => {
                fields.push(*id);
                options.iter().for_each(|items| find_fields(items, fields));
            }
            Item::Literal { .. } | Item::Join | Item::Forget(_) => {}
        }
    }
}

/// What a recipe asks for is tried first. Where the format refuses it, the generator goes on as usual.
impl<'a> Generator<'a, '_> {
    fn rule(&self, id: Id, failures: usize) -> Option<&'a Rule> {
        self.recipe?.rules.get(id).filter(|_| failures == 0 && self.line_failures == 0)
    }

    pub(super) fn take_styles_from_recipe(&mut self) {
        let rules = self.recipe.into_iter().flat_map(|recipe| &recipe.rules);
        for ((field, variable), rule) in self.fields.iter_mut().zip(&self.format.variables).zip(rules) {
            field.numbers = Some(Numbers::new(rule.style, 3, &mut self.random));
            if let Kind::Text { alphabet, .. } = &variable.kind {
                field.letters =
                    Some(Letters::new(rule.style, alphabet, &self.format.vocabulary.texts, &mut self.random));
            }
        }
    }

    pub(super) fn is_graph_shuffled(&mut self, graph: &Graph) -> bool {
        self.rule(graph.ends[0], 0).map_or_else(|| self.random.random(), |rule| rule.is_shuffled)
    }

    pub(super) fn planned_number(&mut self, ask: &Ask, [low, high]: [i128; 2]) -> Option<i128> {
        let (rule, variable) = (self.rule(ask.id, ask.failures)?, ask.variable);
        if self.graph.as_ref().is_some_and(|(ends, ..)| ends.contains(&ask.id)) {
            return None;
        } else if self.format.sizes.role(ask.id).is_count {
            return Some(high / rule.divisor);
        }
        let (place, length) = variable.owner.map_or((0, 1), |index| {
            let length = self.format.variables[index].high.integer(ask.values);
            (ask.values.now[index].units - 1, length.unwrap_or(1))
        });
        if !(variable.spans_rounds && (variable.is_distinct || variable.order.is_some())) {
            return rule.value([low, high], place, length);
        }
        let list = &mut self.fields[ask.id].list;
        if place == 0 {
            list.clear();
            *list = (0..length).map(|place| rule.value([low, high], place, length)).collect::<Option<_>>()?;
            if variable.is_distinct && HashSet::<&i128>::from_iter(&*list).len() < list.len() {
                // Ranks keep the pattern's ups and downs.
                let mut places = Vec::from_iter(0..list.len());
                places.sort_by_key(|&place| list[place]);
                places.into_iter().zip(low..).for_each(|(place, rank)| list[place] = rank);
            }
            variable.order.inspect(|&order| {
                list.sort_by(|a, b| if order == Order::Rising { a.cmp(b) } else { b.cmp(a) })
            });
        }
        list.get(place as usize).copied()
    }

    pub(super) fn planned_text(&mut self, ask: &Ask, longest: i128) -> Option<Vec<char>> {
        let rule = self.rule(ask.id, ask.failures)?;
        let length = (longest / rule.divisor).max(ask.low);
        if let Kind::Text { pattern: Some(pattern), alphabet } = &ask.variable.kind {
            let range = [0, alphabet.letters.len() as i128 - 1];
            let letter = |place| Some(alphabet.letters[rule.value(range, place, length)? as usize]);
            if let Some(wish) = (0..length).map(letter).collect::<Option<Vec<char>>>() {
                let mut speller =
                    Speller { wish: &wish, text: Vec::new(), values: ask.values, random: &mut self.random };
                speller.spell(pattern, length as usize);
                return Some(speller.text);
            }
        }
        Some(self.usual_text(ask, length as usize, longest as usize).chars().collect())
    }

    /// The number of lines is not known here, so the size stands in for it.
    pub(super) fn planned_pick(&mut self, id: Id, options: usize) -> Option<usize> {
        let rule = self.rule(id, 0)?;
        self.fields[id].picks += 1;
        let (place, length) = (self.fields[id].picks - 1, self.shape.size);
        rule.value([0, options as i128 - 1], (place % length) as i128, length as i128)
            .map(|pick| pick as usize)
    }
}
