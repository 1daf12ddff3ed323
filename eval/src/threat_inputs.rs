//! The threat inputs of chess and co-chess: what is attacked, what an effect can reach, mobility and king safety.
//!
//! A network could work these out from the pieces, but only with far more neurons and games. One move can change all of
//! them, so they are found afresh for each evaluation. Stored networks depend on their numbering, which
//! docs/networks.md gives.

use dilaram_movegen::internal::{Bitboard, Board, Effect, KingThreat, Rules, Victims, attacks};
use dilaram_movegen::{Color, Kind};

use crate::AttackMap;

/// Where each group begins among one side's inputs.
const PIECES: u32 = 0;
const TRANSPORT_CHECKS: u32 = 96;
const MINOR_MOBILITY: u32 = 128;
const MAJOR_MOBILITY: u32 = 192;
const KING_ZONE: u32 = 256;
const SAFE_CHECKS: u32 = 320;
const PER_SIDE: u16 = 384;
/// The bits of a piece's input that say that the effect of the enemy, or of its own side, can reach it.
const IN_THEIR_REACH: u32 = 8;
const IN_OUR_REACH: u32 = 4;
/// One for each piece, and five more for each side.
const MOST_ACTIVE: usize = 32 + 2 * 5;

/// The active threat inputs of a position, as White sees them.
#[derive(Clone, Copy)]
pub struct ThreatInputs {
    active: [u16; MOST_ACTIVE],
    len: u8,
}

impl ThreatInputs {
    pub const COUNT: usize = 2 * PER_SIDE as usize;
    pub const NONE: Self = Self { active: [0; MOST_ACTIVE], len: 0 };

    /// `attacks` are White's and Black's.
    #[inline(always)]
    pub fn of<R: Rules>(board: &Board, [white, black]: &[AttackMap; 2]) -> Self {
        let mut inputs = Self::NONE;
        Side { board, color: Color::White, ours: white, theirs: black }.list::<R>(&mut inputs);
        Side { board, color: Color::Black, ours: black, theirs: white }.list::<R>(&mut inputs);
        inputs
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.len.into()
    }

    /// Each active input's number as White sees it, and as Black does. A side's own inputs come first.
    #[inline(always)]
    pub fn by_color(&self) -> impl Iterator<Item = [usize; 2]> {
        self.active[..self.count()].iter().map(|&input| {
            let swapped = if input < PER_SIDE { input + PER_SIDE } else { input - PER_SIDE };
            [input.into(), swapped.into()]
        })
    }

    /// The input that takes the place of `input` if effects are overlooked. A piece that is not attacked then has none.
    pub fn without_effects(input: usize) -> Option<usize> {
        match input as u32 % u32::from(PER_SIDE) {
            ..TRANSPORT_CHECKS => {
                Some(input & !(IN_THEIR_REACH | IN_OUR_REACH) as usize).filter(|plain| plain % 16 != 0)
            }
            TRANSPORT_CHECKS..MINOR_MOBILITY => None,
            MINOR_MOBILITY.. => Some(input),
        }
    }

    #[inline(always)]
    fn push(&mut self, color: Color, input: u32) {
        self.active[self.count()] = color as u16 * PER_SIDE + input as u16;
        self.len += 1;
    }
}

struct Side<'a> {
    board: &'a Board,
    color: Color,
    ours: &'a AttackMap,
    theirs: &'a AttackMap,
}

