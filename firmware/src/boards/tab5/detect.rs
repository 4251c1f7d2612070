//! Detects the panel by its touch controller. DSI cannot be used, since the ST7121 reports
//! the ST7123's ID over DSI.

use embedded_hal::{delay::DelayNs, digital::OutputPin, i2c::I2c};
use tiltcade::board::{MAX_RECORD_LEN, Store};

use crate::drivers::{dsi::Controller, gt911, pi4ioe::Expander, st712x_touch};

const RESET_EXPANDER: Expander =
    Expander { address: 0x43, outputs: 0x7F, floating: 0x00, pulled: 0x7F, pulled_up: 0x7F };
/// The output levels during the reset: the 5 V port and the camera on, and the speaker off.
const RESET_LEVELS: u8 = 0x44;
/// The reset input of an ST7121 or ST7123 is a 1.8 V pin, and the expander drives 3.3 V. This bit
/// must stay 0 in the output register: only the pull-up resistor may raise the pin.
const PANEL_RESET_N: u8 = 1 << 4;
const TOUCH_RESET_N: u8 = 1 << 5;

const MAX_RESETS: u32 = 3;
/// A touch controller can take 600 ms to respond after its reset.
const MAX_PROBES: u32 = 50;
const PROBE_INTERVAL_MS: u32 = 20;
const ST7121_VERSION: u8 = 1;

/// The store key of the last detected panel.
const PANEL_KEY: u32 = u32::from_be_bytes(*b"tab5");

/// Resets and identifies the panel. Returns `None` if no touch controller responds after
/// `MAX_RESETS` resets.
pub fn detect_panel(
    i2c: &mut impl I2c,
    mut touch_int: impl OutputPin,
    delay: &mut impl DelayNs,
) -> Option<Controller> {
    // A GT911 takes its address from this pin as it leaves reset.
    touch_int.set_high().ok();
    let detected = (0..MAX_RESETS).find_map(|_| reset_and_identify(i2c, delay));
    if matches!(detected, None | Some(Controller::Ili9881c)) {
        gt911::wake(&mut touch_int, delay);
    }
    detected
}

fn reset_and_identify(i2c: &mut impl I2c, delay: &mut impl DelayNs) -> Option<Controller> {
    RESET_EXPANDER.set_up(i2c, RESET_LEVELS);
    delay.delay_ms(10);
    RESET_EXPANDER.release_pins(i2c, PANEL_RESET_N);
    RESET_EXPANDER.set_levels(i2c, RESET_LEVELS | TOUCH_RESET_N);
    (0..MAX_PROBES).find_map(|_| {
        delay.delay_ms(PROBE_INTERVAL_MS);
        match st712x_touch::read_firmware_version(i2c) {
            Some(ST7121_VERSION) => Some(Controller::St7121),
            Some(_) => Some(Controller::St7123),
            None => gt911::is_present(i2c).then_some(Controller::Ili9881c),
        }
    })
}

/// Returns the stored panel, or the ILI9881C if none is stored.
pub fn load_panel_id(store: &mut impl Store) -> Controller {
    let mut value = [0; MAX_RECORD_LEN];
    let len = store.load(PANEL_KEY, &mut value).unwrap_or(0);
    let mut others = [Controller::St7123, Controller::St7121].into_iter();
    others.find(|&other| value[..len] == *encode_panel_id(other)).unwrap_or(Controller::Ili9881c)
}

pub fn store_panel_id(store: &mut impl Store, controller: Controller) {
    store.save(PANEL_KEY, encode_panel_id(controller), true);
}

const fn encode_panel_id(controller: Controller) -> &'static [u8] {
    match controller {
        Controller::Ili9881c => b"ILI9881C",
        Controller::St7123 => b"ST7123",
        Controller::St7121 => b"ST7121",
    }
}

#[cfg(test)]
mod tests {
    use core::convert::Infallible;

    use embedded_hal::{
        digital,
        i2c::{self, ErrorKind, Operation},
    };

    use super::*;

    /// A bus whose ST7121 responds only after this many more resets.
    struct MockBus(u32);

    impl i2c::ErrorType for MockBus {
        type Error = ErrorKind;
    }

    impl I2c for MockBus {
        fn transaction(
            &mut self,
            chip: u8,
            operations: &mut [Operation<'_>],
        ) -> Result<(), ErrorKind> {
            match (chip, operations) {
                (0x43, [Operation::Write([0x05, levels])]) if levels & TOUCH_RESET_N != 0 => {
                    self.0 -= 1
                }
                (0x43, _) => {}
                (0x55, [_, Operation::Read(bytes)]) if self.0 == 0 => bytes.fill(ST7121_VERSION),
                _ => return Err(ErrorKind::Other),
            }
            Ok(())
        }
    }

    struct NoOp;

    impl digital::ErrorType for NoOp {
        type Error = Infallible;
    }

    impl OutputPin for NoOp {
        fn set_low(&mut self) -> Result<(), Infallible> {
            Ok(())
        }

        fn set_high(&mut self) -> Result<(), Infallible> {
            Ok(())
        }
    }

    impl DelayNs for NoOp {
        fn delay_ns(&mut self, _nanos: u32) {}
    }

    #[test]
    fn a_panel_that_ignores_its_first_resets_is_still_detected() {
        let detected = [1, 3, 4].map(|resets| detect_panel(&mut MockBus(resets), NoOp, &mut NoOp));
        assert_eq!(detected, [Some(Controller::St7121), Some(Controller::St7121), None]);
    }
}
