//! Covers the pixels that differ between two strips with rectangles that are cheap to send.

use heapless::Vec;

use crate::Rect;
use crate::board::{Panel, Patch};

/// Opening a window on an SPI panel takes 11 bytes, so sending this many unchanged pixels is
/// cheaper than opening another.
const WINDOW_COST_PIXELS: i32 = 5;

pub fn send_changes(new: Patch, old: Patch, panel: &mut dyn Panel) {
    if new.pixels == old.pixels {
        return;
    }
    let mut write = |part: Rect| {
        let pixels = &new.pixels[part.y as usize * new.stride + part.x as usize..];
        panel.write(Patch { area: part.moved(new.area.x, new.area.y), pixels, ..new });
    };
    // Rectangles that may still grow downward.
    let mut open_rects = Vec::<Rect, 12>::new();
    for ((new_row, old_row), y) in new.rows().zip(old.rows()).zip(0..) {
        let mut changed = new_row.iter().zip(old_row).zip(0..).filter(|((new, old), _)| new != old);
        let mut next = changed.next();
        while let Some((_, x)) = next {
            let mut run = Rect::new(x, y, 1, 1);
            next = changed.next();
            while let Some((_, x)) = next.filter(|(_, x)| x - run.right() <= WINDOW_COST_PIXELS) {
                run.width = x + 1 - run.x;
                next = changed.next();
            }
            match open_rects
                .iter_mut()
                .find(|rect| count_extra_pixels(**rect, run) <= WINDOW_COST_PIXELS)
            {
                Some(rect) => *rect = rect.union(run),
                None => open_rects.push(run).unwrap_or_else(&mut write),
            }
        }
        open_rects.retain(|&rect| {
            let has_ended = rect.bottom() < y;
            if has_ended {
                write(rect);
            }
            !has_ended
        });
    }
    open_rects.into_iter().for_each(write);
}

/// The number of unchanged pixels that merging `run` into `rect` would add.
fn count_extra_pixels(rect: Rect, run: Rect) -> i32 {
    let union = rect.union(run);
    union.width * union.height - rect.width * rect.height - run.width
}
