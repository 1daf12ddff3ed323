//! The released interface of positions, moves and games.

use dilaram_movegen::{
    Affected, Color, Family, FenError, Game, Kind, MoveError, Outcome, Piece, Position, Reason, Square, Step,
    Turn, UnknownName, Variant,
};

use super::have;

const E1: Square = Square::new(4, 0).unwrap();
const STEP: Step = Step::new(E1, Square::new(4, 1).unwrap()).promoting(Kind::Queen);
const PIECE: Piece = Piece::new(Color::Black, Kind::Rook);

fn square(name: &str) -> Square {
    Square::parse(name).unwrap()
}

#[test]
fn traits() {
    have!(is_copied: Affected, Color, Family, Kind, Outcome, Piece, Position, Reason, Square, Step, Variant);
    have!(is_value: FenError, Game, MoveError, Turn, UnknownName);
    have!(is_key: Color, Kind, Piece, Reason, Square, Step, Turn, Variant);
    have!(is_ordered: Kind, Square);
    have!(is_error: FenError, MoveError, UnknownName);
}

#[test]
fn squares_pieces_and_steps() {
    let place: (usize, u8, u8) = const { (E1.index(), E1.file(), E1.rank()) };
    assert_eq!((place, E1.to_string(), Square::all().nth(4)), ((4, 4, 0), "e1".into(), Some(E1)));

    let [white, black]: [Color; 2] = Color::ALL;
    let (Color::White | Color::Black) = white;
    assert_eq!((!white, white.to_string(), black as u8), (Color::Black, "White".into(), 1));
    let kinds: [Kind; 6] = Kind::ALL;
    let (Kind::Pawn | Kind::Knight | Kind::Bishop | Kind::Rook | Kind::Queen | Kind::King) = kinds[0];
    assert_eq!(String::from_iter(kinds.map(Kind::letter)), "PNBRQK");
    let piece = const { (PIECE.color(), PIECE.kind(), PIECE.is_overloaded(), PIECE.kind().letter()) };
    assert_eq!((piece, PIECE.to_string()), ((black, Kind::Rook, false, 'R'), "r".into()));

    assert_eq!(const { (STEP.from(), STEP.to(), STEP.promotion()) }, (E1, square("e2"), Some(Kind::Queen)));
    let turn: Turn = Turn::new(&[STEP]).unwrap();
    assert_eq!((turn.first(), turn.steps(), &Turn::from(STEP)), (STEP, &[STEP][..], &turn));
    assert_eq!([turn.to_string(), STEP.to_string()], ["e1e2q"; 2]);
}

