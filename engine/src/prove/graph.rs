//! The positions of an ending and the steps between them, which can be followed both ways.

use std::collections::VecDeque;
use std::ops::Range;

use dilaram_movegen::Step;

use super::meter::Meter;

pub type Id = u32;

/// Stands for every position in which the attacker has won. No hash chain holds it, so it also ends them.
pub const WON: Id = 0;
pub const ROOT: Id = 1;
/// Ends a list of links.
const NO_LINK: u32 = 0;

const LINKS_PER_NODE: usize = 4;
/// A node, its links, its hash chain and its places in two queues.
const BYTES_PER_NODE: usize = size_of::<Node>() + LINKS_PER_NODE * size_of::<Link>() + 3 * size_of::<Id>();
/// Bounds the work of playing the steps to a node again.
const MOST_DEPTH: u16 = 1000;
const UNMEASURED: u16 = u16::MAX;

/// Whether a node is waiting for its links: it is new, or a defender whose choice has been proved lost.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Need {
    #[default]
    None,
    OnAgenda,
    /// Left off the agenda, since the root's value does not depend on it for now.
    Shelved,
}

#[derive(Clone, Copy, Default)]
struct Node {
    key: u64,
    next_in_chain: Id,
    /// The node that first led here, and by which step.
    parent: Id,
    step: Option<Step>,
    depth: u16,
    /// The head of the list of links that lead here.
    link_in: u32,
    /// The links from here that were last set lie side by side.
    first_link_out: u32,
    links_out: u16,
    unmeasured_links: u16,
    distance: u16,
    need: Need,
    attacking: bool,
    is_won: bool,
    is_relevant: bool,
}

impl Node {
    fn links(&self) -> Range<usize> {
        self.first_link_out as usize..self.first_link_out as usize + usize::from(self.links_out)
    }
}

#[derive(Clone, Copy, Default)]
struct Link {
    from: Id,
    to: Id,
    next_in: u32,
}

pub struct Graph {
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// For each hash value, the first node that has it.
    chains: Vec<Id>,
    agenda: VecDeque<Id>,
    /// How far the nodes have been looked through for shelved ones since the last review.
    shelf: Id,
}

impl Graph {
    /// A graph of one position. Memory is touched only as it fills.
    pub fn new(root_key: u64, attacking: bool, bytes: usize) -> Option<Self> {
        let room = bytes / BYTES_PER_NODE;
        let (mut nodes, mut links) = (Vec::new(), Vec::new());
        nodes.try_reserve_exact(room).ok()?;
        links.try_reserve_exact(room * LINKS_PER_NODE).ok()?;
        nodes.push(Node { is_won: true, ..Node::default() });
        links.push(Link::default());
        let chains = vec![WON; 1 << room.checked_ilog2()?];
        let mut graph = Self { nodes, links, chains, agenda: VecDeque::new(), shelf: ROOT };
        graph.insert(Node { key: root_key, attacking, ..Node::default() });
        graph.wake(ROOT);
        Some(graph)
    }

