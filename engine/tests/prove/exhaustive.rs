//! Compares the prover with minimax on random small positions of every game. Some are near a draw by the move
//! clock or by repetition.

use dilaram_engine::internal::prove::Win;
use dilaram_movegen::{Family, Game, Position, Turn, Variant};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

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
                    |search: &mut Self| decide(search).unwrap_or_else(|| search.wins(moves - 1));
                moves > 1 && search.game.position().turns().all(|reply| search.after(&reply, goes_on_to_win))
            })
        })
    }
}

/// A few pieces crowded into a corner, where wins are common.
fn random_position(variant: Variant, random: &mut impl Rng) -> Option<Position> {
    let attackers = if variant.family() == Family::Ancient { "RRRNNBQP" } else { "QRRNNBBP" };
    let mut pieces = vec!['k', 'K'];
    for (kinds, counts) in [(attackers, 1..=3), ("rnnbbqppp", 0..=3)] {
        pieces.extend((0..random.random_range(counts)).map(|_| kinds.chars().choose(random).unwrap()));
    }
    let mut rows = vec![vec![String::new(); 8]; 8];
    for piece in pieces {
        let reach = if piece == 'k' { 2 } else { 5 };
        let is_overloaded = variant == Variant::Overload && random.random_ratio(1, 6);
        rows[random.random_range(0..reach)][random.random_range(0..reach)] =
            format!("{piece}{}", if is_overloaded { "~" } else { "" });
    }
    let mut board =
        rows.iter().map(|row| row.iter().map(|piece| if piece.is_empty() { "1" } else { piece }).collect());
    let board = board.by_ref().collect::<Vec<String>>().join("/");
    let board = (2..=8).rev().fold(board, |board, run| board.replace(&"1".repeat(run), &run.to_string()));
    let limit = if variant.family() == Family::Ancient { 140 } else { 100 };
    let clock = if random.random_ratio(1, 3) { limit - random.random_range(1..6) } else { 0 };
    let rights = ["-", "-", "K", "k", "Kk"].choose(random).filter(|_| variant.family() == Family::Ancient);
    Position::from_fen(variant, &format!("{board} w {} - {clock} 1", rights.unwrap_or(&"-"))).ok()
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
    let games = std::iter::repeat_with(|| random_game(variant, &mut random)).flatten();
    let (mut long_wins, mut failures) = (0, 0);
    for game in games.take(POSITIONS) {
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
}

#[test]
fn every_game_agrees_with_minimax() {
    Variant::ALL.iter().copied().for_each(agrees_with_minimax);
}
