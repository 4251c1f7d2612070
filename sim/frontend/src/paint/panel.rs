//! Scales the emulated panel's pixels into the window.

use std::sync::LazyLock;

use embedded_graphics::pixelcolor::IntoStorage;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::{RgbColor, Size};
use embedded_graphics_simulator::{BinaryColorTheme, OutputSettings, SimulatorDisplay};
use tiltcade::{Color, Point, Rect};
use tiltcade_emulator::picture::channels;

use super::raster::{Pixel, Raster};
use crate::layout::Layout;

const MONOCHROME_THEME: BinaryColorTheme = BinaryColorTheme::OledBlue;
/// From this scale up, monochrome pixels are separated by a gap of one window pixel.
const MIN_SCALE_FOR_GAPS: i32 = 3;

/// The window pixel for each RGB565 value.
static COLOR_PALETTE: LazyLock<Vec<Pixel>> = LazyLock::new(|| {
    (0..=u16::MAX).map(|bits| pack_pixel(channels(RawU16::new(bits).into()))).collect()
});

/// The same for a monochrome panel, on which every value but black is lit.
static MONOCHROME_PALETTE: LazyLock<Vec<Pixel>> = LazyLock::new(|| {
    let mut palette = vec![apply_theme(Color::WHITE); 1 << u16::BITS];
    palette[0] = apply_theme(Color::BLACK);
    palette
});

fn pack_pixel([red, green, blue]: [u8; 3]) -> Pixel {
    u32::from_be_bytes([0, red, green, blue]).to_ne_bytes()
}

/// A theme's colours are private, so this renders a display of one pixel.
fn apply_theme(color: Color) -> Pixel {
    let settings = OutputSettings { theme: MONOCHROME_THEME, ..OutputSettings::default() };
    let display = SimulatorDisplay::with_default_color(Size::new(1, 1), color);
    pack_pixel(display.to_rgb_output_image(&settings).as_image_buffer().get_pixel(0, 0).0)
}

/// Paints the part of the panel that is in the clip area, with nearest-neighbour scaling.
pub fn paint_panel(raster: &mut Raster, layout: &Layout, panel_pixels: &[Color]) {
    let Raster { ref mut pixels, stride, clip } = *raster;
    let palette = if layout.screen.is_mono { &**MONOCHROME_PALETTE } else { &**COLOR_PALETTE };
    let scale = layout.panel.width / layout.screen.width;
    let has_gaps = layout.screen.is_mono && scale >= MIN_SCALE_FOR_GAPS;
    let is_gap = |offset: i32| has_gaps && offset % scale == scale - 1;

    let Rect { x, y, width, .. } = clip;
    let (width, stride) = (width as usize, stride as usize);
    let find_column = |x| layout.find_panel_pixel(Point::new(x, y)).x as usize;
    let columns: Vec<_> = (x..clip.right()).map(find_column).collect();
    let gap_indices: Vec<_> =
        (0..width).filter(|&index| is_gap(x + index as i32 - layout.panel.x)).collect();
    let mut previous_row = None;
    for y in y..clip.bottom() {
        let start = y as usize * stride + x as usize;
        let row = layout.find_panel_pixel(Point::new(x, y)).y;
        if is_gap(y - layout.panel.y) {
            pixels[start..][..width].fill(palette[0]);
        } else if previous_row.replace(row) == Some(row) {
            pixels.copy_within(start - stride..start - stride + width, start);
        } else {
            let colors = &panel_pixels[(row * layout.screen.width) as usize..];
            for (pixel, &column) in pixels[start..][..width].iter_mut().zip(&columns) {
                *pixel = palette[usize::from(colors[column].into_storage())];
            }
            gap_indices.iter().for_each(|index| pixels[start + index] = palette[0]);
        }
    }
}
