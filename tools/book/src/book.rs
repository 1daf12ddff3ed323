//! A book that has been opened: its searches in memory, and its games where they lie.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use dilaram_engine::Score;
use dilaram_movegen::pgn::Record;
use dilaram_movegen::{Game, Position, Turn, Variant};
use dilaram_storage::FormatError;

use crate::entry::Entry;
use crate::file::{self, Block, Blocks};
use crate::games::{FoundGame, Results, Segment, SegmentBuilder};
use crate::key::{Key, has_low_clock};
use crate::source::Source;
use crate::tree::Tree;
use crate::value;

/// The searches and games of one game, with its rule settings. It knows nothing of another game's positions.
#[derive(Clone)]
pub struct Book {
    variant: Variant,
    pub(crate) entries: BTreeMap<Key, Entry>,
    pub(crate) segments: Vec<Segment>,
    /// Whether its file ends in an unfinished block, which was ignored.
    pub is_cut_short: bool,
}

/// A legal move that a book knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub turn: Turn,
    /// For the side that plays it, backed up by minimax. `None` if it has not been analysed.
    pub score: Option<Score>,
    /// The plies of `line` and of the search at its end.
    pub depth: u32,
    /// The move and the book's best play after it.
    pub line: Vec<Turn>,
    /// The games in which it was played.
    pub results: Results,
}

/// What became of the games that were offered to a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Added {
    pub games: u64,
    /// The book had these already.
    pub duplicates: u64,
    /// These were played by other rules than the book's.
    pub of_other_games: u64,
}

impl Book {
    pub fn new(variant: Variant) -> Self {
        Self { variant, entries: BTreeMap::new(), segments: Vec::new(), is_cut_short: false }
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, FormatError> {
        let size = bytes.len() as u64;
        Ok(Self::read(Arc::new(bytes), size)?.0)
    }

    /// Opens a file as it is now, even while another run adds to it.
    pub fn open(path: &Path) -> Result<Self, FormatError> {
        Ok(Self::open_with_length(path)?.0)
    }

    /// Also returns the length of the file's whole blocks.
    pub(crate) fn open_with_length(path: &Path) -> Result<(Self, u64), FormatError> {
        // Opening a pipe would block.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file").into());
        }
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Self::read(Arc::new(Mutex::new(file)), size)
    }