impl Side<'_> {
    #[inline(always)]
    fn list<R: Rules>(&self, inputs: &mut ThreatInputs) {
        self.list_pieces::<R>(inputs);
        inputs
            .push(self.color, MINOR_MOBILITY + 8 * self.mobility(Kind::Knight) + self.mobility(Kind::Bishop));
        inputs.push(self.color, MAJOR_MOBILITY + 8 * self.mobility(Kind::Rook) + self.mobility(Kind::Queen));

        let zone = R::attacks(Kind::King, self.board.king(self.color), self.board.occupied());
        let is_check = R::settings(self.board).king_threat == KingThreat::Check;
        let covered = zone & (self.theirs.by_any() | self.theirs.co_squares.when(is_check));
        let flights = (zone - covered - self.board.color(self.color)).len();
        inputs.push(self.color, KING_ZONE + 8 * covered.len().min(7) + flights.min(7));
        let checks = CheckSquares::of::<R>(self.board, self.color);
        inputs.push(self.color, SAFE_CHECKS + 4 * self.safe_checks(&checks) + flights.min(3));
        if R::settings(self.board).transports_own_pieces()
            && let kinds @ 1.. = self.transport_checks(&checks, zone)
        {
            inputs.push(self.color, TRANSPORT_CHECKS + kinds);
        }
    }

    /// Lists each piece that is attacked or within reach of an effect.
    #[inline(always)]
    fn list_pieces<R: Rules>(&self, inputs: &mut ThreatInputs) {
        let Self { board, color, ours, theirs } = *self;
        let (queens, attacked) = (board.kind(Kind::Queen), theirs.by_any());
        let by_lesser = (theirs.by(Kind::Pawn) - board.kind(Kind::Pawn))
            | (theirs.by(Kind::Knight) | theirs.by(Kind::Bishop)) & (board.kind(Kind::Rook) | queens)
            | theirs.by(Kind::Rook) & queens;
        let en_prise = by_lesser | (attacked - ours.by_any());
        let (settings, kings) = (R::settings(board), board.kind(Kind::King));
        let in_their_reach = match settings.effect {
            Effect::Overload => theirs.co_squares - board.overloaded(),
            _ => (theirs.co_squares - kings).when(settings.victims != Victims::Own),
        };
        let in_our_reach = match settings.effect {
            Effect::Overload => ours.co_squares & board.overloaded(),
            _ => (ours.co_squares - kings).when(settings.transports_own_pieces()),
        };
        for square in board.color(color) & (attacked | in_their_reach | in_our_reach) {
            let bit = |squares: Bitboard| u32::from(squares.has(square));
            let danger = bit(attacked) + bit(en_prise) + bit(by_lesser);
            let kind = board.piece_on(square).kind() as u32;
            let reach = IN_THEIR_REACH * bit(in_their_reach) + IN_OUR_REACH * bit(in_our_reach);
            inputs.push(color, PIECES + 16 * kind + reach + danger);
        }
    }

    /// Half the squares that the pieces of a kind can go to, out of the way of pawns, up to 7.
    #[inline(always)]
    fn mobility(&self, kind: Kind) -> u32 {
        ((self.ours.by(kind) - self.board.color(self.color) - self.theirs.by(Kind::Pawn)).len() / 2).min(7)
    }

    /// A bit for each kind of enemy piece but the pawn that can check from a square that at most the king guards.
    #[inline(always)]
    fn safe_checks(&self, checks: &CheckSquares) -> u32 {
        let Self { board, color, ours, theirs } = *self;
        let safe = !(board.color(!color) | ours.by_all_but_king());
        checks.kinds(|kind| theirs.by(kind) & safe) >> 1
    }

    /// A bit for each kind of piece that the enemy can transport to an empty square, where it checks and cannot be
    /// captured. `zone` is the king's neighbouring squares.
    #[inline(always)]
    fn transport_checks(&self, checks: &CheckSquares, zone: Bitboard) -> u32 {
        let Self { board, color, ours, theirs } = *self;
        let safe = !(board.occupied() | ours.by_all_but_king() | (zone - theirs.by_any()));
        let movable = theirs.co_squares & board.color(!color);
        checks.kinds(|kind| safe.when((movable & board.kind(kind)).any()))
    }
}

/// The squares from which each kind of enemy piece would attack a king.
struct CheckSquares {
    pawn: Bitboard,
    knight: Bitboard,
    bishop: Bitboard,
    rook: Bitboard,
}

impl CheckSquares {
    #[inline(always)]
    fn of<R: Rules>(board: &Board, color: Color) -> Self {
        let (king, occupied) = (board.king(color), board.occupied());
        Self {
            pawn: attacks::pawn(color, king) - Bitboard::END_RANKS,
            knight: R::attacks(Kind::Knight, king, occupied),
            bishop: R::attacks(Kind::Bishop, king, occupied),
            rook: R::attacks(Kind::Rook, king, occupied),
        }
    }

    /// A bit for each kind, from pawn to queen, that can check from one of the squares that it can `reach`.
    #[inline(always)]
    fn kinds(&self, reach: impl Fn(Kind) -> Bitboard) -> u32 {
        let bit = |kind, squares: Bitboard| u32::from((squares & reach(kind)).any()) << kind as u32;
        bit(Kind::Pawn, self.pawn)
            | bit(Kind::Knight, self.knight)
            | bit(Kind::Bishop, self.bishop)
            | bit(Kind::Rook, self.rook)
            | bit(Kind::Queen, self.bishop | self.rook)
    }
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::internal::{Cpu, Job, PositionExt};
    use dilaram_movegen::{Position, Variant};
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The active inputs in ascending order, as one side sees them.
    struct Seen(Position, Color);

    impl Job for Seen {
        type Output = Vec<usize>;

        fn run<R: Rules, C: Cpu>(self, _: C) -> Vec<usize> {
            let board = self.0.board();
            let inputs = ThreatInputs::of::<R>(board, &AttackMap::of_both::<R>(board));
            let mut seen: Vec<_> = inputs.by_color().map(|input| input[self.1 as usize]).collect();
            seen.sort_unstable();
            seen
        }
    }

