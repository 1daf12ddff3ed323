//! A validated position, with its legal moves and its outcome.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::notation::fen;
use crate::rights::RightSet;
use crate::rules::{StepList, Wanted};
use crate::{
    Affected, Color, FenError, Kind, MoveError, Outcome, Piece, Square, Step, Turn, UnknownName, Variant,
    Wing,
};

/// A valid position of one game, between two turns. Displays as a diagram. Two are equal if their games
/// and their FENs are; [`Position::key`] leaves out the clocks. [`Setup`](crate::Setup) builds one piece by
/// piece.
///
/// ```
/// use dilaram_movegen::{Color, Position, Variant};
///
/// let start = Position::start(Variant::Shatranj);
/// assert_eq!(start.turns().count(), 16);
///
/// let next = start.play(&start.parse_san("Be3")?)?;
/// assert_eq!((next.side_to_move(), next.half_move_clock()), (Color::Black, 1));
/// assert_ne!(next.key(), start.key());
/// # Ok::<(), dilaram_movegen::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) move_number: u32,
}

impl Position {
    /// The usual starting array.
    pub fn start(variant: Variant) -> Self {
        // A file of short games would otherwise spend a fifth of its time on this one FEN.
        static PRESETS: [OnceLock<Position>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let read = || Self::named(variant, "standard").expect("every game has a standard array");
        let preset = Variant::ALL.iter().position(|&preset| preset == variant);
        preset.map_or_else(read, |index| *PRESETS[index].get_or_init(read))
    }

    /// One of [`Variant::starting_arrays`].
    pub fn named(variant: Variant, array: &str) -> Result<Self, UnknownName> {
        Ok(Self::from_fen(variant, variant.starting_fen(array)?).expect("starting arrays are valid"))
    }

    /// Reads a FEN. Every field after the side to move may be left out.
    pub fn from_fen(variant: Variant, text: &str) -> Result<Self, FenError> {
        fen::parse(variant, text)?.position()
    }

    /// The position as a FEN of six fields.
    pub fn fen(&self) -> String {
        fen::write(self)
    }

    #[inline]
    pub fn variant(&self) -> Variant {
        self.board.variant()
    }

    pub fn side_to_move(&self) -> Color {
        self.board.side()
    }

    /// Starts at 1 and grows after each of Black's turns.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Plies since the last capture or pawn's move.
    pub fn half_move_clock(&self) -> u16 {
        self.board.clock()
    }

    /// A hash of the pieces, the side to move and the rights, which is all that the rule on repetition looks
    /// at. It does not tell games apart. It is the same on every platform and in every release.
    pub fn key(&self) -> u64 {
        self.board.key()
    }

    /// Every piece, in ascending order of square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let board = self.board;
        board.occupied().into_iter().map(move |square| (square, board.piece_on(square)))
    }

    /// The square on which a pawn can be taken en passant, only if that is legal.
    pub fn en_passant(&self) -> Option<Square> {
        self.board.en_passant()
    }

