//! Decode tables written as the bit diagrams of the architecture manuals.

/// One row of a decode table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    /// The manual's name.
    pub name: &'static str,
    /// The bits that the encoding fixes.
    pub mask: u32,
    /// The values of those bits. A 32-bit Thumb instruction has its first halfword in bits 31:16.
    pub value: u32,
    /// The instruction's size in bytes.
    pub length: u8,
}

/// An encoding with its decoder, which returns `None` for field values that belong to another
/// encoding, are reserved or are UNPREDICTABLE.
pub struct Row<I> {
    pub encoding: Encoding,
    diagram: &'static str,
    decode: fn(&Fields) -> Option<I>,
}

/// `diagram` lists the bits from the most significant: `0` and `1` are fixed, a letter names a
/// field, and spaces are ignored.
pub const fn row<I>(
    name: &'static str,
    diagram: &'static str,
    decode: fn(&Fields) -> Option<I>,
) -> Row<I> {
    let (mut mask, mut value, mut bit_count, mut index) = (0, 0, 0, 0);
    while index < diagram.len() {
        let symbol = diagram.as_bytes()[index];
        if symbol != b' ' {
            mask = mask << 1 | matches!(symbol, b'0' | b'1') as u32;
            value = value << 1 | (symbol == b'1') as u32;
            bit_count += 1;
        }
        index += 1;
    }
    assert!(bit_count == 16 || bit_count == 32, "diagram must have 16 or 32 bits");
    Row { encoding: Encoding { name, mask, value, length: bit_count / 8 }, diagram, decode }
}

/// An undecoded instruction and its context.
#[derive(Clone, Copy)]
pub struct Word {
    pub bits: u32,
    pub length: u8,
    pub address: u32,
    /// ITSTATE on ARM, and 0 on RISC-V.
    pub state: u8,
}

/// Returns the result of the first row in `tables` that accepts `word`.
pub fn decode<I>(tables: &[&'static [Row<I>]], word: Word) -> Option<(&'static Encoding, I)> {
    for table in tables.iter().filter(|table| table[0].encoding.length == word.length) {
        for row in table.iter().filter(|row| word.bits & row.encoding.mask == row.encoding.value) {
            if let Some(instruction) = (row.decode)(&Fields { word, diagram: row.diagram }) {
                return Some((&row.encoding, instruction));
            }
        }
    }
    None
}

/// The named fields of a matched instruction.
pub struct Fields {
    pub word: Word,
    diagram: &'static str,
}

impl Fields {
    /// Concatenates the fields in `letters`, and returns the value and its width in bits.
    fn concatenate(&self, letters: &str) -> (u32, u32) {
        let (mut value, mut width) = (0, 0);
        for letter in letters.bytes() {
            let mut position = self.word.length * 8;
            for symbol in self.diagram.bytes().filter(|symbol| *symbol != b' ') {
                position -= 1;
                if symbol == letter {
                    value = value << 1 | self.word.bits >> position & 1;
                    width += 1;
                }
            }
        }
        (value, width)
    }

    /// Concatenates the fields in `letters`, most significant first. An absent field is empty.
    pub fn get(&self, letters: &str) -> u32 {
        self.concatenate(letters).0
    }

    /// As [`Self::get`], sign-extended.
    pub fn get_signed(&self, letters: &str) -> u32 {
        let (value, width) = self.concatenate(letters);
        sign_extend(value, width)
    }

    /// Whether the encoding has the field `letter`.
    pub fn contains(&self, letter: &str) -> bool {
        self.diagram.contains(letter)
    }

    pub fn is_set(&self, letter: &str) -> bool {
        self.get(letter) != 0
    }
}

/// Sign-extends the low `width` bits of `value`. `width` is in 1..=32.
#[inline(always)]
pub fn sign_extend(value: u32, width: u32) -> u32 {
    ((value << (32 - width)) as i32 >> (32 - width)) as u32
}

/// Returns `None` unless `condition` holds, for use with `?` in a decoder.
#[inline(always)]
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
