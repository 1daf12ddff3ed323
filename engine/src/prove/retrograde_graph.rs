//! The graph of positions that the retrograde analysis builds, with edges that can be followed both ways.

use std::collections::VecDeque;
use std::ops::Range;

use dilaram_movegen::Step;

use super::node_counter::NodeCounter;

pub type Id = u32;

/// One node stands for every position in which the attacker has won. No hash chain holds it, so it also marks
/// the end of a chain.
pub const WON: Id = 0;
pub const ROOT: Id = 1;
/// Marks the end of a list of edges.
const NO_EDGE: u32 = 0;

const EDGES_PER_NODE: usize = 4;
/// This counts a node, its edges, its hash chain and its places in two queues.
const BYTES_PER_NODE: usize = size_of::<Node>() + EDGES_PER_NODE * size_of::<Edge>() + 3 * size_of::<Id>();
/// Bounds the work of replaying the steps from the root to a node.
const MAX_DEPTH: u16 = 1000;
const NO_DISTANCE: u16 = u16::MAX;

/// A node needs expanding if it is new, or if it is an AND node whose chosen defence has been proved lost.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Expansion {
    #[default]
    Done,
    Queued,
    /// The node is left off the open list, since the root's value does not depend on it for now.
    Deferred,
}

#[derive(Clone, Copy, Default)]
struct Node {
    key: u64,
    next_in_chain: Id,
    /// The node that first led here, and by which step.
    parent: Id,
    step: Option<Step>,
    depth: u16,
    /// The head of the list of edges that lead here.
    edge_in: u32,
    /// The current edges from this node are contiguous, starting at this index.
    first_edge_out: u32,
    edges_out: u16,
    pending_edges: u16,
    distance: u16,
    expansion: Expansion,
    is_or_node: bool,
    is_won: bool,
    is_relevant: bool,
}

impl Node {
    fn edges(&self) -> Range<usize> {
        self.first_edge_out as usize..self.first_edge_out as usize + usize::from(self.edges_out)
    }
}

#[derive(Clone, Copy, Default)]
struct Edge {
    from: Id,
    to: Id,
    next_in: u32,
}

pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// For each hash value, the first node that has it.
    chains: Vec<Id>,
    open_list: VecDeque<Id>,
    /// The next node to look at for a deferred expansion. Marking the relevant nodes resets it.
    next_deferred: Id,
}

impl Graph {
    /// Makes a graph that holds only the root. Its memory is reserved now, and touched only as it fills.
    pub fn new(root_key: u64, is_or_node: bool, bytes: usize) -> Option<Self> {
        let capacity = bytes / BYTES_PER_NODE;
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        nodes.try_reserve_exact(capacity).ok()?;
        edges.try_reserve_exact(capacity * EDGES_PER_NODE).ok()?;
        nodes.push(Node { is_won: true, ..Node::default() });
        edges.push(Edge::default());
        let chains = vec![WON; 1 << capacity.checked_ilog2()?];
        let mut graph = Self { nodes, edges, chains, open_list: VecDeque::new(), next_deferred: ROOT };
        graph.insert(Node { key: root_key, is_or_node, ..Node::default() });
        graph.enqueue(ROOT);
        Some(graph)
    }

    pub fn edge_count(&self) -> u64 {
        self.edges.len() as u64
    }

