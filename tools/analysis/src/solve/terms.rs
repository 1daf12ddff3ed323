//! Reads what a problem asks for, from options or from EPD, and chooses the solver for it.

use dilaram_engine::internal::composed::{Conditions, Goal, MatingPiece, Play, Stipulation as Short, Task};
use dilaram_movegen::{Color, Family, Kind, Position, Square, epd};
use dilaram_text::excerpt;

use super::problem::unchecked;
use super::{Problem, Stipulation, composed};

/// What is asked of a position, as the user wrote it. For an EPD record these are the defaults.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// A word such as `win`, which is the default, or a short form such as `h#2`.
    pub stipulation: Option<String>,
    /// The length, for a word or for a short form that has none, such as `#`.
    pub moves: Option<u32>,
    /// How many solutions the composer intends.
    pub solutions: Option<usize>,
    /// A piece's letter, or the square on which the piece starts.
    pub mate_with: Option<String>,
    pub mate_on: Option<String>,
    /// Squares, separated by spaces or commas.
    pub uncapturable: Option<String>,
}

pub enum AnyProblem {
    /// A win or a draw by the full rules of the game, for the prover.
    Study(Problem),
    Composed(composed::Problem),
}

impl AnyProblem {
    /// Makes a problem whose name is its FEN.
    pub fn new(position: Position, terms: &Terms) -> Result<Self, String> {
        Ok(match terms.short_form()? {
            Some(stipulation) => Self::Composed(terms.composed(position, stipulation)?),
            None => {
                Self::Study(Problem::new(position, terms.word()?, terms.moves).intending(terms.intended()?)?)
            }
        })
    }

    /// Reads a line of `file`.
    pub fn from_epd(record: &epd::Record, file: &str, defaults: &Terms) -> Result<Self, String> {
        let read = || {
            record.check_spelling()?;
            let id = record.operand("id").filter(|id| !id.is_empty());
            let name = id.map_or_else(|| format!("{file}:{}", record.line), str::to_owned);
            let (mut terms, uses_dm) = defaults.overridden_by(record);
            if let Some(count) = record.operand("solutions") {
                let count = count
                    .trim()
                    .parse()
                    .map_err(|_| format!("solutions: '{}' is not a number", excerpt(count)));
                terms.solutions = Some(count?);
            }
            let Some(stipulation) = terms.short_form()? else {
                // A word in the record overrides a default that is no word.
                let default = defaults.word().unwrap_or(Stipulation::Win);
                let problem = Problem::from_epd(record, name, default, defaults.moves)?;
                return Ok(Self::Study(problem.intending(terms.intended()?)?));
            };
            if let Some(moves) = record.mated_in {
                return Err(format!(
                    "the length -{moves} says that the side to move loses, but the stipulation is {stipulation}"
                ));
            }
            if stipulation.play.is_forced() && !record.best_turns.is_empty() {
                terms.solutions.get_or_insert(record.best_turns.len());
            }
            let is_used =
                |opcode: &str| opcode == "dm" && uses_dm || Terms::CONDITION_OPCODES.contains(&opcode);
            Ok(Self::Composed(composed::Problem {
                name,
                keys: record.best_turns.clone(),
                avoided: record.turns("am")?,
                unchecked: unchecked(record, is_used),
                ..terms.composed(record.position, stipulation)?
            }))
        };
        read().map_err(|cause: String| format!("line {}: {cause}", record.line))
    }

    pub fn position(&self) -> Position {
        match self {
            Self::Study(problem) => problem.position,
            Self::Composed(problem) => problem.task.position,
        }
    }
}

impl Terms {
    pub const CONDITION_OPCODES: [&str; 3] = ["mate_with", "mate_on", "uncapturable"];

    /// Fails if the stipulation could not be read whatever length a record gave it.
    pub fn check_stipulation(&self) -> Result<(), String> {
        match self.stipulation.as_deref() {
            Some(text) if lacks_length(text) => parse_short(text, Some(1)).map(drop),
            Some(text) if is_short(text) => parse_short(text, self.moves).map(drop),
            _ => self.word().map(drop),
        }
    }

