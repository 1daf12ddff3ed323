//! Adds up the counts in the file headers, for `tables stats`.

use std::collections::HashSet;

use dilaram_movegen::internal::Board;
use dilaram_movegen::{Color, Position, Square, Variant};

use crate::file::{self, Header};
use crate::{Error, Material, Tables};

/// One material with one state of the leaps. Counts are of legal positions, each mirror image on its own.
pub struct Stats {
    pub material: Material,
    /// Whether White's king has its leap, and Black's.
    pub leaps: [bool; 2],
    /// Whether the folder has all of its slices.
    pub is_whole: bool,
    pub bytes: u64,
    /// With White to move, and with Black.
    pub sides: [SideStats; 2],
}

#[derive(Clone, Default)]
pub struct SideStats {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The longest win's plies, and a position that has it.
    pub longest: Option<(u64, Position)>,
    /// The most plies that a win needs before the clock is reset.
    pub longest_run: u64,
}

impl Tables {
    pub fn stats(&self, variant: Variant) -> Result<Vec<Stats>, Error> {
        let (mut all, mut seen) = (Vec::<Stats>::new(), HashSet::new());
        for (slice, layout) in self.game(variant).into_iter().flat_map(|game| &game.slice_map.slices) {
            let path = file::path(&self.folder, slice);
            let (Header { mut bytes, counts, .. }, material) = (Header::read(&path)?, slice.material());
            for symmetry in slice.symmetries() {
                let image = slice.image(symmetry);
                if image.material() != material || !seen.insert(image.key()) {
                    continue;
                }
                let row = all.iter().rposition(|row| row.material == material && row.leaps == image.leaps);
                let row = row.unwrap_or_else(|| {
                    let (material, sides) = (material.clone(), Default::default());
                    all.push(Stats { material, leaps: image.leaps, is_whole: true, bytes: 0, sides });
                    all.len() - 1
                });
                all[row].bytes += std::mem::take(&mut bytes);
                for (color, side_counts) in Color::ALL.into_iter().zip(counts) {
                    let side = &mut all[row].sides[symmetry.color(color) as usize];
                    side.wins = side.wins.saturating_add(side_counts.wins);
                    side.draws = side.draws.saturating_add(side_counts.draws);
                    side.losses = side.losses.saturating_add(side_counts.losses);
                    side.longest_run = side.longest_run.max(side_counts.longest_run);
                    if side_counts.longest > side.longest.map_or(0, |(plies, _)| plies) {
                        let (color, squares) = layout.position(side_counts.longest_at as usize);
                        let board = layout.board(color, &squares, None).map(|board| symmetry.board(&board));
                        let position = board.and_then(|it| Position::from_fen(variant, &fen(&it)).ok());
                        side.longest =
                            Some((side_counts.longest, position.ok_or(Error::Damaged(path.clone()))?));
                    }
                }
            }
        }
        for row in &mut all {
            let slices = row.material.slices(variant)?;
            let mut needed = slices.iter().filter(|slice| !slice.is_trivial() && slice.leaps == row.leaps);
            row.is_whole = needed.all(|slice| seen.contains(&slice.key()));
        }
        all.sort_by_key(|row| (row.material.pieces(), row.material.clone(), row.leaps));
        Ok(all)
    }
}

/// The first three fields of a board's FEN.
pub fn fen(board: &Board) -> String {
    let squares: Vec<String> = Square::all()
        .map(|square| board.piece_at(square).map_or("1".into(), |piece| piece.to_string()))
        .collect();
    let mut pieces = squares.chunks(8).rev().map(<[String]>::concat).collect::<Vec<_>>().join("/");
    for gap in (2..=8).rev() {
        pieces = pieces.replace(&"1".repeat(gap), &gap.to_string());
    }
    let leaps = ["-", "K", "k", "Kk"]
        [usize::from(board.has_leap(Color::White)) + 2 * usize::from(board.has_leap(Color::Black))];
    format!("{pieces} {} {leaps}", &board.side().name()[..1])
}
