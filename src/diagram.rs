//! `dilaram diagram`: draws a position as SVG or PNG.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use dilaram_diagram::{Arrow, Diagram, Rectangle};
use resvg::{tiny_skia, usvg};

use crate::options::PositionArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Play these moves first, in SAN or coordinates, and mark the last
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Show what a move would do: its arrow, its rectangles and its effects
    #[arg(long, value_name = "MOVE")]
    preview: Vec<String>,
    /// Draw an arrow, such as e2e4
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    arrow: Vec<Arrow>,
    /// Draw the rectangle of a piece and its partner, such as a6g5
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    rectangle: Vec<Rectangle>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Leave out the margin, with its coordinates and the side to move
    #[arg(long)]
    no_coordinates: bool,
    /// The width and height
    #[arg(long, value_name = "PIXELS", default_value_t = Diagram::DEFAULT_SIZE)]
    #[arg(value_parser = clap::value_parser!(u32).range(64..=4096))]
    size: u32,
    /// A file whose name ends in .svg or .png [default: SVG on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let svg = diagram(&args)?.to_string();
    let Some(path) = &args.output else {
        io::stdout().write_all(svg.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    };
    let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => svg.into_bytes(),
        Some("png") => rasterise(&svg, args.size)?,
        _ => bail!("the name {} must end in .svg or .png", path.display()),
    };
    dilaram_storage::write_atomically(path, &bytes)?;
    Ok(ExitCode::SUCCESS)
}

fn diagram(args: &Args) -> anyhow::Result<Diagram> {
    let mut position = args.position.position()?;
    let mut diagram = Diagram::new(position);
    for text in args.moves.split_whitespace().map(without_number).filter(|text| !text.is_empty()) {
        let turn = position.parse_turn(text).context("bad --moves")?;
        diagram = Diagram::after(&position, &turn)?;
        position = position.play(&turn)?;
    }
    for text in &args.preview {
        diagram.preview(text).context("bad --preview")?;
    }
    (diagram.arrows, diagram.rectangles) = (args.arrow.clone(), args.rectangle.clone());
    (diagram.flipped, diagram.coordinates, diagram.size) = (args.flip, !args.no_coordinates, args.size);
    Ok(diagram)
}

/// Strips a move number: `1.e4` becomes `e4`, and `1...` becomes empty.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

fn rasterise(svg: &str, size: u32) -> anyhow::Result<Vec<u8>> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())?;
    let mut pixels = tiny_skia::Pixmap::new(size, size).context("the size is too large")?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}
