//! Writes diagrams as SVG or PNG: to standard output, to one file, or to a folder with a file for each.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::{Context, bail, ensure};
use dilaram_diagram::{Figure, Lettering, Sheet};
use resvg::{tiny_skia, usvg};

const MAX_PIXELS: u64 = 100_000_000;
const MAX_FIGURES_ON_SHEET: usize = 1000;
/// Even at four bytes each, this many characters leave room in a file's name.
const MAX_NAME_CHARACTERS: usize = 56;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// A file whose name ends in .svg or .png, or a folder for one file per problem [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The format of a folder's files, or of standard output [default: svg]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The problems in each row, when they are written to one file
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=32))]
    columns: u8,
    /// Let the figures of EPD files replace files that have other contents
    #[arg(long, requires = "output")]
    overwrite: bool,
}

pub struct Output<'a> {
    args: &'a OutputArgs,
    inputs: Vec<&'a Path>,
    format: Format,
    folder: Option<&'a Path>,
}

impl<'a> Output<'a> {
    /// Only the problems of `inputs` can go to a folder.
    pub fn new(args: &'a OutputArgs, inputs: &'a [PathBuf]) -> anyhow::Result<Self> {
        let (inputs, format) =
            (inputs.iter().map(PathBuf::as_path).collect(), args.format.unwrap_or(Format::Svg));
        let output = Self { args, inputs, format, folder: None };
        let Some(path) = &args.output else { return Ok(output) };
        let is_folder = path.is_dir()
            || path.extension().is_none()
            || path.to_string_lossy().ends_with(std::path::is_separator);
        if is_folder && !output.inputs.is_empty() {
            return Ok(Self { folder: Some(path), ..output });
        }
        let fits =
            |format: &Format| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.extension()));
        let Some(format) = [Format::Svg, Format::Png].into_iter().find(fits) else {
            let or_folder = if output.inputs.is_empty() { "" } else { ", or in / for a folder" };
            bail!("the name {} must end in .svg or .png{or_folder}", path.display())
        };
        ensure!(
            args.format.is_none_or(|it| it == format),
            "--format does not match the name {}",
            path.display()
        );
        dilaram_storage::ensure_distinct(&[path], &output.inputs)?;
        Ok(Self { format, ..output })
    }

    /// Our renderer has no fonts.
    pub fn lettering(&self) -> Lettering {
        if self.format == Format::Png { Lettering::Strokes } else { Lettering::Text }
    }

    /// Writes one picture of this many pixels.
    pub fn write(&self, svg: String, pixels: (u32, u32)) -> anyhow::Result<()> {
        let bytes = self.encode(svg, pixels)?;
        if let Some(path) = self.args.output.as_ref().filter(|path| !self.inputs.is_empty() && path.exists())
        {
            self.ensure_nothing_is_lost(path, &bytes)?;
        }
        Ok(match &self.args.output {
            Some(path) => dilaram_storage::write_atomically(path, &bytes),
            None => io::stdout().write_all(&bytes),
        }?)
    }

    pub fn write_sheet(&self, figures: &[Figure]) -> anyhow::Result<()> {
        ensure!(
            figures.len() <= MAX_FIGURES_ON_SHEET,
            "one file holds at most {MAX_FIGURES_ON_SHEET} figures; give -o a folder"
        );
        let sheet = Sheet::new(figures, self.args.columns.into(), self.lettering());
        self.write(sheet.to_string(), sheet.pixels())
    }

    /// In a folder, each figure's file is named after `names`.
    pub fn write_figures(&self, figures: &[Figure], names: &[String]) -> anyhow::Result<()> {
        let Some(folder) = self.folder else { return self.write_sheet(figures) };
        let paths = file_names(names).map(|name| folder.join(format!("{name}.{}", self.format.extension())));
        let files: Vec<_> = paths.zip(figures).collect();
        let encode = |figure| {
            let sheet = Sheet::new(slice::from_ref(figure), 1, self.lettering());
            self.encode(sheet.to_string(), sheet.pixels())
        };
        for (path, figure) in files.iter().filter(|(path, _)| path.exists()) {
            dilaram_storage::ensure_distinct(&[path], &self.inputs)?;
            self.ensure_nothing_is_lost(path, &encode(figure)?)?;
        }
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        for (path, figure) in &files {
            dilaram_storage::write_without_syncing(path, &encode(figure)?)?;
        }
        let plural = if files.len() == 1 { "" } else { "s" };
        Ok(writeln!(io::stderr(), "Wrote {} figure{plural} to {}", files.len(), folder.display())?)
    }

    /// The user may have retouched the file that is at `path`.
    fn ensure_nothing_is_lost(&self, path: &Path, new: &[u8]) -> anyhow::Result<()> {
        ensure!(
            self.args.overwrite || path.is_file() && fs::read(path).is_ok_and(|old| old == new),
            "{} exists with other contents, so nothing was written; use --overwrite or another name",
            path.display()
        );
        Ok(())
    }

    fn encode(&self, svg: String, (width, height): (u32, u32)) -> anyhow::Result<Vec<u8>> {
        if self.format == Format::Svg {
            return Ok(svg.into_bytes());
        }
        ensure!(
            u64::from(width) * u64::from(height) <= MAX_PIXELS,
            "a PNG of {width} by {height} pixels is past the limit of {} million; lower --size, or give -o a folder",
            MAX_PIXELS / 1_000_000
        );
        let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default())?;
        let mut pixels = tiny_skia::Pixmap::new(width, height).context("the size is too large")?;
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
        Ok(pixels.encode_png()?)
    }
}

/// Makes names safe for files on every system, and distinct even where letter case is ignored.
fn file_names(names: &[String]) -> impl Iterator<Item = String> {
    // Windows keeps these names for devices.
    let ports = (1..=9).flat_map(|port| [format!("com{port}"), format!("lpt{port}")]);
    let mut taken: HashSet<String> =
        ["con", "prn", "aux", "nul"].map(String::from).into_iter().chain(ports).collect();
    names.iter().zip(1..).map(move |(name, number)| {
        let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let mut name: String =
            words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME_CHARACTERS).collect();
        while name.is_empty() || !taken.insert(name.to_lowercase()) {
            name += &if name.is_empty() { number.to_string() } else { format!("-{number}") };
        }
        name
    })
}
