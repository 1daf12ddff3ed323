//! The chances that a search reports.

use dilaram_engine::Score;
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

#[test]
fn a_lead_wins_less_often_with_few_pieces_or_a_running_clock() {
    for (variant, lead, clock) in [(Chess, 150, 80), (Shatranj, 100, 120)] {
        let (score, ending) = (Score::Centipawns(lead), "4k3/pp3r2/8/8/8/8/PP3R2/4K3 w - -");
        let fens = [String::new(), format!("{ending} 0 90"), format!("{ending} {clock} 90")];
        let positions = fens.map(|fen| *game(variant, &fen, "").position());
        let [opening, ending, stalled] = positions.map(|position| score.chances_in(&position)[0]);
        assert!(opening > ending && ending > stalled, "{variant}: {opening}, {ending}, {stalled}");
        assert_eq!(
            positions.map(|position| score.expectation(&position)),
            [score.expectation(&positions[0]); 3]
        );
    }
}

#[test]
fn a_search_reports_the_chances_of_its_score_in_its_position() {
    let ending = game(Chess, "4k3/pp3r2/8/8/8/8/PPP2R2/4K3 w - - 30 90", "");
    let line = &search(&ending, &limits(|limits| limits.depth = Some(8))).lines[0];
    assert_eq!(line.chances, line.score.chances_of_turn(ending.position(), &line.turns[0]));
    assert_ne!(line.chances, line.score.chances(Chess));
}

#[test]
fn a_running_clock_never_helps_the_leader_and_a_pawn_move_ends_its_effect() {
    for &variant in Variant::ALL {
        let at =
            |clock| *game(variant, &format!("4k3/ppp5/8/8/8/8/PPP5/2B1K3 w - - {clock} 90"), "").position();
        let (fresh, stalled, push) = (at(0), at(90), at(0).parse_san("a3").unwrap());
        for score in [30, 100, 300, 600].map(Score::Centipawns) {
            assert!(score.chances_in(&stalled)[0] <= score.chances_in(&fresh)[0], "{variant}");
            assert_eq!(score.chances_of_turn(&stalled, &push), score.chances_in(&fresh), "{variant}");
        }
    }
}
