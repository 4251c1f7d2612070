//! The STM32F103C8 hobby watch.
#![no_std]
#![forbid(unsafe_code)]

mod pins;

use tiltcade_firmware::boards::watch::{Parts, Watch};
use tiltcade_firmware::drivers::oled::Controller;
use tiltcade_firmware::spec::{Link, Spec, WATCH};
use tiltcade_firmware::store::FlashStore;
use tiltcade_firmware::{Board, Clock};
use tiltcade_runtime::Setup;
use tiltcade_stm32::pac::{AFIO, I2C1, I2C2, RCC};
use tiltcade_stm32::{Delay, I2c, Mode, random, save_flash, start_clocks};

const SPEC: &Spec = &WATCH;

const OLED: Controller =
    if cfg!(feature = "sh1106") { Controller::Sh1106 } else { Controller::Ssd1306 };
const OLED_HZ: u32 = match SPEC.link {
    Link::I2c { hz } => hz,
    _ => panic!("SPEC.link must be Link::I2c"),
};
const MOTION_HZ: u32 = SPEC.motion.unwrap().bus.hz();

pub fn start() -> Setup<impl Board, impl Clock> {
    // Until these are driven, the watch is powered only while the power key is held.
    let power_hold = pins::POWER_HOLD.output(true);
    let power_cut = pins::POWER_CUT.output(false);

    let clock = start_clocks();
    RCC.apb2enr().modify(|w| w.set_afioen(true));
    AFIO.mapr().write(|w| w.set_i2c1_remap(pins::OLED_IS_REMAPPED));
    RCC.apb1enr().modify(|w| {
        w.set_i2c1en(true);
        w.set_i2c2en(true);
    });

    for key in pins::KEYS {
        key.configure(Mode::PullUp);
    }
    let parts = Parts {
        oled: I2c::new(I2C1, pins::OLED_SCL, pins::OLED_SDA, OLED_HZ),
        motion: I2c::new(I2C2, pins::MOTION_SCL, pins::MOTION_SDA, MOTION_HZ),
        keys: pins::KEYS,
        led: pins::LED.output(true),
        power_hold,
        power_cut,
        store: FlashStore::uncached(save_flash!(SPEC), 0..SPEC.save.bytes()),
    };
    Setup { seed: random(), board: Watch::new(parts, OLED, &mut Delay), clock }
}