    /// The side that begins by convention: Black in a helpmate, and White otherwise. Half a move changes that.
    /// It also knows forms that cannot be solved here, such as `h#2*` and `h==3`.
    pub fn first_side(&self) -> Color {
        let text = self.stipulation.as_deref().unwrap_or_default().to_lowercase();
        let Some((play, length)) = text.split_once(is_aim) else { return Color::White };
        let is_help = play.trim_end_matches(|c: char| !c.is_alphabetic()).ends_with('h');
        let halves = length.trim_start_matches(|c: char| is_aim(c) || c.is_ascii_digit() || c == ' ');
        let has_half_move = match text.parse::<Short>() {
            Ok(short) => short.has_half_move,
            Err(_) => [".5", ",5", "½"].iter().any(|half| halves.starts_with(half)),
        };
        if is_help != has_half_move { Color::Black } else { Color::White }
    }

    /// Whether the stipulation is a word or has an aim such as `#`, so that it says which side begins.
    pub fn knows_first_side(&self) -> bool {
        self.word().is_ok() || self.stipulation.as_deref().is_some_and(is_short)
    }

    /// The terms of `record`, and whether they have taken its `dm`.
    fn overridden_by(&self, record: &epd::Record) -> (Self, bool) {
        let own =
            |opcode, default: &Option<String>| record.operand(opcode).map(String::from).or(default.clone());
        let [mate_with, mate_on, uncapturable] = Self::CONDITION_OPCODES;
        let mut terms = Self {
            stipulation: own("stipulation", &self.stipulation),
            moves: record.direct_mate.or(self.moves),
            solutions: self.solutions,
            mate_with: own(mate_with, &self.mate_with),
            mate_on: own(mate_on, &self.mate_on),
            uncapturable: own(uncapturable, &self.uncapturable),
        };
        let Some(short) = terms.stipulation.as_deref().and_then(|text| text.parse::<Short>().ok()) else {
            return (terms, true);
        };
        // `dm` must agree with the record's own stipulation. It overrides the length of a default direct mate.
        let is_own = record.operand("stipulation").is_some();
        let uses_dm = is_own || short.play == Play::Direct;
        terms.moves = record.direct_mate.filter(|_| uses_dm);
        if terms.moves.is_some() && !is_own {
            terms.stipulation = Some(short.to_string().trim_end_matches(|c: char| c.is_ascii_digit()).into());
        }
        (terms, uses_dm)
    }

    fn intended(&self) -> Result<Option<usize>, String> {
        match self.solutions {
            Some(0) => Err("at least one solution must be intended".into()),
            count => Ok(count),
        }
    }

    fn word(&self) -> Result<Stipulation, String> {
        self.stipulation.as_deref().map_or(Ok(Stipulation::Win), |text| text.trim().parse())
    }

    /// The stipulation, unless it is a word for the prover. With a condition, `mate` stands for `#`.
    fn short_form(&self) -> Result<Option<Short>, String> {
        let has_condition = self.mate_with.is_some() || self.mate_on.is_some() || self.uncapturable.is_some();
        match self.stipulation.as_deref() {
            Some(text) if is_short(text) => parse_short(text, self.moves).map(Some),
            _ if !has_condition => Ok(None),
            Some(_) if self.word()? != Stipulation::Mate => {
                Err(format!("a condition needs a stipulation such as #3, not '{}'", self.word()?.name()))
            }
            _ if self.moves.is_none() => {
                Err("a condition needs a stipulation with a length, such as #3".into())
            }
            _ => parse_short("#", self.moves).map(Some),
        }
    }

