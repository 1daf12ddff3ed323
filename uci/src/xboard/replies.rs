use dilaram_engine::{Bound, Report, Score};
use dilaram_movegen::{Outcome, Turn, Variant};

use super::board;
use super::command::TABLE_KIND;
use crate::ENGINE_NAME;
use crate::options::{self, Declared, Values};
use crate::output::spaced;

/// What the protocol adds to the number of moves to a win.
const MATE_SCORE: i32 = 100_000;

/// The answer to `protover`. `usual` is the game that `new` begins.
pub fn features(usual: Variant) -> impl Iterator<Item = String> {
    // Hosts ask for chess with `new` alone, so it is on offer only if that is what `new` means.
    let others =
        Variant::ALL.iter().copied().filter(|&variant| variant != usual && variant != Variant::Chess);
    let shown = [usual].into_iter().chain(others).filter(|&variant| board::can_show(variant));
    let variants: Vec<_> = shown.map(Variant::xboard_name).collect();
    let fixed = [
        format!("myname=\"{ENGINE_NAME}\" variants=\"{}\"", variants.join(",")),
        "ping=1 setboard=1 playother=1 usermove=1 analyze=1 memory=1 smp=1 highlight=1".into(),
        format!("egt=\"{TABLE_KIND}\""),
        "colors=0 draw=0 nps=0 sigint=0 sigterm=0".into(),
    ];
    let options = options::all().filter(|option| !option.is_uci_only).map(declaration);
    fixed.into_iter().chain(options).chain(["done=1".into()]).map(|features| format!("feature {features}"))
}

fn declaration(option: Declared) -> String {
    let control = match option.values {
        Values::Button(_) => "-button".into(),
        Values::Number { default, min, max, .. } => format!("-spin {default} {min} {max}"),
        Values::File(_) => "-file ".into(),
        Values::Folder(_) => "-path ".into(),
        Values::Switch(_) | Values::Games | Values::Parameter(_) => unreachable!("these are for UCI only"),
    };
    format!("option=\"{} {control}\"", option.name)
}

/// A line of thinking. When pondering, it begins with the `guess` at the opponent's move.
pub fn thinking(report: &Report, guess: Option<&Turn>) -> String {
    let score = score(report.score);
    let bound = match report.bound {
        Bound::Exact => "",
        Bound::Lower => " !",
        Bound::Upper => " ?",
    };
    let (centiseconds, turns) =
        (report.time.as_millis() / 10, spaced(guess.into_iter().chain(&report.turns)));
    format!("{} {score} {centiseconds} {} {turns}{bound}", report.depth, report.nodes)
}

/// The analysis of a position with no legal move.
pub fn final_thinking(final_score: Score, outcome: Outcome) -> String {
    format!("0 {} 0 0 ({outcome})", score(final_score))
}

fn score(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 1..) => MATE_SCORE + moves,
        Score::Mate(moves) => moves - MATE_SCORE,
    }
}
