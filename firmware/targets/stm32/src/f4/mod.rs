//! Code specific to the STM32F429. Section numbers are those of RM0090.

pub(crate) mod flash;

use stm32_metapac::flash::vals::Latency;
use stm32_metapac::gpio::vals::{Moder, Ospeedr, Ot, Pupdr};
use stm32_metapac::rcc::vals::{Pllm, Plln, Pllp, Pllq, Pllsrc, Ppre, Sw};
use stm32_metapac::{FLASH, RCC, RNG};

use crate::pin::{Mode, Pin};
use crate::rcc::try_start_hse;
use crate::wait::wait_until;

pub(crate) const CORE_MHZ: u32 = 168;
pub(crate) const APB1_MHZ: u32 = 42;

/// Runs the core at 168 MHz from an 8 MHz crystal, or from the 16 MHz internal oscillator if none
/// starts. Either way the PLLs get 1 MHz. Returns the core's MHz.
pub(crate) fn start_clocks() -> u32 {
    let (source, divider) =
        if try_start_hse() { (Pllsrc::HSE, Pllm::DIV8) } else { (Pllsrc::HSI, Pllm::DIV16) };
    RCC.pllcfgr().modify(|w| {
        w.set_pllsrc(source);
        w.set_pllm(divider);
        w.set_plln(Plln::MUL336);
        w.set_pllp(Pllp::DIV2);
        // 48 MHz, for the random number generator.
        w.set_pllq(Pllq::DIV7);
    });
    RCC.cr().modify(|w| w.set_pllon(true));
    wait_until(|| RCC.cr().read().pllrdy());
    // The data cache stays off, so that it cannot hold stale copies of the save region.
    FLASH.acr().write(|w| {
        w.set_latency(Latency::WS5);
        w.set_prften(true);
        w.set_icen(true);
    });
    wait_until(|| FLASH.acr().read().latency() == Latency::WS5);
    RCC.cfgr().write(|w| {
        w.set_ppre1(Ppre::DIV4);
        w.set_ppre2(Ppre::DIV2);
    });
    RCC.cfgr().modify(|w| w.set_sw(Sw::PLL1_P));
    wait_until(|| RCC.cfgr().read().sws() == Sw::PLL1_P);
    CORE_MHZ
}

pub(crate) fn enable_port(pin: Pin) {
    RCC.ahb1enr().modify(|w| w.0 |= 1 << pin.port_index());
    // A peripheral ignores writes just after its clock starts, and a read lasts long enough
    // (ES0206, "Delay after an RCC peripheral clock enabling").
    RCC.ahb1enr().read();
}

pub(crate) fn set_mode(pin: Pin, mode: Mode) {
    let (port_mode, output_type, pull, function) = match mode {
        Mode::PullUp => (Moder::INPUT, Ot::PUSH_PULL, Pupdr::PULL_UP, 0),
        Mode::PullDown => (Moder::INPUT, Ot::PUSH_PULL, Pupdr::PULL_DOWN, 0),
        Mode::Output => (Moder::OUTPUT, Ot::PUSH_PULL, Pupdr::FLOATING, 0),
        Mode::OpenDrain => (Moder::OUTPUT, Ot::OPEN_DRAIN, Pupdr::FLOATING, 0),
        Mode::Peripheral(af) => (Moder::ALTERNATE, Ot::PUSH_PULL, Pupdr::FLOATING, af),
        Mode::PeripheralOpenDrain(af) => (Moder::ALTERNATE, Ot::OPEN_DRAIN, Pupdr::FLOATING, af),
    };
    // At medium speed, SPI's clock feedback is too slow for an APB clock above 75 MHz, and the last
    // bit received can be wrong (ES0206, "Corrupted last bit of data and/or CRC").
    let speed = if matches!(mode, Mode::Peripheral(_)) {
        Ospeedr::HIGH_SPEED
    } else {
        Ospeedr::MEDIUM_SPEED
    };
    let (port, number) = (pin.port(), pin.number());
    port.afr(number / 8).modify(|w| w.set_afr(number % 8, function));
    port.otyper().modify(|w| w.set_ot(number, output_type));
    port.ospeedr().modify(|w| w.set_ospeedr(number, speed));
    port.pupdr().modify(|w| w.set_pupdr(number, pull));
    port.moder().modify(|w| w.set_moder(number, port_mode));
}

/// Returns a number from the hardware generator (24.3.1).
pub fn random() -> u32 {
    RCC.ahb2enr().modify(|w| w.set_rngen(true));
    RCC.ahb2enr().read();
    RNG.cr().write(|w| w.set_rngen(true));
    wait_until(|| RNG.sr().read().drdy());
    RNG.dr().read()
}
