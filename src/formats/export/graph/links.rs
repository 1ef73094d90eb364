//! A graph's edges as the network formats list them, each with the marked paths that take it.

use std::collections::HashSet;

use hanoi_core::graph::Node;

use super::{Drawing, Overlay};

pub(super) struct Link<'a> {
    pub(super) from: Node,
    pub(super) to: Node,
    pub(super) cost: u64,
    pub(super) taken_by: Vec<&'a Overlay>,
}

/// Every move if the graph is directed, and otherwise every edge once.
pub(super) fn links<'a>(
    drawing: &Drawing<'a>,
    is_directed: bool,
) -> impl Iterator<Item = Link<'a>> {
    let overlays = drawing.overlays;
    let taken_sets: Vec<_> = overlays
        .iter()
        .map(|overlay| taken_links(overlay, is_directed))
        .collect();
    let arcs = drawing.graph.arcs();
    let listed_arcs = arcs.filter(move |&(from, to, _)| is_directed || from < to);
    listed_arcs.map(move |(from, to, cost)| {
        let mut taken_by = Vec::new();
        for (overlay, taken) in overlays.iter().zip(&taken_sets) {
            if taken.contains(&(from, to)) {
                taken_by.push(overlay);
            }
        }
        Link {
            from,
            to,
            cost,
            taken_by,
        }
    })
}

fn taken_links(overlay: &Overlay, is_directed: bool) -> HashSet<(Node, Node)> {
    let mut taken = HashSet::new();
    for (from, to) in overlay.moves() {
        taken.insert((from, to));
        if !is_directed {
            taken.insert((to, from));
        }
    }
    taken
}
