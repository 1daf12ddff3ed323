//! Describes one position to the page: its pieces, its marks, and every legal move with its effects.

use dilaram_diagram::{Fate, Marks, effects, kind_name};
use dilaram_movegen::internal::{Board, PositionExt, corners};
use dilaram_movegen::pgn::Verdict;
use dilaram_movegen::{Game, Kind, MoveError, Position, Reason, Square, Step, Turn};
use dilaram_text::excerpt;
use serde::{Serialize, Serializer};

use crate::describe;
use crate::error::Error;
use crate::premove::premoves;
use crate::score::WhiteScore;

/// A square that is sent as its name.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Square", type = "string"))]
struct Name(Square);

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    fen: String,
    #[cfg_attr(test, ts(type = "Color"))]
    side: &'static str,
    pieces: Vec<Piece>,
    /// The move that led here.
    played: Option<NamedTurn>,
    /// The move that was played, or the Transchess turn that is under way.
    last: Option<Action>,
    /// The same move with all of its rectangles, as a lesson shows it.
    lesson_marks: MarkLayers,
    choices: Vec<Choice>,
    /// What the other side may play in advance.
    premoves: Vec<Premove>,
    /// The pieces that are yet to be placed, the next one first.
    waiting: Vec<Name>,
    check: Option<Check>,
    outcome: Option<Ending>,
    /// The result if the side to move runs out of time.
    result_on_time: &'static str,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Piece {
    square: Name,
    #[cfg_attr(test, ts(type = "Color"))]
    color: &'static str,
    kind: &'static str,
    overloaded: bool,
    leap: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedTurn {
    pub turn: String,
    pub san: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Action {
    from: Name,
    to: Name,
    marks: MarkLayers,
    effects: Vec<Effect>,
    /// Empty if there is nothing to explain.
    description: String,
}

/// SVG elements, drawn from White's side on a board that is 800 units wide.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Marks"))]
pub struct MarkLayers {
    rectangles: String,
    arrows: String,
    badges: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Effect {
    /// The name of its badge.
    kind: &'static str,
    from: Name,
    to: Name,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Choice {
    #[serde(flatten)]
    action: Action,
    step: String,
    promotion: Option<&'static str>,
    is_leap: bool,
    ends_turn: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Premove {
    from: Name,
    to: Name,
    step: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Check {
    king: Name,
    marks: MarkLayers,
    description: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ending {
    result: &'static str,
    description: String,
    /// The rule that ended the game, for a notice that already says who won.
    reason: String,
    score: WhiteScore,
}

impl View {
    /// The end of `game`, after the steps `made` of a turn that is not yet whole.
    pub fn new(game: &Game, made: &[String], is_composed: bool) -> Result<Self, Error> {
        let position = game.position();
        let made = unfinished_turn(position, made)?;
        let (board, _) = position.walk(&made)?;
        let outcome = game
            .outcome()
            .filter(|end| !is_composed || end.winner.is_some() || end.reason == Reason::Stalemate);
        let previous = game.positions().iter().rev().nth(1).zip(game.turns().last());
        let played = previous.map(|(before, turn)| NamedTurn::new(before, turn)).transpose()?;
        let (before, steps, name) = match previous.filter(|_| made.is_empty()) {
            Some((before, turn)) => (before, turn.steps(), played.as_ref()),
            None => (position, &made[..], None),
        };
        let (mut last, mut lesson_marks) = (None, Marks::default());
        if !steps.is_empty() {
            last = Some(Action::played(before, steps, name)?);
            lesson_marks.preview(before, steps)?;
        }
        let steps = if outcome.is_some() { Vec::new() } else { position.next_steps(&made)? };
        let premoves = if outcome.is_none() && made.is_empty() { premoves(position)? } else { Vec::new() };
        let premove =
            |step: Step| Premove { from: Name(step.from()), to: Name(step.to()), step: step.to_string() };
        Ok(Self {
            fen: position.fen(),
            side: position.side_to_move().name(),
            pieces: pieces(position, &board),
            played,
            last,
            lesson_marks: lesson_marks.into(),
            choices: steps
                .into_iter()
                .map(|step| Choice::new(position, &made, step))
                .collect::<Result<_, _>>()?,
            premoves: premoves.into_iter().map(premove).collect(),
            waiting: board.waiting().into_iter().map(Name).collect(),
            check: (made.is_empty() && position.in_check()).then(|| Check::new(position)),
            outcome: outcome.map(|end| Ending {
                result: end.result(),
                description: describe::outcome(position, end),
                reason: describe::reason(position, end),
                score: end.into(),
            }),
            result_on_time: Verdict::of(position.winner_on_time(position.side_to_move())).as_str(),
        })
    }
}

fn unfinished_turn(position: &Position, texts: &[String]) -> Result<Vec<Step>, Error> {
    let mut steps = Vec::new();
    for text in texts {
        let step = position.next_steps(&steps)?.into_iter().find(|step| step.to_string() == *text);
        steps.push(step.ok_or_else(|| MoveError::Illegal(excerpt(text)))?);
    }
    if position.walk(&steps)?.0.side() != position.side_to_move() {
        return Err("these steps make a whole turn".into());
    }
    Ok(steps)
}

/// The pieces of `board`, which is that of `position` or of a turn begun there.
pub fn pieces(position: &Position, board: &Board) -> Vec<Piece> {
    let piece = |square| {
        let piece = board.piece_on(square);
        Piece {
            square: Name(square),
            color: piece.color().name(),
            kind: kind_name(piece.kind(), position.variant()),
            overloaded: piece.is_overloaded(),
            leap: piece.kind() == Kind::King && position.has_leap(piece.color()),
        }
    };
    board.occupied().into_iter().map(piece).collect()
}

impl NamedTurn {
    pub fn new(position: &Position, turn: &Turn) -> Result<Self, MoveError> {
        Ok(Self { turn: turn.to_string(), san: position.san(turn)? })
    }

    /// Names the moves of a line.
    pub fn line(position: &Position, turns: &[Turn]) -> Vec<Self> {
        let named = turns.iter().zip(position.san_line(turns));
        named.map(|(turn, san)| Self { turn: turn.to_string(), san }).collect()
    }
}

impl Action {
    fn new(step: Step, effects: &[dilaram_diagram::Effect], marks: Marks, description: String) -> Self {
        let effects =
            effects.iter().map(|e| Effect { kind: e.fate.name(), from: Name(e.from), to: Name(e.to) });
        let (from, to) = (Name(step.from()), Name(step.to()));
        Self { from, to, marks: marks.into(), effects: effects.collect(), description }
    }

    /// The move that `steps` begin with, and their effects so far.
    fn played(position: &Position, steps: &[Step], name: Option<&NamedTurn>) -> Result<Self, MoveError> {
        let mut marks = Marks::default();
        marks.played(position, steps)?;
        let description = describe::report(position, steps, name.map(|name| name.san.as_str()));
        Ok(Self::new(steps[0], &effects(position, steps)?, marks, description))
    }

    fn preview(position: &Position, step: Step) -> Result<Self, MoveError> {
        let mut marks = Marks::default();
        marks.preview(position, &[step])?;
        let co_squares = position.rectangles(step).into_iter().flat_map(corners).collect();
        Ok(Self::new(
            step,
            &effects(position, &[step])?,
            marks,
            describe::preview(position, step, co_squares),
        ))
    }

    fn placement(step: Step, kind: Kind) -> Self {
        let effect =
            dilaram_diagram::Effect { fate: Fate::Transported, kind, from: step.from(), to: step.to() };
        let mut marks = Marks::default();
        marks.effect(&effect);
        Self::new(step, &[effect], marks, String::new())
    }
}

impl Choice {
    fn new(position: &Position, made: &[Step], step: Step) -> Result<Self, MoveError> {
        let us = position.side_to_move();
        let (after, _) = position.walk(&[made, &[step]].concat())?;
        let action = if made.is_empty() {
            Action::preview(position, step)?
        } else {
            Action::placement(step, after.piece_on(step.to()).kind())
        };
        Ok(Self {
            action,
            step: step.to_string(),
            promotion: step.promotion().map(|kind| kind_name(kind, position.variant())),
            is_leap: position.has_leap(us) && !after.has_leap(us),
            ends_turn: after.side() != us,
        })
    }
}

impl From<Marks> for MarkLayers {
    fn from(marks: Marks) -> Self {
        Self { rectangles: marks.rectangles, arrows: marks.arrows, badges: marks.badges }
    }
}

impl Check {
    fn new(position: &Position) -> Self {
        let mut marks = Marks::default();
        marks.threats(position);
        marks.check(position);
        let king = Name(position.king(position.side_to_move()));
        let description = format!("Check: {}.", position.check_reason().unwrap_or_default());
        Self { king, marks: marks.into(), description }
    }
}
