//! An ESP32 or an ESP32-C3, with an SPI panel.
#![no_std]

mod gpio;
mod pins;
mod spi;

use core::cell::RefCell;

use esp_hal::clock::CpuClock;
use esp_hal::delay::Delay;
use esp_hal::rng::{Rng, TrngSource};
use esp_hal::time::Instant;
use esp_storage::FlashStorage;
use gpio::{create_input, create_output};
use pins::PINS;
use static_cell::StaticCell;
use tiltcade_firmware::boards::esp32::{Esp32, Parts};
use tiltcade_firmware::drivers::tft::Controller;
use tiltcade_firmware::spec::{ESP32, ESP32C3, Link, Spec};
use tiltcade_firmware::store::FlashStore;
use tiltcade_firmware::{Board, Clock};
use tiltcade_runtime::{MicrosecondClock, Setup};

esp_bootloader_esp_idf::esp_app_desc!();

const SPEC: &Spec = if cfg!(feature = "esp32") { &ESP32 } else { &ESP32C3 };

const PANEL: Controller =
    if cfg!(feature = "cyd-st7789") { Controller::St7789 } else { Controller::Ili9341 };
const PANEL_HZ: u32 = match SPEC.link {
    Link::Spi { hz } => hz,
    _ => panic!("SPEC.link must be Link::Spi"),
};
const TOUCH_HZ: u32 = SPEC.touch.unwrap().bus.hz();

pub fn start() -> Setup<impl Board, impl Clock> {
    static PANEL_BUS: StaticCell<RefCell<spi::Bus>> = StaticCell::new();

    let chip = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));
    let seed = {
        let _entropy_source = TrngSource::new(chip.RNG, chip.ADC1);
        Rng::new().random()
    };

    let panel_bus = &*PANEL_BUS.init(spi::Bus::new(chip.SPI2, PINS.panel_bus));
    let touch_bus = match PINS.touch_bus {
        #[cfg(feature = "esp32")]
        Some(pins) => {
            static TOUCH_BUS: StaticCell<RefCell<spi::Bus>> = StaticCell::new();
            TOUCH_BUS.init(spi::Bus::new(chip.SPI3, pins))
        }
        _ => panel_bus,
    };
    let parts = Parts {
        panel_spi: spi::Device::new(panel_bus, PINS.panel_select, PANEL_HZ),
        panel_dc: create_output(PINS.panel_dc, true),
        panel_reset: PINS.panel_reset.map(|pin| create_output(pin, true)),
        backlight: PINS.backlight.map(|pin| create_output(pin, false)),
        touch: spi::Device::new(touch_bus, PINS.touch_select, TOUCH_HZ),
        key: create_input(PINS.key),
        store: FlashStore::new(FlashStorage::new(chip.FLASH), SPEC.save.range()),
    };
    Setup {
        board: Esp32::new(SPEC, parts, PANEL, &mut Delay::new()),
        clock: MicrosecondClock(|| Instant::now().duration_since_epoch().as_micros()),
        seed,
    }
}
