use u8g2_fonts::fonts::u8g2_font_boutique_bitmap_9x9_t_gb2312 as Gb2312;

use super::*;

const PUNCTUATION: &str = "，。、！？：；（）《》〈〉【】「」『』〔〕“”‘’„‚…—–～￥％€№";

/// The groups whose members may share a glyph: letters that have the same form in two scripts, and
/// ASCII's own two pairs.
const HOMOGLYPHS: &str = "0OО IlІ AА BВ CС EЕ HН JЈ KК MМ PР SЅ TТ XХ aа cс eе iі jј oо pр sѕ xх yу \
                          ĸк ÐĐ ÈЀ ËЁ ÏЇ èѐ ëё ïї ħћ";

/// Latin-1 but for its two invisible characters, Latin Extended-A, Romanian, pinyin and Cyrillic.
fn list_letters() -> impl Iterator<Item = char> {
    let latin = ('\u{A1}'..='\u{17F}').filter(|&character| character != '\u{AD}');
    latin.chain("ȘșȚțǎǐǒǔǖǘǚǜҐґ".chars()).chain('Ѐ'..='џ')
}

fn format_rows(character: char) -> Vec<String> {
    let (packed, advance) = (pack(character).unwrap(), build_bitmap(character).unwrap().advance);
    let format_pixel = |bit: usize| if packed[bit / 8] >> (bit % 8) & 1 == 1 { '#' } else { '.' };
    (0..9).map(|y| (0..advance as usize - 1).map(|x| format_pixel(y * 9 + x)).collect()).collect()
}

#[test]
fn every_pair_of_characters_differs_in_its_pixels() {
    let characters = (' '..='~').chain(list_letters()).chain(PUNCTUATION.chars());
    let pack_pixels = |character| {
        let bitmap = build_bitmap(character).unwrap_or_else(|| panic!("no glyph for {character}"));
        (character, Bitmap { advance: 0, ..bitmap }.pack())
    };
    let glyphs: Vec<_> = characters.map(pack_pixels).collect();
    let mut equal_pairs = Vec::new();
    for (index, &(first, pixels)) in glyphs.iter().enumerate() {
        for &(second, _) in glyphs[..index].iter().filter(|other| other.1 == pixels) {
            if !HOMOGLYPHS.split(' ').any(|group| group.contains(first) && group.contains(second)) {
                equal_pairs.push((second, first));
            }
        }
    }
    assert_eq!(equal_pairs, []);
}

#[test]
fn no_letter_or_punctuation_mark_is_cropped() {
    let is_cropped = |&character: &char| {
        let bitmap = build_bitmap(character).unwrap();
        let columns = 0..bitmap.advance.min(9);
        bitmap.pixels.iter().any(|at| !columns.contains(&at.x) || !(0..9).contains(&at.y))
    };
    let cropped: String = list_letters().chain(PUNCTUATION.chars()).filter(is_cropped).collect();
    assert_eq!(cropped, "");
}

#[test]
fn accented_and_cyrillic_letters_share_the_ascii_baseline() {
    let glyphs = ['e', 'é', 'è', 'Ö', 'ö', 'ç', 'и', 'й'].map(format_rows);
    let rows: Vec<_> = (0..9).map(|y| glyphs.each_ref().map(|rows| &*rows[y]).join(" ")).collect();
    let expected = [
        "..... ...#. .#... .#.#.. .#.#. ..... ..... #...#",
        "..... ..#.. ..#.. ...... ..... ..... ..... .###.",
        ".###. .###. .###. .####. .###. .###. #...# #...#",
        "#...# #...# #...# #....# #...# #...# #..## #..##",
        "##### ##### ##### #....# #...# #.... #.#.# #.#.#",
        "#.... #.... #.... #....# #...# #.... ##..# ##..#",
        ".#### .#### .#### .####. .###. .#### #...# #...#",
        "..... ..... ..... ...... ..... ...#. ..... .....",
        "..... ..... ..... ...... ..... ..#.. ..... .....",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn gb2312_is_covered_and_its_chinese_glyphs_are_the_fonts_own() {
    let mut chinese_count = 0;
    // Every symbol, and a sample of the ideographs, whose look-up is slow.
    let symbols = ('\u{A0}'..='\u{33FF}').chain('\u{FF00}'..='\u{FFEF}');
    for character in symbols.chain(('\u{4E00}'..='\u{9FFF}').step_by(23)) {
        let Some(expected) = Bitmap::render::<Gb2312>(character, 7) else { continue };
        let actual = pack(character).unwrap_or_else(|| panic!("no glyph for {character}"));
        if character >= '、' {
            assert_eq!(actual, expected.pack(), "{character}");
            chinese_count += 1;
        }
    }
    assert!(chinese_count > 500, "{chinese_count}");
}

#[test]
fn a_no_break_space_is_a_space() {
    assert_eq!(pack('\u{A0}'), pack(' '));
}
