//! Matches in the real XBoard. They need Debian's `xboard` and `xvfb`, so they run only on request, and
//! then fail without them: `cargo test --test xboard -- --ignored`.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::{env, fs};

use dilaram_movegen::pgn::{Reader, Record};
use dilaram_movegen::{Game, Reason, Variant};

/// A small depth ends each search, so that no load on the machine can make a clock run out.
const FLAGS: &str = "-noGUI -depth 3 -tc 60 -inc 10 -matchPause 100 -xexit -popupMoveErrors false \
                     -saveSettingsOnExit false -soundProgram true -materialDraws false -trivialDraws false";
const SHATRANJ_FLAGS: &str = "-ruleMoves 70";
const LEAP_FLAGS: &str = "-xlegal -ruleMoves 0";
const SECONDS_ALLOWED: &str = "300";

/// Plays a game from each of `fens`, or two from the usual start.
fn play(variant: Variant, flags: &str, fens: &[&str]) -> Vec<Game> {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_dilaram"), folder.path().join("dilaram")).unwrap();
    let count = if fens.is_empty() { 2 } else { fens.len() };
    let mut xboard = Command::new("timeout");
    xboard.args([SECONDS_ALLOWED, "xvfb-run", "-a", "xboard", "-variant", variant.xboard_name()]);
    xboard.args(["-fcp", "./dilaram", "-scp", "./dilaram", "-mg", &count.to_string(), "-sgf", "games.pgn"]);
    xboard.args(FLAGS.split_whitespace().chain(flags.split_whitespace()));
    if !fens.is_empty() {
        fs::write(folder.path().join("starts.fen"), fens.join("\n") + "\n").unwrap();
        xboard.args(["-lpf", "starts.fen", "-lpi", "-1"]);
    }
    let path = format!("{}:/usr/games", env::var("PATH").unwrap());
    xboard.current_dir(&folder).env("HOME", folder.path()).env("PATH", path).stdin(Stdio::null());
    let output = xboard.output().unwrap();
    let pgn = fs::read_to_string(folder.path().join("games.pgn"));
    let pgn = pgn.unwrap_or_else(|error| panic!("XBoard saved no games ({error}): {output:?}"));
    let games: Vec<_> =
        Reader::new(pgn.as_bytes(), variant).map(|record| judge(&record.expect(&pgn))).collect();
    assert_eq!(games.len(), count, "{output:?}\n{pgn}");
    assert!(games.iter().all(|game| game.position().variant() == variant));
    games
}

/// The game, whose result must be the one that the rules give.
fn judge(record: &Record) -> Game {
    let game = record.game();
    let outcome = game.outcome().unwrap_or_else(|| panic!("the game is not over:\n{record}"));
    assert_eq!(outcome.result(), record.result.to_string(), "{record}");
    game
}

fn reason(game: &Game) -> Reason {
    game.outcome().unwrap().reason
}

/// One test, because two `xvfb-run -a` at once can choose the same display.
#[test]
#[ignore = "needs xboard and xvfb"]
fn matches_finish_by_the_rules() {
    play(Variant::Shatranj, &format!("{SHATRANJ_FLAGS} -xponder"), &[]);
    play(Variant::Chess, "-ponder", &[]);
    play(Variant::ShatranjLeap, &format!("{LEAP_FLAGS} -ponder"), &[]);
    play(Variant::Chaturanga, &format!("{LEAP_FLAGS} -xponder"), &[]);
    play("chaturanga-ferz".parse().unwrap(), &format!("{LEAP_FLAGS} -xponder"), &[]);

    let (fens, reasons): (Vec<_>, Vec<_>) = [
        ("7k/p7/6K1/8/8/8/8/1R6 w 0 1", Reason::Checkmate),
        ("k7/p1K5/P7/8/8/8/8/4Q3 w 0 1", Reason::Stalemate),
        ("3k4/8/8/8/8/8/r7/R2K4 w 0 1", Reason::BareKing),
        ("b2k4/8/8/8/8/8/8/B2K4 w 136 90", Reason::MoveClock),
        // Not straight after the other baring: XBoard carries its count of bare plies into the next game.
        ("8/8/8/8/8/1n6/P1k5/K7 w 0 1", Reason::InsufficientMaterial),
        // Each king has two squares, and nothing else can move.
        ("5b1k/5P2/3p1P1p/3P3P/p3p3/P1p1P3/2p5/K1B5 w 0 1", Reason::Repetition),
    ]
    .into_iter()
    .unzip();
    assert_eq!(
        play(Variant::Shatranj, SHATRANJ_FLAGS, &fens).iter().map(reason).collect::<Vec<_>>(),
        reasons
    );
}