    fn read(source: Arc<dyn Source>, size: u64) -> Result<(Self, u64), FormatError> {
        let mut blocks = Blocks::open(source, size)?;
        let mut book = Self::new(blocks.variant);
        loop {
            let start = blocks.offset;
            match blocks.next().and_then(|block| block.map(|block| book.add_block(block)).transpose()) {
                Ok(Some(())) => {}
                Ok(None) => return Ok((Self { is_cut_short: start < size, ..book }, start)),
                Err(FormatError::Damaged) => {
                    let cause =
                        format!("it is damaged; a copy of its first {start} bytes keeps what comes before");
                    return Err(io::Error::other(cause).into());
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn add_block(&mut self, block: Block) -> Result<(), FormatError> {
        match block {
            Block::Games(pages) => self.segments.push(Segment::open(pages, self.variant)?),
            Block::Searches(contents) => {
                let mut rest = contents.as_slice();
                while !rest.is_empty() {
                    let (key, entry) = Entry::read(&mut rest)?;
                    self.insert(key, entry);
                }
            }
        }
        Ok(())
    }

    /// The book as a file would hold it.
    pub fn to_bytes(&self) -> Result<Vec<u8>, FormatError> {
        let mut searches = Vec::new();
        self.entries.iter().for_each(|(&key, entry)| entry.write(key, &mut searches));
        let mut bytes = [file::header(self.variant), file::block(file::SEARCHES, &searches)].concat();
        for Segment { pages, .. } in &self.segments {
            bytes.extend(file::block(file::GAMES, &pages.read(0, pages.length.into())?));
        }
        Ok(bytes)
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// How many positions have been searched.
    pub fn position_count(&self) -> usize {
        self.entries.values().filter(|entry| entry.is_searched()).count()
    }

    pub fn game_count(&self) -> u64 {
        self.segments.iter().map(|segment| segment.game_count).sum()
    }

    pub(crate) fn insert(&mut self, key: Key, entry: Entry) {
        match self.entries.get_mut(&key) {
            Some(known) => known.merge(entry),
            None => drop(self.entries.insert(key, entry)),
        }
    }

    /// Where the analysis of `position` is filed, or would be. `key` is [`Key::of`] the position.
    pub(crate) fn filing_key(&self, key: Key, position: &Position) -> Key {
        let exact = key.at_clock_of(position);
        if has_low_clock(position) && !self.entries.contains_key(&exact) { key } else { exact }
    }

    pub(crate) fn search_of(&self, position: &Position) -> Option<&Entry> {
        self.entries.get(&self.filing_key(Key::of(position), position)).filter(|entry| entry.is_searched())
    }

    /// If not, the position's moves have scores only where they lead to analysis, and a far better one may be missing.
    pub fn has_searched(&self, position: &Position) -> bool {
        position.variant() == self.variant && self.search_of(position).is_some()
    }

    /// A warning to show with `moves`, if their scores could mislead.
    pub fn warning(&self, position: &Position, moves: &[BookMove]) -> Option<&'static str> {
        (moves.iter().any(|known| known.score.is_some()) && !self.has_searched(position))
            .then_some("This position has not been searched, so a better move may be missing.")
    }

    /// The moves of the game's present position: the analysed ones, best first, then the others, most played
    /// first. The game's earlier positions count towards repetitions. A game that is over has no moves.
    pub fn moves(&self, game: &Game) -> Result<Vec<BookMove>, FormatError> {
        if !self.covers(game) {
            return Ok(Vec::new());
        }
        let played = self.played(game.position())?;
        let tree = Tree::new(self, game, played.iter().filter_map(|(turn, _)| turn.clone()));
        Ok(tree.moves(Some(0), game.position(), &played))
    }

    pub(crate) fn covers(&self, game: &Game) -> bool {
        game.position().variant() == self.variant && game.outcome().is_none()
    }

    /// The moves that games played in `position`, and `None` for the games that ended there.
    pub(crate) fn played(&self, position: &Position) -> Result<Vec<(Option<Turn>, Results)>, FormatError> {
        let mut played: Vec<(Option<Turn>, Results)> = Vec::new();
        for segment in self.segments_for(position) {
            for (turn, results) in segment.moves(Key::of(position))? {
                match played.iter_mut().find(|(known, _)| *known == turn) {
                    Some((_, sum)) => *sum += results,
                    None => played.push((turn, results)),
                }
            }
        }
        Ok(played)
    }

    fn segments_for(&self, position: &Position) -> &[Segment] {
        if position.variant() == self.variant { &self.segments } else { &[] }
    }

    /// The results of all the games that reached `position`.
    pub fn results(&self, position: &Position) -> Result<Results, FormatError> {
        let mut sum = Results::default();
        self.played(position)?.into_iter().for_each(|(_, results)| sum += results);
        Ok(sum)
    }

    /// The games that reached `position`, the last added first. Each is read only when it is asked for.
    pub fn games(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = Result<FoundGame, FormatError>> + use<'_> {
        let key = Key::of(position);
        self.segments_for(position).iter().rev().flat_map(move |segment| segment.games(key))
    }

    /// Adds the main lines of games, in memory only.
    pub fn add_games(&mut self, records: impl IntoIterator<Item = Record>) -> Result<Added, FormatError> {
        let mut builder = SegmentBuilder::new(self)?;
        let mut bytes = file::header(self.variant);
        records.into_iter().filter_map(|record| builder.add(&record)).for_each(|block| bytes.extend(block));
        bytes.extend(builder.finish().unwrap_or_default());
        self.segments.extend(Self::from_bytes(bytes)?.segments);
        Ok(builder.added)
    }
}

impl Tree {
    /// The moves of `position`, which is that of `node` if it is in the tree, in the order of [`Book::moves`].
    pub(crate) fn moves(
        &self,
        node: Option<usize>,
        position: &Position,
        played: &[(Option<Turn>, Results)],
    ) -> Vec<BookMove> {
        let unscored = |turn: &Turn| BookMove {
            turn: turn.clone(),
            score: None,
            depth: 0,
            line: vec![turn.clone()],
            results: Results::default(),
        };
        let mut moves = Vec::new();
        if let Some(node) = node {
            for (index, edge) in self.nodes[node].edges.iter().enumerate() {
                let (value, (line, depth)) = (self.value_of(edge), self.line(node, edge));
                let known =
                    BookMove { score: value.map(value::to_score), depth, line, ..unscored(&edge.turn) };
                // Among equal moves, the one that makes progress comes first.
                moves.push(((value, self.nodes[node].best == Some(index)), known));
            }
        }
        for (turn, results) in played {
            let Some(turn) = turn.as_ref().filter(|turn| position.play(turn).is_ok()) else { continue };
            match moves.iter_mut().find(|(_, known)| known.turn == *turn) {
                Some((_, known)) => known.results = *results,
                None => moves.push(((None, false), BookMove { results: *results, ..unscored(turn) })),
            }
        }
        moves.sort_by_key(|(rank, known)| Reverse((*rank, known.results.games())));
        moves.into_iter().map(|(_, known)| known).collect()
    }
}
