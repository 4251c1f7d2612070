//! The bytes of a save file: a header, the flash pages, and a checksum of both.

use tiltcade_firmware::spec::Spec;
use xxhash_rust::xxh3::xxh3_64;

use super::error::Error;

const MAGIC: &[u8; 16] = b"Tiltcade save\r\n\x1a";
const VERSION: u32 = 1;
const NAME_BYTES: usize = 32;

pub fn encode(board: &Spec, flash: &[u8]) -> Vec<u8> {
    let mut file =
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &encode_board_name(board), flash].concat();
    file.extend(xxh3_64(&file).to_le_bytes());
    file
}

/// Validates `file` as a save of `board`, and returns its flash pages.
pub fn decode<'a>(board: &Spec, file: &'a [u8]) -> Result<&'a [u8], Error> {
    let rest = file.strip_prefix(MAGIC).ok_or(Error::NotASaveFile)?;
    let truncated = || Error::Truncated { length: file.len() };
    let (version, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
    // A newer version may store its checksum elsewhere, so the version is checked first.
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(Error::NewerVersion { version, supported: VERSION });
    }
    let (name, rest) = rest.split_first_chunk::<NAME_BYTES>().ok_or_else(truncated)?;
    let (flash, checksum) = rest.split_last_chunk().ok_or_else(truncated)?;
    let expected = xxh3_64(&file[..file.len() - checksum.len()]);
    let actual = u64::from_le_bytes(*checksum);
    if actual != expected {
        return Err(Error::ChecksumMismatch { expected, actual });
    }
    if *name != encode_board_name(board) {
        let name = String::from_utf8_lossy(name).trim_end_matches('\0').escape_debug().to_string();
        return Err(Error::BoardMismatch { expected: board.name, actual: name });
    }
    let expected = board.save.bytes() as usize;
    if flash.len() != expected {
        return Err(Error::FlashSizeMismatch { expected, actual: flash.len() });
    }
    Ok(flash)
}

fn encode_board_name(board: &Spec) -> [u8; NAME_BYTES] {
    std::array::from_fn(|index| board.name.as_bytes().get(index).copied().unwrap_or(0))
}
