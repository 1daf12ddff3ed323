//! Prints each problem's result as text, PGN, JSON or CSV, and sums them up.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use dilaram_analysis::{Row, Solution, composed};

use super::Args;

pub enum Solved {
    Study(Box<Solution>),
    Composed(Box<composed::Solution>),
}

pub struct Output<'a> {
    args: &'a Args,
    passed: usize,
    total: usize,
    flaws: BTreeMap<&'static str, usize>,
    /// The notices about a game's rules that have been printed, so that each appears once.
    notices: Vec<&'static str>,
    has_csv_header: bool,
}

impl<'a> Output<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self { args, passed: 0, total: 0, flaws: BTreeMap::new(), notices: Vec::new(), has_csv_header: false }
    }

    pub fn count(&mut self, solved: &anyhow::Result<Solved>) {
        let (has_passed, flaws) = match solved {
            Ok(Solved::Study(it)) => {
                (it.has_passed(), it.flaws().chain(it.is_cooked().then_some("cooked")).collect())
            }
            Ok(Solved::Composed(it)) => (it.has_passed(), it.flaws().collect()),
            Err(_) => (false, Vec::new()),
        };
        self.total += 1;
        self.passed += usize::from(has_passed);
        flaws.into_iter().for_each(|flaw| *self.flaws.entry(flaw).or_default() += 1);
    }

    pub fn have_all_passed(&self) -> bool {
        self.passed == self.total
    }

    pub fn print(&mut self, solved: &anyhow::Result<Solved>) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        match solved {
            Ok(solved) => self.print_solution(&mut out, solved)?,
            Err(error) => self.print_error(&mut out, format!("{error:#}"))?,
        }
        out.flush()
    }

    fn print_solution(&mut self, out: &mut impl Write, solved: &Solved) -> io::Result<()> {
        let position = match solved {
            Solved::Study(it) => it.problem.position,
            Solved::Composed(it) => it.problem.task.position,
        };
        if let Some(notice) = position.variant().notice().filter(|notice| !self.notices.contains(notice)) {
            self.notices.push(notice);
            writeln!(io::stderr(), "{notice}")?;
        }
        match (solved, self.args) {
            (Solved::Study(it), Args { json: true, .. }) => it.write_json(out),
            (Solved::Study(it), Args { csv: true, .. }) => self.print_row(out, it.row()),
            (Solved::Study(it), Args { tree: true, .. }) => write!(out, "{}", it.to_pgn()),
            (Solved::Study(it), _) => write!(out, "{it}"),
            (Solved::Composed(it), Args { json: true, .. }) => it.write_json(out),
            (Solved::Composed(it), Args { csv: true, .. }) => self.print_row(out, it.row()),
            (Solved::Composed(it), _) => write!(out, "{it}"),
        }
    }

    fn print_error(&mut self, out: &mut impl Write, error: String) -> io::Result<()> {
        writeln!(io::stderr(), "error: {error}")?;
        match self.args {
            Args { json: true, .. } => Solution::write_json_error(out, &error),
            Args { csv: true, .. } => self.print_row(out, Row { remarks: error, ..Row::default() }),
            _ => Ok(()),
        }
    }

    fn print_row(&mut self, out: &mut impl Write, row: Row) -> io::Result<()> {
        // The library would hide the kind of a write's error, by which a closed pipe is recognised.
        let mut text = Vec::new();
        let needs_header = !std::mem::replace(&mut self.has_csv_header, true);
        csv::WriterBuilder::new()
            .has_headers(needs_header)
            .from_writer(&mut text)
            .serialize(row.for_spreadsheet())?;
        out.write_all(&text)
    }

    pub fn print_summary(&self) -> io::Result<()> {
        let is_data = self.args.json || self.args.tree || self.args.csv;
        let mut out: Box<dyn Write> = if is_data { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        let flaws: String = self.flaws.iter().map(|(flaw, count)| format!("; {flaw}: {count}")).collect();
        writeln!(out, "{} of {} passed{flaws}", self.passed, self.total)
    }
}
