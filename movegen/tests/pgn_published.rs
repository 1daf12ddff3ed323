//! The games in examples/ replay from their published text.

use dilaram_movegen::pgn::{Reader, Record, Verdict};
use dilaram_movegen::{Color, Kind, Piece, Square, Variant};

const COCHESS: &str = include_str!("../../examples/cochess.pgn");

fn read(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes(), Variant::Chess).collect::<Result<_, _>>().unwrap()
}

/// The main line with every effect that the rules give it.
fn san(record: &Record) -> String {
    let game = record.game();
    let turns = game.positions().iter().zip(game.turns());
    turns.map(|(position, turn)| position.san(turn).unwrap()).collect::<Vec<_>>().join(" ")
}

fn piece_at_end(record: &Record, square: &str) -> Option<Piece> {
    record.game().position().piece_at(Square::parse(square).unwrap())
}

#[test]
fn the_co_chess_games_have_the_published_effects_and_no_others() {
    let games = read(COCHESS);
    assert_eq!(
        games.iter().map(san).collect::<Vec<_>>(),
        [
            "Nf3 d5 d4 Bh3/Nf3+ gxf3 Bg2/f2+ Kd2 Bxh1/Bf1 Qxf1/f2 Qd6 Qxh1 Qf4+ Kd3 Qf5+ Kc3 Nc6 e3 O-O-O+",
            "e4 d6 d4 c6 Bg5 Qa5+ Ba6/Qa5+",
            "e4 e5 Nf3 Nc6 Bb5 Bc5 O-O d6 d4 Bxd4 Bxc6+ bxc6 Nxd4 exd4 Qxd4 Qf6 Qc4 Ne7 Nc3 Qh4/e4 Kh1/Qh4 Rb8 \
             Bg5 Qg4 Bxe7",
        ]
    );
    let results: Vec<_> = games.iter().map(|game| game.result).collect();
    assert_eq!(results, [Verdict::BlackWins, Verdict::WhiteWins, Verdict::BlackWins]);
    assert_eq!(piece_at_end(&games[1], "a5"), Some(Piece::new(Color::White, Kind::Queen)));
    assert_eq!(piece_at_end(&games[2], "g4"), Some(Piece::new(Color::Black, Kind::Queen).overloaded()));
}

#[test]
fn an_effect_that_the_rules_do_not_give_is_refused() {
    let changed = COCHESS.replace("Ba6/Qa5", "Ba6/Pc6");
    let errors: Vec<_> = Reader::new(changed.as_bytes(), Variant::Chess).filter_map(Result::err).collect();
    assert_eq!(
        errors.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["game 2, line 21, White's move 4: the move 'Ba6/Pc6' does not have the effect 'Pc6'"]
    );
}

#[test]
fn the_tenth_century_game_replays() {
    let games = read(include_str!("../../examples/suli-lajlaj.pgn"));
    assert_eq!(games[0].start.variant(), Variant::Shatranj);
    assert_eq!(games[0].game().turns().len(), 63);
    assert!(san(&games[0]).ends_with("Nxd6 Rxb1 Rxb1 Nxc3 Kxc3"));
}

#[test]
fn what_is_written_reads_back_the_same() {
    for record in read(COCHESS) {
        let again = &read(&record.to_string())[0];
        assert_eq!((&again.moves, again.start, again.result), (&record.moves, record.start, record.result));
    }
}
