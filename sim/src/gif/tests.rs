use embedded_graphics::pixelcolor::raw::RawU16;

use gif::Frame;
use tiltcade::{Color, Screen};
use tiltcade_emulator::picture::channels;

use super::{Clip, GifWriter};

const SCREEN: Screen = Screen::color(30, 21);

/// A dot that moves one pixel per tick, over stripes of `color_count` colours.
fn create_frame(tick: usize, color_count: u16) -> Vec<Color> {
    let mut pixels: Vec<Color> =
        (0..30 * 21).map(|index| RawU16::new(index % color_count).into()).collect();
    pixels[tick] = tiltcade::rgb(0xFFFF00);
    pixels
}

/// Returns each composited frame, with its delay.
fn decode(file: &[u8]) -> Vec<(Vec<[u8; 3]>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut canvas = vec![[1; 3]; 30 * 21];
    let composite_frame = |frame: Result<Frame<'_>, _>| {
        let frame = frame.unwrap();
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            canvas[(top + index / width) * 30 + left + index % width].copy_from_slice(&pixel[..3]);
        }
        (canvas.clone(), frame.delay)
    };
    options.read_info(file).unwrap().into_iter().map(composite_frame).collect()
}

fn encode_and_decode(
    tick_count: usize,
    create_frame: impl Fn(usize) -> Vec<Color>,
) -> Vec<(Vec<[u8; 3]>, u16)> {
    let mut file = Vec::new();
    let mut writer = GifWriter::new(&mut file, SCREEN).unwrap();
    (0..tick_count).for_each(|tick| writer.push(&create_frame(tick)).unwrap());
    writer.finish(&create_frame(tick_count - 1)).unwrap();
    decode(&file)
}

fn convert_to_rgb(pixels: Vec<Color>) -> Vec<[u8; 3]> {
    pixels.into_iter().map(channels).collect()
}

#[test]
fn every_frame_is_exact_and_on_time() {
    let mut time = 0;
    for (pixels, delay) in encode_and_decode(120, |tick| create_frame(tick, 200)) {
        let tick = (usize::from(time) * 60).div_ceil(100);
        assert_eq!(pixels, convert_to_rgb(create_frame(tick, 200)));
        assert!(delay >= 2);
        time += delay;
    }
    assert_eq!(time, 200);
}

#[test]
fn a_static_image_is_one_frame() {
    assert_eq!(
        encode_and_decode(600, |_| create_frame(0, 3)),
        [(convert_to_rgb(create_frame(0, 3)), 1000)]
    );
}

#[test]
fn more_colours_than_a_palette_holds_are_approximated() {
    let frames = encode_and_decode(1, |_| create_frame(0, 600));
    let exact = convert_to_rgb(create_frame(0, 600));
    let pairs = frames[0].0.as_flattened().iter().zip(exact.as_flattened());
    let error: usize =
        pairs.map(|(actual, expected)| usize::from(actual.abs_diff(*expected))).sum();
    assert!(error / exact.as_flattened().len() < 16, "the total error is {error}");
}

#[test]
fn a_clip_keeps_only_its_last_seconds() {
    let mut clip = Clip::new(SCREEN, 1);
    (0..630).for_each(|tick| clip.push(&create_frame(tick, 9)));
    let file = tempfile::NamedTempFile::new().unwrap();
    clip.save(&file).unwrap();
    let expected = encode_and_decode(60, |tick| create_frame(570 + tick, 9));
    assert_eq!(decode(&std::fs::read(&file).unwrap()), expected);
}
