//! Reads moves in standard algebraic notation (SAN), including older and typeset forms.
//!
//! Most of the time of reading PGN is spent here, so a move without effects allocates nothing.

use arrayvec::ArrayVec;

use super::{assemble, choose, kind_of};
use crate::bitboard::Bitboard;
use crate::internal::PositionExt;
use crate::rules::StepList;
use crate::{Affected, Kind, MoveError, Position, Square, Step, Turn, Variant};
use dilaram_text::{DASHES, excerpt};

const LONGEST: usize = 8 * Turn::MAX_STEPS + 16;

/// A turn's text in ASCII, without its marks.
type Bare = ArrayVec<u8, LONGEST>;

/// A move or an effect as it is written: `Nbd2`, `e8=Q`, `Bf1-d5`.
struct SanPart {
    kind: Option<Kind>,
    /// The squares that fit whatever is said of the origin.
    origins: Bitboard,
    target: Square,
    promotion: Option<Kind>,
}

impl SanPart {
    #[inline(always)]
    fn parse(text: &[u8], variant: Variant) -> Option<Self> {
        // Italian sources sometimes write A (alfiere) for the bishop.
        let kind_of =
            |letter: u8| kind_of(letter.into(), variant).or((letter == b'A').then_some(Kind::Bishop));
        let is_sign = |byte: &u8| matches!(byte, b'x' | b':' | b'-' | b'=' | b'(' | b')' | b'~');
        let mut letters = text.iter().copied().rev().filter(|byte| !is_sign(byte));
        let mut letter = letters.next();
        let mut take = |wanted: fn(&u8) -> bool| letter.filter(wanted).inspect(|_| letter = letters.next());
        let (is_rank, is_file) = (|it: &u8| matches!(it, b'1'..=b'8'), |it: &u8| matches!(it, b'a'..=b'h'));

        let promotion = match take(u8::is_ascii_alphabetic) {
            Some(letter) => Some(kind_of(letter.to_ascii_uppercase()).filter(|&kind| kind != Kind::Pawn)?),
            None => None,
        };
        let (rank, file) = (take(is_rank)? - b'1', take(is_file)? - b'a');
        let origins = take(is_rank).map_or(Bitboard::FULL, |rank| Bitboard::rank(rank - b'1'))
            & take(is_file).map_or(Bitboard::FULL, |file| Bitboard::file(file - b'a'));
        let kind = match take(|_| true) {
            None => None,
            // File letters have been taken, so a small letter here names a piece.
            Some(letter @ (b'k' | b'q' | b'r' | b'n' | b'p')) => Some(kind_of(letter.to_ascii_uppercase())?),
            Some(letter) => Some(kind_of(letter)?),
        };
        letter.is_none().then_some(Self { kind, origins, target: Square::at(file, rank), promotion })
    }

    /// The square that the piece comes from, if it is written in full.
    fn origin(&self) -> Option<Square> {
        (!self.origins.several()).then(|| self.origins.first())
    }

    fn describes(&self, piece: &Affected) -> bool {
        piece.from == self.origin().unwrap_or(self.target)
            && piece.to == self.target
            && self.kind.is_none_or(|kind| kind == piece.before.kind())
            && self.promotion.is_none_or(|kind| kind == piece.after.kind() && kind != piece.before.kind())
    }
}

/// What a written move asks for in a position. It may not be legal.
#[derive(Clone, Copy)]
pub struct SanMove {
    /// The squares of the pieces that it could mean, of either colour.
    pub pieces: Bitboard,
    pub target: Square,
    pub promotion: Option<Kind>,
    pub is_castling: bool,
}

impl SanMove {
    #[inline]
    fn parse(position: &Position, text: &[u8]) -> Option<Self> {
        let board = position.board();
        let is_o = |byte: &u8| matches!(byte, b'O' | b'0' | b'o');
        if is_o(text.first()?) {
            let file = match text.iter().filter(|byte| is_o(byte)).count() {
                _ if !text.iter().all(|byte| is_o(byte) || *byte == b'-') => return None,
                2 => 6,
                3 => 2,
                _ => return None,
            };
            let target = Square::at(file, 0).seen_by(board.side());
            return Some(Self { pieces: board.kind(Kind::King), target, promotion: None, is_castling: true });
        }
        let part = SanPart::parse(text, position.variant())?;
        let pieces = match part.kind {
            None if part.origin().is_some() => Bitboard::FULL,
            None | Some(Kind::Pawn) if part.origins == Bitboard::FULL => {
                // Without its file a pawn goes straight ahead, unless it is said to capture.
                let straight = Bitboard::file(part.target.file());
                let captures = text.iter().any(|byte| matches!(byte, b'x' | b':'));
                board.kind(Kind::Pawn) & if captures { !straight } else { straight }
            }
            kind => board.kind(kind.unwrap_or(Kind::Pawn)),
        };
        let SanPart { origins, target, promotion, .. } = part;
        Some(Self { pieces: pieces & origins, target, promotion, is_castling: false })
    }

