//! `--screenshot`, `--frames` and `--gif`.

use std::io::Cursor;

use tiltcade::{Color, rgb};
use tiltcade_emulator::picture;

use crate::Sandbox;

fn decode_png(png: Vec<u8>) -> Vec<Color> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    assert_eq!(reader.info().size(), (320, 240));
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    let colors = bytes.as_chunks().0.iter();
    colors.map(|&[red, green, blue]| rgb(u32::from_be_bytes([0, red, green, blue]))).collect()
}

#[test]
fn screenshot_frames_and_gif_match_the_run() {
    let sandbox = Sandbox::new();
    let outputs = "--screenshot out/last.png --frames out/frames --gif out/run.gif";
    let report = sandbox.report(&format!("flappy --seed 1 --autoplay --ticks 60 {outputs}"));

    let last = decode_png(sandbox.read("out/last.png"));
    assert_eq!(report["frame_hash"], format!("{:016x}", picture::hash(&last)));

    assert_eq!(sandbox.path("out/frames").read_dir().unwrap().count(), 60);
    assert!(decode_png(sandbox.read("out/frames/000060.png")) == last);
    assert!(decode_png(sandbox.read("out/frames/000001.png")) != last);

    let gif = gif::Decoder::new(Cursor::new(sandbox.read("out/run.gif"))).unwrap();
    assert_eq!((gif.width(), gif.height()), (320, 240));
    let delays: Vec<_> = gif.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert!(delays.len() > 10 && (100..=102).contains(&delays.iter().sum::<u16>()), "{delays:?}");
}
