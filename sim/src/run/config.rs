//! Resolves a run's configuration from the options and the script's header.

use std::path::Path;

use anyhow::Result;
use tiltcade::Language;
use tiltcade_emulator::script::{self, Name, Script};
use tiltcade_emulator::{
    Cartridge, Setup, UnknownName, board_named, home_board, language_named, variant_named,
};

use super::options::Options;
use crate::failure::usage_error;

pub struct RunConfig {
    pub setup: Setup,
    /// Empty without `--script`.
    pub script: Script,
    /// The tick after which the run ends.
    pub tick_limit: Option<u32>,
    /// The last frame's hash, if the script has one and no option differs from its header.
    pub expected_frame_hash: Option<u64>,
}

impl RunConfig {
    pub fn new(cartridge: Cartridge, options: &Options) -> Result<Self> {
        let path = options.script.as_deref();
        let to_usage_error = |error| create_script_error(path, &error);
        let script =
            path.map(Script::open).transpose().map_err(to_usage_error)?.unwrap_or_default();
        let header = &script.header;

        let game = resolve_name(&options.game, &header.game, path, |name| cartridge.game(name))?;
        let game = game.or(cartridge.default_game());
        let board = resolve_name(&options.board, &header.board, path, board_named)?;
        let board = board.unwrap_or(home_board(game));
        script.check(board.name, &board.hardware()).map_err(to_usage_error)?;

        // The header's variant and saved data belong to the header's board.
        let is_headers_board = header.board.as_ref().is_none_or(|name| name.text == board.name);
        let header_variant = header.variant.clone().filter(|_| is_headers_board);
        let variant = resolve_name(&options.variant, &header_variant, path, |name| {
            variant_named(board, name)
        })?;
        let flash = if is_headers_board { header.flash.clone() } else { Vec::new() };
        if flash.len() > board.save.bytes() as usize {
            let path = path.unwrap_or(Path::new("")).display();
            let hint = "delete its `save` lines";
            return Err(usage_error(format!(
                "{path} has more saved data than {} holds; {hint}",
                board.name
            )));
        }

        let language = resolve_name(&options.lang, &header.lang, path, language_named)?;
        let setup = Setup {
            variant,
            seed: options.seed.or(header.seed).unwrap_or_else(generate_seed),
            language: language.unwrap_or_else(get_locale_language),
            force_language: language.is_some(),
            flash,
            held_keys: header.held_keys(),
            ..Setup::new(game, board)
        };
        let tick_limit =
            options.ticks.or(header.ticks).or(options.headless.then(|| script.length()));
        let expected_frame_hash = header.hash.filter(|_| is_exact_replay(options, &script));
        Ok(Self { setup, script, tick_limit, expected_frame_hash })
    }
}

/// Looks up the name in `option`, or else the one in `header`.
fn resolve_name<T>(
    option: &Option<String>,
    header: &Option<Name>,
    script: Option<&Path>,
    look_up: impl Fn(&str) -> Result<T, UnknownName>,
) -> Result<Option<T>> {
    match (option, header) {
        (Some(name), _) => Ok(Some(look_up(name)?)),
        (None, Some(Name { text, line })) => look_up(text).map(Some).map_err(|unknown| {
            create_script_error(
                script,
                &script::Error::Line { line: *line, message: unknown.to_string() },
            )
        }),
        (None, None) => Ok(None),
    }
}

fn create_script_error(path: Option<&Path>, error: &script::Error) -> anyhow::Error {
    let path = path.unwrap_or(Path::new("")).display();
    usage_error(match error {
        script::Error::Line { .. } => format!("{path}, {error}"),
        script::Error::TooLarge => format!("cannot play {path}: {error}"),
        script::Error::Io(_) => format!("cannot read {path}: {error}; check the path of --script"),
    })
}

/// Whether no option differs from the header of `script`.
fn is_exact_replay(options: &Options, script: &Script) -> bool {
    let header = &script.header;
    let matches_header = |option: &Option<String>, header: &Option<Name>| {
        let is_named =
            |text: &String| header.iter().any(|name| name.text.eq_ignore_ascii_case(text));
        option.as_ref().is_none_or(is_named)
    };
    matches_header(&options.game, &header.game)
        && matches_header(&options.board, &header.board)
        && matches_header(&options.variant, &header.variant)
        && matches_header(&options.lang, &header.lang)
        && options.seed.or(header.seed) == header.seed
        && options.ticks.or(header.ticks) == header.ticks
        && !options.autoplay
}

/// 32 bits: short enough to type, and exact in any JSON parser.
fn generate_seed() -> u64 {
    rand::random::<u32>().into()
}

fn get_locale_language() -> Language {
    let locale = sys_locale::get_locale().unwrap_or_default();
    language_named(locale.split('-').next().unwrap_or_default()).unwrap_or(Language::English)
}
