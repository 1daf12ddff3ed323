//! Leads that make no progress, and leads that do.

use dilaram_engine::{Report, Score};
use dilaram_movegen::Variant::{self, *};

use crate::{game, limits, search};

const NODES: u64 = 1_300_000;

fn analyse(variant: Variant, fen: &str, lines: usize) -> Vec<Report> {
    let answer = search(&game(variant, fen, ""), &limits(|it| (it.nodes, it.lines) = (Some(NODES), lines)));
    assert!((NODES..NODES + 200).contains(&answer.nodes), "{fen}: {}", answer.nodes);
    answer.lines
}

#[test]
fn every_line_of_a_lead_behind_a_wall_fades() {
    for line in analyse(Shatranj, "2k5/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/1Q1Q1Q2/2Q1K3 w", 2) {
        // The search itself still thinks that it is winning.
        assert!(line.value > 400 && line.chances[0] < 500, "{line:?}");
        assert!(matches!(line.score, Score::Centipawns(1..100)), "{line:?}");
    }
}

#[test]
fn the_defender_of_a_fortress_is_not_lost() {
    let best = &analyse(Overload, "k7/8/8/8/8/8/4P~P~P~P~/3K1R~R~Q~ b", 1)[0];
    assert!(best.value < -300 && best.chances[1] > 500, "{best:?}");
}

#[test]
fn a_long_win_does_not_fade() {
    let best = &analyse(Chess, "8/8/8/4k3/8/8/8/KBN5 w", 1)[0];
    assert!(matches!(best.score, Score::Centipawns(_)) && best.chances[0] > 950, "{best:?}");
}

#[test]
fn a_short_clock_does_not_cut_a_playout_short() {
    let best = &analyse("chess:clock=6".parse().unwrap(), "4k3/8/8/8/8/8/PPPPPPPP/4K3 w", 1)[0];
    assert!(best.chances[0] > 900, "{best:?}");
}
