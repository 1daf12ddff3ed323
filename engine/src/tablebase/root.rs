//! The tablebase probe at the root, which ranks the moves.

use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Game, Turn};
use dilaram_tablebase::{Error, Tables, Verdict};

use super::repetitions::RepetitionCheck;
use super::{TablebaseProber, score_of};
use crate::platform::Instant;
use crate::thread_data::Shared;
use crate::{Limits, Report};

/// What a turn leads to, the best first. A result is in doubt where a repetition may spoil it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MoveResult {
    Win,
    UncertainWin,
    Draw,
    UncertainLoss,
    Loss,
}

impl MoveResult {
    fn is_certain(self) -> bool {
        !matches!(self, Self::UncertainWin | Self::UncertainLoss)
    }
}

/// What the tablebase says of a game's present position, given the positions that the game has already repeated.
pub struct GameVerdict {
    /// `None` if a threefold repetition may change the tablebase's result.
    pub verdict: Option<Verdict>,
    /// Every legal turn, the best first, with its result for the side that makes it, or `None` as above.
    pub moves: Vec<(Turn, Option<Verdict>)>,
}

/// The verdict that the engine plays by. `None` if `tables` lack the position.
pub fn probe_game(tables: &Tables, game: &Game) -> Result<Option<GameVerdict>, Error> {
    let position = game.position();
    let (Some(verdict), Some(moves)) =
        (tables.probe(position.variant(), position.board())?, tables.moves(position)?)
    else {
        return Ok(None);
    };
    if let Some(outcome) = game.outcome() {
        return Ok(Some(GameVerdict {
            verdict: outcome.winner.and(Some(verdict)).or(Some(Verdict::Draw)),
            moves: Vec::new(),
        }));
    }
    let (best, mut tablebase) =
        (moves.first().map(|&(_, verdict)| verdict), TablebaseProber::new(Some(tables), position.variant()));
    let ranked = rank_moves(game, &tablebase, moves, usize::MAX, &|| false);
    if let Some(error) = tablebase.fault.take() {
        return Err(error);
    }
    let moves: Vec<_> = ranked
        .into_iter()
        .map(|(result, turn, verdict)| (turn, result.is_certain().then_some(verdict)))
        .collect();
    let best_now = moves.first().and_then(|&(_, verdict)| verdict);
    Ok(Some(GameVerdict { verdict: if best_now == best { Some(verdict) } else { best_now }, moves }))
}

/// Sorts the tablebase's `moves` by what they lead to in this game. It stops early if the first `enough` all win.
fn rank_moves(
    game: &Game,
    tablebase: &TablebaseProber,
    moves: Vec<(Turn, Verdict)>,
    enough: usize,
    should_stop: &dyn Fn() -> bool,
) -> Vec<(MoveResult, Turn, Verdict)> {
    let (mut repetitions, mut ranked) = (RepetitionCheck::new(game, tablebase, should_stop), Vec::new());
    for (turn, verdict) in moves {
        let next = game.position().play(&turn).expect("the tablebase lists legal turns");
        let result = match verdict {
            Verdict::Draw => MoveResult::Draw,
            _ if repetitions.draws(&next) => MoveResult::Draw,
            Verdict::Win { .. } if repetitions.win_holds(&next) => MoveResult::Win,
            Verdict::Win { .. } => MoveResult::UncertainWin,
            Verdict::Loss { .. } if repetitions.win_holds(&next) => MoveResult::Loss,
            Verdict::Loss { .. } => MoveResult::UncertainLoss,
        };
        ranked.push((result, turn, if result == MoveResult::Draw { Verdict::Draw } else { verdict }));
        if ranked.len() >= enough && ranked.iter().all(|&(result, ..)| result == MoveResult::Win) {
            break;
        }
    }
    ranked.sort_by_key(|&(result, ..)| result);
    ranked
}

pub struct RootProbe {
    /// The best turns, if the tablebase cannot choose among them. The search then picks the most promising.
    pub to_search: Vec<Turn>,
    /// Whether those are known to draw.
    pub is_drawn: bool,
    /// The lines that come after them, as far as lines are wanted.
    pub lines: Vec<Report>,
}

/// `None` unless the tables have the position.
pub fn probe_root(
    shared: &Shared,
    limits: &Limits,
    wanted_lines: usize,
    started: Instant,
) -> Option<RootProbe> {
    let (game, tablebase) = (shared.game, &shared.tablebase);
    let mut moves = tablebase.moves(game.position())?;
    if moves.iter().any(|(turn, _)| limits.turns.contains(turn)) {
        moves.retain(|(turn, _)| limits.turns.contains(turn));
    }
    tablebase.hits.fetch_add(moves.len() as u64, Relaxed);

    let ranked = rank_moves(game, tablebase, moves, wanted_lines, &|| shared.must_stop(0));
    let best = ranked.first()?.0;
    let is_open = |result| result == best && !matches!(best, MoveResult::Win | MoveResult::Loss);
    let (open, mut rest): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|it| is_open(it.0));
    rest.retain(|(result, ..)| result.is_certain());
    rest.truncate(wanted_lines.saturating_sub(open.len()));
    let report = |(rank, (_, turn, verdict))| {
        let mut turns = vec![turn];
        tablebase.finish_line(game, &mut turns);
        // A winner who must first reset the clock takes longer than the tables' distance.
        let value = score_of(verdict, 0);
        let value = value.signum() * value.abs().min(crate::score::win_at(turns.len() as i32));
        Report::of_certain_line(rank, turns, value, game.position(), started.elapsed())
    };
    Some(RootProbe {
        lines: (open.len() + 1..).zip(rest).map(report).collect(),
        to_search: open.into_iter().map(|(_, turn, _)| turn).collect(),
        is_drawn: best == MoveResult::Draw,
    })
}
