//! `dilaram diagram`: draws a position, or the problems of EPD files, as SVG or PNG.

mod captions;
mod output;
mod problems;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use dilaram_diagram::{Arrow, Diagram, Rectangle, read_squares};
use dilaram_movegen::{Color, FenError, Setup, Square};

use crate::options::{EncodingArgs, PositionArgs, bad_position, without_number};
use output::{Output, OutputArgs};
use problems::Problems;

#[derive(clap::Args)]
pub struct Args {
    /// EPD files of problems, or - for standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "start", "moves", "preview", "caption"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// Play these moves first, in SAN or coordinates, and mark the last
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Show what a move would do: its arrow, its rectangles and its effects
    #[arg(long, value_name = "MOVE")]
    preview: Vec<String>,
    /// Write this above the board, and the piece count under it
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Write this under the board, where a problem has no `stipulation`
    #[arg(long, value_name = "AIM")]
    stipulation: Option<String>,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    encoding: EncodingArgs,
}

// The options that apply to every board.
#[derive(clap::Args)]
struct StyleArgs {
    /// Draw an arrow, such as e2e4
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    arrow: Vec<Arrow>,
    /// Draw the rectangle of a piece and its partner, such as a6g5
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    rectangle: Vec<Rectangle>,
    /// Mark squares, such as e4,d5: an empty one with a cross, and a piece with a ring
    #[arg(long, value_name = "SQUARES")]
    mark: Vec<String>,
    /// Use no colour and no grey, for print
    #[arg(long, visible_alias = "bw")]
    black_and_white: bool,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Leave out the coordinates, and the disc for the side to move
    #[arg(long)]
    no_coordinates: bool,
    /// The width of each diagram
    #[arg(long, value_name = "PIXELS", default_value_t = Diagram::DEFAULT_SIZE)]
    #[arg(value_parser = clap::value_parser!(u32).range(64..=4096))]
    size: u32,
}

impl StyleArgs {
    fn marked(&self) -> anyhow::Result<Vec<Square>> {
        read_squares(&self.mark.join(",")).context("bad --mark")
    }

    fn apply(&self, mut diagram: Diagram) -> anyhow::Result<Diagram> {
        (diagram.arrows, diagram.rectangles) = (self.arrow.clone(), self.rectangle.clone());
        diagram.marked.extend(self.marked()?);
        (diagram.flipped, diagram.coordinates) = (self.flip, !self.no_coordinates);
        (diagram.black_and_white, diagram.size) = (self.black_and_white, self.size);
        Ok(diagram)
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let output = Output::new(&args.output, &args.files)?;
    if !args.files.is_empty() {
        // A bad option is reported once, and not for every problem.
        args.style.marked()?;
        let problems = Problems::read(&args, output.lettering())?;
        output.write_figures(&problems.figures, &problems.names)?;
        return Ok(if problems.faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    let diagram = args.style.apply(diagram(&args)?)?;
    if args.caption.is_none() && args.stipulation.is_none() {
        output.write(diagram.to_string(), (diagram.size, diagram.size))?;
        // A bare board has no text in which to give it.
        args.position.variant().notice().into_iter().for_each(note);
    } else {
        let caption = args.caption.as_deref().unwrap_or_default();
        let figure = captions::figure(diagram, caption, args.stipulation.as_deref(), None);
        figure.check(output.lettering())?;
        output.write_sheet(&[figure])?;
    }
    Ok(ExitCode::SUCCESS)
}

fn diagram(args: &Args) -> anyhow::Result<Diagram> {
    let (variant, terms) = (args.position.variant(), captions::terms(args.stipulation.as_deref()));
    let first = terms.first_side();
    if let Some(text) = args.position.fen.as_ref().filter(|_| !terms.knows_first_side()) {
        let side = |first| Setup::parse(variant, text, first).ok().map(|setup| setup.side_to_move());
        if side(Color::White) != side(Color::Black) {
            note(
                "the stipulation does not say who begins, so White does; add 'Black to move' to the list if not",
            );
        }
    }
    if let Some(text) =
        args.position.fen.as_ref().filter(|_| args.moves.is_empty() && args.preview.is_empty())
    {
        let setup = match Setup::parse(variant, text, first) {
            // Nobody is to move on a board without kings.
            Err(FenError::MissingSide) if !text.contains(['K', 'k']) => {
                Setup::parse(variant, &format!("{text} w"), first)
            }
            setup => setup,
        };
        return setup.and_then(Diagram::of_setup).map_err(|error| bad_position(variant, text, &error));
    }
    let mut position = args.position.position_begun_by(first)?;
    let mut diagram = Diagram::new(position);
    for text in args.moves.split_whitespace().map(without_number).filter(|text| !text.is_empty()) {
        let turn = position
            .parse_turn(text)
            .map_err(|error| anyhow!("bad --moves: {}", position.explain(&error)))?;
        diagram = Diagram::after(&position, &turn)?;
        position = position.play(&turn)?;
    }
    for text in &args.preview {
        diagram.preview(text).map_err(|error| anyhow!("bad --preview: {}", position.explain(&error)))?;
    }
    Ok(diagram)
}

fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {text}");
}
