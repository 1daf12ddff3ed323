//! Formats UCI's output: the handshake, `info` and `bestmove`.

use dilaram_book::BookMove;
use dilaram_engine::{Answer, Bound, Report, Score};
use dilaram_movegen::Variant;
use dilaram_movegen::internal::VariantExt;
use vampirc_uci::{UciMessage, UciOptionConfig};

use crate::ENGINE_NAME;
use crate::options::{self, OptionSpec, OptionType};
use crate::output::spaced;

/// The answer to `uci`.
pub fn handshake(variant: Variant) -> impl Iterator<Item = UciMessage> {
    let identity = [UciMessage::id_name(ENGINE_NAME), UciMessage::id_author("the Dilaram developers")];
    let options = options::all().map(move |option| UciMessage::Option(declaration(&option, variant)));
    identity.into_iter().chain(options).chain([UciMessage::UciOk])
}

fn declaration(option: &OptionSpec, variant: Variant) -> UciOptionConfig {
    let name = option.name.to_owned();
    match option.option_type {
        OptionType::Button(_) => UciOptionConfig::Button { name },
        OptionType::Check(_) => UciOptionConfig::Check { name, default: Some(false) },
        OptionType::Spin { default, min, max, .. } => {
            let [default, min, max] = [default, min, max].map(|number| Some(number as i64));
            UciOptionConfig::Spin { name, default, min, max }
        }
        OptionType::Parameter(parameter) => {
            let numbers = [parameter.default_in(variant), *parameter.range.start(), *parameter.range.end()];
            let [default, min, max] = numbers.map(|number| Some(number.into()));
            UciOptionConfig::Spin { name, default, min, max }
        }
        OptionType::File(_) | OptionType::Folder(_) => {
            UciOptionConfig::String { name, default: Some(options::EMPTY.into()) }
        }
        OptionType::Variant => {
            // A host may refuse a default that is not in the list.
            let unlisted = Some(variant).filter(|game| Variant::listed().all(|listed| listed != *game));
            let var = Variant::listed().chain(unlisted).map(|game| game.plain_name().into()).collect();
            UciOptionConfig::Combo { name, default: Some(variant.plain_name().into()), var }
        }
    }
}

pub fn info(report: &Report, shows_wdl: bool) -> String {
    let Report { rank, depth, selective_depth, nodes, time, hash_full, table_hits, .. } = report;
    let hits = if *table_hits > 0 { format!(" tbhits {table_hits}") } else { String::new() };
    let score = score(report.score, report.bound, shows_wdl.then_some(report.chances));
    let speed = u128::from(*nodes) * 1_000_000 / time.as_micros().max(1);
    format!(
        "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} \
         nodes {nodes} nps {speed} hashfull {hash_full}{hits} time {} pv {}",
        time.as_millis(),
        spaced(&report.turns),
    )
}

/// The `info` line of a book move that has a score.
pub fn book_info(known: &BookMove, chances: Option<[u32; 3]>) -> Option<String> {
    let score = score(known.score?, Bound::Exact, chances);
    Some(format!("info depth {} score {score} nodes 0 time 0 pv {}", known.depth, spaced(&known.line)))
}

/// The `info` line for a position with no legal move.
pub fn terminal_info(terminal_score: Score, shows_wdl: bool) -> String {
    let chances = match terminal_score {
        Score::Mate(1..) => [1000, 0, 0],
        Score::Mate(_) => [0, 0, 1000],
        Score::Centipawns(_) => [0, 1000, 0],
    };
    format!("info depth 0 score {}", score(terminal_score, Bound::Exact, shows_wdl.then_some(chances)))
}

fn score(score: Score, bound: Bound, chances: Option<[u32; 3]>) -> String {
    let score = match score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    let bound = match bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let chances = chances.map_or(String::new(), |chances| format!(" wdl {}", spaced(chances)));
    format!("{score}{bound}{chances}")
}

pub fn best_move(answer: &Answer) -> String {
    match (&answer.best, &answer.ponder) {
        (Some(best), Some(reply)) => format!("bestmove {best} ponder {reply}"),
        (Some(best), None) => format!("bestmove {best}"),
        (None, _) => "bestmove 0000".into(),
    }
}
