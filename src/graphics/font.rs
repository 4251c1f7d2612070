//! The bitmap font and the string tables, in the formats that `tiltcade-macros` generates.

use super::language::Language;

static ASCII: [Glyph; 95] = tiltcade_macros::ascii_glyphs!();

/// Nine rows of nine bits, lowest bit first, then the advance in the last byte's high half.
#[derive(Debug)]
pub struct Glyph(pub [u8; 11]);

/// The strings of one file, and the glyphs beyond ASCII that they use.
#[derive(Debug)]
#[expect(missing_docs, reason = "only generated code names the fields")]
pub struct Strings {
    pub is_translated: bool,
    pub bytes: &'static [u8],
    pub glyphs: &'static [Glyph],
}

/// One character of a text.
#[derive(Clone, Copy)]
pub(crate) enum Character {
    Ascii(u8),
    Other(&'static Glyph),
}

impl Character {
    /// `None` for a line break.
    pub fn glyph(self) -> Option<&'static Glyph> {
        match self {
            Self::Ascii(b'\n') => None,
            Self::Ascii(code @ b' '..=b'~') => Some(&ASCII[usize::from(code - b' ')]),
            Self::Ascii(_) => Some(&ASCII[usize::from(b'?' - b' ')]),
            Self::Other(glyph) => Some(glyph),
        }
    }
}

impl Glyph {
    pub(crate) fn advance(&self) -> i32 {
        i32::from(self.0[10] >> 4)
    }

    /// The leftmost pixel is the lowest bit.
    pub(crate) fn row(&self, row: usize) -> u32 {
        let start = row * 9;
        u32::from(u16::from_le_bytes([self.0[start / 8], self.0[start / 8 + 1]])) >> (start % 8)
            & 0x1FF
    }
}

impl Strings {
    pub(super) fn for_each_character(
        &'static self,
        start: u16,
        language: Language,
        visit: &mut dyn FnMut(Character),
    ) {
        let mut strings_to_skip = if self.is_translated { language as u8 } else { 0 };
        let mut bytes = self.bytes[start.into()..].iter().copied();
        while let Some(byte) = bytes.next() {
            let character = match byte {
                0 if strings_to_skip == 0 => return,
                0 => {
                    strings_to_skip -= 1;
                    continue;
                }
                1..0x80 => Character::Ascii(byte),
                _ => {
                    let glyph_index = u16::from_be_bytes([byte - 0x80, bytes.next().unwrap_or(0)]);
                    Character::Other(&self.glyphs[usize::from(glyph_index)])
                }
            };
            if strings_to_skip == 0 {
                visit(character);
            }
        }
    }
}
