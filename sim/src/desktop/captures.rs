//! Writes screenshots and GIFs to the working directory.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use tiltcade::Screen;
use tiltcade_emulator::{Session, picture};
use tiltcade_frontend::CaptureBackend;

use crate::gif::Clip;
use crate::run::format_file_stem;
use crate::terminal::print_stderr;

const CLIP_SECONDS: u32 = 10;

pub struct FileCaptures {
    clip: Clip,
    /// Encoding a large GIF takes seconds, so each file is written on its own thread.
    writers: Vec<JoinHandle<String>>,
}

impl FileCaptures {
    pub fn new(screen: Screen) -> Self {
        Self { clip: Clip::new(screen, CLIP_SECONDS), writers: Vec::new() }
    }

    fn spawn_writer(
        &mut self,
        session: &Session,
        extension: &'static str,
        write: impl FnOnce(&Path) -> io::Result<()> + Send + 'static,
    ) {
        let stem = format_file_stem(session.program().info(), session.board());
        let created_path = create_numbered_file(&stem, extension);
        self.writers.push(thread::spawn(move || {
            let saved = created_path.and_then(|path| {
                write(&path).inspect_err(|_| _ = fs::remove_file(&path))?;
                Ok(format!("Saved {}", path.display()))
            });
            let message = saved.unwrap_or_else(|error| {
                format!("Cannot save a {extension} in the working directory: {error}")
            });
            print_stderr(&message);
            message
        }));
    }
}

impl CaptureBackend for FileCaptures {
    fn restart(&mut self, session: &Session) {
        self.clip = Clip::new(session.board().screen, CLIP_SECONDS);
        self.push_frame(session, true);
    }

    fn push_frame(&mut self, session: &Session, may_differ: bool) {
        if may_differ { self.clip.push(session.pixels()) } else { self.clip.repeat() }
    }

    fn save_screenshot(&mut self, session: &Session) {
        let (screen, pixels) = (session.board().screen, session.pixels().to_vec());
        self.spawn_writer(session, "png", move |path| picture::save_png(path, screen, &pixels));
    }

    fn save_gif(&mut self, session: &Session) {
        let clip = self.clip.clone();
        self.spawn_writer(session, "gif", move |path| clip.save(path));
    }

    fn is_saving(&self) -> bool {
        !self.writers.is_empty()
    }

    fn take_result(&mut self) -> Option<String> {
        let finished = self.writers.iter().position(JoinHandle::is_finished)?;
        self.writers.remove(finished).join().ok()
    }
}

impl Drop for FileCaptures {
    fn drop(&mut self) {
        self.writers.drain(..).for_each(|writer| _ = writer.join());
    }
}

/// Creates the first numbered file that does not exist, so that no file is overwritten.
fn create_numbered_file(stem: &str, extension: &str) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("{stem}-{number:03}.{extension}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| path),
        }
    }
}
