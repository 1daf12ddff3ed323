//! Defines the games that XBoard does not know, and highlights a piece's legal moves.

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Color, Family, Position, Square, Step, Variant};

/// Our letters for XBoard's pawn, knight, rook, ferz, alfil and king, in its order of pieces.
const LETTERS: &str = "PN.R.QB...Kpn.r.qb...k";

/// XBoard cannot recolour or transport a second piece, so it cannot show co-chess. Nor can it take a name
/// with rule settings.
pub fn can_show(variant: Variant) -> bool {
    variant.family() != Family::CoChess && Variant::listed().any(|listed| listed == variant)
}

/// The lines that define a game of the shatranj family. XBoard has shatranj itself built in.
pub fn definition(variant: Variant) -> Vec<String> {
    if variant.family() != Family::Ancient || variant == Variant::Shatranj {
        return Vec::new();
    }
    let start = Position::start(variant);
    // `KiN` allows the leap only as the king's first move, which is the closest that Betza notation comes.
    // XBoard uses it for SAN and for the rights in a FEN. Our `highlight` replies decide what is legal.
    let leap = start.has_leap(Color::White).then(|| "piece K& KiN".into());
    [format!("setup ({LETTERS}) 8x8+0_shatranj {}", start.fen())].into_iter().chain(leap).collect()
}

/// The answer to `lift`: yellow for a move, red for a capture, and for a promotion blue, or magenta if
/// there is a choice.
pub fn highlight(position: &Position, from: Square) -> String {
    let steps = steps_from(position, from);
    let marker = |to: Square| match steps.iter().filter(|step| step.to() == to).collect::<Vec<_>>()[..] {
        [] => '1',
        [step] if step.promotion().is_some() => 'B',
        [_] if position.piece_at(to).is_some() => 'R',
        [_] => 'Y',
        _ => 'M',
    };
    let row = |rank| {
        let markers: String = (0..8).filter_map(|file| Square::new(file, rank)).map(marker).collect();
        (2..=8).rev().fold(markers, |row, run| row.replace(&"1".repeat(run), &run.to_string()))
    };
    format!("highlight {}", (0..8).rev().map(row).collect::<Vec<_>>().join("/"))
}

/// The answer to `put`, if the move promotes.
pub fn choice(position: &Position, from: Square, to: Square) -> Option<String> {
    let steps = steps_from(position, from).into_iter().filter(|step| step.to() == to);
    let mut kinds: Vec<_> = steps.filter_map(Step::promotion).collect();
    kinds.sort();
    let letters: String = kinds.iter().rev().map(|kind| kind.letter()).collect();
    (!letters.is_empty()).then(|| format!("choice {letters}"))
}

fn steps_from(position: &Position, from: Square) -> Vec<Step> {
    position.next_steps(&[]).into_iter().flatten().filter(|step| step.from() == from).collect()
}
