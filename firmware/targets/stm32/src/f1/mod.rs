//! Code specific to the STM32F1. Section numbers are those of RM0008.

pub(crate) mod flash;

use stm32_metapac::flash::vals::Latency;
use stm32_metapac::rcc::vals::{Adcpre, Pllmul, Pllsrc, Ppre, Sw};
use stm32_metapac::{ADC1, FLASH, RCC};

use crate::pin::{Mode, Pin};
use crate::rcc::try_start_hse;
use crate::wait::wait_until;

pub(crate) const CORE_MHZ: u32 = 72;
pub(crate) const APB1_MHZ: u32 = 36;

/// Runs the core at 72 MHz from an 8 MHz crystal, or at 64 MHz if none starts. Returns the MHz.
pub(crate) fn start_clocks() -> u32 {
    let (source, factor, megahertz) = if try_start_hse() {
        (Pllsrc::HSE_DIV_PREDIV, Pllmul::MUL9, CORE_MHZ)
    } else {
        (Pllsrc::HSI_DIV2, Pllmul::MUL16, 64)
    };
    FLASH.acr().modify(|w| w.set_latency(Latency::WS2));
    RCC.cfgr().write(|w| {
        w.set_pllsrc(source);
        w.set_pllmul(factor);
        w.set_ppre1(Ppre::DIV2);
        w.set_adcpre(Adcpre::DIV6);
    });
    RCC.cr().modify(|w| w.set_pllon(true));
    // The hardware switches once the PLL has locked (7.2.6).
    RCC.cfgr().modify(|w| w.set_sw(Sw::PLL1_P));
    wait_until(|| RCC.cfgr().read().sws() == Sw::PLL1_P);
    megahertz
}

pub(crate) fn enable_port(pin: Pin) {
    const PORT_A_BIT: usize = 2;
    RCC.apb2enr().modify(|w| w.0 |= 1 << (PORT_A_BIT + pin.port_index()));
}

pub(crate) fn set_mode(pin: Pin, mode: Mode) {
    // CNF and MODE (9.2.1). The output bit chooses which way an input is pulled.
    let bits = match mode {
        Mode::PullUp | Mode::PullDown => {
            pin.set(matches!(mode, Mode::PullUp));
            0b10_00
        }
        Mode::Output => 0b00_01,
        Mode::OpenDrain => 0b01_01,
        Mode::Peripheral(_) => 0b10_11,
        Mode::PeripheralOpenDrain(_) => 0b11_01,
    };
    let shift = pin.number() % 8 * 4;
    pin.port().cr(pin.number() / 8).modify(|w| w.0 = w.0 & !(0b1111 << shift) | bits << shift);
}

/// Returns a hash of readings of the temperature sensor, sampled too briefly to settle. The F1 has
/// no random number generator.
pub fn random() -> u32 {
    const TEMPERATURE_CHANNEL: u32 = 16;
    RCC.apb2enr().modify(|w| w.set_adc1en(true));
    ADC1.sqr3().write(|w| w.0 = TEMPERATURE_CHANNEL);
    let mut noise = 0_u32;
    for _ in 0..64 {
        // The first write wakes the converter, and each later one starts a conversion (11.3.1).
        ADC1.cr2().write(|w| {
            w.set_tsvrefe(true);
            w.set_adon(true);
        });
        // At least 5 us, since each count takes two cycles or more.
        cortex_m::asm::delay(5 * CORE_MHZ / 2);
        noise = (noise ^ ADC1.dr().read().0).wrapping_mul(0x9E37_79B1).rotate_left(13);
    }
    ADC1.cr2().write(|_| {});
    noise
}
