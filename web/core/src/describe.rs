//! Puts into words what a move does, and why a game has ended.

use dilaram_diagram::{Effect, effects, kind_name};
use dilaram_movegen::internal::{PositionExt, VariantExt};
use dilaram_movegen::{Outcome, Position, Reason, Square, Step};
use dilaram_text::joined;

/// What a move, or the first steps of one, does besides moving a piece: `converts the queen on a5`.
fn consequences(position: &Position, steps: &[Step]) -> Vec<String> {
    let (Ok((after, _)), Ok(effects)) = (position.walk(steps), effects(position, steps)) else {
        return Vec::new();
    };
    let us = position.side_to_move();
    let mut phrases = Vec::new();
    for color in [us, !us].into_iter().filter(|&color| position.has_leap(color) && !after.has_leap(color)) {
        phrases.push(if color == us {
            "spends the king's leap".into()
        } else {
            format!("costs {color} the leap")
        });
    }
    let mut last_fate = None;
    for Effect { fate, kind, from, to } in effects {
        let verb = if last_fate.replace(fate) == Some(fate) { "" } else { fate.verb() };
        let place = if from == to { format!("on {from}") } else { format!("from {from} to {to}") };
        phrases.push(format!("{verb} the {} {place}", kind_name(kind, position.variant())).trim().into());
    }
    phrases
}

/// Describes a move that is being considered. It is empty if it does nothing but move.
pub fn preview(position: &Position, step: Step, mut co_squares: Vec<Square>) -> String {
    co_squares.sort();
    co_squares.dedup();
    let co_squares: Vec<_> = co_squares.iter().map(Square::to_string).collect();
    match consequences(position, &[step]) {
        effects if !effects.is_empty() => format!("This move {}.", listed(&effects)),
        _ if co_squares.is_empty() => String::new(),
        _ => format!("The co-squares are {}. No piece is affected.", listed(&co_squares)),
    }
}

/// Describes a move that has been played or begun.
pub fn report(position: &Position, steps: &[Step], san: Option<&str>) -> String {
    let (side, effects) = (position.side_to_move(), consequences(position, steps));
    match san.and_then(|san| san.split('/').next()) {
        Some(name) if effects.is_empty() => format!("{side} played {name}."),
        Some(name) => format!("{side}'s {name} {}.", listed(&effects)),
        None => format!("This move {}.", listed(&effects)),
    }
}

/// The result and its cause in one phrase.
pub fn outcome(position: &Position, outcome: Outcome) -> String {
    match outcome.reason {
        Reason::InsufficientMaterial | Reason::MoveClock => format!("Draw. {}", reason(position, outcome)),
        _ => outcome.to_string(),
    }
}

/// Why the game is over, in a player's words.
pub fn reason(position: &Position, outcome: Outcome) -> String {
    match (outcome.reason, outcome.winner) {
        (Reason::Checkmate, _) => "Checkmate".into(),
        (Reason::Stalemate, _) => format!("Stalemate: {} has no legal move", position.side_to_move()),
        (Reason::BareKing, Some(winner)) => format!("{}'s king is bare", !winner),
        (Reason::InsufficientMaterial, _) if position.pieces().count() == 2 => "Both kings are bare".into(),
        (Reason::InsufficientMaterial, _) => "Too few pieces are left to win".into(),
        (Reason::MoveClock, _) => position.variant().settings().move_count_rule(),
        (Reason::Repetition, _) => "The same position came up three times".into(),
        _ => outcome.to_string(),
    }
}

fn listed(items: &[String]) -> String {
    joined(items, "and")
}
