//! Seeded random positions and turns, crowded with the cases that games seldom reach.

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Color, Family, Kind, Position, Square, Step, Turn, Variant};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::reference::{Reference, ReferencePiece, all_names, forward, own_rank, shift, square};

const OFFICERS: [Kind; 4] = [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];

pub struct Dice(pub ChaCha8Rng);

/// `count`, or more if the environment asks for it.
pub fn scaled(count: usize) -> usize {
    count * std::env::var("DILARAM_SAMPLES").map_or(1, |factor| factor.parse().unwrap())
}

/// Each combination of settings that is not a preset's, some of them with a random limit on the clock.
pub fn custom_games(dice: &mut Dice) -> Vec<Variant> {
    let mut games: Vec<Variant> = all_names().iter().map(|name| name.parse().unwrap()).collect();
    games.sort_by_key(|game| game.name());
    games.dedup();
    let with_clock = |game: Variant| match game {
        Variant::Custom(_) if !dice.one_in(3) => game,
        _ => game.changed_by(&format!("clock={}", dice.pick(&[2, 3, 8, 99, 300, 1000]))).unwrap(),
    };
    games.into_iter().map(with_clock).collect()
}

/// Valid positions of every preset, and fewer of each game with settings: composed ones, each with the next few of a random game.
pub fn positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let share = move |game: Variant| count.div_ceil(if game.family() == Family::Ancient { 200 } else { 10 });
    let custom = custom_games(&mut Dice::new(seed)).into_iter().map(move |game| (game, share(game)));
    let games = Variant::ALL.iter().map(move |&preset| (preset, count)).chain(custom);
    games.zip(0..).flat_map(move |((variant, count), index)| {
        let mut dice = Dice::new(if variant.preset() == variant { seed } else { seed + 1000 * index });
        let games = std::iter::repeat_with(move || {
            let start = Position::from_fen(variant, &dice.compose(variant).fen()).ok();
            let game = std::iter::successors(start, |now| Some(now.play(&dice.turn(now)?).unwrap()));
            game.take(3).collect::<Vec<_>>()
        });
        games.flatten().take(scaled(count))
    })
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.0.random_ratio(1, odds)
    }

    pub fn turn(&mut self, position: &Position) -> Option<Turn> {
        let first = *position.next_steps(&[]).unwrap().choose(&mut self.0)?;
        Some(self.complete(position, first))
    }

    pub fn complete(&mut self, position: &Position, first: Step) -> Turn {
        let mut steps = vec![first];
        while let Some(&step) = position.next_steps(&steps).unwrap().choose(&mut self.0) {
            steps.push(step);
        }
        Turn::new(&steps).unwrap()
    }

    fn square(&mut self) -> Square {
        square(self.0.random_range(0..8), self.0.random_range(0..8))
    }

    fn square_near(&mut self, centre: Square) -> Square {
        shift(centre, self.0.random_range(-2..=2), self.0.random_range(-2..=2))
            .unwrap_or_else(|| self.square())
    }

    /// A set-up whose rights may be contradicted, and whose side not to move is now and then in check.
    pub fn compose(&mut self, variant: Variant) -> Reference {
        let mut board = Reference::empty(variant, self.pick(&Color::ALL));
        let limit = board.rules.clock;
        board.clock = self.pick(&[0, 0, 0, 7, 7, 99, 100, limit - 2, limit - 1, limit]);
        board.move_number = self.0.random_range(1..200);
        board.rights = [(); 2].map(|()| [!self.one_in(4), !board.has_leaps() && !self.one_in(4)]);
        self.put_kings(&mut board);
        if !board.is_shatranj_family() && self.one_in(3) {
            self.put_double_step(&mut board);
        }
        if board.rules.king == "check" && self.one_in(3) {
            self.put_plot(&mut board);
        }
        for color in Color::ALL {
            self.put_army(&mut board, color);
        }
        if board.rules.effect == "overload" {
            let odds = self.pick(&[2, 5, 20]);
            board.pieces.iter_mut().flatten().for_each(|piece| piece.overloaded |= self.one_in(odds));
        }
        if !self.one_in(10) {
            remove_checkers(&mut board);
        }
        board
    }

    fn put_kings(&mut self, board: &mut Reference) {
        let mut last = self.square();
        for color in Color::ALL {
            let home = own_rank(color, 1);
            if !board.is_shatranj_family() && self.one_in(3) && board.at(square(4, home)).is_none() {
                board.set(square(4, home), Some(ReferencePiece::new(color, Kind::King)));
                for file in [0, 7] {
                    put(board, square(file, home), ReferencePiece::new(color, Kind::Rook));
                }
            }
            while board.army(color).next().is_none() {
                let corner = square(self.pick(&[0, 7]), self.pick(&[0, 7]));
                let choices = [corner, self.square(), self.square_near(last)];
                last = self.pick(&choices);
                put(board, last, ReferencePiece::new(color, Kind::King));
            }
        }
    }

    fn put_double_step(&mut self, board: &mut Reference) {
        let (us, file) = (board.side, self.0.random_range(0..8));
        let landed = square(file, own_rank(us, 5));
        board.en_passant = Some(square(file, own_rank(us, 6)));
        put(board, landed, ReferencePiece::new(!us, Kind::Pawn));
        for beside in [-1, 1].into_iter().filter_map(|files| shift(landed, files, 0)) {
            if !self.one_in(3) {
                put(board, beside, ReferencePiece::new(us, Kind::Pawn));
            }
        }
    }

    /// A threat to convert the king that an enemy piece may be blocking, with a pawn that could take that piece.
    fn put_plot(&mut self, board: &mut Reference) {
        let (us, king, other) = (board.side, board.king(board.side), self.square());
        let mut in_line = [square(king.file(), other.rank()), square(other.file(), king.rank())];
        in_line.shuffle(&mut self.0);
        let [partner, goal] = in_line;
        let plotter = ReferencePiece::new(!us, self.pick(&OFFICERS));
        put(board, partner, plotter);
        put(board, goal, ReferencePiece::new(!us, self.pick(&Kind::ALL[..5])));
        put(board, self.square_near(goal), plotter);
        if let Some(at) = shift(goal, self.pick(&[-1, 1]), -forward(us)) {
            put(board, at, ReferencePiece::new(us, Kind::Pawn));
        }
    }

    /// Pieces of few kinds, so that they make many pairs.
    fn put_army(&mut self, board: &mut Reference, color: Color) {
        let kinds = [self.pick(&OFFICERS), self.pick(&OFFICERS), self.pick(&Kind::ALL[..5]), Kind::Pawn];
        let kinds = &kinds[..self.0.random_range(1..=4)];
        for _ in 0..self.pick(&[0, 1, 1, 2, 3, 5, 7, 10, 14, 20]) {
            let mut piece = ReferencePiece::new(color, self.pick(kinds));
            let king = board.king(self.pick(&Color::ALL));
            let mut at = if self.one_in(3) { self.square_near(king) } else { self.square() };
            if piece.kind == Kind::Pawn && self.one_in(2) {
                let last = if board.rules.effect == "overload" { 8 } else { 7 };
                at = square(at.file(), own_rank(color, self.pick(&[2, 7, last])));
                piece.overloaded = at.rank() == own_rank(color, 8);
            }
            put(board, at, piece);
        }
    }

    /// Transchess in which the move returned lifts most of a rank and a file, with few safe squares left.
    pub fn compose_crowd(&mut self) -> (Reference, Step) {
        let mut board = Reference::empty(Variant::Transchess, Color::White);
        let king = square(self.pick(&[3, 4]), self.pick(&[3, 4]));
        let step = Step::new(square(6, 2), square(7, 0));
        board.set(king, Some(ReferencePiece::new(Color::White, Kind::King)));
        board.set(square(1, 7), Some(ReferencePiece::new(Color::Black, Kind::King)));
        board.set(step.from(), Some(ReferencePiece::new(Color::White, Kind::Knight)));
        let mut ranks = [1, 2, 3, 4, 5, 6, 7];
        ranks.shuffle(&mut self.0);
        for (file, rank) in (0..7).zip(ranks) {
            put(&mut board, square(file, rank), ReferencePiece::new(Color::White, Kind::Knight));
            for at in [square(file, 0), square(7, rank)] {
                let (kind, color) =
                    (self.pick(&Kind::ALL[..4]), self.pick(&[Color::Black, Color::Black, Color::White]));
                put(
                    &mut board,
                    at,
                    if self.one_in(8) {
                        ReferencePiece::new(color, kind)
                    } else {
                        ReferencePiece::new(Color::Black, Kind::Queen)
                    },
                );
            }
        }
        for _ in 0..40 {
            let at = self.square();
            let (files, ranks) = (at.file().abs_diff(king.file()), at.rank().abs_diff(king.rank()));
            if files != ranks && files * ranks != 0 && at != step.to() {
                put(&mut board, at, ReferencePiece::new(self.pick(&Color::ALL), Kind::Pawn));
            }
        }
        remove_checkers(&mut board);
        (board, step)
    }
}

/// Adds a piece if a FEN may have it there.
fn put(board: &mut Reference, at: Square, piece: ReferencePiece) {
    let is_misplaced = piece.kind == Kind::Pawn && !piece.overloaded && [0, 7].contains(&at.rank());
    let most = if board.rules.effect == "convert" { 31 } else { 16 };
    let has_room = board.army(piece.color()).count() < most && board.pieces.iter().flatten().count() < 32;
    if board.at(at).is_none() && !is_misplaced && has_room {
        board.set(at, Some(piece));
    }
}

fn remove_checkers(board: &mut Reference) {
    let king = board.king(board.side);
    while let Some((from, _)) = board.checks(!board.side).into_iter().find(|&(from, _)| from != king) {
        board.set(from, None);
    }
}
