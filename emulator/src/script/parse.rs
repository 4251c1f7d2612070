//! The script parser.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use tiltcade::{Point, TICKS_PER_SECOND};

use super::command::{Command, Key, Step};
use super::document::{Header, Name, Script};
use super::error::Error;
use super::limits::{
    FORMAT, FORMAT_SEARCH_BYTES, MAX_BYTES, MAX_RECORDING_BYTES, MAX_RECORDING_TICKS, MAX_TICKS,
    MAX_TILT,
};
use crate::chips::ERASED;

/// The maximum offset of a `save` line. It exceeds every board's save region.
const MAX_FLASH: usize = 1 << 20;
/// The number of words read from a line. Every valid line has fewer.
const MAX_WORDS: usize = 5;
/// The maximum number of characters that an error message quotes.
const MAX_QUOTED: usize = 40;

/// The error gives the cause and the fix, without the line number.
type Parsed<T> = Result<T, String>;

impl Script {
    /// Reads `path` as UTF-8, or as UTF-16 if it starts with a UTF-16 byte order mark.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        (&file).take(FORMAT_SEARCH_BYTES).read_to_end(&mut bytes)?;
        let is_recording = has_format_line(&encoding_rs::UTF_8.decode(&bytes).0);
        let max_bytes = if is_recording { MAX_RECORDING_BYTES } else { MAX_BYTES };
        if file.metadata()?.len() > max_bytes {
            return Err(Error::TooLarge);
        }
        // A pipe has no length until it is read.
        file.take(max_bytes + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > max_bytes {
            return Err(Error::TooLarge);
        }
        encoding_rs::UTF_8.decode(&bytes).0.parse()
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut script = Self::default();
        let mut last_millis = 0.0;
        let lines = text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
        for (raw_text, line) in lines.zip(1..) {
            let max_ticks = get_max_ticks(&script.header);
            let text = raw_text.split('#').next().unwrap_or_default().to_ascii_lowercase();
            let words: Vec<_> = text.split_whitespace().take(MAX_WORDS).collect();
            let result = match words[..] {
                [] => Ok(()),
                ["game", ..] => set_game(&mut script.header, raw_text, line),
                [name, ref values @ ..] if name.starts_with(char::is_alphabetic) => {
                    parse_header_line(&mut script.header, name, values, line)
                }
                [time, ref rest @ ..] => {
                    parse_step(time, rest, &mut last_millis, max_ticks).map(|step| {
                        script.steps.push(step);
                        script.lines.push(line);
                    })
                }
            };
            result.map_err(|message| Error::Line { line, message })?;
        }
        Ok(script)
    }
}

/// Whether a line of `text` starts with the word `format`.
fn has_format_line(text: &str) -> bool {
    let mut first_words =
        text.split(['\n', '\r']).filter_map(|line| line.split_whitespace().next());
    first_words.any(|word| word.eq_ignore_ascii_case("format"))
}

/// The limit for the `ticks` line and for the times that follow the lines of `header`.
fn get_max_ticks(header: &Header) -> u32 {
    if header.format.is_some() { MAX_RECORDING_TICKS } else { MAX_TICKS }
}

/// Parses the `game` line `raw_text`. The name is a JSON string, or else the rest of the line.
fn set_game(header: &mut Header, raw_text: &str, line: usize) -> Parsed<()> {
    const USAGE: &str = "`game` takes one name, as in `game snake` or `game \"Level #2\"`";
    let value = raw_text.trim_start()["game".len()..].trim_start();
    let split_words = |text: &str| -> Vec<String> {
        let before_comment = text.split('#').next().unwrap_or_default();
        before_comment.split_whitespace().map(str::to_ascii_lowercase).collect()
    };
    let text = if value.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(value).into_iter::<String>();
        let name = strings.next().and_then(Result::ok);
        name.filter(|_| split_words(&value[strings.byte_offset()..]).is_empty())
    } else {
        Some(split_words(value).join(" ")).filter(|name| !name.is_empty())
    };
    match header.game.replace(Name { text: text.ok_or(USAGE)?, line }) {
        Some(_) => Err("`game` is given twice; keep one".into()),
        None => Ok(()),
    }
}

fn set_held_keys(header: &mut Header, key_names: &[&str], line: usize) -> Parsed<()> {
    if key_names.is_empty() {
        return Err("`held` takes a key: a, b or c".into());
    }
    for name in key_names {
        if header.held_key_lines[parse_key(name)? as usize].replace(line).is_some() {
            return Err(format!("`held {name}` is given twice; keep one"));
        }
    }
    Ok(())
}

fn parse_header_line(header: &mut Header, name: &str, values: &[&str], line: usize) -> Parsed<()> {
    let value = || match values {
        [value] => Ok(*value),
        _ => Err(format!("`{name}` takes one value")),
    };
    let parse_name = || value().map(|text| Name { text: text.to_owned(), line });
    let max_ticks = get_max_ticks(header);
    let was_set = match name {
        "format" => header.format.replace(parse_version(value()?)?).is_some(),
        "build" => header.build.replace(value()?.to_owned()).is_some(),
        "board" => header.board.replace(parse_name()?).is_some(),
        "variant" => header.variant.replace(parse_name()?).is_some(),
        "lang" => header.lang.replace(parse_name()?).is_some(),
        "seed" => header.seed.replace(parse_integer(value()?, u64::MAX)?).is_some(),
        "ticks" => {
            header.ticks.replace(parse_integer(value()?, max_ticks.into())? as u32).is_some()
        }
        "hash" => header.hash.replace(parse_hash(value()?)?).is_some(),
        "held" => return set_held_keys(header, values, line),
        "save" => return parse_save_line(&mut header.flash, values),
        "tilt" | "touch" | "lift" | "press" | "release" => {
            return Err(format!("`{name}` needs a time before it, in milliseconds"));
        }
        _ => {
            return Err(format!(
                "{} is unknown; a line starts with a time in milliseconds, or with game, board, \
                 variant, seed, lang, held or ticks",
                quote_word(name)
            ));
        }
    };
    if was_set { Err(format!("`{name}` is given twice; keep one")) } else { Ok(()) }
}

