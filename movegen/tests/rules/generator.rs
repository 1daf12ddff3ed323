//! What the search relies on: staged move generation, the changes that a move reports, and Zobrist keys.

use std::collections::{HashMap, HashSet};

use dilaram_movegen::internal::{
    Bitboard, Board, Cpu, Job, Observer, PositionExt, Rules, Selection, StepList,
};
use dilaram_movegen::{Affected, Color, Piece, Position, Square, Step};
use rand::Rng;

use crate::samples::{Dice, positions};

type Mailbox = [Option<Piece>; 64];

fn pieces(board: &Board) -> Mailbox {
    let mut squares = Square::all();
    [(); 64].map(|()| board.piece_at(squares.next().unwrap()))
}

/// The enemy's pieces by kind and state, and how many of `us`'s pieces are overloaded.
fn material(board: &Board, us: Color) -> ([u8; Piece::INDICES], u32) {
    let mut counts = [0; Piece::INDICES];
    pieces(board)
        .iter()
        .flatten()
        .filter(|piece| piece.color() != us)
        .for_each(|piece| counts[piece.index()] += 1);
    (counts, (board.overloaded() & board.color(us)).len())
}

/// Keeps a board of its own from what it is told.
struct Mirror {
    pieces: Mailbox,
    events: Vec<(Piece, Square)>,
}

impl Observer for Mirror {
    fn left(&mut self, piece: Piece, square: Square) {
        assert_eq!(self.pieces[square.index()].take(), Some(piece));
        self.events.push((piece, square));
    }

    fn entered(&mut self, piece: Piece, square: Square) {
        assert_eq!(self.pieces[square.index()].replace(piece), None);
        self.events.push((piece, square));
    }

    fn affected(&mut self, piece: Affected) {
        let events = [(piece.before, piece.from), (piece.after, piece.to)];
        assert!(self.events.ends_with(&events[..if piece.is_removed { 1 } else { 2 }]));
    }
}

/// One game's generic code.
struct Generator {
    generate: fn(&Board, Selection, &mut StepList),
    play: fn(&mut Board, Step, &mut Mirror),
}

struct Instantiate;

impl Job for Instantiate {
    type Output = Generator;

    fn run<R: Rules, C: Cpu>(self, _cpu: C) -> Generator {
        Generator { generate: R::generate, play: R::play }
    }
}

impl Generator {
    fn steps(&self, board: &Board, selection: Selection) -> HashSet<Step> {
        let mut steps = StepList::new();
        (self.generate)(board, selection, &mut steps);
        let distinct: HashSet<_> = steps.iter().copied().collect();
        assert_eq!(distinct.len(), steps.len(), "{steps:?} has a step twice");
        distinct
    }

    /// The board after `step`, and the pieces as an observer was told of them.
    fn after(&self, board: &Board, step: Step) -> (Board, Mailbox) {
        let (mut next, mut mirror) = (*board, Mirror { pieces: pieces(board), events: Vec::new() });
        (self.play)(&mut next, step, &mut mirror);
        (next, mirror.pieces)
    }
}

/// Visits each sample, and the board before each transport of one of its turns.
fn for_each_board(seed: u64, mut visit: impl FnMut(&Generator, &Board, &dyn Fn() -> String)) {
    let mut dice = Dice::new(seed);
    for position in positions(seed, 2000) {
        let generator = Instantiate.dispatch(position.variant());
        let Some(turn) = dice.turn(&position) else { continue };
        for made in (0..turn.steps().len()).map(|count| &turn.steps()[..count]) {
            visit(&generator, &position.walk(made).unwrap().0, &|| format!("{position:?} after {made:?}"));
        }
    }
}

#[test]
fn noisy_steps_are_those_that_gain_material_and_quiet_ones_the_rest() {
    for_each_board(1, |generator, board, place| {
        let is_noisy = |&step: &Step| {
            let (us, after) = (board.side(), generator.after(board, step).0);
            let ((before_counts, overloaded), (counts, still_overloaded)) =
                (material(board, us), material(&after, us));
            // A piece that is given away may hide from the counts a like one that is taken.
            let recolored = board.color(!us) & after.color(us);
            step.promotion().is_some()
                || still_overloaded < overloaded
                || recolored.any()
                || counts.iter().zip(before_counts).any(|(&now, before)| now < before)
        };
        let (noisy, quiet) = generator.steps(board, Selection::ALL).into_iter().partition(is_noisy);
        assert_eq!(generator.steps(board, Selection::NOISY), noisy, "{}", place());
        assert_eq!(generator.steps(board, Selection::QUIET), quiet, "{}", place());
    });
}

#[test]
fn origins_select_the_steps_of_those_pieces() {
    let mut dice = Dice::new(2);
    for_each_board(2, |generator, board, place| {
        let selection = dice.pick(&[Selection::ALL, Selection::NOISY, Selection::QUIET]);
        let origins = Bitboard(dice.0.random());
        let mut expected = generator.steps(board, selection);
        expected.retain(|step| origins.has(step.from()));
        assert_eq!(generator.steps(board, Selection { origins, ..selection }), expected, "{}", place());
    });
}

#[test]
fn an_observer_is_told_all_that_happens_to_the_board() {
    for_each_board(3, |generator, board, place| {
        for step in generator.steps(board, Selection::ALL) {
            let (next, told) = generator.after(board, step);
            assert_eq!(told, pieces(&next), "{}: {step}", place());
        }
    });
}

/// Reading a FEN builds the key and the bitboards from nothing.
#[test]
fn a_played_position_equals_its_fen_read_afresh_key_and_all() {
    let mut dice = Dice::new(4);
    for position in positions(4, 400) {
        for first in position.next_steps(&[]).unwrap() {
            let turn = dice.complete(&position, first);
            let played = position.play(&turn).unwrap();
            let read = Position::from_fen(position.variant(), &played.fen()).unwrap();
            assert_eq!(played.board().key(), read.board().key(), "{position:?}: {turn}");
            assert_eq!(played, read, "{position:?}: {turn}");
        }
    }
}

#[test]
fn keys_differ_just_as_positions_do() {
    let (mut by_key, mut by_fen) = (HashMap::new(), HashMap::new());
    for sample in positions(5, 500) {
        let fen = sample.fen();
        let [pieces, side, rights, passed, ..] = fen.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{fen}")
        };
        let relatives = [
            format!("{pieces} {side} {rights} {passed} 3 9"),
            format!("{pieces} {side} {rights} -"),
            format!("{pieces} {side} {} {passed}", &rights[..1]),
            format!("{pieces} {side} - {passed}"),
            format!("{pieces} {} {rights} -", if side == "w" { "b" } else { "w" }),
            format!("{} {side} {rights} {passed}", pieces.replacen('~', "", 1)),
            fen.clone(),
        ];
        for position in relatives.iter().flat_map(|fen| Position::from_fen(sample.variant(), fen)) {
            let (key, fen) =
                (position.board().key(), position.fen().rsplitn(3, ' ').last().unwrap().to_owned());
            assert_eq!(*by_key.entry(key).or_insert(fen.clone()), fen);
            assert_eq!(*by_fen.entry(fen).or_insert(key), key, "{position:?}");
        }
    }
}
