//! Dead positions, and the result when a player runs out of time.

use dilaram_movegen::{Color, Reason};

use crate::{play, position};

#[test]
fn bishops_of_one_colour_draw_in_chess_only() {
    let reason = |text: &str| position(text).outcome().map(|outcome| outcome.reason);
    for pieces in ["8/8/4k3/8/8/4K3/3B4/2B5", "8/8/4k3/8/8/4K3/2B5/1B1b4", "1b6/8/4k3/8/8/4K3/8/2B5"] {
        assert_eq!(reason(&format!("chess {pieces} w")), Some(Reason::InsufficientMaterial), "{pieces}");
        for game in ["conversion", "overload", "transchess", "chaturanga"] {
            assert_eq!(reason(&format!("{game} {pieces} w")), None, "{game} {pieces}");
        }
    }
    for pieces in ["8/8/4k3/8/8/4K3/8/2BB4", "b7/8/4k3/8/8/4K3/8/2B5", "8/8/4k3/8/8/4K3/3B4/N1B5"] {
        assert_eq!(reason(&format!("chess {pieces} w")), None, "{pieces}");
    }
}

#[test]
fn two_bare_kings_play_on_only_in_chaturanga_while_one_has_its_leap() {
    let reason = |text: &str| position(text).outcome().map(|outcome| outcome.reason);
    let dead = Some(Reason::InsufficientMaterial);
    for rights in ["K", "k", "Kk"] {
        assert_eq!(reason(&format!("chaturanga 8/8/8/8/3K4/8/8/k7 w {rights}")), None);
        assert_eq!(reason(&format!("shatranj-leap 8/8/8/8/3K4/8/8/k7 w {rights}")), dead);
    }
    assert_eq!(reason("chaturanga 8/8/8/8/3K4/8/8/k7 w -"), dead);
    assert_eq!(play("chaturanga 8/8/8/8/3K4/8/8/k7 w K", "Kf5").outcome().map(|it| it.reason), dead);
    for rights in ["K", "Kk"] {
        let outcome = play(&format!("chaturanga 8/8/8/8/3K4/2n5/8/k7 w {rights}"), "Kxc3").outcome();
        assert_eq!(outcome.unwrap().to_string(), "White wins by stalemate");
    }
    let kings = position("chaturanga 8/8/8/8/3K4/8/8/k7 w K");
    assert_eq!(Color::ALL.map(|flagged| kings.winner_on_time(flagged)), [None, Some(Color::White)]);
}

#[test]
fn a_fallen_flag_draws_against_a_king_that_cannot_win() {
    for start in [
        "chess 7k/8/8/8/8/8/8/KQ6 w",
        "chess 7k/8/8/8/8/8/P7/K7 w",
        "conversion 7k/8/8/8/8/8/8/KQ6 w",
        "transchess 7k/8/8/8/8/8/8/KQ6 w",
        "overload 7k/8/8/8/8/8/8/KQ6 w",
        "overload 7k~/8/8/8/8/8/8/KQ6 w",
        "overload 7k~/8/8/8/8/8/8/K~Q6 w",
        "chaturanga 7k/8/8/8/8/8/8/KRN5 w -",
        "chaturanga 7k/8/8/8/8/8/2P5/K7 w -",
        "chaturanga 7k/8/8/8/8/8/8/KRR5 w K",
    ] {
        assert_eq!(position(start).winner_on_time(Color::White), None, "{start}");
        assert_eq!(position(start).winner_on_time(Color::Black), Some(Color::White), "{start}");
    }
    assert_eq!(position("chess 6nk/8/8/8/8/8/8/KQ6 w").winner_on_time(Color::White), Some(Color::Black));
}

#[test]
fn a_fallen_flag_loses_to_a_lone_king_that_could_win() {
    for (start, moves) in [
        ("overload 7R/8/8/8/8/2k5/8/1K~6 w", "Ka1 Kb2#"),
        ("chaturanga K7/8/P2k4/8/8/8/8/8 w -", "a7 Kc7"),
        ("chaturanga K7/8/2N5/2k5/8/8/8/8 w k", "Nb8 Kb6#"),
        ("chaturanga 8/8/8/8/3k4/8/2R5/K7 w k", "Rc3 Kxc3"),
        ("chaturanga 8/8/8/8/3k4/8/8/1K6 w k", "Ka1 Kc3"),
    ] {
        assert_eq!(play(start, moves).outcome().unwrap().winner, Some(Color::Black), "{start}");
        assert_eq!(position(start).winner_on_time(Color::White), Some(Color::Black), "{start}");
    }
}
