//! Compares the solver of composed problems with a plain exhaustive search, in seeded random positions.

mod reference;

use dilaram_engine::internal::composed::{
    self, Answer, Conditions, Limits, MatingPiece, Play, Stipulation, Task,
};
use dilaram_engine::{Proof, Signals, Solver};
use dilaram_movegen::{Color, Game, Kind, Position, Square, Step, Turn, Variant};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// One of each form and goal. Transchess, which has thousands of moves, gets the shorter ones.
const STIPULATIONS: [[&str; 2]; 20] = [
    ["#2", "#1"],
    ["#3", "#2"],
    ["=2", "=1"],
    ["#=2", "#=2"],
    ["exact-#2", "exact-#2"],
    ["s#1", "s#1"],
    ["s#2", "s#1"],
    ["exact-s#=2", "s#=1"],
    ["h#1.5", "h#1"],
    ["h#2", "h#1.5"],
    ["h=2", "h=1"],
    ["h#=2", "exact-h#=1.5"],
    ["hs#1.5", "hs#1.5"],
    ["hs#=2", "hs=1"],
    ["ser-#3", "ser-#2"],
    ["ser-=3", "ser-=2"],
    ["ser-h#3", "ser-h#2"],
    ["ser-h#=2", "ser-h=1"],
    ["ser-s#3", "ser-s#2"],
    ["ser-s#=2", "ser-s#=2"],
];
/// The positions that are compared for each stipulation: those with a solution, and those without.
const SOLVED: usize = 4;
const UNSOLVED: usize = 3;
const MOST_NODES: u64 = 20_000;
/// For all the positions of one stipulation.
const TOTAL_NODES: u64 = 500_000;
const MOST_POSITIONS: usize = 1000;

