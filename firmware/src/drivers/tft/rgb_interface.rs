//! Configures an ILI9341 to display its RGB interface.

use embedded_hal::delay::DelayNs;
use hex_literal::hex;

use super::Port;
use crate::drivers::dcs;

/// The values for the panel of the STM32F429 Discovery, as ST gives them in stm32-ili9341.
const SETTINGS: &[(u8, &[u8])] = &[
    (0xCA, &hex!("C3 08 50")),       // Not in the datasheet.
    (0xCF, &hex!("00 C1 30")),       // Power control B.
    (0xED, &hex!("64 03 12 81")),    // Power-on sequence.
    (0xE8, &hex!("85 00 78")),       // Driver timing A.
    (0xCB, &hex!("39 2C 00 34 02")), // Power control A.
    (0xF7, &hex!("20")),             // Pump ratio.
    (0xEA, &hex!("00 00")),          // Driver timing B.
    (0xB1, &hex!("00 1B")),          // Frame rate.
    (0xC0, &hex!("10")),             // Power control 1.
    (0xC1, &hex!("10")),             // Power control 2.
    (0xC5, &hex!("45 15")),          // VCOM 1.
    (0xC7, &hex!("90")),             // VCOM 2.
    (dcs::SET_ADDRESS_MODE, &hex!("C8")),
    (0xF2, &hex!("00")),          // No third gamma curve.
    (0xB0, &hex!("C2")),          // RGB signals: bypass the memory, and follow DE.
    (0xB6, &hex!("0A A7 27 04")), // Display function.
    (dcs::SET_COLUMN_ADDRESS, &hex!("0000 00EF")),
    (dcs::SET_PAGE_ADDRESS, &hex!("0000 013F")),
    (0xF6, &hex!("01 00 06")), // Interface control: the RGB interface.
    (0x26, &hex!("01")),       // The first gamma curve, then its two halves.
    (0xE0, &hex!("0F 29 24 0C 0E 09 4E 78 3C 09 13 05 17 11 00")),
    (0xE1, &hex!("00 16 1B 04 11 07 31 33 42 05 0C 0A 28 2F 0F")),
];

/// ST waits this long before and after `EXIT_SLEEP_MODE`.
const SETTLE_MS: u32 = 200;

/// Configures and wakes the panel. `port` is not needed afterwards.
pub fn set_up(port: &mut impl Port, delay: &mut impl DelayNs) {
    for &(command, parameters) in SETTINGS {
        port.command(command, parameters);
    }
    delay.delay_ms(SETTLE_MS);
    port.command(dcs::EXIT_SLEEP_MODE, &[]);
    delay.delay_ms(SETTLE_MS);
    port.command(dcs::SET_DISPLAY_ON, &[]);
    port.command(dcs::WRITE_MEMORY_START, &[]);
}
