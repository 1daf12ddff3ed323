//! Converts between PGN and the flat tree of moves that the page holds.

use dilaram_movegen::pgn::{self, Verdict};
use dilaram_movegen::{Color, Game, Position, Turn};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::line::{self, NULL};

/// The tree is flat, so that its depth as JSON does not grow with the game.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameRecord {
    variant: String,
    fen: String,
    /// Counted from 0 for White's first move.
    first_ply: u64,
    tags: Vec<(String, String)>,
    comments: Vec<String>,
    nodes: Vec<RecordNode>,
    /// One of PGN's four, or another that the `Result` tag gave, such as `0-0` for a double forfeit.
    result: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RecordNode {
    /// An earlier node, or none for the start. Of the nodes with one parent, the first is the main line.
    parent: Option<usize>,
    turn: String,
    san: String,
    nags: Vec<u8>,
    before: Vec<String>,
    after: Vec<String>,
}

impl GameRecord {
    pub fn new(record: &pgn::Record) -> Result<Self, Error> {
        let start = record.start;
        let mut flat = Self {
            variant: start.variant().to_string(),
            fen: start.fen(),
            first_ply: 2 * (u64::from(start.move_number()) - 1)
                + u64::from(start.side_to_move() == Color::Black),
            tags: record.tags.clone(),
            comments: record.moves.comments.clone(),
            nodes: Vec::new(),
            result: record.result.to_string(),
        };
        // The page keeps a result with the move that it follows, so a tag must not hold it too.
        let is_odd = |tag: &&str| !matches!(tag.trim(), "" | "?" | "*") && record.result == Verdict::Unknown;
        if let Some(odd) = record.tag("Result").filter(is_odd) {
            flat.result = odd.to_owned();
            flat.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
        }
        flat.add(&record.moves.nodes, Vec::new(), None, start)?;
        Ok(flat)
    }

    fn add(
        &mut self,
        nodes: &[pgn::Node],
        mut before: Vec<String>,
        mut parent: Option<usize>,
        mut position: Position,
    ) -> Result<(), Error> {
        for node in nodes {
            let index = self.nodes.len();
            // A variation without moves has nowhere else to keep its comments.
            let remarks = node.variations.iter().filter(|line| line.nodes.is_empty());
            let (turn, san) = if node.turn.is_null() {
                (NULL.into(), NULL.into())
            } else {
                (node.turn.to_string(), position.san(&node.turn)?)
            };
            self.nodes.push(RecordNode {
                parent,
                turn,
                san,
                nags: node.nags.clone(),
                before: std::mem::take(&mut before),
                after: node.comments.iter().chain(remarks.flat_map(|line| &line.comments)).cloned().collect(),
            });
            for variation in &node.variations {
                self.add(&variation.nodes, variation.comments.clone(), parent, position)?;
            }
            (parent, position) = (Some(index), position.play_or_pass(&node.turn)?);
        }
        Ok(())
    }

    pub fn to_pgn(&self) -> Result<pgn::Record, Error> {
        let start = line::start(&self.variant, &self.fen)?;
        let mut tree = Tree { nodes: &self.nodes, children: vec![Vec::new(); self.nodes.len()] };
        let mut firsts = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            match node.parent {
                None => firsts.push(index),
                Some(parent) if parent < index => tree.children[parent].push(index),
                Some(_) => return Err("a move comes before the one that it follows".into()),
            }
        }
        let mut record = pgn::Record::new(&Game::new(start));
        record.tags = self.tags.clone();
        record.moves = tree.line(&firsts, start, 0)?;
        record.moves.comments.splice(..0, self.comments.iter().cloned());
        record.result = Verdict::parse(&self.result).unwrap_or_else(|| {
            record.set_tag("Result", &self.result);
            Verdict::Unknown
        });
        Ok(record)
    }
}

struct Tree<'a> {
    nodes: &'a [RecordNode],
    children: Vec<Vec<usize>>,
}

impl Tree<'_> {
    /// The line that begins with the first of `siblings`. The others become its variations.
    fn line(&self, siblings: &[usize], mut position: Position, depth: usize) -> Result<pgn::Line, Error> {
        if depth > pgn::MAX_DEPTH {
            return Err(format!("variations lie deeper than the limit of {}", pgn::MAX_DEPTH).into());
        }
        let (mut line, mut siblings) = (pgn::Line::default(), siblings);
        while let [first, others @ ..] = siblings {
            let flat = &self.nodes[*first];
            line.last_comments_mut().extend_from_slice(&flat.before);
            let turn =
                if flat.turn == NULL { Turn::null() } else { position.parse_coordinates(&flat.turn)? };
            let mut node = pgn::Node::new(turn);
            node.nags = flat.nags.clone();
            node.comments = flat.after.clone();
            for &other in others {
                node.variations.push(self.line(&[other], position, depth + 1)?);
            }
            position = position.play_or_pass(&node.turn)?;
            line.nodes.push(node);
            siblings = &self.children[*first];
        }
        Ok(line)
    }
}
