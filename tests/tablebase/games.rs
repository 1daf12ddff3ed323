//! Each game's special rules in tables, checked with `verify`.

use dilaram_movegen::{Position, Variant};
use dilaram_tablebase::{Tables, Verdict};
use tempfile::{TempDir, tempdir};

use crate::{prepare, verdict, win};

/// Builds what the position needs, and checks every `step`th position of it.
pub fn checked(variant: Variant, fen: &str, step: usize) -> (Tables, TempDir) {
    let folder = tempdir().unwrap();
    let tables = prepare(folder.path(), variant, fen);
    let count: u64 = tables.slices(variant).map(|slice| tables.verify(slice, step).unwrap()).sum();
    assert!(count > 1000, "{count} positions were checked for {fen}");
    (tables, folder)
}

pub fn best_turn(tables: &Tables, variant: Variant, fen: &str) -> String {
    let position = Position::from_fen(variant, fen).unwrap();
    position.san(&tables.moves(&position).unwrap().unwrap()[0].0).unwrap()
}

#[test]
fn a_leap_can_bare() {
    let game = Variant::ShatranjLeap;
    let (tables, _folder) = checked(game, "7k/8/8/8/8/1b6/8/K6B w Kk", 7);
    assert_eq!(verdict(&tables, game, "7k/8/8/8/8/1b6/8/K6B w Kk"), win(1));
    assert_eq!(best_turn(&tables, game, "7k/8/8/8/8/1b6/8/K6B w Kk"), "Kxb3");
    assert_ne!(verdict(&tables, game, "7k/8/8/8/8/1b6/8/K6B w k"), win(1));
}

#[test]
fn chaturanga_promotes_by_file() {
    let game = Variant::Chaturanga;
    let (tables, _folder) = checked(game, "8/P7/8/8/8/8/k7/2K5 w Kk", 7);
    assert_eq!(best_turn(&tables, game, "8/P7/8/8/8/8/k7/2K5 w -"), "a8=R+");
    // On the e-file a pawn waits for ever, so this table is no mirror image of the d-file's.
    for fen in ["8/4P3/8/8/8/8/k7/2K5 w -", "8/3P4/8/8/8/8/k7/2K5 w -"] {
        let (tables, _folder) = checked(game, fen, 7);
        assert_eq!(tables.slices(game).count() == 1, fen.contains("4P3"));
    }
}

#[test]
fn identical_pieces_are_found_in_either_order() {
    checked(Variant::Chaturanga, "7k/8/8/8/8/8/8/B1K1B3 w -", 1);
}

/// This slice is just large enough for threads to share its retrograde analysis.
#[test]
fn five_pieces() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| checked(Variant::Shatranj, "2b4k/8/8/8/8/8/8/Q1K1B3 w", 211));
}

#[test]
fn an_overloaded_king_is_mated_by_a_lone_one() {
    let (tables, _folder) = checked(Variant::Overload, "k~7/8/1K6/8/8/8/8/7Q b", 3);
    assert!(matches!(verdict(&tables, Variant::Overload, "k~7/8/1K6/8/8/8/8/8 w"), Verdict::Win { .. }));
    checked(Variant::Overload, "k7/8/1K6/8/8/8/8/6Q1 b", 3);
}

#[test]
fn conversion_changes_the_material() {
    let fen = "7k/8/8/8/8/Q7/8/K3n3 w";
    let (tables, _folder) = checked(Variant::Conversion, fen, 23);
    assert!(tables.slices(Variant::Conversion).any(|slice| slice.to_string() == "conversion.KQNvK"));
}

#[test]
#[ignore = "slow"]
fn a_transport_stays_in_its_table() {
    checked(Variant::Transchess, "7k/8/8/8/8/Q7/8/K3n3 w", 101);
}

#[test]
#[ignore = "slow"]
fn pieces_are_overloaded_and_restored() {
    for (fen, reached) in [("7k/8/8/8/8/Q7/8/K3n3 w", "KQvK~N~"), ("7k~/8/8/8/8/Q7/8/K3N~3 w", "KQNvK~")] {
        let (tables, _folder) = checked(Variant::Overload, fen, 101);
        assert!(tables.slices(Variant::Overload).any(|slice| slice.material().to_string() == reached));
    }
}

#[test]
#[ignore = "builds most of the four-piece chess tables"]
fn en_passant_is_part_of_the_position() {
    let (tables, _folder) = checked(Variant::Chess, "8/8/8/Pp6/8/8/8/k6K w - b6", 211);
    assert_eq!(best_turn(&tables, Variant::Chess, "8/8/8/Pp6/8/8/8/k6K w - b6"), "axb6");
    assert_ne!(
        verdict(&tables, Variant::Chess, "8/8/8/Pp6/8/8/8/k6K w - b6"),
        verdict(&tables, Variant::Chess, "8/8/8/Pp6/8/8/8/k6K w - -")
    );
}
