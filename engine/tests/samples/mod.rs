//! Random rule settings and positions, for the tests of the search and of the prover.

use dilaram_movegen::internal::{Choice, VariantExt};
use dilaram_movegen::{Color, Family, Kind, Piece, Position, Setup, Square, Variant};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

/// A random preset with a random value for each setting that applies. It is never a preset itself.
pub fn random_settings(random: &mut impl Rng) -> Variant {
    let mut game = *Variant::ALL.choose(random).unwrap();
    // A value can make later settings apply, so the list is read again each time.
    for index in 0.. {
        let Some(&Choice { name, values, .. }) = game.settings().choices().get(index) else { break };
        let clock = *["2", "5", "9", "30", "60", "100", "140", "1000"].choose(random).unwrap();
        let value = values.choose(random).map_or(clock, |&(value, _)| value);
        game = game.changed_by(&format!("{name}={value}")).unwrap();
    }
    if game.preset() == game { random_settings(random) } else { game }
}

/// A few pieces crowded into a corner, where wins are common.
pub fn random_position(variant: Variant, random: &mut impl Rng) -> Option<Position> {
    let attackers = if variant.family() == Family::Ancient { "RRRNNBQP" } else { "QRRNNBBP" };
    let mut pieces = vec!['k', 'K'];
    for (kinds, counts) in [(attackers, 1..=3), ("rnnbbqppp", 0..=3)] {
        pieces.extend((0..random.random_range(counts)).map(|_| kinds.chars().choose(random).unwrap()));
    }
    let mut rows = vec![vec![String::new(); 8]; 8];
    for piece in pieces {
        let reach = if piece == 'k' { 2 } else { 5 };
        let is_overloaded = variant.settings().has_overloaded_pieces() && random.random_ratio(1, 6);
        rows[random.random_range(0..reach)][random.random_range(0..reach)] =
            format!("{piece}{}", if is_overloaded { "~" } else { "" });
    }
    let mut board =
        rows.iter().map(|row| row.iter().map(|piece| if piece.is_empty() { "1" } else { piece }).collect());
    let board = board.by_ref().collect::<Vec<String>>().join("/");
    let board = (2..=8).rev().fold(board, |board, run| board.replace(&"1".repeat(run), &run.to_string()));
    let limit = variant.settings().clock_limit;
    let clock = if random.random_ratio(1, 3) { limit.saturating_sub(random.random_range(1..6)) } else { 0 };
    let rights = ["-", "-", "K", "k", "Kk"].choose(random).filter(|_| variant.family() == Family::Ancient);
    Position::from_fen(variant, &format!("{board} w {} - {clock} 1", rights.unwrap_or(&"-"))).ok()
}

/// A position in which being stalemated wins, and White would be but for one piece. Random positions seldom have a win
/// that ends on the loser's move.
pub fn desperado(random: &mut impl Rng) -> Option<Position> {
    let stalemate =
        Position::from_fen("shatranj:stalemate=win".parse().unwrap(), "7k/6pp/8/8/8/p6p/P3nr1P/7K w");
    let mut setup = Setup::from(stalemate.unwrap());
    for (color, kind) in
        [(Color::White, Kind::Rook), (Color::Black, Kind::Rook), (Color::Black, Kind::Knight)]
    {
        let square = Square::all().filter(|&square| setup.piece_at(square).is_none()).choose(random)?;
        setup.put(square, Piece::new(color, kind));
    }
    setup.position().ok()
}
