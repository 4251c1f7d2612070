//! C1.8: the cycle counter of the Data Watchpoint and Trace unit, and DEMCR, which enables it.

use super::system_bus::RegisterWrite;

const DWT_CTRL: u32 = 0xe000_1000;
const DWT_CYCCNT: u32 = 0xe000_1004;
const DWT_LAR: u32 = 0xe000_1fb0;
const DEMCR: u32 = 0xe000_edfc;

const CYCCNTENA: u32 = 1;
/// NOTRCPKT, NOEXTTRIG and NOPRFCNT, with NUMCOMP 0: only the cycle counter exists.
const CTRL_FEATURES: u32 = 0x0d00_0000;
const TRCENA: u32 = 1 << 24;

#[derive(Clone, Default)]
pub struct Dwt {
    demcr: u32,
    ctrl: u32,
    cyccnt: u32,
    /// The cycle in which the counter held `cyccnt`.
    cycle: u64,
}

impl Dwt {
    fn advance(&mut self, cycle: u64) {
        if self.demcr & TRCENA != 0 && self.ctrl & CYCCNTENA != 0 {
            self.cyccnt = self.cyccnt.wrapping_add(cycle.wrapping_sub(self.cycle) as u32);
        }
        self.cycle = cycle;
    }

    pub fn read(&mut self, address: u32, cycle: u64) -> Option<u32> {
        self.advance(cycle);
        match address {
            DWT_CTRL => Some(CTRL_FEATURES | self.ctrl),
            DWT_CYCCNT => Some(self.cyccnt),
            DEMCR => Some(self.demcr),
            _ => None,
        }
    }

    pub fn write(&mut self, address: u32, write: RegisterWrite, cycle: u64) -> Option<()> {
        self.advance(cycle);
        match address {
            DWT_CTRL => self.ctrl = write.merge(self.ctrl, CYCCNTENA),
            DWT_CYCCNT => self.cyccnt = write.merge(self.cyccnt, u32::MAX),
            DWT_LAR => {}
            DEMCR => self.demcr = write.merge(self.demcr, 0x010f_07f1),
            _ => return None,
        }
        Some(())
    }
}
