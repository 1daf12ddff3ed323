//! What a problem asks for, and whether a try at it wins.

use dilaram_engine::internal::prove::{Prover, Verdict};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Game, Turn, epd};
use serde::{Deserialize, Serialize};

use crate::line::Line;
use crate::refusal::Refusal;
use crate::view::NamedTurn;

const PROVER_MEGABYTES: usize = 32;
/// Under a second's work.
const MOST_NODES: u64 = 500_000;
/// In an ending of so few men the prover can work backwards, and this is enough for as-Suli's Diamond.
const SMALL_ENDING: (u32, u64) = (6, 3_000_000);

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    /// Whether a forced win is asked for, and not just the best move.
    pub is_win: bool,
    /// The most moves that the win may take.
    moves: Option<u32>,
    keys: Vec<NamedTurn>,
    avoided: Vec<NamedTurn>,
    /// The published line, if there is one.
    solution: Vec<NamedTurn>,
}

impl Problem {
    /// A record that asks for nothing is only a position.
    pub fn of(record: &epd::Record) -> Result<Option<Self>, Refusal> {
        let position = &record.position;
        let named = |turns: &[Turn]| -> Result<Vec<_>, _> {
            turns.iter().map(|turn| NamedTurn::new(position, turn)).collect()
        };
        let solution = solution(record);
        let problem = Self {
            is_win: record.direct_mate.is_some() || solution.as_ref().and_then(Game::outcome).is_some(),
            moves: record.direct_mate,
            keys: named(&record.best_turns)?,
            avoided: named(&record.turns("am")?)?,
            solution: solution.map(|game| NamedTurn::line(position, game.turns())).unwrap_or_default(),
        };
        let asks = problem.is_win || !problem.keys.is_empty() || !problem.avoided.is_empty();
        Ok((asks && position.outcome().is_none()).then_some(problem))
    }
}

/// The moves in `c0`, which may stop short of the end. It may also hold anything else, or a line that fails.
pub fn solution(record: &epd::Record) -> Option<Game> {
    let mut game = Game::new(record.position);
    for word in record.operand("c0")?.split_whitespace() {
        game.play(&game.position().parse_turn(word).ok()?).ok()?;
    }
    let has_key = record.best_turns.is_empty() || record.best_turns.contains(game.turns().first()?);
    let is_in_time = record.direct_mate.is_none_or(|most| game.turns().len().div_ceil(2) <= most as usize);
    let winner = game.outcome().map(|outcome| outcome.winner);
    let is_sound = winner.is_none_or(|winner| winner == Some(record.position.side_to_move()));
    (has_key && is_in_time && is_sound).then_some(game)
}

/// Can the side to move force a win?
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Claim {
    line: Line,
    /// The turn that the win must begin with.
    key: Option<String>,
    /// The most moves that it may take.
    moves: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proof {
    #[cfg_attr(test, ts(type = r#""won" | "refuted" | "unknown""#))]
    verdict: &'static str,
    /// The win's main line.
    turns: Vec<NamedTurn>,
}

impl Claim {
    pub fn test(&self) -> Result<Proof, Refusal> {
        let game = self.line.game()?;
        let position = game.position();
        let key = self.key.as_deref().map(|text| position.parse_turn(text)).transpose()?;
        let (few_men, their_nodes) = SMALL_ENDING;
        let budget = if position.board().occupied().len() <= few_men { their_nodes } else { MOST_NODES };
        let is_spent = |nodes| nodes >= budget;
        let mut prover = Prover::new(&game, PROVER_MEGABYTES, &is_spent);
        let (verdict, turns) = match prover.find(key.as_slice(), self.moves.unwrap_or(Prover::MAX_MOVES)) {
            Verdict::Won(win) => ("won", win.turns),
            Verdict::NeverWon => ("refuted", Vec::new()),
            Verdict::NotWonWithin(reach) if self.moves.is_some_and(|most| most <= reach) => {
                ("refuted", Vec::new())
            }
            _ => ("unknown", Vec::new()),
        };
        Ok(Proof { verdict, turns: NamedTurn::line(position, &turns) })
    }
}
