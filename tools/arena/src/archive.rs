//! The PGN file of a match. It only ever grows by whole games, so a kill can harm just the last one.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use dilaram_movegen::Variant;
use dilaram_movegen::pgn::{Error, ErrorKind, Reader, Record, Verdict};
use dilaram_storage::Ledger;
use dilaram_text::Encoding;

use crate::ending::is_result;
use crate::record::{EVENT, Finished};
use crate::{Aspect, Standings};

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

    /// Opens or creates the file, and adds its games to `standings` if all are of pairings entered there.
    /// Calls `on_game` for each game, and changes nothing in the file unless `check` then passes.
    pub fn resume(
        path: &Path,
        standings: &mut Standings,
        mut on_game: impl FnMut(Finished),
        check: impl FnOnce(&Standings) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let mut ledger = match Ledger::open(path) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {
                bail!("another match is writing to it")
            }
            ledger => ledger?,
        };
        let torn = read_games(ledger.read()?, standings.variant, |record| {
            let game = Finished::read(record)?;
            ensure!(game.number.is_some(), "it was not written by {EVENT}");
            let pairing = game.conditions.names.join(" vs ");
            let tally = standings.tally(&game.conditions.names);
            let tally =
                tally.with_context(|| format!("it is of another match: its pairing is {pairing:?}"))?;
            let ours = tally.conditions.clone();
            standings.add(&game)?;
            ours.admit_to_resume(&game.conditions)?;
            on_game(game);
            Ok(())
        })?;
        check(standings)?;
        if let Some(length) = torn {
            ledger.truncate(length)?;
        }
        let (mut end, size) = (Vec::new(), ledger.size()?);
        let mut file = ledger.read()?;
        file.seek(SeekFrom::Start(size.saturating_sub(2)))?;
        file.read_to_end(&mut end)?;
        ensure!(standings.games() > 0 || end.trim_ascii().is_empty(), "it holds no games");
        if !end.is_empty() && end != b"\n\n" {
            ledger.append(b"\n\n")?;
        }
        Ok(Self { ledger })
    }

    pub fn append(&mut self, game: &str) -> io::Result<()> {
        self.ledger.append(game.as_bytes())
    }

    /// Waits until every game is on the disk.
    pub fn sync(&mut self) -> io::Result<()> {
        self.ledger.sync()
    }
}

/// How many games of some files count for nothing.
#[derive(Default)]
pub struct LeftOut {
    pub unfinished: u64,
    /// Those whose two players have one name.
    pub nameless: u64,
}

/// Adds up the games of any PGN files.
pub fn summarise(
    paths: &[PathBuf],
    assumed: Variant,
    encoding: Encoding,
    aspects: &[Aspect],
) -> anyhow::Result<(Standings, LeftOut)> {
    let (mut standings, mut left_out) = (None, LeftOut::default());
    for path in paths {
        let add = |record: &Record| {
            if record.result == Verdict::Unknown {
                left_out.unfinished += 1;
            } else if record.tag("White") == record.tag("Black") {
                left_out.nameless += 1;
            } else {
                let standings =
                    standings.get_or_insert_with(|| Standings::new(record.start.variant(), aspects));
                standings.add(&Finished::read(record)?)?;
            }
            Ok(())
        };
        let file = File::open(path).map_err(Into::into);
        let torn = file.and_then(|file| read_games(encoding.decode(file), assumed, add));
        left_out.unfinished += u64::from(torn.with_context(|| path.display().to_string())?.is_some());
    }
    ensure!(
        standings.is_some() || left_out.nameless == 0,
        "the players cannot be told apart: in every game, the tags White and Black are the same"
    );
    Ok((standings.context("there are no finished games to summarise")?, left_out))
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
        let record = record.map_err(|error| explain(&error))?;
        ensure!(!is_torn, "game {number} is cut short");
        add(&record).with_context(|| format!("game {number}"))?;
    }
    Ok(None)
}

fn explain(error: &Error) -> anyhow::Error {
    let names_its_game = error.text().windows(8).any(|text| text.eq_ignore_ascii_case(b"[Variant"));
    if error.kind() == ErrorKind::Invalid && !names_its_game {
        return anyhow!("{error}; to name another game, give --variant");
    }
    anyhow!(dilaram_storage::with_encoding_hint(error))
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