fn parse_version(word: &str) -> Parsed<u32> {
    match parse_integer(word, u32::MAX.into())? as u32 {
        version @ ..=FORMAT => Ok(version),
        version => Err(format!(
            "format {version} is newer than this version reads ({FORMAT}); update Tiltcade"
        )),
    }
}

fn parse_hash(word: &str) -> Parsed<u64> {
    u64::from_str_radix(word, 16)
        .map_err(|_| format!("{} is not a frame hash, which is 16 hex digits", quote_word(word)))
}

fn parse_save_line(flash: &mut Vec<u8>, values: &[&str]) -> Parsed<()> {
    let [offset, digits] = values else {
        return Err("`save` takes an offset and bytes in hex".into());
    };
    let offset = parse_integer(offset, MAX_FLASH as u64)? as usize;
    let bytes = hex::decode(digits).map_err(|error| format!("bad saved data: {error}"))?;
    if offset < flash.len() {
        return Err(format!(
            "`save` offset {offset} overlaps the previous line, which ends at {}; sort the lines by offset",
            flash.len()
        ));
    }
    flash.resize(offset, ERASED);
    flash.extend(bytes);
    Ok(())
}

fn parse_step(time: &str, words: &[&str], last_millis: &mut f64, max_ticks: u32) -> Parsed<Step> {
    let millis = parse_number(time, "a time in milliseconds")?;
    if millis < *last_millis {
        return Err(format!(
            "{} ms comes before {last_millis} ms; times start at 0 and never go back",
            quote_word(time)
        ));
    }
    *last_millis = millis;
    let after = (millis * f64::from(TICKS_PER_SECOND) / 1000.0).ceil();
    if after > f64::from(max_ticks) {
        let seconds = u64::from(max_ticks / TICKS_PER_SECOND);
        let (limit, hours) = (seconds * 1000, seconds / 3600);
        return Err(format!(
            "{} ms is past the limit of {limit} ms ({hours} hours)",
            quote_word(time)
        ));
    }
    Ok(Step { after: after as u32, command: parse_command(words)? })
}

fn parse_command(words: &[&str]) -> Parsed<Command> {
    const CHOICES: &str = "use tilt, touch, lift, press or release";
    match *words {
        ["tilt", x, y] => Ok(Command::Tilt(Point::new(parse_angle(x)?, parse_angle(y)?))),
        ["touch", x, y] => {
            Ok(Command::Touch(Point::new(parse_coordinate(x)?, parse_coordinate(y)?)))
        }
        ["lift"] => Ok(Command::Lift),
        ["press", name] => parse_key(name).map(Command::Press),
        ["release", name] => parse_key(name).map(Command::Release),
        ["tilt", ..] => Err("`tilt` takes two angles in degrees, as in `tilt 25 0`".into()),
        ["touch", ..] => Err("`touch` takes x and y in pixels, as in `touch 120 80`".into()),
        ["lift", ..] => Err("`lift` takes nothing after it; start a comment with #".into()),
        ["held", ..] => Err("`held` is a header line, and takes no time before it".into()),
        [verb @ ("press" | "release"), ..] => Err(format!("`{verb}` takes one key: a, b or c")),
        [verb, ..] => Err(format!("{} is not a command; {CHOICES}", quote_word(verb))),
        [] => Err(format!("the time has no command after it; {CHOICES}")),
    }
}

fn parse_key(name: &str) -> Parsed<Key> {
    let key = Key::ALL.into_iter().find(|key| key.name() == name);
    key.ok_or_else(|| format!("{} is not a key; use a, b or c", quote_word(name)))
}

fn parse_angle(word: &str) -> Parsed<i32> {
    let hundredths = (parse_number(word, "an angle in degrees")? * 100.0).round();
    if hundredths.abs() > f64::from(MAX_TILT) {
        let limit = MAX_TILT / 100;
        return Err(format!("{} is too steep; use -{limit} to {limit} degrees", quote_word(word)));
    }
    Ok(hundredths as i32)
}

/// Rounds down, because the centre of a button often has a fractional coordinate.
fn parse_coordinate(word: &str) -> Parsed<i32> {
    Ok(parse_number(word, "a position in pixels")?.floor() as i32)
}

fn parse_number(word: &str, meaning: &str) -> Parsed<f64> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| {
        format!("{} is not {meaning}; write a plain number, such as 40 or 12.5", quote_word(word))
    })
}

fn parse_integer(word: &str, max_value: u64) -> Parsed<u64> {
    let number = word.parse().ok().filter(|&number| number <= max_value);
    number
        .ok_or_else(|| format!("{} is not a whole number from 0 to {max_value}", quote_word(word)))
}

/// Formats `word` for an error message: truncated, with control characters escaped.
pub(crate) fn quote_word(word: &str) -> String {
    let start: String = word.chars().take(MAX_QUOTED).collect();
    let more = if start.len() < word.len() { "..." } else { "" };
    format!("`{}{more}`", start.escape_debug())
}
