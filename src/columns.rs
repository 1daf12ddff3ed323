//! Lays out results in aligned columns of text.

use std::fmt;

use dilaram_arena::Results;

/// Shown in a cell that has no value.
pub const BLANK: &str = "-";

/// Displays after a blank line, each column as wide as its widest cell.
pub struct Columns {
    rows: Vec<Vec<String>>,
    /// The index of the column of names, which is aligned left. The others are aligned right.
    names: usize,
}

impl Columns {
    pub fn new(headings: impl IntoIterator<Item = impl ToString>, names: usize) -> Self {
        Self { rows: vec![headings.into_iter().map(|heading| heading.to_string()).collect()], names }
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<_> = (0..self.rows[0].len()).filter_map(width).collect();
        writeln!(f)?;
        for row in &self.rows {
            let padded = |(column, cell): (usize, &String)| {
                let padding = " ".repeat(widths[column] - cell.chars().count());
                if column == self.names { format!("{cell}{padding}") } else { padding + cell }
            };
            writeln!(f, "{}", row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The score and the share of draws.
pub fn shares(results: Results) -> [String; 2] {
    let both = |score| [score, results.draws as f64 / results.games() as f64].map(percent);
    results.score().map_or([BLANK; 2].map(String::from), both)
}
