//! Builds individual 9x9 glyphs, so that firmware contains only those in use.
//!
//! The Latin and Cyrillic baseline is row 6, which leaves two rows for descenders. Full-width
//! characters keep their font's baseline, row 7.

mod accents;
mod bitmap;
#[cfg(test)]
mod tests;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use u8g2_fonts::fonts::{
    u8g2_font_6x12_t_cyrillic as FixedCyrillic, u8g2_font_6x12_te as FixedLatin,
    u8g2_font_boutique_bitmap_9x9_t_all as Boutique,
};

use bitmap::Bitmap;
pub use bitmap::Packed;

const LATIN_BASELINE: i32 = 6;
const FULL_WIDTH_ADVANCE: i32 = 10;

/// Returns the glyph of `character`, or `None` if the fonts lack it.
pub fn pack(character: char) -> Option<Packed> {
    build_bitmap(character).map(|bitmap| bitmap.pack())
}

/// Whether `character` is a combining diacritical mark, which cannot have a cell of its own.
pub fn is_combining_mark(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}' | '\u{20D0}'..='\u{20FF}')
}

fn build_bitmap(character: char) -> Option<Bitmap> {
    if character.is_control() || is_combining_mark(character) {
        return None;
    }
    // Text editors display a no-break space as a space, and BoutiqueBitmap's is narrower.
    let character = if character == '\u{A0}' { ' ' } else { character };
    let boutique = Bitmap::render::<Boutique>(character, LATIN_BASELINE)
        .filter(|bitmap| (1..=FULL_WIDTH_ADVANCE).contains(&bitmap.advance));
    if character.is_ascii() {
        return boutique;
    }
    if let Some(bitmap) = accents::compose_letter(character, build_bitmap) {
        return Some(bitmap);
    }
    // BoutiqueBitmap's Cyrillic and some of its Latin are full-width. The fixed font has the same
    // cap height and x-height as its ASCII. That font's baseline is the row below its letters.
    let fixed = match character {
        '\u{A1}'..='\u{17F}' => Bitmap::render::<FixedLatin>(character, LATIN_BASELINE + 1),
        'Ѐ'..='џ' => Bitmap::render::<FixedCyrillic>(character, LATIN_BASELINE + 1),
        _ => None,
    };
    let proportional = boutique.clone().filter(|bitmap| bitmap.advance < FULL_WIDTH_ADVANCE);
    let candidates = [proportional, fixed].into_iter().flatten();
    let best = candidates.min_by_key(Bitmap::count_pixels_outside_cell);
    best.map(Bitmap::fit_to_cell).or_else(|| Some(boutique?.translate_down(1)))
}

pub fn generate_table(glyphs: impl IntoIterator<Item = Packed>) -> TokenStream {
    let glyphs = glyphs.into_iter().map(|glyph| Literal::byte_string(&glyph));
    quote!([#(::tiltcade::assets::Glyph(*#glyphs)),*])
}
