//! Listing the walks through a graph from its start to its goal, one at a time.

use std::iter;

/// A graph with no cycles and no dead ends: every walk from any of its nodes ends at the goal.
pub trait Graph {
    type Node: Copy + PartialEq;

    /// The node where every walk begins, or `None` if there is no walk.
    fn start(&self) -> Option<Self::Node>;

    /// The nodes one move after `node`, always in the same order. The goal has none.
    fn successors(&self, node: Self::Node) -> impl Iterator<Item = Self::Node>;

    /// The walk from `node` to the goal that takes the first successor at every move.
    fn first_walk_from(&self, node: Option<Self::Node>) -> impl Iterator<Item = Self::Node> {
        iter::successors(node, |&node| self.successors(node).next())
    }
}

/// Every walk from the start to the goal, in the order of a depth-first search. Since the graph has
/// no dead ends, a walk costs no more than its length.
#[derive(Clone, Debug)]
pub struct Walks<G: Graph> {
    graph: G,
    has_begun: bool,
    /// The latest walk. It is kept only from the second walk on, since most callers want just one,
    /// and a walk may have millions of nodes.
    latest: Option<Vec<G::Node>>,
}

impl<G: Graph> Walks<G> {
    pub fn new(graph: G) -> Self {
        Self { graph, has_begun: false, latest: None }
    }
}

impl<G: Graph> Iterator for Walks<G> {
    type Item = Vec<G::Node>;

    fn next(&mut self) -> Option<Self::Item> {
        let graph = &self.graph;
        let first_walk = || Vec::from_iter(graph.first_walk_from(graph.start()));
        if !self.has_begun {
            self.has_begun = true;
            return Some(first_walk()).filter(|walk| !walk.is_empty());
        }

        // The next walk leaves the latest one at the last node that has an untried successor.
        let walk = self.latest.get_or_insert_with(first_walk);
        loop {
            let (taken, &fork) = (walk.pop()?, walk.last()?);
            if let Some(untried) = graph.successors(fork).skip_while(|&next| next != taken).nth(1) {
                walk.extend(graph.first_walk_from(Some(untried)));
                return Some(walk.clone());
            }
        }
    }
}
