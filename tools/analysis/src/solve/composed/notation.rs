//! Replays the solver's lines to name their moves, and numbers them as problemists do.

use std::fmt;

use dilaram_engine::internal::composed::{self, Play, Task};
use dilaram_movegen::internal::{PositionExt, VariantExt};
use dilaram_movegen::{Position, Step, Turn};

#[derive(Clone, Debug)]
pub struct Move {
    /// The position in which it is played. In a series, the other side has passed.
    pub before: Position,
    pub turn: Turn,
    pub san: String,
    /// Whether it stalemates, which SAN does not show.
    pub is_stalemate: bool,
}

impl Move {
    /// `reaches_goal` marks a mate that only a condition makes one.
    pub(super) fn new(before: Position, turn: &Turn, reaches_goal: bool) -> Self {
        let mut san = before.san(turn).expect("the solver's moves are legal");
        if reaches_goal && san.ends_with('+') {
            san.replace_range(san.len() - 1.., "#");
        }
        Self { before, turn: turn.clone(), is_stalemate: reaches_goal && !san.ends_with('#'), san }
    }

    pub fn after(&self) -> Position {
        self.before.play(&self.turn).expect("the solver's moves are legal")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.san, if self.is_stalemate { "=" } else { "" })
    }
}

/// A solution. It displays with move numbers that start at 1, whichever side begins.
#[derive(Clone, Debug)]
pub struct Line {
    /// A key, or the moves up to the goal. In a help-selfmate they end with the forcing move.
    pub moves: Vec<Move>,
    /// In a help-selfmate, one of the moves that are then forced.
    pub forced: Option<Move>,
    /// In the stipulation's moves.
    pub length: f32,
    /// The plies that come before the first one of move 1, or `None` if only one side's moves are numbered.
    offset: Option<usize>,
}

impl Line {
    pub(super) fn new(task: &Task, line: &composed::Line) -> Self {
        let (stipulation, turns) = (task.stipulation, turns(task, &line.steps));
        let has_goal = !stipulation.play.is_forced() || stipulation.play == Play::Direct && line.moves == 1;
        let (mut moves, mut position) = (Vec::<Move>::new(), task.position);
        for (index, turn) in turns.iter().enumerate() {
            if let Some(last) = moves.last() {
                position = last.after();
            }
            if position
                .piece_at(turn.first().from())
                .is_some_and(|piece| piece.color() != position.side_to_move())
            {
                position = passed(position);
            }
            moves.push(Move::new(position, turn, has_goal && index + 1 == turns.len()));
        }
        let forced = moves.pop_if(|_| stipulation.play == Play::HelpSelf);
        let length = f32::from(line.moves) + f32::from(stipulation.has_half_move) / 2.0;
        Self {
            moves,
            forced,
            length,
            offset: (!stipulation.play.is_series()).then_some(stipulation.has_half_move.into()),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, played) in self.moves.iter().chain(&self.forced).enumerate() {
            let is_first_side = played.before.side_to_move() == self.moves[0].before.side_to_move();
            let space = if index == 0 { "" } else { " " };
            match self.offset.map(|offset| index + offset) {
                None if is_first_side => write!(f, "{space}{}. {played}", index + 1)?,
                Some(ply) if ply % 2 == 0 => write!(f, "{space}{}. {played}", ply / 2 + 1)?,
                _ if index == 0 => write!(f, "1... {played}")?,
                _ => write!(f, " {played}")?,
            }
        }
        Ok(())
    }
}

pub fn passed(position: Position) -> Position {
    position.play_or_pass(&Turn::null()).expect("the solver passes only for a side that is not in check")
}

/// Groups the steps of a solution into whole moves.
pub fn turns(task: &Task, steps: &[Step]) -> Vec<Turn> {
    if !task.position.variant().settings().multi_step() {
        return steps.iter().map(|&step| step.into()).collect();
    }
    let (mut turns, mut position, mut start) = (Vec::new(), task.position, 0);
    for end in 1..=steps.len() {
        if position
            .piece_at(steps[start].from())
            .is_some_and(|piece| piece.color() != position.side_to_move())
        {
            position = passed(position);
        }
        let (board, _) = position.walk(&steps[start..end]).expect("the solver's moves are legal");
        if board.waiting().is_empty() {
            let turn = Turn::new(&steps[start..end]).expect("they are the steps of one move");
            (position, start) = (position.play(&turn).expect("it has just been played"), end);
            turns.push(turn);
        }
    }
    turns
}
