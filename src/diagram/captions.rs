//! Words a problem's stipulation and conditions for print.

use dilaram_analysis::composed::{MatingPiece, Problem};
use dilaram_analysis::{Stipulation, Terms};
use dilaram_diagram::{Diagram, Figure, kind_name};
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Setup, Variant};

pub fn terms(stipulation: Option<&str>) -> Terms {
    Terms { stipulation: stipulation.map(String::from), ..Terms::default() }
}

/// `moves` is EPD's `dm`, which is negative if the side to move loses. A stipulation that is not one of
/// `solve`'s words is printed as it was written.
pub fn figure(diagram: Diagram, caption: &str, written: Option<&str>, moves: Option<i64>) -> Figure {
    let variant = diagram.setup().variant();
    // The pieces show the other two games.
    let title = (![Variant::Shatranj, Variant::Chess].contains(&variant)).then(|| variant.info().title);
    Figure {
        caption: caption.into(),
        stipulation: stipulation(diagram.setup(), written, moves),
        conditions: title.into_iter().chain(variant.notice()).map(String::from).collect(),
        diagram,
    }
}

/// The figure of a problem in a composer's form. The squares that its conditions name are marked.
pub fn composed_figure(diagram: Diagram, caption: &str, problem: &Problem) -> Figure {
    let (position, conditions) = (problem.task.position, &problem.task.conditions);
    let mut figure = figure(diagram, caption, Some(&problem.task.stipulation.to_string()), None);
    if problem.intended > 1 {
        figure.stipulation += &format!(", {} solutions", problem.intended);
    }
    let name = |kind| kind_name(kind, position.variant());
    let piece_on =
        |square| format!("{} on {square}", position.piece_at(square).map_or("piece", |it| name(it.kind())));
    figure.conditions.extend(conditions.mate_with.map(|piece| match piece {
        MatingPiece::Any(kind) => format!("Mate with the {}", name(kind)),
        MatingPiece::On(square) => format!("Mate with the {}", piece_on(square)),
    }));
    figure.conditions.extend(conditions.mate_on.map(|square| format!("The king ends on {square}")));
    if !conditions.uncapturable.is_empty() {
        let pieces: Vec<_> = conditions.uncapturable.iter().map(|&square| piece_on(square)).collect();
        figure.conditions.push(format!("Not to be captured: {}", pieces.join(", ")));
    }
    figure.diagram.marked.extend(conditions.mate_on.iter().chain(&conditions.uncapturable));
    figure
}

fn stipulation(setup: &Setup, written: Option<&str>, moves: Option<i64>) -> String {
    let (side, is_losing) = (setup.side_to_move(), moves.is_some_and(i64::is_negative));
    let within = moves.map_or(String::new(), |moves| format!(" in {}", moves.abs()));
    let word = match written.map_or(moves.map(|_| Stipulation::Win), |text| text.trim().parse().ok()) {
        Some(Stipulation::Win) if !setup.variant().settings().has_other_wins() && moves.is_some() => {
            Some(Stipulation::Mate)
        }
        word => word,
    };
    let short = match (word, is_losing, moves) {
        (Some(Stipulation::Loss), ..) | (Some(Stipulation::Win), true, _) => {
            return format!("{side} to play; {} wins{within}", !side);
        }
        (Some(Stipulation::Mated), ..) | (Some(Stipulation::Mate), true, _) => {
            return format!("{side} to play; {} mates{within}", !side);
        }
        (Some(Stipulation::Mate), _, Some(moves)) => format!("#{moves}"),
        (Some(word), ..) => return format!("{side} to play and {}{within}", word.name()),
        (None, ..) => written.unwrap_or_default().to_owned(),
    };
    match (side == terms(written).first_side(), short.is_empty()) {
        (true, _) => short,
        (false, true) => format!("{side} to play"),
        (false, false) => format!("{short}, {side} to play"),
    }
}
