//! The search, with tables.

use std::sync::{Arc, Mutex, Weak};

use dilaram_engine::internal::{EngineExt, probe_game};
use dilaram_engine::{Answer, Engine, Limits, Score, Signals};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::pgn::read_moves;
use dilaram_movegen::{Game, Position, Turn, Variant};
use dilaram_tablebase::{Tables, Verdict};
use rand::seq::{IndexedRandom, index};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::{DIAMOND, tables};

fn built(words: &str) -> (Arc<Tables>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    tables(folder.path(), &format!("build {words} --dir ."), None).unwrap();
    (Arc::new(Tables::open(folder.path()).unwrap()), folder)
}

/// The folder goes when the last test that uses it is done.
fn ferzes() -> Arc<(Arc<Tables>, TempDir)> {
    static SHARED: Mutex<Weak<(Arc<Tables>, TempDir)>> = Mutex::new(Weak::new());
    let mut shared = SHARED.lock().unwrap();
    let ferzes = shared.upgrade().unwrap_or_else(|| Arc::new(built("KQvKQ")));
    *shared = Arc::downgrade(&ferzes);
    ferzes
}

fn engine(tables: &Arc<Tables>) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash(1).unwrap();
    engine.set_tables(Some(tables.clone()));
    engine
}

fn game(fen: &str, moves: &str) -> Game {
    read_moves(Position::from_fen(Variant::Shatranj, fen).unwrap(), moves).unwrap()
}

fn search(engine: &mut Engine, game: &Game, depth: u32, lines: usize) -> Answer {
    let mut limits = Limits::default();
    (limits.depth, limits.lines) = (Some(depth), lines);
    engine.search(game, &limits, &Signals::new(), &mut |_| {})
}

fn end_of(game: &Game, answer: &Answer) -> String {
    let mut game = game.clone();
    answer.lines[0].turns.iter().for_each(|turn| game.play(turn).unwrap());
    game.outcome().map_or("*".into(), |outcome| outcome.to_string())
}

