//! Listing the walks that a count counts, one at a time.

/// A graph with no cycles and no dead ends: every walk from a node that it offers ends at the goal.
pub trait Choices {
    type Node: Copy + PartialEq;

    /// The nodes one move on, always in the same order. The goal has none.
    fn after(&self, node: Self::Node) -> impl Iterator<Item = Self::Node>;
}

/// Every walk from the start to the goal, like an odometer: each keeps as much as it can of the
/// one before. With no dead ends, a walk costs no more than its length.
#[derive(Clone, Debug)]
pub struct Walks<G: Choices> {
    graph: G,
    /// The start of the next walk, or empty when there is none.
    trail: Vec<G::Node>,
}

impl<G: Choices> Walks<G> {
    /// `start` is `None` if it cannot reach the goal.
    pub fn new(graph: G, start: Option<G::Node>) -> Self {
        Self { graph, trail: start.into_iter().collect() }
    }
}

impl<G: Choices> Iterator for Walks<G> {
    type Item = Vec<G::Node>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(node) = self.graph.after(*self.trail.last()?).next() {
            self.trail.push(node);
        }
        let walk = self.trail.clone();
        while let (Some(taken), Some(&fork)) = (self.trail.pop(), self.trail.last()) {
            if let Some(other) = self.graph.after(fork).skip_while(|&node| node != taken).nth(1) {
                self.trail.push(other);
                break;
            }
        }
        Some(walk)
    }
}
