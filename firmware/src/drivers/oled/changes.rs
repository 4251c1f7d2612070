//! Groups the changed bytes into address windows, to minimise bus traffic.

pub const COLUMNS: usize = 128;
/// A page is eight rows, and holds one byte for each column.
pub const PAGES: usize = 8;

/// The bus bytes needed to set an address window.
const WINDOW_COST: i32 = 10;
/// The estimated bus bytes saved by including a changed byte, instead of sending it later.
const CHANGE_GAIN: i32 = 3;

/// A rectangle of display memory. Both ranges include their ends.
#[derive(Clone, Copy)]
pub struct Window {
    pub left: usize,
    pub right: usize,
    pub top: usize,
    pub bottom: usize,
}

/// For each column, one bit for each page that has changed and has not been sent.
pub struct Changes(pub [u8; COLUMNS]);

impl Changes {
    /// Removes and returns the best window that holds the first change.
    pub fn take_window(&mut self, may_span_pages: bool) -> Option<Window> {
        let (left, first) = self.0.iter().enumerate().find(|(_, pages)| **pages != 0)?;
        let top = first.trailing_zeros() as usize;
        let mut best = (i32::MIN, Window { left, right: left, top, bottom: top });
        for bottom in top..if may_span_pages { PAGES } else { top + 1 } {
            let (mut gain, mut peak, mut was_changed) = (0, i32::MIN / 2, true);
            for (right, pages) in self.0.iter().enumerate().skip(left) {
                let changed = (pages & make_page_mask(top, bottom)).count_ones() as i32;
                gain += changed * CHANGE_GAIN - (bottom + 1 - top) as i32;
                if changed > 0 && !was_changed {
                    // Spanning the gap saves a separate window for this change.
                    gain += WINDOW_COST - CHANGE_GAIN;
                }
                was_changed = changed > 0;
                peak = peak.max(gain);
                if gain > best.0 {
                    best = (gain, Window { left, right, top, bottom });
                } else if gain < peak - WINDOW_COST {
                    break;
                }
            }
            // Once a page lowers the gain, the pages below it are cheaper in a separate window.
            if peak < best.0 {
                break;
            }
        }
        let window = best.1;
        for pages in self.0.iter_mut().take(window.right + 1) {
            *pages &= !make_page_mask(top, window.bottom);
        }
        Some(window)
    }
}

fn make_page_mask(top: usize, bottom: usize) -> u8 {
    ((2 << bottom) - (1_u32 << top)) as u8
}
