//! Reads moves in standard algebraic notation (SAN), including older and typeset forms.

use super::{assemble, choose, kind_of};
use crate::bitboard::Bitboard;
use crate::internal::PositionExt;
use crate::{Affected, Kind, MoveError, Position, Square, Step, Turn, Variant};
use dilaram_text::{DASHES, excerpt};

/// A move or an effect as it is written: `Nbd2`, `e8=Q`, `Bf1-d5`.
struct SanPart {
    kind: Option<Kind>,
    /// The squares that fit whatever is said of the origin.
    origins: Bitboard,
    target: Square,
    promotion: Option<Kind>,
}

impl SanPart {
    fn parse(text: &str, variant: Variant) -> Option<Self> {
        // Italian sources sometimes write A (alfiere) for the bishop.
        let kind_of = |letter| kind_of(letter, variant).or((letter == 'A').then_some(Kind::Bishop));
        let mut letters: Vec<char> = text.chars().filter(|c| !"x:-=()~".contains(*c)).collect();
        let promotion = match letters.pop_if(|letter| letter.is_ascii_alphabetic()) {
            Some(letter) => Some(kind_of(letter.to_ascii_uppercase()).filter(|&kind| kind != Kind::Pawn)?),
            None => None,
        };
        let rank = letters.pop_if(|letter| ('1'..='8').contains(letter))? as u8 - b'1';
        let file = letters.pop_if(|letter| ('a'..='h').contains(letter))? as u8 - b'a';
        let mut origins = Bitboard::FULL;
        if let Some(rank) = letters.pop_if(|letter| ('1'..='8').contains(letter)) {
            origins &= Bitboard::rank(rank as u8 - b'1');
        }
        if let Some(file) = letters.pop_if(|letter| ('a'..='h').contains(letter)) {
            origins &= Bitboard::file(file as u8 - b'a');
        }
        let kind = match letters[..] {
            [] => None,
            // File letters have been removed, so a small letter here names a piece.
            [letter @ ('k' | 'q' | 'r' | 'n' | 'p')] => Some(kind_of(letter.to_ascii_uppercase())?),
            [letter] => Some(kind_of(letter)?),
            _ => return None,
        };
        Some(Self { kind, origins, target: Square::at(file, rank), promotion })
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

/// Strips check and annotation marks, and replaces figurines and typeset signs with ASCII.
fn normalize(text: &str) -> String {
    let letter = |c| match c {
        '♔'..='♟' => Some(['K', 'Q', 'R', 'B', 'N', 'P'][(c as usize - '♔' as usize) % 6]),
        '×' | '✕' | 'X' => Some('x'),
        // The last two choose how a figurine is drawn.
        '+' | '#' | '†' | '‡' | '!' | '?' | '\u{fe0e}' | '\u{fe0f}' => None,
        _ if DASHES.contains(&c) => Some('-'),
        _ => Some(c),
    };
    let text: String = text.chars().filter_map(letter).collect();
    ["e.p.", "e.p", "ep"].iter().fold(text, |text, en_passant| text.replace(en_passant, ""))
}

impl Position {
    /// Reads a legal turn in SAN. Check marks and the effects that follow from the move are optional, but
    /// an effect that is written must be right. Older forms are read too: `B:h1/Pf2`, `000`, `(Q)g4`.
    pub fn parse_san(&self, text: &str) -> Result<Turn, MoveError> {
        const LONGEST: usize = 8 * Turn::MAX_STEPS + 16;
        let malformed = || MoveError::Malformed(excerpt(text));
        if text.len() > LONGEST {
            return Err(malformed());
        }
        let bare = normalize(text);
        let (head, effects) = bare.split_once('/').map_or((&*bare, None), |(head, tail)| (head, Some(tail)));
        let effects = effects.into_iter().flat_map(|tail| tail.split('/'));
        let effects = effects.map(|written| Some((written, SanPart::parse(written, self.variant())?)));
        let effects = effects.collect::<Option<Vec<_>>>().ok_or_else(malformed)?;

        let (fitting, promotion) = self.typed_moves(head).ok_or_else(malformed)?;
        let promotion = promotion.or(effects.iter().find_map(|(_, effect)| effect.promotion));
        let first = choose(text, fitting.into_iter(), promotion)?;
        let transports =
            effects.iter().filter_map(|(_, effect)| Some(Step::new(effect.origin()?, effect.target)));
        let turn = assemble(text, first, transports.collect())?;

        let (_, affected) = self.play_with_effects(&turn)?;
        match effects.iter().find(|(_, effect)| !affected.iter().any(|piece| effect.describes(piece))) {
            Some((written, _)) => {
                Err(MoveError::WrongEffect { turn: excerpt(text), effect: excerpt(written) })
            }
            None => Ok(turn),
        }
    }

    /// Like [`Position::fitting_moves`], but a small `b` means the bishop if no b-pawn can make the move.
    fn typed_moves(&self, text: &str) -> Option<(Vec<Step>, Option<Kind>)> {
        let as_written = self.fitting_moves(text);
        if as_written.as_ref().is_some_and(|(steps, _)| !steps.is_empty()) {
            return as_written;
        }
        let rest = text.strip_prefix('b').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        rest.and_then(|rest| self.fitting_moves(&format!("B{rest}"))).or(as_written)
    }

    /// The legal moves that fit `text` apart from its promotion, and that promotion.
    fn fitting_moves(&self, text: &str) -> Option<(Vec<Step>, Option<Kind>)> {
        let board = self.board();
        if text.starts_with(['O', '0', 'o']) {
            let file = match text.replace('-', "").replace(['0', 'o'], "O").as_str() {
                "OO" => 6,
                "OOO" => 2,
                _ => return None,
            };
            let steps = self.steps_of(board.kind(Kind::King)).into_iter();
            return Some((
                steps.filter(|&step| self.is_castling(step) && step.to().file() == file).collect(),
                None,
            ));
        }
        let part = SanPart::parse(text, self.variant())?;
        let pieces = match part.kind {
            None if part.origin().is_some() => Bitboard::FULL,
            None | Some(Kind::Pawn) if part.origins == Bitboard::FULL => {
                // Without its file a pawn goes straight ahead, unless it is said to capture.
                let straight = Bitboard::file(part.target.file());
                board.kind(Kind::Pawn) & if text.contains(['x', ':']) { !straight } else { straight }
            }
            kind => board.kind(kind.unwrap_or(Kind::Pawn)),
        };
        let steps = self.steps_of(pieces & part.origins).into_iter();
        Some((steps.filter(|step| step.to() == part.target).collect(), part.promotion))
    }
}
