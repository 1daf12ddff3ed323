//! The library against the reference implementation, in random games and composed positions.

use std::collections::{BTreeMap, BTreeSet};

use dilaram_movegen::internal::corners;
use dilaram_movegen::{Affected, Color, Family, FenError, Kind, Position, Square, Step, Turn, Variant};

use crate::reference::{Begun, Reference, ReferencePiece};
use crate::samples::{Dice, custom_games, scaled};

/// How many placings the reference search may try before it leaves a question open.
const TRIES: u32 = 4000;

pub struct Comparison {
    pub dice: Dice,
    /// How often each kind of case came up.
    seen: BTreeMap<String, u32>,
}

fn names(steps: &[Step]) -> Vec<String> {
    let mut names: Vec<_> = steps.iter().map(Step::to_string).collect();
    names.sort();
    names
}

impl Comparison {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), seen: BTreeMap::new() }
    }

    fn note(&mut self, case: &str, holds: bool) {
        if holds {
            *self.seen.entry(case.into()).or_default() += 1;
        }
    }

    pub fn assert_seen(&self, cases: &[&str]) {
        for &case in cases {
            assert!(self.seen.contains_key(case), "no sample had '{case}': {:?}", self.seen);
        }
    }

    /// Compares up to `plies` positions of a random game.
    fn game(&mut self, setup: Reference, plies: usize) {
        let read = Position::from_fen(setup.variant, &setup.fen());
        let Some(mut reference) = setup.as_read() else {
            return assert_eq!(read, Err(FenError::OpponentInCheck(!setup.side)), "{}", setup.fen());
        };
        let mut position = read.unwrap_or_else(|error| panic!("{}: {error}", setup.fen()));
        for _ in 0..plies {
            let Some(next) = self.position(&reference, &position) else { return };
            (reference, position) = next;
        }
    }

    /// Returns the position after a random turn.
    fn position(&mut self, reference: &Reference, position: &Position) -> Option<(Reference, Position)> {
        assert_eq!(position.fen(), reference.fen());
        assert_eq!(position.in_check(), reference.in_check(reference.side), "{position:?}");
        let checks: Vec<_> =
            reference.checks(reference.side).iter().map(|&(from, to)| Step::new(from, to)).collect();
        assert_eq!(names(&position.checks()), names(&checks), "{position:?}");
        for &check in &checks {
            let (king, rectangles) = (reference.king(reference.side), position.threat_rectangles(check));
            assert_eq!(rectangles.is_empty(), check.to() == king, "{position:?}: {check}");
            assert!(
                rectangles.into_iter().all(|pair| corners(pair).contains(&king)),
                "{position:?}: {check}"
            );
        }
        self.note("check by threat", checks.iter().any(|step| step.to() != reference.king(reference.side)));

        let legal = self.choices(position, &[], reference.moves());
        let steps: Vec<_> = legal.iter().map(|&(step, _)| step).collect();
        let outcome = position.outcome().map(|outcome| (outcome.winner, outcome.reason));
        assert_eq!(outcome, reference.ending(&steps), "{position:?}");
        outcome.inspect(|(_, reason)| self.note(&format!("{reason:?}"), true));
        if reference.rules.effect != "transport" {
            assert_eq!(names(&position.turns().map(|turn| turn.first()).collect::<Vec<_>>()), names(&steps));
        }

        let mut results = Vec::new();
        for (step, begun) in legal {
            self.note_move(reference, step, &begun);
            // Comparing every placing of several pieces is slow.
            if begun.lifted.len() <= 1 || self.dice.one_in(8) {
                results.push(self.turn(position, step, begun));
            }
        }
        (!results.is_empty()).then(|| self.dice.pick(&results))
    }

    /// Compares the steps that can follow `made`, and returns the legal ones.
    fn choices(&mut self, position: &Position, made: &[Step], all: Vec<(Step, Begun)>) -> Vec<(Step, Begun)> {
        let offered = position.next_steps(made).unwrap();
        let mut legal = all;
        let mut is_patient = true;
        legal.retain(|(step, begun)| {
            // Once a question is left open, the others of its set get only a glance.
            let mut tries = if is_patient { TRIES } else { begun.lifted.len() as u32 + 1 };
            let verdict = begun.can_finish(&mut tries);
            is_patient &= verdict.is_some();
            self.note(
                "a placing ruled out by later ones",
                !made.is_empty() && !begun.lifted.is_empty() && verdict == Some(false),
            );
            self.note("open", verdict.is_none());
            self.note("judged", verdict.is_some());
            verdict.unwrap_or(offered.contains(step))
        });
        let steps: Vec<_> = legal.iter().map(|&(step, _)| step).collect();
        assert_eq!(names(&offered), names(&steps), "{position:?} after {made:?}");
        legal
    }

    /// Compares a legal move, with random transports if it has any, and returns where it leads.
    pub fn turn(&mut self, position: &Position, first: Step, mut begun: Begun) -> (Reference, Position) {
        let mut steps = vec![first];
        while !begun.lifted.is_empty() {
            let legal = self.choices(position, &steps, begun.placings().collect());
            assert!(!legal.is_empty(), "{position:?}: {steps:?} is a dead end");
            let (step, next) = self.dice.pick(&legal.iter().collect::<Vec<_>>()).clone();
            steps.push(step);
            begun = next;
        }
        let turn = Turn::new(&steps).unwrap();
        let (after, affected) = position.play_with_effects(&turn).unwrap();
        let count = |position: &Position| Square::all().filter_map(|at| position.piece_at(at)).count();
        let (us, removed) =
            (position.side_to_move(), affected.iter().filter(|piece| piece.is_removed).count());
        let is_gain = |piece: &Affected| match piece.before.color() == us {
            true => piece.before.is_overloaded(),
            false => piece.is_removed || piece.before != piece.after,
        };
        let gains_material = count(&after) + removed < count(position)
            || first.promotion().is_some()
            || affected.iter().any(is_gain);
        assert_eq!(position.is_noisy(&turn), gains_material, "{position:?}: {turn}");
        let reference = begun.finish();
        assert_eq!(after.fen(), reference.fen(), "{position:?} after {steps:?}");
        assert_eq!(
            affected.iter().map(|piece| piece.from).collect::<Vec<_>>(),
            begun.affected,
            "{position:?}"
        );
        let co_squares: BTreeSet<_> = position.rectangles(first).into_iter().flat_map(corners).collect();
        assert_eq!(co_squares, *begun.co_squares, "{position:?} after {first}");
        (reference, after)
    }

    fn note_move(&mut self, reference: &Reference, step: Step, begun: &Begun) {
        let kind = reference.at(step.from()).unwrap().kind;
        let files = step.from().file().abs_diff(step.to().file());
        let is_long_king_move = kind == Kind::King && files == 2;
        let acts = !begun.affected.is_empty();
        self.note(if reference.is_shatranj_family() { "leap" } else { "castling" }, is_long_king_move);
        self.note("castling with an effect", is_long_king_move && acts);
        self.note("en passant", kind == Kind::Pawn && reference.en_passant == Some(step.to()));
        self.note("promotion", step.promotion().is_some());
        self.note("promotion by restoring", step.promotion().is_some() && acts);
        self.note("four pieces affected", begun.affected.len() >= 4);
        if acts {
            let checks = reference.checks(reference.side);
            self.note("an effect on a checker", checks.iter().any(|(from, _)| begun.affected.contains(from)));
        }
    }
}

