//! Puts into words why a king is in check, and why a move or a position is illegal.
//!
//! The errors do not hold these reasons, so code that only tests for legality does not pay for them.

use super::san_reader::{SanMove, readings};
use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::internal::{PositionExt, VariantExt};
use crate::rights::Wing;
use crate::rules::fide::{self, Castling};
use crate::settings::{Effect, LeapCaptures};
use crate::{Color, Family, FenError, Kind, MoveError, Position, Setup, Square, Step, Variant, attacks};
use dilaram_text::joined;

pub fn kind_name(kind: Kind, variant: Variant) -> &'static str {
    match (kind, variant.family()) {
        (Kind::Bishop, Family::Ancient) => "alfil",
        (Kind::Queen, Family::Ancient) => "ferz",
        (Kind::Pawn, _) => "pawn",
        (Kind::Knight, _) => "knight",
        (Kind::Bishop, _) => "bishop",
        (Kind::Rook, _) => "rook",
        (Kind::Queen, _) => "queen",
        (Kind::King, _) => "king",
    }
}

impl Position {
    /// Why the side to move is in check, if it is: `the rook on e8 attacks the king`.
    pub fn check_reason(&self) -> Option<String> {
        check_reason(self.board())
    }

    /// The message of an error from reading or playing a turn here. If a piece can move in that way but a rule
    /// forbids it, the message also names the rule.
    ///
    /// ```
    /// use dilaram_movegen::{Position, Variant};
    ///
    /// let position = Position::parse(Variant::Overload, "white Ke1 R~a1 black Ke8 Na5")?;
    /// assert_eq!(
    ///     position.explain(&position.parse_san("Rxa5").unwrap_err()),
    ///     "illegal move 'Rxa5': the rook on a1 is overloaded, so it cannot capture"
    /// );
    /// # Ok::<(), dilaram_movegen::FenError>(())
    /// ```
    pub fn explain(&self, error: &MoveError) -> String {
        let reason = match error {
            MoveError::Illegal(text) => {
                readings(self, text).into_iter().find_map(|written| why_not(self, written))
            }
            MoveError::IllegalTransport { turn, step } => why_not_transport(self, turn, *step),
            MoveError::NullInCheck => self.check_reason(),
            _ => None,
        };
        with_reason(error, reason)
    }
}

impl Setup {
    /// The message of an error from [`Setup::position`], with the pieces that give any check that it names.
    pub fn explain(&self, error: &FenError) -> String {
        let FenError::OpponentInCheck(color) = *error else { return error.to_string() };
        let mut board = self.board;
        board.variant().rules().validate_rights(&mut board, None);
        let has_kings = Color::ALL.into_iter().all(|color| board.pieces(color, Kind::King).len() == 1);
        with_reason(error, has_kings.then(|| check_reason(&with_side(board, color))).flatten())
    }
}

impl FenError {
    /// Like [`Setup::explain`], for an error from reading `text` as a FEN or as lists of pieces.
    pub fn explain(&self, variant: Variant, text: &str) -> String {
        let Self::OpponentInCheck(color) = *self else { return self.to_string() };
        Setup::parse(variant, text, !color).map_or_else(|_| self.to_string(), |setup| setup.explain(self))
    }
}

fn with_reason(error: &impl ToString, reason: Option<String>) -> String {
    error.to_string() + &reason.map_or(String::new(), |reason| format!(": {reason}"))
}

fn with_side(mut board: Board, color: Color) -> Board {
    if board.side() != color {
        board.pass();
    }
    board
}

/// `the rook on a1`.
fn piece_name(board: &Board, square: Square) -> String {
    format!("the {} on {square}", kind_name(board.piece_on(square).kind(), board.variant()))
}

fn check_reason(board: &Board) -> Option<String> {
    let (king, checks) = (board.king(board.side()), board.variant().rules().checks(board));
    let reason = |checks: &[Step]| {
        let (from, piece) = (checks[0].from(), piece_name(board, checks[0].from()));
        if checks[0].to() != king {
            let targets: Vec<_> = checks.iter().map(|threat| threat.to().to_string()).collect();
            let verb = if board.settings().effect == Effect::Remove { "remove" } else { "convert" };
            format!("{piece} threatens to {verb} the king by going to {}", joined(&targets, "or"))
        } else if board.kind(Kind::King).has(from) && attacks::knight(from).has(king) {
            format!("{piece} attacks the king with its leap")
        } else {
            format!("{piece} attacks the king")
        }
    };
    let by_piece = checks.chunk_by(|a, b| a.from() == b.from() && a.to() != king && b.to() != king);
    (!checks.is_empty()).then(|| joined(&by_piece.map(reason).collect::<Vec<_>>(), "and"))
}

/// The check that the mover would be in after `step`, which the piece's way of moving allows.
fn check_after(board: &Board, step: Step) -> Option<String> {
    let (us, mut after) = (board.side(), *board);
    if board.variant().family() == Family::Ancient {
        // Playing the whole move could take away the leap of the very king that gives the check.
        after.advance(step, &mut ());
    } else {
        board.variant().rules().play(&mut after, step, &mut Vec::new());
    }
    if after.waiting().any() {
        return Some(format!("{us} would be in check wherever the transported pieces were put"));
    }
    Some(format!("{us} would be in check, because {}", check_reason(&with_side(after, us))?))
}

fn why_not(position: &Position, written: SanMove) -> Option<String> {
    let (board, us) = (position.board(), position.side_to_move());
    let mut reasons: Vec<_> = (written.pieces & board.color(us))
        .into_iter()
        .filter_map(|from| why_not_step(position, Step::new(from, written.target), written))
        .collect();
    reasons.dedup();
    (!reasons.is_empty()).then(|| reasons.join("; "))
}

