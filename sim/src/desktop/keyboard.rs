//! Reads `keys.txt`, with SDL's scancode names as the key names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Result;
use sdl2::keyboard::Scancode;
use tiltcade_frontend::input::{Bindings, KeyName};

use crate::failure::usage_error;
use crate::run::get_bindings_path;

const MAX_FILE_BYTES: u64 = 64 * 1024;

/// Returns the user's bindings, or the defaults if there is no `keys.txt`.
pub fn load_bindings() -> Result<Bindings> {
    get_bindings_path().map_or_else(|| Ok(Bindings::default()), |path| read_bindings(&path))
}

fn read_bindings(path: &Path) -> Result<Bindings> {
    let mut bytes = Vec::new();
    let read_result =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    let cause = match read_result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Bindings::default()),
        Err(error) => format!("cannot read the file: {error}"),
        Ok(length) if length as u64 > MAX_FILE_BYTES => "the file is larger than 64 KB".into(),
        Ok(_) => match Bindings::parse(&encoding_rs::UTF_8.decode(&bytes).0, resolve_key) {
            Ok(bindings) => return Ok(bindings),
            Err(error) => format!("{error:#}"),
        },
    };
    let path = path.display();
    Err(usage_error(format!("{path}: {cause}. Fix the file, or delete it to use the default keys")))
}

fn resolve_key(name: &str) -> Option<KeyName> {
    Scancode::from_name(name).map(Scancode::name)
}

#[cfg(test)]
mod tests {
    use sdl2::keyboard::Scancode as K;
    use tiltcade_frontend::input::{Action, Tool};

    use super::*;

    fn read_contents(contents: impl AsRef<[u8]>) -> Result<Bindings> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, contents).unwrap();
        read_bindings(file.path())
    }

    #[test]
    fn encoding_line_endings_case_and_comments_do_not_change_the_bindings() {
        let expected = read_contents("a = Left Shift, Comma\nchoose = Return\n").unwrap();
        let utf16 = "\u{feff}a = Left Shift, Comma\nchoose = Return".encode_utf16();
        for contents in [
            &Vec::from_iter(utf16.flat_map(u16::to_le_bytes))[..],
            b"a = Left Shift, Comma # caf\xE9\nchoose = Return",
            "\u{feff}a = Left Shift, Comma\r\nchoose = Return\r\n".as_bytes(),
            b"# mine\n\n  A=left shift ,COMMA,  # jump\n\tCHOOSE\t=\tenter",
            b"# mine\ra = Left Shift, Comma\rchoose = Return\r",
        ] {
            assert_eq!(read_contents(contents).unwrap(), expected, "{contents:?}");
        }
        assert_eq!(read_contents("").unwrap(), Bindings::default());
    }

    #[test]
    fn an_unknown_key_or_an_oversized_file_is_an_error() {
        let get_error = |contents: &[u8]| read_contents(contents).unwrap_err().to_string();
        assert!(get_error(b"up = Banana").contains("line 1: unknown key \"Banana\""));
        assert!(get_error(&[b' '; 70_000]).contains("64 KB"));
    }

    #[test]
    fn every_default_key_and_alias_matches_its_sdl_scancode() {
        let arrows = [K::Up, K::Left, K::Down, K::Right, K::W, K::A, K::S, K::D];
        let buttons = [K::Space, K::B, K::C, K::Return, K::KpEnter, K::Escape];
        let tools = [K::P, K::Period, K::M, K::Backspace, K::F1, K::F2, K::F3, K::F4];
        let more_tools = [K::F5, K::F6, K::F7, K::F8, K::F9, K::F10, K::F12];
        for key in [&arrows[..], &buttons, &tools, &more_tools].concat() {
            assert!(Bindings::default().find_action(key.name()).is_some(), "{key:?}");
        }
        let bindings = read_contents("quit = Enter, Esc, Comma, Period, Equals, keypad 8").unwrap();
        for key in [K::Return, K::Escape, K::Comma, K::Period, K::Equals, K::Kp8] {
            assert_eq!(bindings.find_action(key.name()), Some(Action::Use(Tool::Quit)), "{key:?}");
        }
    }
}
