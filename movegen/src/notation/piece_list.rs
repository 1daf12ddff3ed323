//! Reads a position that is given as lists of pieces: `white Kd1 Rb7 Pc3 black Kd5 Ne5`.

use super::{fen, kind_of};
use crate::{Color, FenError, Kind, Piece, Position, Setup, Square, Variant, Wing};
use dilaram_text::{DASHES, excerpt};

const FIGURINES: [&str; 2] = ["♙♘♗♖♕♔", "♟♞♝♜♛♚"];

impl Position {
    /// Reads a FEN or lists of pieces, for text that people type. With lists White is to move, unless they
    /// say otherwise.
    ///
    /// ```
    /// use dilaram_movegen::{Position, Variant};
    ///
    /// let position = Position::parse(Variant::Shatranj, "white Kd1 Rb7 Pc3 black Kd5 Ne5")?;
    /// assert_eq!(position.fen(), "8/1R6/8/3kn3/8/2P5/8/3K4 w - - 0 1");
    /// # Ok::<(), dilaram_movegen::FenError>(())
    /// ```
    pub fn parse(variant: Variant, text: &str) -> Result<Self, FenError> {
        Setup::parse(variant, text, Color::White)?.position()
    }
}

impl Setup {
    /// Reads a FEN or lists of pieces, and does not validate the position. `first` is to move if lists do
    /// not say who is. As composers assume, a king and a rook that are listed at home may castle or leap.
    pub fn parse(variant: Variant, text: &str, first: Color) -> Result<Self, FenError> {
        if Self::is_piece_list(text) { parse(variant, text, first) } else { fen::parse(variant, text) }
    }

    pub fn variant(&self) -> Variant {
        self.board.variant()
    }

    pub fn side_to_move(&self) -> Color {
        self.board.side()
    }

    /// Whether [`Setup::parse`] reads `text` as lists of pieces and not as a FEN.
    pub fn is_piece_list(text: &str) -> bool {
        let has_ranks = text.split_whitespace().next().is_some_and(|field| field.matches('/').count() > 1);
        let begins_list =
            |word: &str| word == "pieces" || heading(word).is_some() || split_squares(word).is_some();
        // A list in another language has other headings, but most often a K for the king.
        let is_king =
            |word: &String| !text.contains('/') && split_squares(word).is_some_and(|(name, _)| name == "k");
        let words = words(&text.to_lowercase());
        !has_ranks && (words.first().is_some_and(|word| begins_list(word)) || words.iter().any(is_king))
    }
}

/// One piece as it was written.
struct Entry {
    color: Color,
    /// `None` for a square that stands alone.
    kind: Option<Kind>,
    square: Square,
    is_overloaded: bool,
}

/// What the words of the lists say.
#[derive(Default)]
struct Lists {
    entries: Vec<Entry>,
    side: Option<Color>,
    /// The numbers of pieces that are claimed, as in `(3+2)`.
    counts: Vec<(Color, usize)>,
}

fn parse(variant: Variant, text: &str, first: Color) -> Result<Setup, FenError> {
    let Lists { entries, side, counts } = read_words(variant, &words(text))?;
    let mut setup = Setup::new(variant);
    for (index, &Entry { color, square, is_overloaded, .. }) in entries.iter().enumerate() {
        if setup.piece_at(square).is_some() {
            return Err(FenError::SquareListedTwice(square));
        }
        let piece = Piece::new(color, kind_at(&entries, index)?);
        setup.put(square, if is_overloaded { piece.overloaded() } else { piece });
    }
    for (color, claimed) in counts {
        let listed = entries.iter().filter(|entry| entry.color == color).count();
        if listed != claimed {
            return Err(FenError::WrongCount { color, claimed, listed });
        }
    }
    for color in Color::ALL {
        // Validation drops the rights to castle that the pieces contradict.
        for wing in Wing::ALL {
            setup.set_castling(color, wing, true);
        }
        let home = setup.piece_at(Square::at(4, 0).seen_by(color));
        setup.set_leap(color, home == Some(Piece::new(color, Kind::King)));
    }
    setup.set_side_to_move(side.unwrap_or(first));
    Ok(setup)
}

/// A square that stands alone is a pawn in `Kd1, Rb7, c3`, but a second rook in `Kd1, Rb7, c3, Pa2`.
fn kind_at(entries: &[Entry], index: usize) -> Result<Kind, FenError> {
    let Entry { color, kind, square, .. } = entries[index];
    let names_pawn = |entry: &Entry| entry.kind == Some(Kind::Pawn);
    let same_side = entries[..index].iter().rev().take_while(|entry| entry.color == color);
    match (kind, same_side.filter_map(|entry| entry.kind).next()) {
        (Some(kind), _) => Ok(kind),
        (None, None | Some(Kind::Pawn | Kind::King)) => Ok(Kind::Pawn),
        (None, Some(last)) if entries[index..].iter().any(|it| it.color == color && names_pawn(it)) => {
            Ok(last)
        }
        (None, Some(last)) if entries.iter().any(names_pawn) => {
            Err(FenError::UnclearPiece { square, letter: last.letter() })
        }
        (None, Some(_)) => Ok(Kind::Pawn),
    }
}