#[test]
fn a_table_win_is_a_mate_score_with_its_whole_line() {
    let (ferzes, diamond) = (ferzes(), game(DIAMOND, ""));
    let answer = search(&mut engine(&ferzes.0), &diamond, 1, 3);
    let best = &answer.lines[0];
    assert_eq!(
        (best.score, best.turns.len(), best.turns[0].to_string()),
        (Score::Mate(20), 39, "b3b4".into())
    );
    assert_eq!(end_of(&diamond, &answer), "White wins by baring the king");
    assert_eq!(answer.lines.iter().map(|line| line.rank).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(best.table_hits > 0);
    let lost = search(&mut engine(&ferzes.0), &game(&DIAMOND.replace(" w", " b"), ""), 1, 1);
    assert_eq!(lost.lines[0].score, Score::Mate(-5));
}

#[test]
fn the_tree_is_probed_beyond_a_capture() {
    let ferzes = ferzes();
    // Taking the knight leaves the Diamond with Black to move.
    let game = game("8/8/8/3k4/8/1nQ5/1K6/q7 w", "");
    let answer = search(&mut engine(&ferzes.0), &game, 2, 1);
    assert!(matches!(answer.lines[0].score, Score::Mate(1..=6)) && answer.lines[0].table_hits > 0);
    assert_eq!(end_of(&game, &answer), "White wins by baring the king");
}

#[test]
fn a_win_that_the_move_count_would_cut_off_is_a_draw() {
    let ferzes = ferzes();
    let at = |clock| search(&mut engine(&ferzes.0), &game(&format!("{DIAMOND} - - {clock} 99"), ""), 8, 1);
    assert_eq!([101, 102].map(|clock| at(clock).lines[0].score), [Score::Mate(20), Score::Centipawns(0)]);
}

#[test]
fn lower_skill_plays_without_tables() {
    let (ferzes, mut limits) = (ferzes(), Limits::default());
    limits.skill = 4;
    let answer = engine(&ferzes.0).search(&game(DIAMOND, ""), &limits, &Signals::new(), &mut |_| {});
    assert_eq!(answer.lines[0].table_hits, 0);
}

/// A position of these pieces, at any clock, that is not over.
fn random_position(pieces: &str, random: &mut ChaCha8Rng) -> Position {
    loop {
        let mut squares = ['1'; 64];
        index::sample(random, 64, pieces.len())
            .iter()
            .zip(pieces.chars())
            .for_each(|(at, piece)| squares[at] = piece);
        let ranks: Vec<String> = squares.chunks(8).map(|rank| rank.iter().collect()).collect();
        let board =
            (2..=8).rev().fold(ranks.join("/"), |it, run| it.replace(&"1".repeat(run), &run.to_string()));
        let clock = if random.random() { 0 } else { random.random_range(0..140) };
        match Position::from_fen(Variant::Shatranj, &format!("{board} w - - {clock} 99")) {
            Ok(position) if position.outcome().is_none() => return position,
            _ => {}
        }
    }
}

/// The engine has the side to move. Its opponent plays one of the tables' best moves, by chance.
fn play_out(mut game: Game, tables: &Arc<Tables>, engine: &mut Engine, random: &mut ChaCha8Rng) -> Game {
    let side = game.position().side_to_move();
    while game.outcome().is_none() {
        let turn = if game.position().side_to_move() == side {
            search(engine, &game, 3, 1).best.unwrap()
        } else {
            let moves = tables.moves(game.position()).unwrap().unwrap();
            let best: Vec<_> = moves.iter().filter(|(_, verdict)| *verdict == moves[0].1).collect();
            best.choose(random).unwrap().0.clone()
        };
        game.play(&turn).unwrap();
    }
    game
}

fn wins_and_holds(tables: &Arc<Tables>, materials: &[String], count: usize) {
    let (mut random, mut engine) = (ChaCha8Rng::seed_from_u64(5), engine(tables));
    let (mut wins, mut draws) = (0, 0);
    while wins < count || draws < count {
        let start = random_position(materials.choose(&mut random).unwrap(), &mut random);
        let (tally, winner) = match tables.probe(Variant::Shatranj, start.board()).unwrap().unwrap() {
            Verdict::Win { .. } if wins < count => (&mut wins, Some(start.side_to_move())),
            Verdict::Draw if draws < count => (&mut draws, None),
            _ => continue,
        };
        *tally += 1;
        let end = play_out(Game::new(start), tables, &mut engine, &mut random).outcome().unwrap();
        assert_eq!(end.winner, winner, "{}: {end}", start.fen());
    }
}

#[test]
fn won_ferz_endings_are_won_and_drawn_ones_held() {
    wins_and_holds(&ferzes().0, &["KQkq".into()], 20);
}

#[test]
#[ignore = "builds every table of four pieces"]
fn two_hundred_won_endings_are_won_and_as_many_drawn_ones_held() {
    let pairs =
        "RNQBP".chars().flat_map(|ours| "rnqbp".chars().map(move |theirs| format!("K{ours}k{theirs}")));
    wins_and_holds(&built("--men 4").0, &pairs.collect::<Vec<_>>(), 200);
}

/// Both sides first shuffle back and forth among won positions, which brings some to the brink of repetition.
#[test]
fn a_win_that_is_announced_does_not_slip_into_a_repetition() {
    let ferzes = ferzes();
    let (tables, mut random) = (&ferzes.0, ChaCha8Rng::seed_from_u64(6));
    let (mut engine, mut diverted, mut given_up) = (engine(tables), 0, 0);
    while diverted < 10 || given_up < 3 {
        let start = random_position("KQkq", &mut random);
        let moves = |position: &Position| tables.moves(position).unwrap().unwrap();
        let Some((best, Verdict::Win { .. })) = moves(&start).first().cloned() else { continue };
        let Some((reply, _)) = moves(&start.play(&best).unwrap()).choose(&mut random).cloned() else {
            continue;
        };
        let back = |turn: &Turn| format!("{}{}", turn.first().to(), turn.first().from());
        // From after the best move, twice round and back to before it.
        let round = format!("{reply} {} {}", back(&best), back(&reply));
        let moves = format!("{round} {best} {round}");
        let Ok(game) = read_moves(start.play(&best).unwrap(), &moves) else { continue };
        if game.outcome().is_some() || game.position().board().key() != start.board().key() {
            continue;
        }
        let answer = search(&mut engine, &game, 3, 1);
        let probed = probe_game(tables, &game).unwrap().unwrap();
        assert!(probed.moves.contains(&(best.clone(), Some(Verdict::Draw))));
        let is_won = matches!(probed.verdict, Some(Verdict::Win { .. }));
        assert_eq!(is_won, matches!(answer.lines[0].score, Score::Mate(1..)));
        if is_won {
            assert_ne!(answer.best, Some(best));
            let end = play_out(game, tables, &mut engine, &mut random).outcome().unwrap();
            assert_eq!(end.winner, Some(start.side_to_move()), "{} after {moves}: {end}", start.fen());
            diverted += 1;
        } else {
            given_up += 1;
        }
    }
}

#[test]
fn a_drawn_root_reports_every_line_at_every_depth_with_certain_chances() {
    let (_, folder) = built("KPvK --variant chess");
    let mut engine = Engine::new();
    engine.set_table_folder(Some(folder.path())).unwrap();
    let game = Game::new(Position::from_fen(Variant::Chess, "8/4k3/4P3/4K3/8/8/8/8 b").unwrap());
    let (mut limits, mut reports) = (Limits::default(), Vec::new());
    (limits.depth, limits.lines) = (Some(3), 3);
    engine.search(&game, &limits, &Signals::new(), &mut |line| reports.push((line.rank, line.chances)));
    assert_eq!(reports, [(1, [0, 1000, 0]), (2, [0, 0, 1000]), (3, [0, 0, 1000])].repeat(3));

    let empty = tempfile::tempdir().unwrap();
    assert!(engine.set_table_folder(Some(empty.path())).is_err());
    assert!(search(&mut engine, &game, 1, 1).lines[0].table_hits > 0);
}
