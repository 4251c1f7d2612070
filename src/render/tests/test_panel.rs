use std::vec;
use std::vec::Vec;

use crate::board::{Panel, Patch};
use crate::prelude::*;

/// A panel that stores its pixels, and asserts that each patch is non-empty and on the screen.
pub struct TestPanel {
    screen: Screen,
    pub pixels: Vec<Color>,
    pub pixels_sent: i32,
}

impl TestPanel {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            pixels: vec![Color::MAGENTA; (screen.width * screen.height) as usize],
            pixels_sent: 0,
        }
    }
}

impl Panel for TestPanel {
    fn write(&mut self, patch: Patch) {
        assert!(
            !patch.area.is_empty() && patch.area.intersection(self.screen.area()) == patch.area
        );
        self.pixels_sent += patch.area.width * patch.area.height;
        for (row, y) in patch.rows().zip(patch.area.y..) {
            self.pixels[(y * self.screen.width + patch.area.x) as usize..][..row.len()]
                .copy_from_slice(row);
        }
    }
}