    /// Whether `color` keeps the right to castle on `wing`, now or later.
    pub fn has_castling(&self, color: Color, wing: Wing) -> bool {
        self.variant().has_castling() && self.board.rights().has(RightSet::castling(color, wing))
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    pub fn king(&self, color: Color) -> Square {
        self.board.king(color)
    }

    /// Whether `color`'s king may still leap as a knight.
    pub fn has_leap(&self, color: Color) -> bool {
        self.variant().has_leap() && self.board.has_leap(color)
    }

    pub fn in_check(&self) -> bool {
        self.variant().rules().in_check(&self.board, self.side_to_move())
    }

    /// The enemy moves that give the current check. In Conversion, a move that does not end on the king's
    /// square is a threat to convert the king.
    pub fn checks(&self) -> Vec<Step> {
        self.variant().rules().checks(&self.board)
    }

    /// How the game has ended, if it has. Only a [`Game`](crate::Game) can see a repetition.
    pub fn outcome(&self) -> Option<Outcome> {
        self.variant().rules().outcome(&self.board)
    }

    /// The winner if `flagged` runs out of time here. It is `None`, a draw, if the other side has only a king
    /// that could not win by any series of legal moves.
    pub fn winner_on_time(&self, flagged: Color) -> Option<Color> {
        let other = !flagged;
        let is_alone = !self.board.color(other).several();
        (!is_alone || self.variant().rules().lone_king_can_win(&self.board, other)).then_some(other)
    }

    /// Whether the two count as the same position for repetition.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    /// Whether a legal turn takes a piece, en passant too. A co-chess effect is not a capture.
    pub fn is_capture(&self, turn: &Turn) -> bool {
        let (from, to) = (turn.first().from(), turn.first().to());
        self.board.color(!self.side_to_move()).has(to)
            || self.en_passant() == Some(to) && self.board.kind(Kind::Pawn).has(from)
    }

    /// Whether a legal turn gains material: by a capture, a promotion or a restoration, or by converting, overloading or
    /// removing an enemy piece.
    pub fn is_noisy(&self, turn: &Turn) -> bool {
        self.variant().rules().has_step(&self.board, Wanted::Noisy, turn.first())
    }

    /// The legal turns, generated lazily because Transchess can have billions. They are listed even if the
    /// game has ended by baring, insufficient material or the half-move clock.
    pub fn turns(&self) -> impl Iterator<Item = Turn> + use<> {
        let rules = self.variant().rules();
        let frame = move |board: Board| (board, rules.steps(&board, Bitboard::FULL).into_iter());
        let mut stack = vec![frame(self.board)];
        let mut steps = Vec::new();
        std::iter::from_fn(move || {
            loop {
                steps.truncate(stack.len().checked_sub(1)?);
                let (board, choices) = stack.last_mut()?;
                let (mut next, Some(step)) = (*board, choices.next()) else {
                    stack.pop();
                    continue;
                };
                steps.push(step);
                rules.play(&mut next, step, &mut Vec::new());
                if next.waiting().is_empty() {
                    return Turn::new(&steps);
                }
                stack.push(frame(next));
            }
        })
    }

    /// The legal ways to go on with a turn that begins with `made`: the moves if `made` is empty, then
    /// the placements of each transported piece. None are left when the turn is whole.
    pub fn next_steps(&self, made: &[Step]) -> Result<Vec<Step>, MoveError> {
        let (board, _) = self.walk(made)?;
        let is_whole = board.side() != self.side_to_move();
        Ok(if is_whole { Vec::new() } else { self.variant().rules().steps(&board, Bitboard::FULL).to_vec() })
    }

    /// The position after `turn`.
    pub fn play(&self, turn: &Turn) -> Result<Self, MoveError> {
        let mut next = *self;
        next.advance(turn, &mut Vec::new())?;
        Ok(next)
    }

    /// Like [`Position::play`], but a side that is not in check may also play [`Turn::null`].
    pub fn play_or_pass(&self, turn: &Turn) -> Result<Self, MoveError> {
        if !turn.is_null() {
            return self.play(turn);
        }
        if self.in_check() {
            return Err(MoveError::NullInCheck);
        }
        let mut next = *self;
        next.board.pass();
        next.count_move();
        Ok(next)
    }

    /// Plays a step that the generator gave, in a game whose turns have one step.
    #[inline]
    pub(crate) fn play_legal(&mut self, step: Step) {
        self.variant().rules().play(&mut self.board, step, &mut Vec::new());
        self.count_move();
    }

    #[inline]
    fn count_move(&mut self) {
        self.move_number = self.move_number.saturating_add(u32::from(self.board.side() == Color::White));
    }

    /// This position with its half-move clock at zero.
    pub fn with_clock_reset(mut self) -> Self {
        self.board.set_clock(0);
        self
    }

    /// The position after `turn`, and the pieces that its effect acted on, in ascending order of square.
    pub fn play_with_effects(&self, turn: &Turn) -> Result<(Self, Vec<Affected>), MoveError> {
        let (mut next, mut affected) = (*self, Vec::new());
        next.advance(turn, &mut affected)?;
        Ok((next, affected))
    }

    /// Plays `turn` in place, since copying a position costs as much as a move. After an error it must be dropped.
    pub(crate) fn advance(&mut self, turn: &Turn, affected: &mut Vec<Affected>) -> Result<(), MoveError> {
        play_steps(&mut self.board, turn.steps(), affected)?;
        if self.board.waiting().any() {
            let square = self.board.waiting().first();
            return Err(MoveError::MissingTransport { turn: turn.to_string(), square });
        }
        self.count_move();
        Ok(())
    }

    pub(crate) fn steps_of(&self, origins: Bitboard) -> StepList {
        self.variant().rules().steps(&self.board, origins)
    }

    pub(crate) fn steps_from(&self, from: Square) -> StepList {
        self.steps_of(Bitboard::of(from))
    }
}

/// The methods of [`Position`] that expose its [`Board`]. They are exported only from `internal`.
pub trait PositionExt {
    /// The bitboards that the search and the tables work on.
    fn board(&self) -> &Board;

    /// Plays the first steps of a turn, or all of them, if each is legal.
    fn walk(&self, steps: &[Step]) -> Result<(Board, Vec<Affected>), MoveError>;
}

impl PositionExt for Position {
    #[inline]
    fn board(&self) -> &Board {
        &self.board
    }

    fn walk(&self, steps: &[Step]) -> Result<(Board, Vec<Affected>), MoveError> {
        let (mut board, mut affected) = (self.board, Vec::new());
        play_steps(&mut board, steps, &mut affected)?;
        Ok((board, affected))
    }
}

fn play_steps(board: &mut Board, steps: &[Step], affected: &mut Vec<Affected>) -> Result<(), MoveError> {
    let (rules, us) = (board.variant().rules(), board.side());
    for (index, &step) in steps.iter().enumerate() {
        if board.side() != us || !rules.has_step(board, Wanted::All, step) {
            let (turn, next) = (steps[0].to_string(), board.waiting().first());
            return Err(match index {
                0 => MoveError::Illegal(turn),
                _ if board.waiting().has(step.from()) && step.from() != next => {
                    MoveError::MissingTransport { turn, square: next }
                }
                _ => MoveError::IllegalTransport { turn, step },
            });
        }
        rules.play(board, step, affected);
    }
    Ok(())
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.variant(), self.key(), self.half_move_clock(), self.move_number).hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for rank in (0..8).rev() {
            let piece =
                |file| self.piece_at(Square::at(file, rank)).map_or(".".into(), |piece| piece.to_string());
            let row: String = (0..8).map(|file| format!("{:<3}", piece(file))).collect();
            writeln!(f, "{}  {}", rank + 1, row.trim_end())?;
        }
        write!(f, "   a  b  c  d  e  f  g  h")
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.variant(), self.fen())
    }
}
