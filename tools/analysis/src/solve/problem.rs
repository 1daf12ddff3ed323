//! Describes a problem: its position, its stipulation and its published solution.

use std::str::FromStr;

use dilaram_engine::internal::prove::{Aim, Prover};
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Game, Position, Turn, epd, pgn};
use dilaram_text::excerpt;

const MAX_PLIES_IN_LINE: usize = 400;
/// The opcodes that are used or checked under every stipulation.
const USED_OPCODES: [&str; 10] =
    ["id", "caption", "mark", "variant", "hmvc", "fmvn", "stipulation", "solutions", "bm", "am"];

/// The result that is claimed for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stipulation {
    Win,
    Mate,
    Draw,
    Loss,
    Mated,
}

impl Stipulation {
    const ALL: [Self; 5] = [Self::Win, Self::Mate, Self::Draw, Self::Loss, Self::Mated];

    pub(super) fn is_losing(self) -> bool {
        matches!(self, Self::Loss | Self::Mated)
    }

    fn is_mate_only(self) -> bool {
        matches!(self, Self::Mate | Self::Mated)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Mate => "mate",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::Mated => "mated",
        }
    }
}

impl FromStr for Stipulation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            format!(
                "unknown stipulation '{}'; choose from {names}, or give one such as #3, s#3 or h#2",
                excerpt(text)
            )
        })
    }
}

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub position: Position,
    pub stipulation: Stipulation,
    /// The stipulated length, if any, in the winner's moves.
    pub moves: Option<u32>,
    /// The number of keys that the composer intends, if it is stated.
    pub intended: Option<usize>,
    /// The published keys, if any. Each must do what is stipulated.
    pub keys: Vec<Turn>,
    /// The moves that must not be the key.
    pub avoided: Vec<Turn>,
    /// The published line, if any.
    pub line: Vec<Turn>,
    /// The opcodes and notes of its EPD line that nothing checks.
    pub unchecked: Vec<String>,
}

impl Problem {
    /// Makes a problem whose name is its FEN.
    pub fn new(position: Position, stipulation: Stipulation, moves: Option<u32>) -> Self {
        let (intended, keys, avoided, line, unchecked) = Default::default();
        Self { name: position.fen(), position, stipulation, moves, intended, keys, avoided, line, unchecked }
    }

    /// Reads an EPD record. `stipulation` and `moves` are the defaults for one that gives none.
    pub(super) fn from_epd(
        record: &epd::Record,
        name: String,
        stipulation: Stipulation,
        moves: Option<u32>,
    ) -> Result<Self, String> {
        let stipulation = stipulation_of(record, stipulation)?;
        let line_opcode = record.solution_opcode();
        let mut problem = Self {
            name,
            keys: record.best_turns.clone(),
            avoided: record.turns("am")?,
            unchecked: unchecked(record, |opcode| opcode == "dm" || Some(opcode) == line_opcode),
            ..Self::new(record.position, stipulation, record.direct_mate.or(record.mated_in).or(moves))
        };
        if stipulation.is_losing() && !(problem.keys.is_empty() && problem.avoided.is_empty()) {
            return Err("a side that loses has no key for bm or am to name".into());
        }
        if let Some((opcode, game)) = line_opcode.zip(record.solution()?) {
            problem.set_game(&game).map_err(|cause| format!("{opcode}: {cause}"))?;
        }
        Ok(problem)
    }

    pub(super) fn intending(self, intended: Option<usize>) -> Result<Self, String> {
        if intended.is_some() && self.stipulation.is_losing() {
            return Err("a side that loses has no solutions to count".into());
        }
        Ok(Self { intended, ..self })
    }

    /// The number of keys that a sound problem has.
    pub(super) fn intended_keys(&self) -> usize {
        self.intended.unwrap_or(self.keys.len().max(1))
    }

    /// Reads the published line.
    pub fn set_line(&mut self, moves: &str) -> Result<(), String> {
        self.set_game(&pgn::read_moves(self.position, moves)?)
    }

    fn set_game(&mut self, game: &Game) -> Result<(), String> {
        let mut plies = 0..game.turns().len();
        if plies.len() > MAX_PLIES_IN_LINE {
            return Err(format!("it has more than {MAX_PLIES_IN_LINE} plies"));
        }
        if let Some((ply, outcome)) = plies.find_map(|ply| Some((ply, game.part(0, ply).outcome()?))) {
            let turn = game.positions()[ply].numbered_line(&game.turns()[ply..=ply]);
            return Err(format!("{turn}: the game is already over ({outcome})"));
        }
        self.line = game.turns().to_vec();
        Ok(())
    }

    /// The win to prove or, for [`Stipulation::Draw`], to rule out.
    pub(super) fn aim(&self) -> Aim {
        let (side, stipulation) = (self.position.side_to_move(), self.stipulation);
        Aim {
            attacker: if matches!(stipulation, Stipulation::Win | Stipulation::Mate) { side } else { !side },
            mate_only: stipulation.is_mate_only(),
        }
    }

    /// Whether the side to move is the one that tries to win.
    pub(super) fn is_attacker_to_move(&self) -> bool {
        self.aim().attacker == self.position.side_to_move()
    }

    /// How many moves the attacker has left after `plies` have been played.
    pub(super) fn moves_after(&self, plies: usize) -> u32 {
        let made = (plies as u32 + u32::from(self.is_attacker_to_move())) / 2;
        self.moves.map_or(Prover::MAX_MOVES, |moves| moves.saturating_sub(made))
    }

    /// The moves that both `bm` and `am` name.
    pub(super) fn contradictions(&self) -> impl Iterator<Item = &Turn> {
        self.keys.iter().filter(|key| self.avoided.contains(key))
    }
}

/// The opcodes and notes of `record` that nothing checks.
pub(super) fn unchecked(record: &epd::Record, is_used: impl Fn(&str) -> bool) -> Vec<String> {
    let opcodes = record.opcodes().filter(|opcode| !USED_OPCODES.contains(opcode) && !is_used(opcode));
    opcodes.map(String::from).chain(record.notes().iter().cloned()).collect()
}

/// The stipulation of an EPD line. A negative length, as in `bm #-2`, says that the side to move loses.
fn stipulation_of(record: &epd::Record, default: Stipulation) -> Result<Stipulation, String> {
    let given: Option<Stipulation> = record.operand("stipulation").map(str::parse).transpose()?;
    let has_other_wins = record.position.variant().settings().has_other_wins();
    match (given, record.mated_in) {
        (Some(given), Some(moves)) if !given.is_losing() => Err(format!(
            "the length -{moves} says that the side to move loses, but the stipulation is '{}'",
            given.name()
        )),
        (Some(given), _) => Ok(given),
        (None, None) => Ok(default),
        (None, Some(_)) if has_other_wins && !default.is_mate_only() => Ok(Stipulation::Loss),
        (None, Some(_)) => Ok(Stipulation::Mated),
    }
}