/// Set `COMPOSED_SEED` to try other positions.
fn random_numbers() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(std::env::var("COMPOSED_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

/// A position whose pieces crowd round the victim's king, since few others have a solution.
fn random_position(
    rng: &mut ChaCha8Rng,
    variant: Variant,
    stipulation: Stipulation,
    side: Color,
) -> Option<Position> {
    let victim = stipulation.victim(side);
    let mut board = [None; 64];
    let (mut file, rank) = (*[0, 0, 7, 4].choose(rng)?, if rng.random() { 0i8 } else { 7 });
    let mut pieces = vec![('K', !victim)];
    // Hardly any random position has a selfmate, so half of those start from one in which a pawn must mate.
    if stipulation.play.ends_in_selfmate() && (rank == 0) == (victim == Color::White) {
        for (letter, pawn_file, up) in [('K', 0, 2i8), ('P', 0, 1), ('P', 1, 2)] {
            board[8 * usize::from(rank.abs_diff(up)) + pawn_file] = Some((letter, !victim));
        }
        (file, pieces) = (0, vec![('R', victim)]);
    }
    board[(8 * rank + file) as usize] = Some(('K', victim));
    for _ in 0..rng.random_range(1..=5) {
        pieces
            .push((*b"PPPNNBRRQ".choose(rng)? as char, if rng.random_bool(0.55) { !victim } else { victim }));
    }
    for piece in pieces {
        let spread = rng.random_range(2..=4);
        let mut near = |line: i8| rng.random_range((line - spread).max(0)..=(line + spread).min(7));
        board[(8 * near(rank) + near(file)) as usize].get_or_insert(piece);
    }
    let letter = |piece: &Option<(char, Color)>| match piece {
        Some((letter, Color::White)) => *letter,
        Some((letter, _)) => letter.to_ascii_lowercase(),
        None => '.',
    };
    let mut fen = board
        .chunks(8)
        .rev()
        .map(|rank| String::from_iter(rank.iter().map(letter)))
        .collect::<Vec<_>>()
        .join("/");
    for empty in (1..=8).rev() {
        fen = fen.replace(&".".repeat(empty), &empty.to_string());
    }
    let rights = ["-", "KQkq", "KQ", "kq"].choose(rng)?;
    Position::from_fen(variant, &format!("{fen} {} {rights} -", if side == Color::White { 'w' } else { 'b' }))
        .ok()
}

fn random_conditions(rng: &mut ChaCha8Rng, position: &Position, victim: Color, is_mate: bool) -> Conditions {
    // No king, which may castle: the reference does not follow the rook. Nor therefore a rook that could.
    let can_castle = position.fen().split(' ').nth(2) != Some("-");
    let pieces = position
        .pieces()
        .filter(|(_, it)| it.kind() != Kind::King && !(can_castle && it.kind() == Kind::Rook));
    let Some(&(square, piece)) = pieces.collect::<Vec<_>>().choose(rng) else { return Conditions::default() };
    match rng.random_range(0..4) {
        0 if is_mate => Conditions { mate_with: Some(MatingPiece::On(square)), ..Conditions::default() },
        1 if is_mate => {
            Conditions { mate_with: Some(MatingPiece::Any(piece.kind())), ..Conditions::default() }
        }
        2 => Conditions { mate_on: Square::new(0, position.king(victim).rank()), ..Conditions::default() },
        _ => Conditions { uncapturable: vec![square], ..Conditions::default() },
    }
}

fn solve(task: &Task, limits: &Limits) -> Answer {
    composed::solve(task, limits, &Signals::new(), &mut |_| {}).unwrap()
}

/// The solutions in coordinates, sorted.
fn solutions(task: &Task, answer: &Answer) -> Vec<String> {
    let words = |steps: &[Step]| {
        let (mut position, mut made, mut words) = (task.position, Vec::new(), Vec::new());
        for &step in steps {
            if made.is_empty() && position.piece_at(step.from()).unwrap().color() != position.side_to_move() {
                position = position.play_or_pass(&Turn::null()).unwrap();
            }
            made.push(step);
            if let Ok(next) = position.play(&Turn::new(&made).unwrap()) {
                words.push(Turn::new(&std::mem::take(&mut made)).unwrap().to_string());
                position = next;
            }
        }
        words[..words.len() - usize::from(task.stipulation.play == Play::HelpSelf)].join(" ")
    };
    let mut lines: Vec<_> = answer.solutions.iter().map(|line| words(&line.steps)).collect();
    lines.sort();
    lines
}

fn agrees_with_exhaustive_search(game: &str, has_conditions: bool) {
    let (variant, mut rng): (Variant, _) = (game.parse().unwrap(), random_numbers());
    // A position that is too big for the exhaustive search is passed over.
    let limits = Limits { megabytes: 1, variations: false, nodes: Some(MOST_NODES), ..Limits::default() };
    let mut forms_solved = 0;
    for texts in STIPULATIONS {
        let stipulation: Stipulation = texts[usize::from(variant == Variant::Transchess)].parse().unwrap();
        let (mut solved, mut unsolved, mut nodes) = (0, 0, 0);
        for _ in 0..MOST_POSITIONS {
            let side = *Color::ALL.choose(&mut rng).unwrap();
            let victim = stipulation.victim(side);
            let Some(position) = random_position(&mut rng, variant, stipulation, side) else { continue };
            let conditions =
                random_conditions(&mut rng, &position, victim, stipulation.goal == composed::Goal::Mate);
            let task = Task {
                position,
                stipulation,
                conditions: if has_conditions { conditions } else { Conditions::default() },
            };
            let answer = solve(&task, &limits);
            nodes += answer.nodes;
            if nodes > TOTAL_NODES {
                break;
            }
            if !answer.has_all_solutions {
                continue;
            }
            let count = if answer.solutions.is_empty() { &mut unsolved } else { &mut solved };
            *count += 1;
            if *count <= if answer.solutions.is_empty() { UNSOLVED } else { SOLVED } {
                assert_eq!(solutions(&task, &answer), reference::solutions(&task), "{task:?}");
            }
            if solved >= SOLVED && unsolved >= UNSOLVED {
                break;
            }
        }
        forms_solved += usize::from(solved > 0);
    }
    assert!(forms_solved >= STIPULATIONS.len() * 3 / 4, "only {forms_solved} stipulations had a solution");
}

macro_rules! games {
    ($($test:ident: $game:literal, $has_conditions:literal;)*) => {$(
        #[test]
        fn $test() {
            agrees_with_exhaustive_search($game, $has_conditions);
        }
    )*};
}

games! {
    shatranj: "shatranj", false;
    shatranj_leap: "shatranj-leap", false;
    chaturanga: "chaturanga", false;
    chess: "chess", false;
    conversion: "conversion", false;
    overload: "overload", false;
    transchess: "transchess", false;
    shatranj_with_settings: "shatranj:baring=none,leap=once,leap-captures=no,promotion=file", false;
    removal: "chess:effect=remove,victims=both", false;
    shatranj_with_conditions: "shatranj:baring=medinese", true;
    chess_with_conditions: "chess", true;
    conversion_with_conditions: "conversion", true;
    transchess_with_conditions: "transchess", true;
}

#[test]
fn threads_and_a_full_table_change_no_solution() {
    for (fen, stipulation) in [("8/8/3k4/8/1n2r3/3B4/2R5/K7 b", "h#4"), ("8/8/8/3k4/8/8/1Q3R2/K2N4 w", "#6")]
    {
        let position = Position::from_fen(Variant::Chess, fen).unwrap();
        let task =
            Task { position, stipulation: stipulation.parse().unwrap(), conditions: Conditions::default() };
        let alone = solve(&task, &Limits { variations: false, ..Limits::default() });
        let together =
            solve(&task, &Limits { variations: false, threads: 5, megabytes: 1, ..Limits::default() });
        assert!(
            alone.solutions.len() > 1 && alone.nodes > 100_000 && together.has_all_solutions,
            "{fen}: {}",
            alone.nodes
        );
        assert_eq!(solutions(&task, &alone), solutions(&task, &together));
    }
}

/// The defender counterattacks only against long mates, which are beyond the exhaustive search.
#[test]
fn long_mates_have_the_keys_that_the_prover_finds() {
    let (stipulation, mut rng, mut solved): (Stipulation, _, _) =
        ("#6".parse().unwrap(), random_numbers(), 0);
    let limits = Limits { megabytes: 4, variations: false, nodes: Some(5 * MOST_NODES), ..Limits::default() };
    while solved < 15 {
        let Some(position) = random_position(&mut rng, Variant::Chess, stipulation, Color::White) else {
            continue;
        };
        let task = Task { position, stipulation, conditions: Conditions::default() };
        let answer = solve(&task, &limits);
        let mut solver = Solver::default();
        (solver.moves, solver.cooks, solver.shorten, solver.nodes) = (Some(6), true, false, limits.nodes);
        let mut keys: Vec<_> = match solver.solve(&Game::new(position), &Signals::new()) {
            _ if !answer.has_all_solutions => continue,
            Proof::Won(win) if win.has_all_cooks => {
                win.cooks.iter().chain(&win.turns[..1]).map(Turn::to_string).collect()
            }
            Proof::NeverWon | Proof::NotWonWithin(_) => Vec::new(),
            _ => continue,
        };
        keys.sort();
        assert_eq!(solutions(&task, &answer), keys, "{position:?}");
        solved += usize::from(!keys.is_empty());
    }
}
