//! The image outputs of a run: `--screenshot`, `--frames` and `--gif`.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use png::Compression;
use tiltcade::{Color, Info, Screen};
use tiltcade_emulator::picture;
use tiltcade_firmware::spec::Spec;

use super::options::Options;
use crate::gif::{GifWriter, pixels_differ};
use crate::terminal::print_stderr;

/// At 4 bytes per character, the whole file name stays within 255 bytes.
const MAX_STEM_NAME_CHARS: usize = 40;

pub struct Exports {
    screen: Screen,
    screenshot: Option<PathBuf>,
    frames: Option<FrameWriter>,
    gif: Option<(PathBuf, GifWriter<BufWriter<File>>)>,
}

impl Exports {
    /// Truncates the GIF. The screenshot is not written until [`finish`](Self::finish).
    pub fn new(options: &Options, screen: Screen) -> Result<Self> {
        let frames = options.frames.clone().map(FrameWriter::new).transpose()?;
        let start_gif = |path: PathBuf| {
            let writer = with_path_context(&path, || {
                GifWriter::new(BufWriter::new(create_file(&path)?), screen)
            });
            writer.map(|writer| (path, writer))
        };
        let gif = options.gif.clone().map(start_gif).transpose()?;
        Ok(Self { screen, screenshot: options.screenshot.clone(), frames, gif })
    }

    /// Adds one tick's frame.
    pub fn push(&mut self, pixels: &[Color]) -> Result<()> {
        if let Some(frames) = &mut self.frames {
            frames.push(self.screen, pixels)?;
        }
        match &mut self.gif {
            Some((path, writer)) => with_path_context(path, || writer.push(pixels)),
            None => Ok(()),
        }
    }

    /// Completes the files with the last frame, `pixels`. A failure of one does not prevent the
    /// other.
    pub fn finish(self, screen: Screen, pixels: &[Color]) -> Result<()> {
        if let Some(stale_path) =
            self.frames.map(|frames| frames.next_path()).filter(|path| path.exists())
        {
            print_stderr(format_args!(
                "warning: {} and any later frames are from another run",
                stale_path.display()
            ));
        }
        let gif_result = self
            .gif
            .map_or(Ok(()), |(path, writer)| with_path_context(&path, || writer.finish(pixels)));
        let screenshot_result = self.screenshot.map_or(Ok(()), |path| {
            with_path_context(&path, || picture::save_png(&path, screen, pixels))
        });
        gif_result.and(screenshot_result)
    }
}

/// A directory of numbered PNGs. An unchanged frame is encoded only once.
struct FrameWriter {
    directory: PathBuf,
    frame_count: u32,
    pixels: Vec<Color>,
    png: Vec<u8>,
}

impl FrameWriter {
    fn new(directory: PathBuf) -> Result<Self> {
        with_path_context(&directory, || fs::create_dir_all(&directory))?;
        Ok(Self { directory, frame_count: 0, pixels: Vec::new(), png: Vec::new() })
    }

    fn next_path(&self) -> PathBuf {
        self.directory.join(format_frame_name(self.frame_count + 1))
    }

    fn push(&mut self, screen: Screen, pixels: &[Color]) -> Result<()> {
        if self.frame_count == 0 || pixels_differ(&self.pixels, pixels) {
            self.png = picture::png(screen, pixels, Compression::Fast)?;
            pixels.clone_into(&mut self.pixels);
        }
        let path = self.next_path();
        self.frame_count += 1;
        with_path_context(&path, || fs::write(&path, &self.png))
    }
}

fn format_frame_name(frame_number: u32) -> String {
    format!("{frame_number:06}.png")
}

/// Whether `path` has a file name that `--frames` writes.
pub fn is_frame_path(path: &Path) -> bool {
    let frame_number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
    frame_number.is_some_and(|number| path.ends_with(format_frame_name(number)))
}

/// Returns `GAME-BOARD` as a file name that is valid on every system, whatever the name of `game`.
pub fn format_file_stem(game: Option<&Info>, board: &Spec) -> String {
    let game_name = game.map_or("launcher", |game| game.name);
    let game_name: String = game_name.chars().take(MAX_STEM_NAME_CHARS).collect();
    format!("{game_name}-{}", board.name)
        .replace(|character: char| !character.is_alphanumeric(), "-")
}

/// Creates the file at `path`, and any missing parent directories.
pub fn create_file(path: &Path) -> io::Result<File> {
    create_parent_directory(path)?;
    File::create(path)
}

fn create_parent_directory(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Calls `write`, and adds `path` to its error.
pub fn with_path_context<T>(path: &Path, write: impl FnOnce() -> io::Result<T>) -> Result<T> {
    write().with_context(|| {
        format!("cannot write {} (check the path, its permissions and free space)", path.display())
    })
}