    pub fn link_count(&self) -> u64 {
        self.links.len() as u64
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

    /// Whether the last [`Graph::review`] found that the root's value depends on this node's.
    pub fn is_relevant(&self, id: Id) -> bool {
        self.node(id).is_relevant
    }

    /// The plies to the win, as last measured.
    pub fn distance(&self, id: Id) -> Option<u16> {
        Some(self.node(id).distance).filter(|&plies| plies != UNMEASURED)
    }

    pub fn depth(&self, id: Id) -> usize {
        self.node(id).depth.into()
    }

    pub fn origin(&self, id: Id) -> (Id, Step) {
        (self.node(id).parent, self.node(id).step.expect("only the root has no origin"))
    }

    pub fn has_room_below(&self, id: Id, successors: usize) -> bool {
        self.node(id).depth < MOST_DEPTH
            && self.nodes.len() + successors <= self.nodes.capacity()
            && self.links.len() + successors <= self.links.capacity()
    }

    pub fn add(&mut self, parent: Id, step: Step, key: u64, attacking: bool) -> Id {
        let (step, depth) = (Some(step), self.node(parent).depth + 1);
        self.insert(Node { key, parent, step, depth, attacking, ..Node::default() })
    }

    fn insert(&mut self, node: Node) -> Id {
        let (id, chain) = (self.nodes.len() as Id, self.chain(node.key));
        let next_in_chain = std::mem::replace(&mut self.chains[chain], id);
        self.nodes.push(Node { next_in_chain, distance: UNMEASURED, need: Need::Shelved, ..node });
        id
    }

    fn wake(&mut self, id: Id) {
        if self.node(id).need == Need::Shelved {
            self.node_mut(id).need = Need::OnAgenda;
            self.agenda.push_back(id);
        }
    }

    /// The next node that needs its links. Shelved ones come last: a review would often wake them anyway,
    /// a few at a time, and it costs far more.
    pub fn take_task(&mut self) -> Option<Id> {
        while self.agenda.is_empty() && (self.shelf as usize) < self.nodes.len() {
            self.wake(self.shelf);
            self.shelf += 1;
        }
        let id = self.agenda.pop_front()?;
        let node = self.node_mut(id);
        (node.need, node.links_out) = (Need::None, 0);
        Some(id)
    }

    /// Sets the links of a node, and draws the consequences. A defender is lost if all of them lead to wins.
    pub fn link(&mut self, from: Id, successors: &[Id]) {
        let (first, node) = (self.links.len() as u32, self.node_mut(from));
        (node.first_link_out, node.links_out) = (first, successors.len() as u16);
        for (link, &to) in (first..).zip(successors) {
            let next_in = std::mem::replace(&mut self.node_mut(to).link_in, link);
            self.links.push(Link { from, to, next_in });
            self.wake(to);
        }
        let wins = successors.iter().filter(|&&to| self.is_won(to)).count();
        if wins > 0 && (self.node(from).attacking || wins == successors.len()) {
            self.win(from);
        }
    }

    /// Marks a node as won, with the attackers that reach it. Defenders that do must choose again.
    fn win(&mut self, id: Id) {
        self.node_mut(id).is_won = true;
        let mut link = self.node(id).link_in;
        while link != NO_LINK {
            let Link { from, next_in, .. } = self.links[link as usize];
            match *self.node(from) {
                Node { is_won: true, .. } => {}
                // The recursion is no deeper than a turn is long.
                Node { attacking: true, .. } => self.win(from),
                _ => {
                    self.node_mut(from).need = Need::OnAgenda;
                    self.agenda.push_front(from);
                }
            }
            link = next_in;
        }
    }

    /// Gives each won node its distance, working back from the end of the game one ply at a time.
    pub fn measure(&mut self, meter: &mut Meter) {
        for node in &mut self.nodes[ROOT as usize..] {
            (node.distance, node.unmeasured_links) = (UNMEASURED, node.links_out);
        }
        let mut queue = VecDeque::from([WON]);
        while let Some(id) = queue.pop_front().filter(|_| meter.allows_chore()) {
            let Node { link_in: mut link, distance, attacking, .. } = *self.node(id);
            while link != NO_LINK {
                let Link { from, next_in, .. } = self.links[link as usize];
                let node = self.node_mut(from);
                if node.is_won && node.distance == UNMEASURED && node.links().contains(&(link as usize)) {
                    node.unmeasured_links -= 1;
                    if node.attacking || node.unmeasured_links == 0 {
                        // The steps within a turn add nothing to the distance.
                        let ends_turn = id == WON || node.attacking != attacking;
                        node.distance = (distance + u16::from(ends_turn)).min(UNMEASURED - 1);
                        if ends_turn { queue.push_back(from) } else { queue.push_front(from) }
                    }
                }
                link = next_in;
            }
        }
    }

    /// Makes the agenda anew, of the nodes that the attacker can reach against the defender's best choices.
    /// True if there are none, which makes the value of every relevant node exact. A stop spoils the review.
    pub fn review(&mut self, meter: &mut Meter) -> bool {
        if self.is_won(ROOT) {
            self.measure(meter);
        }
        self.agenda.clear();
        self.shelf = ROOT;
        for node in &mut self.nodes {
            node.is_relevant = false;
            if node.need == Need::OnAgenda {
                node.need = Need::Shelved;
            }
        }
        let mut queue = VecDeque::from([ROOT]);
        self.node_mut(ROOT).is_relevant = true;
        while let Some(id) = queue.pop_front().filter(|_| meter.allows_chore()) {
            let node = *self.node(id);
            if node.need != Need::None {
                self.wake(id);
                continue;
            }
            let mut links = node.links();
            if !node.attacking && links.len() > 1 {
                let worth = |&link: &usize| {
                    let to = self.node(self.links[link].to);
                    // A distance from the end of the turn is one ply longer from here.
                    (u32::from(to.distance) + u32::from(to.attacking), to.is_relevant)
                };
                links = links.max_by_key(worth).map_or(0..0, |longest| longest..longest + 1);
            }
            for link in links {
                let to = self.links[link].to;
                if !std::mem::replace(&mut self.node_mut(to).is_relevant, true) {
                    queue.push_back(to);
                }
            }
        }
        self.agenda.is_empty() && !meter.is_stopped()
    }
}
