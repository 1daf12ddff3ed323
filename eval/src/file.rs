//! The network file, which docs/networks.md describes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use dilaram_storage::{Envelope, FormatError, Opened, take};

use crate::features::{BUCKETS, Inputs};
use crate::{Calibration, Network, PieceValues, WinRateModel};

const ENVELOPE: Envelope = Envelope { magic: b"DLRM-NET", version: 2, kind: "network" };
const UNCALIBRATED: Envelope = Envelope { version: 1, ..ENVELOPE };
/// More than the widest network takes.
const MAX_FILE_BYTES: u64 = 5 << 20;

impl Network {
    pub fn read(path: &Path) -> Result<Self, FormatError> {
        // Opening a pipe or a terminal would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(FormatError::WrongKind(ENVELOPE.kind));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let Opened { version, game, contents: mut rest } = ENVELOPE.open(bytes)?;
        let [inputs, width, buckets] = numbers(&mut rest)?.map(|dimension| usize::from(dimension as u16));
        let inputs = Inputs::with_count(game, inputs).ok_or(FormatError::Shape)?;
        let calibration = (version > UNCALIBRATED.version).then(|| calibration(&mut rest)).transpose()?;
        let fits = buckets == BUCKETS
            && Self::is_valid_width(width)
            && rest.len() == 2 * Self::value_count(inputs, width);
        if !fits {
            return Err(FormatError::Shape);
        }
        let values: Vec<i16> = rest.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        Ok(Self { calibration, ..Self::from_values(game, inputs, width, &values) })
    }

    /// A checksum that identifies this network.
    pub fn checksum(&self) -> u32 {
        Envelope::checksum(&self.to_bytes())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut numbers =
            [self.inputs.count(), self.width(), BUCKETS].map(|dimension| dimension as i16).to_vec();
        if let Some(Calibration { scale, values }) = self.calibration {
            numbers.extend([scale.pawn, scale.even_odds, scale.spread]);
            numbers.extend(values.to_list());
        }
        let contents: Vec<u8> = numbers.into_iter().chain(self.values()).flat_map(i16::to_le_bytes).collect();
        if self.calibration.is_some() { ENVELOPE } else { UNCALIBRATED }.seal(self.game, &contents)
    }
}

fn calibration(bytes: &mut &[u8]) -> Result<Calibration, FormatError> {
    let [pawn, even_odds, spread] = numbers(bytes)?;
    let (scale, values) = (WinRateModel { pawn, even_odds, spread }, PieceValues::from_list(numbers(bytes)?));
    if scale.is_sound() { Ok(Calibration { scale, values }) } else { Err(FormatError::Damaged) }
}

fn numbers<const N: usize>(bytes: &mut &[u8]) -> Result<[i16; N], FormatError> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = i16::from_le_bytes(take(bytes)?);
    }
    Ok(numbers)
}
