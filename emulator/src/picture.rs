//! A screen's pixels as a hash or a PNG.

use std::path::Path;
use std::{fs, io};

use embedded_graphics::pixelcolor::{IntoStorage, Rgb888, RgbColor};
use tiltcade::{Color, Screen};

/// XXH3-64 of the pixels as big-endian RGB565, so it is the same on every build and machine.
pub fn hash(pixels: &[Color]) -> u64 {
    let bytes: Vec<_> = pixels.iter().map(|pixel| pixel.into_storage().to_be_bytes()).collect();
    xxhash_rust::xxh3::xxh3_64(bytes.as_flattened())
}

/// A colour's red, green and blue in eight bits each.
#[inline]
pub fn channels(color: Color) -> [u8; 3] {
    let color = Rgb888::from(color);
    [color.r(), color.g(), color.b()]
}

/// Encodes the row-major `pixels` as a PNG file.
pub fn png(screen: Screen, pixels: &[Color], compression: png::Compression) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, screen.width as u32, screen.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(compression);
    let mut writer = encoder.write_header()?;
    let colors: Vec<_> = pixels.iter().copied().map(channels).collect();
    writer.write_image_data(colors.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

/// Writes the pixels to a PNG file.
pub fn save_png(path: impl AsRef<Path>, screen: Screen, pixels: &[Color]) -> io::Result<()> {
    fs::write(path, png(screen, pixels, png::Compression::Balanced)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_xxh3_of_big_endian_pixels() {
        let expected = xxhash_rust::xxh3::xxh3_64(&[0xF8, 0x00, 0x00, 0x1F]);
        assert_eq!(hash(&[Color::RED, Color::BLUE]), expected);
    }
}
