//! The files that no reader takes.

use std::borrow::Cow;

use crate::{Error, Place};

/// The readers refuse a text of so many bytes. Offsets and counts fit in 32 bits below this.
pub const MOST_BYTES: usize = 1 << 31;

/// Benchmark libraries hand out their files packed.
const PACKED: [(&[u8], &str); 5] = [
    (b"\x1f\x8b", "gzip"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh", "bzip2"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"PK\x03\x04", "zip"),
];

/// The [text](tptp_parser::decode) of a solver's file.
///
/// # Errors
/// If the file is compressed, or has 2 GiB or more.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let refuse = |message: &str| Error::new(Place::START, message);
    if let Some((_, packer)) = PACKED.iter().find(|(mark, _)| bytes.starts_with(mark)) {
        return Err(refuse(&format!("the file is compressed with {packer}: unpack it first")));
    }
    Some(tptp_parser::decode(bytes))
        .filter(|text| text.len() < MOST_BYTES)
        .ok_or_else(|| refuse("the file has 2 GiB or more"))
}
