//! Converts a TOML file of strings to one constant per key, and a shared table of bytes and glyphs.
//!
//! In the table, each string is null-terminated and followed by its translation. An ASCII character
//! is one byte. Any other is two bytes, big-endian: 0x8000 plus its glyph index.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::glyph;

/// In the order of `tiltcade::Language`.
const LANGUAGES: [&str; 2] = ["en", "zh"];

#[derive(Default)]
struct StringTable {
    bytes: Vec<u8>,
    glyphs: Vec<glyph::Packed>,
}

impl StringTable {
    fn push(&mut self, text: &str) -> Result<(), char> {
        // A soft hyphen is invisible unless a line is wrapped at it, and lines are never wrapped.
        for character in text.chars().filter(|&character| character != '\u{AD}') {
            if matches!(character, ' '..='~' | '\n') {
                self.bytes.push(character as u8);
                continue;
            }
            let glyph = glyph::pack(character).ok_or(character)?;
            let glyph_index =
                self.glyphs.iter().position(|known| *known == glyph).unwrap_or_else(|| {
                    self.glyphs.push(glyph);
                    self.glyphs.len() - 1
                });
            self.bytes.extend((0x8000 + glyph_index as u16).to_be_bytes());
        }
        self.bytes.push(0);
        Ok(())
    }
}

pub fn expand(file: &[u8]) -> Result<TokenStream, String> {
    let file =
        str::from_utf8(file).map_err(|_| "the file is not UTF-8: save it in that encoding")?;
    let sections: BTreeMap<String, BTreeMap<String, String>> = toml::from_str(file)
        .map_err(|error| format!("{error}Write `name = \"text\"` lines, under [en] or [zh]"))?;
    if let Some(unknown) = sections.keys().find(|name| !LANGUAGES.contains(&name.as_str())) {
        return Err(format!("[{unknown}] is not a language: use [en] or [zh]"));
    }
    let mut table = StringTable::default();
    let mut constants = TokenStream::new();
    for key in sections.values().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        let start =
            u16::try_from(table.bytes.len()).map_err(|_| "the string table exceeds 64 KB")?;
        let mut english = None;
        for (language, section) in &sections {
            let text = section.get(key).ok_or(format!("[{language}] lacks `{key}`"))?;
            let text = &text.replace("\r\n", "\n");
            table.push(text).map_err(|character| {
                let hint = match glyph::is_combining_mark(character) {
                    true => ": it is a combining mark, so use the precomposed letter (Unicode NFC)",
                    false => "",
                };
                format!("the font has no glyph for {character:?}, in `{key}` of [{language}]{hint}")
            })?;
            english.get_or_insert(format!("{text:?}"));
        }
        let name: Ident = syn::parse_str(&key.to_uppercase().replace('-', "_")).map_err(|_| {
            format!("`{key}` is not a valid constant name: use letters, digits and _")
        })?;
        constants.extend(quote! {
            #[doc = #english]
            pub const #name: ::tiltcade::Text<'static> = ::tiltcade::Text::Translated(&_STRINGS, #start);
        });
    }
    let is_translated = sections.len() > 1;
    let (bytes, glyphs) = (Literal::byte_string(&table.bytes), glyph::generate_table(table.glyphs));
    Ok(quote! {
        static _STRINGS: ::tiltcade::assets::Strings =
            ::tiltcade::assets::Strings { is_translated: #is_translated, bytes: #bytes, glyphs: &#glyphs };
        #constants
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand_error(file: &str) -> String {
        expand(file.as_bytes()).unwrap_err()
    }

    #[test]
    fn a_missing_string_or_glyph_fails_the_build() {
        assert_eq!(
            expand_error("[en]\ngo = 'Go'\nstop = 'Stop'\n[zh]\ngo = '走'"),
            "[zh] lacks `stop`"
        );
        assert!(expand_error("[en]\ngo = '🚀'").contains("no glyph for '🚀', in `go`"));
        assert!(expand_error("[en]\ngo = 'e\u{301}'").contains("precomposed"));
        assert!(expand_error("[fr]\ngo = 'Va'").contains("[fr]"));
        assert!(expand_error("[en]\n'a b' = 'c'").contains("`a b`"));
    }

    #[test]
    fn an_encoding_or_structure_error_suggests_a_fix() {
        let gbk = b"[zh]\ngo = '\xD7\xDF'";
        assert!(expand(gbk).unwrap_err().contains("not UTF-8"));
        let no_language = expand_error("\ngo = 'Go'");
        assert!(no_language.contains("line 2") && no_language.contains("under [en]"));
    }

    #[test]
    fn a_soft_hyphen_is_omitted() {
        let mut table = StringTable::default();
        table.push("a\u{AD}b").unwrap();
        assert_eq!(table.bytes, b"ab\0");
    }

    #[test]
    fn a_file_from_windows_gives_the_same_code() {
        let clean = "[en]\ngo = '''Go\non'''\n";
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let code = |file: &str| expand(file.as_bytes()).unwrap().to_string();
        assert_eq!(code(&windows), code(clean));
    }
}
