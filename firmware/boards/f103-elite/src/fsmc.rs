//! The panel as two words of memory, on the fourth chip select of the FSMC (RM0008 21.5).

use tiltcade_firmware::bus::ParallelBus;
use tiltcade_firmware::spec::{F103_ELITE, Link};
use tiltcade_stm32::Mode;
use tiltcade_stm32::pac::fsmc::vals::{Accmod, Mtyp, Mwid};
use tiltcade_stm32::pac::{FSMC, RCC};

use crate::pins;

/// On a 16-bit bus, A10 is bit 11 of the address.
const COMMAND: *mut u16 = 0x6C00_07FE as _;
const DATA: *mut u16 = 0x6C00_0800 as _;
/// The PAC counts the control and write timing registers from NE1.
const NE4: usize = 3;
const WRITE_CYCLES: u32 = match F103_ELITE.link {
    Link::Fsmc { writes_per_second } => F103_ELITE.cpu_hz / writes_per_second,
    _ => panic!("F103_ELITE.link must be Link::Fsmc"),
};

pub struct Fsmc(());

impl Fsmc {
    pub fn start() -> Self {
        RCC.ahbenr().modify(|w| w.set_fsmcen(true));
        for pin in pins::FSMC {
            pin.configure(Mode::Peripheral(0));
        }
        // Each phase lasts one cycle more than its field's value.
        FSMC.btr(NE4).write(|w| {
            w.set_accmod(Accmod::A);
            // RD must stay high for 90 ns between reads.
            w.set_addset(6);
            w.set_datast(15);
        });
        FSMC.bwtr(NE4).write(|w| {
            w.set_accmod(Accmod::A);
            w.set_addset(0);
            w.set_datast(WRITE_CYCLES as u8 - 2);
        });
        FSMC.bcr(NE4).modify(|w| {
            w.set_mtyp(Mtyp::SRAM);
            w.set_mwid(Mwid::BITS16);
            w.set_muxen(false);
            w.set_waiten(false);
            w.set_wren(true);
            w.set_extmod(true);
            w.set_mbken(true);
        });
        Self(())
    }
}

impl ParallelBus for Fsmc {
    fn write_command(&mut self, command: u16) {
        // SAFETY: `start` mapped the panel here.
        unsafe { COMMAND.write_volatile(command) }
    }

    fn write_data(&mut self, word: u16) {
        // SAFETY: as above.
        unsafe { DATA.write_volatile(word) }
    }

    fn read_data(&mut self) -> u16 {
        // SAFETY: as above.
        unsafe { DATA.read_volatile() }
    }
}
