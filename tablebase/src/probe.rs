//! Opens a folder of tables and probes it through a cache of decompressed blocks.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dilaram_movegen::internal::{Board, PositionExt, VariantExt};
use dilaram_movegen::{Position, Turn, Variant};
use quick_cache::sync::Cache;

use crate::block::{self, Block, Code};
use crate::file::{self, Header};
use crate::ruleset::Ruleset;
use crate::slice_map::{SliceMap, Store};
use crate::value::{Value, plies};
use crate::{Error, Material, MemoryFolder, Slice, Verdict};

/// This is 64 MiB, or twice that where wins take over 254 plies.
const CACHED_BLOCKS: usize = 4096;

/// The tables of one folder, in every game. Any number of threads can probe them at once.
pub struct Tables {
    pub(crate) folder: PathBuf,
    games: Vec<GameTables>,
    /// Keyed by game, slice and block.
    cache: Cache<(Variant, usize, usize), Arc<Block>>,
    /// If this is set, it takes the folder's place.
    pub(crate) memory: Option<MemoryFolder>,
}

pub(crate) struct GameTables {
    variant: Variant,
    pub slice_map: SliceMap,
    most_pieces: u32,
}

impl Tables {
    /// Reads the header of every table in `folder`, and refuses the first that is damaged or foreign.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let mut slices = Vec::new();
        for entry in fs::read_dir(folder).map_err(Error::io(folder))? {
            let path = entry.map_err(Error::io(folder))?.path();
            // macOS leaves a hidden `._` twin beside each file that it copies.
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            if !is_hidden && path.extension().is_some_and(|extension| extension == file::EXTENSION) {
                slices.push(Header::read_any_version(&path)?.slice);
            }
        }
        Ok(Self::with_slices(folder, slices, None))
    }

    /// Like [`Tables::open`], but refuses a folder with no tables, which was probably named by mistake.
    pub fn open_some(folder: &Path) -> Result<Self, Error> {
        let has_any = |tables: &Self| tables.games.iter().any(|game| game.most_pieces > 0);
        Some(Self::open(folder)?).filter(has_any).ok_or_else(|| Error::Empty(folder.into()))
    }

    /// Like [`Tables::open`], but refuses a folder with no tables of `variant`.
    pub fn open_for_game(folder: &Path, variant: Variant) -> Result<Self, Error> {
        let tables = Self::open(folder)?;
        if tables.most_pieces(variant) > 0 { Ok(tables) } else { Err(tables.lack(variant)) }
    }

    /// The error for a game that has no tables here.
    pub(crate) fn lack(&self, variant: Variant) -> Error {
        let mut games: Vec<_> =
            self.games.iter().filter(|it| it.most_pieces > 0).map(|it| it.variant).collect();
        games.sort_by_key(|game| game.name());
        Error::OtherGames { folder: self.folder.clone(), variant, games }
    }

    /// Opens only the slices that play can reach from `position`, which must have been built.
    pub fn open_for(position: &Position, folder: &Path) -> Result<Self, Error> {
        let slice = Slice::of(position)?;
        let slices = if slice.is_trivial() { Vec::new() } else { slice.reachable() };
        Ok(Self::with_slices(folder, slices, Some(slice.variant)))
    }

    /// The name of the position's table, or why it can have none.
    pub fn material(position: &Position) -> Result<Material, Error> {
        Ok(Slice::of(position)?.material())
    }

    /// The presets and `wanted` can be probed even if they have no slices, for the endings that need no file.
    fn with_slices(folder: &Path, mut slices: Vec<Slice>, wanted: Option<Variant>) -> Self {
        slices.sort_by_cached_key(|slice| (slice.pieces.len(), slice.material(), slice.key()));
        let game = |variant: Variant| {
            let slices: Vec<Slice> =
                slices.iter().filter(|slice| slice.variant == variant).cloned().collect();
            let most_pieces = slices.last().map_or(0, |slice| slice.pieces.len() as u32);
            GameTables { variant, slice_map: SliceMap::new(Ruleset::of(variant), slices), most_pieces }
        };
        let of_slices = slices.iter().map(|slice| slice.variant);
        let variants: HashSet<_> = Variant::ALL.iter().copied().chain(wanted).chain(of_slices).collect();
        let games = variants.into_iter().map(game).collect();
        Self { folder: folder.into(), games, cache: Cache::new(CACHED_BLOCKS), memory: None }
    }

    fn read_block(&self, slice: &Slice, number: usize) -> Result<Block, Error> {
        match &self.memory {
            Some(memory) => memory.read_block(slice, number),
            None => file::read_block(&self.folder, slice, number),
        }
    }

    /// The most pieces in any table of the game, or 0. A search compares with this before it probes.
    #[inline]
    pub fn most_pieces(&self, variant: Variant) -> u32 {
        self.game(variant).map_or(0, |game| game.most_pieces)
    }

    /// The slices of a game, the smallest material first.
    pub fn slices(&self, variant: Variant) -> impl Iterator<Item = &Slice> {
        self.game(variant).into_iter().flat_map(|game| &game.slice_map.slices).map(|(slice, _)| slice)
    }

    /// The result of a legal board at its own clock, or `None` if no table here has it. It allocates only to
    /// read a block that is not cached.
    ///
    /// In the middle of a turn, `plies` counts that turn.
    pub fn probe(&self, variant: Variant, board: &Board) -> Result<Option<Verdict>, Error> {
        let limit = variant.settings().clock_limit;
        // The move that began an unfinished turn is already on the clock.
        let plies_left = (limit + u16::from(board.waiting().any())).saturating_sub(board.clock());
        Ok(self.value(variant, board, plies_left)?.map(|value| value.verdict(plies_left)))
    }

    /// Every legal turn with its result for the side that makes it, or `None` if a table is missing. There
    /// are none if the game is over.
    ///
    /// The best comes first. Always playing the first wins a won position within the move-count rule and
    /// without a third repetition, and holds a drawn one.
    pub fn moves(&self, position: &Position) -> Result<Option<Vec<(Turn, Verdict)>>, Error> {
        let variant = position.variant();
        let plies_left = |board: &Board| variant.settings().clock_limit.saturating_sub(board.clock());
        if self.value(variant, position.board(), 0)?.is_none() {
            return Ok(None);
        }
        let mut moves = Vec::new();
        for turn in position.turns().take_while(|_| position.outcome().is_none()) {
            let next = position.play(&turn).expect("generated turns are legal");
            let Some(value) = self.value(variant, next.board(), 0)? else { return Ok(None) };
            let verdict = value.verdict(plies_left(next.board())).before_move();
            let ours = value.within(plies_left(next.board())).before_move(next.board().clock());
            // A win that is too long for the clock must first head for a reset.
            let needs_reset = ours.distance > 0 && plies(ours.distance) > plies_left(position.board());
            let urgency = if needs_reset { ours.run } else { i16::MAX };
            moves.push((Reverse((ours.distance.signum(), urgency, ours.distance, ours.run)), turn, verdict));
        }
        moves.sort_by_key(|&(rank, ..)| rank);
        Ok(Some(moves.into_iter().map(|(_, turn, verdict)| (turn, verdict)).collect()))
    }

    #[inline]
    pub(crate) fn game(&self, variant: Variant) -> Option<&GameTables> {
        self.games.iter().find(|game| game.variant == variant)
    }

    pub(crate) fn store<'a>(&'a self, game: &'a GameTables) -> impl Store {
        Cached { tables: self, game }
    }

    fn value(&self, variant: Variant, board: &Board, plies_left: u16) -> Result<Option<Value>, Error> {
        let Some(game @ GameTables { slice_map, .. }) = self.game(variant) else { return Ok(None) };
        if board.occupied().len() as usize > crate::MAX_PIECES || slice_map.rules.may_castle(board) {
            return Ok(None);
        }
        slice_map.value(&self.store(game), board, plies_left)
    }
}

struct Cached<'a> {
    tables: &'a Tables,
    game: &'a GameTables,
}

impl Store for Cached<'_> {
    fn read(&self, slice: usize, index: usize, plies_left: u16) -> Result<Value, Error> {
        let Self { tables, game: &GameTables { variant, ref slice_map, .. } } = *self;
        Code::of(slice_map.rules.settings).value(plies_left, |plane| {
            let number = block::number(plane, index);
            if let Some(block) = tables.cache.get(&(variant, slice, number)) {
                return Ok(block.get(index));
            }
            let block = Arc::new(tables.read_block(&slice_map.slices[slice].0, number)?);
            tables.cache.insert((variant, slice, number), Arc::clone(&block));
            Ok(block.get(index))
        })
    }
}
