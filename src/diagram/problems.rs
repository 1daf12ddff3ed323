//! Makes a figure of each record of EPD files.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use dilaram_analysis::{AnyProblem, Terms, composed};
use dilaram_diagram::{Diagram, Figure, Lettering, read_squares};
use dilaram_movegen::epd::{self, Illustration};

use super::{Args, captions};

const MAX_FIGURES: usize = 10_000;

#[derive(Default)]
pub struct Problems {
    pub figures: Vec<Figure>,
    /// Each figure's `id`, or else its number.
    pub names: Vec<String>,
    /// The number of bad records, each of which has been reported.
    pub faults: usize,
}

impl Problems {
    pub fn read(args: &Args, lettering: Lettering) -> anyhow::Result<Self> {
        let mut problems = Self::default();
        for path in &args.files {
            problems.add_file(path, args, lettering)?;
        }
        ensure!(!problems.figures.is_empty(), "there is no problem to draw");
        Ok(problems)
    }

    fn add_file(&mut self, path: &Path, args: &Args, lettering: Lettering) -> anyhow::Result<()> {
        let mut records = epd::Reader::new(args.encoding.open(path)?, args.position.variant()).peekable();
        ensure!(records.peek().is_some(), "{} holds no problem", path.display());
        for record in records {
            let number = self.figures.len() + self.faults + 1;
            ensure!(number <= MAX_FIGURES, "there are more problems than the limit of {MAX_FIGURES}");
            let source = Source { args, lettering, number };
            match source.figure(record) {
                Ok((name, figure)) => {
                    self.names.push(name);
                    self.figures.push(figure);
                }
                Err(error) => {
                    writeln!(io::stderr(), "error: {}: {error:#}", path.display())?;
                    self.faults += 1;
                }
            }
        }
        Ok(())
    }
}

/// What a figure needs besides its record.
struct Source<'a> {
    args: &'a Args,
    lettering: Lettering,
    number: usize,
}

impl Source<'_> {
    fn figure(&self, record: Result<epd::Record, epd::Error>) -> anyhow::Result<(String, Figure)> {
        let (line, figure) = match record {
            Ok(record) => (record.line, self.of_record(&record)),
            Err(error) => {
                let board = Illustration::read(error.text(), self.args.position.variant())
                    .ok_or_else(|| anyhow!(dilaram_storage::with_encoding_hint(&error)))?;
                (error.line(), self.of_illustration(&board))
            }
        };
        figure.with_context(|| format!("line {line}"))
    }

    fn of_record(&self, record: &epd::Record) -> anyhow::Result<(String, Figure)> {
        record.check_spelling().map_err(|cause| anyhow!(cause))?;
        let has_conditions = Terms::CONDITION_OPCODES.iter().any(|opcode| record.operand(opcode).is_some());
        let composed =
            match AnyProblem::from_epd(record, "", &captions::terms(self.args.stipulation.as_deref())) {
                Ok(AnyProblem::Composed(problem)) => Some(problem),
                Err(cause) if has_conditions => {
                    bail!("{}", cause.trim_start_matches(&format!("line {}: ", record.line)))
                }
                // A figure needs neither a stipulation that we can solve, nor a published line without misprints.
                _ => None,
            };
        let moves = record.direct_mate.map(i64::from).or(record.mated_in.map(|moves| -i64::from(moves)));
        self.captioned(Diagram::new(record.position), composed, moves, |opcode| record.operand(opcode))
    }

    fn of_illustration(&self, board: &Illustration) -> anyhow::Result<(String, Figure)> {
        let moves = board.operand("dm").map(str::parse::<i32>).transpose().context("bad dm")?;
        let diagram = Diagram::of_setup(board.setup.clone())?;
        self.captioned(diagram, None, moves.map(i64::from), |opcode| board.operand(opcode))
    }

    fn captioned<'a>(
        &self,
        mut diagram: Diagram,
        composed: Option<composed::Problem>,
        moves: Option<i64>,
        operand: impl Fn(&str) -> Option<&'a str>,
    ) -> anyhow::Result<(String, Figure)> {
        let id = operand("id").filter(|id| !id.trim().is_empty());
        let name = id.map_or(self.number.to_string(), String::from);
        diagram.marked = read_squares(operand("mark").unwrap_or_default()).context("mark")?;
        let (diagram, caption) = (self.args.style.apply(diagram)?, operand("caption").unwrap_or(&name));
        let stipulation = operand("stipulation").or(self.args.stipulation.as_deref());
        let figure = match composed {
            Some(problem) => captions::composed_figure(diagram, caption, &problem),
            None => captions::figure(diagram, caption, stipulation, moves),
        };
        figure.check(self.lettering)?;
        Ok((name, figure))
    }
}
