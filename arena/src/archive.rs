//! The PGN file of a match. It only ever grows by whole games, so a kill can harm just the last one.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use dilaram_movegen::Variant;
use dilaram_movegen::internal::Encoding;
use dilaram_movegen::pgn::{Reader, Record, Verdict};

use crate::ending::is_result;
use crate::record::{EVENT, Finished};
use crate::{Ledger, Tally};

pub struct Archive {
    ledger: Ledger,
}

impl Archive {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        match Ledger::create(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!("it exists already; continue it with --resume, or name another file")
            }
            ledger => Ok(Self { ledger: ledger? }),
        }
    }

    /// Opens or creates the file, and adds its games to `tally` if all are of that match.
    pub fn resume(path: &Path, tally: &mut Tally) -> anyhow::Result<Self> {
        let mut ledger = match Ledger::open(path) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {
                bail!("another match is writing to it")
            }
            ledger => ledger?,
        };
        let ours = tally.conditions.clone();
        let torn = read_games(ledger.read()?, ours.variant, |record| {
            let game = Finished::read(record)?;
            ensure!(game.number.is_some(), "it was not written by {EVENT}");
            tally.add(&game)?;
            let theirs = &game.conditions;
            ensure!(theirs.names == ours.names, "it has the engines in the other order");
            for ((name, was), is) in ours.names.iter().zip(&theirs.programs).zip(&ours.programs) {
                ensure!(was.is_empty() || was == is, "its engine {name} is {was:?}, not {is:?}");
            }
            ensure!(
                theirs.openings == ours.openings,
                "its openings are {:?}, not {:?}",
                theirs.openings,
                ours.openings
            );
            Ok(())
        })?;
        if let Some(length) = torn {
            ledger.truncate(length)?;
        }
        let (mut end, size) = (Vec::new(), ledger.size()?);
        let mut file = ledger.read()?;
        file.seek(SeekFrom::Start(size.saturating_sub(2)))?;
        file.read_to_end(&mut end)?;
        ensure!(tally.results.games() > 0 || end.trim_ascii().is_empty(), "it holds no games");
        if !end.is_empty() && end != b"\n\n" {
            ledger.append(b"\n\n")?;
        }
        Ok(Self { ledger })
    }

    pub fn append(&mut self, game: &str) -> io::Result<()> {
        self.ledger.append(game.as_bytes())
    }
}

/// Adds up the games of one match. Also returns how many were unfinished, and so left out.
pub fn summarise(paths: &[PathBuf], assumed: Variant, encoding: Encoding) -> anyhow::Result<(Tally, u64)> {
    let (mut tally, mut unfinished) = (None, 0);
    for path in paths {
        let add = |record: &Record| {
            if record.result == Verdict::Unknown {
                unfinished += 1;
                return Ok(());
            }
            let game = Finished::read(record)?;
            tally.get_or_insert_with(|| Tally::new(game.conditions.clone())).add(&game)
        };
        let torn = File::open(path)
            .map_err(Into::into)
            .and_then(|file| read_games(encoding.decode(file), assumed, add));
        unfinished += u64::from(torn.with_context(|| path.display().to_string())?.is_some());
    }
    Ok((tally.context("there are no finished games to summarise")?, unfinished))
}

/// Returns where the last game begins if it is one of ours that was cut short.
fn read_games(
    file: impl Read,
    assumed: Variant,
    mut add: impl FnMut(&Record) -> anyhow::Result<()>,
) -> anyhow::Result<Option<u64>> {
    let mut reader = Reader::new(file, assumed);
    for number in 1_u64.. {
        let start = reader.offset();
        let Some(record) = reader.next() else { break };
        let is_torn = match &record {
            Ok(record) => record.cut_short && record.tag("Event") == Some(EVENT),
            Err(error) => is_beginning_of_ours(error.text()),
        };
        if is_torn && reader.next().is_none() {
            return Ok(Some(start));
        }
        let record = record.map_err(|error| anyhow!(Encoding::explain(&error)))?;
        ensure!(!is_torn, "game {number} is cut short");
        add(&record).with_context(|| format!("game {number}"))?;
    }
    Ok(None)
}

/// Whether `text` begins as our games do, and stops before a result. A power cut can leave zeros for the rest.
fn is_beginning_of_ours(text: &[u8]) -> bool {
    let (text, first_line) = (text.trim_ascii(), format!("[Event \"{EVENT}\"]"));
    let zeros = text.iter().rev().take_while(|&&byte| byte == 0).count();
    let last_word = text.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
    !text.is_empty()
        && text[..text.len() - zeros]
            .iter()
            .zip(first_line.as_bytes())
            .all(|(found, expected)| found == expected)
        && !str::from_utf8(last_word).is_ok_and(is_result)
}
