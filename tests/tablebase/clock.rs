//! The guarantees about the move-count rule, judged by playing games out.

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Game, Position, Variant};
use dilaram_tablebase::{Tables, Verdict};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::tempdir;

use crate::{prepare, verdict, win};

#[test]
fn a_win_lasts_exactly_as_long_as_the_clock_allows() {
    let (folder, game) = (tempdir().unwrap(), Variant::Shatranj);
    let tables = prepare(folder.path(), game, "8/8/8/3k4/8/1KQ5/8/q7 w");
    let at = |side, clock| verdict(&tables, game, &format!("8/8/8/3k4/8/1KQ5/8/q7 {side} - - {clock} 200"));
    assert_eq!(
        [at('w', 101), at('w', 102), at('w', 140), at('w', 9999)],
        [win(39), Verdict::Draw, Verdict::Draw, Verdict::Draw]
    );
    assert_eq!([at('b', 130), at('b', 131)], [Verdict::Loss { plies: 10, exact: true }, Verdict::Draw]);
}

#[test]
fn a_pawn_move_keeps_a_win_alive_and_mate_outranks_the_clock() {
    let (folder, game) = (tempdir().unwrap(), Variant::Chess);
    let tables = prepare(folder.path(), game, "7k/8/8/8/8/8/P7/K7 w");
    let Verdict::Win { plies, exact: true } = verdict(&tables, game, "8/8/8/7k/8/8/P7/K7 w") else {
        panic!()
    };
    assert_eq!(
        verdict(&tables, game, "8/8/8/7k/8/8/P7/K7 w - - 99 200"),
        Verdict::Win { plies, exact: false }
    );
    assert_eq!(verdict(&tables, game, "8/8/8/7k/8/8/P7/K7 w - - 100 200"), Verdict::Draw);
    assert_eq!(verdict(&tables, game, "7k/8/6K1/8/8/8/8/R7 w - - 99 200"), win(1));
    let mated = verdict(&tables, game, "R6k/8/6K1/8/8/8/8/8 b - - 120 200");
    assert_eq!(mated, Verdict::Loss { plies: 0, exact: true });
}

/// Plays the first of the tables' moves, except that a lost side may play any. The result is for the side that starts.
fn play_out(tables: &Tables, start: Position, mut random: Option<&mut ChaCha8Rng>) -> Verdict {
    let mut game = Game::new(start);
    loop {
        if let Some(outcome) = game.outcome() {
            let plies = game.turns().len() as u16;
            return match outcome.winner {
                Some(winner) if winner == start.side_to_move() => win(plies),
                Some(_) => Verdict::Loss { plies, exact: true },
                None => Verdict::Draw,
            };
        }
        let moves = tables.moves(game.position()).unwrap().unwrap();
        let any = random.as_mut().filter(|_| matches!(moves[0].1, Verdict::Loss { .. }));
        game.play(&any.map_or(&moves[0], |random| moves.choose(random).unwrap()).0).unwrap();
    }
}

#[test]
fn games_from_any_clock_end_as_the_tables_say() {
    let (folder, mut random) = (tempdir().unwrap(), ChaCha8Rng::seed_from_u64(13));
    for (game, fen) in
        [(Variant::Chess, "8/8/3k4/8/8/3K4/3P4/8 w"), (Variant::Shatranj, "8/p5B1/8/8/8/4k2K/8/8 b")]
    {
        let tables = prepare(folder.path(), game, fen);
        let (mut pressed, mut cut_off) = (0, 0);
        for _ in 0..400 {
            let mut position = Position::from_fen(game, fen).unwrap();
            for _ in 0..random.random_range(0..8) {
                let turns: Vec<_> = position.turns().take_while(|_| position.outcome().is_none()).collect();
                position = turns.choose(&mut random).map_or(position, |turn| position.play(turn).unwrap());
            }
            let pieces = position.fen().split(' ').take(2).collect::<Vec<_>>().join(" ");
            let (Verdict::Win { plies, .. } | Verdict::Loss { plies, .. }) = verdict(&tables, game, &pieces)
            else {
                continue;
            };
            let fen = format!(
                "{pieces} - - {} 200",
                game.settings().clock_limit - random.random_range(1..plies + 3)
            );
            let start = Position::from_fen(game, &fen).unwrap();
            let (best, careless) =
                (play_out(&tables, start, None), play_out(&tables, start, Some(&mut random)));
            match (verdict(&tables, game, &fen), best, careless) {
                (Verdict::Win { plies, exact }, Verdict::Win { plies: played, .. }, Verdict::Win { .. })
                | (
                    Verdict::Loss { plies, exact },
                    Verdict::Loss { plies: played, .. },
                    Verdict::Loss { .. },
                ) => {
                    assert!(
                        played == plies || !exact && played > plies,
                        "{fen}: {played} plies, not {plies}"
                    );
                    pressed += u32::from(!exact);
                }
                (Verdict::Draw, Verdict::Draw, Verdict::Draw) => cut_off += 1,
                results => panic!("{fen}: {results:?}"),
            }
        }
        assert!(pressed > 5 && cut_off > 0, "{game}: {pressed} wins needed a reset, {cut_off} were cut off");
    }
}