#[test]
fn variants() {
    use Variant::{Chaturanga, Chess, Conversion, Overload, Shatranj, ShatranjLeap, Transchess};
    let all: &'static [Variant] = Variant::ALL;
    for (variant, name, xboard_name, family) in [
        (Shatranj, "shatranj", "shatranj", Family::Ancient),
        (ShatranjLeap, "shatranj-leap", "shahleap", Family::Ancient),
        (Chaturanga, "chaturanga", "chaturanga", Family::Ancient),
        (Chess, "chess", "normal", Family::Chess),
        (Conversion, "conversion", "conversion", Family::CoChess),
        (Overload, "overload", "overload", Family::CoChess),
        (Transchess, "transchess", "transchess", Family::CoChess),
    ] {
        let texts: (&'static str, &'static str) = (variant.name(), variant.xboard_name());
        assert_eq!(
            (texts, variant.family(), variant.to_string()),
            ((name, xboard_name), family, name.into())
        );
        assert!(all.contains(&variant) && name.parse() == Ok(variant) && xboard_name.parse() == Ok(variant));
        let notice: Option<&'static str> = variant.notice();
        assert_eq!(notice.is_some(), variant == Transchess);
        assert_eq!(Position::named(variant, "standard"), Ok(Position::start(variant)));
    }
    assert!(Shatranj.starting_arrays().any(|name: &'static str| name == "mujannah"));
    let unknown: UnknownName = "xiangqi".parse::<Variant>().unwrap_err();
    assert!(unknown.to_string().contains("xiangqi"));
}

#[test]
fn positions() {
    let fen = "rnb1kbnr/pp2pppp/2pp4/q5B1/3PP3/8/PPP2PPP/RN1QKBNR w KQkq - 2 4";
    let position: Position = Position::from_fen(Variant::Conversion, fen).unwrap();
    let facts: (String, Variant, Color, u32) =
        (position.fen(), position.variant(), position.side_to_move(), position.move_number());
    assert_eq!(facts, (fen.into(), Variant::Conversion, Color::White, 4));
    assert!(position.in_check() && !position.has_leap(Color::White) && position.outcome().is_none());
    assert!(position.to_string().starts_with("8  r  n  b"));
    assert_eq!(
        (position.checks(), position.piece_at(square("a8"))),
        (vec![Step::new(square("a5"), E1)], Some(PIECE))
    );

    let turn: Turn = position.parse_san("Ba6").unwrap();
    assert!(
        [position.parse_coordinates("f1a6"), position.parse_turn("Bxa6")]
            .iter()
            .all(|it| *it == Ok(turn.clone()))
    );
    assert_eq!(position.san(&turn), Ok(String::from("Ba6/Qa5+")));
    let (after, affected): (Position, Vec<Affected>) = position.play_with_effects(&turn).unwrap();
    let Affected { from, before, to, after: piece, .. } = affected[0];
    assert_eq!(
        (from, to, before.color(), piece.color()),
        (square("a5"), square("a5"), Color::Black, Color::White)
    );
    assert_eq!(position.play(&turn), Ok(after));

    let turns = { Position::start(Variant::Shatranj) }.turns();
    let steps: Vec<Step> = Position::start(Variant::Shatranj).next_steps(&[]).unwrap();
    assert_eq!((turns.collect::<Vec<Turn>>().len(), steps.len()), (16, 16));
}

#[test]
fn games_and_outcomes() {
    let mut game = Game::new(Position::start(Variant::Chess));
    for text in ["f3", "e5", "g4", "Qh4"] {
        let played: Result<(), MoveError> = game.play(&game.position().parse_san(text).unwrap());
        played.unwrap();
    }
    let outcome @ Outcome { winner, reason, .. } = game.outcome().unwrap();
    assert_eq!((winner, reason, outcome.result()), (Some(Color::Black), Reason::Checkmate, "0-1"));
    assert_eq!(outcome.to_string(), "Black mates");
    let (positions, turns): (&[Position], &[Turn]) = (game.positions(), game.turns());
    assert_eq!((positions.len(), turns.len()), (5, 4));
    assert_eq!(game.undo().map(|turn| turn.to_string()), Some("d8h4".into()));
    const { assert!(Game::MAX_TURNS >= 20_000_usize) };

    for (variant, fen, reason) in [
        (Variant::Chess, "k7/2Q5/8/8/8/8/8/K7 b", Reason::Stalemate),
        (Variant::Shatranj, "k7/8/8/8/8/8/8/KR6 b", Reason::BareKing),
        (Variant::Chess, "k7/8/8/8/8/8/8/KN6 b", Reason::InsufficientMaterial),
        (Variant::Chess, "k7/8/8/8/8/8/8/KR6 b - - 100 90", Reason::MoveClock),
    ] {
        let found = Position::from_fen(variant, fen).unwrap().outcome().unwrap().reason;
        assert!(found == reason && found != Reason::Repetition, "{fen}");
    }
}

#[test]
fn fen_errors() {
    let color = Color::White;
    for (fen, error) in [
        ("", FenError::Empty),
        ("8/8 w", FenError::RankCount(2_usize)),
        ("k6/8/8/8/8/8/8/K7 w", FenError::RankLength(8_u8)),
        ("k6z/8/8/8/8/8/8/K7 w", FenError::UnknownMan('z')),
        ("k7/8/8/8/8/8/8/K7", FenError::MissingSide),
        ("k7/8/8/8/8/8/8/K7 x", FenError::BadField { field: "side to move", text: String::from("x") }),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 2", FenError::ExtraField(String::from("2"))),
        ("k7/8/8/8/8/8/8/8 w", FenError::KingCount { color, count: 0_u32 }),
        ("k7/8/8/8/8/PPPPPPPP/PPPPPPPP/K7 w", FenError::TooManyOfAColor { color, count: 17, limit: 16_u32 }),
        ("k~7/8/8/8/8/8/8/K7 w", FenError::OverloadedMan(Variant::Chess)),
        ("k7/8/8/8/8/8/8/K3P3 w", FenError::PawnOnEndRank(E1)),
        ("k7/8/8/8/8/8/8/K3r3 b", FenError::OpponentInCheck(color)),
    ] {
        assert_eq!(Position::from_fen(Variant::Chess, fen), Err(error));
    }
    let crowded = Position::from_fen(Variant::Conversion, "k7/pppppppp/pppppppp/8/8/PPPPPPPP/PPPPPPPP/K7 w");
    assert_eq!(crowded, Err(FenError::TooManyMen { count: 34_u32, limit: 32_u32 }));
}

#[test]
fn move_errors() {
    let position = Position::from_fen(Variant::Transchess, "7k/P7/8/8/8/8/8/1N1K1BN1 w").unwrap();
    let [turn, effect] = ["g1f3", "Bf1"].map(String::from);
    for (text, error) in [
        ("?", MoveError::Malformed(String::from("?"))),
        ("Ke8", MoveError::Illegal(String::from("Ke8"))),
        ("a8", MoveError::MissingPromotion(String::from("a8"))),
        ("Nf3", MoveError::MissingTransport { turn: turn.clone(), square: square("f1") }),
        ("Nf3/Bf1-a7", MoveError::IllegalTransport { turn, step: Step::new(square("f1"), square("a7")) }),
        ("Kd2/Bf1", MoveError::WrongEffect { turn: String::from("Kd2/Bf1"), effect }),
    ] {
        assert_eq!(position.parse_san(text), Err(error));
    }
    let knights = Position::from_fen(Variant::Chess, "7k/8/8/8/8/8/8/KN3N2 w").unwrap();
    assert_eq!(knights.parse_san("Nd2"), Err(MoveError::Ambiguous(String::from("Nd2"))));
    assert!(MoveError::GameTooLong.to_string().contains("limit"));
}