    /// The second reading of a move that begins with a small `b`, which is the bishop if no b-pawn can make it.
    fn parse_as_bishop(position: &Position, text: &[u8]) -> Option<Self> {
        let rest = text.strip_prefix(b"b").filter(|rest| !rest.first().is_some_and(u8::is_ascii_digit))?;
        Self::parse(position, &[b"B", rest].concat())
    }

    /// Fills `steps` with the legal moves that fit, apart from the promotion.
    #[inline]
    fn fitting(self, position: &Position, steps: &mut StepList) {
        position.variant().rules().generate(position.board(), self.pieces.into(), steps);
        let mut kept = 0;
        for index in 0..steps.len() {
            // Counting in place of branching, because no processor can predict which move fits.
            let step = steps[index];
            steps[kept] = step;
            kept += usize::from(step.to() == self.target);
        }
        steps.truncate(kept);
        if self.is_castling {
            steps.retain(|step| position.is_castling(*step));
        }
    }
}

/// What the move that begins `text` could mean, in SAN or in coordinates. The likelier reading comes first.
pub fn readings(position: &Position, text: &str) -> Vec<SanMove> {
    let mut bare = Bare::new();
    let Some(()) = normalize(text, &mut bare) else { return Vec::new() };
    let head = bare.split(|byte| matches!(byte, b'/' | b',')).next().unwrap_or_default();
    SanMove::parse(position, head).into_iter().chain(SanMove::parse_as_bishop(position, head)).collect()
}

/// Strips check and annotation marks, and replaces figurines and typeset signs. It fails if the text is too
/// long, or has another character that is not ASCII.
#[inline]
fn normalize(text: &str, bare: &mut Bare) -> Option<()> {
    if text.len() > LONGEST {
        return None;
    }
    let mut may_say_en_passant = false;
    for letter in text.chars() {
        may_say_en_passant |= letter == 'p';
        bare.push(match letter {
            // The last two choose how a figurine is drawn.
            '+' | '#' | '!' | '?' | '†' | '‡' | '\u{fe0e}' | '\u{fe0f}' => continue,
            'X' | '×' | '✕' => b'x',
            _ if letter.is_ascii() => letter as u8,
            '♔'..='♟' => b"KQRBNP"[(letter as usize - '♔' as usize) % 6],
            _ => DASHES.contains(&letter).then_some(b'-')?,
        });
    }
    if may_say_en_passant {
        let text = String::from_utf8_lossy(bare).into_owned();
        *bare = ["e.p.", "e.p", "ep"].iter().fold(text, |text, it| text.replace(it, "")).bytes().collect();
    }
    Some(())
}

impl Position {
    /// Reads a legal turn in SAN. Check marks and the effects that follow from the move are optional, but
    /// an effect that is written must be right. Older forms are read too: `B:h1/Pf2`, `000`, `(Q)g4`.
    pub fn parse_san(&self, text: &str) -> Result<Turn, MoveError> {
        { *self }.play_san(text)
    }

    /// Reads a turn as [`Position::parse_san`] does, and plays it. After an error the position is unchanged.
    pub(crate) fn play_san(&mut self, text: &str) -> Result<Turn, MoveError> {
        let malformed = || MoveError::Malformed(excerpt(text));
        let mut bare = Bare::new();
        normalize(text, &mut bare).ok_or_else(malformed)?;
        let mut parts = bare.split(|&byte| byte == b'/');
        let (head, mut effects) = (parts.next().unwrap_or_default(), Vec::new());
        for written in parts {
            effects.push((written, SanPart::parse(written, self.variant()).ok_or_else(malformed)?));
        }

        let mut fitting = StepList::new();
        let promotion = self.typed_move(head, &mut fitting).ok_or_else(malformed)?.promotion;
        let promotion = promotion.or_else(|| effects.iter().find_map(|(_, effect)| effect.promotion));
        let first = choose(text, fitting.iter().copied(), promotion)?;
        if effects.is_empty() && !self.board().settings().multi_step() {
            self.play_legal(first);
            return Ok(first.into());
        }
        let transports =
            effects.iter().filter_map(|(_, effect)| Some(Step::new(effect.origin()?, effect.target)));
        let turn = assemble(text, first, transports.collect())?;

        let (after, affected) = self.play_with_effects(&turn)?;
        let wrong = effects.iter().find(|(_, effect)| !affected.iter().any(|piece| effect.describes(piece)));
        if let Some((written, _)) = wrong {
            let effect = excerpt(&String::from_utf8_lossy(written));
            return Err(MoveError::WrongEffect { turn: excerpt(text), effect });
        }
        *self = after;
        Ok(turn)
    }

    /// The reading of `text` that counts. It leaves in `fitting` the legal moves that fit it.
    #[inline]
    fn typed_move(&self, text: &[u8], fitting: &mut StepList) -> Option<SanMove> {
        let as_written = SanMove::parse(self, text).inspect(|written| written.fitting(self, fitting));
        if !fitting.is_empty() {
            return as_written;
        }
        SanMove::parse_as_bishop(self, text).inspect(|written| written.fitting(self, fitting)).or(as_written)
    }
}
