//! Puts into words what a move does and why a king is in check.

use dilaram_diagram::{Fate, kind_name};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Kind, Position, Square, Step};

/// What a turn, or the first steps of one, does besides moving a man: `converts the queen on a5`.
fn deeds(position: &Position, steps: &[Step]) -> Vec<String> {
    let Ok((after, affected)) = position.walk(steps) else { return Vec::new() };
    let us = position.side_to_move();
    let mut deeds = Vec::new();
    for color in [us, !us].into_iter().filter(|&color| position.has_leap(color) && !after.has_leap(color)) {
        deeds.push(if color == us {
            "spends the king's leap".into()
        } else {
            format!("costs {color} the leap")
        });
    }
    let done = affected.iter().map(|man| (Fate::of(man), man.before, man.from, man.to));
    let due =
        after.waiting().into_iter().map(|square| (Fate::Transported, after.piece_on(square), square, square));
    let mut last_fate = None;
    for (fate, man, from, to) in done.chain(due) {
        let verb = if last_fate.replace(fate) == Some(fate) { "" } else { fate.verb() };
        let place = if from == to { format!("on {from}") } else { format!("from {from} to {to}") };
        deeds.push(format!("{verb} the {} {place}", kind_name(man.kind(), position.variant())).trim().into());
    }
    deeds
}

/// Of a move that is being considered. Empty if it does nothing but move.
pub fn preview(position: &Position, step: Step, mut co_squares: Vec<Square>) -> String {
    co_squares.sort();
    co_squares.dedup();
    let co_squares: Vec<_> = co_squares.iter().map(Square::to_string).collect();
    match deeds(position, &[step]) {
        deeds if !deeds.is_empty() => format!("This move {}.", listed(&deeds)),
        _ if co_squares.is_empty() => String::new(),
        _ => format!("The co-squares are {}. No man is affected.", listed(&co_squares)),
    }
}

/// Of a turn that has been played, or begun.
pub fn report(position: &Position, steps: &[Step], san: Option<&str>) -> String {
    let (side, deeds) = (position.side_to_move(), deeds(position, steps));
    match san.and_then(|san| san.split('/').next()) {
        Some(name) if deeds.is_empty() => format!("{side} played {name}."),
        Some(name) => format!("{side}'s {name} {}.", listed(&deeds)),
        None => format!("This move {}.", listed(&deeds)),
    }
}

pub fn check(position: &Position, threats: &[Step]) -> String {
    let king = position.board().king(position.side_to_move());
    let reason = |threats: &[Step]| {
        let (from, kind) = (threats[0].from(), position.board().piece_on(threats[0].from()).kind());
        let man = format!("the {} on {from}", kind_name(kind, position.variant()));
        if threats[0].to() != king {
            let targets: Vec<_> = threats.iter().map(|threat| threat.to().to_string()).collect();
            format!("{man} threatens to convert the king by going to {}", joined(&targets, "or"))
        } else if kind == Kind::King && position.has_leap(!position.side_to_move()) {
            format!("{man} attacks the king with its leap")
        } else {
            format!("{man} attacks the king")
        }
    };
    let by_man = threats.chunk_by(|a, b| a.from() == b.from() && a.to() != king);
    format!("Check: {}.", listed(&by_man.map(reason).collect::<Vec<_>>()))
}

fn listed(items: &[String]) -> String {
    joined(items, "and")
}

/// `a, b and c`.
fn joined(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}
