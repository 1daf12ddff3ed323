//! `dilaram book show`: a position's moves or games, as text, JSON or PGN.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use dilaram_analysis::{Evaluation, evaluation_json, turns_json, write_json};
use dilaram_book::{Book, BookMove, FormatError, FoundGame, Results, built_in};
use dilaram_movegen::{Game, Position};
use dilaram_text::printable;
use serde_json::{Value, json};

use super::{LineArgs, cannot_read, counted, open};

#[derive(clap::Args)]
// The book comes first, since `--moves` takes every word after it.
#[command(override_usage = "dilaram book show [BOOK] [OPTIONS]")]
pub struct Args {
    /// The book [default: the game's built-in book]
    book: Option<PathBuf>,
    #[command(flatten)]
    line: LineArgs,
    /// List the games that reached the position, the last added first
    #[arg(long)]
    games: bool,
    /// List at most this many games
    #[arg(long, value_name = "COUNT", requires = "games")]
    limit: Option<usize>,
    /// Write the tree as one game with variations, or with --games write those games
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Cut the tree's lines to this length
    #[arg(long, requires = "pgn", conflicts_with = "games")]
    plies: Option<usize>,
    /// Write JSON: one line for the position, or one for each game
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let own = args.book.as_deref().map(open).transpose()?;
    if let Some((book, path)) = own.as_ref().zip(args.book.as_deref()) {
        args.line.adopt(book, path)?;
    }
    let (game, variant) = (args.line.game()?, args.line.position.variant());
    let book = own.as_ref().or_else(|| built_in(variant));
    let book =
        book.with_context(|| format!("{variant} has no built-in book; `dilaram book grow` makes one"))?;
    let mut out = BufWriter::new(io::stdout().lock());
    match show(&args, book, &game, &mut out) {
        Err(error) if error.is::<FormatError>() => {
            Err(error.context(cannot_read(&args.book.unwrap_or_default())))
        }
        shown => shown.and_then(|()| Ok(out.flush()?)),
    }
}

fn show(args: &Args, book: &Book, game: &Game, out: &mut impl Write) -> anyhow::Result<()> {
    let position = game.position();
    if args.games {
        for found in book.games(position).take(args.limit.unwrap_or(usize::MAX)) {
            write_game(args, &found?, out)?;
        }
    } else if args.pgn {
        let (record, is_cut) = book.variations(game, args.plies.unwrap_or(usize::MAX))?;
        write!(out, "{record}")?;
        if is_cut {
            let _ = writeln!(
                io::stderr(),
                "note: the tree is too large for one game, so minor lines are cut short"
            );
        }
    } else if args.json {
        let moves: Value = book.moves(game)?.iter().map(|known| move_json(position, known)).collect();
        let object = json!({
            "variant": position.variant().name(),
            "fen": position.fen(),
            "searched": book.has_searched(position),
            "results": results_json(book.results(position)?),
            "moves": moves,
        });
        write_json(out, object)?;
    } else {
        write_table(book, game, out)?;
    }
    Ok(())
}

fn write_table(book: &Book, game: &Game, out: &mut impl Write) -> anyhow::Result<()> {
    let position = game.position();
    let (moves, results) = (book.moves(game)?, book.results(position)?);
    writeln!(out, "{}: {}", position.variant(), position.fen())?;
    let positions = counted(book.position_count() as u64, "analysed position");
    writeln!(out, "The book has {positions} and {}.", counted(book.game_count(), "game"))?;
    if book.game_count() > 0 {
        writeln!(out, "This position occurs in {results}.")?;
    }
    if let Some(outcome) = game.outcome() {
        return Ok(writeln!(out, "{outcome} ({})", outcome.result())?);
    }
    if moves.is_empty() {
        return Ok(writeln!(out, "It has no move for this position.")?);
    }
    if let Some(warning) = book.warning(position, &moves) {
        writeln!(out, "{warning}")?;
    }
    let names: Vec<_> = moves.iter().map(|known| position.san(&known.turn)).collect::<Result<_, _>>()?;
    let width = names.iter().map(String::len).fold("move".len(), usize::max);
    let heading = if results.games() > 0 { "   games  White  draw  Black" } else { "" };
    writeln!(out, "\n{:width$}   score  depth{heading}  line", "move")?;
    for (known, name) in moves.iter().zip(names) {
        let (score, depth, line) = known.score.map_or(("-".into(), "-".into(), String::new()), |score| {
            let line = position.numbered_line(&known.line);
            (Evaluation::of_turn(score, position, &known.turn).to_string(), known.depth.to_string(), line)
        });
        let games = if results.games() > 0 { result_columns(known.results) } else { String::new() };
        writeln!(out, "{}", format!("{name:width$}  {score:>6}  {depth:>5}{games}  {line}").trim_end())?;
    }
    Ok(())
}

/// The number of games, and each result's share of those that have one.
fn result_columns(results: Results) -> String {
    let decided = results.games() - results.unknown;
    let [white, draw, black] = [results.white_wins, results.draws, results.black_wins].map(|count| {
        (100 * count + decided / 2).checked_div(decided).map_or("-".into(), |share| format!("{share}%"))
    });
    format!("  {:>6}  {white:>5}  {draw:>4}  {black:>5}", results.games())
}

fn move_json(position: &Position, known: &BookMove) -> Value {
    json!({
        "san": position.san(&known.turn).ok(),
        "coordinates": known.turn.to_string(),
        "eval": known.score.map(|score| evaluation_json(Evaluation::of_turn(score, position, &known.turn))),
        "depth": known.score.map(|_| known.depth),
        "line": turns_json(*position, &known.line),
        "results": results_json(known.results),
    })
}

fn results_json(results: Results) -> Value {
    let Results { white_wins, draws, black_wins, unknown } = results;
    json!({ "games": results.games(), "white": white_wins, "draws": draws, "black": black_wins, "unknown": unknown })
}

fn write_game(args: &Args, FoundGame { record, ply }: &FoundGame, out: &mut impl Write) -> io::Result<()> {
    if args.pgn {
        return write!(out, "{record}");
    }
    if args.json {
        let tags: Value = record.tags.iter().rev().cloned().collect();
        let object =
            json!({ "tags": tags, "result": record.result.as_str(), "ply": ply, "pgn": record.to_string() });
        return write_json(out, object);
    }
    let [white, black, event, date] =
        ["White", "Black", "Event", "Date"].map(|name| printable(record.tag(name).unwrap_or("?")));
    let game = record.game();
    let next = game.positions().get(*ply).zip(game.turns().get(*ply..=*ply));
    let next = next.map_or("the last position".into(), |(position, turn)| position.numbered_line(turn));
    writeln!(out, "{:7}  {white} - {black}, {event}, {date}: {next}", record.result)
}
