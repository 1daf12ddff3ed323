//! Compares the prover with minimax on random small positions of every game. Some are near a draw by the move
//! clock or by repetition.

use dilaram_engine::internal::prove::Win;
use dilaram_movegen::internal::{Stalemate, VariantExt};
use dilaram_movegen::{Game, Turn, Variant};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::samples::{desperado, random_position, random_settings};
use crate::{decided, prover, shortest};

const POSITIONS: usize = 150;
/// A position is not searched deeper once minimax has played this many moves.
const TURNS_BEFORE_DEEPENING_ENDS: u64 = 600;

/// A minimax search with no pruning and no table.
struct Minimax {
    game: Game,
    turns_played: u64,
}

impl Minimax {
    fn after(&mut self, turn: &Turn, test: impl FnOnce(&mut Self) -> bool) -> bool {
        self.turns_played += 1;
        self.game.play(turn).unwrap();
        let result = test(self);
        self.game.undo();
        result
    }

    fn wins(&mut self, moves: u32) -> bool {
        self.game.position().turns().any(|turn| self.wins_by(&turn, moves))
    }

    fn wins_by(&mut self, turn: &Turn, moves: u32) -> bool {
        let us = Some(self.game.position().side_to_move());
        let decide = |search: &mut Self| search.game.outcome().map(|outcome| outcome.winner == us);
        self.after(turn, |search| {
            decide(search).unwrap_or_else(|| {
                let goes_on_to_win =
                    |search: &mut Self| decide(search).unwrap_or_else(|| moves > 1 && search.wins(moves - 1));
                let position = *search.game.position();
                // Where being stalemated wins, the last reply may be forced to stalemate.
                (moves > 1 || position.variant().settings().stalemate == Stalemate::Win)
                    && position.turns().all(|reply| search.after(&reply, goes_on_to_win))
            })
        })
    }
}

/// Sometimes shuffles back and forth, so that a third occurrence is near.
fn random_game(variant: Variant, random: &mut impl Rng) -> Option<Game> {
    let mut game = Game::new(random_position(variant, random)?);
    for ply in 0..*[0, 0, 1, 4, 6].choose(random).unwrap() {
        let turn = match ply {
            0 | 1 => game.position().turns().take(100).choose(random)?,
            _ => {
                let step = game.turns()[ply - 2].first();
                game.position().parse_turn(&format!("{}{}", step.to(), step.from())).ok()?
            }
        };
        game.play(&turn).unwrap();
    }
    game.outcome().is_none().then_some(game)
}

fn agrees_with_minimax(variant: Variant) {
    let mut random = ChaCha8Rng::seed_from_u64(1283);
    compare(std::iter::repeat_with(|| random_game(variant, &mut random)).flatten().take(POSITIONS));
}

/// Returns how many of the wins ended on the loser's move.
fn compare(games: impl Iterator<Item = Game>) -> usize {
    let (mut long_wins, mut failures, mut on_losers_move) = (0, 0, 0);
    for game in games {
        let context = format!("{:?} {:?}", game.positions()[0], game.turns());
        let mut minimax = Minimax { game: game.clone(), turns_played: 0 };
        let (mut moves, mut is_won) = (0, false);
        while !is_won && minimax.turns_played < TURNS_BEFORE_DEEPENING_ENDS && moves < 5 {
            moves += 1;
            is_won = minimax.wins(moves);
        }

        // A longer win is asked for first, so that the table is full of answers to other questions.
        let mut prover = prover(&game, 1);
        let win = shortest(&mut prover, moves + u32::from(is_won));
        assert_eq!(win.as_ref().map(Win::moves), is_won.then_some(moves), "{context}");
        let Some(win) = win else {
            failures += 1;
            continue;
        };
        long_wins += usize::from(moves > 1);
        on_losers_move += usize::from(win.turns.len() % 2 == 0);
        assert!(decided(prover.find(&[], moves - 1)).is_none(), "{context}");

        let (mut keys, is_complete) = prover.other_keys(win.key(), moves);
        assert!(is_complete, "{context}");
        keys.push(win);
        for key in &keys {
            assert!(key.moves() == moves && minimax.wins_by(key.key(), moves), "{context}: {key:?}");
        }
        for turn in
            game.position().turns().filter(|turn| keys.iter().all(|key| key.key().first() != turn.first()))
        {
            assert!(!minimax.wins_by(&turn, moves), "{context}: {turn} is missed");
        }
    }
    assert!(
        long_wins >= POSITIONS / 30 && failures >= POSITIONS / 30,
        "{long_wins} and {failures} are too few"
    );
    on_losers_move
}

#[test]
fn every_game_agrees_with_minimax() {
    Variant::ALL.iter().copied().for_each(agrees_with_minimax);
}

#[test]
fn random_combinations_of_settings_agree_with_minimax() {
    let mut random = ChaCha8Rng::seed_from_u64(840);
    let games = std::iter::repeat_with(|| random_game(random_settings(&mut random), &mut random)).flatten();
    compare(games.take(4 * POSITIONS));
}

#[test]
fn wins_by_being_stalemated_agree_with_minimax() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let games = std::iter::repeat_with(|| desperado(&mut random)).flatten().map(Game::new);
    assert!(compare(games.take(POSITIONS)) > 0);
}
