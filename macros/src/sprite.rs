//! Converts a PNG to a palette and packed palette indices. Index 0 is transparent.

use std::collections::HashMap;
use std::io::Cursor;

use png::{Decoder, Transformations};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// Larger than any board's screen.
const MAX_SIDE: u32 = 2048;

#[derive(Debug, PartialEq)]
struct DecodedImage {
    width: u16,
    height: u16,
    /// 0xRRGGBB truncated to RGB565 precision, or `None` if transparent.
    pixels: Vec<Option<u32>>,
}

pub fn expand(png: &[u8], frames: u16) -> Result<TokenStream, String> {
    let DecodedImage { width, height, pixels } = decode(png)?;
    if !width.is_multiple_of(frames) {
        return Err(format!("the image width of {width} is not divisible into {frames} frames"));
    }
    let mut palette = Vec::new();
    let mut palette_indices = HashMap::new();
    let mut intern_color = |color| {
        *palette_indices.entry(color).or_insert_with(|| {
            palette.push(color);
            palette.len()
        })
    };
    let indices: Vec<_> =
        pixels.into_iter().map(|pixel| pixel.map_or(0, &mut intern_color)).collect();

    let bits = (usize::BITS - palette.len().leading_zeros()).max(1) as usize;
    // The reader loads three bytes at a time.
    let mut data = vec![0; (indices.len() * bits).div_ceil(8) + 2];
    for (pixel, index) in indices.into_iter().enumerate() {
        let start = pixel * bits;
        for (byte, part) in
            data[start / 8..][..3].iter_mut().zip((index << (start % 8)).to_le_bytes())
        {
            *byte |= part;
        }
    }
    let (data, bits, width) = (Literal::byte_string(&data), bits as u8, width / frames);
    Ok(quote! {
        static ART: ::tiltcade::assets::Art = ::tiltcade::assets::Art {
            width: #width,
            height: #height,
            frames: #frames,
            bits: #bits,
            palette: &[#(::tiltcade::rgb(#palette)),*],
            data: #data,
        };
        ::tiltcade::Sprite::new(&ART)
    })
}

fn decode(png: &[u8]) -> Result<DecodedImage, String> {
    let format_error = |error| format!("cannot be read as a PNG: {error}");
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(format_error)?;
    let (width, height) = reader.info().size();
    if width.max(height) > MAX_SIDE {
        return Err(format!("the image is {width}x{height}; the maximum is {MAX_SIDE}x{MAX_SIDE}"));
    }
    let mut samples = vec![0; reader.output_buffer_size().expect("the size is checked")];
    let channels = reader.next_frame(&mut samples).map_err(format_error)?.color_type.samples();
    let pixels = samples.chunks(channels).map(|pixel| {
        let (red, green, blue, alpha) = match *pixel {
            [grey, alpha] => (grey, grey, grey, alpha),
            [red, green, blue, alpha] => (red, green, blue, alpha),
            _ => unreachable!("the decoder adds alpha"),
        };
        (alpha >= 128).then(|| u32::from_be_bytes([0, red, green, blue]) & 0xF8_FC_F8)
    });
    Ok(DecodedImage { width: width as u16, height: height as u16, pixels: pixels.collect() })
}

#[cfg(test)]
mod tests {
    use png::{BitDepth::*, ColorType::*};

    use super::*;

    const WHITE: Option<u32> = Some(0xF8_FC_F8);
    const BLACK: Option<u32> = Some(0);

    fn encode_two_pixels(color: png::ColorType, depth: png::BitDepth, data: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == Indexed {
            encoder.set_palette(&[255, 255, 255, 9, 9, 9][..]);
            encoder.set_trns(&[255, 0][..]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        file
    }

    #[test]
    fn every_color_type_and_bit_depth_gives_the_same_pixels() {
        for (color, depth, data, second) in [
            (Grayscale, One, &[0b1000_0000][..], BLACK),
            (Grayscale, Sixteen, &[255, 255, 0, 0], BLACK),
            (GrayscaleAlpha, Eight, &[255, 255, 7, 0], None),
            (Indexed, Two, &[0b0001_0000], None),
            (Rgb, Eight, &[255, 255, 255, 0, 0, 0], BLACK),
            (Rgb, Sixteen, &[255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0], BLACK),
            (Rgba, Eight, &[255, 255, 255, 200, 1, 2, 3, 100], None),
        ] {
            let image = decode(&encode_two_pixels(color, depth, data)).unwrap();
            assert_eq!(image.pixels, [WHITE, second], "{color:?} {depth:?}");
        }
    }

    #[test]
    fn an_interlaced_png_gives_the_same_pixels() {
        let plain = decode(include_bytes!("../fixtures/plain.png")).unwrap();
        assert_eq!(decode(include_bytes!("../fixtures/interlaced.png")).unwrap(), plain);
    }

    #[test]
    fn errors_name_the_cause() {
        assert!(expand(b"GIF89a and so on", 1).unwrap_err().contains("PNG"));
        let png = encode_two_pixels(Grayscale, One, &[0]);
        assert!(expand(&png, 3).unwrap_err().contains("3 frames"));
        assert!(expand(&png, 0).unwrap_err().contains("0 frames"));
    }
}
