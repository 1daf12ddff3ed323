//! The names of games with rule settings.

use std::collections::HashMap;

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Color, Position, Variant, epd, pgn};

use crate::position;
use crate::reference::{ReferenceSettings, all_names};

fn game(name: &str) -> Variant {
    name.parse().unwrap()
}

#[test]
fn two_names_are_one_game_just_if_they_give_the_same_rules() {
    let mut games = HashMap::new();
    for name in all_names() {
        let (variant, rules) = (game(name), ReferenceSettings::of(name));
        assert_eq!(ReferenceSettings::of(variant.name()), rules, "{name} is called {variant}");
        assert_eq!(*games.entry(format!("{rules:?}")).or_insert(variant), variant, "{name}");
        assert_eq!(game(variant.name()), variant);
        assert_eq!(game(variant.xboard_name()), variant);
        assert_eq!(Variant::from_short_name(&variant.short_name()), Ok(variant));
        assert!(variant.short_name().len() <= 16);
    }
    assert_eq!(games.len(), 2 * 5 * 2 * 3 * 3 + 15);
    assert!(Variant::ALL.iter().all(|preset| games.values().any(|variant| variant == preset)));
    let descriptions: HashMap<_, _> =
        games.values().map(|variant| (variant.description(), variant)).collect();
    assert_eq!(descriptions.len(), games.len(), "two games are described alike");
}

#[test]
fn a_game_is_named_after_the_nearest_preset() {
    for (typed, name) in [
        ("Shatranj: Stalemate = draw, BARING=Medinese ", "shatranj:baring=medinese,stalemate=draw"),
        ("shatranj:clock=140,baring=win", "shatranj"),
        ("shahleap:promotion=file,baring=none,leap=until-check", "chaturanga"),
        ("shatranj-leap:leap=none", "shatranj-leap:leap=none"),
        ("shatranj-leap:baring=none", "shatranj-leap:baring=none"),
        ("chaturanga-ferz", "chaturanga:leap=none,promotion=ferz"),
        ("chaturanga-ferz:clock=1000", "chaturanga:leap=none,promotion=ferz,clock=1000"),
        ("conversion:effect=none", "chess"),
        ("conversion:effect=remove", "chess:effect=remove,king=check"),
        ("chess:effect=convert,clock=2", "conversion:king=immune,clock=2"),
    ] {
        assert_eq!(game(typed).name(), name);
    }
}

/// Binary files hold these, so they must never change.
#[test]
fn short_names_are_stable() {
    for (name, short) in [
        ("shatranj-leap", "shatranj-leap"),
        (
            "shatranj:leap=until-check,leap-captures=no,promotion=file,baring=medinese,stalemate=win",
            "+0140021122000",
        ),
        ("chaturanga:leap=once,stalemate=draw,clock=1000", "+1000110101000"),
        ("chess:effect=remove,victims=both,king=check,clock=7", "+0007200001421"),
    ] {
        assert_eq!(
            (game(name).short_name().as_str(), Variant::from_short_name(short)),
            (short, Ok(game(name)))
        );
    }
    for damaged in
        ["+", "+014002112200", "+01400211220000", "+0001000010000", "+0140000010100", "+0140300010000", "+é"]
    {
        assert!(Variant::from_short_name(damaged).is_err(), "{damaged}");
    }
}

#[test]
fn a_bad_setting_is_refused_by_name_with_its_values() {
    for (name, words) in [
        ("shatranj:baring=yes", ["'baring' cannot be 'yes'", "none, win, medinese"]),
        ("shatranj:baring", ["'baring' has no value", "none, win, medinese"]),
        ("shatranj:leap", ["'leap' has no value", "none, once, until-check"]),
        ("shatranj:barring=none", ["unknown setting 'barring'", "baring=none|win|medinese"]),
        ("shatranj:", ["a setting is missing", "clock=2..1000"]),
        ("shatranj:baring=none,", ["a setting is missing", "stalemate=loss|draw|win"]),
        ("shatranj:baring=none,Baring=none", ["'baring' is given twice", "none, win, medinese"]),
        ("shatranj:effect=remove", ["'effect' is for chess and co-chess", "leap=none|once|until-check"]),
        ("chess:stalemate=loss", ["'stalemate' is for the shatranj family", "effect=none|convert"]),
        ("shatranj:leap-captures=no", ["'leap-captures' applies only with leap=once", "yes, no"]),
        ("chaturanga:leap-captures=yes,leap=none", ["'leap-captures' applies only", "yes, no"]),
        ("overload:victims=both", ["'victims' applies only with effect=convert", "enemy, own, both"]),
        ("transchess:king=check", ["'king' applies only", "immune, check"]),
        ("conversion:victims=own,king=check", ["'king' applies only", "victims=enemy or victims=both"]),
        ("chess:clock=1", ["'clock' cannot be '1'", "from 2 to 1000"]),
        ("chess:clock=1001", ["'clock' cannot be '1001'", "from 2 to 1000"]),
        ("chess:clock=99999999999", ["'clock' cannot be", "from 2 to 1000"]),
        ("shatrang:baring=none", ["unknown game 'shatrang'", "shatranj-leap"]),
    ] {
        let in_pgn =
            pgn::Reader::new(format!("[Variant \"{name}\"] *").as_bytes(), Variant::Chess).next().unwrap();
        let line = format!("4k3/8/8/8/8/8/8/R3K3 w - - variant {name};");
        let in_epd = epd::Reader::new(line.as_bytes(), Variant::Chess).next().unwrap();
        let messages = [
            name.parse::<Variant>().unwrap_err().to_string(),
            in_pgn.unwrap_err().to_string(),
            in_epd.unwrap_err().to_string(),
        ];
        for message in messages {
            assert!(words.iter().all(|word| message.contains(word)), "{name}: {message}");
        }
    }
}