    /// Stored networks depend on these numbers, so they are spelt out from the manual.
    #[test]
    fn the_inputs_are_numbered_as_the_manual_says() {
        use Variant::*;
        let bishops = "7k/1p6/8/q5B1/8/8/8/1K3B2 b";
        for (variant, fen, color, first, expected) in [
            // The bishop on g5 hangs, and Kg8 would convert it. Ba6 would convert the queen.
            (Conversion, bishops, Color::White, 0, &[2 * 16 + 8 + 2][..]),
            (Conversion, bishops, Color::Black, 0, &[4 * 16 + 8]),
            (Chess, bishops, Color::Black, 0, &[]),
            // A rook that a pawn attacks, and that pawn, which its own king defends.
            (Chess, "8/8/3k4/2pp4/3R4/8/8/1K6 w", Color::White, 0, &[3 * 16 + 3]),
            (Chess, "8/8/3k4/2pp4/3R4/8/8/1K6 w", Color::Black, 0, &[1]),
            (Overload, "8/8/3k4/2p~p4/3R4/8/8/1K6 w", Color::White, 0, &[]),
            // Qh5 would restore or transport the rook.
            (Overload, "k7/8/8/8/8/8/8/3QK2R~ w", Color::White, 0, &[3 * 16 + 4]),
            (Transchess, "k7/8/8/8/8/8/8/3QK2R w", Color::White, 0, &[3 * 16 + 4]),
            (Conversion, "k7/8/8/8/8/8/8/3QK2R w", Color::White, 0, &[]),
            ("transchess:victims=enemy".parse().unwrap(), "k7/8/8/8/8/8/8/3QK2R w", Color::White, 0, &[]),
            ("conversion:victims=own".parse().unwrap(), bishops, Color::Black, 0, &[]),
            // The rook that Qh5 transports can then give check, and so can a knight in its place.
            (Transchess, "k7/8/8/8/8/8/8/3QK2R w", Color::Black, 96, &[96 + 8]),
            (Transchess, "k7/8/8/8/8/8/8/3QK2N w", Color::Black, 96, &[96 + 2]),
            (Transchess, "k7/8/8/8/8/8/8/3QK2N w", Color::White, 96, &[]),
            (Conversion, "k7/8/8/8/8/8/8/3QK2R w", Color::Black, 96, &[]),
            ("transchess:victims=enemy".parse().unwrap(), "k7/8/8/8/8/8/8/3QK2R w", Color::Black, 96, &[]),
            // The bishop guards both squares from which the knight could check.
            (Transchess, "k2b4/8/8/8/8/8/8/3QK2N w", Color::Black, 96, &[]),
            // The king could capture a pawn on b7, unless the rook guards it.
            (Transchess, "k7/8/8/8/8/8/3QK2P/8 w", Color::Black, 96, &[]),
            (Transchess, "k7/8/8/8/8/8/3QK2P/1R6 w", Color::Black, 96, &[96 + 1]),
            // The knight has eight squares, and the rook twelve.
            (Chess, "7k/8/8/8/3N4/8/8/R5K1 w", Color::White, 128, &[128 + 8 * 4]),
            (Chess, "7k/8/8/8/3N4/8/8/R5K1 w", Color::White, 192, &[192 + 8 * 6]),
            // The rook covers three of the king's five neighbours, and can check on the last rank.
            (Chess, "4k3/R7/8/8/8/8/8/6K1 w", Color::Black, 256, &[256 + 8 * 3 + 2]),
            (Chess, "4k3/R7/8/8/8/8/8/6K1 w", Color::Black, 320, &[320 + 4 * 0b0100 + 2]),
        ] {
            let end = [96, 128, 192, 256, 320, 384].into_iter().find(|&end| end > first).unwrap();
            let group = first..end;
            let mut seen = Seen(Position::from_fen(variant, fen).unwrap(), color).dispatch(variant);
            seen.retain(|input| group.contains(input));
            assert_eq!(seen, expected, "{variant} {fen} {color:?}");
        }
    }

    #[test]
    fn each_side_sees_what_the_other_would_in_its_place() {
        let swap_case =
            |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for variant in [Variant::Chess, Variant::Conversion, Variant::Overload, Variant::Transchess] {
            let mut position = Position::start(variant);
            for _ in 0..200 {
                let fen = position.fen();
                let ranks: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').collect();
                let side = if position.side_to_move() == Color::White { " b" } else { " w" };
                let turned = ranks.join("/").chars().map(swap_case).collect::<String>() + side;
                let turned = Position::from_fen(variant, &turned).unwrap();
                let seen = Seen(position, Color::White).dispatch(variant);
                assert_eq!(seen, Seen(turned, Color::Black).dispatch(variant), "{variant} {fen}");
                let turns: Vec<_> = position.turns().take(2000).collect();
                position = turns
                    .choose(&mut random)
                    .map_or(Position::start(variant), |turn| position.play(turn).unwrap());
            }
        }
    }
}
