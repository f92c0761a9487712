//! How large each count may be, so that a whole case has the size that was asked for.
//!
//! Nested loops multiply. In `t times:` around `n times: a[m]:0..9` there are `t * n * m` values, so that
//! *product* of counts must fit the size. A bound such as `sum(n)<=2e5` is one more product, `t * n`, with a
//! limit of its own.

use super::expression::{Expr, Id, Operator, Values};
use super::syntax::{Graph, Item, Kind, Loop, Variable};

/// The length of each inner list under [`Balance::Batch`].
const IN_BATCH: i128 = 12;

#[derive(Clone, Debug)]
pub struct Sizes(Vec<Role>);

/// What one variable has to do with size.
#[derive(Clone, Debug, Default)]
pub struct Role {
    products: Vec<Product>,
    /// Whether the length of a case grows with it.
    pub is_count: bool,
    /// Whether it is in the upper bound of a later variable.
    pub is_limit: bool,
    /// For a number of edges, the range that its graph allows.
    pub edges: Option<[Expr; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
struct Product {
    factors: Vec<Expr>,
    /// The variables in them.
    names: Vec<Id>,
    /// None for the size of the case.
    limit: Option<Expr>,
    /// Whether it holds only under [`Balance::Dense`].
    is_for_dense: bool,
}

/// Which of the counts in a product gets most of the room.
#[derive(Clone, Copy, PartialEq)]
pub enum Balance {
    Even,
    First,
    /// The first, but with room for short lists inside it: many small tests in one case.
    Batch,
    Last,
    /// So few nodes that a simple graph can have every edge.
    Dense,
}

impl Sizes {
    pub fn of(items: &[Item], variables: &[Variable]) -> Self {
        let mut sizes = Self(vec![Role::default(); variables.len()]);
        sizes.visit(items, variables, &mut Vec::new());
        for (id, variable) in variables.iter().enumerate().rev() {
            variable.high.names().into_iter().for_each(|name| sizes.0[name].is_limit = true);
            if sizes.0[id].is_count {
                sizes.add(vec![variable.low.clone()], None);
            }
        }
        sizes
    }

    pub fn role(&self, id: Id) -> &Role {
        &self.0[id]
    }

    pub fn counts(&self) -> impl Iterator<Item = Id> {
        (0..self.0.len()).filter(|&id| self.0[id].is_count)
    }

    pub fn can_be_dense(&self) -> bool {
        self.0.iter().flat_map(|role| &role.products).any(|product| product.is_for_dense)
    }

    fn visit<'f>(&mut self, items: &'f [Item], variables: &[Variable], around: &mut Vec<&'f Loop>) {
        for item in items {
            let counts = |from: Id| {
                Vec::from_iter(around.iter().filter(|it| it.index >= from).map(|it| it.count.clone()))
            };
            match item {
                Item::Value(id) => {
                    if let Kind::Text { .. } = variables[*id].kind {
                        let length = &variables[id - 1];
                        let factor = if length.low == length.high {
                            length.low.clone()
                        } else {
                            Expr::Name(id - 1).with(Operator::Max, length.low.clone())
                        };
                        self.add([counts(0), vec![factor]].concat(), None);
                    }
                    for sum in &variables[*id].sums {
                        self.add(
                            [counts(sum.index), vec![sum.term.clone()]].concat(),
                            Some(sum.limit.clone()),
                        );
                    }
                }
                Item::Line { items, .. } => self.visit(items, variables, around),
                Item::Choice(_, options) => {
                    options.iter().for_each(|items| self.visit(items, variables, around))
                }
                Item::Loop(repeat) => {
                    self.add([counts(0), vec![repeat.count.clone()]].concat(), None);
                    if let Some(graph) = &repeat.graph {
                        let node = &variables[graph.ends[0]];
                        let nodes = node
                            .high
                            .clone()
                            .with(Operator::Subtract, node.low.clone())
                            .with(Operator::Add, 1);
                        self.add([counts(0), vec![nodes.clone()]].concat(), None);
                        if let Expr::Name(edges) = repeat.count
                            && nodes.names().iter().all(|&name| name < edges)
                        {
                            let [fewest, most] = edge_range(graph, nodes);
                            if graph.is_simple && !graph.is_forest() {
                                let allowed = variables[edges].most.into();
                                self.add_product([counts(0), vec![most.clone()]].concat(), None, true);
                                self.add_product(vec![most.clone()], Some(allowed), true);
                            }
                            self.0[edges].edges = Some([fewest, most]);
                        }
                    }
                    around.push(repeat);
                    self.visit(&repeat.body, variables, around);
                    around.pop();
                }
                Item::Literal { .. } | Item::Join | Item::Forget(_) => {}
            }
        }
    }

    fn add(&mut self, factors: Vec<Expr>, limit: Option<Expr>) {
        self.add_product(factors, limit, false);
    }

    fn add_product(&mut self, factors: Vec<Expr>, limit: Option<Expr>, is_for_dense: bool) {
        // A fixed number of rounds is no part of the size, or `100 times:` would leave no room at all.
        let factors = Vec::from_iter(
            factors.iter().filter(|it| limit.is_some() || !it.names().is_empty()).map(Expr::without_indexes),
        );
        let product =
            Product { names: factors.iter().flat_map(Expr::names).collect(), factors, limit, is_for_dense };
        for &id in &product.names {
            let role = &mut self.0[id];
            role.is_count |= product.limit.is_none();
            if !role.products.contains(&product) {
                role.products.push(product.clone());
            }
        }
    }

    /// The highest value from `low` to `high` with which the variable's products fit. `low` if none does.
    pub fn cap(
        &self,
        id: Id,
        [low, high]: [i128; 2],
        room: i128,
        balance: Balance,
        variables: &[Variable],
        values: &mut Values,
    ) -> i128 {
        let mut fits = |value: i128| {
            self.0[id].products.iter().filter(|it| !it.is_for_dense || balance == Balance::Dense).all(
                |product| {
                    // Later variables have no value yet, so it does no harm to give them one.
                    for &name in product.names.iter().filter(|&&name| name > id) {
                        let Variable { least, most, .. } = variables[name];
                        values.now[name] = match balance {
                            Balance::Even if self.0[name].is_count => value.clamp(least, most),
                            Balance::Batch if self.0[name].is_count => IN_BATCH.clamp(least, most),
                            Balance::Last if self.0[name].is_count && product.factors.len() > 1 => most,
                            _ => least,
                        }
                        .into();
                    }
                    values.now[id].units = value;
                    values.now[id].places = variables[id].places();
                    let total = product
                        .factors
                        .iter()
                        .try_fold(1_i128, |total, it| total.checked_mul(it.integer(values)?.max(1)));
                    let limit = product.limit.as_ref().map_or(Some(room), |limit| limit.integer(values));
                    total.zip(limit).is_some_and(|(total, limit)| total <= limit)
                },
            )
        };
        if low >= high || fits(high) {
            return high;
        }
        let (mut fitting, mut step) = (low, 1_i128);
        while fitting.saturating_add(step) < high && fits(fitting + step) {
            (fitting, step) = (fitting + step, step.saturating_mul(2));
        }
        while step > 1 {
            step /= 2;
            fitting += if fitting.saturating_add(step) < high && fits(fitting + step) { step } else { 0 };
        }
        fitting
    }
}

fn edge_range(graph: &Graph, nodes: Expr) -> [Expr; 2] {
    let spanning = nodes.clone().with(Operator::Subtract, 1);
    let pairs = nodes.with(Operator::Multiply, spanning.clone());
    let most = match graph {
        _ if graph.is_forest() => spanning.clone(),
        Graph { is_simple: false, .. } => i128::MAX.into(),
        Graph { is_directed: true, is_acyclic: false, .. } => pairs,
        _ => pairs.with(Operator::Divide, 2),
    };
    [if graph.is_connected { spanning } else { 0.into() }, most]
}
