//! Static exchange evaluation (SEE): what a move gains once the captures on its square have been played out.

use dilaram_eval::PieceValues;
use dilaram_movegen::internal::{Bitboard, Board, Effect, Observer, Rules, co_squares_after, victims};
use dilaram_movegen::{Color, Kind, Piece, Square, Step};

/// Adds up what a step does to the balance of material.
struct MaterialCounter<'a> {
    values: &'a PieceValues,
    mover: Color,
    gain: i32,
}

impl MaterialCounter<'_> {
    #[inline(always)]
    fn worth(&self, piece: Piece) -> i32 {
        if piece.color() == self.mover { self.values.of(piece) } else { -self.values.of(piece) }
    }
}

impl Observer for MaterialCounter<'_> {
    #[inline(always)]
    fn left(&mut self, piece: Piece, _: Square) {
        self.gain -= self.worth(piece);
    }

    #[inline(always)]
    fn entered(&mut self, piece: Piece, _: Square) {
        self.gain += self.worth(piece);
    }
}

/// Plays a step, and returns what it gains.
#[inline(never)]
fn play_for_gain<R: Rules>(values: &PieceValues, board: &mut Board, step: Step) -> i32 {
    let mut counter = MaterialCounter { values, mover: board.side(), gain: 0 };
    R::play(board, step, &mut counter);
    counter.gain
}

/// The pieces that a step acts on, or `None` if it promotes, captures en passant or may castle with an effect.
#[inline(always)]
fn affected<R: Rules>(board: &Board, step: Step) -> Option<Bitboard> {
    let settings = R::settings(board);
    if step.promotion().is_some() || board.en_passant() == Some(step.to()) {
        return None;
    }
    if R::IS_SHATRANJ_FAMILY || settings.effect == Effect::None {
        return Some(Bitboard::EMPTY);
    }
    if board.kind(Kind::King).has(step.from()) && board.has_rights() {
        return None;
    }
    Some(co_squares_after(board, step) & victims(settings, board))
}

/// What a step that acts on `pieces` gains, where that is plain without playing it.
#[inline(always)]
fn plain_gain<R: Rules>(values: &PieceValues, board: &Board, step: Step, pieces: Bitboard) -> Option<i32> {
    let mut gain = board.piece_at(step.to()).map_or(0, |piece| values.of(piece));
    if R::settings(board).effect != Effect::Convert || (pieces & board.color(board.side())).any() {
        return pieces.is_empty().then_some(gain);
    }
    for square in pieces {
        gain += 2 * values.of(board.piece_on(square));
    }
    Some(gain)
}

/// The material that `step` wins by its capture, its promotion and its effects.
#[inline(always)]
pub fn gain<R: Rules>(values: &PieceValues, board: &Board, step: Step) -> i32 {
    if let Some(pieces) = affected::<R>(board, step)
        && let Some(gain) = plain_gain::<R>(values, board, step, pieces)
    {
        return gain;
    }
    play_for_gain::<R>(values, &mut { *board }, step)
}

/// Whether `step` wins at least `threshold` once both sides have recaptured as they like.
#[inline(always)]
pub fn see_ge<R: Rules>(values: &PieceValues, board: &Board, step: Step, threshold: i32) -> bool {
    let (us, from, to) = (board.side(), step.from(), step.to());
    if let Some(pieces) = affected::<R>(board, step)
        && let Some(gain) = plain_gain::<R>(values, board, step, pieces)
    {
        // Converted pieces recapture for their new side.
        let (occupied, ours) = (board.occupied() - Bitboard::of(from), board.color(us) | pieces);
        return swap_off::<R>(values, board, ours, to, board.piece_on(from), occupied, gain - threshold);
    }
    // Overloaded pieces no longer recapture, and transported ones will be elsewhere.
    let mut after = *board;
    let surplus = play_for_gain::<R>(values, &mut after, step) - threshold;
    swap_off::<R>(
        values,
        &after,
        after.color(us),
        to,
        after.piece_on(to),
        after.occupied() - after.waiting(),
        surplus,
    )
}

