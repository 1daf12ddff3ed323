//! Writes, resumes and summarises the PGN files of matches.
//!
//! Games are only ever appended, so a kill can damage only the last one.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use dilaram_movegen::Variant;
use dilaram_movegen::pgn::{Error, ErrorKind, Reader, Record, Verdict};
use dilaram_storage::AppendFile;
use dilaram_text::Encoding;

use crate::ending::is_result;
use crate::record::{EVENT, FinishedGame};
use crate::{GroupBy, Standings};

pub struct PgnFile {
    output: AppendFile,
}

impl PgnFile {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        match AppendFile::create(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!("it exists already; continue it with --resume, or name another file")
            }
            output => Ok(Self { output: output? }),
        }
    }

    /// Opens or creates the file, and adds its games to `standings`. Every game must belong to a pairing that
    /// is registered there. Calls `on_game` for each game, and changes the file only if `check` then passes.
    pub fn resume(
        path: &Path,
        standings: &mut Standings,
        mut on_game: impl FnMut(FinishedGame),
        check: impl FnOnce(&Standings) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let mut output = match AppendFile::open(path) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {
                bail!("another match is writing to it")
            }
            output => output?,
        };
        let explain = |error: &Error| match error.kind() {
            ErrorKind::Encoding => anyhow!("{error}; save it as UTF-8, which a match writes"),
            _ => explain(error),
        };
        let truncated = read_games_with(output.read()?, standings.variant, explain, |record| {
            let game = FinishedGame::read(record)?;
            ensure!(game.number.is_some(), "it was not written by {EVENT}");
            let pairing = game.conditions.names.join(" vs ");
            let tally = standings.tally(&game.conditions.names);
            let tally =
                tally.with_context(|| format!("it is of another match: its pairing is {pairing:?}"))?;
            let ours = tally.conditions.clone();
            standings.add(&game)?;
            ours.check_resumable(&game.conditions)?;
            on_game(game);
            Ok(())
        })?;
        check(standings)?;
        if let Some(length) = truncated {
            output.truncate(length)?;
        }
        let (mut end, size) = (Vec::new(), output.size()?);
        let mut file = output.read()?;
        file.seek(SeekFrom::Start(size.saturating_sub(2)))?;
        file.read_to_end(&mut end)?;
        ensure!(standings.games() > 0 || end.trim_ascii().is_empty(), "it holds no games");
        if !end.is_empty() && end != b"\n\n" {
            output.append(b"\n\n")?;
        }
        Ok(Self { output })
    }

    pub fn append(&mut self, game: &str) -> io::Result<()> {
        self.output.append(game.as_bytes())
    }

    /// Waits until every game is on the disk.
    pub fn sync(&mut self) -> io::Result<()> {
        self.output.sync()
    }
}

/// Counts the games that a summary ignores.
#[derive(Default)]
pub struct LeftOut {
    pub unfinished: u64,
    /// Games in which White and Black have the same name.
    pub same_name: u64,
}

/// Adds up the games of any PGN files. A game without a `Variant` tag is read as `assumed`.
pub fn summarise(
    paths: &[PathBuf],
    assumed: Variant,
    encoding: Encoding,
    group_by: &[GroupBy],
) -> anyhow::Result<(Standings, LeftOut)> {
    let (mut standings, mut left_out) = (None, LeftOut::default());
    for path in paths {
        let add = |record: &Record| {
            if record.result == Verdict::Unknown {
                left_out.unfinished += 1;
            } else if record.tag("White") == record.tag("Black") {
                left_out.same_name += 1;
            } else {
                let standings =
                    standings.get_or_insert_with(|| Standings::new(record.start.variant(), group_by));
                standings.add(&FinishedGame::read(record)?)?;
            }
            Ok(())
        };
        let file = File::open(path).map_err(Into::into);
        let truncated = file.and_then(|file| read_games(encoding.decode(file), assumed, add));
        left_out.unfinished += u64::from(truncated.with_context(|| path.display().to_string())?.is_some());
    }
    ensure!(
        standings.is_some() || left_out.same_name == 0,
        "the players cannot be told apart: in every game, the tags White and Black are the same"
    );
    Ok((standings.context("there are no finished games to summarise")?, left_out))
}

/// Passes each game to `add`. If the last game is one of ours that was cut short, returns its offset instead.
pub fn read_games(
    file: impl Read,
    assumed: Variant,
    add: impl FnMut(&Record) -> anyhow::Result<()>,
) -> anyhow::Result<Option<u64>> {
    read_games_with(file, assumed, explain, add)
}

fn read_games_with(
    file: impl Read,
    assumed: Variant,
    explain: impl Fn(&Error) -> anyhow::Error,
    mut add: impl FnMut(&Record) -> anyhow::Result<()>,
) -> anyhow::Result<Option<u64>> {
    let mut reader = Reader::new(file, assumed);
    for number in 1_u64.. {
        let start = reader.offset();
        let Some(record) = reader.next() else { break };
        let is_truncated = match &record {
            Ok(record) => record.cut_short && record.tag("Event") == Some(EVENT),
            Err(error) => is_truncated_match_game(error.text()),
        };
        if is_truncated && reader.next().is_none() {
            return Ok(Some(start));
        }
        let record = record.map_err(|error| explain(&error))?;
        ensure!(!is_truncated, "game {number} is cut short");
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

/// Whether `text` begins as our games do and ends before a result. After a power cut it may end in zero
/// bytes.
fn is_truncated_match_game(text: &[u8]) -> bool {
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
