//! Trees and graphs in each style.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Style;
use crate::Random;
use crate::format::graph::Edge;
use crate::format::syntax::Graph;

/// `count` edges that keep the promises of `graph`, if there can be so many and so few.
pub fn edges(
    graph: &Graph,
    nodes: usize,
    count: usize,
    style: Style,
    is_shuffled: bool,
    random: &mut Random,
) -> Option<Vec<Edge>> {
    let (spanning, is_two_way) = (nodes.saturating_sub(1), graph.is_directed && !graph.is_acyclic);
    let pairs = nodes * spanning / if is_two_way { 1 } else { 2 };
    let most = match graph {
        _ if graph.is_forest() => spanning,
        _ if graph.is_simple || nodes == 0 || nodes == 1 && graph.is_acyclic => pairs,
        _ => usize::MAX,
    };
    if count > most || graph.is_connected && count < spanning {
        return None;
    }
    let (mut edges, mut seen) = (Vec::with_capacity(count), HashSet::new());
    let is_plain = graph.is_simple || count <= pairs && random.random();
    let mut add = |edges: &mut Vec<Edge>, [a, b]: Edge| {
        let edge = if is_two_way { [a, b] } else { [a.min(b), a.max(b)] };
        let is_allowed = (a != b || !is_plain && !graph.is_acyclic)
            && (!is_plain || graph.is_forest() || seen.insert(edge));
        edges.extend((edges.len() < count && is_allowed).then_some(edge));
    };
    let width = nodes.isqrt().max(1);
    if style == Style::Few && !graph.is_connected && !graph.is_forest() {
        let (mut start, largest) = (0, random.random_range(2..=nodes.max(2)));
        while start + 1 < nodes && edges.len() < count {
            let fitting = (2..=largest.min(nodes - start))
                .take_while(|size| size * (size - 1) / 2 <= count - edges.len());
            let end = start + fitting.last().unwrap_or(2);
            (start..end).for_each(|b| (start..b).for_each(|a| add(&mut edges, [a, b])));
            start = end;
        }
    } else if graph.is_connected || graph.is_forest() || style != Style::Random {
        (1..nodes).for_each(|node| add(&mut edges, [parent(style, node, nodes, width, random), node]));
    }
    if style == Style::Small {
        (width..nodes).for_each(|node| add(&mut edges, [node - width, node]));
    }
    if is_plain && edges.len() < count && pairs < 3 * count {
        let mut all = Vec::from_iter(
            (0..nodes).flat_map(|b| (0..if is_two_way { nodes } else { b }).map(move |a| [a, b])),
        );
        all.shuffle(random);
        all.into_iter().for_each(|edge| add(&mut edges, edge));
    }
    // Short edges keep a long graph long.
    let reach = if matches!(style, Style::Sorted | Style::Reversed | Style::High) {
        4 * count / nodes.max(1) + 2
    } else {
        nodes
    };
    while edges.len() < count {
        let from = random.random_range(0..nodes);
        add(&mut edges, [from, random.random_range(from.saturating_sub(reach)..nodes.min(from + reach))]);
    }
    if is_shuffled {
        let mut labels = Vec::from_iter(0..nodes);
        labels.shuffle(random);
        edges.shuffle(random);
        for edge in &mut edges {
            *edge = edge.map(|node| labels[node]);
            edge.rotate_left(usize::from(!graph.is_directed && random.random()));
        }
    }
    Some(edges)
}

fn parent(style: Style, node: usize, nodes: usize, width: usize, random: &mut Random) -> usize {
    match style {
        Style::Sorted => node - 1,
        Style::Reversed => (node - 1) / 2 * 2,
        Style::Equal => 0,
        Style::High => random.random_range(node.saturating_sub(3)..node),
        Style::Extremes => (node - 1).min(nodes / 2),
        Style::Small => node - if node.is_multiple_of(width) { width } else { 1 },
        Style::Powers => (node - 1) / 2,
        _ => random.random_range(0..node),
    }
}