/// The swap loop: whether the side that has the pieces `ours`, now `surplus` above the threshold, stays at or above it
/// after the recaptures on `square`, where `exposed` stands.
#[inline(always)]
fn swap_off<R: Rules>(
    values: &PieceValues,
    board: &Board,
    ours: Bitboard,
    square: Square,
    exposed: Piece,
    mut occupied: Bitboard,
    surplus: i32,
) -> bool {
    let mut at_stake = values.of(exposed);
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }
    // `side` is behind by `deficit` and loses the exchange unless a capture makes that up.
    let (mut side, mut deficit) = (!ours, surplus + 1);
    loop {
        let attackers = R::attackers(board, square, occupied) & occupied;
        let Some((kind, from)) = least_valuable(values, board, attackers & side) else { break };
        let is_guarded = (attackers - side).any();
        if at_stake < deficit || kind == Kind::King && is_guarded {
            break;
        }
        (side, deficit, at_stake) = (!side, at_stake - deficit + 1, values.of_kind(kind));
        if at_stake < deficit {
            break;
        }
        occupied -= Bitboard::of(from);
    }
    side != ours
}

/// The value of the most valuable of `pieces`, or 0 if there is none.
#[inline(always)]
pub fn highest_value(values: &PieceValues, board: &Board, pieces: Bitboard) -> i32 {
    pieces.into_iter().map(|square| values.of(board.piece_on(square))).max().unwrap_or(0)
}

/// The least valuable of `pieces`, and its square.
#[inline(always)]
fn least_valuable(values: &PieceValues, board: &Board, pieces: Bitboard) -> Option<(Kind, Square)> {
    if pieces.is_empty() {
        return None;
    }
    for kind in values.ascending() {
        if (pieces & board.kind(kind)).any() {
            return Some((kind, (pieces & board.kind(kind)).first()));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::internal::PositionExt;
    use dilaram_movegen::internal::{Cpu, Job};
    use dilaram_movegen::{Position, Variant};

    use super::*;

    struct Outcome(PieceValues, Position, Step);

    impl Job for Outcome {
        type Output = i32;

        fn run<R: Rules, C: Cpu>(self, _: C) -> i32 {
            (-3000..3000).rfind(|&threshold| see_ge::<R>(&self.0, self.1.board(), self.2, threshold)).unwrap()
        }
    }

    #[test]
    fn the_least_valuable_attacker_captures_first() {
        for (variant, fen, turn, expected) in [
            (Variant::Shatranj, "4k3/8/8/3n4/8/8/8/3RK3 w", "d1d5", 400),
            (Variant::Shatranj, "4k3/5b2/8/3n4/8/8/8/3RK3 w", "d1d5", 400 - 650),
            (Variant::Shatranj, "3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            (Variant::Shatranj, "8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            (Variant::Shatranj, "4k3/8/4p3/8/8/2N5/8/3RK3 w", "c3d5", 100 - 400),
            (Variant::Conversion, "7k/1p6/8/q5B1/8/8/7K/5B2 w", "f1a6", 2 * 960 - 335 + 100),
        ] {
            let position = Position::from_fen(variant, fen).unwrap();
            let step = position.parse_coordinates(turn).unwrap().first();
            let values = PieceValues::handcrafted(variant);
            assert_eq!(Outcome(values, position, step).dispatch(variant), expected, "{fen}");
        }
    }

    #[test]
    fn a_rook_that_is_worth_less_than_a_bishop_captures_before_it() {
        let position = Position::from_fen(Variant::Chess, "3r3k/1b6/8/3p4/8/2N5/8/3Q2K1 w").unwrap();
        let step = position.parse_coordinates("d1d5").unwrap().first();
        let values = PieceValues::from_list([10, 250, 300, 200, 500, 0, 0, 0, 0, 0, 0, 0]);
        // After Rxd5 White does best to stop. After Bxd5 it would win 50 back by Nxd5.
        assert_eq!(Outcome(values, position, step).dispatch(Variant::Chess), 10 - 500);
    }
}
