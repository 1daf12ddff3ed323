//! Converts input from a named encoding to UTF-8.

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The encoding of a file. By default it is UTF-16 if a byte-order mark says so; other bytes go on as they
/// are, for the readers to refuse if they are not UTF-8.
#[derive(Clone, Copy, Default)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    /// The same text in UTF-8.
    pub fn decode<R: Read>(self, input: R) -> impl Read + use<R> {
        DecodeReaderBytesBuilder::new().encoding(self.0).utf8_passthru(true).build(input)
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let encoding = encoding.ok_or("unknown encoding; try utf-8, latin1, windows-1250 or windows-1251")?;
        // Decoding UTF-8 would put a replacement character for each bad byte, and say nothing.
        Ok(Self(Some(encoding).filter(|&encoding| encoding != encoding_rs::UTF_8)))
    }
}