fn words(text: &str) -> Vec<String> {
    let spaced = text.replace(DASHES, "-").replace(['-', '/'], " - ");
    let sums_joined = spaced.split('+').map(str::trim).collect::<Vec<_>>().join("+");
    let is_gap = |c: char| c.is_whitespace() || ",;:.()[]\u{feff}".contains(c);
    sums_joined.split(is_gap).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn heading(word: &str) -> Option<Color> {
    match word {
        "white" | "whi" | "w" => Some(Color::White),
        "black" | "bla" | "b" => Some(Color::Black),
        _ => None,
    }
}

fn read_words(variant: Variant, written: &[String]) -> Result<Lists, FenError> {
    let lower: Vec<String> = written.iter().map(|word| word.to_lowercase()).collect();
    let words: Vec<&str> = lower.iter().map(String::as_str).collect();
    // In `Kd1 Rb7 - Kd5` the dash parts White's pieces from Black's.
    let is_parted = words.iter().filter(|&&word| word == "-").count() == 1
        && words.iter().take_while(|&&word| word != "-").all(|word| heading(word).is_none());
    let (mut lists, mut current) = (Lists::default(), is_parted.then_some(Color::White));
    let mut index = 0;
    while let Some(&word) = words.get(index) {
        let unknown = || FenError::UnknownInList(excerpt(&written[index]));
        let mut length = 1;
        if let Some((color, phrase)) = side_to_move(&words[index..]) {
            if lists.side.replace(color).is_some_and(|other| other != color) {
                return Err(FenError::BothToMove);
            }
            length = phrase;
        } else if let Some(color) = heading(word) {
            // Unless it pairs with a `W`, a lone `B` may be a bishop that a space has parted from its square.
            let headings = |letter| words.iter().rev().skip(1).filter(|&&word| word == letter).count();
            if word == "b" && (headings("w"), headings("b")) != (1, 1) {
                return Err(unknown());
            }
            current = Some(color);
        } else if word == "-" && is_parted {
            current = Some(Color::Black);
        } else if let Some((white, black)) = word.split_once('+') {
            for (color, count) in Color::ALL.into_iter().zip([white, black]) {
                lists.counts.push((color, count.parse().map_err(|_| unknown())?));
            }
        } else if let Some(count) = current.zip(word.parse().ok()) {
            lists.counts.push(count);
        } else if !matches!(word, "-" | "pieces" | "and") {
            let (name, squares) = split_squares(word).ok_or_else(unknown)?;
            let (color, kind) = piece_named(variant, name.trim_end_matches('~')).ok_or_else(unknown)?;
            let last = lists.entries.last().filter(|_| kind.is_none()).map(|entry| entry.color);
            // Under a heading, print uses the same figurines for both sides.
            let color = if name.starts_with(|c: char| !c.is_ascii()) { current.or(color) } else { color };
            let color =
                color.or(current).or(last).ok_or_else(|| FenError::NoColor(excerpt(&written[index])))?;
            lists.entries.extend(squares.into_iter().map(|(square, is_marked)| Entry {
                color,
                kind,
                square,
                is_overloaded: is_marked || name.ends_with('~'),
            }));
        }
        index += length;
    }
    Ok(lists)
}

/// The side that a phrase such as `Black to move` names at the start of `words`, and the phrase's length.
fn side_to_move(words: &[&str]) -> Option<(Color, usize)> {
    let length = match words {
        [_, "to", "move" | "play", ..] => 3,
        [_, "moves" | "plays" | "begins" | "starts", ..] => 2,
        ["w" | "b"] => 1,
        _ => return None,
    };
    Some((heading(words[0])?, length))
}

/// Splits `pa2b2~` into the piece's name and its squares, each with whether a `~` follows it.
fn split_squares(word: &str) -> Option<(&str, Vec<(Square, bool)>)> {
    let first_file = word.find(|c: char| c.is_ascii_digit())?.checked_sub(1)?;
    let (name, mut rest) = word.split_at_checked(first_file)?;
    let mut squares = Vec::new();
    while !rest.is_empty() {
        let (square, after) = rest.split_at_checked(2)?;
        squares.push((Square::parse(square)?, after.starts_with('~')));
        rest = after.strip_prefix('~').unwrap_or(after);
    }
    Some((name, squares))
}

/// The colour and the kind that a name in lower case gives: both for `wk`, and neither if it is empty.
fn piece_named(variant: Variant, name: &str) -> Option<(Option<Color>, Option<Kind>)> {
    let kind = |letters: &str| match letters.chars().collect::<Vec<_>>()[..] {
        ['s'] => Some(Kind::Knight),
        // FE and AL are what problemists call the ferz and the alfil.
        [letter] | [letter @ 'f', 'e'] | [letter @ 'a', 'l'] => kind_of(letter.to_ascii_uppercase(), variant),
        _ => None,
    };
    let figurine = Color::ALL.into_iter().zip(FIGURINES).find_map(|(color, figurines)| {
        let found = figurines.chars().zip(Kind::ALL).find(|(figurine, _)| name.chars().eq([*figurine]));
        found.map(|(_, kind)| (Some(color), Some(kind)))
    });
    if name.is_empty() || kind(name).is_some() {
        return Some((None, kind(name)));
    }
    figurine.or_else(|| {
        let (color, letters) = name.split_at_checked(1)?;
        Some((Some(heading(color)?), Some(kind(letters)?)))
    })
}
