//! Reads and writes FEN.

use std::borrow::Cow;
use std::fmt::Write;
use std::str::FromStr;

use super::kind_of;
use crate::board::Board;
use crate::internal::{PositionExt, VariantExt};
use crate::rights::{RightSet, Wing};
use crate::settings::Rights;
use crate::{Color, FenError, Kind, Piece, Position, Setup, Square, Variant};
use dilaram_text::{DASHES, excerpt};

const RIGHT_LETTERS: [(char, RightSet); 4] = [
    ('K', RightSet::castling(Color::White, Wing::King)),
    ('Q', RightSet::castling(Color::White, Wing::Queen)),
    ('k', RightSet::castling(Color::Black, Wing::King)),
    ('q', RightSet::castling(Color::Black, Wing::Queen)),
];

/// Room for nearly any FEN.
const USUAL_LENGTH: usize = 96;

pub fn parse(variant: Variant, text: &str) -> Result<Setup, FenError> {
    let text: Cow<str> = if text.is_ascii() { text.into() } else { text.replace(DASHES, "-").into() };
    let mut fields = text.split_whitespace().peekable();
    let pieces = fields.next().ok_or(FenError::Empty)?;
    if Color::ALL.iter().any(|color| color.name().eq_ignore_ascii_case(pieces.trim_end_matches(':'))) {
        return Err(FenError::ListOfPieces);
    }
    let mut board = parse_pieces(variant, pieces)?;
    match fields.next().ok_or(FenError::MissingSide)? {
        "w" | "W" => {}
        "b" | "B" => board.pass(),
        other => return Err(bad("side to move", other)),
    }

    // The optional fields are told apart by their form.
    let is_number = |field: &&str| field.starts_with(|c: char| c.is_ascii_digit());
    let rights = fields.next_if(|field| !is_number(field) && Square::parse(field).is_none());
    let rights = rights.map(|field| parse_rights(variant, field)).transpose()?;
    board.set_rights(rights.unwrap_or_else(|| implied_rights(&board, variant)));
    let en_passant = fields.next_if(|field| !is_number(field)).filter(|&field| field != "-");
    let en_passant =
        en_passant.map(|field| Square::parse(field).ok_or_else(|| bad("en passant square", field)));
    let en_passant = en_passant.transpose()?;
    board.set_clock(parse_number("half-move clock", fields.next())?);
    let move_number = parse_number::<u32>("move number", fields.next())?.max(1);
    match fields.next() {
        Some(extra) => Err(FenError::ExtraField(excerpt(extra))),
        None => Ok(Setup { board, en_passant, move_number }),
    }
}

fn bad(field: &'static str, text: &str) -> FenError {
    FenError::BadField { field, text: excerpt(text) }
}

fn parse_number<T: FromStr + Default>(name: &'static str, field: Option<&str>) -> Result<T, FenError> {
    field.map_or(Ok(T::default()), |text| text.parse().map_err(|_| bad(name, text)))
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn parse_pieces(variant: Variant, field: &str) -> Result<Board, FenError> {
    let ranks = field.bytes().filter(|&byte| byte == b'/').count() + 1;
    if ranks != 8 {
        return Err(FenError::RankCount(ranks));
    }
    let mut board = Board::empty(variant);
    for (row, rank) in field.split('/').zip((0..8).rev()) {
        let wrong_length = || FenError::RankLength(rank + 1);
        let mut letters = row.chars().peekable();
        let mut file = 0u8;
        while let Some(letter) = letters.next() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file = file.saturating_add(gap as u8);
                continue;
            }
            let Some(kind) = kind_of(letter.to_ascii_uppercase(), variant) else {
                return Err(FenError::UnknownMan(letter));
            };
            let piece = Piece::new(color_of(letter), kind);
            let piece = if letters.next_if_eq(&'~').is_some() { piece.overloaded() } else { piece };
            board.put(piece, Square::new(file, rank).ok_or_else(wrong_length)?, &mut ());
            file += 1;
        }
        if file != 8 {
            return Err(wrong_length());
        }
    }
    Ok(board)
}

fn parse_rights(variant: Variant, field: &str) -> Result<RightSet, FenError> {
    let right = |letter: char| match (variant.settings().rights(), letter.to_ascii_uppercase()) {
        _ if !letter.is_ascii_alphabetic() => None,
        (Rights::None, _) => Some(RightSet::NONE),
        (Rights::Leap, _) => Some(RightSet::leap(color_of(letter))),
        (Rights::Castling, 'K' | 'H') => Some(RightSet::castling(color_of(letter), Wing::King)),
        (Rights::Castling, 'Q' | 'A') => Some(RightSet::castling(color_of(letter), Wing::Queen)),
        (Rights::Castling, _) => None,
    };
    let letters = if field == "-" { "" } else { field };
    let rights = letters.chars().try_fold(RightSet::NONE, |rights, letter| Some(rights.with(right(letter)?)));
    rights.ok_or_else(|| bad("set of rights", field))
}

/// Without a rights field nobody may castle, and a king on its starting square has its leap.
fn implied_rights(board: &Board, variant: Variant) -> RightSet {
    let home = Square::at(variant.settings().army.king_file(), 0);
    let is_home = |color| board.pieces(color, Kind::King).has(home.seen_by(color));
    let holders = Color::ALL.into_iter().filter(|&color| variant.has_leap() && is_home(color));
    holders.map(RightSet::leap).fold(RightSet::NONE, RightSet::with)
}

pub fn write(position: &Position) -> String {
    let board = position.board();
    let mut fen = String::with_capacity(USUAL_LENGTH);
    for rank in (0..8).rev() {
        let row: [_; 8] = std::array::from_fn(|file| board.piece_at(Square::at(file as u8, rank)));
        for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
            match run[0] {
                Some(piece) => fen.extend(piece.letters()),
                None => fen.push(char::from(b'0' + run.len() as u8)),
            }
        }
        fen.push(if rank == 0 { ' ' } else { '/' });
    }
    fen.push_str(if board.side() == Color::White { "w " } else { "b " });
    fen.extend(
        RIGHT_LETTERS.iter().filter(|&&(_, right)| board.rights().has(right)).map(|&(letter, _)| letter),
    );
    fen.push_str(if board.has_rights() { " " } else { "- " });
    match board.en_passant() {
        Some(square) => fen.extend([square.file_letter(), square.rank_digit()]),
        None => fen.push('-'),
    }
    let _ = write!(fen, " {} {}", board.clock(), position.move_number());
    fen
}
