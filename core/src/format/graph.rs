//! Whether a list of edges keeps the promises of its graph.

use std::collections::HashSet;

use super::syntax::Graph;

/// Two nodes, numbered from 0.
pub type Edge = [usize; 2];

/// Disjoint sets of nodes. Each set is named after its lowest member.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(nodes: usize) -> Self {
        Self((0..nodes).collect())
    }

    pub fn find(&mut self, mut node: usize) -> usize {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    /// False if the ends were together already.
    pub fn join(&mut self, edge: Edge) -> bool {
        let [a, b] = edge.map(|node| self.find(node));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

impl Graph {
    /// The same for two edges that a simple graph may not both have.
    pub fn key(&self, [from, to]: Edge) -> Edge {
        if self.is_directed { [from, to] } else { [from.min(to), from.max(to)] }
    }

    pub fn is_forest(&self) -> bool {
        self.is_acyclic && !self.is_directed
    }
}

pub fn verify(graph: &Graph, nodes: usize, edges: &[Edge]) -> Result<(), &'static str> {
    if edges.iter().flatten().any(|&end| end >= nodes) {
        return Err("an edge ends at no node");
    }
    let mut components = Components::new(nodes);
    let joins = edges.iter().filter(|&&edge| components.join(edge)).count();
    let mut seen = HashSet::new();
    if graph.is_forest() && joins < edges.len()
        || graph.is_acyclic && graph.is_directed && has_directed_cycle(nodes, edges)
    {
        Err("the edges that end here form a cycle")
    } else if graph.is_connected && joins + 1 < nodes {
        Err("the graph that ends here is not connected")
    } else if graph.is_simple
        && !graph.is_forest()
        && edges.iter().any(|&edge| edge[0] == edge[1] || !seen.insert(graph.key(edge)))
    {
        Err("the graph that ends here has a loop or a repeated edge, so it is not simple")
    } else {
        Ok(())
    }
}

/// Removes nodes that no edge enters until none is left, or only cycles are.
fn has_directed_cycle(nodes: usize, edges: &[Edge]) -> bool {
    let (mut entering, mut leaving) = (vec![0; nodes], vec![Vec::new(); nodes]);
    for &[from, to] in edges {
        entering[to] += 1;
        leaving[from].push(to);
    }
    let mut free = Vec::from_iter((0..nodes).filter(|&node| entering[node] == 0));
    while let Some(node) = free.pop() {
        for &next in &leaving[node] {
            entering[next] -= 1;
            free.extend((entering[next] == 0).then_some(next));
        }
    }
    entering.iter().any(|&count| count > 0)
}
