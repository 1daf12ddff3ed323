//! What the tables make of the position that is to be searched.

use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::Turn;
use dilaram_tablebase::Verdict;

use super::past::Past;
use super::score_of;
use crate::platform::Instant;
use crate::thread_data::Shared;
use crate::{Limits, Report};

/// What a turn leads to, the best first. A turn is in doubt where a repetition may spoil the tables' result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Win,
    DoubtfulWin,
    Draw,
    DoubtfulLoss,
    Loss,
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

    let should_stop = || shared.must_stop(0);
    let mut past = Past::new(game, endings, &should_stop);
    let mut judged = Vec::new();
    for (turn, verdict) in moves {
        let next = game.position().play(&turn).ok()?;
        let prospect = match verdict {
            Verdict::Draw => Prospect::Draw,
            _ if past.draws(&next) => Prospect::Draw,
            Verdict::Win { .. } if past.lets_win(&next) => Prospect::Win,
            Verdict::Win { .. } => Prospect::DoubtfulWin,
            Verdict::Loss { .. } if past.lets_win(&next) => Prospect::Loss,
            Verdict::Loss { .. } => Prospect::DoubtfulLoss,
        };
        judged.push((prospect, turn, if prospect == Prospect::Draw { Verdict::Draw } else { verdict }));
        if judged.len() >= wanted_lines && judged.iter().all(|&(prospect, ..)| prospect == Prospect::Win) {
            break;
        }
    }
    judged.sort_by_key(|&(prospect, ..)| prospect);

    let best = judged.first()?.0;
    let is_open = |prospect| prospect == best && !matches!(best, Prospect::Win | Prospect::Loss);
    let (open, mut rest): (Vec<_>, Vec<_>) = judged.into_iter().partition(|it| is_open(it.0));
    rest.retain(|(prospect, ..)| !matches!(prospect, Prospect::DoubtfulWin | Prospect::DoubtfulLoss));
    rest.truncate(wanted_lines.saturating_sub(open.len()));
    let report = |(rank, (_, turn, verdict))| {
        let mut turns = vec![turn];
        endings.finish_line(game, &mut turns);
        // A winner who must first reset the clock takes longer than the tables' distance.
        let value = score_of(verdict, 0);
        let value = value.signum() * value.abs().min(crate::score::win_at(turns.len() as i32));
        Report::of_certain_line(rank, turns, value, game.position().variant(), started.elapsed())
    };
    Some(Ruling {
        lines: (open.len() + 1..).zip(rest).map(report).collect(),
        to_search: open.into_iter().map(|(_, turn, _)| turn).collect(),
        is_drawn: best == Prospect::Draw,
    })
}
