//! The tablebase probe at the root, which ranks the moves.

use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Game, Turn};
use dilaram_tablebase::{Error, Tables, Verdict};

use super::past::Past;
use super::{Endings, score_of};
use crate::platform::Instant;
use crate::thread_data::Shared;
use crate::{Limits, Report};

/// What a turn leads to, the best first. A result is in doubt where a repetition may spoil it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Win,
    DoubtfulWin,
    Draw,
    DoubtfulLoss,
    Loss,
}

impl Prospect {
    fn is_certain(self) -> bool {
        !matches!(self, Self::DoubtfulWin | Self::DoubtfulLoss)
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
    let (best, mut endings) =
        (moves.first().map(|&(_, verdict)| verdict), Endings::new(Some(tables), position.variant()));
    let ranked = rank_moves(game, &endings, moves, usize::MAX, &|| false);
    if let Some(error) = endings.fault.take() {
        return Err(error);
    }
    let moves: Vec<_> = ranked
        .into_iter()
        .map(|(prospect, turn, verdict)| (turn, prospect.is_certain().then_some(verdict)))
        .collect();
    let best_now = moves.first().and_then(|&(_, verdict)| verdict);
    Ok(Some(GameVerdict { verdict: if best_now == best { Some(verdict) } else { best_now }, moves }))
}

/// Sorts the tablebase's `moves` by what they lead to in this game. It stops early if the first `enough` all win.
fn rank_moves(
    game: &Game,
    endings: &Endings,
    moves: Vec<(Turn, Verdict)>,
    enough: usize,
    should_stop: &dyn Fn() -> bool,
) -> Vec<(Prospect, Turn, Verdict)> {
    let (mut past, mut ranked) = (Past::new(game, endings, should_stop), Vec::new());
    for (turn, verdict) in moves {
        let next = game.position().play(&turn).expect("the tablebase lists legal turns");
        let prospect = match verdict {
            Verdict::Draw => Prospect::Draw,
            _ if past.draws(&next) => Prospect::Draw,
            Verdict::Win { .. } if past.lets_win(&next) => Prospect::Win,
            Verdict::Win { .. } => Prospect::DoubtfulWin,
            Verdict::Loss { .. } if past.lets_win(&next) => Prospect::Loss,
            Verdict::Loss { .. } => Prospect::DoubtfulLoss,
        };
        ranked.push((prospect, turn, if prospect == Prospect::Draw { Verdict::Draw } else { verdict }));
        if ranked.len() >= enough && ranked.iter().all(|&(prospect, ..)| prospect == Prospect::Win) {
            break;
        }
    }
    ranked.sort_by_key(|&(prospect, ..)| prospect);
    ranked
}

pub struct Ruling {
    /// The best turns, if the tables cannot choose among them. A search finds the one that tries hardest.
    pub to_search: Vec<Turn>,
    /// Whether those are known to draw.
    pub is_drawn: bool,
    /// The lines that come after them, as far as lines are wanted.
    pub lines: Vec<Report>,
}

/// `None` unless the tables have the position.
pub fn rule(shared: &Shared, limits: &Limits, wanted_lines: usize, started: Instant) -> Option<Ruling> {
    let (game, endings) = (shared.game, &shared.endings);
    let mut moves = endings.moves(game.position())?;
    if moves.iter().any(|(turn, _)| limits.turns.contains(turn)) {
        moves.retain(|(turn, _)| limits.turns.contains(turn));
    }
    endings.hits.fetch_add(moves.len() as u64, Relaxed);

    let judged = rank_moves(game, endings, moves, wanted_lines, &|| shared.must_stop(0));
    let best = judged.first()?.0;
    let is_open = |prospect| prospect == best && !matches!(best, Prospect::Win | Prospect::Loss);
    let (open, mut rest): (Vec<_>, Vec<_>) = judged.into_iter().partition(|it| is_open(it.0));
    rest.retain(|(prospect, ..)| prospect.is_certain());
    rest.truncate(wanted_lines.saturating_sub(open.len()));
    let report = |(rank, (_, turn, verdict))| {
        let mut turns = vec![turn];
        endings.finish_line(game, &mut turns);
        // A winner who must first reset the clock takes longer than the tables' distance.
        let value = score_of(verdict, 0);
        let value = value.signum() * value.abs().min(crate::score::win_at(turns.len() as i32));
        Report::of_certain_line(rank, turns, value, game.position(), started.elapsed())
    };
    Some(Ruling {
        lines: (open.len() + 1..).zip(rest).map(report).collect(),
        to_search: open.into_iter().map(|(_, turn, _)| turn).collect(),
        is_drawn: best == Prospect::Draw,
    })
}
