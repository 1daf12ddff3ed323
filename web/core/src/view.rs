//! All that the page shows of one position, and all that the user may do in it.

use dilaram_diagram::{Fate, kind_name};
use dilaram_movegen::internal::{Board, PositionExt, corners};
use dilaram_movegen::pgn::Verdict;
use dilaram_movegen::{Game, Kind, MoveError, Position, Square, Step, Turn};
use dilaram_text::excerpt;
use serde::{Serialize, Serializer};

use crate::refusal::Refusal;
use crate::score::WhiteScore;
use crate::story;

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
    men: Vec<Man>,
    /// The turn that led here.
    played: Option<NamedTurn>,
    /// The turn that was played, or the one that is under way.
    last: Option<Action>,
    choices: Vec<Choice>,
    /// The men that are yet to be placed, the next one first.
    waiting: Vec<Name>,
    check: Option<Check>,
    outcome: Option<Ending>,
    /// The result if the side to move runs out of time.
    result_on_time: &'static str,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Man {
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
    rectangles: Vec<Rectangle>,
    effects: Vec<Effect>,
    /// Empty if there is nothing to explain.
    story: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Rectangle {
    man: Name,
    partner: Name,
    co_squares: [Name; 2],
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
struct Check {
    king: Name,
    /// One that does not end on the king's square is a threat of an effect.
    threats: Vec<Threat>,
    story: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Threat {
    from: Name,
    to: Name,
    rectangles: Vec<Rectangle>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ending {
    result: &'static str,
    story: String,
    score: WhiteScore,
}

impl View {
    /// The end of `game`, after the steps `made` of a turn that is not yet whole.
    pub fn new(game: &Game, made: &[String]) -> Result<Self, Refusal> {
        let position = game.position();
        let made = unfinished_turn(position, made)?;
        let (board, _) = position.walk(&made)?;
        let outcome = game.outcome();
        let previous = game.positions().iter().rev().nth(1).zip(game.turns().last());
        let played = previous.map(|(before, turn)| NamedTurn::new(before, turn)).transpose()?;
        let last = match previous.filter(|_| made.is_empty()) {
            Some((before, turn)) => Action::made(before, turn.steps(), played.as_ref())?,
            None => Action::made(position, &made, None)?,
        };
        let steps = if outcome.is_some() { Vec::new() } else { position.next_steps(&made)? };
        Ok(Self {
            fen: position.fen(),
            side: position.side_to_move().name(),
            men: men(position, &board),
            played,
            last,
            choices: steps
                .into_iter()
                .map(|step| Choice::new(position, &made, step))
                .collect::<Result<_, _>>()?,
            waiting: board.waiting().into_iter().map(Name).collect(),
            check: (made.is_empty() && position.in_check()).then(|| Check::new(position)),
            outcome: outcome.map(|end| Ending {
                result: end.result(),
                story: end.to_string(),
                score: end.into(),
            }),
            result_on_time: Verdict::of(position.winner_on_time(position.side_to_move())).as_str(),
        })
    }
}

fn unfinished_turn(position: &Position, texts: &[String]) -> Result<Vec<Step>, Refusal> {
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

/// The men of `board`, which is that of `position` or of a turn begun there.
pub fn men(position: &Position, board: &Board) -> Vec<Man> {
    let man = |square| {
        let piece = board.piece_on(square);
        Man {
            square: Name(square),
            color: piece.color().name(),
            kind: kind_name(piece.kind(), position.variant()),
            overloaded: piece.is_overloaded(),
            leap: piece.kind() == Kind::King && position.has_leap(piece.color()),
        }
    };
    board.occupied().into_iter().map(man).collect()
}

impl NamedTurn {
    pub fn new(position: &Position, turn: &Turn) -> Result<Self, MoveError> {
        Ok(Self { turn: turn.to_string(), san: position.san(turn)? })
    }

    /// Of turns that follow one another.
    pub fn line(position: &Position, turns: &[Turn]) -> Vec<Self> {
        let named = turns.iter().zip(position.san_line(turns));
        named.map(|(turn, san)| Self { turn: turn.to_string(), san }).collect()
    }
}

impl Action {
    /// The move that `steps` begin with, and their effects so far.
    fn new(position: &Position, steps: &[Step], story: String) -> Result<Self, MoveError> {
        let (board, affected) = position.walk(steps)?;
        let effect = |fate: Fate, from, to| Effect { kind: fate.name(), from: Name(from), to: Name(to) };
        let done = affected.iter().map(|man| effect(Fate::of(man), man.from, man.to));
        let due = board.waiting().into_iter().map(|square| effect(Fate::Transported, square, square));
        Ok(Self {
            from: Name(steps[0].from()),
            to: Name(steps[0].to()),
            rectangles: position.rectangles(steps[0]).into_iter().map(Rectangle::new).collect(),
            effects: done.chain(due).collect(),
            story,
        })
    }

    fn made(
        position: &Position,
        steps: &[Step],
        name: Option<&NamedTurn>,
    ) -> Result<Option<Self>, MoveError> {
        let story = || story::report(position, steps, name.map(|name| name.san.as_str()));
        (!steps.is_empty()).then(|| Self::new(position, steps, story())).transpose()
    }

    fn placement(step: Step) -> Self {
        let (from, to) = (Name(step.from()), Name(step.to()));
        let effects = vec![Effect { kind: Fate::Transported.name(), from, to }];
        Self { from, to, rectangles: Vec::new(), effects, story: String::new() }
    }
}

impl Choice {
    fn new(position: &Position, made: &[Step], step: Step) -> Result<Self, MoveError> {
        let us = position.side_to_move();
        let (after, _) = position.walk(&[made, &[step]].concat())?;
        let action = if made.is_empty() {
            let co_squares = position.rectangles(step).into_iter().flat_map(corners).collect();
            Action::new(position, &[step], story::preview(position, step, co_squares))?
        } else {
            Action::placement(step)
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

impl Rectangle {
    fn new((man, partner): (Square, Square)) -> Self {
        Self { man: Name(man), partner: Name(partner), co_squares: corners((man, partner)).map(Name) }
    }
}

impl Check {
    fn new(position: &Position) -> Self {
        let king = position.board().king(position.side_to_move());
        let checks = position.checks();
        let threat = |&step: &Step| {
            let rectangles = position.threat_rectangles(step).into_iter().map(Rectangle::new).collect();
            Threat { from: Name(step.from()), to: Name(step.to()), rectangles }
        };
        let threats = checks.iter().map(threat).collect();
        Self { king: Name(king), threats, story: story::check(position, &checks) }
    }
}
