use std::time::Duration;

use dilaram_engine::{Answer, Bound, Clock, Engine, Limits, Report, Score, SettingError, Signals};
use dilaram_movegen::{Game, Position, Turn, Variant};

use super::have;

fn abu_naim() -> Game {
    Game::new(Position::from_fen(Variant::Shatranj, "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w").unwrap())
}

#[test]
fn traits() {
    have!(is_plain: Answer, Clock, Limits, Report);
    have!(is_copied: Bound, Score);
    have!(is_sent: Engine);
    have!(is_shared: Signals);
    have!(is_error: SettingError);
    assert!(Answer::default().best.is_none() && !format!("{:?}", Signals::default()).is_empty());
}

#[test]
fn settings() {
    let mut engine = Engine::default();
    let accepted: [Result<(), SettingError>; 2] =
        [engine.set_hash(Engine::DEFAULT_HASH_MB), engine.set_threads(2)];
    assert!(accepted.iter().all(Result::is_ok));
    assert!(engine.set_hash(Engine::MAX_HASH_MB + 1_usize).is_err());
    assert!(engine.set_threads(Engine::MAX_THREADS + 1_usize).unwrap_err().to_string().contains("threads"));
    engine.clear();
}

#[test]
fn a_search_with_every_limit() {
    let (game, hour) = (abu_naim(), Duration::from_secs(3600));
    let key = game.position().parse_san("Nh5+").unwrap();
    let clock = Clock::new(100 * hour, hour, Some(2_u32));
    let Clock { remaining, increment, moves_to_go, .. } = clock;
    assert_eq!((remaining, increment, moves_to_go), (100 * hour, hour, Some(2)));
    assert_eq!((clock.increment, Clock::default().remaining), (hour, Duration::ZERO));

    let mut limits = Limits::default();
    (limits.depth, limits.nodes, limits.mate) = (Some(Limits::MAX_DEPTH), Some(1_000_000_u64), Some(3_u32));
    (limits.move_time, limits.clock, limits.move_overhead) = (Some(hour), Some(clock), Duration::ZERO);
    (limits.turns, limits.lines, limits.skill) = (vec![key.clone()], Limits::MAX_LINES, Limits::FULL_SKILL);
    let _: (Option<u32>, usize, u8) = (limits.depth, limits.lines, limits.skill);

    let (signals, mut heard) = (Signals::pondering(), Vec::new());
    signals.ponder_hit();
    let answer =
        Engine::new().search(&game, &limits, &signals, &mut |report: &Report| heard.push(report.score));
    let Answer { best, ponder, lines, nodes: all_nodes, .. } = answer;
    let Report { rank, depth, selective_depth, score, bound, turns, nodes, time, hash_full, .. } =
        lines[0].clone();
    let _: (Vec<Report>, u32, u64, Duration) = (lines, selective_depth, nodes, time);
    let turns: Vec<Turn> = turns;
    assert_eq!((best, ponder, turns.len()), (Some(key), Some(turns[1].clone()), 5));
    assert_eq!((rank, score, bound, heard.pop()), (1_usize, Score::Mate(3_i32), Bound::Exact, Some(score)));
    assert!(depth > 0_u32 && all_nodes > 0_u64 && hash_full <= 1000_u32);

    let (Bound::Exact | Bound::Lower | Bound::Upper) = bound;
    let (Score::Centipawns(amount) | Score::Mate(amount)) = score;
    assert_eq!((amount, score.chances(Variant::Shatranj)), (3, [1000_u32, 0, 0]));
}

#[test]
fn a_stopped_search_still_answers() {
    let (game, signals) = (abu_naim(), Signals::new());
    signals.stop();
    let answer = Engine::new().search(&game, &Limits::default(), &signals, &mut |_| {});
    assert!(game.position().play(&answer.best.unwrap()).is_ok());
}
