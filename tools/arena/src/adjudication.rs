//! Adjudication: ends a game early on the engines' scores, its length, or the endgame tables.

use std::fmt;
use std::num::NonZeroU32;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Color, Game, Position, Variant};
use dilaram_tablebase::{Tables, Verdict};

use crate::client::Reply;
use crate::ending::Ending;
use crate::settings;

const KEYS: &str = "score, movecount, movenumber";

#[derive(Default)]
pub struct Adjudication {
    pub tables: Option<TableRule>,
    pub resign: Option<ResignRule>,
    /// Draws the game when both engines' scores stay within this many centipawns of zero.
    pub draw: Option<ScoreRule>,
    /// Draws the game when each engine has made this many moves.
    pub max_moves: Option<NonZeroU32>,
}

/// Tablebase adjudication: ends the game as soon as a table has the position.
pub struct TableRule {
    tables: Tables,
    most_pieces: u32,
}

impl TableRule {
    pub fn open(folder: &Path, variant: Variant) -> anyhow::Result<Self> {
        let tables = Tables::open_for_game(folder, variant)?;
        Ok(Self { most_pieces: tables.most_pieces(variant), tables })
    }

    fn ending(&self, position: &Position) -> anyhow::Result<Option<Ending>> {
        let side = position.side_to_move();
        Ok(self.tables.probe(position.variant(), position.board())?.map(|verdict| match verdict {
            Verdict::Win { .. } => Ending::Tables(Some(side)),
            Verdict::Draw => Ending::Tables(None),
            Verdict::Loss { .. } => Ending::Tables(Some(!side)),
        }))
    }
}

/// A score that each engine must report for several moves in a row.
#[derive(Clone, Copy, Debug)]
pub struct ScoreRule {
    centipawns: u32,
    move_count: NonZeroU32,
    /// The rule waits until each engine has made this many moves.
    move_number: u32,
}

/// Resign adjudication: a side loses when it stays behind by at least the rule's score.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    rule: ScoreRule,
    /// Whether the winner's scores must agree.
    is_two_sided: bool,
}

impl ResignRule {
    pub fn read(words: &[String]) -> anyhow::Result<Self> {
        let mut is_two_sided = true;
        let rule = ScoreRule::read_with(words, |key, value| {
            ensure!(key == "twosided", "unknown key; choose from {KEYS}, twosided");
            is_two_sided = value.parse()?;
            Ok(())
        })?;
        Ok(Self { rule, is_two_sided })
    }

    /// The side that loses now, if any. `mover` made the last of `replies`.
    fn loser(self, replies: &[Reply], mover: Color) -> Option<Color> {
        let is_behind = |score: i64, limit: i64| score <= -limit;
        if !self.is_two_sided {
            return self.rule.holds_for(0, replies, is_behind).then_some(mover);
        }
        let is_ahead = self.rule.holds(replies, |score, limit| score >= limit);
        is_ahead.then_some(!mover).or_else(|| self.rule.holds(replies, is_behind).then_some(mover))
    }
}

impl fmt::Display for ResignRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.rule, if self.is_two_sided { "" } else { " twosided=false" })
    }
}

impl ScoreRule {
    pub fn read(words: &[String]) -> anyhow::Result<Self> {
        Self::read_with(words, |_, _| bail!("unknown key; choose from {KEYS}"))
    }

    fn read_with(
        words: &[String],
        mut other_key: impl FnMut(&str, &str) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let (mut centipawns, mut move_count, mut move_number) = (None, None, 0);
        settings::read(words, |key, value| {
            match key {
                "score" => centipawns = Some(value.parse()?),
                "movecount" => move_count = Some(value.parse()?),
                "movenumber" => move_number = value.parse()?,
                _ => other_key(key, value)?,
            }
            Ok(())
        })?;
        let (centipawns, move_count) =
            centipawns.zip(move_count).context("it needs both score=CENTIPAWNS and movecount=MOVES")?;
        Ok(Self { centipawns, move_count, move_number })
    }

    /// Whether both engines' latest scores pass `test(score, limit)`. Scores are from the last mover's side.
    fn holds(self, replies: &[Reply], test: impl Fn(i64, i64) -> bool) -> bool {
        self.holds_for(0, replies, &test) && self.holds_for(1, replies, |score, limit| test(-score, limit))
    }

    /// Whether the latest scores of the engine that moved `plies_ago` before the last move pass `test`.
    /// Scores are from that engine's side.
    fn holds_for(self, plies_ago: usize, replies: &[Reply], test: impl Fn(i64, i64) -> bool) -> bool {
        let moves = self.move_count.get() as usize;
        let mut latest = replies.iter().rev().skip(plies_ago).step_by(2).take(moves);
        replies.len() >= 2 * self.move_number as usize
            && latest.len() == moves
            && latest.all(|reply| {
                reply.info.score.is_some_and(|score| test(score.centipawns(), self.centipawns.into()))
            })
    }
}

impl fmt::Display for ScoreRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "score={} movecount={} movenumber={}", self.centipawns, self.move_count, self.move_number)
    }
}

impl Adjudication {
    /// Applies the rules after a move. `replies` are the moves of `game` that follow the opening.
    pub(crate) fn ending(&self, game: &Game, replies: &[Reply]) -> anyhow::Result<Option<Ending>> {
        let by_tables = self.tables.as_ref().map_or(Ok(None), |rule| rule.ending(game.position()))?;
        Ok(by_tables.or_else(|| self.by_engines(game, replies)))
    }

    fn by_engines(&self, game: &Game, replies: &[Reply]) -> Option<Ending> {
        let mover: Color = !game.position().side_to_move();
        let is_long = self.max_moves.is_some_and(|most| replies.len() / 2 >= most.get() as usize)
            || game.turns().len() == Game::MAX_TURNS;
        if let Some(loser) = self.resign.and_then(|rule| rule.loser(replies, mover)) {
            return Some(Ending::Adjudicated(Some(!loser)));
        }
        let is_drawn = self.draw.is_some_and(|rule| {
            // As in cutechess-cli, a capture or a pawn move restarts the count, and is the first ply of the new one.
            let plies_counted = u64::from(game.position().half_move_clock()) + 1;
            plies_counted >= 2 * u64::from(rule.move_count.get())
                && rule.holds(replies, |score, limit| score.abs() <= limit)
        });
        (is_drawn || is_long).then_some(Ending::Adjudicated(None))
    }
}

impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = [
            self.resign.map(|rule| format!("resign {rule}")),
            self.draw.map(|rule| format!("draw {rule}")),
            self.max_moves.map(|moves| format!("max-moves {moves}")),
            self.tables.as_ref().map(|rule| format!("tables of {} pieces", rule.most_pieces)),
        ];
        let rules: Vec<_> = rules.into_iter().flatten().collect();
        if rules.is_empty() { f.write_str("none") } else { f.write_str(&rules.join(", ")) }
    }
}