fn why_not_step(position: &Position, step: Step, written: SanMove) -> Option<String> {
    let (board, us, variant) = (position.board(), position.side_to_move(), position.variant());
    let (from, to) = (step.from(), step.to());
    let (piece, name) = (board.piece_on(from), piece_name(board, from));
    let legal = position.steps_from(from).into_iter().find(|legal| legal.to() == to);
    if let Some(legal) = legal.filter(|_| !written.is_castling || position.is_castling(step)) {
        let wanted = kind_name(written.promotion?, variant);
        return Some(match legal.promotion() {
            None => "the move promotes no pawn".into(),
            Some(kind) if variant.family() == Family::Ancient => {
                format!("on {to} a pawn promotes only to the {}", kind_name(kind, variant))
            }
            Some(_) => format!("a pawn cannot become a {wanted}"),
        });
    }
    if written.is_castling && !variant.has_castling() {
        return Some(format!("{variant} has no castling"));
    }
    let castling = Castling::of(piece, step).filter(|castling| castling.king == step);
    if let Some(castling) = castling.filter(|_| variant.has_castling()) {
        return why_not_castle(position, castling);
    }
    if written.is_castling {
        return Some(format!("{us} has lost the right to castle"));
    }

    let is_leap = piece.kind() == Kind::King && variant.has_leap() && attacks::knight(from).has(to);
    if !is_leap && !reach(position, from).has(to) {
        return None;
    }
    let is_capture = board.occupied().has(to) || piece.kind() == Kind::Pawn && from.file() != to.file();
    let promotes = piece.kind() == Kind::Pawn && Bitboard::END_RANKS.has(to);
    if board.color(us).has(to) {
        Some(format!("{} is {us}'s own", piece_name(board, to)))
    } else if is_leap && !position.has_leap(us) {
        Some("the king no longer has its leap".into())
    } else if is_leap && is_capture && variant.settings().leap_captures != LeapCaptures::Yes {
        Some("the king's leap cannot capture".into())
    } else if piece.is_overloaded() && is_capture {
        Some(format!("{name} is overloaded, so it cannot capture"))
    } else if piece.is_overloaded() && piece.kind() == Kind::Pawn && from.rank().abs_diff(to.rank()) == 2 {
        Some(format!("{name} is overloaded, so it has no double step"))
    } else if promotes && variant.family() == Family::Ancient {
        let barred = || match variant.settings().army.piece_of_file(to.file()) {
            Kind::King => "a pawn cannot promote on the king's file".into(),
            kind => format!(
                "a pawn on {to} would become the {}, and {us} has not lost one",
                kind_name(kind, variant)
            ),
        };
        Some(check_after(board, step).unwrap_or_else(barred))
    } else {
        let mut board = *board;
        if is_capture && !board.occupied().has(to) && board.en_passant() != Some(to) {
            board.allow_en_passant(to);
        }
        check_after(&board, step)
    }
}

/// Where the piece on `from` could go by its way of moving, leaving aside castling and the leap.
fn reach(position: &Position, from: Square) -> Bitboard {
    let (board, us) = (position.board(), position.side_to_move());
    let kind = board.piece_on(from).kind();
    if kind != Kind::Pawn {
        return position.variant().rules().attacks(kind, from, board.occupied());
    }
    let reach = fide::pawns(board, Bitboard::of(from), Bitboard::EMPTY).reach(board, from);
    if position.variant().family() == Family::Ancient {
        return reach & attacks::king(from);
    }
    // A position forgets its en passant square if the capture is illegal.
    let skipped = attacks::pawn(us, from).into_iter().filter(|&to| fide::could_have_skipped(board, to));
    skipped.fold(reach, |reach, to| reach | Bitboard::of(to).when(board.clock() == 0))
}

fn why_not_castle(position: &Position, castling: Castling) -> Option<String> {
    let (board, us, Castling { king, rook }) = (position.board(), position.side_to_move(), castling);
    let wing = if king.to() > king.from() { Wing::King } else { Wing::Queen };
    if !position.has_castling(us, wing) {
        return Some(format!("{us} has lost the right to castle on that side"));
    }
    if let Some(square) = (attacks::between(king.from(), rook.from()) & board.occupied()).into_iter().next() {
        return Some(format!("{} is in the way", piece_name(board, square)));
    }
    if let Some(square) = [king.from(), rook.from()].into_iter().find(|&it| board.overloaded().has(it)) {
        return Some(format!("{} is overloaded, so it cannot castle", piece_name(board, square)));
    }
    let mut crossing = *board;
    crossing.advance(Step::new(king.from(), castling.crossed()), &mut ());
    let crossed =
        |check| format!("the king would pass through check on {}, where {check}", castling.crossed());
    check_reason(board)
        .map(|check| format!("{us} is in check, because {check}"))
        .or_else(|| check_reason(&crossing).map(crossed))
        .or_else(|| check_after(board, king))
}

/// `first` is the turn's move, in coordinates.
fn why_not_transport(position: &Position, first: &str, step: Step) -> Option<String> {
    let first = position.next_steps(&[]).ok()?.into_iter().find(|legal| legal.to_string() == first)?;
    let (board, _) = position.walk(&[first]).ok()?;
    if !board.waiting().has(step.from()) {
        Some(format!("the move does not transport a piece from {}", step.from()))
    } else if board.occupied().has(step.to()) {
        Some(format!("{} is not empty", step.to()))
    } else if board.kind(Kind::Pawn).has(step.from()) && Bitboard::END_RANKS.has(step.to()) {
        Some("a pawn cannot be put on an end rank".into())
    } else {
        // The error does not say where the turn puts its other pieces.
        (!board.waiting().several()).then(|| check_after(&board, step)).flatten()
    }
}
