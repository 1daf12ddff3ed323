//! Adds evaluations, marks and variations to a PGN game, and keeps its author's own.

use dilaram_movegen::pgn::{Line, Node, Record};

use crate::analyst::PrincipalVariation;
use crate::evaluation::Evaluation;
use crate::review::{Judgement, Review};

/// The end of a principal variation is unreliable, so a variation is cut to this unless it is a forced win.
const VARIATION_PLIES: usize = 10;

pub fn annotate(record: &mut Record, reviews: &[Review]) {
    if record.tag("Annotator").is_none() {
        record.set_tag("Annotator", concat!("Dilaram ", env!("CARGO_PKG_VERSION")));
    }
    for (node, review) in record.moves.nodes.iter_mut().zip(reviews) {
        node.comments.retain_mut(remove_earlier_analysis);
        node.comments.insert(0, eval_command(review.evaluation));
        if let Some((judgement, better)) = &review.fault {
            mark(node, *judgement);
            add_variation(node, better);
        }
    }
}

fn eval_command(evaluation: Evaluation) -> String {
    format!("[%eval {evaluation}]")
}

fn judgement_comment(judgement: Judgement) -> String {
    format!("Dilaram: {}", judgement.name())
}

/// Removes any old `[%eval]` or judgement from a comment. Returns whether anything is left of it.
fn remove_earlier_analysis(comment: &mut String) -> bool {
    let mut parts = comment.split("[%eval ");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(']') {
            Some((_, rest)) => kept += rest.trim_start(),
            None => kept.extend(["[%eval ", part]),
        }
    }
    *comment = kept.trim().to_owned();
    !comment.is_empty()
        && Judgement::SCALE.iter().all(|&(judgement, _)| *comment != judgement_comment(judgement))
}

/// A move can have only one mark. If the author gave another, ours goes into the comment.
fn mark(node: &mut Node, judgement: Judgement) {
    match node.nags.iter().find(|nag| (1..=6).contains(*nag)) {
        None => node.nags.insert(0, judgement.nag()),
        Some(&own) if own != judgement.nag() => {
            node.comments[0] += &format!(" {}", judgement_comment(judgement))
        }
        Some(_) => {}
    }
}

fn add_variation(node: &mut Node, better: &PrincipalVariation) {
    let is_known = |line: &Line| line.nodes.first().map(|first| &first.turn) == better.turns.first();
    if node.variations.iter().any(is_known) {
        return;
    }
    let plies =
        if matches!(better.evaluation, Evaluation::Win { .. }) { usize::MAX } else { VARIATION_PLIES };
    let mut line: Line = better.turns.iter().take(plies).cloned().collect();
    line.nodes[0].comments.push(eval_command(better.evaluation));
    node.variations.push(line);
}
