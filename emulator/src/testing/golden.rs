//! Comparison with a golden image.

use std::fs;
use std::path::Path;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use tiltcade::{Color, Screen};

use crate::picture::save_png;

/// If this environment variable is 1, the actual frames replace the golden images.
const BLESS_VARIABLE: &str = "TILTCADE_BLESS";

#[track_caller]
pub fn assert_matches(path: &Path, screen: Screen, pixels: &[Color]) {
    let is_blessing = std::env::var_os(BLESS_VARIABLE).is_some_and(|value| value == "1");
    if let Err(message) = compare_with_golden(path, screen, pixels, is_blessing) {
        panic!("{}: {message}", path.display());
    }
}

fn compare_with_golden(
    path: &Path,
    screen: Screen,
    pixels: &[Color],
    is_blessing: bool,
) -> Result<(), String> {
    let write = |path: &Path, pixels: &[Color]| {
        let directory = path.parent().map_or(Ok(()), fs::create_dir_all);
        let written = directory.and_then(|()| save_png(path, screen, pixels));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))
    };
    let (actual_path, diff_path) =
        (path.with_extension("actual.png"), path.with_extension("diff.png"));
    for stale_path in [&actual_path, &diff_path] {
        _ = fs::remove_file(stale_path);
    }

    let golden = load_golden(path, screen);
    if golden.as_deref() == Ok(pixels) {
        return Ok(());
    } else if is_blessing {
        return write(path, pixels);
    } else if !path.exists() {
        write(path, pixels)?;
        return Err("there was no golden, so this one was written; look at it and run again".into());
    }
    write(&actual_path, pixels)?;
    let fix = format!("if {} is right, run again with {BLESS_VARIABLE}=1", actual_path.display());
    let golden = golden.map_err(|error| format!("{error}; {fix}"))?;

    let pairs = || pixels.iter().zip(&golden);
    let faded = |pixel: &Color| Color::new(pixel.r() / 3, pixel.g() / 3, pixel.b() / 3);
    let mark = |(actual, expected)| if actual == expected { faded(actual) } else { Color::MAGENTA };
    write(&diff_path, &pairs().map(mark).collect::<Vec<_>>())?;
    let count = pairs().filter(|(actual, expected)| actual != expected).count();
    Err(format!("{count} pixels differ, marked in {}; {fix}", diff_path.display()))
}

fn load_golden(path: &Path, screen: Screen) -> Result<Vec<Color>, String> {
    let image = SimulatorDisplay::<Rgb888>::load_png(path).map_err(|error| error.to_string())?;
    let Size { width, height } = image.size();
    if (width as i32, height as i32) != (screen.width, screen.height) {
        return Err(format!("it is {width}x{height}, not {}x{}", screen.width, screen.height));
    }
    Ok(image.bounding_box().points().map(|point| image.get_pixel(point).into()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn golden_is_created_matched_diffed_and_replaced() {
        const SCREEN: Screen = Screen::color(2, 1);
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("goldens/ready.png");
        let diff_path = directory.path().join("goldens/ready.diff.png");
        let (old, new) = ([Color::BLACK, Color::new(3, 41, 17)], [Color::BLACK, Color::RED]);

        assert!(compare_with_golden(&path, SCREEN, &old, false).unwrap_err().contains("no golden"));
        assert_eq!(compare_with_golden(&path, SCREEN, &old, false), Ok(()));
        assert!(
            compare_with_golden(&path, SCREEN, &new, false)
                .unwrap_err()
                .starts_with("1 pixels differ")
        );
        assert_eq!(load_golden(&diff_path, SCREEN).unwrap(), [Color::BLACK, Color::MAGENTA]);
        assert!(
            compare_with_golden(&path, Screen::color(1, 2), &old, false)
                .unwrap_err()
                .contains("2x1")
        );
        assert_eq!(compare_with_golden(&path, SCREEN, &new, true), Ok(()));
        assert_eq!(compare_with_golden(&path, SCREEN, &new, false), Ok(()));
        assert!(!diff_path.exists());
    }
}
