//! A plain exhaustive search for each stipulation. It uses only the public rules, and prunes nothing.

use dilaram_engine::internal::composed::{Goal, MatingPiece, Play, Task};
use dilaram_movegen::{Kind, Position, Reason, Square, Turn};

#[derive(Clone)]
struct State<'a> {
    task: &'a Task,
    position: Position,
    mating: Vec<Square>,
    uncapturable: Vec<Square>,
}

impl State<'_> {
    fn captured_square(&self, turn: &Turn) -> Option<Square> {
        let (from, to) = (turn.first().from(), turn.first().to());
        let square = self.position.piece_at(to).map_or(Square::new(to.file(), from.rank()), |_| Some(to));
        square.filter(|_| self.position.is_capture(turn))
    }

    fn legal_turns(&self) -> impl Iterator<Item = Turn> {
        let is_allowed =
            |turn: &Turn| self.captured_square(turn).is_none_or(|it| !self.uncapturable.contains(&it));
        self.position.turns().filter(is_allowed)
    }

    fn is_bared(&self) -> bool {
        self.position.outcome().is_some_and(|outcome| outcome.reason == Reason::BareKing)
    }

    fn children(&self) -> impl Iterator<Item = (Turn, Self)> {
        let is_over = self.is_bared();
        self.legal_turns().take_while(move |_| !is_over).map(|turn| {
            let position = self.position.play(&turn).unwrap();
            let follow = |squares: &[Square]| {
                let kept = squares.iter().filter(|&&square| Some(square) != self.captured_square(&turn));
                let moved = kept.map(|&square| {
                    turn.steps()
                        .iter()
                        .fold(square, |at, step| if step.from() == at { step.to() } else { at })
                });
                moved.filter(|&square| position.piece_at(square).is_some()).collect()
            };
            let next = Self {
                position,
                mating: follow(&self.mating),
                uncapturable: follow(&self.uncapturable),
                ..*self
            };
            (turn, next)
        })
    }

    fn is_goal(&self) -> bool {
        let (position, conditions) = (&self.position, &self.task.conditions);
        let checkers = || position.checks().into_iter().map(|check| check.from());
        let is_kind = |square, kind: Kind| position.piece_at(square).unwrap().kind() == kind;
        self.task.stipulation.goal != if position.in_check() { Goal::Stalemate } else { Goal::Mate }
            && self.legal_turns().next().is_none()
            && conditions.mate_on.is_none_or(|square| square == position.king(position.side_to_move()))
            && conditions.mate_with.is_none_or(|piece| match piece {
                MatingPiece::Any(kind) => checkers().any(|square| is_kind(square, kind)),
                MatingPiece::On(_) => checkers().any(|square| self.mating.contains(&square)),
            })
    }

    fn has_children_that_all(&self, test: impl Fn(&Self) -> bool) -> bool {
        self.children().next().is_some() && self.children().all(|(_, next)| test(&next))
    }

    /// Whether the side that has just moved forces the goal with `left` more moves.
    fn is_forced(&self, left: u32) -> bool {
        let counts = left == 0 || !self.task.stipulation.is_exact;
        let goes_on = |next: &Self| left > 0 && next.children().any(|(_, after)| after.is_forced(left - 1));
        match self.task.stipulation.play {
            Play::Direct => counts && self.is_goal() || left > 0 && self.has_children_that_all(goes_on),
            _ => self.has_children_that_all(|next| counts && next.is_goal() || goes_on(next)),
        }
    }

    /// Every line of just `plies` that ends in the goal.
    fn lines(&self, plies: u32, made: &str, found: &mut Vec<String>) {
        let play = self.task.stipulation.play;
        for (turn, next) in self.children() {
            let line = format!("{made} {turn}");
            let is_forcing = plies == 2 && play.ends_in_selfmate();
            if plies == 1 || is_forcing && play == Play::HelpSelf {
                let is_solved = if plies == 1 { next.is_goal() } else { next.is_forced(0) };
                found.extend(is_solved.then(|| line.trim().to_owned()));
            } else if play.is_series() && (plies > 2 || play == Play::Series) {
                if let Ok(position) = next.position.play_or_pass(&Turn::null())
                    && !next.is_bared()
                {
                    Self { position, ..next }.lines(plies - 1, &line, found);
                }
            } else if !is_forcing || next.is_forced(0) {
                next.lines(plies - 1, &line, found);
            }
        }
    }
}

/// Every solution in coordinates, sorted.
pub fn solutions(task: &Task) -> Vec<String> {
    let (stipulation, conditions) = (task.stipulation, &task.conditions);
    let mating =
        if let Some(MatingPiece::On(square)) = conditions.mate_with { vec![square] } else { Vec::new() };
    let root = State { task, position: task.position, mating, uncapturable: conditions.uncapturable.clone() };
    let mut found = Vec::new();
    if stipulation.play.is_forced() {
        let keys = root.children().filter(|(_, next)| next.is_forced(u32::from(stipulation.moves) - 1));
        found.extend(keys.map(|(key, _)| key.to_string()));
    } else {
        let least = if matches!(stipulation.play, Play::Help | Play::Series) { 1 } else { 2 };
        let lengths =
            (least..=stipulation.plies()).rev().step_by(if stipulation.play.is_series() { 1 } else { 2 });
        for plies in lengths.take(if stipulation.is_exact { 1 } else { usize::MAX }) {
            root.lines(plies, "", &mut found);
        }
    }
    found.sort();
    found
}