fn starting_array(variant: Variant, name: &str) -> Reference {
    let position = Position::named(variant, name).unwrap();
    let mut reference = Reference::empty(variant, Color::White);
    for at in Square::all() {
        reference
            .set(at, position.piece_at(at).map(|piece| ReferencePiece::new(piece.color(), piece.kind())));
    }
    Reference { rights: [[true; 2]; 2], ..reference }
}

/// Compares `composed` positions of each game, and a random game for every 200 of those.
fn compare_all(variants: &[Variant], seed: u64, composed: usize, cases: &[&[&str]]) {
    let mut comparison = Comparison::new(seed);
    for &variant in variants {
        for name in variant.starting_arrays() {
            for _ in 0..scaled(composed / 200) {
                comparison.game(starting_array(variant, name), 100);
            }
        }
        for _ in 0..scaled(composed) {
            let setup = comparison.dice.compose(variant);
            comparison.game(setup, 2);
        }
    }
    comparison.assert_seen(&["promotion", "Checkmate", "InsufficientMaterial", "MoveClock"]);
    comparison.assert_seen(&cases.concat());
    let count = |case| comparison.seen.get(case).copied().unwrap_or(0);
    assert!(count("open") * 50 < count("judged"), "{:?}", comparison.seen);
}

fn compare(preset: Variant, composed: usize, cases: &[&[&str]]) {
    let seed = Variant::ALL.iter().position(|&other| other == preset).unwrap();
    compare_all(&[preset], seed as u64, composed, cases);
}

const CHESS: &[&str] = &["castling", "en passant"];
const CO_CHESS: &[&str] = &["castling with an effect", "four pieces affected", "an effect on a checker"];

#[test]
fn shatranj() {
    compare(Variant::Shatranj, 1000, &[&["BareKing", "Stalemate"]]);
}

#[test]
fn shatranj_leap() {
    compare(Variant::ShatranjLeap, 1000, &[&["BareKing", "leap"]]);
}

#[test]
fn chaturanga() {
    compare(Variant::Chaturanga, 1000, &[&["Stalemate", "leap"]]);
}

#[test]
fn chess() {
    compare(Variant::Chess, 1000, &[CHESS, &["Stalemate"]]);
}

#[test]
fn conversion() {
    compare(Variant::Conversion, 1500, &[CHESS, CO_CHESS, &["check by threat"]]);
}

#[test]
fn overload() {
    compare(Variant::Overload, 1500, &[CHESS, CO_CHESS, &["promotion by restoring"]]);
}

#[test]
fn transchess() {
    compare(Variant::Transchess, 600, &[CHESS, CO_CHESS, &["a placing ruled out by later ones"]]);
}

#[test]
fn the_shatranj_family_with_every_combination_of_settings() {
    let mut games = custom_games(&mut Dice::new(7));
    games.retain(|game| game.family() == Family::Ancient);
    compare_all(&games, 7, 30, &[&["BareKing", "Stalemate", "leap"]]);
}

#[test]
fn co_chess_with_every_combination_of_settings() {
    let mut games = custom_games(&mut Dice::new(8));
    games.retain(|game| game.family() != Family::Ancient);
    compare_all(&games, 8, 200, &[CHESS, CO_CHESS, &["check by threat"]]);
}
