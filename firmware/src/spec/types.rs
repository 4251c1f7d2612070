//! The types that describe a board.

use tiltcade::{Screen, board::Hardware};

use super::sensors::{MotionSpec, TouchSpec};

/// A board's description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The value of `--board`.
    pub name: &'static str,
    /// The product name.
    pub title: &'static str,
    /// The microcontroller.
    pub chip: &'static str,
    /// The CPU frequency.
    pub cpu_hz: u32,
    /// The size of the flash, save pages included.
    pub flash_bytes: u32,
    /// The size of the RAM inside the microcontroller.
    pub ram_bytes: u32,
    /// The Rust target.
    pub target: &'static str,
    /// The flash region for saves.
    pub save: SaveRegion,
    /// The screen, in the orientation that the player sees.
    pub screen: Screen,
    /// The panel's interface.
    pub link: Link,
    /// The touch controller.
    pub touch: Option<TouchSpec>,
    /// The gyroscope or accelerometer.
    pub motion: Option<MotionSpec>,
    /// Keys `a`, `b` and `c`, in that order. A board may have fewer.
    pub keys: &'static [Signal],
    /// The LED that games control. It blinks while the panel is unresponsive.
    pub led: Option<Signal>,
    /// Whether the firmware offers to switch the board off.
    pub can_switch_off: bool,
    /// The hardware variants that firmware cannot detect. The first is the default.
    pub variants: &'static [Variant],
}

impl Spec {
    /// The board's screen and inputs, for the engine.
    pub const fn hardware(&self) -> Hardware {
        Hardware {
            screen: self.screen,
            keys: self.keys.len() as u8,
            touch_chip: if let Some(touch) = &self.touch { Some(touch.chip) } else { None },
            motion_chip: if let Some(motion) = &self.motion { Some(motion.chip) } else { None },
            can_switch_off: self.can_switch_off,
        }
    }

    /// Whether the renderer keeps the previous scene and sends only the pixels that differ from it.
    /// That saves time only on SPI.
    pub const fn compares_frames(&self) -> bool {
        matches!(self.link, Link::Spi { .. })
    }
}

/// The flash pages that hold saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveRegion {
    /// The first page's offset from the start of the flash.
    pub offset: u32,
    /// The store's erase unit.
    pub page_bytes: u32,
    /// The number of pages.
    pub pages: u32,
    /// The chip's erase unit. Each page is in a separate sector.
    pub sector_bytes: u32,
}

impl SaveRegion {
    /// The size of all the pages.
    pub const fn bytes(&self) -> u32 {
        self.page_bytes * self.pages
    }

    /// The offset of the first page's sector. The program must end before it.
    pub const fn first_sector(&self) -> u32 {
        self.offset - self.offset % self.sector_bytes
    }

    /// The pages, as offsets from the start of the flash.
    pub const fn range(&self) -> core::ops::Range<u32> {
        self.offset..self.offset + self.bytes()
    }
}

/// A panel's interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// SPI, with a data/command pin.
    Spi {
        /// The bus clock.
        hz: u32,
    },
    /// I2C.
    I2c {
        /// The bus clock.
        hz: u32,
    },
    /// A 16-bit parallel bus.
    Fsmc {
        /// The write rate, in words a second.
        writes_per_second: u32,
    },
    /// A parallel RGB interface that scans out of memory.
    Ltdc(VideoTiming),
    /// MIPI DSI, which scans out of memory. The timing depends on the panel that is detected.
    Dsi,
}

/// The timing of a panel that is scanned out of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VideoTiming {
    /// The pixel clock.
    pub pixel_hz: u32,
    /// One line, in pixels.
    pub horizontal: Scan,
    /// One frame, in lines.
    pub vertical: Scan,
}

/// The parts of one line or one frame, in the order that they are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan {
    /// The sync pulse.
    pub sync: u16,
    /// The back porch.
    pub back: u16,
    /// The active area.
    pub active: u16,
    /// The front porch.
    pub front: u16,
}

/// A key or an LED.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    /// Its label on the board.
    pub label: &'static str,
    /// Whether its pin is high while it is pressed or lit.
    pub is_active_high: bool,
}

/// One hardware variant of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// The value of `--variant`.
    pub name: &'static str,
    /// A description by which an owner can identify it.
    pub about: &'static str,
}
