//! The chances that a search reports where the result is certain.

use dilaram_movegen::Variant::{self, *};

use crate::{game, limits, search};

fn chances(variant: Variant, fen: &str, turns: &str) -> [u32; 3] {
    search(&game(variant, fen, turns), &limits(|limits| limits.depth = Some(8))).lines[0].chances
}

#[test]
fn a_certain_draw_is_all_draw() {
    for (variant, fen, turns) in [
        // The game is over, by material, the half-move clock or repetition.
        (Conversion, "7k/8/8/8/8/8/8/4K3 w", ""),
        (Transchess, "7k/8/8/8/8/8/8/KQ6 w - - 100 90", ""),
        (Overload, "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"),
        // It is about to be.
        (Conversion, "7k/6Q1/8/8/8/8/8/4K3 b", ""),
        (Conversion, "r6k/8/8/8/8/8/8/1R2K3 w - - 97 90", ""),
        (Shatranj, "8/8/4k3/3n4/8/8/8/K2R4 w - - 136 90", ""),
        (Chess, "7k/7P/6K1/8/8/8/8/8 w", ""),
        // Perpetual check.
        (Chess, "6k1/6p1/8/7Q/8/8/qr6/5K2 w", ""),
    ] {
        assert_eq!(chances(variant, fen, turns), [0, 1000, 0], "{variant} {fen}");
    }
}

#[test]
fn a_side_that_cannot_win_has_no_chance_to() {
    for variant in [Chess, Conversion, Overload, Transchess] {
        let [white, _, black] = chances(variant, "7k/8/8/8/8/8/4P3/4K3 w", "");
        assert!(white > 0 && black == 0, "{variant}");
        let [black, _, white] = chances(variant, "7k/8/8/8/8/8/4P3/4K3 b", "");
        assert!(white > 0 && black == 0, "{variant}");
    }
}

#[test]
fn an_open_game_has_all_three_chances() {
    for &variant in Variant::ALL {
        let chances = chances(variant, "", "");
        assert!(chances.iter().all(|&it| it > 0) && chances.iter().sum::<u32>() == 1000, "{variant}");
    }
}