#[test]
fn pgn_and_epd_carry_the_settings() {
    let variant = game("chess:effect=remove,victims=both");
    let text = pgn::Record::new(&crate::play(variant.name(), "e4 e5 Qh5")).to_string();
    assert!(
        text.contains("[Variant \"chess:effect=remove,victims=both\"]") && text.contains("Qh5/Rh1/e5"),
        "{text}"
    );
    let record = pgn::Reader::new(text.as_bytes(), Variant::Shatranj).next().unwrap().unwrap();
    assert_eq!(record.game().position().fen(), "rnbqkbnr/pppp1ppp/8/7Q/4P3/8/PPPP1PPP/RNB1KBN1 b Qkq - 0 2");

    let line = format!("4k3/8/8/8/8/8/8/R3K3 w - - variant {variant}; id x;");
    assert_eq!(
        epd::Reader::new(line.as_bytes(), Variant::Chess).next().unwrap().unwrap().position.variant(),
        variant
    );
}

#[test]
fn a_game_in_the_other_chaturanga_is_told_its_name() {
    let read = |name: &str, moves: &str| {
        let text = format!("[Variant \"{name}\"] [FEN \"4k3/P7/8/8/8/8/7p/4K3 w - - 0 1\"] {moves} *");
        pgn::Reader::new(text.as_bytes(), Variant::Chess).next().unwrap().map_err(|error| error.to_string())
    };
    let message = read("Chaturanga", "1. a8=Q h1=Q").unwrap_err();
    assert!(
        message.contains("\"chaturanga-ferz\"") && message.contains("chaturanga:leap=none,promotion=ferz"),
        "{message}"
    );
    assert!(read("chaturanga-ferz", "1. a8=Q h1=Q").is_ok());
    assert!(!read("chaturanga", "1. a8=Q h1=N").unwrap_err().contains("ferz"));
}

#[test]
fn kings_begin_with_their_leaps_on_the_presets_own_array() {
    assert_eq!(
        position("shatranj:leap=once").fen(),
        "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w Kk - 0 1"
    );
    assert!(Position::named(game("shatranj:leap=once"), "mujannah").unwrap().has_leap(Color::Black));
    assert_eq!(
        position("shatranj:leap=once 4k3/8/8/8/8/8/p6P/3K4 w").fen(),
        "4k3/8/8/8/8/8/p6P/3K4 w K - 0 1"
    );
    assert_eq!(position("chaturanga-ferz").fen(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
}

#[test]
fn a_lone_king_wins_on_time_where_the_settings_let_it_win() {
    for (text, can_win) in [
        ("shatranj:baring=none k7/8/8/8/8/8/8/KR6 w", false),
        ("shatranj:baring=none k7/8/8/8/8/8/P7/K7 w", true),
        ("shatranj:baring=none,stalemate=draw k7/8/8/8/8/8/P7/K7 w", false),
        ("shatranj:baring=none,stalemate=win k7/8/8/8/8/8/8/KR6 w", true),
        ("chaturanga:leap-captures=no k7/8/8/8/8/8/8/KR6 w k", false),
        ("chaturanga:stalemate=draw k7/8/8/8/8/8/8/KR6 w k", true),
        ("conversion k7/8/8/8/8/8/8/KQR5 b", false),
        ("conversion:victims=both k7/8/8/8/8/8/8/KQR5 b", true),
        ("conversion:victims=both k7/8/8/8/8/8/8/KRR5 b", false),
    ] {
        assert_eq!(position(text).winner_on_time(Color::White).is_some(), can_win, "{text}");
    }
}