    fn composed(&self, position: Position, stipulation: Short) -> Result<composed::Problem, String> {
        let mater = !stipulation.victim(position.side_to_move());
        let mate_with = self.mate_with.as_deref().map(|text| mating_piece(text, &position)).transpose();
        let mate_with = mate_with.map_err(|cause| format!("the mating piece: {cause}"))?;
        if mate_with.is_some() && stipulation.goal != Goal::Mate {
            return Err(format!("a mating piece is named, but {stipulation} need not end in mate"));
        }
        if let Some(MatingPiece::On(square)) = mate_with
            && position.variant().family() != Family::CoChess
            && position.piece_at(square).is_some_and(|piece| piece.color() != mater)
        {
            return Err(format!("the mating piece on {square} is {}'s, but {mater} mates", !mater));
        }
        let mate_on = self.mate_on.as_deref().map(square).transpose();
        let words = self
            .uncapturable
            .iter()
            .flat_map(|text| text.split([' ', '\t', ',']))
            .filter(|word| !word.is_empty());
        let uncapturable: Result<_, _> = words.map(|word| occupied_square(word, &position)).collect();
        let conditions = Conditions {
            mate_with,
            mate_on: mate_on.map_err(|cause| format!("the mating square: {cause}"))?,
            uncapturable: uncapturable.map_err(|cause| format!("the uncapturable pieces: {cause}"))?,
        };
        let intended = self.intended()?.unwrap_or(1);
        let (keys, avoided, unchecked) = Default::default();
        let task = Task { position, stipulation, conditions };
        Ok(composed::Problem { name: position.fen(), task, intended, keys, avoided, unchecked })
    }
}

fn is_aim(sign: char) -> bool {
    sign == '=' || Short::MATE_SIGNS.contains(&sign)
}

fn is_short(text: &str) -> bool {
    text.contains(is_aim)
}

fn lacks_length(text: &str) -> bool {
    text.trim_end().ends_with(is_aim) && !text.contains(|c: char| c.is_ascii_digit() || c == '½')
}

fn parse_short(text: &str, moves: Option<u32>) -> Result<Short, String> {
    let bad = |cause: &str| format!("bad stipulation '{}': {cause}", excerpt(text));
    let whole = moves.filter(|_| lacks_length(text)).map_or(text.into(), |moves| format!("{text}{moves}"));
    let stipulation: Short = whole.parse().map_err(bad)?;
    match moves.filter(|&moves| moves != u32::from(stipulation.moves)) {
        Some(moves) => Err(bad(&format!("the length is also given as {moves}"))),
        None => Ok(stipulation),
    }
}

fn square(text: &str) -> Result<Square, String> {
    Square::parse(&text.trim().to_ascii_lowercase())
        .ok_or_else(|| format!("'{}' is not a square", excerpt(text)))
}

/// Reads a square that holds a piece, which may be named before it, as in `Pc3`.
fn occupied_square(text: &str, position: &Position) -> Result<Square, String> {
    let (name, place) = text.split_at_checked(text.len().saturating_sub(2)).unwrap_or(("", text));
    let square = square(place).or_else(|_| square(text))?;
    let piece = position.piece_at(square).ok_or_else(|| format!("{square} is empty"))?;
    if !name.is_empty() && kind(name, position) != Some(piece.kind()) {
        return Err(format!("the piece on {square} is not '{}'", excerpt(name)));
    }
    Ok(square)
}

fn mating_piece(text: &str, position: &Position) -> Result<MatingPiece, String> {
    let text = text.trim();
    if text.ends_with(|c: char| c.is_ascii_digit()) {
        return occupied_square(text, position).map(MatingPiece::On);
    }
    let unknown = || format!("'{}' is neither a piece, such as P or knight, nor a square", excerpt(text));
    kind(text, position).map(MatingPiece::Any).ok_or_else(unknown)
}

/// Reads a piece's letter or name, in any letter case.
fn kind(text: &str, position: &Position) -> Option<Kind> {
    let is_ancient = position.variant().family() == Family::Ancient;
    Some(match text.to_ascii_lowercase().as_str() {
        "p" | "pawn" => Kind::Pawn,
        "n" | "s" | "knight" => Kind::Knight,
        "b" | "bishop" => Kind::Bishop,
        "a" | "e" | "alfil" | "elephant" if is_ancient => Kind::Bishop,
        "r" | "rook" => Kind::Rook,
        "q" | "queen" => Kind::Queen,
        "f" | "ferz" if is_ancient => Kind::Queen,
        "k" | "king" => Kind::King,
        _ => return None,
    })
}
