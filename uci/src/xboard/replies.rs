//! Formats XBoard's output: the features and the thinking lines.

use dilaram_book::BookMove;
use dilaram_engine::{Bound, Report, Score};
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Outcome, Turn, Variant};

use super::command::TABLE_KIND;
use super::variants;
use crate::ENGINE_NAME;
use crate::options::{self, OptionSpec, OptionType};
use crate::output::spaced;

/// What the protocol adds to the number of moves to a win.
const MATE_SCORE: i32 = 100_000;

/// The answer to `protover`. `default` is the game that `new` begins.
pub fn features(default: Variant) -> impl Iterator<Item = String> {
    // Hosts ask for chess with `new` alone, so it is on offer only if that is what `new` means.
    let others = Variant::listed().filter(|&variant| variant != default && variant != Variant::Chess);
    let shown = [default].into_iter().chain(others).filter(|&variant| variants::can_show(variant));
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

fn declaration(option: OptionSpec) -> String {
    let control = match option.option_type {
        OptionType::Button(_) => "-button".into(),
        OptionType::Spin { default, min, max, .. } => format!("-spin {default} {min} {max}"),
        OptionType::Check(_) => "-check 0".into(),
        OptionType::File(_) => "-file ".into(),
        OptionType::Folder(_) => "-path ".into(),
        OptionType::Variant | OptionType::Parameter(_) => {
            unreachable!("these are for UCI only")
        }
    };
    format!("option=\"{} {control}\"", option.name)
}

/// A line of thinking output. While pondering, it begins with the expected move.
pub fn thinking(report: &Report, ponder_move: Option<&Turn>) -> String {
    let score = score(report.score);
    let bound = match report.bound {
        Bound::Exact => "",
        Bound::Lower => " !",
        Bound::Upper => " ?",
    };
    let (centiseconds, turns) =
        (report.time.as_millis() / 10, spaced(ponder_move.into_iter().chain(&report.turns)));
    format!("{} {score} {centiseconds} {} {turns}{bound}", report.depth, report.nodes)
}

/// The thinking output for a book move that has a score.
pub fn book_thinking(known: &BookMove, ponder_move: Option<&Turn>) -> Option<String> {
    let turns = spaced(ponder_move.into_iter().chain(&known.line));
    Some(format!("{} {} 0 0 {turns}", known.depth, score(known.score?)))
}

/// The answer to `bk`. Each line must begin with a space, and an empty one ends the list.
pub fn book_moves(moves: &[BookMove]) -> impl Iterator<Item = String> {
    let lines = moves.iter().map(|known| {
        let value = known.score.map(|value| format!("score {}, depth {}", score(value), known.depth));
        let games = (known.results.games() > 0).then(|| known.results.to_string());
        format!(" {} {}", known.turn, value.into_iter().chain(games).collect::<Vec<_>>().join(", "))
    });
    lines.chain(moves.is_empty().then(|| " The book has no move here.".into())).chain([String::new()])
}

/// The analysis of a position with no legal move.
pub fn terminal_thinking(terminal_score: Score, outcome: Outcome) -> String {
    format!("0 {} 0 0 ({outcome})", score(terminal_score))
}

fn score(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 1..) => MATE_SCORE + moves,
        Score::Mate(moves) => moves - MATE_SCORE,
    }
}