    #[inline(always)]
    fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    #[inline(always)]
    fn chain(&self, key: u64) -> usize {
        key as usize & (self.chains.len() - 1)
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<Id> {
        let mut id = self.chains[self.chain(key)];
        while id != WON && self.node(id).key != key {
            id = self.node(id).next_in_chain;
        }
        (id != WON).then_some(id)
    }

    pub fn is_won(&self, id: Id) -> bool {
        self.node(id).is_won
    }

    /// Whether the last [`Graph::mark_relevant`] found that the root's value depends on this node's.
    pub fn is_relevant(&self, id: Id) -> bool {
        self.node(id).is_relevant
    }

    /// The plies to the win, as last computed.
    pub fn distance(&self, id: Id) -> Option<u16> {
        Some(self.node(id).distance).filter(|&plies| plies != NO_DISTANCE)
    }

    pub fn depth(&self, id: Id) -> usize {
        self.node(id).depth.into()
    }

    pub fn origin(&self, id: Id) -> (Id, Step) {
        (self.node(id).parent, self.node(id).step.expect("only the root has no origin"))
    }

    pub fn has_room_below(&self, id: Id, successors: usize) -> bool {
        self.node(id).depth < MAX_DEPTH
            && self.nodes.len() + successors <= self.nodes.capacity()
            && self.edges.len() + successors <= self.edges.capacity()
    }

    pub fn add(&mut self, parent: Id, step: Step, key: u64, is_or_node: bool) -> Id {
        let (step, depth) = (Some(step), self.node(parent).depth + 1);
        self.insert(Node { key, parent, step, depth, is_or_node, ..Node::default() })
    }

    fn insert(&mut self, node: Node) -> Id {
        let (id, chain) = (self.nodes.len() as Id, self.chain(node.key));
        let next_in_chain = std::mem::replace(&mut self.chains[chain], id);
        self.nodes.push(Node {
            next_in_chain,
            distance: NO_DISTANCE,
            expansion: Expansion::Deferred,
            ..node
        });
        id
    }

    fn enqueue(&mut self, id: Id) {
        if self.node(id).expansion == Expansion::Deferred {
            self.node_mut(id).expansion = Expansion::Queued;
            self.open_list.push_back(id);
        }
    }

    /// Returns the next node to expand. Deferred nodes are taken when the open list is empty, because marking
    /// the relevant nodes costs far more and would often queue them anyway.
    pub fn next_to_expand(&mut self) -> Option<Id> {
        while self.open_list.is_empty() && (self.next_deferred as usize) < self.nodes.len() {
            self.enqueue(self.next_deferred);
            self.next_deferred += 1;
        }
        let id = self.open_list.pop_front()?;
        let node = self.node_mut(id);
        (node.expansion, node.edges_out) = (Expansion::Done, 0);
        Some(id)
    }

    /// Sets the edges of a node and backs up any win. An AND node is won if all its edges lead to wins.
    pub fn set_edges(&mut self, from: Id, successors: &[Id]) {
        let (first, node) = (self.edges.len() as u32, self.node_mut(from));
        (node.first_edge_out, node.edges_out) = (first, successors.len() as u16);
        for (edge, &to) in (first..).zip(successors) {
            let next_in = std::mem::replace(&mut self.node_mut(to).edge_in, edge);
            self.edges.push(Edge { from, to, next_in });
            self.enqueue(to);
        }
        let wins = successors.iter().filter(|&&to| self.is_won(to)).count();
        if wins > 0 && (self.node(from).is_or_node || wins == successors.len()) {
            self.mark_won(from);
        }
    }

    /// Marks a node as won, and the OR nodes that lead to it. The AND nodes that lead to it are queued to
    /// choose another defence.
    fn mark_won(&mut self, id: Id) {
        self.node_mut(id).is_won = true;
        let mut edge = self.node(id).edge_in;
        while edge != NO_EDGE {
            let Edge { from, next_in, .. } = self.edges[edge as usize];
            match *self.node(from) {
                Node { is_won: true, .. } => {}
                // The recursion is no deeper than the number of steps in one move.
                Node { is_or_node: true, .. } => self.mark_won(from),
                _ => {
                    self.node_mut(from).expansion = Expansion::Queued;
                    self.open_list.push_front(from);
                }
            }
            edge = next_in;
        }
    }

    /// Gives each won node its distance, working back from the end of the game one ply at a time.
    pub fn compute_distances(&mut self, counter: &mut NodeCounter) {
        for node in &mut self.nodes[ROOT as usize..] {
            (node.distance, node.pending_edges) = (NO_DISTANCE, node.edges_out);
        }
        let mut queue = VecDeque::from([WON]);
        while let Some(id) = queue.pop_front().filter(|_| counter.allows_uncounted_work()) {
            let Node { edge_in: mut edge, distance, is_or_node, .. } = *self.node(id);
            while edge != NO_EDGE {
                let Edge { from, next_in, .. } = self.edges[edge as usize];
                let node = self.node_mut(from);
                if node.is_won && node.distance == NO_DISTANCE && node.edges().contains(&(edge as usize)) {
                    node.pending_edges -= 1;
                    if node.is_or_node || node.pending_edges == 0 {
                        // The steps within one move add nothing to the distance.
                        let ends_turn = id == WON || node.is_or_node != is_or_node;
                        node.distance = (distance + u16::from(ends_turn)).min(NO_DISTANCE - 1);
                        if ends_turn { queue.push_back(from) } else { queue.push_front(from) }
                    }
                }
                edge = next_in;
            }
        }
    }

    /// Marks the nodes that the attacker can reach against the best defence, and rebuilds the open list from
    /// the unexpanded ones. Returns true if there are none, which makes the value of every relevant node
    /// exact. The marks are incomplete if the search is stopped.
    pub fn mark_relevant(&mut self, counter: &mut NodeCounter) -> bool {
        if self.is_won(ROOT) {
            self.compute_distances(counter);
        }
        self.open_list.clear();
        self.next_deferred = ROOT;
        for node in &mut self.nodes {
            node.is_relevant = false;
            if node.expansion == Expansion::Queued {
                node.expansion = Expansion::Deferred;
            }
        }
        let mut queue = VecDeque::from([ROOT]);
        self.node_mut(ROOT).is_relevant = true;
        while let Some(id) = queue.pop_front().filter(|_| counter.allows_uncounted_work()) {
            let node = *self.node(id);
            if node.expansion != Expansion::Done {
                self.enqueue(id);
                continue;
            }
            let mut edges = node.edges();
            if !node.is_or_node && edges.len() > 1 {
                let resistance = |&edge: &usize| {
                    let to = self.node(self.edges[edge].to);
                    // A distance from the end of the move is one ply longer from here.
                    (u32::from(to.distance) + u32::from(to.is_or_node), to.is_relevant)
                };
                edges = edges.max_by_key(resistance).map_or(0..0, |longest| longest..longest + 1);
            }
            for edge in edges {
                let to = self.edges[edge].to;
                if !std::mem::replace(&mut self.node_mut(to).is_relevant, true) {
                    queue.push_back(to);
                }
            }
        }
        self.open_list.is_empty() && !counter.is_stopped()
    }
}
