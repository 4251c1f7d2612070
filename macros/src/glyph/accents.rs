//! Letters with a diacritic above them, for which the fonts need more than nine rows.
//!
//! Each is composed of a mark in rows 0 and 1, and a base letter that starts at row 2.

use super::bitmap::Bitmap;

const MARK_HEIGHT: i32 = 2;

/// Each mark's bitmap, the letters that have it, and their base letters in the same order.
const MARKS: [(&str, &str, &str); 11] = [
    (".#... ..#..", "ÀÈÌÒÙàèìòùЀЍѐѝ", "AEIOUaeiouEИеи"),
    ("...#. ..#..", "ÁÉÍÓÚÝĆĹŃŔŚŹáéíóúýćĺńŕśźЃЌѓќ", "AEIOUYCLNRSZaeiouyclnrszГКгк"),
    ("..#.. .#.#.", "ÂÊÎÔÛĈĜĤĴŜŴŶâêîôûĉĝĥĵŝŵŷ", "AEIOUCGHJSWYaeioucghjswy"),
    (".##.# #.##.", "ÃÑÕĨŨĩũ", "ANOIUiu"),
    (".#.#. .....", "ÄËÏÖÜŸäëïöüÿЁЇёї", "AEIOUYaeiouyEIеi"),
    (".###. .#.#.", "ÅŮåů", "AUau"),
    ("##### .....", "ĀĒĪŌŪāēīōū", "AEIOUaeiou"),
    ("#...# .###.", "ĂĔĞĬŎŬăĕğĭŏŭЙЎйў", "AEGIOUaegiouИУиу"),
    ("..#.. .....", "ĊĖĠİŻċėġż", "CEGIZcegz"),
    (".#.#. ..#..", "ČĎĚŇŘŠŤŽčěňřšžǎǐǒǔ", "CDENRSTZcenrszaiou"),
    ("..#.# .#.#.", "ŐŰőű", "OUou"),
];

/// Base letters that are shortened to the x-height. A capital that would then equal its lowercase
/// letter is one column wider.
const SHORT_LETTERS: [(char, &str); 26] = [
    ('A', ".###. #...# ##### #...# #...#"),
    ('C', ".##### #..... #..... #..... .#####"),
    ('D', "####. #...# #...# #...# ####."),
    ('E', "##### #.... ####. #.... #####"),
    ('G', ".#### #.... #..## #...# .####"),
    ('H', "#...# #...# ##### #...# #...#"),
    ('I', "##### ..#.. ..#.. ..#.. #####"),
    ('J', "....# ....# ....# #...# .###."),
    ('L', "#.... #.... #.... #.... #####"),
    ('N', "#...# ##..# #.#.# #..## #...#"),
    ('O', ".####. #....# #....# #....# .####."),
    ('R', "####. #...# ####. #..#. #...#"),
    ('S', ".##### #..... .####. .....# #####."),
    ('T', "##### ..#.. ..#.. ..#.. ..#.."),
    ('U', "#...# #...# #...# #...# .###."),
    ('W', "#.....# #..#..# #..#..# #.#.#.# .#...#."),
    ('Y', "#...# .#.#. ..#.. ..#.. ..#.."),
    ('Z', "###### ....#. ..##.. .#.... ######"),
    ('h', "#.... #.... ####. #...# #...#"),
    ('i', ".##.. ..#.. ..#.. ..#.. .###."),
    ('j', "..##. ...#. ...#. ...#. ...#. ...#. .##.."),
    ('l', "..#.. ..#.. ..#.. ..#.. ...##"),
    ('Г', "###### #..... #..... #..... #....."),
    ('И', "#....# #...## #.##.# ##...# #....#"),
    ('К', "#...## #..#.. ###... #..#.. #...##"),
    ('У', "#...# #...# .#### ....# .###."),
];

/// Whole glyphs, from row 0, where a font's is missing, is too tall or equals another, or where
/// a tilde would merge with its letter.
const REPLACEMENTS: [(char, &str); 19] = [
    ('¡', "... ... .#. ... .#. .#. .#. .#. .#."),
    ('ã', ".##.# #..#. ..... .#### #...# #..## .##.#"),
    ('ð', ".#.#. ..#.. .#.#. .#### #...# #...# .###."),
    ('ñ', ".##.# #..#. ..... #.##. ##..# #...# #...#"),
    ('õ', ".##.# #..#. ..... .###. #...# #...# .###."),
    ('đ', "....#. ..#### ....#. .####. #...#. #...#. .####."),
    ('ď', "....#.# ....#.# .####.. #...#.. #...#.. #...#.. .####.."),
    ('ģ', "...#. ..##. .#### #...# #...# #...# .#### ....# .###."),
    ('ľ', "#.# #.# #.. #.. #.. #.. #.."),
    ('ť', "..#.# ..#.# ####. ..#.. ..#.. ..#.. ...##"),
    ('Ș', ".###. #...# #.... .###. ....# #...# .###. ..... ..#.."),
    ('ș', "..... ..... .#### #.... .###. ....# ####. ..... ..#.."),
    ('Ț', "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#.. ..... ..#.."),
    ('ț', "..#.. ..#.. ##### ..#.. ..#.. ..#.. ...## ..... ...#."),
    ('б', ".#### #.... #.##. ##..# #...# #...# .###."),
    ('Ґ', "....# ##### #.... #.... #.... #.... #...."),
    ('ґ', "..... ....# ##### #.... #.... #.... #...."),
    ('‚', ".. .. .. .. .. .. .# .# #."),
    ('„', ".... .... .... .... .... .... .#.# .#.# #.#."),
];

/// `None` if `letter` is in none of the tables above.
pub fn compose_letter(letter: char, build_base: fn(char) -> Option<Bitmap>) -> Option<Bitmap> {
    find_bitmap(&REPLACEMENTS, letter).or_else(|| {
        let (mark, base) = MARKS.iter().find_map(|(mark, letters, bases)| {
            let mut pairs = letters.chars().zip(bases.chars());
            pairs.find(|pair| pair.0 == letter).map(|(_, base)| (mark, base))
        })?;
        let short = find_bitmap(&SHORT_LETTERS, base);
        let short = short.map(|bitmap| bitmap.translate_down(MARK_HEIGHT));
        let mut bitmap = short.or_else(|| build_base(base))?;
        bitmap.pixels.extend(Bitmap::parse(mark).pixels);
        bitmap.advance = bitmap.advance.max(Bitmap::parse(mark).advance);
        Some(bitmap)
    })
}

fn find_bitmap(table: &[(char, &str)], letter: char) -> Option<Bitmap> {
    table.iter().find(|entry| entry.0 == letter).map(|(_, rows)| Bitmap::parse(rows))
}
