//! Touch controllers and motion sensors, and their orientation relative to the screen.

use tiltcade::{Point, Screen};

/// The bus that a sensor is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// SPI in mode 0.
    Spi {
        /// The bus clock.
        hz: u32,
    },
    /// I2C.
    I2c {
        /// The bus clock.
        hz: u32,
    },
}

impl Bus {
    /// The bus clock.
    pub const fn hz(self) -> u32 {
        let (Self::Spi { hz } | Self::I2c { hz }) = self;
        hz
    }
}

/// A board's touch controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TouchSpec {
    /// The part number.
    pub chip: &'static str,
    /// The bus that it is on.
    pub bus: Bus,
    /// The coordinate mapping of a typical unit of the default variant.
    pub map: TouchMap,
}

/// The mapping from a touch controller's raw coordinates to screen pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TouchMap {
    /// Whether the controller's Y runs across the screen, and its X down.
    pub swaps_axes: bool,
    /// The readings at the first column, and one past the last.
    pub across: [i32; 2],
    /// The readings at the first row, and one past the last.
    pub down: [i32; 2],
}

impl TouchMap {
    /// The pixel at the controller's `raw` X and Y.
    pub fn pixel(&self, raw: Point, screen: Screen) -> Point {
        let scale = |raw, [first, end]: [i32; 2], pixels| (raw - first) * pixels / (end - first);
        let (across, down) = if self.swaps_axes { (raw.y, raw.x) } else { (raw.x, raw.y) };
        Point::new(scale(across, self.across, screen.width), scale(down, self.down, screen.height))
    }
}

/// A board's gyroscope or accelerometer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MotionSpec {
    /// Whether it measures angular rate, and not gravity.
    pub is_gyroscope: bool,
    /// The part number.
    pub chip: &'static str,
    /// The bus that it is on.
    pub bus: Bus,
    /// Its orientation on the board.
    pub mounting: Mounting,
}

/// Which of a sensor's outputs give the three components of a [`Motion`](tiltcade::board::Motion).
///
/// The first is positive with the right edge down, or going down, and the second with the bottom
/// edge. An accelerometer's third is positive while the screen faces up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mounting(pub [Axis; 3]);

impl Mounting {
    /// Converts `sample` from the sensor's X, Y and Z to the screen's axes.
    pub fn to_screen(self, sample: [i16; 3]) -> [i16; 3] {
        let [right, down, up] = self.0;
        [right.select_component(sample), down.select_component(sample), up.select_component(sample)]
    }
}

/// One output of a sensor, as it is or negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are self-explanatory")]
pub enum Axis {
    PlusX,
    MinusX,
    PlusY,
    MinusY,
    PlusZ,
    MinusZ,
}

impl Axis {
    /// 0 for X, 1 for Y and 2 for Z.
    pub const fn index(self) -> usize {
        self as usize / 2
    }

    /// Whether the output is negated.
    pub const fn is_negated(self) -> bool {
        self as usize % 2 == 1
    }

    fn select_component(self, sample: [i16; 3]) -> i16 {
        let value = sample[self.index()];
        if self.is_negated() { value.saturating_neg() } else { value }
    }
}
