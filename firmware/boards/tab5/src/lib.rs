//! The M5Stack Tab5.
#![no_std]

mod dsi;
#[cfg_attr(feature = "rev1", path = "rev1.rs")]
#[cfg_attr(not(feature = "rev1"), path = "rev3.rs")]
mod revision;

use core::convert::Infallible;

use embedded_hal::digital::{ErrorType, OutputPin};
use esp_hal::delay::Delay;
use esp_hal::gpio::{Flex, Level, Output, OutputConfig};
use esp_hal::i2c::master::{Config, I2c, SoftwareTimeout};
use esp_hal::psram::Psram;
use esp_hal::rng::Rng;
use esp_hal::time::{Duration, Instant, Rate};
use tiltcade_firmware::boards::tab5::{Parts, Tab5};
use tiltcade_firmware::spec::{Spec, TAB5};
use tiltcade_firmware::store::FlashStore;
use tiltcade_firmware::{Board, Clock};
use tiltcade_runtime::{MicrosecondClock, Setup};

const SPEC: &Spec = &TAB5;

const I2C_HZ: u32 = SPEC.touch.unwrap().bus.hz();

pub fn start() -> Setup<impl Board, impl Clock> {
    let chip = esp_hal::init(esp_hal::Config::default().with_cpu_clock(revision::clock_config()));
    let (sda, scl) = (chip.GPIO31, chip.GPIO32);
    let (backlight, touch_int) = (chip.GPIO22, chip.GPIO23);

    let psram = Psram::new(chip.PSRAM, revision::psram_config());
    let i2c = Config::default()
        .with_frequency(Rate::from_hz(I2C_HZ))
        .with_software_timeout(SoftwareTimeout::PerByte(Duration::from_millis(1)));
    let parts = Parts {
        i2c: I2c::new(chip.I2C0, i2c)
            .expect("I2C_HZ is a valid frequency")
            .with_sda(sda)
            .with_scl(scl),
        dsi: dsi::Host::new(chip.MIPI_DSI, chip.VDMA_CH0, psram),
        backlight: Output::new(backlight, Level::Low, OutputConfig::default()),
        touch_int: TriStateOnDrop(
            Output::new(touch_int, Level::High, OutputConfig::default()).into_flex(),
        ),
        delay: Delay::new(),
        store: dsi::VideoResumingStore(FlashStore::new(revision::open_flash(), SPEC.save.range())),
    };
    Setup {
        board: Tab5::new(parts),
        clock: MicrosecondClock(|| Instant::now().duration_since_epoch().as_micros()),
        seed: Rng::new().random(),
    }
}

/// An output that stops driving when it is dropped, so that another chip can drive the line.
struct TriStateOnDrop(Flex<'static>);

impl ErrorType for TriStateOnDrop {
    type Error = Infallible;
}

impl OutputPin for TriStateOnDrop {
    fn set_low(&mut self) -> Result<(), Infallible> {
        OutputPin::set_low(&mut self.0)
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        OutputPin::set_high(&mut self.0)
    }
}

impl Drop for TriStateOnDrop {
    fn drop(&mut self) {
        self.0.set_output_enable(false);
    }
}
